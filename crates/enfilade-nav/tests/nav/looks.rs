use enfilade_nav::*;

use crate::oracle::*;

#[test]
fn a_line_has_one_dimension_and_a_ploughed_field_two() {
    let grid = Grid::new(64, 64).unwrap();
    let line = Looks::of(&grid, &[at(0.0, 9.0), at(63.0, 9.0)]);
    let furrows: Vec<_> =
        (0..128).map(|end| at([0.0, 63.0, 63.0, 0.0][end % 4], (end / 2) as f32)).collect();
    assert!((line.fractal_dimension - 1.0).abs() < 1e-9);
    assert!((Looks::of(&grid, &furrows).fractal_dimension - 2.0).abs() < 1e-9);
    assert_eq!(Looks::of(&grid, &[]).smoothness, 1.0);
}

#[test]
fn a_staircase_is_less_beautiful_than_its_diagonal() {
    let grid = Grid::new(20, 20).unwrap();
    let stairs =
        Looks::of(&grid, &[at(5.0, 5.0), at(7.0, 5.0), at(7.0, 7.0), at(9.0, 7.0), at(9.0, 9.0)]);
    assert_eq!((stairs.zigzags, stairs.smoothness), (2, 0.75));
    assert!(
        (Looks::of(&grid, &[at(5.0, 5.0), at(9.0, 9.0)]).beauty_intensity(&stairs) - 1.249).abs()
            < 1e-3
    );
}

#[test]
fn styles_keep_to_walls_or_away_from_them() {
    let grid = Grid::new(40, 12).unwrap();
    let tracking = |style: Style, row| {
        let costs = style.costs(&grid, 2.0).unwrap();
        let request = RouteRequest::new(at(3.0, row), at(36.0, row)).costs(&costs);
        Looks::of(&grid, Router::for_level(&grid).route(&grid, &request).unwrap().points())
            .wall_tracking
    };
    assert!(tracking(Style::Stealthy, 4.0) > 25.0);
    assert!(tracking(Style::ObstacleAverse, 0.0) < 3.0);
}

#[test]
fn a_splice_hides_the_quick_path_s_wrong_turn() {
    let grid = drawn(&["...........", ".########..", "........#..", ".########..", "..........."]);
    let (start, goal, zero) = (Place(22), Place(32), Costs::default());
    let (mut splicer, mut search) = (Splicer::default(), GridSearch::new());
    let quick = splicer.quick_path(&grid, &Query::new(start, goal).budget(6)).unwrap().to_vec();
    assert_eq!(quick, (22..=28).map(Place).collect::<Vec<_>>());
    search.find(&grid, &Query::new(quick[6], goal)).unwrap();
    let spliced =
        splicer.splice(&grid, &Query::new(quick[1], goal).budget(12), search.path()).unwrap();
    assert_eq!((spliced[0], spliced.last()), (quick[1], Some(&goal)));
    assert!(
        path_cost(&grid, &zero, spliced) < dijkstra(&grid, &zero, quick[1])[goal.index()] + 1e-9
    );
}
