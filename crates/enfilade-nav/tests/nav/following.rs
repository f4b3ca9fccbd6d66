use enfilade_nav::*;

use crate::oracle::at;

fn track(follower: &mut Follower, start: Vec3, step: f32) -> Vec<Vec3> {
    std::iter::successors(Some(start), |&position| follower.advance(position, step))
        .take(1000)
        .collect()
}

#[test]
fn a_fast_body_does_not_turn_back_for_a_waypoint() {
    let mut follower = Follower::new(0.1);
    follower.follow(&[at(0.0, 0.0), at(1.0, 0.0), at(2.0, 0.0)]);
    let track: Vec<f32> = track(&mut follower, at(0.0, 0.0), 0.7)
        .iter()
        .map(|point| (point.x * 100.0).round())
        .collect();
    assert_eq!(track, [0.0, 70.0, 140.0, 200.0]);
}

#[test]
fn a_body_pushed_round_a_corner_goes_on() {
    let mut follower = Follower::new(0.1);
    follower.follow(&[at(0.0, 0.0), at(3.0, 0.0), at(3.0, 5.0)]);
    assert!(follower.advance(at(3.3, 0.6), 0.25).unwrap().z > 0.6);
    assert_eq!(
        (follower.remaining(), follower.remaining_distance(at(3.0, 1.0))),
        (&[at(3.0, 5.0)][..], 4.0)
    );
}

#[test]
fn a_hairpin_is_walked_to_its_tip_at_any_speed() {
    for step in [0.05, 0.3, 1.7] {
        let mut follower = Follower::new(0.1);
        follower.follow(&[at(0.0, 0.0), at(6.0, 0.0), at(6.0, 1.0), at(0.0, 1.0)]);
        let track = track(&mut follower, at(0.0, 0.0), step);
        assert!(((track.len() - 1) as f32 * step - 13.0).abs() <= step + 0.1, "{step}");
        assert!(track.iter().all(|point| point.x > 5.999 || point.z < 0.001 || point.z > 0.999));
    }
}

#[test]
fn with_no_route_there_is_nowhere_to_go() {
    let mut follower = Follower::new(0.1);
    assert_eq!(follower.advance(Vec3::ZERO, 1.0), None);
    follower.follow(&[Vec3::ZERO]);
    assert_eq!(follower.advance(Vec3::ZERO, 1.0), None);
}
