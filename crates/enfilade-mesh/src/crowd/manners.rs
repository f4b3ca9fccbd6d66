//! Right of way. Reciprocal avoidance alone jams in a door, because nobody ever steps back.
//!
//! So every agent has a claim. One that is held up presses, and whoever is in its lane with a lesser
//! claim makes way, and presses on with the borrowed claim. The greatest claim therefore always has a
//! lane opening before it. This is priority inheritance, as in `cooperative`'s plans on grids.

use enfilade_nav::Vec3;

/// Seconds held up before an agent presses.
const PATIENCE: f32 = 0.25;
/// Seconds that it goes on pressing or making way after the cause has gone.
const LINGER: f32 = 0.4;
/// Seconds with no progress after which it counts as blocked.
const BLOCKED: f32 = 2.0;
/// Seconds with no progress after which it lets the others try, and tries the other side itself.
const GIVE_UP: f32 = 4.0;
/// How many times a claim can be passed on.
const LOANS: u8 = 10;

/// Why an agent wants to move, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Errand {
    #[default]
    Resting,
    Returning,
    Travelling,
}

/// The greater claim has right of way. The fields are compared in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    errand: Errand,
    priority: u8,
    /// Greater for whoever has had its turn for longer.
    seniority: u64,
    slot: u32,
    loans: u8,
}

/// A demand for room.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub claim: Claim,
    /// A horizontal unit vector.
    pub direction: Vec3,
}

impl Press {
    /// What a body at `offset` from the presser does about it, if it is in the lane.
    /// `reach` is the sum of their radii, and `wall` points away from one that the body touches.
    pub fn passed_on(&self, offset: Vec3, reach: f32, wall: Option<Vec3>) -> Option<Self> {
        let (along, across) = (offset.dot(self.direction), offset.dot(self.direction.right()));
        let in_lane =
            along > 0.0 && across.abs() < reach && offset.length_squared() < 2.0 * reach * reach;
        let loans = self.claim.loans.checked_sub(1).filter(|_| in_lane)?;
        let aside = self.direction.right() * if across > 0.0 { 1.0 } else { -1.0 };
        let direction = self.direction * 0.6 + aside * 0.8;
        // With no room at the side it backs away along the wall, and presses on those behind it.
        let along_wall = wall.map(|wall| direction - wall * direction.dot(wall).min(0.0));
        let direction = along_wall.and_then(Vec3::direction).unwrap_or(direction);
        Some(Self { claim: Claim { loans, ..self.claim }, direction })
    }
}

/// What an agent remembers of being held up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Manners {
    /// The tick at which its turn began.
    since: u64,
    /// Seconds. It rises while the agent is slowed, and falls while it is not.
    held_up: f32,
    /// The least distance that has remained in this turn, and the seconds since that fell.
    least_remaining: f32,
    stalled: f32,
    /// Whether a whole turn has gone by with no progress.
    gave_up: bool,
    /// The demand that it is making way for, and for how many more seconds.
    making_way: Option<(Press, f32)>,
    pub keeps_left: bool,
}

impl Manners {
    /// Goes to the back of the queue, with a clean record.
    pub fn begin_turn(&mut self, tick: u64) {
        (self.since, self.least_remaining) = (tick, f32::MAX);
        (self.stalled, self.gave_up) = (0.0, false);
    }

    pub fn claim(&self, errand: Errand, priority: u8, slot: u32) -> Claim {
        Claim { errand, priority, seniority: u64::MAX - self.since, slot, loans: LOANS }
    }

    pub fn is_held_up(&self) -> bool {
        self.held_up > PATIENCE
    }

    pub fn is_blocked(&self) -> bool {
        self.gave_up || self.stalled > BLOCKED
    }

    pub fn making_way(&self) -> Option<Press> {
        self.making_way.map(|(press, _)| press)
    }

    /// Takes up this tick's strongest demand, or lets the last one run out.
    pub fn heed(&mut self, demand: Option<Press>, seconds: f32) {
        let lingering = self.making_way.map(|(press, left)| (press, left - seconds));
        self.making_way =
            demand.map(|press| (press, LINGER)).or(lingering.filter(|&(_, left)| left > 0.0));
    }

    /// Notes a tick of trying to move, with `remaining` metres to go.
    pub fn note(&mut self, slowed: bool, remaining: f32, tick: u64, seconds: f32) {
        let change = if slowed { seconds } else { -seconds };
        self.held_up = (self.held_up + change).clamp(0.0, PATIENCE + LINGER);
        if remaining < self.least_remaining - 0.2 || self.held_up == 0.0 {
            self.least_remaining = remaining;
            (self.stalled, self.gave_up) = (0.0, false);
            return;
        }
        self.stalled += seconds;
        if self.stalled > GIVE_UP {
            (self.since, self.least_remaining) = (tick, remaining);
            (self.stalled, self.gave_up) = (0.0, true);
            self.keeps_left = !self.keeps_left;
        }
    }
}
