//! What runs in a frame, and in which order.

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::Time;

use crate::stage::{self, Stage};
use crate::{
    Answered, Arrived, Budget, Failed, Heard, LevelReady, LostSight, Report, Sighted, Sound,
    asking, crowd, obstacle, report, senses, team,
};

/// Plays the [`ActiveLevel`](crate::ActiveLevel), in `Update` by default.
#[derive(Clone, Debug)]
pub struct EnfiladePlugin {
    schedule: InternedScheduleLabel,
}

impl EnfiladePlugin {
    /// The plugin in another schedule. In `FixedUpdate`, the game does not depend on the frame rate.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for EnfiladePlugin {
    fn default() -> Self {
        Self::in_schedule(Update)
    }
}

/// All of the plugin's systems. Report and ask before it, and read what happened after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnfiladeSystems;

impl Plugin for EnfiladePlugin {
    fn build(&self, app: &mut App) {
        let frame = (
            team::sync,
            obstacle::sync,
            crowd::sync,
            senses::sync,
            report::deliver,
            asking::submit,
            stage::advance,
            senses::publish,
            asking::collect,
            crowd::publish,
        );
        let frame = frame.chain().distributive_run_if(resource_exists::<Stage>);
        app.init_resource::<Time>()
            .init_resource::<Budget>()
            .add_message::<Report>()
            .add_message::<Sound>()
            .add_message::<LevelReady>()
            .add_message::<Answered>()
            .add_message::<Sighted>()
            .add_message::<LostSight>()
            .add_message::<Heard>()
            .add_message::<Arrived>()
            .add_message::<Failed>()
            .add_systems(self.schedule, (stage::load, frame).chain().in_set(EnfiladeSystems));
    }
}
