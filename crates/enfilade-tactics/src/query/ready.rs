//! The queries that most games want.

use std::sync::LazyLock;

use enfilade_nav::Places;

use super::Criterion::*;
use super::{Around, Attempt, Pick, Picker, PositionQuery, Situation};
use crate::Stance::{Crouching, Standing};
use crate::TacticalMap;

impl PositionQuery {
    /// Somewhere within `radius` metres to hide, best with a line of fire on rising.
    pub fn cover(radius: f32) -> Self {
        let hidden = Attempt::new(Around::Agent, radius)
            .require(OutsideBlast)
            .require(Cover(Crouching))
            .require(Unoccupied);
        Self::new(
            hidden
                .score(Near, 3.0)
                .score(SureCover(Crouching), 0.5)
                .score(LineOfFire, 1.0)
                .score(SecondaryCover(Crouching), 2.0),
        )
    }

    /// Somewhere within `radius` metres to shoot from: at about `range`, behind low cover, and seen by no other threat.
    pub fn firing_position(radius: f32, range: f32) -> Self {
        let clear = Attempt::new(Around::Agent, radius)
            .require(OutsideBlast)
            .require(OutsidePlayerFire)
            .require(LineOfFire)
            .require(Unoccupied);
        let placed = clear
            .score(Near, 1.0)
            .score(ThreatDistance(range), 3.0)
            .score(AllyDistance(3.0), 0.5)
            .score(OutsideAllyFire, 0.5);
        Self::new(
            placed
                .score(LineOfFire, 4.0)
                .score(SecondaryCover(Standing), 1.5)
                .score(NearbyCover, 0.5),
        )
    }

    /// A line of fire at the primary threat's side or back, from at most `range` metres; failing that, from as far round as can be.
    pub fn flank(range: f32) -> Self {
        let ring = || {
            Attempt::new(Around::Threat, range)
                .spacing(2.0)
                .require(FightingRange(0.4 * range, range))
                .require(OutsideBlast)
        };
        let scored = |attempt: Attempt, flank| {
            attempt
                .require(LineOfFire)
                .require(Unoccupied)
                .score(Flank, flank)
                .score(Near, 3.0)
                .score(ThreatDistance(range), 2.0)
                .score(OutsideAllyFire, 1.0)
                .score(LineOfFire, 2.0)
        };
        Self::new(scored(ring().require(Flank), 0.5)).or(scored(ring(), 6.0))
    }

    /// Somewhere within `radius` metres that is further from the threats and out of their sight; failing that, just further.
    pub fn retreat(radius: f32) -> Self {
        let away = || {
            Attempt::new(Around::Agent, radius)
                .require(OutsideBlast)
                .require(Away)
                .require(Unoccupied)
        };
        let hidden = away()
            .require(Cover(Standing))
            .score(Away, 2.0)
            .score(Near, 2.0)
            .score(NearGoal, 2.0)
            .score(SecondaryCover(Standing), 3.0);
        Self::new(hidden).or(away().score(Away, 3.0).score(NearGoal, 1.0))
    }

    /// Within `radius` metres of the goal, a dark spot with a long view one way, covered flanks and a gateway to watch.
    pub fn sniper(radius: f32) -> Self {
        Self::new(
            on_foot(radius)
                .require(Focus)
                .score(Focus, 2.0)
                .score(Openness(Standing), 4.0)
                .score(WallHugging, 0.5)
                .score(OverlooksGateway(15.0, 40.0), 2.0),
        )
    }

    /// Within `radius` metres of the goal, a dark and sheltered spot that is close to a gateway and sees it.
    pub fn ambush(radius: f32) -> Self {
        Self::new(
            on_foot(radius)
                .require(OverlooksGateway(3.0, 10.0))
                .score(!Openness(Crouching), 4.0)
                .score(WallHugging, 1.0)
                .score(NearGoal, 1.0),
        )
    }

    /// Within `radius` metres of the goal, the darkest spot that can be seen from the least ground.
    pub fn hiding(radius: f32) -> Self {
        Self::new(
            on_foot(radius)
                .require(Cover(Crouching))
                .score(!Openness(Crouching), 6.0)
                .score(!OverlooksGateway(0.0, 15.0), 1.0),
        )
    }
}

fn on_foot(radius: f32) -> Attempt {
    Attempt::new(Around::Goal, radius)
        .require(!Layer(TacticalMap::MOVEMENT.to_owned()))
        .require(Unoccupied)
        .score(!Layer(TacticalMap::LIGHT.to_owned()), 2.0)
}

/// [`PositionQuery::cover`] and the like, at distances that suit a rifleman.
impl Picker {
    /// Cover within 10 m.
    pub fn find_cover<P: Places>(&mut self, situation: &Situation<P>) -> Option<Pick> {
        static QUERY: LazyLock<PositionQuery> = LazyLock::new(|| PositionQuery::cover(10.0));
        self.find(&QUERY, situation)
    }

    /// A firing position within 8 m, about 15 m from the threat.
    pub fn find_firing_position<P: Places>(&mut self, situation: &Situation<P>) -> Option<Pick> {
        static QUERY: LazyLock<PositionQuery> =
            LazyLock::new(|| PositionQuery::firing_position(8.0, 15.0));
        self.find(&QUERY, situation)
    }

    /// A flanking position within 15 m of the threat.
    pub fn find_flank<P: Places>(&mut self, situation: &Situation<P>) -> Option<Pick> {
        static QUERY: LazyLock<PositionQuery> = LazyLock::new(|| PositionQuery::flank(15.0));
        self.find(&QUERY, situation)
    }

    /// A way out within 12 m.
    pub fn find_retreat<P: Places>(&mut self, situation: &Situation<P>) -> Option<Pick> {
        static QUERY: LazyLock<PositionQuery> = LazyLock::new(|| PositionQuery::retreat(12.0));
        self.find(&QUERY, situation)
    }
}
