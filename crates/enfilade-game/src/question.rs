//! What a team can be asked, and what it answers.

use enfilade_mesh::AreaCosts;
use enfilade_nav::{Crossing, Vec3};
use enfilade_tactics::{PositionQuery, Stance};

use crate::TeamId;

/// What a [`Question`] is after.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// The cheapest way to the target.
    #[default]
    Route,
    /// Somewhere to hide from the target, within `range` on foot; 10 m by default.
    Cover,
    /// A line of fire at the target's side or back, within `range` of it; 15 m by default.
    Flank,
    /// Somewhere within 8 m to shoot the target from, at about `range`; 15 m by default.
    FiringPosition,
    /// Somewhere further from the target and out of its sight, within `range` on foot; 12 m by default.
    Retreat,
}

impl Purpose {
    /// Every purpose.
    pub const ALL: &[Self] =
        &[Self::Route, Self::Cover, Self::Flank, Self::FiringPosition, Self::Retreat];

    /// One word for it: `route`, `cover`, `flank`, `firing_position` or `retreat`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Route => "route",
            Self::Cover => "cover",
            Self::Flank => "flank",
            Self::FiringPosition => "firing_position",
            Self::Retreat => "retreat",
        }
    }

    pub(crate) fn query(self, range: f32) -> Option<PositionQuery> {
        match self {
            Self::Route => None,
            Self::Cover => Some(PositionQuery::cover(range)),
            Self::Flank => Some(PositionQuery::flank(range)),
            Self::FiringPosition => Some(PositionQuery::firing_position(8.0, range)),
            Self::Retreat => Some(PositionQuery::retreat(range)),
        }
    }
}

/// Where to go, and by which way. The team's other known enemies count as threats too.
///
/// ```
/// use enfilade_game::{Purpose, Question};
/// use enfilade_nav::Vec3;
///
/// let mut question = Question::new(Purpose::Cover, Vec3::ZERO, Vec3::new(12.0, 0.0, 0.0));
/// question.range = 6.0;
/// question.member = Some(3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// What it is after.
    pub purpose: Purpose,
    /// Where the one who asks is standing.
    pub from: Vec3,
    /// A route's goal, or else the feet of the main threat.
    pub target: Vec3,
    /// The way that the threat faces. If it is zero, the threat faces the one who asks.
    pub facing: Vec3,
    /// Metres, as the [`Purpose`] says.
    pub range: f32,
    /// The radius in metres of the body that is to go. With 0, the default, it is the level's own: its navmesh's, or 0.4 on tiles.
    pub radius: f32,
    /// Its height, likewise. Tiles have no ceilings.
    pub height: f32,
    /// What each kind of ground costs it, in place of the team's [costs](crate::TeamSettings::areas).
    pub areas: Option<AreaCosts>,
    /// Whether a route to a goal that cannot be reached, or is inside something, leads as near as it can.
    pub partial: bool,
    /// The game's number for the one who asks. The answer's position is then reserved for it in place of its last, and others' are passed over.
    pub member: Option<u32>,
}

impl Question {
    /// A question with the default range.
    pub fn new(purpose: Purpose, from: Vec3, target: Vec3) -> Self {
        let range = match purpose {
            Purpose::Route => 0.0,
            Purpose::Cover => 10.0,
            Purpose::Flank | Purpose::FiringPosition => 15.0,
            Purpose::Retreat => 12.0,
        };
        Self { purpose, from, target, range, ..Self::default() }
    }
}

/// How a question ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerStatus {
    /// The route leads to the goal, or to the position that was chosen.
    Complete,
    /// The next best: the route ends as near to the goal as any can, a flank is only as far round as can be, or a retreat is in sight.
    ///
    /// A submitted route that changes keep blocking is also partial, and ends before the blocked part.
    Partial,
    /// The goal cannot be reached, and there is no route.
    #[default]
    Unreachable,
    /// No position suits.
    Nowhere,
}

impl AnswerStatus {
    /// One word for it: `complete`, `partial`, `unreachable` or `nowhere`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Unreachable => "unreachable",
            Self::Nowhere => "nowhere",
        }
    }
}

/// A position and the way there. Reuse one, and a question allocates nothing once the world is warm.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub(crate) team: Option<TeamId>,
    pub(crate) question: Question,
    pub(crate) threats: Vec<Vec3>,
    pub(crate) status: AnswerStatus,
    pub(crate) points: Vec<Vec3>,
    pub(crate) links: Vec<(usize, Crossing)>,
    pub(crate) length: f64,
    pub(crate) cost: f64,
    pub(crate) stance: Stance,
    pub(crate) can_fire: bool,
}

impl Answer {
    /// Points that a route has room for from the start, so that a longer one than before seldom allocates.
    pub(crate) const ROOM: usize = 64;

    /// Forgets all but its buffers.
    pub(crate) fn begin(&mut self, question: Question, status: AnswerStatus, threats: &[Vec3]) {
        let Self { mut points, mut links, threats: mut kept, .. } = std::mem::take(self);
        points.clear();
        points.reserve(Self::ROOM);
        links.clear();
        kept.clear();
        kept.reserve(threats.len().next_power_of_two().max(Self::ROOM));
        kept.extend_from_slice(threats);
        *self = Self { question, status, points, links, threats: kept, ..Self::default() };
    }

    /// How the question ended.
    pub fn status(&self) -> AnswerStatus {
        self.status
    }

    /// Points to go between in straight lines, with both ends. The lines keep to the ground, except on links.
    ///
    /// There are none unless it is complete or partial.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The legs that are not walked, in order. Each has the number of the point that it leaves.
    pub fn links(&self) -> &[(usize, Crossing)] {
        &self.links
    }

    /// Each stretch of points between the links.
    pub(crate) fn walks(&self) -> impl Iterator<Item = &[Vec3]> {
        let ends = || self.links.iter().map(|link| link.0 + 1);
        [0].into_iter()
            .chain(ends())
            .zip(ends().chain([self.points.len()]))
            .map(|(first, end)| &self.points[first..end])
    }

    /// The metres of its walks and its links.
    pub(crate) fn measure(&self) -> f64 {
        let legs = self.walks().flat_map(|points| points.windows(2));
        let links = self.links.iter().map(|link| link.1.length());
        legs.map(|leg| leg[0].precise_distance(leg[1])).chain(links).fold(0.0, |sum, it| sum + it)
    }

    /// Where the route ends.
    pub fn position(&self) -> Option<Vec3> {
        self.points.last().copied()
    }

    /// The route's length in metres.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Its length, and what the team's layers, areas and links added to that.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The highest stance that hides the position from the threat; standing if none does, and for a plain route.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// Whether standing up there gives a line of fire to the threat.
    pub fn can_fire(&self) -> bool {
        self.can_fire
    }
}
