//! Squads, in small scenes and on each kind of level.

use enfilade_game::{
    ActorSettings, Alertness, Callout, Intent, Order, Profile, Sighting, Sound, SquadId, State,
    Supply,
};
use enfilade_nav::Grid;
use enfilade_tactics::Stance;

use super::*;

const PLAYER: u32 = 99;

struct Scene {
    world: World,
    team: TeamId,
    squad: SquadId,
    callouts: Vec<Callout>,
}

impl Scene {
    /// The player is far off, and cannot be seen until it is shown.
    fn new(level: Level, profile: &str, members: &[Vec3]) -> Self {
        let (mut world, profile) = (World::new(level).unwrap(), Profile::open(profile).unwrap());
        let team = world.add_team(profile.team_settings()).unwrap();
        let squad = world.add_squad(team).unwrap();
        (0..)
            .zip(members)
            .for_each(|(number, &at)| world.add_member(squad, number, at, &profile).unwrap());
        let mut scene = Self { world, team, squad, callouts: Vec::new() };
        scene.show_player(None);
        scene
    }

    fn show_player(&mut self, at: Option<Vec3>) {
        let mut player = ActorSettings::default();
        (player.is_visible, player.sight_range) = (at.is_some(), 0.0);
        self.world.set_actor(PLAYER, player).unwrap();
        at.into_iter().for_each(|at| self.world.move_actor(PLAYER, at).unwrap());
    }

    fn play(&mut self, seconds: f32, mut watch: impl FnMut(&mut World)) {
        for _ in 0..(seconds / FRAME) as usize {
            self.world.update(FRAME).unwrap();
            self.callouts.extend(self.world.callouts().iter().map(|it| it.1));
            watch(&mut self.world);
        }
    }

    fn wait(&mut self, seconds: f32) {
        self.play(seconds, |_| {});
    }

    fn order(&mut self, order: Order) {
        self.world.order(self.squad, order).unwrap();
    }

    fn intent(&self, member: u32) -> Intent {
        *self.world.member(member).unwrap().intent()
    }

    fn position(&self, member: u32) -> Vec3 {
        self.world.member(member).unwrap().position()
    }
}

fn yard(terrain: impl Fn(i32, i32) -> Terrain) -> Level {
    Grid::scan(50, 40, |cell| terrain(cell.column, cell.row)).unwrap().into()
}

fn open_yard() -> Level {
    yard(|_, _| Terrain::Floor)
}

fn fenced_yard() -> Level {
    yard(|x, z| if x == 14 && (18..23).contains(&z) { Terrain::LowCover } else { Terrain::Floor })
}

fn intents(world: &World) -> Vec<Intent> {
    world.squads().flat_map(|squad| world.members(squad).unwrap()).map(|it| *it.intent()).collect()
}

/// Four who attack across a level, and a player in their way.
fn skirmish(level: Level, seed: u64) -> Scene {
    let world = World::new(level.clone()).unwrap();
    let mut dice = Dice::new(&[seed]);
    let [start, goal] = [(); 2].map(|()| somewhere(&world, &mut dice));
    let mut scene = Scene::new(level, "veteran:attackers=2", &[start; 4]);
    scene.order(Order::Attack(goal));
    scene.show_player(Some(goal));
    scene
}

#[test]
fn a_squad_goes_from_unaware_to_searching_and_back() {
    let mut scene =
        Scene::new(open_yard(), "veteran:search_time=6", &[at(10.0, 20.0), at(10.0, 23.0)]);
    let alertness = |scene: &mut Scene, seconds| {
        scene.wait(seconds);
        scene.intent(0).alertness
    };
    assert_eq!(alertness(&mut scene, 1.0), Alertness::Unaware);
    scene.world.make_sound(Sound::new(at(25.0, 20.0), 30.0)).unwrap();
    assert_eq!(alertness(&mut scene, 2.5), Alertness::Suspicious);
    assert!(scene.intent(0).state == State::Investigating && scene.intent(0).fire.is_none());
    scene.show_player(Some(at(28.0, 20.0)));
    assert_eq!(alertness(&mut scene, 2.5), Alertness::Fighting);
    assert_eq!(scene.intent(0).fire.unwrap().enemy, Some(PLAYER));
    scene.show_player(None);
    assert_eq!(alertness(&mut scene, 6.0), Alertness::Searching);
    assert_eq!(alertness(&mut scene, 30.0), Alertness::Unaware);
    assert!(scene.position(0).is_within(1.6, at(10.0, 20.0)));
    use Callout::*;
    scene.callouts.retain(|it| [Suspicious, Contact, LostHim, AllClear].contains(it));
    assert_eq!(scene.callouts, [Suspicious, Contact, LostHim, AllClear]);
}

#[test]
fn it_fights_from_cover_reloads_behind_it_and_leaves_it_when_it_is_flanked() {
    let (mut scene, player) =
        (Scene::new(fenced_yard(), "veteran", &[at(10.0, 24.0)]), at(32.0, 20.0));
    let shows = |scene: &Scene, eye: Vec3, height| {
        scene.world.can_see(eye.raised(1.6), scene.position(0).raised(height)).unwrap()
    };
    scene.show_player(Some(player));
    scene.wait(5.0);
    assert!(scene.intent(0).state == State::Peeking && scene.intent(0).fire.is_some());
    assert!(!shows(&scene, player, 0.8));

    scene.world.set_ammo(0, 0, 90).unwrap();
    scene.wait(0.5);
    assert!(
        scene.intent(0).reload
            && scene.intent(0).stance == Stance::Crouching
            && !shows(&scene, player, 0.9)
    );
    scene.world.set_ammo(0, 30, 60).unwrap();
    scene.wait(3.5);
    assert!(!scene.intent(0).reload && scene.intent(0).fire.is_some());

    let behind = at(2.0, 20.0);
    scene.show_player(Some(behind));
    scene.world.report_hit(0, behind - scene.position(0)).unwrap();
    scene.wait(6.0);
    assert!(
        scene.position(0).x > 14.0 && !shows(&scene, behind, 0.8) && scene.intent(0).fire.is_some()
    );
    assert!(
        [Callout::TakingCover, Callout::Reloading].iter().all(|it| scene.callouts.contains(it))
    );
}

#[test]
fn it_flanks_one_who_hides_unless_that_tactic_is_off() {
    let first_shot = |profile| {
        let wall = |x, z| (x == 30 && (17..24).contains(&z)) || (x == 14 && (18..23).contains(&z));
        let level = yard(|x, z| if wall(x, z) { Terrain::LowCover } else { Terrain::Floor });
        let mut scene =
            Scene::new(level, profile, &[at(13.0, 19.0), at(13.0, 21.0), at(11.0, 20.0)]);
        scene.show_player(Some(at(31.0, 20.0)));
        scene.wait(4.0);
        scene.world.set_stance(PLAYER, Stance::Crouching).unwrap();
        scene.wait(1.0);
        let frames = (0..(30.0 / FRAME) as usize).position(|_| {
            scene.wait(FRAME);
            intents(&scene.world).iter().any(|it| it.fire.is_some_and(|it| it.enemy.is_some()))
        });
        (frames.map_or(30.0, |it| it as f32 * FRAME), scene.callouts.contains(&Callout::Flanking))
    };
    let (with, without) = (first_shot("veteran"), first_shot("veteran:without=flanking"));
    assert!(with.1 && !without.1 && with.0 + 1.0 < without.0, "{with:?} {without:?}");
}

#[test]
fn no_more_than_the_limit_fire_at_once_and_they_take_turns() {
    let line: Vec<Vec3> = (0..5).map(|rank| at(10.0, 14.0 + 3.0 * rank as f32)).collect();
    for (limit, most) in [(0, 5), (1, 1), (2, 2)] {
        let mut scene = Scene::new(open_yard(), &format!("veteran:attackers={limit}"), &line);
        scene.show_player(Some(at(25.0, 20.0)));
        let (mut at_once, mut seconds) = (0, [0.0; 5]);
        scene.play(65.0, |world| {
            let firing: Vec<bool> = intents(world).iter().map(|it| it.fire.is_some()).collect();
            at_once = at_once.max(firing.iter().filter(|&&it| it).count());
            seconds.iter_mut().zip(firing).for_each(|(sum, now)| *sum += FRAME * f32::from(now));
        });
        assert_eq!(at_once, most);
        assert!(
            seconds.iter().all(|&it| it > 0.6 * 65.0 * most as f32 / 5.0),
            "{limit}: {seconds:?}"
        );
    }
}

#[test]
fn a_rifleman_finds_a_line_past_a_rusher() {
    for (level, z) in [(open_yard(), 20.0), (fenced_yard(), 20.0), (fenced_yard(), 21.5)] {
        let mut scene = Scene::new(level, "veteran", &[at(13.0, z)]);
        let rusher = Profile::open("veteran:temperament=rusher").unwrap();
        scene.world.add_member(scene.squad, 1, at(26.0, z), &rusher).unwrap();
        scene.show_player(Some(at(30.0, z)));
        scene.wait(7.0);
        scene.play(5.0, |world| assert!(intents(world).iter().all(|it| it.fire.is_some()), "{z}"));
    }
}

#[test]
fn it_hesitates_before_it_fires_at_a_sound_or_a_report() {
    for is_told in [false, true] {
        let first_shot = |hesitation| {
            let profile = format!("veteran:hesitation={hesitation},sight_range=0");
            let mut scene = Scene::new(open_yard(), &profile, &[at(10.0, 20.0), at(10.0, 24.0)]);
            scene.order(Order::Attack(at(10.0, 20.0)));
            scene.wait(1.0);
            let seen = [Sighting::new(50, at(15.0, 20.0))];
            (0..200).position(|_| {
                match is_told {
                    true => scene.world.set_sightings(1, &seen).unwrap(),
                    false => scene.world.make_sound(Sound::new(at(15.0, 20.0), 60.0)).unwrap(),
                }
                scene.world.update(FRAME).unwrap();
                scene.intent(0).fire.is_some()
            })
        };
        let seconds = [0.0, 1.5].map(|it| first_shot(it).unwrap() as f32 * FRAME);
        assert!(seconds[0] < 0.8 && seconds[1] >= 1.5, "{is_told}: {seconds:?}");
    }
}

#[test]
fn one_that_has_fallen_back_stays_in_the_cover_that_it_finds_there() {
    for order in [Order::FallBack, Order::GoTo] {
        for goal in [at(10.0, 24.0), at(9.0, 27.0), at(8.0, 14.0)] {
            let mut scene = Scene::new(fenced_yard(), "veteran", &[at(5.0, 20.0)]);
            scene.order(order(goal));
            scene.wait(4.0);
            scene.show_player(Some(at(30.0, 20.0)));
            scene.world.report_hit(0, at(30.0, 20.0) - goal).unwrap();
            scene.wait(10.0);
            let post = scene.position(0);
            scene.play(10.0, |world| {
                assert!(world.member(0).unwrap().position().is_within(0.5, post))
            });
            assert!(scene.intent(0).fire.is_some(), "{goal:?}");
            scene.show_player(None);
            scene.wait(30.0);
            assert!(scene.position(0).is_within(0.5, goal));
        }
    }
}

#[test]
fn it_stays_in_its_cover_after_it_has_reloaded() {
    let mut scene = Scene::new(fenced_yard(), "veteran", &[at(13.0, 20.0)]);
    scene.show_player(Some(at(32.0, 20.0)));
    scene.wait(4.0);
    scene.world.set_ammo(0, 0, 90).unwrap();
    scene.wait(0.3);
    scene.world.set_ammo(0, 30, 60).unwrap();
    scene.play(5.0, |world| {
        assert!(matches!(
            intents(world)[0].state,
            State::Hiding | State::Peeking | State::Suppressing
        ))
    });
    assert!(scene.intent(0).fire.is_some());
}

#[test]
fn one_with_no_order_faces_the_way_that_it_was_turned() {
    let mut scene = Scene::new(open_yard(), "veteran", &[at(20.0, 20.0)]);
    for way in [at(0.0, -1.0), at(-1.0, 0.0)] {
        scene.world.turn_actor(0, way).unwrap();
        scene.wait(3.0);
        assert!(scene.world.member(0).unwrap().facing().dot(way) > 0.99);
    }
}

#[test]
fn a_guard_waits_clear_of_a_hazard_on_its_post() {
    let post = at(20.0, 20.0);
    let mut scene = Scene::new(open_yard(), "veteran", &[post; 3]);
    scene.order(Order::Guard(post));
    scene.wait(3.0);
    scene.world.add_hazard(scene.team, post, 5.0, 10.0).unwrap();
    scene.wait(3.0);
    let gaps = |scene: &Scene| [0, 1, 2].map(|it| scene.position(it).distance(post));
    let fled = gaps(&scene);
    scene.wait(6.5);
    assert!(gaps(&scene).iter().zip(fled).all(|(&now, then)| now > 5.0 && now > then - 0.1));
    scene.wait(8.0);
    assert!(gaps(&scene).iter().all(|&it| it < 4.0));
}

#[test]
fn nobody_fires_through_an_ally_and_those_behind_step_aside() {
    let (file, player) = ([at(16.0, 20.0), at(13.0, 20.0), at(10.0, 20.0)], at(30.0, 20.0));
    let mut scene = Scene::new(open_yard(), "veteran", &file);
    scene.show_player(Some(player));
    scene.play(8.0, |world| {
        let members: Vec<_> = (0..3).map(|it| *world.member(it).unwrap()).collect();
        for shooter in members.iter().filter(|it| it.intent().fire.is_some()) {
            let line = (player - shooter.position()).direction().unwrap();
            let mut offsets = members.iter().map(|it| it.position() - shooter.position());
            assert!(offsets.all(|it| it.dot(line) <= 0.0 || it.dot(line.right()).abs() > 0.4));
        }
    });
    assert!((0..3).all(|member| scene.intent(member).fire.is_some()));
}

#[test]
fn a_rusher_closes_in_and_a_sniper_does_not() {
    let gap = |temperament| {
        let mut scene = Scene::new(
            fenced_yard(),
            &format!("veteran:temperament={temperament}"),
            &[at(8.0, 20.0)],
        );
        scene.show_player(Some(at(32.0, 20.0)));
        scene.wait(15.0);
        assert!(scene.intent(0).fire.is_some(), "{temperament}");
        scene.position(0).distance(at(32.0, 20.0))
    };
    assert!(gap("rusher") < 5.0 && gap("sniper") > 15.0);
}

#[test]
fn it_falls_back_when_it_is_hurt_or_outnumbered_and_fetches_rounds() {
    let level = || {
        yard(|x, z| if x == 8 && (22..30).contains(&z) { Terrain::Wall } else { Terrain::Floor })
    };
    for (health, enemies, reason) in [(0.2, 1, "is badly hurt"), (1.0, 3, "is outnumbered")] {
        let mut scene = Scene::new(level(), "veteran", &[at(10.0, 20.0)]);
        let seen: Vec<_> = (0..enemies)
            .map(|it| Sighting::new(50 + it, at(25.0, 18.0 + 2.0 * it as f32)))
            .collect();
        scene.world.set_sightings(0, &seen).unwrap();
        scene.world.set_health(0, health).unwrap();
        scene.world.report_hit(0, at(1.0, 0.0)).unwrap();
        scene.wait(0.5);
        assert_eq!((scene.intent(0).state, scene.intent(0).reason()), (State::Retreating, reason));
    }
    let mut scene = Scene::new(level(), "veteran", &[at(10.0, 20.0)]);
    scene
        .world
        .set_supply(scene.squad, Some(Supply { at: at(3.0, 3.0), radius: 2.0, heals: false }))
        .unwrap();
    scene.world.set_ammo(0, 0, 0).unwrap();
    scene.wait(8.0);
    assert!(scene.position(0).is_within(2.0, at(3.0, 3.0)));
}

#[test]
fn it_leaves_a_hazard_and_walks_round_one() {
    let mut scene = Scene::new(open_yard(), "veteran", &[at(10.0, 20.0)]);
    scene.world.add_hazard(scene.team, at(10.5, 20.0), 4.0, 3.0).unwrap();
    scene.wait(2.0);
    assert!(
        !scene.position(0).is_within(4.0, at(10.5, 20.0)) && scene.callouts == [Callout::Hazard]
    );
    scene.world.add_hazard(scene.team, at(25.0, 20.0), 6.0, f32::INFINITY).unwrap();
    scene.order(Order::GoTo(at(40.0, 20.0)));
    scene.play(20.0, |world| {
        assert!(!world.member(0).unwrap().position().is_within(6.0, at(25.0, 20.0)))
    });
    assert!(scene.position(0).is_within(1.0, at(40.0, 20.0)));
}

#[test]
fn it_keeps_out_of_an_area_that_its_team_forbids() {
    let water = enfilade_mesh::Area::new(1).unwrap();
    let mut scene = Scene::new(open_yard(), "veteran", &[at(10.0, 20.0)]);
    scene.world.mark_area(at(20.0, 20.0), Vec3::new(4.0, 1.0, 12.0), 0.0, water).unwrap();
    let dry = enfilade_mesh::AreaCosts::FREE.forbid(water);
    scene.world.set_team_areas(scene.team, dry).unwrap();
    scene.world.add_member(scene.squad, 1, at(10.0, 22.0), &Profile::default()).unwrap();
    scene.order(Order::Guard(at(30.0, 20.0)));
    scene.play(20.0, |world| {
        let positions = [0, 1].map(|it| world.member(it).unwrap().position());
        assert!(positions.iter().all(|it| (it.x - 20.0).abs() > 2.0 || (it.z - 20.0).abs() > 6.0));
    });
    assert!([0, 1].iter().all(|&it| scene.position(it).is_within(4.0, at(30.0, 20.0))));
}

#[test]
fn each_order_takes_it_there_on_every_kind_of_level() {
    for level in every_kind() {
        let (world, mut dice) = (World::new(level.clone()).unwrap(), Dice::new(&[5]));
        let mut scene = Scene::new(level, "veteran:speed=8", &[somewhere(&world, &mut dice); 3]);
        let orders: [fn(Vec3) -> Order; 7] = [
            Order::GoTo,
            Order::Guard,
            Order::Attack,
            Order::FallBack,
            |at| Order::Patrol(vec![at]),
            |at| Order::Hold { at, radius: 4.0, from: None },
            |_| Order::Follow(PLAYER),
        ];
        for order in orders {
            let goal = somewhere(&world, &mut dice);
            scene.world.move_actor(PLAYER, goal).unwrap();
            scene.order(order(goal));
            scene.wait(50.0);
            let is_there = |member| {
                scene.position(member).is_within(4.5, goal)
                    && scene.intent(member).velocity.length() < 0.1
            };
            assert!((0..3).all(is_there), "{:?}: {:?}", order(goal), intents(&scene.world));
        }
    }
}

#[test]
fn the_game_can_move_a_member_or_take_it_over() {
    let mut scene = Scene::new(fenced_yard(), "veteran", &[at(10.0, 20.0)]);
    scene.order(Order::GoTo(at(20.0, 20.0)));
    let (mut position, mut velocity) = (scene.position(0), Vec3::ZERO);
    scene.world.move_member(0, position, velocity).unwrap();
    scene.play(8.0, |world| {
        velocity +=
            (world.member(0).unwrap().intent().velocity - velocity).clamp_length(20.0 * FRAME);
        position += velocity * FRAME;
        world.move_member(0, position, velocity).unwrap();
    });
    assert!(position.is_within(0.5, at(20.0, 20.0)));

    let mut scene = Scene::new(open_yard(), "veteran", &[at(10.0, 20.0)]);
    scene.world.set_controlled(0, true).unwrap();
    scene.world.send(scene.world.member(0).unwrap().agent(), at(15.0, 20.0)).unwrap();
    scene.show_player(Some(at(25.0, 20.0)));
    scene.play(4.0, |world| {
        assert!(intents(world)[0].state == State::Controlled && intents(world)[0].fire.is_none())
    });
    assert!(scene.position(0).is_within(0.2, at(15.0, 20.0)));
    scene.world.set_controlled(0, false).unwrap();
    scene.wait(1.0);
    assert!(scene.intent(0).fire.is_some());
}

#[test]
fn moving_an_unperceived_enemy_changes_no_intent() {
    const LURKER: u32 = 98;
    let mut compared = 0;
    for (level, seed) in
        every_kind().into_iter().flat_map(|level| (0..4).map(move |seed| (level.clone(), seed)))
    {
        let (mut scene, mut dice) = (skirmish(level, seed), Dice::new(&[seed, 1]));
        // On a small budget, steps spent on looking for the lurker would delay the squad's answers.
        scene.world.set_budget(if seed % 2 == 0 { World::DEFAULT_BUDGET } else { 200 });
        for _ in 0..12 {
            scene.wait(2.0);
            let mut copies = [scene.world.clone(), scene.world.clone()];
            // Drawing a point builds ground that a later query then gets for nothing.
            let mut spare = scene.world.clone();
            for world in &mut copies {
                let near = spare.random_point(scene.position(0), 15.0, None, &mut dice).unwrap();
                world.set_actor(LURKER, ActorSettings::default()).unwrap();
                world.move_actor(LURKER, near).unwrap();
            }
            for _ in 0..30 {
                copies.iter_mut().for_each(|world| world.update(FRAME).unwrap());
                let is_glimpsed = |world: &World| {
                    (0..4).any(|it| world.actor(it).unwrap().awareness().any(|it| it.0 == LURKER))
                };
                if copies.iter().any(is_glimpsed) {
                    break;
                }
                assert_eq!(intents(&copies[0]), intents(&copies[1]));
                compared += 1;
            }
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn a_loaded_world_goes_on_alike_and_so_does_one_that_is_recorded() {
    for (level, seed) in
        every_kind().into_iter().flat_map(|level| (0..2).map(move |seed| (level.clone(), seed)))
    {
        let mut scene = skirmish(level.clone(), seed);
        for _ in 0..8 {
            let mut loaded = World::from_bytes(level.clone(), &scene.world.to_bytes()).unwrap();
            loaded.start_recording();
            scene.play(3.1, |world| {
                loaded.update(FRAME).unwrap();
                assert_eq!(
                    (intents(world), world.callouts()),
                    (intents(&loaded), loaded.callouts())
                );
            });
            assert!(loaded.replay().unwrap().starts_with(b"ENFILADE"));
        }
    }
}

#[test]
fn what_is_gone_or_wrong_is_refused_and_leaves_nothing_behind() {
    let mut scene =
        Scene::new(fenced_yard(), "veteran", &[at(10.0, 20.0), at(10.0, 23.0), at(10.0, 26.0)]);
    let (squad, mut profile) = (scene.squad, Profile::default());
    scene.world.set_budget(1);
    scene.show_player(Some(at(30.0, 20.0)));
    scene.wait(2.0);
    let world = &mut scene.world;
    assert!(world.add_member(squad, PLAYER, at(1.0, 1.0), &profile).is_err());
    assert!(
        world.order(squad, Order::GoTo(at(f32::NAN, 1.0))).is_err()
            && world.order(squad, Order::Follow(7)).is_err()
    );
    assert!(
        world.set_health(0, 2.0).is_err()
            && world.set_health(PLAYER, 1.0).is_err()
            && world.replay().is_err()
    );
    profile.speed = f32::NAN;
    assert!(
        world
            .add_member(squad, 7, at(1.0, 1.0), &profile)
            .unwrap_err()
            .to_string()
            .contains("speed")
    );
    assert_eq!((world.agents().count(), world.tickets().count()), (3, 0));

    world.report_death(0).unwrap();
    world.remove_agent(world.member(1).unwrap().agent()).unwrap();
    scene.wait(1.0);
    assert!(
        scene.world.members(squad).unwrap().len() == 1
            && scene.callouts.contains(&Callout::ManDown)
    );
    scene.world.remove_team(scene.team).unwrap();
    scene.wait(1.0);
    assert_eq!(
        [scene.world.squads().count(), scene.world.agents().count(), scene.world.tickets().count()],
        [0; 3]
    );

    for (text, cause) in [
        ("speed = 3", "\"veteran\""),
        ("bot = 'pack'", "\"veteran\""),
        ("bot = 'veteran'\nsped = 3", "did you mean speed"),
    ] {
        assert!(Profile::from_toml(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn one_that_hides_shows_no_shoulder() {
    let mut hidden = 0;
    for seed in 0..40 {
        let mut dice = Dice::new(&[seed]);
        let start = at(dice.between(11.0, 13.5), dice.between(16.5, 24.5));
        let player = at(dice.between(20.0, 30.0), dice.between(5.0, 35.0));
        let mut scene = Scene::new(fenced_yard(), "veteran:field_of_view=360", &[start]);
        scene.show_player(Some(player));
        scene.wait(4.0);
        scene.world.set_ammo(0, 0, 90).unwrap();
        scene.wait(1.5);
        if scene.intent(0).state == State::Hiding {
            let head = scene.position(0).raised(0.9);
            let across = (player - head).flat().direction().unwrap().right();
            let shows = |side| scene.world.can_see(player.raised(1.6), head + across * side);
            assert!(![-0.3, 0.0, 0.3].into_iter().any(|it| shows(it).unwrap()), "seed {seed}");
            hidden += 1;
        }
    }
    assert!(hidden >= 20, "{hidden}");
}

#[test]
fn it_takes_no_cover_from_which_its_weapon_does_not_reach() {
    let profile = "veteran:without=flanking,weapon_range=15,sight_range=40,toughness=100";
    let (mut scene, player) =
        (Scene::new(fenced_yard(), profile, &[at(11.0, 20.0)]), at(32.0, 20.0));
    scene.show_player(Some(player));
    scene.play(6.0, |world| assert_ne!(intents(world)[0].state, State::TakingCover));
    assert!(scene.intent(0).fire.is_some());
}

#[test]
fn it_stops_pushing_at_what_the_games_physics_will_not_pass() {
    // They stand too close, and would step apart.
    let spots = [at(10.0, 20.0), at(10.0, 20.3)];
    let (mut scene, mut pushing) =
        (Scene::new(open_yard(), "veteran:difficulty=easy", &spots), 0.0);
    scene.show_player(Some(at(25.0, 20.0)));
    scene.play(12.0, |world| {
        (0..).zip(spots).for_each(|(it, at)| world.move_member(it, at, Vec3::ZERO).unwrap());
        pushing += FRAME * f32::from(intents(world)[0].velocity != Vec3::ZERO);
    });
    assert!(pushing > 0.0 && pushing < 3.0, "{pushing}");
}

#[test]
fn a_squad_joins_its_fire_unless_near_misses_spoil_aim() {
    let targets = |profile: &str| {
        let mut scene = Scene::new(open_yard(), profile, &[at(10.0, 18.0), at(10.0, 22.0)]);
        scene.show_player(Some(at(25.0, 18.0)));
        scene.wait(2.0);
        scene.world.set_actor(PLAYER + 1, ActorSettings::default()).unwrap();
        scene.world.move_actor(PLAYER + 1, at(20.0, 23.0)).unwrap();
        scene.wait(3.0);
        [0, 1].map(|it| scene.intent(it).fire.unwrap().enemy.unwrap())
    };
    let [joined, spread] = ["veteran", "veteran:suppressed_error=2"].map(targets);
    assert!(joined[0] == joined[1] && spread != joined, "{joined:?} {spread:?}");
}
