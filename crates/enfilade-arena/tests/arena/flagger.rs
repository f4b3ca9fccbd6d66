//! What `flagger` does in each situation, and the faults that such a machine is known to be prone to.

use enfilade_arena::Team::{Blue, Orange};
use enfilade_arena::*;

use crate::pitch::*;

const PICK_UP_ENEMY_FLAG: &str = "attack / pick up enemy flag";
const PICK_UP_OWN_FLAG: &str = "defend / pick up own flag";
const PATROL: &str = "defend / patrol base";
const FIGHT: &str = "combat / fight closest";
const TAKE_HOME: &str = "carrying / take flag to base";
const FIND_HEALTH: &str = "heal / find and use health";

fn midfield(rules: &str) -> Pitch {
    let mut pitch = Pitch::new(rules);
    pitch.put(ME, at(40, 30), ENEMY_BASE);
    pitch
}

fn defending(rules: &str) -> Pitch {
    let mut pitch = Pitch::new(rules);
    pitch.lay(Orange, HOME);
    pitch.enters(1.0, PATROL);
    pitch
}

fn carrying(from: enfilade_nav::Vec3, rules: &str) -> Pitch {
    let mut pitch = Pitch::new(rules);
    pitch.put(ME, from, HOME);
    pitch.give(ME, Orange);
    pitch
}

/// Puts the enemy so many metres in front of `ME`.
fn confront(pitch: &mut Pitch, metres: f32) {
    let me = pitch.body(ME);
    pitch.put(ENEMY, me.position + me.facing * metres, me.position);
}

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

#[test]
fn it_defends_when_its_own_flag_is_away_and_nearer_or_the_enemy_flag_is_scored() {
    for (flag, spot, expected) in
        [(Blue, at(35, 55), "defend"), (Blue, at(1, 59), "attack"), (Orange, HOME, "defend")]
    {
        let mut pitch = midfield("");
        pitch.play(0.6);
        pitch.lay(flag, spot);
        pitch.play(1.0);
        assert!(pitch.state().starts_with(expected), "{spot}: {:?}", pitch.states);
    }
}

#[test]
fn with_both_flags_home_it_patrols_its_base_until_one_is_lost() {
    let mut pitch = defending("");
    for _ in 0..30 {
        pitch.play(1.0);
        assert!(pitch.gap(HOME) < 6.0);
    }
    assert_eq!(pitch.states, [PATROL]);
    pitch.lay(Blue, at(25, 30));
    pitch.enters(1.0, PICK_UP_OWN_FLAG);
}

#[test]
fn a_patrol_covers_an_area_and_not_a_line() {
    let (mut pitch, mut quarters) = (defending(""), [0; 4]);
    for _ in 0..200 {
        pitch.play(0.25);
        let offset = pitch.body(ME).position - HOME;
        if offset.x.abs().min(offset.z.abs()) > 1.0 {
            quarters[2 * usize::from(offset.x > 0.0) + usize::from(offset.z > 0.0)] += 1;
        }
    }
    assert!(quarters.iter().all(|&visits| visits > 3), "{quarters:?}");
}

#[test]
fn a_patrol_hunts_an_enemy_with_its_flag_and_never_a_friend() {
    for (carrier, expected) in
        [(ENEMY, "defend / hunt enemy carrier"), (FRIEND, "defend / protect its carrier")]
    {
        let mut pitch = defending("");
        pitch.put(carrier, at(50, 50), HOME);
        pitch.give(carrier, Blue);
        pitch.play(1.0);
        assert_eq!(pitch.states, [PATROL, expected]);
    }
}

#[test]
fn it_escorts_a_friend_with_its_own_flag_until_that_is_home() {
    let mut pitch = defending("");
    pitch.put(FRIEND, at(35, 30), HOME);
    pitch.give(FRIEND, Blue);
    pitch.until(8.0, |pitch| pitch.gap(at(35, 30)) < 3.5);
    pitch.commands[FRIEND.index()] = Command::walk(at(-4, 0));
    pitch.play(4.0);
    assert!(
        pitch.state() == "defend / protect its carrier"
            && pitch.gap(pitch.body(FRIEND).position) < 5.0
    );
    pitch.enters(10.0, PATROL);
}

#[test]
fn it_follows_an_enemy_carrier_and_fights_on_sight() {
    let mut pitch = defending(HARMLESS);
    pitch.put(ENEMY, at(45, 50), HOME);
    pitch.give(ENEMY, Blue);
    pitch.enters(10.0, "combat");
    assert_eq!(pitch.states[1], "defend / hunt enemy carrier");
    assert!((12.0..15.0).contains(&pitch.gap(at(45, 50))));
}

fn fetching_its_own_flag() -> Pitch {
    let mut pitch = defending("");
    pitch.free.extend([FRIEND, AgentId(2)]);
    pitch.lay(Blue, at(20, 40));
    pitch.enters(1.0, PICK_UP_OWN_FLAG);
    pitch
}

#[test]
fn it_goes_to_its_own_loose_flag_and_picks_it_up() {
    fetching_its_own_flag().until(6.0, |pitch| pitch.flag(Blue).carrier == Some(ME));
}

#[test]
fn a_flag_that_is_home_is_not_picked_up_and_dropped_for_ever() {
    let mut pitch = fetching_its_own_flag();
    pitch.play(60.0);
    let changes = pitch.events.iter().filter_map(|event| {
        if let Event::Flag { change, .. } = event { Some(*change) } else { None }
    });
    assert_eq!(changes.collect::<Vec<_>>(), [FlagChange::Taken, FlagChange::Returned]);
    assert_eq!((pitch.flag(Blue).in_base, pitch.state()), (Some(Blue), PATROL));
}

#[test]
fn a_defender_fetches_a_power_up_and_goes_on_to_its_own_flag_even_if_it_is_gone() {
    for is_snatched in [false, true] {
        let mut pitch = defending("");
        pitch.put(ME, at(28, 15), POWER_UP);
        pitch.lay(Blue, at(65, 12));
        pitch.enters(5.0, "defend / pick up power-up");
        if is_snatched {
            pitch.put(FRIEND, POWER_UP, HOME);
            pitch.commands[FRIEND.index()].takes = true;
        }
        pitch.enters(5.0, PICK_UP_OWN_FLAG);
        assert_eq!(pitch.body(ME).powered_until == 0, is_snatched);
    }
}

#[test]
fn what_starts_a_fight_depends_on_what_it_was_doing() {
    let fights = |mut pitch: Pitch, enemy| {
        pitch.put(ENEMY, enemy, HOME);
        pitch.play(0.6);
        assert!(
            pitch.events.iter().any(|event| matches!(event, Event::Sighting { watcher: ME, .. })),
            "{enemy} is not seen"
        );
        pitch.was_ever("combat")
    };
    assert!(fights(midfield(HARMLESS), at(52, 32)), "an attacker, at an enemy in its way");
    assert!(!fights(midfield(HARMLESS), at(50, 37)), "not at one to the side");
    let mut pitch = midfield(HARMLESS);
    pitch.lay(Orange, at(45, 30));
    assert!(!fights(pitch, at(53, 30)), "nor at one that is further from the flag");

    let mut pitch = midfield(HARMLESS);
    pitch.lay(Orange, HOME);
    pitch.put(ME, at(40, 30), HOME);
    assert!(fights(pitch, at(30, 36)), "a defender, at any that it sees");

    for (enemy, is_too_close) in [(at(28, 37), false), (at(35, 31), true)] {
        assert_eq!(fights(carrying(at(40, 30), HARMLESS), enemy), is_too_close, "a carrier");
    }
    for (enemy, is_too_close) in [(at(32, 41), false), (at(38, 34), true)] {
        let mut pitch = midfield(HARMLESS);
        pitch.put(ME, at(40, 30), KIT);
        pitch.hurt(ME, 20.0);
        assert_eq!(fights(pitch, enemy), is_too_close, "one that needs health");
    }
}

#[test]
fn it_leaves_a_fight_for_heal_before_attack_or_defend() {
    for is_scored in [false, true] {
        let mut pitch = hurt_winner_of_a_duel(None);
        is_scored.then(|| pitch.lay(Orange, HOME));
        pitch.until(1.0, |pitch| pitch.state() != FIGHT);
        assert_eq!(pitch.state(), FIND_HEALTH);
    }
}

#[test]
fn it_leaves_a_fight_for_carrying_before_attack_or_defend() {
    for is_scored in [false, true] {
        let mut pitch = Pitch::new("rifle.damage = 100");
        pitch.put(ME, at(40, 30), HOME);
        pitch.give(ME, if is_scored { Blue } else { Orange });
        is_scored.then(|| pitch.lay(Orange, HOME));
        confront(&mut pitch, 4.5);
        pitch.enters(1.0, "combat");
        pitch.until(10.0, |pitch| !pitch.state().starts_with("combat"));
        assert!(pitch.state().starts_with("carrying"), "{:?}", pitch.states);
    }
}

#[test]
fn one_that_is_shot_while_it_heals_at_its_base_fights_back() {
    let mut pitch = Pitch::new("");
    pitch.put(ME, HOME + at(7, 0), HOME);
    pitch.hurt(ME, 10.0);
    pitch.until(2.0, |pitch| pitch.body(ME).health > 35.0);
    assert_eq!(pitch.state(), FIND_HEALTH);
    pitch.lay(Orange, HOME);
    pitch.put(ENEMY, HOME + at(14, 0), HOME);
    for _ in 0..100 {
        pitch.commands[ENEMY.index()] = Command::fire_at(pitch.body(ME).position);
        pitch.step();
    }
    assert!(pitch.body(ENEMY).health < 100.0, "{:?}", pitch.states);
}

#[test]
fn combat_begins_with_the_closest_enemy() {
    let mut pitch = midfield("");
    pitch.put(FRIEND, at(39, 32), HOME);
    pitch.put(ENEMY, at(53, 29), HOME);
    pitch.put(OTHER_ENEMY, at(49, 33), HOME);
    pitch.until(3.0, |pitch| pitch.body(OTHER_ENEMY).health <= 70.0);
    assert_eq!((pitch.body(ENEMY).health, &pitch.states[1]), (100.0, &FIGHT.to_owned()));
}

#[test]
fn outnumbered_and_apart_it_does_not_swap_between_retreat_and_regroup() {
    let mut pitch = midfield(HARMLESS);
    pitch.free = (0..6).map(AgentId).filter(|agent| agent.0 != 2).collect();
    pitch.put(FRIEND, at(34, 42), ENEMY_BASE);
    (3..6).for_each(|enemy| pitch.put(AgentId(enemy), at(52, 22 + 2 * enemy as i32), HOME));
    pitch.play(20.0);
    assert!(
        pitch.was_ever("combat / retreat") && pitch.was_ever("combat / regroup"),
        "{:?}",
        pitch.states
    );
    assert!(!pitch.states.windows(2).any(|pair| pair == ["combat / regroup", "combat / retreat"]));
    let thoughts = pitch.game.thoughts(ME).unwrap();
    assert!(thoughts.transitions < 40 && thoughts.swaps().next().is_none(), "{:?}", pitch.states);
}

#[test]
fn it_retreats_to_its_base_from_more_enemies_than_friends_and_flees_if_they_are_in_the_way() {
    let facing = |enemies_x: i32, has_friend: bool| {
        let mut pitch = midfield(HARMLESS);
        pitch.lay(Orange, HOME);
        pitch.lay(Blue, at(2 * enemies_x - 40, 30));
        pitch.put(ME, at(40, 30), at(enemies_x, 30));
        pitch.put(ENEMY, at(enemies_x, 29), HOME);
        pitch.put(OTHER_ENEMY, at(enemies_x, 31), HOME);
        if has_friend {
            pitch.put(FRIEND, at(40, 32), HOME);
        }
        pitch.play(2.5);
        pitch
    };
    let pitch = facing(52, false);
    assert!(pitch.state() == "combat / retreat" && pitch.gap(HOME) < 29.0);
    assert!(!facing(52, true).was_ever("combat / retreat"));
    let pitch = facing(28, false);
    assert!(pitch.state() == "combat / retreat" && pitch.gap(at(28, 30)) > 17.0);
}

fn two_apart_against_two() -> Pitch {
    let mut pitch = midfield(HARMLESS);
    pitch.free.push(FRIEND);
    pitch.put(ME, at(40, 25), ENEMY_BASE);
    pitch.put(FRIEND, at(40, 35), ENEMY_BASE);
    pitch.put(ENEMY, at(52, 29), HOME);
    pitch.put(OTHER_ENEMY, at(52, 31), HOME);
    pitch.enters(2.0, "combat / regroup");
    pitch
}

#[test]
fn friends_who_are_apart_regroup_before_they_go_on() {
    let mut pitch = two_apart_against_two();
    pitch.until(4.0, |pitch| pitch.gap(pitch.body(FRIEND).position) < 5.0);
    assert!(pitch.body(ME).position.x < 44.0);
}

#[test]
fn once_regrouped_they_fight_and_do_not_press_into_each_other() {
    let mut pitch = two_apart_against_two();
    pitch.enters(4.0, FIGHT);
    assert!(pitch.gap(pitch.body(FRIEND).position) > 2.0);
    let shots = pitch.game.result().tally(Blue).shots;
    pitch.play(3.0);
    assert!(pitch.game.result().tally(Blue).shots >= shots + 10);
}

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

fn hurt_winner_of_a_duel(flag_gap: Option<i32>) -> Pitch {
    let mut pitch = midfield("rifle.damage = 100");
    pitch.put(ENEMY, at(46, 30), HOME);
    pitch.until(2.0, |pitch| pitch.game.result().tally(Blue).rifle_kills == 1);
    pitch.hurt(ME, 20.0);
    let position = pitch.body(ME).position;
    flag_gap.into_iter().for_each(|gap| pitch.lay(Orange, position + at(gap, 0)));
    pitch.park(ENEMY);
    pitch
}

#[test]
fn the_badly_hurt_winner_of_a_fight_heals() {
    let mut pitch = hurt_winner_of_a_duel(None);
    pitch.enters(1.0, FIND_HEALTH);
    assert_eq!(pitch.states[pitch.states.len() - 2], FIGHT);
}

#[test]
fn a_loose_flag_within_ten_metres_comes_before_healing() {
    let mut pitch = hurt_winner_of_a_duel(Some(8));
    pitch.enters(20.0, "heal");
    assert_eq!(pitch.flag(Orange).in_base, Some(Blue));
    hurt_winner_of_a_duel(Some(13)).enters(1.0, "heal");
}

/// At the kit's place, which a friend has just emptied.
fn waiting_for_a_kit() -> Pitch {
    let mut pitch = midfield(HARMLESS);
    pitch.put(FRIEND, KIT, HOME);
    pitch.commands[FRIEND.index()].takes = true;
    pitch.hurt(ME, 20.0);
    pitch.step();
    pitch.park(FRIEND);
    pitch.until(6.0, |pitch| pitch.gap(KIT) < 1.2);
    pitch
}

#[test]
fn it_goes_to_where_the_kit_appears_waits_for_it_and_uses_it() {
    for kit in [KIT, at(52, 20)] {
        let mut pitch = Pitch::with(Bot::open("flagger").unwrap(), kit, "");
        pitch.put(ME, at(40, 30), HOME);
        pitch.hurt(ME, 20.0);
        pitch.until(5.0, |pitch| pitch.body(ME).health == 70.0);
        assert!(pitch.gap(kit) < 2.0);
    }
    let mut pitch = waiting_for_a_kit();
    pitch.play(10.0);
    assert!(pitch.gap(KIT) < 1.2 && pitch.state() == FIND_HEALTH);
    pitch.until(8.0, |pitch| pitch.body(ME).health == 70.0);
}

#[test]
fn waiting_for_health_it_flees_only_an_enemy_within_eight_metres() {
    for (metres, flees) in [(11.0, false), (7.0, true)] {
        let mut pitch = waiting_for_a_kit();
        pitch.play(0.5);
        confront(&mut pitch, metres);
        pitch.play(0.4);
        assert!(
            pitch.events.iter().any(|event| matches!(event, Event::Sighting { watcher: ME, .. }))
        );
        pitch.play(1.0);
        assert_eq!(pitch.was_ever("heal / flee or wait"), flees);
        pitch.park(ENEMY);
        pitch.enters(5.0, FIND_HEALTH);
    }
}

#[test]
fn on_the_way_to_health_it_passes_an_enemy_to_the_side_and_flees_one_in_its_way() {
    for (enemy, flees) in [(at(39, 39), false), (at(30, 41), true)] {
        let mut pitch = midfield(HARMLESS);
        pitch.put(ME, at(30, 28), KIT);
        pitch.put(ENEMY, enemy, HOME);
        pitch.hurt(ME, 20.0);
        pitch.play(2.0);
        assert!(
            pitch.events.iter().any(|event| matches!(event, Event::Sighting { watcher: ME, .. }))
        );
        assert_eq!((pitch.was_ever("heal / flee or wait"), pitch.gap(KIT) > 12.0), (flees, flees));
    }
}

#[test]
fn it_remembers_an_enemy_that_is_out_of_sight_for_a_few_seconds() {
    let mut pitch = midfield(HARMLESS);
    confront(&mut pitch, 12.0);
    pitch.enters(1.0, FIGHT);
    pitch.park(ENEMY);
    pitch.play(2.8);
    assert_eq!(pitch.state(), FIGHT);
    pitch.enters(0.5, "attack");
}
