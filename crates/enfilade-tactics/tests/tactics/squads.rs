//! What a squad decides.

use enfilade_nav::{Grid, Vec3};
use enfilade_tactics::*;

use crate::{assert_near, at, dug};

fn members<const N: usize>(cells: [(i32, i32); N]) -> [Member; N] {
    cells.map(|(column, row)| Member { position: at(column, row), strength: 1.0 })
}

fn seen(positions: &[Vec3]) -> Vec<Contact> {
    let mut memory = Memory::new(5.0);
    (0..).zip(positions).for_each(|(id, &position)| memory.see(id, position, Vec3::ZERO));
    memory.contacts().to_vec()
}

#[test]
fn a_straggler_lowers_cohesion_and_does_not_draw_the_anchor() {
    let squad = members([(90, 0), (0, 0), (1, 0), (2, 0), (3, 0)]);
    assert_eq!(Squad(&squad).anchor(), Some(3));
    assert_near(Squad(&squad).cohesion(at(2, 0), 5.0), 0.8);
}

#[test]
fn fire_goes_to_the_enemy_that_most_can_see_and_stays_there() {
    let (squad, enemies) = (members([(0, 0), (0, 4), (0, 5)]), seen(&[at(5, 0), at(15, 5)]));
    let focus = |grid: &Grid, range, present| {
        Squad(&squad).focus(grid, EyeHeights::default(), enemies.iter().copied(), range, present)
    };
    let (open, walled) = (Grid::new(20, 7).unwrap(), dug(20, 7, &[[0, 0, 19, 1], [0, 3, 19, 6]]));
    assert_eq!([focus(&open, 30.0, None), focus(&walled, 30.0, None)], [Some(0), Some(1)]);
    assert_eq!([focus(&open, 30.0, Some(1)), focus(&open, 4.0, Some(1))], [Some(1), None]);
}

#[test]
fn odds_count_only_those_near_and_retreat_does_not_dither() {
    let (mut squad, enemies) =
        (members([(0, 0), (1, 0), (50, 0)]), seen(&[at(5, 0), at(7, 0), at(70, 0)]));
    assert_near(Squad(&squad).odds(at(0, 0), 10.0, &enemies), 1.0);
    assert_eq!(Squad(&squad).odds(at(50, 0), 10.0, &enemies), f32::INFINITY);
    squad.iter_mut().for_each(|member| member.strength = 0.25);
    assert_near(Squad(&squad).odds(at(0, 0), 10.0, &enemies), 0.5);
    let retreats = |already| [0.5, 0.85, 1.2].map(|odds| Squad::should_retreat(odds, already));
    assert_eq!([retreats(false), retreats(true)], [[true, false, false], [true, true, false]]);
}

#[test]
fn the_one_furthest_round_flanks_while_the_others_pin() {
    let squad = members([(0, 0), (15, 12), (0, 1)]);
    assert_eq!(
        [0, 1, 2, 3].map(|rank| Squad(&squad).role(rank, at(20, 0))),
        [Role::Pin, Role::Flank, Role::Pin, Role::Pin]
    );
    assert_eq!(Squad(&squad[..2]).role(1, at(20, 0)), Role::Pin);
}
