//! What a page may ask for, and how much of it.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clap::ValueEnum;
use enfilade::arena::{Arena, Bot, Leg, MatchResult, Mode, Recorder, Rules, Team};
use enfilade::lab::{Fairness, Tournament, with_viewer_port};
use enfilade::level::Level;
use serde::Deserialize;
use serde_json::{Value, json};

use super::crowd::{Orders, Playground};
use super::levels::SentLevel;
use super::live::Input;
use super::runs::{moment, outcome, record, remember, runner};
use super::sandbox::Sandbox;
use super::tactics::{Baked, Question, ready_queries};
use super::{Given, Server};
use crate::answer::Failure;
use crate::searching::Algorithm;

const MOST_MINUTES: f32 = 60.0;

pub type RecentRuns = VecDeque<(Arc<Level>, Rules, [Bot; 2], Vec<MatchResult>)>;

/// How a long request learns that it is no longer wanted, and says how far it is.
pub struct Job {
    pub stop: Arc<AtomicBool>,
    /// The match that the tab's person is playing.
    pub live: Arc<Mutex<Option<Recorder>>>,
    /// What was measured for the tab's Tactics screen.
    pub baked: Arc<Mutex<Option<Baked>>>,
    /// The tab's Crowd screen.
    pub playground: Arc<Mutex<Option<Playground>>>,
    pub progress: Arc<dyn Fn(usize, usize) + Send + Sync>,
}

impl Job {
    fn with_live(
        &self,
        work: impl FnOnce(&mut Recorder) -> Result<Value, Failure>,
    ) -> Result<Value, Failure> {
        let mut live = self.live.lock().unwrap_or_else(PoisonError::into_inner);
        work(
            live.as_mut().ok_or_else(|| {
                Failure::input("the game ended with the connection; start it again")
            })?,
        )
    }
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Request {
    Hello,
    Level(SentLevel),
    Route(Sandbox),
    Crowd(Orders),
    Tactics(Question),
    Play {
        setup: Setup,
        swap: bool,
    },
    Tournament {
        setup: Setup,
        matches: usize,
    },
    Fairness {
        level: SentLevel,
        matches: usize,
    },
    /// The match with this hash, from a report.
    Moment {
        hash: String,
    },
    /// Starts a match for a person: this one, or else the command line's. Each `round` has the next seed.
    Begin {
        setup: Option<Setup>,
        round: u64,
    },
    Advance(Input),
    /// The replay of the person's match so far.
    Recording,
    /// Ends the long job, by taking its place.
    Stop,
}

#[derive(Deserialize)]
pub struct Setup {
    level: SentLevel,
    mode: String,
    bots: [String; 2],
    seed: u64,
    minutes: f32,
}

impl Request {
    pub fn is_long(&self) -> bool {
        !matches!(
            self,
            Self::Hello
                | Self::Level(_)
                | Self::Route(_)
                | Self::Crowd(_)
                | Self::Tactics(_)
                | Self::Begin { .. }
                | Self::Advance(_)
                | Self::Recording
        )
    }

    pub fn answer(self, server: &Server, job: &Job) -> Result<Value, Failure> {
        match self {
            Self::Hello => hello(server),
            Self::Level(level) => Ok(server.meshes.describe(&server.meshes.open(&level)?)),
            Self::Route(sandbox) => sandbox.answer(&server.meshes),
            Self::Crowd(orders) => orders.answer(
                &server.meshes,
                &mut job.playground.lock().unwrap_or_else(PoisonError::into_inner),
            ),
            Self::Tactics(question) => question.answer(
                &server.meshes,
                &mut job.baked.lock().unwrap_or_else(PoisonError::into_inner),
            ),
            Self::Play { setup, swap } => {
                let replay = record(
                    &setup.arena(server)?,
                    setup.seed,
                    if swap { Leg::Swapped } else { Leg::First },
                    job,
                )?;
                Ok(json!({ "replay": STANDARD.encode(replay.bytes()) }))
            }
            Self::Tournament { setup, matches } => {
                let ((runner, report), arena) = (runner(job, matches)?, setup.arena(server)?);
                let result = Tournament::new(matches).seed(setup.seed).play(&arena, &runner)?;
                let answer = outcome(
                    server,
                    result.sentence(),
                    result.advice().into_iter().collect(),
                    &report,
                );
                remember(
                    server,
                    (
                        arena.level().clone(),
                        arena.rules().clone(),
                        Team::BOTH.map(|team| arena.bot(team).clone()),
                        result.matches,
                    ),
                );
                Ok(answer)
            }
            Self::Fairness { level, matches } => {
                let ((runner, report), level) =
                    (runner(job, matches)?, Arc::new(server.meshes.open(&level)?));
                let result = Fairness::default().matches(matches).play(level.clone(), &runner)?;
                let answer =
                    outcome(server, result.sentence(), result.survey.differences(), &report);
                for style in result.styles {
                    remember(
                        server,
                        (
                            level.clone(),
                            Rules::default(),
                            [Bot::parse(style.name)?, Bot::parse(style.name)?],
                            style.result.matches,
                        ),
                    );
                }
                Ok(answer)
            }
            Self::Moment { hash } => moment(
                server,
                hash.parse().map_err(|_| Failure::input("this link names no match"))?,
                job,
            ),
            Self::Begin { setup, round } => {
                let (arena, seed) = match (setup, &server.given) {
                    (Some(setup), _) => (setup.arena(server)?, setup.seed),
                    (None, Given::Game(arena, seed)) => (arena.clone(), *seed),
                    (None, _) => {
                        return Err(Failure::input("no game was given; choose one in Set up"));
                    }
                };
                *job.live.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some(Recorder::new(&arena, seed.wrapping_add(round), Leg::First));
                Self::Recording.answer(server, job)
            }
            Self::Advance(input) => job.with_live(|recorder| input.play(recorder)),
            Self::Recording => job.with_live(|recorder| {
                Ok(json!({ "replay": STANDARD.encode(recorder.replay().bytes()) }))
            }),
            Self::Stop => Ok(Value::Null),
        }
    }
}

impl Setup {
    fn arena(&self, server: &Server) -> Result<Arena, Failure> {
        if self.minutes > MOST_MINUTES {
            return Err(Failure::input(format!(
                "the viewer plays matches of up to {MOST_MINUTES} minutes"
            )));
        }
        let mut rules = Rules::for_mode(self.mode.parse().map_err(Failure::input)?);
        rules.minutes = self.minutes;
        Ok(Arena::new(
            server.meshes.open(&self.level)?,
            rules,
            [Bot::parse(&self.bots[0])?, Bot::parse(&self.bots[1])?],
        )?)
    }
}

fn hello(server: &Server) -> Result<Value, Failure> {
    let searches = Algorithm::value_variants()
        .iter()
        .filter_map(ValueEnum::to_possible_value)
        .map(|search| search.get_name().to_owned());
    let modes: Value =
        Mode::all().map(|mode| (mode.name(), Bot::names(mode).collect::<Value>())).collect();
    let mut answer = json!({ "searches": searches.collect::<Value>(), "modes": modes, "queries": ready_queries(), "level": server.meshes.describe(&Level::open("hybrid")?) });
    match &server.given {
        Given::Level(level) => answer["level"] = server.meshes.describe(level),
        Given::Game(arena, _) => {
            (answer["level"], answer["game"]) =
                (server.meshes.describe(arena.level()), arena.rules().mode.name().into())
        }
        Given::Replay(replay) => answer["replay"] = STANDARD.encode(replay.bytes()).into(),
        Given::Results(run) => {
            answer["report"] =
                run.report().ok().map(|html| with_viewer_port(&html, server.port)).into()
        }
    }
    Ok(answer)
}
