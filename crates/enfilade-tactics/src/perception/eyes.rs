//! Sight that takes time to notice.

use enfilade_nav::{Places, Vec3};

use crate::ViewCone;

/// Targets in view that eyes have room for from the start, so that looking seldom allocates.
const ROOM: usize = 16;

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
#[derive(Clone, Debug)]
pub struct Eyes {
    cone: ViewCone,
    kept_cone: ViewCone,
    reaction: f32,
    /// Each target in view, where it is, and for how many seconds it has been.
    in_view: Vec<(u32, Vec3, f32)>,
    before: Vec<(u32, Vec3, f32)>,
}

impl Eyes {
    /// Eyes that notice what stays in `cone` for `reaction` seconds.
    pub fn new(cone: ViewCone, reaction: f32) -> Self {
        let [in_view, before] = [(); 2].map(|()| Vec::with_capacity(ROOM));
        Self { cone, kept_cone: cone, reaction, in_view, before }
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
        std::mem::swap(&mut self.in_view, &mut self.before);
        self.in_view.clear();
        let range = self.cone.range.max(self.kept_cone.range);
        for (id, point) in targets.into_iter().filter(|target| eye.is_within(range, target.1)) {
            let watched = self.before.iter().find(|known| known.0 == id).map(|known| known.2);
            let cone = if watched.is_some_and(|watched| self.has_noticed(watched)) {
                self.kept_cone
            } else {
                self.cone
            };
            if cone.sees(level, eye, facing, point) {
                self.in_view.push((
                    id,
                    point,
                    watched.map_or(0.0, |watched| watched + seconds.max(0.0)),
                ));
            }
        }
    }

    /// The targets that have been noticed, as they were given to the last look.
    pub fn noticed(&self) -> impl Iterator<Item = (u32, Vec3)> {
        self.in_view
            .iter()
            .filter(|target| self.has_noticed(target.2))
            .map(|&(id, point, _)| (id, point))
    }

    /// Frames that should add up to the reaction time may fall a rounding error short.
    fn has_noticed(&self, watched: f32) -> bool {
        watched + 1e-4 >= self.reaction
    }
}
