//! Eyes that tell their team what they notice.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use enfilade::game;
use enfilade::tactics::{self, ViewCone};

use crate::error::OrFail;
use crate::point::from_bevy;
use crate::stage::Stage;
use crate::team::team_of;
use crate::{Failed, MemberOf};

/// Looks along its entity's forward direction for [`Target`]s of other teams, and reports those that it notices to its own.
///
/// Changing it starts the reaction time again.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Gaze)]
#[non_exhaustive]
pub struct Eyes {
    /// Metres; 30 by default.
    pub range: f32,
    /// The cone's width from edge to edge; 120 by default, and 360 sees all round.
    pub degrees: f32,
    /// The seconds for which a target must stay in view to be noticed; 0.25 by default.
    pub reaction: f32,
    /// Metres above the entity; 1.6 by default.
    pub height: f32,
}

impl Eyes {
    /// Eyes with this cone and reaction time.
    pub fn new(range: f32, degrees: f32, reaction: f32) -> Self {
        Self { range, degrees, reaction, height: 1.6 }
    }
}

impl Default for Eyes {
    fn default() -> Self {
        Self::new(30.0, 120.0, 0.25)
    }
}

/// Lets [`Eyes`] see its entity, whose `Transform` is at the feet.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Target {
    /// The metres above the entity of the point that must be in view; 1.6 by default. Low cover hides what is under 1.
    pub height: f32,
}

impl Target {
    /// A target that shows at this height.
    pub fn new(height: f32) -> Self {
        Self { height }
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::new(1.6)
    }
}

/// [`Eyes`] have noticed a target. This comes once, until they have [lost it](LostSight).
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighted {
    /// The one with the eyes.
    pub observer: Entity,
    /// The one that it sees.
    pub target: Entity,
    /// Where the target stands.
    pub at: Vec3,
}

/// A target that was [`Sighted`] is out of view, or gone.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LostSight {
    /// The one with the eyes.
    pub observer: Entity,
    /// The one that it saw.
    pub target: Entity,
}

/// What a pair of eyes carries from frame to frame.
#[derive(Component, Default)]
pub(crate) struct Gaze {
    eyes: Option<(Eyes, tactics::Eyes)>,
    noticed: Vec<Entity>,
}

/// A target as it is in this frame.
pub(crate) struct Figure {
    entity: Entity,
    team: Entity,
    number: u32,
    feet: Vec3,
    top: Vec3,
}

#[allow(clippy::too_many_arguments, reason = "they are a system's parameters")]
pub(crate) fn look(
    mut stage: ResMut<Stage>,
    mut observers: Query<(Entity, Option<&Eyes>, &mut Gaze)>,
    targets: Query<(Entity, &Target)>,
    members: Query<&MemberOf>,
    transforms: TransformHelper,
    time: Res<Time>,
    mut figures: Local<Vec<Figure>>,
    (mut sighted, mut lost): (MessageWriter<Sighted>, MessageWriter<LostSight>),
    mut failed: MessageWriter<Failed>,
) {
    let is_new_level = stage.is_added();
    let Stage { world, roster, .. } = &mut *stage;
    figures.clear();
    figures.extend(targets.iter().filter_map(|(entity, target)| {
        let feet = transforms.compute_global_transform(entity).ok()?.translation();
        let (team, top) = (team_of(entity, &members), feet + target.height * Vec3::Y);
        top.is_finite().then(|| Figure { entity, team, number: roster.number(entity), feet, top })
    }));
    figures.sort_unstable_by_key(|figure| figure.number);

    for (observer, settings, mut gaze) in &mut observers {
        let Gaze { eyes, noticed } = &mut *gaze;
        let transform = transforms.compute_global_transform(observer);
        let (Some(&settings), Ok(transform)) = (settings, transform) else {
            *eyes = None;
            lost.write_batch(noticed.drain(..).map(|target| LostSight { observer, target }));
            continue;
        };
        eyes.take_if(|eyes| is_new_level || eyes.0 != settings);
        let (_, eyes) = eyes.get_or_insert_with(|| {
            let cone = ViewCone::new(settings.range, settings.degrees);
            (settings, tactics::Eyes::new(cone, settings.reaction))
        });
        let eye = transform.translation() + settings.height * Vec3::Y;
        let facing = transform.affine().transform_vector3(Vec3::NEG_Z).with_y(0.0);
        let side = team_of(observer, &members);
        let enemies = figures.iter().filter(|figure| figure.team != side && eye.is_finite());
        eyes.look(
            world.ground(),
            time.delta_secs(),
            from_bevy(eye),
            from_bevy(facing.normalize_or_zero()),
            enemies.map(|figure| (figure.number, from_bevy(figure.top))),
        );

        let in_view = || {
            let rank = |number| figures.binary_search_by_key(&number, |figure| figure.number).ok();
            eyes.noticed().filter_map(move |(number, _)| rank(number)).map(|rank| &figures[rank])
        };
        noticed.retain(|&target| {
            let is_kept = in_view().any(|figure| figure.entity == target);
            if !is_kept {
                lost.write(LostSight { observer, target });
            }
            is_kept
        });
        for &Figure { entity: target, number: enemy, feet, .. } in in_view() {
            if !noticed.contains(&target) {
                noticed.push(target);
                sighted.write(Sighted { observer, target, at: feet });
            }
            if let Ok(team) = roster.team(observer, &members) {
                let sighting = game::Report::Sighting { enemy, at: from_bevy(feet) };
                world.report(team, sighting).or_fail(observer, &mut failed);
            }
        }
    }
}
