//! What makes a position good. Each criterion runs from 0 to 1.

use std::fmt;

use enfilade_nav::{Place, Places, Vec3};

use super::{Ally, Situation};
use crate::Stance;

/// Metres from a line of fire at which a body is clear of it.
const CLEAR_OF_FIRE: f32 = 1.5;

/// Metres within which an obstacle is the agent's own cover, and not just something in between.
const RIGHT_BEHIND: f32 = 1.25;

/// Metres to the four spots that are tried for nearby cover.
const NEARBY: f32 = 2.0;

/// Metres from a wall at which a body no longer hugs it.
const HUG: f32 = 2.0;

/// Metres from a body within which there is no room for another.
const BODY_ROOM: f32 = 0.9;

/// One thing to ask of a position. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Criterion {
    /// Near the agent: 1 where it stands, and 0 at the attempt's radius.
    Near,
    /// Near the goal: 1 at it, and a half at the attempt's radius from it.
    NearGoal,
    /// Hidden from the primary threat in this stance.
    Cover(Stance),
    /// So hidden, and by the visibility table still so if the threat moves about.
    SureCover(Stance),
    /// A half for a line of fire to the primary threat when standing, and 1 if it is over low cover that is right in front.
    LineOfFire,
    /// 1 at this distance from the primary threat, and 0 at none or at twice as far.
    ThreatDistance(f32),
    /// 1 between these two distances from the primary threat, and else 0.
    FightingRange(f32, f32),
    /// Outside every blast.
    OutsideBlast,
    /// The part of the other threats that it is hidden from in this stance.
    SecondaryCover(Stance),
    /// Clear of every ally's line of fire.
    OutsideAllyFire,
    /// Clear of the player's line of fire.
    OutsidePlayerFire,
    /// 0 on top of an ally, and 1 at this distance from the nearest.
    AllyDistance(f32),
    /// 1 against a wall, and 0 two metres further out.
    WallHugging,
    /// The part of the spots 2 m round that hide a crouching body from the primary threat.
    NearbyCover,
    /// 0 in front of the primary threat, a half at its side and 1 behind it.
    Flank,
    /// A half as far from the nearest threat as the agent is now, and 1 further by the attempt's radius.
    Away,
    /// How much of its view lies one way. This and the next need a visibility table.
    Focus,
    /// From how far round it may be seen in this stance.
    Openness(Stance),
    /// Sees a gateway that lies between these two distances away. It needs regions.
    OverlooksGateway(f32, f32),
    /// The value of the layer with this name, up to 1. A missing layer is 0.
    Layer(String),
    /// The game's own criterion with this name.
    Own(String),
    /// 1 less the other.
    Not(Box<Self>),
    /// No threat, ally or player stands there.
    Unoccupied,
}

impl std::ops::Not for Criterion {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Not(criterion) => *criterion,
            criterion => Self::Not(Box::new(criterion)),
        }
    }
}

/// A place that is being judged.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) place: Place,
    pub(super) position: Vec3,
    /// Metres from the agent, and the attempt's radius.
    pub(super) distance: f32,
    pub(super) radius: f32,
}

impl Criterion {
    pub(super) fn value<P: Places>(&self, situation: &Situation<P>, spot: Spot) -> f32 {
        self.unbounded(situation, spot).unwrap_or(0.0).max(0.0).min(1.0)
    }

    /// `None` if its subject is missing.
    #[inline]
    fn unbounded<P: Places>(&self, situation: &Situation<P>, spot: Spot) -> Option<f32> {
        let (level, Spot { place, position, .. }, threat) =
            (situation.level, spot, situation.threats.first().copied());
        let truth = |holds: bool| f32::from(u8::from(holds));
        Some(match self {
            Self::Near => 1.0 - spot.distance / spot.radius,
            Self::NearGoal => spot.radius / (spot.radius + position.distance(situation.goal?)),
            Self::Cover(stance) => {
                truth(threat.is_none_or(|threat| situation.is_hidden(place, *stance, threat)))
            }
            Self::SureCover(stance) => {
                truth(situation.visibility?.hides(level, place, *stance, threat?))
            }
            Self::LineOfFire if situation.is_hidden(place, Stance::Standing, threat?) => 0.0,
            Self::LineOfFire => {
                let (eye, way) = (
                    position.raised(situation.heights.of(Stance::Crouching)),
                    (threat? - position).flat().direction(),
                );
                let reach = RIGHT_BEHIND + level.margin();
                let is_behind_cover = !level.is_in_the_open(place)
                    && way.is_some_and(|way| level.sight_distance(eye, way, reach) < reach);
                0.5 + 0.5 * truth(is_behind_cover)
            }
            Self::ThreatDistance(best) => 1.0 - (position.distance(threat?) - best).abs() / best,
            Self::FightingRange(least, most) => {
                truth((*least..=*most).contains(&position.distance(threat?)))
            }
            Self::OutsideBlast => truth(
                situation
                    .blasts
                    .iter()
                    .all(|&(centre, radius)| !centre.is_within(radius, position)),
            ),
            Self::Unoccupied => {
                let friends = situation.allies.iter().chain(&situation.player);
                let mut bodies = friends.map(|ally| &ally.position).chain(situation.threats);
                truth(bodies.all(|body| !body.is_within(BODY_ROOM, position)))
            }
            Self::SecondaryCover(stance) => match situation.threats {
                [] | [_] => 1.0,
                [_, others @ ..] => {
                    others
                        .iter()
                        .filter(|&&other| situation.is_hidden(place, *stance, other))
                        .count() as f32
                        / others.len() as f32
                }
            },
            Self::OutsideAllyFire => {
                situation.allies.iter().map(|ally| ally.clearance(position)).fold(1.0, f32::min)
            }
            Self::OutsidePlayerFire => {
                situation.player.map_or(1.0, |player| player.clearance(position))
            }
            Self::AllyDistance(enough) => {
                nearest_gap(situation.allies.iter().map(|ally| ally.position), position) / enough
            }
            Self::WallHugging => {
                let eye = position.raised(situation.heights.of(Stance::Crouching));
                let touching = 0.5 + level.margin();
                1.0 - (cross(1.0)
                    .map(|way| level.sight_distance(eye, way, HUG + touching))
                    .into_iter()
                    .fold(f32::INFINITY, f32::min)
                    - touching)
                    / HUG
            }
            Self::NearbyCover => {
                let (threat, spots) =
                    (threat?, cross(NEARBY).map(|offset| level.place_at(position + offset)));
                let hides = |near: &Place| {
                    level.is_open(*near)
                        && situation.is_hidden(*near, Stance::Crouching, threat)
                        && level.fits(position, level.position(*near), 0.0)
                };
                spots.into_iter().flatten().filter(hides).count() as f32 / spots.len() as f32
            }
            Self::Flank => {
                0.5 - 0.5
                    * situation.front_of(threat?)?.dot((position - threat?).flat().direction()?)
            }
            Self::Away => {
                let gap = |from| nearest_gap(situation.threats.iter().copied(), from);
                threat
                    .map(|_| 0.5 + 0.5 * (gap(position) - gap(situation.position)) / spot.radius)?
            }
            Self::Focus => situation.visibility?.focus(place).length(),
            Self::Openness(stance) => situation.visibility?.openness(place, *stance),
            Self::OverlooksGateway(least, most) => {
                let mut gateways =
                    situation.regions?.gateways().iter().map(|gateway| gateway.position);
                truth(gateways.any(|gateway| {
                    gateway.is_within(*most, position)
                        && !gateway.is_within(*least, position)
                        && !situation.is_hidden(place, Stance::Standing, gateway)
                }))
            }
            Self::Layer(name) => situation.map?.layer(name)?.get(place),
            Self::Own(name) => situation.own?(name, place, position),
            Self::Not(criterion) => 1.0 - criterion.value(situation, spot),
        })
    }
}

fn cross(reach: f32) -> [Vec3; 4] {
    [(reach, 0.0), (0.0, reach), (-reach, 0.0), (0.0, -reach)].map(|(x, z)| Vec3::new(x, 0.0, z))
}

fn nearest_gap(others: impl Iterator<Item = Vec3>, position: Vec3) -> f32 {
    others.map(|other| (other - position).length_squared()).fold(f32::INFINITY, f32::min).sqrt()
}

impl<P> Situation<'_, P> {
    fn front_of(&self, threat: Vec3) -> Option<Vec3> {
        let nearest = || {
            self.allies
                .iter()
                .map(|ally| ally.position)
                .min_by_key(|&ally| (ally - threat).length_squared().to_bits())
        };
        self.threat_facing
            .unwrap_or_else(|| nearest().unwrap_or(self.position) - threat)
            .flat()
            .direction()
    }
}

impl Ally {
    /// 0 on its line of fire, and 1 when clear of it.
    fn clearance(&self, position: Vec3) -> f32 {
        let Some(line) = self.aim.map(|aim| (aim - self.position).flat()) else { return 1.0 };
        let offset = (position - self.position).flat();
        let along = (offset.dot(line) / line.length_squared()).max(0.0).min(1.0);
        ((offset - line * along).length() / CLEAR_OF_FIRE).min(1.0)
    }
}

/// As a query's file writes it.
impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Near => f.write_str("near"),
            Self::NearGoal => f.write_str("near_goal"),
            Self::Cover(stance) => write!(f, "cover({})", stance.name()),
            Self::SureCover(stance) => write!(f, "sure_cover({})", stance.name()),
            Self::LineOfFire => f.write_str("line_of_fire"),
            Self::ThreatDistance(best) => write!(f, "threat_distance({best})"),
            Self::FightingRange(least, most) => write!(f, "fighting_range({least}, {most})"),
            Self::OutsideBlast => f.write_str("outside_blast"),
            Self::Unoccupied => f.write_str("unoccupied"),
            Self::SecondaryCover(stance) => write!(f, "secondary_cover({})", stance.name()),
            Self::OutsideAllyFire => f.write_str("outside_ally_fire"),
            Self::OutsidePlayerFire => f.write_str("outside_player_fire"),
            Self::AllyDistance(enough) => write!(f, "ally_distance({enough})"),
            Self::WallHugging => f.write_str("wall_hugging"),
            Self::NearbyCover => f.write_str("nearby_cover"),
            Self::Flank => f.write_str("flank"),
            Self::Away => f.write_str("away"),
            Self::Focus => f.write_str("focus"),
            Self::Openness(stance) => write!(f, "openness({})", stance.name()),
            Self::OverlooksGateway(least, most) => write!(f, "overlooks_gateway({least}, {most})"),
            Self::Layer(name) => write!(f, "layer({name})"),
            Self::Own(name) => write!(f, "own({name})"),
            Self::Not(criterion) => write!(f, "not {criterion}"),
        }
    }
}
