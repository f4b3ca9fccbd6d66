use super::*;

#[test]
fn picking_up_either_flag_starts_carrying() {
    for flag in Team::BOTH {
        let mut pitch = midfield("");
        pitch.give(ME, flag);
        pitch.step();
        assert_eq!(pitch.state(), TAKE_HOME);
    }
}

#[test]
fn a_carrier_goes_straight_home_and_leaves_the_flag_there() {
    let mut pitch = carrying(at(55, 30), "");
    pitch.until(9.6, |pitch| pitch.flag(Orange).in_base == Some(Blue));
    assert_eq!(pitch.states, [TAKE_HOME]);
    assert!(!pitch.body(ME).inventory.has_flag(Orange));
}

#[test]
fn a_carrier_flees_an_enemy_in_its_way_until_the_way_is_clear() {
    let mut pitch = carrying(at(50, 30), HARMLESS);
    pitch.put(ENEMY, at(36, 30), HOME);
    pitch.enters(1.0, "carrying / flee with flag");
    let before = pitch.gap(at(36, 30));
    pitch.play(1.0);
    assert!(pitch.gap(at(36, 30)) > before + 3.0);
    pitch.park(ENEMY);
    pitch.enters(5.0, TAKE_HOME);
}

#[test]
fn a_carrier_does_not_flee_an_enemy_that_is_behind_it_or_beside_its_way() {
    for enemy in [at(58, 30), at(40, 39)] {
        let mut pitch = carrying(at(50, 30), HARMLESS);
        pitch.put(ENEMY, enemy, HOME);
        pitch.put(ME, at(50, 30), enemy);
        let (free, commands) = (std::mem::take(&mut pitch.free), pitch.commands);
        pitch.play(0.3);
        (pitch.free, pitch.commands) = (free, commands);
        assert_eq!(pitch.game.observe(ME).unwrap().enemies().count(), 1);
        pitch.play(3.0);
        assert_eq!(pitch.states, [TAKE_HOME]);
    }
}

fn carrier_passing_a_kit(health: f32) -> Pitch {
    let mut pitch = carrying(at(42, 45), "");
    pitch.hurt(ME, health);
    pitch.play(4.0);
    pitch
}

#[test]
fn a_carrier_takes_a_kit_that_it_sees_only_under_seventy_percent() {
    assert!(carrier_passing_a_kit(60.0).was_ever("carrying / take health"));
    assert_eq!(carrier_passing_a_kit(80.0).states, [TAKE_HOME]);
}

#[test]
fn a_carrier_uses_the_kit_that_it_has_picked_up() {
    let pitch = carrier_passing_a_kit(40.0);
    assert_eq!((pitch.body(ME).health, pitch.state()), (90.0, TAKE_HOME));
    assert!(!pitch.body(ME).inventory.has(ItemKind::HealthKit));
}

#[test]
fn a_carrier_does_not_leave_its_way_for_a_kit_that_is_further_than_its_base() {
    let mut pitch = Pitch::with(Bot::open("flagger").unwrap(), at(3, 38), "");
    pitch.put(ME, at(14, 30), at(3, 38));
    pitch.give(ME, Orange);
    pitch.hurt(ME, 40.0);
    assert_eq!(
        pitch
            .game
            .observe(ME)
            .unwrap()
            .items()
            .filter(|item| item.is_stocked == Some(true))
            .count(),
        1
    );
    pitch.until(2.0, |pitch| pitch.flag(Orange).in_base == Some(Blue));
    assert_eq!(pitch.states, [TAKE_HOME]);
}
