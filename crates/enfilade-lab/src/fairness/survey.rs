//! A level's layout as seen from each base. It needs no matches.

use enfilade_arena::{ArenaError, Rules, Stance, Team};
use enfilade_level::{Ground, GroundSearch, Level};
use enfilade_nav::{DistanceField, Graph, HexLayout, Place, Places, Search, Vec3};

use super::chokepoints::{self, Chokepoint};
use crate::LabError;

/// Two sides reach a place together when their walks differ by no more than this many metres.
/// It is over a diagonal move, so the line has no gaps.
const TOGETHER: f32 = 1.5;

/// A place is behind low cover that is within this many metres of it.
const COVER_REACH: f32 = 1.0;

/// When each base can reach one destination.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrival {
    /// The destination.
    pub position: Vec3,
    /// The seconds from the blue and from the orange base, at a run.
    pub seconds: [f32; 2],
}

/// From where a base can be shot into.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SightLines {
    /// The places outside it, within sight range, that see some of it.
    pub places: Vec<Place>,
    /// About how many square metres those are.
    pub area: usize,
}

/// What in a level's layout can make one base better. Pairs are blue's, then orange's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// For each destination, in order.
    pub arrivals: Vec<Arrival>,
    /// The part of the ground that each base reaches first.
    pub ground: [f32; 2],
    /// The line of first contact: the places that both reach together.
    pub contact_line: Vec<Place>,
    /// The seconds until the two sides can first meet.
    pub first_contact: f32,
    /// The narrow spots whose loss would cost most, worst first.
    pub chokepoints: Vec<Chokepoint>,
    /// The sight lines into each base.
    pub sight_lines: [SightLines; 2],
    /// Of the places that each base reaches first, how many are right behind low cover that faces the other base.
    pub low_cover: [usize; 2],
    fields: [DistanceField; 2],
    speed: f32,
}

impl Survey {
    /// Measures `level` with the speeds and ranges of `rules`.
    pub fn of(level: &Level, rules: &Rules) -> Result<Self, LabError> {
        let (ground, sites) = (level.ground(), level.sites()?);
        let place = |position| ground.place_at(position).unwrap_or_default();
        let mut search = GroundSearch::default();
        let [blue, orange] = sites
            .bases
            .map(|base| search.field(ground, None, place(base)).map_err(ArenaError::from));
        let fields = [blue?, orange?];
        let metres = |place| {
            fields[0].cost_from(place).zip(fields[1].cost_from(place)).map(<[f32; 2]>::from)
        };
        let seconds = |position| {
            metres(place(position)).unwrap_or_default().map(|metres| metres / rules.speed)
        };

        let (mut nearer, mut low_cover, mut contact_line) = ([0, 0], [0, 0], Vec::new());
        for (place, [blue, orange]) in
            ground.places().filter_map(|place| Some((place, metres(place)?)))
        {
            if (blue - orange).abs() <= TOGETHER {
                contact_line.push(place);
            } else {
                let side = usize::from(orange < blue);
                let (position, enemy) = (ground.position(place), sites.bases[1 - side]);
                nearer[side] += 1;
                low_cover[side] += usize::from(is_behind_low_cover(ground, rules, position, enemy));
            }
        }
        Ok(Self {
            arrivals: sites
                .destinations
                .iter()
                .map(|&position| Arrival { position, seconds: seconds(position) })
                .collect(),
            ground: nearer
                .map(|count| count as f32 / (nearer[0] + nearer[1] + contact_line.len()) as f32),
            contact_line,
            first_contact: seconds(sites.bases[1])[0] / 2.0,
            chokepoints: chokepoints::find(ground, &sites, seconds),
            sight_lines: sites.bases.map(|base| sight_lines(ground, rules, base)),
            low_cover,
            fields,
            speed: rules.speed,
        })
    }

    /// How many seconds before orange blue can be at `place`; negative where orange is first.
    pub(crate) fn blue_lead(&self, place: Place) -> Option<f32> {
        Some((self.fields[1].cost_from(place)? - self.fields[0].cost_from(place)?) / self.speed)
    }

    /// A sentence for each way in which the two bases clearly differ.
    pub fn differences(&self) -> Vec<String> {
        let mut found = Vec::new();
        // `least` is the smallest gap that is worth a sentence.
        let mut compare =
            |[blue, orange]: [f32; 2], least: f32, sentence: &dyn Fn(Team, f32, f32) -> String| {
                if (blue - orange).abs() >= least {
                    found.push(sentence(
                        if blue > orange { Team::Blue } else { Team::Orange },
                        blue.max(orange),
                        blue.min(orange),
                    ));
                }
            };
        let mean_arrival = |team: usize| {
            self.arrivals.iter().map(|arrival| arrival.seconds[team]).sum::<f32>()
                / self.arrivals.len() as f32
        };
        compare([0, 1].map(mean_arrival), 0.5, &|team, more, less| {
            format!(
                "The {} base is nearer to the destinations: {less:.1} s on average, against {more:.1} s.",
                team.other()
            )
        });
        compare(self.ground.map(|part| 100.0 * part), 4.0, &|team, more, less| {
            format!("The {team} base reaches {more:.0}% of the ground first, against {less:.0}%.")
        });
        let held = |team: usize| {
            self.chokepoints
                .iter()
                .filter(|spot| spot.seconds[team] + 0.5 < spot.seconds[1 - team])
                .count() as f32
        };
        compare([0, 1].map(held), 2.0, &|team, more, less| {
            format!("The {team} side of the level has {more} of the chokepoints, against {less}.")
        });
        let overlooked = self.sight_lines.each_ref().map(|lines| lines.area as f32);
        compare(
            overlooked,
            (0.1 * (overlooked[0] + overlooked[1])).max(10.0),
            &|team, more, less| {
                format!(
                    "The {team} base can be seen into from {more} m² of ground, against {less} m²."
                )
            },
        );
        let sheltered = self.low_cover.map(|count| count as f32);
        compare(sheltered, (0.2 * (sheltered[0] + sheltered[1])).max(3.0), &|team, more, less| {
            format!("The {team} side has {more} places behind low cover, against {less}.")
        });
        found
    }
}

/// Whether one who looks from `position` toward `enemy` has something just ahead that blocks a crouching eye, but not a standing one.
fn is_behind_low_cover(ground: &Ground, rules: &Rules, position: Vec3, enemy: Vec3) -> bool {
    let (x, z) = (enemy.x - position.x, enemy.z - position.z);
    let step = COVER_REACH / (x * x + z * z).sqrt().max(COVER_REACH);
    let ahead = Vec3::new(position.x + x * step, position.y, position.z + z * step);
    let is_clear = |stance| {
        let height = rules.eye_height(stance);
        ground.sees(position.raised(height), ahead.raised(height))
    };
    !is_clear(Stance::Crouching) && is_clear(Stance::Standing)
}

fn sight_lines(ground: &Ground, rules: &Rules, base: Vec3) -> SightLines {
    /// A large base is sampled at about this many spots.
    const MOST_SPOTS: usize = 64;
    let eye = |position: Vec3| position.raised(rules.eye_height(Stance::Standing));
    let mut spots = Vec::new();
    ground.within(base, rules.base_radius, |place, spot| {
        spots.extend((ground.is_open(place) && ground.fits(base, spot, 0.0)).then_some(spot))
    });
    let (range, stride) = (rules.sight_range.max(rules.kept_range), spots.len() / MOST_SPOTS + 1);
    let mut lines = SightLines::default();
    ground.around(base, rules.base_radius + range, |place, position| {
        let sees =
            |&spot: &Vec3| position.is_within(range, spot) && ground.sees(eye(position), eye(spot));
        if ground.is_open(place)
            && !base.is_within(rules.base_radius, position)
            && spots.iter().step_by(stride).any(sees)
        {
            lines.places.push(place);
        }
    });
    let each = ground.hexes().map_or(1.0, |_| f64::from(HexLayout::PITCH));
    lines.area = (lines.places.len() as f64 * each).round() as usize;
    lines
}
