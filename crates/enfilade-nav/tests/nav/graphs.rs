use enfilade_nav::*;

/// One-way roads: from, to, length, toll.
struct Roads(&'static [(u32, u32, f64, f64)]);

impl Graph for Roads {
    fn place_count(&self) -> usize {
        5
    }

    fn moves(&self, from: Place, mut visit: impl FnMut(Place, f64)) {
        self.0.iter().filter(|road| road.0 == from.0).for_each(|road| visit(Place(road.1), road.2));
    }

    fn moves_into(&self, to: Place, mut visit: impl FnMut(Place, f64)) {
        self.0.iter().filter(|road| road.1 == to.0).for_each(|road| visit(Place(road.0), road.2));
    }

    fn estimate(&self, _: Place, _: Place) -> f64 {
        0.0
    }

    fn toll(&self, from: Place, to: Place) -> f64 {
        self.0.iter().find(|road| (road.0, road.1) == (from.0, to.0)).unwrap().3
    }
}

const ROADS: Roads = Roads(&[
    (0, 1, 1.0, 10.0),
    (0, 2, 2.0, 0.0),
    (2, 1, 2.0, 0.0),
    (1, 3, 1.0, 0.0),
    (4, 0, 1.0, 0.0),
]);

#[test]
fn an_open_place_is_improved_and_tolls_are_paid() {
    let mut search = AStar::new();
    assert_eq!(search.find(&ROADS, &Query::new(Place(0), Place(3))), Ok(Status::Complete));
    assert_eq!(search.path(), [0, 2, 1, 3].map(Place));
}

#[test]
fn one_way_roads_are_not_walked_backwards() {
    let mut search = AStar::new();
    assert_eq!(search.find(&ROADS, &Query::new(Place(0), Place(4))), Ok(Status::Unreachable));
    let field = search.field(&ROADS, None, Place(1)).unwrap();
    assert_eq!([0, 3, 4].map(|place| field.cost_from(Place(place))), [Some(4.0), None, Some(5.0)]);
}
