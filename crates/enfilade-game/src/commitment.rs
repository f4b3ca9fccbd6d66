//! The position that each member was last given, which it keeps while that is good.

use enfilade_nav::Vec3;
use enfilade_tactics::{Ally, Pick};
use serde::{Deserialize, Serialize};

use crate::question::QueryKind;
use crate::{Question, RouteStyle};

/// Seconds after its last query for which a member is taken to mean the same.
const PATIENCE: f64 = 10.0;

/// The most other members whose routes a spread route keeps apart from.
const MAX_SPREAD: usize = 7;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Commitment {
    member: u32,
    kind: QueryKind,
    /// Where it asked from, and where it was sent.
    ends: [Vec3; 2],
    /// Which attempt of the query found it. A spread route has none.
    attempt: Option<usize>,
    /// The way that the threat faced when the position was chosen. A flank stays one though the threat turns to watch.
    facing: Vec3,
    /// The threat, if the position has a shot at it.
    aim: Option<Vec3>,
    /// Seconds on the team's clock.
    made_at: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Commitments {
    /// In the order of their members.
    list: Vec<Commitment>,
    clock: f64,
}

impl Commitments {
    pub(crate) fn pass_time(&mut self, seconds: f32) {
        self.clock += f64::from(seconds);
    }

    fn current(&self) -> impl Iterator<Item = &Commitment> {
        self.list.iter().filter(|it| self.clock - it.made_at <= PATIENCE)
    }

    /// The position that the member who asks has for this same query, its attempt, and the facing that it was chosen for.
    pub(crate) fn held(&self, question: &Question) -> Option<(Vec3, usize, Vec3)> {
        let own = self.current().find(|it| Some(it.member) == question.member)?;
        (own.kind == question.kind()).then_some((own.ends[1], own.attempt?, own.facing))
    }

    /// Each member that has a position, as it will stand there.
    pub(crate) fn allies(&self) -> impl Iterator<Item = (u32, Ally)> {
        let positions = self.current().filter(|it| it.attempt.is_some());
        positions.map(|it| (it.member, Ally { position: it.ends[1], aim: it.aim }))
    }

    /// The ends of other members' spread routes to near the same goal.
    pub(crate) fn spread_routes(&self, question: &Question) -> impl Iterator<Item = [Vec3; 2]> {
        let reach = 0.5 * question.from.distance(question.target);
        let is_alike = move |it: &&Commitment| {
            it.attempt.is_none()
                && Some(it.member) != question.member
                && it.ends[1].is_within(reach, question.target)
        };
        self.current().filter(is_alike).map(|it| it.ends).take(MAX_SPREAD)
    }

    /// Notes what `member` was told, in place of its last commitment.
    pub(crate) fn note(&mut self, member: u32, question: &Question, end: Vec3, pick: Option<Pick>) {
        self.release(member);
        if pick.is_none() && !matches!(question.style, RouteStyle::Spread { .. }) {
            return;
        }
        let has_shot = pick.is_some_and(|pick| pick.can_fire || pick.peek.is_some());
        let commitment = Commitment {
            member,
            kind: question.kind(),
            ends: [question.from, end],
            attempt: pick.map(|pick| pick.attempt),
            facing: question.threat_facing(),
            aim: (has_shot && question.purpose.has_threat()).then_some(question.target),
            made_at: self.clock,
        };
        self.list.reserve(crate::Answer::ROOM.saturating_sub(self.list.len()));
        self.list.insert(self.list.partition_point(|it| it.member < member), commitment);
    }

    pub(crate) fn release(&mut self, member: u32) {
        self.list.retain(|it| it.member != member);
    }
}
