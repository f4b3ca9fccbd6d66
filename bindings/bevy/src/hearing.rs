//! Sounds that go round walls to the ears of other teams.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use enfilade::game::{self, GameError};
use enfilade::nav::{self, Places};
use enfilade::tactics::Hearing;

use crate::error::OrFail;
use crate::point::{from_bevy, to_bevy};
use crate::stage::Stage;
use crate::team::team_of;
use crate::{Failed, MemberOf};

/// No sound carries further than this many metres.
const MOST_RANGE: f32 = 1000.0;

/// Hears the [`Sound`]s of other teams, and reports them to its own.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Transform)]
pub struct Ears;

/// A noise for any [`Ears`] in range.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// Where it is made.
    pub at: Vec3,
    /// The metres that it carries on foot, up to 1,000.
    pub range: f32,
    /// Who made it.
    pub maker: Option<Entity>,
}

impl Sound {
    /// A sound that nobody made.
    pub fn new(at: Vec3, range: f32) -> Self {
        Self { at, range, maker: None }
    }

    /// The same sound from `maker`, whose own team ignores it.
    #[must_use]
    pub fn by(self, maker: Entity) -> Self {
        Self { maker: Some(maker), ..self }
    }

    fn check(self) -> Result<(), GameError> {
        if !self.at.is_finite() {
            return Err(GameError::NotFinite {
                name: "sound's position",
                value: from_bevy(self.at),
            });
        }
        let (name, value) = ("sound's range", self.range);
        let refusal = GameError::OutOfRange { name, value, least: 0.0, most: MOST_RANGE };
        (0.0..=MOST_RANGE).contains(&value).then_some(()).ok_or(refusal)
    }
}

/// A [`Sound`] has reached a pair of [`Ears`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// The one with the ears.
    pub listener: Entity,
    /// What it heard.
    pub sound: Sound,
    /// From 1 at the source to 0 at the end of its range.
    pub loudness: f32,
    /// The source if that is in sight, or else the corner or doorway that the sound came round. The team is told this.
    pub seems_at: Vec3,
}

#[derive(Default)]
pub(crate) struct Scratch {
    hearing: Hearing,
    listeners: Vec<Entity>,
    positions: Vec<nav::Vec3>,
    heard: Vec<Heard>,
}

#[allow(clippy::too_many_arguments, reason = "they are a system's parameters")]
pub(crate) fn listen(
    mut stage: ResMut<Stage>,
    mut sounds: MessageReader<Sound>,
    ears: Query<Entity, With<Ears>>,
    members: Query<&MemberOf>,
    transforms: TransformHelper,
    mut scratch: Local<Scratch>,
    mut messages: MessageWriter<Heard>,
    mut failed: MessageWriter<Failed>,
) {
    if sounds.is_empty() {
        return;
    }
    let Stage { world, roster, .. } = &mut *stage;
    let Scratch { hearing, listeners, positions, heard } = &mut *scratch;
    listeners.clear();
    positions.clear();
    for listener in &ears {
        if let Ok(transform) = transforms.compute_global_transform(listener) {
            listeners.push(listener);
            positions.push(on_ground(world, transform.translation()));
        }
    }
    for &sound in sounds.read() {
        if let Err(error) = sound.check() {
            failed.write(Failed::new(sound.maker, error));
            continue;
        }
        let side = sound.maker.map(|maker| team_of(maker, &members));
        let source = on_ground(world, sound.at);
        hearing.spread(world.ground(), source, sound.range, positions, |rank, noise| {
            let (listener, seems_at) = (listeners[rank], to_bevy(noise.seems_at));
            if side != Some(team_of(listener, &members)) {
                heard.push(Heard { listener, sound, loudness: noise.loudness, seems_at });
            }
        });
    }
    for &Heard { listener, loudness, seems_at, .. } in heard.iter() {
        if let Ok(team) = roster.team(listener, &members) {
            let noise = game::Report::Noise { at: from_bevy(seems_at), loudness };
            world.report(team, noise).or_fail(listener, &mut failed);
        }
    }
    messages.write_batch(heard.drain(..));
}

/// Sound travels between places, and a muzzle or a head is above its place.
fn on_ground(world: &game::World, point: Vec3) -> nav::Vec3 {
    let (point, level) = (from_bevy(point), world.level());
    match level.navmesh() {
        Some(_) if point.is_finite() => {
            level.place_near(point).map_or(point, |place| level.ground().position(place))
        }
        _ => point.flat(),
    }
}
