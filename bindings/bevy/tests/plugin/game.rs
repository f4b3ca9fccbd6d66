//! A headless game that keeps every message.

use std::time::Duration;

use bevy_app::{App, Last};
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use bevy_enfilade::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

pub const FRAMES_A_SECOND: u32 = 32;

/// Two rooms, with a doorway at column 7 of row 1.
pub const ROOMS: &str = "\
###############
#.............#
#......#......#
#......#......#
#......#......#
#......#......#
#......#......#
###############";

#[derive(Resource)]
struct Kept<M: Message>(Vec<M>);

pub struct Game(pub App);

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub fn standing(x: f32, z: f32) -> Transform {
    Transform::from_translation(at(x, z))
}

impl Game {
    pub fn with(plugin: EnfiladePlugin) -> Self {
        let frame = TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / FRAMES_A_SECOND);
        let mut game = Self(App::new());
        game.0.add_plugins((TimePlugin, plugin)).insert_resource(frame);
        game.keep::<Answered>().keep::<Arrived>().keep::<Failed>().keep::<Heard>();
        game.keep::<LevelReady>().keep::<LostSight>().keep::<Sighted>();
        // The first frame takes no time.
        game.frames(1);
        game
    }

    pub fn on(level: Level) -> Self {
        let mut game = Self::with(EnfiladePlugin::default());
        game.load(level);
        game
    }

    pub fn in_rooms() -> Self {
        Self::on(Level::from_text(ROOMS).unwrap())
    }

    fn keep<M: Message + Clone>(&mut self) -> &mut Self {
        let keep = |mut new: MessageReader<M>, mut kept: ResMut<Kept<M>>| {
            kept.0.extend(new.read().cloned());
        };
        self.0.insert_resource(Kept::<M>(Vec::new())).add_systems(Last, keep);
        self
    }

    pub fn load(&mut self, level: Level) {
        self.0.insert_resource(ActiveLevel::new(level));
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.0.update());
    }

    pub fn seconds(&mut self, count: u32) {
        self.frames(count * FRAMES_A_SECOND);
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.0.world().get::<C>(entity).unwrap().clone()
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).translation
    }

    pub fn write(&mut self, message: impl Message) {
        self.0.world_mut().write_message(message);
    }

    /// The messages of one kind since the last call.
    pub fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.0.world_mut().resource_mut::<Kept<M>>().0)
    }

    pub fn tactics<T: 'static>(
        &mut self,
        system: impl FnMut(Tactics) -> T + Send + Sync + 'static,
    ) -> T {
        self.0.world_mut().run_system_once(system).unwrap()
    }

    pub fn ask(&mut self, asker: Entity, from: Vec3, ask: Ask) -> Answer {
        self.tactics(move |mut tactics| tactics.ask(asker, from, ask).unwrap())
    }

    pub fn contacts(&mut self, team: Entity) -> Vec<Contact> {
        self.tactics(move |tactics| tactics.contacts(team).unwrap().collect())
    }

    #[track_caller]
    pub fn expect_failure(&mut self, entity: impl Into<Option<Entity>>, words: &str) {
        let failures = self.take::<Failed>();
        let [failed] = &failures[..] else { panic!("not one failure, but {failures:?}") };
        assert_eq!(failed.entity, entity.into());
        assert!(failed.error.to_string().contains(words), "{}", failed.error);
    }
}

/// Every test also shows that nothing failed but what it expected.
impl Drop for Game {
    fn drop(&mut self) {
        let failures = self.take::<Failed>();
        assert!(failures.is_empty() || std::thread::panicking(), "{failures:?}");
    }
}
