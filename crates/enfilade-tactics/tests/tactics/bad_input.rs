//! Nonsense gives an empty answer or an error, and never a panic.

use enfilade_nav::*;
use enfilade_tactics::*;

use crate::positions::ready;
use crate::{at, two_ways};

const ODD: [f32; 6] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -3.0, 0.0, 1e30];

#[test]
fn odd_numbers_and_positions_are_survived() {
    let (grid, heights, good) = (two_ways(), EyeHeights::default(), at(5, 5));
    let (table, regions) = (VisibilityTable::new(&grid, heights, 20.0), Regions::new(&grid));
    let mut map = TacticalMap::new(&grid, Weights::default()).unwrap();
    for odd in ODD {
        let (bad, mut picker) = (Vec3::new(odd, odd, odd), Picker::default());
        VisibilityTable::new(&grid, EyeHeights([odd; 3]), odd);
        let (threats, allies, blasts) =
            ([bad, good], [Ally { position: bad, aim: Some(bad) }], [(bad, odd)]);
        for query in
            ready().into_iter().chain([PositionQuery::flank(odd), PositionQuery::retreat(odd)])
        {
            let situation =
                Situation::new(&grid, good).threats(&threats).allies(&allies).blasts(&blasts);
            let pick =
                picker.find(&query, &situation.goal(bad).visibility(&table).regions(&regions));
            assert!(pick.is_none_or(|pick| grid.is_open(pick.place) && pick.score.is_finite()));
            assert_eq!(
                picker.find(&query, &Situation::new(&grid, bad).threats(&[good]).goal(good)),
                None
            );
        }
        let mut rings = SensorRings::default();
        rings.find(&grid, bad, &[good], |_| true);
        (rings.spacing, rings.radius) = (odd, odd);
        rings.find(&grid, good, &threats, |_| true);
        Hearing::default()
            .spread(&grid, bad, 9.0, &threats, |_, _| panic!("it is in no open place"));
        Hearing::default()
            .spread(&grid, good, odd, &threats, |_, heard| assert!(heard.loudness <= 1.0));
        let mut occupancy = OccupancyMap::default();
        occupancy.locate(&grid, good, bad);
        occupancy.spread(&grid, odd);
        occupancy.rule_out(&grid, ViewCone::new(odd, odd), bad, odd, bad);
        assert!(occupancy.chances().iter().all(|entry| entry.1.is_finite()));
        let mut memory = Memory::new(odd);
        memory.hear(bad, odd);
        memory.pass_time(odd);
        memory.see(1, bad, bad);
        for squad in [Squad(&[]), Squad(&[Member { position: bad, strength: odd }; 3])] {
            assert_eq!(squad.anchor().is_none(), squad.0.is_empty());
            squad.focus(&grid, heights, memory.contacts().iter().copied(), odd, None);
            squad.odds(bad, odd, memory.contacts());
            squad.role(0, bad);
        }
        LinesOfFire::new(&mut map, 1.0, odd, heights).unwrap().update(&grid, &mut map, threats);
        let (request, mut detours) =
            (RouteRequest::new(good, at(36, 5)), Detours::for_level(&grid));
        assert_eq!(detours.varied(&grid, &request, odd, 1).unwrap().status(), Status::Complete);
        detours.spread(&grid, &regions, &[request; 2], odd, |_, _| {}).unwrap();
        assert!(
            TwoLevelRouter::default()
                .route(&grid, &regions, map.costs(), &RouteRequest::new(good, bad).radius(odd))
                .is_err()
        );
    }
}

#[test]
fn scratch_and_tables_from_elsewhere_are_survived() {
    let (large, small, threats) = (two_ways(), Grid::new(7, 7).unwrap(), [at(2, 2)]);
    for (own, other) in [(&large, &small), (&small, &large)] {
        let (table, regions) =
            (VisibilityTable::new(other, EyeHeights::default(), 20.0), Regions::new(other));
        let mut map = TacticalMap::new(other, Weights::default()).unwrap();
        LinesOfFire::new(&mut map, 1.0, 9.0, EyeHeights::default())
            .unwrap()
            .update(own, &mut map, threats);
        let on = |grid| {
            Situation::new(grid, at(5, 5))
                .threats(&threats)
                .goal(at(5, 5))
                .visibility(&table)
                .regions(&regions)
                .layers(&map)
        };
        for (first, second) in
            ready().iter().flat_map(|first| ready().map(|second| (first, second)))
        {
            let mut picker = Picker::default();
            picker.begin(first, &on(other), 10);
            assert_ne!(picker.resume(&second, &on(own), usize::MAX), Outcome::OutOfBudget);
            assert!(!picker.candidates()[0].explain(&second, &on(own)).is_empty());
        }
        let request = RouteRequest::new(at(1, 1), at(5, 5));
        Detours::for_level(own).spread(own, &regions, &[request; 2], 5.0, |_, _| {}).unwrap();
        assert!(Detours::for_level(own).varied(own, &request.costs(map.costs()), 0.2, 1).is_err());
        assert!(
            TwoLevelRouter::default()
                .route(own, &regions, map.costs(), &request.costs(map.costs()).radius(0.4))
                .is_err()
        );
    }
}
