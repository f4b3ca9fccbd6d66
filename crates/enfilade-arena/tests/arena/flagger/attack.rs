use super::*;

#[test]
fn it_attacks_after_combat_defence_or_healing_while_only_its_own_flag_is_home() {
    let mut pitch = midfield("");
    confront(&mut pitch, 10.0);
    pitch.enters(1.0, "combat");
    pitch.enters(10.0, "attack");
    assert_eq!(pitch.game.result().tally(Blue).rifle_kills, 1);

    let mut pitch = defending("");
    pitch.lay(Orange, at(40, 30));
    pitch.enters(1.0, "attack");

    let mut pitch = midfield("");
    pitch.hurt(ME, 20.0);
    pitch.enters(1.0, "heal");
    pitch.hurt(ME, 100.0);
    pitch.enters(1.0, "attack");
}

#[test]
fn attack_begins_by_going_for_the_enemy_flag_wherever_it_is_and_picks_it_up() {
    let mut pitch = midfield("");
    for spot in [at(60, 55), at(20, 55), at(60, 35)] {
        pitch.lay(Orange, spot);
        let before = pitch.gap(spot);
        pitch.play(2.0);
        assert!(pitch.gap(spot) < before - 8.0);
    }
    pitch.enters(10.0, "carrying");
    assert_eq!(pitch.states, [PICK_UP_ENEMY_FLAG, TAKE_HOME]);
    assert_eq!(pitch.flag(Orange).carrier, Some(ME));
}

#[test]
fn it_escorts_a_friend_with_the_enemy_flag_and_takes_over_when_the_flag_drops() {
    let mut pitch = midfield("");
    pitch.put(FRIEND, at(50, 36), HOME);
    pitch.give(FRIEND, Orange);
    pitch.commands[FRIEND.index()] = Command::walk(at(-4, 0));
    pitch.play(7.0);
    assert_eq!(pitch.state(), "attack / protect its carrier");
    assert!(pitch.gap(pitch.body(FRIEND).position) < 5.0);
    pitch.lay(Orange, at(40, 55));
    pitch.enters(1.0, PICK_UP_ENEMY_FLAG);
}

fn attacker_passing_a_power_up() -> Pitch {
    let mut pitch = Pitch::new("");
    pitch.put(ME, at(28, 15), ENEMY_BASE);
    pitch.enters(5.0, "attack / pick up power-up");
    pitch.until(5.0, |pitch| pitch.body(ME).powered_until > 0);
    pitch
}

#[test]
fn an_attacker_fetches_and_uses_a_power_up_that_it_sees() {
    let pitch = attacker_passing_a_power_up();
    assert!(pitch.gap(POWER_UP) < 2.0 && !pitch.body(ME).inventory.has(ItemKind::PowerUp));
}

#[test]
fn after_a_power_up_an_attacker_goes_on_to_the_enemy_flag_and_not_its_own() {
    let mut pitch = attacker_passing_a_power_up();
    pitch.enters(10.0, "carrying");
    assert_eq!(
        pitch.states,
        [PICK_UP_ENEMY_FLAG, "attack / pick up power-up", PICK_UP_ENEMY_FLAG, TAKE_HOME]
    );
}
