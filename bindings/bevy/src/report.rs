//! What a game tells its teams.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use enfilade::game;

use crate::error::OrFail;
use crate::point::from_bevy;
use crate::stage::Stage;
use crate::{Failed, MemberOf};

/// Something that a `team` has learned: a [`Team`](crate::Team) entity, or one of its members. Points are at the feet.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment describes its fields")]
pub enum Report {
    /// One of the team died `at` a point.
    Death { team: Entity, at: Vec3 },
    /// An `enemy` is in view `at` a point. [`Eyes`](crate::Eyes) report this by themselves.
    Sighting { team: Entity, enemy: Entity, at: Vec3 },
    /// An enemy made a noise `at` a point, with a `loudness` from 0 to 1. [`Ears`](crate::Ears) report this by themselves.
    Noise { team: Entity, at: Vec3, loudness: f32 },
    /// An `enemy` is dead. Despawning it tells every team so.
    Kill { team: Entity, enemy: Entity },
}

pub(crate) fn deliver(
    mut stage: ResMut<Stage>,
    mut reports: MessageReader<Report>,
    members: Query<&MemberOf>,
    mut failed: MessageWriter<Failed>,
) {
    let Stage { world, roster, .. } = &mut *stage;
    for &report in reports.read() {
        let (entity, report) = match report {
            Report::Death { team, at } => (team, game::Report::Death { at: from_bevy(at) }),
            Report::Sighting { team, enemy, at } => {
                (team, game::Report::Sighting { enemy: roster.number(enemy), at: from_bevy(at) })
            }
            Report::Noise { team, at, loudness } => {
                (team, game::Report::Noise { at: from_bevy(at), loudness })
            }
            Report::Kill { team, enemy } => {
                (team, game::Report::Kill { enemy: roster.number(enemy) })
            }
        };
        let team = roster.team(entity, &members);
        team.and_then(|team| Ok(world.report(team, report)?)).or_fail(entity, &mut failed);
    }
}
