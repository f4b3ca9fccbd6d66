//! Deciding as a group: keeping together, whom to shoot, whether to fight, and who goes round.

use enfilade_nav::{Places, Vec3};

use crate::{Contact, EyeHeights, Stance};

/// How much more a present focus, or a wounded enemy, counts than one more rifle that bears on a target.
const LOYALTY: f32 = 1.5;

/// A squad fights on until its odds fall under the first number, and having retreated turns again above the second.
const BREAKS: f32 = 0.7;
const RALLIES: f32 = 1.0;

/// One of a squad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// Where it stands.
    pub position: Vec3,
    /// How much fight is left in it, from 0 to 1; usually its part of full health.
    pub strength: f32,
}

/// What a member does in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Keeps the enemy's attention from the front.
    Pin,
    /// Goes round.
    Flank,
}

/// A squad at one moment. Members are known by their rank in the slice.
///
/// ```
/// use enfilade_nav::Vec3;
/// use enfilade_tactics::{Member, Squad};
///
/// let members = [0.0, 2.0, 30.0].map(|x| Member { position: Vec3::new(x, 0.0, 0.0), strength: 1.0 });
/// assert_eq!(Squad(&members).anchor(), Some(1));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Squad<'a>(pub &'a [Member]);

impl Squad<'_> {
    /// The member with the least way to all the others. Unlike their mean, it is never inside a wall or drawn off by one straggler.
    pub fn anchor(self) -> Option<usize> {
        let spread = |member: &Member| {
            self.0.iter().map(|other| other.position.distance(member.position)).sum::<f32>()
        };
        (0..self.0.len()).min_by_key(|&rank| spread(&self.0[rank]).to_bits())
    }

    /// The part of the squad that is within `radius` metres of `position`.
    pub fn cohesion(self, position: Vec3, radius: f32) -> f32 {
        self.near(position, radius).count() as f32 / self.0.len().max(1) as f32
    }

    fn near(self, position: Vec3, radius: f32) -> impl Iterator<Item = Member> {
        self.0.iter().copied().filter(move |member| member.position.is_within(radius, position))
    }

    /// The enemy for all to shoot: the one that most have a line to within `range`, and the nearest of those. The `present` one is favoured.
    pub fn focus(
        self,
        level: &impl Places,
        heights: EyeHeights,
        enemies: impl Iterator<Item = Contact>,
        range: f32,
        present: Option<u32>,
    ) -> Option<u32> {
        let eye = |position: Vec3| position.raised(heights.of(Stance::Standing));
        let scored = enemies.filter_map(|contact| {
            let bearing = self
                .near(contact.position, range)
                .filter(|member| level.sees(eye(member.position), eye(contact.position)));
            let worth: f32 = bearing
                .map(|member| {
                    1.0 + 0.5 * (1.0 - member.position.distance(contact.position) / range)
                })
                .sum();
            (worth > 0.0).then_some((
                worth + if contact.enemy == present { LOYALTY } else { 0.0 },
                contact.enemy?,
            ))
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// Its power within `radius` metres of `position`, over that of the enemies there; infinite if there are none.
    ///
    /// Power is the root of rifles × strength, by Lanchester's square law. An enemy counts by its confidence, as unhurt.
    pub fn odds(self, position: Vec3, radius: f32, enemies: &[Contact]) -> f32 {
        let (rifles, strength) =
            self.near(position, radius).fold((0.0, 0.0), |(rifles, strength), member| {
                (rifles + 1.0, strength + member.strength)
            });
        let against: f32 = enemies
            .iter()
            .filter(|contact| contact.position.is_within(radius, position))
            .map(|contact| contact.confidence)
            .sum();
        if against > 0.0 { (rifles * strength).sqrt() / against } else { f32::INFINITY }
    }

    /// Whether to retreat at these [`odds`](Self::odds). Breaking takes worse odds than staying away, so that nobody dithers.
    pub fn should_retreat(odds: f32, is_retreating: bool) -> bool {
        odds < if is_retreating { RALLIES } else { BREAKS }
    }

    /// The role of the member of this `rank` against an enemy at `target`. Of three or more, the third that is furthest round already flanks.
    pub fn role(self, rank: usize, target: Vec3) -> Role {
        let bearing =
            |member: &Member| (member.position - target).flat().direction().unwrap_or(Vec3::ZERO);
        let front = self.0.iter().fold(Vec3::ZERO, |sum, member| sum + bearing(member));
        let order = |rank: usize| self.0.get(rank).map(|member| (bearing(member).dot(front), rank));
        let further_round = (0..self.0.len()).filter(|&other| order(other) < order(rank)).count();
        if rank < self.0.len() && further_round < self.0.len() / 3 {
            Role::Flank
        } else {
            Role::Pin
        }
    }
}
