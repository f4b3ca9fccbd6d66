//! A record of what happened in a match, which still plays after the bots have changed.

mod chunks;
mod story;
mod tracks;

use enfilade_nav::{Graph, Place, Vec3};
use serde_json::{Value, json};

use crate::{Arena, Digest, Leg, MatchResult, TICKS_PER_SECOND, Team};
use story::Story;
use tracks::Tracks;

/// The most bodies × ticks in a replay: ten bodies for seven hours, or 200 for 20 minutes.
const MOST_SAMPLES: u64 = 5_100_000;

/// The chunks that every replay has. A reader skips any others.
const REQUIRED: [&[u8; 4]; 7] = [b"SETP", b"LEVL", b"LAYR", b"TRAK", b"EVNT", b"MIND", b"RSLT"];

/// Why a replay could not be made or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum ReplayError {
    #[error("this is not a replay; `enfilade match --replay FILE` writes one")]
    NotAReplay,
    #[error("the replay has format {0}, which needs a newer Enfilade")]
    Newer(u32),
    #[error("the replay is cut off after {0} bytes; copy it again, or record it again")]
    CutOff(usize),
    #[error("the replay's {0} part is damaged or missing; copy it again, or record it again")]
    Damaged(String),
    #[error("the replay is past the limit of 512 MiB unpacked")]
    TooLarge,
    #[error("a replay holds at most {MOST_SAMPLES} bodies × ticks; shorten the match")]
    TooLong,
    #[error("the recording was stopped")]
    Stopped,
}

/// A replay file's bytes, checked. It holds the level, every body's track, the events, and each bot's reasons and routes.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    bytes: Vec<u8>,
    level_name: String,
    score: [u32; 2],
    hash: Digest,
}

impl Replay {
    /// What every replay file starts with.
    pub const MAGIC: &[u8] = chunks::MAGIC;

    /// Plays a match and records it, for as long as `keeps_going` says so.
    pub fn record(
        arena: &Arena,
        seed: u64,
        leg: Leg,
        keeps_going: impl Fn() -> bool,
    ) -> Result<(Self, MatchResult), ReplayError> {
        let mut game = arena.start(seed, leg);
        if u64::from(arena.physics().match_ticks) * game.bodies().len() as u64 > MOST_SAMPLES {
            return Err(ReplayError::TooLong);
        }
        let (mut tracks, mut story) = (Tracks::new(&game, arena), Story::new(&game));
        while !game.is_over() {
            keeps_going().then_some(()).ok_or(ReplayError::Stopped)?;
            story.step(&mut game, arena);
            tracks.add(&game);
        }
        let result = game.result();
        let score = Team::BOTH.map(|team| result.tally(team).score);
        let (layer_tops, layers) = terrain_layers(arena, &game);
        let settings = |settings: Vec<(&str, String)>| settings.into_iter().collect::<Value>();
        let setup = json!({
            "level": arena.level().name(),
            "mode": "deathmatch",
            "seed": seed.to_string(),
            "swapped": leg == Leg::Swapped,
            "ticks": game.tick(),
            "ticks_per_second": TICKS_PER_SECOND,
            "teams": game.bodies().iter().map(|body| body.team.index()).collect::<Value>(),
            "bases": Team::BOTH.map(|team| point(game.base(team))),
            "destinations": arena.sites().destinations.iter().copied().map(point).collect::<Value>(),
            "rules": settings(arena.rules().settings()),
            "bots": Team::BOTH.map(|team| json!({ "name": arena.bot(team).name, "settings": settings(arena.bot(team).settings()) })),
            "layers": layer_tops,
        });
        let outcome = json!({ "score": score, "hash": result.hash.to_string() });
        let [setup, events, minds, outcome] = [setup, story.events(), story.minds(), outcome]
            .map(|part| part.to_string().into_bytes());
        let parts = [
            setup,
            arena.level().to_text().into_bytes(),
            layers,
            tracks.into_bytes(),
            events,
            minds,
            outcome,
        ];
        let bytes = chunks::write(REQUIRED.into_iter().zip(parts));
        Ok((
            Self { bytes, level_name: arena.level().name().to_owned(), score, hash: result.hash },
            result,
        ))
    }

    /// Checks that `bytes` are a whole, undamaged replay.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ReplayError> {
        let chunks = chunks::read(&bytes)?;
        let damaged =
            |tag: &[u8; 4]| ReplayError::Damaged(String::from_utf8_lossy(tag).into_owned());
        let part = |tag: &[u8; 4]| {
            chunks
                .iter()
                .find(|chunk| chunk.0 == *tag)
                .map(|chunk| &chunk.1)
                .ok_or_else(|| damaged(tag))
        };
        REQUIRED.into_iter().try_for_each(|tag| part(tag).map(drop))?;
        let parsed =
            |tag: &[u8; 4]| serde_json::from_slice::<Value>(part(tag)?).map_err(|_| damaged(tag));
        let (setup, outcome) = (parsed(b"SETP")?, parsed(b"RSLT")?);
        let score = serde_json::from_value(outcome["score"].clone()).ok();
        let (score, hash) = score
            .zip(outcome["hash"].as_str().and_then(|hash| hash.parse().ok()))
            .ok_or_else(|| damaged(b"RSLT"))?;
        let level_name = setup["level"].as_str().ok_or_else(|| damaged(b"SETP"))?.to_owned();
        Ok(Self { bytes, level_name, score, hash })
    }

    /// The file's content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The name of the level that was played.
    pub fn level_name(&self) -> &str {
        &self.level_name
    }

    /// The final points of `team`.
    pub fn score(&self, team: Team) -> u32 {
        self.score[team.index()]
    }

    /// The match's fingerprint.
    pub fn hash(&self) -> Digest {
        self.hash
    }
}

/// To two decimals, which is a centimetre.
fn rounded(value: impl Into<f64>) -> f64 {
    (value.into() * 100.0).round() / 100.0
}

fn point(position: Vec3) -> Value {
    json!([position.x, position.y, position.z].map(rounded))
}

/// Each terrain layer's name and highest value, and all their values in 255ths of that.
fn terrain_layers(arena: &Arena, game: &crate::Match) -> (Vec<Value>, Vec<u8>) {
    let mut map = game.tactical_map(Team::Blue).clone();
    map.measure_terrain(arena.ground());
    let (mut tops, mut bytes) = (Vec::new(), Vec::new());
    for layer in ["exposure", "narrow", "stealth"].into_iter().filter_map(|name| map.layer(name)) {
        let top = layer.values().iter().fold(1.0, |top: f32, &value| top.max(value));
        tops.push(json!([layer.name(), rounded(top)]));
        bytes.extend(
            (0..arena.ground().place_count() as u32)
                .map(|place| (255.0 * layer.get(Place(place)) / top).round() as u8),
        );
    }
    (tops, bytes)
}
