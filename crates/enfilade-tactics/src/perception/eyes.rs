//! Sight that takes time to notice.

use enfilade_nav::{Places, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Body, ViewCone};

/// Targets in view that eyes have room for from the start, so that looking seldom allocates.
const ROOM: usize = 16;

/// Somebody who may be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// The caller's number for it.
    pub id: u32,
    /// Its eyes.
    pub head: Vec3,
    /// Its present height in metres, from the feet to the top of the head.
    pub height: f32,
    /// Its width in metres. With 0, only `head` can be seen.
    pub width: f32,
}

impl Figure {
    /// Whether its head, a shoulder or a knee can be seen from `eye`.
    fn shows(&self, level: &impl Places, eye: Vec3, rays: &mut usize) -> bool {
        let half =
            (self.head - eye).flat().direction().unwrap_or(Vec3::ZERO).right() * (0.5 * self.width);
        let (chest, knee) =
            (self.head.raised(-0.15 * self.height), self.head.raised(-0.6 * self.height));
        let parts = [self.head, chest + half, chest - half, knee];
        let mut parts = parts.into_iter().take(if self.width > 0.0 { 4 } else { 1 });
        parts.any(|part| {
            *rays += 1;
            level.sees(eye, part)
        })
    }
}

/// What is known of one target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Watch {
    id: u32,
    head: Vec3,
    /// From 0 to 1, at which it is noticed.
    awareness: f32,
    is_in_view: bool,
}

impl Watch {
    /// Frames that should add up to the reaction time may fall a rounding error short.
    fn is_noticed(&self) -> bool {
        self.is_in_view && self.awareness >= 1.0 - 1e-4
    }
}

/// One agent's sight. A target is noticed once it has been in view for the reaction time without a break.
///
/// ```
/// use enfilade_nav::{Grid, Vec3};
/// use enfilade_tactics::{Eyes, ViewCone};
///
/// let (grid, mut eyes) = (Grid::new(20, 5)?, Eyes::new(ViewCone::new(15.0, 120.0), 0.5));
/// let (eye, east) = (Vec3::new(1.0, 1.6, 2.0), Vec3::new(1.0, 0.0, 0.0));
/// let mut glance = || {
///     eyes.look(&grid, 0.3, eye, east, [(7, eye + east * 9.0)]);
///     eyes.noticed().count()
/// };
/// let [first, _, third] = [glance(), glance(), glance()];
/// assert_eq!((first, third), (0, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Eyes {
    cone: ViewCone,
    kept_cone: ViewCone,
    reaction: f32,
    /// The seconds that a standing person takes to notice at the cone's range, and in which awareness fades.
    slow_reaction: f32,
    fading: f32,
    watches: Vec<Watch>,
    #[serde(skip)]
    before: Vec<Watch>,
}

impl Eyes {
    /// Eyes that notice what stays in `cone` for `reaction` seconds.
    pub fn new(cone: ViewCone, reaction: f32) -> Self {
        let [watches, before] = [(); 2].map(|()| Vec::with_capacity(ROOM));
        Self {
            cone,
            kept_cone: cone,
            reaction,
            slow_reaction: reaction,
            fading: 0.0,
            watches,
            before,
        }
    }

    /// Lets awareness build up more slowly with distance: a standing person at the end of the cone takes `far_reaction` seconds to notice.
    ///
    /// The extra time is longer for a lower target. Out of view, awareness falls from 1 to 0 in `fading` seconds.
    #[must_use]
    pub fn gradual(self, far_reaction: f32, fading: f32) -> Self {
        Self { slow_reaction: far_reaction.max(self.reaction), fading, ..self }
    }

    /// Keeps a noticed target while it is in this cone, which is usually the longer.
    #[must_use]
    pub fn keeping(self, kept_cone: ViewCone) -> Self {
        Self { kept_cone, ..self }
    }

    /// Looks from `eye` along the horizontal unit vector `facing`, `seconds` after the last look.
    ///
    /// Each target is a number of the caller's, and the point in the air at which it can be seen.
    pub fn look(
        &mut self,
        level: &impl Places,
        seconds: f32,
        eye: Vec3,
        facing: Vec3,
        targets: impl IntoIterator<Item = (u32, Vec3)>,
    ) {
        let height = Body::default().heights[0];
        let figures = targets.into_iter().map(|(id, head)| Figure { id, head, height, width: 0.0 });
        self.look_at(level, seconds, eye, facing, figures);
    }

    /// The same for bodies, which are in view when any part is. It gives the number of rays that it cast.
    pub fn look_at(
        &mut self,
        level: &impl Places,
        seconds: f32,
        eye: Vec3,
        facing: Vec3,
        figures: impl IntoIterator<Item = Figure>,
    ) -> usize {
        std::mem::swap(&mut self.watches, &mut self.before);
        self.watches.clear();
        let (range, seconds, mut rays) =
            (self.cone.range.max(self.kept_cone.range), seconds.max(0.0), 0);
        for figure in figures.into_iter().filter(|figure| eye.is_within(range, figure.head)) {
            let rank = self.before.iter().position(|known| known.id == figure.id);
            let known = rank.map(|rank| self.before[rank]);
            let cone =
                if known.is_some_and(|it| it.is_noticed()) { self.kept_cone } else { self.cone };
            if cone.contains(eye, facing, figure.head) && figure.shows(level, eye, &mut rays) {
                // Nothing says how long it was in view before this look.
                let watched = if known.is_some_and(|it| it.is_in_view) { seconds } else { 0.0 };
                let needed = self.seconds_to_notice(eye, figure);
                let gain = if needed > 0.0 { watched / needed } else { 1.0 };
                let awareness = (known.map_or(0.0, |it| it.awareness) + gain).min(1.0);
                self.watches.push(Watch {
                    id: figure.id,
                    head: figure.head,
                    awareness,
                    is_in_view: true,
                });
                rank.into_iter().for_each(|rank| _ = self.before.remove(rank));
            }
        }
        let fall = if self.fading > 0.0 { seconds / self.fading } else { 1.0 };
        let faded = self.before.iter().map(|it| Watch {
            awareness: it.awareness - fall,
            is_in_view: false,
            ..*it
        });
        self.watches.extend(faded.filter(|it| it.awareness > 0.0));
        rays
    }

    fn seconds_to_notice(&self, eye: Vec3, figure: Figure) -> f32 {
        let far = (eye.distance(figure.head) / self.cone.range).min(1.0);
        let low = Body::default().heights[0] / figure.height.max(0.4);
        self.reaction + (self.slow_reaction - self.reaction) * far * low
    }

    /// The targets that have been noticed, as they were given to the last look.
    pub fn noticed(&self) -> impl Iterator<Item = (u32, Vec3)> {
        self.watches.iter().filter(|it| it.is_noticed()).map(|it| (it.id, it.head))
    }

    /// Each target that it is at all aware of, and how much, up to 1.
    pub fn awareness(&self) -> impl Iterator<Item = (u32, f32)> {
        self.watches.iter().map(|it| (it.id, it.awareness))
    }
}
