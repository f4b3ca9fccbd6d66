//! What a query is asked about.

use enfilade_nav::{Place, Places, Vec3};

use crate::{Blackboard, EyeHeights, Regions, Stance, TacticalMap, VisibilityTable};

/// Somebody on the agent's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ally {
    /// Where it stands.
    pub position: Vec3,
    /// What it is shooting at, or would.
    pub aim: Option<Vec3>,
}

/// A game's own criteria: the value from 0 to 1 of the one with this name, at a place and its position.
type OwnCriteria<'a> = &'a dyn Fn(&str, Place, Vec3) -> f32;

/// An agent and what it knows. All points are on the ground. A criterion whose subject is missing is the same everywhere.
///
/// ```
/// use enfilade_nav::{Grid, Vec3};
/// use enfilade_tactics::{Picker, PositionQuery, Situation};
///
/// let (grid, here, threats) = (Grid::new(40, 9)?, Vec3::new(20.0, 0.0, 4.0), [Vec3::new(30.0, 0.0, 4.0)]);
/// let situation = Situation::new(&grid, here).threats(&threats);
/// let pick = Picker::default().find(&PositionQuery::retreat(12.0), &situation).ok_or("cornered")?;
/// assert!(pick.position.x < here.x);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Situation<'a, P> {
    pub(super) level: &'a P,
    pub(super) position: Vec3,
    pub(super) goal: Option<Vec3>,
    pub(super) threats: &'a [Vec3],
    pub(super) threat_facing: Option<Vec3>,
    pub(super) allies: &'a [Ally],
    pub(super) player: Option<Ally>,
    pub(super) blasts: &'a [(Vec3, f32)],
    pub(super) heights: EyeHeights,
    pub(super) visibility: Option<&'a VisibilityTable>,
    pub(super) regions: Option<&'a Regions>,
    pub(super) map: Option<&'a TacticalMap>,
    pub(super) board: Option<(&'a Blackboard, u32)>,
    pub(super) own: Option<OwnCriteria<'a>>,
}

impl<'a, P: Places> Situation<'a, P> {
    /// An agent at `position`, who knows of nothing yet.
    pub fn new(level: &'a P, position: Vec3) -> Self {
        let (
            goal,
            threats,
            threat_facing,
            allies,
            player,
            blasts,
            heights,
            visibility,
            regions,
            map,
            board,
            own,
        ) = Default::default();
        Self {
            level,
            position,
            goal,
            threats,
            threat_facing,
            allies,
            player,
            blasts,
            heights,
            visibility,
            regions,
            map,
            board,
            own,
        }
    }

    /// Where it wants to be near.
    pub fn goal(self, goal: Vec3) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Its enemies, with the primary one first.
    pub fn threats(self, threats: &'a [Vec3]) -> Self {
        Self { threats, ..self }
    }

    /// The way that the primary threat faces. Without it, it is taken to face the nearest ally, or else the agent.
    pub fn threat_facing(self, facing: Vec3) -> Self {
        Self { threat_facing: Some(facing), ..self }
    }

    /// The others on its side.
    pub fn allies(self, allies: &'a [Ally]) -> Self {
        Self { allies, ..self }
    }

    /// The human on its side, whose line of fire it may keep out of.
    pub fn player(self, player: Ally) -> Self {
        Self { player: Some(player), ..self }
    }

    /// The centre and the radius of each blast that is about to come.
    pub fn blasts(self, blasts: &'a [(Vec3, f32)]) -> Self {
        Self { blasts, ..self }
    }

    /// Its eye heights, if they are not the default.
    pub fn heights(self, heights: EyeHeights) -> Self {
        Self { heights, ..self }
    }

    /// A table for focus, openness and sure cover, which also saves rays. Its heights become the agent's.
    pub fn visibility(self, table: &'a VisibilityTable) -> Self {
        Self { visibility: Some(table), heights: table.heights(), ..self }
    }

    /// The level's regions, for its gateways.
    pub fn regions(self, regions: &'a Regions) -> Self {
        Self { regions: Some(regions), ..self }
    }

    /// The layers that criteria may name.
    pub fn layers(self, map: &'a TacticalMap) -> Self {
        Self { map: Some(map), ..self }
    }

    /// Leaves out the slots that others than `member` have reserved on `board`.
    pub fn sharing(self, board: &'a Blackboard, member: u32) -> Self {
        Self { board: Some((board, member)), ..self }
    }

    /// Answers [`Criterion::Own`](crate::Criterion::Own), by its name.
    pub fn own_criteria(self, value: &'a dyn Fn(&str, Place, Vec3) -> f32) -> Self {
        Self { own: Some(value), ..self }
    }

    /// Whether one who stands at `watcher` cannot see a body at `place`.
    #[inline]
    pub(super) fn is_hidden(&self, place: Place, stance: Stance, watcher: Vec3) -> bool {
        self.visibility.is_some_and(|table| table.hides(self.level, place, stance, watcher))
            || !self.level.sees(
                self.level.position(place).raised(self.heights.of(stance)),
                watcher.raised(self.heights.of(Stance::Standing)),
            )
    }
}
