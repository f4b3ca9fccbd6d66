//! Matches and tournaments that a page starts, and finding one of their matches again.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use enfilade::arena::{Arena, Bot, Digest, Leg, MatchResult, Replay, Rules};
use enfilade::lab::{Runner, with_viewer_port};
use enfilade::level::Level;
use serde_json::{Value, json};

use super::requests::Job;
use super::{Given, Server};
use crate::answer::Failure;

const MOST_MATCHES: usize = 2000;

/// Reports from this many of the latest tournaments still lead to their matches.
const MOST_RECENT: usize = 9;

pub(super) fn record(arena: &Arena, seed: u64, leg: Leg, job: &Job) -> Result<Replay, Failure> {
    Ok(Replay::record(arena, seed, leg, || !job.stop.load(Ordering::Relaxed))
        .map_err(Failure::input)?
        .0)
}

/// A runner for `job`, and where it will leave its report.
pub(super) fn runner(
    job: &Job,
    matches: usize,
) -> Result<(Runner, Arc<OnceLock<String>>), Failure> {
    if matches > MOST_MATCHES {
        return Err(Failure::input(format!(
            "the viewer plays up to {MOST_MATCHES} matches; for more, use the command line"
        )));
    }
    let (report, progress) = (Arc::new(OnceLock::new()), job.progress.clone());
    let kept = report.clone();
    let runner = Runner::new()
        .stop_when(job.stop.clone())
        .on_progress(move |now| progress(now.done, now.total));
    Ok((runner.on_report(move |html| drop(kept.set(html))), report))
}

pub(super) fn outcome(
    server: &Server,
    verdict: String,
    notes: Vec<String>,
    report: &OnceLock<String>,
) -> Value {
    json!({ "verdict": verdict, "notes": notes, "report": report.get().map(|html| with_viewer_port(html, server.port)) })
}

pub(super) fn remember(server: &Server, run: (Arc<Level>, Rules, [Bot; 2], Vec<MatchResult>)) {
    let mut recent = server.recent.lock().unwrap_or_else(PoisonError::into_inner);
    recent.push_front(run);
    recent.truncate(MOST_RECENT);
}

pub(super) fn moment(server: &Server, hash: Digest, job: &Job) -> Result<Value, Failure> {
    let recent = server.recent.lock().unwrap_or_else(PoisonError::into_inner).iter().find_map(
        |(level, rules, bots, matches)| {
            matches
                .iter()
                .find(|played| played.hash == hash)
                .map(|&played| (level.clone(), rules.clone(), bots.clone(), played))
        },
    );
    let found = match (recent, &server.given) {
        (Some((level, rules, bots, played)), _) => {
            Some((Arena::new(level, rules, bots)?, played.seed, played.leg))
        }
        (None, Given::Results(run)) => run.find(hash)?,
        (None, _) => None,
    };
    let unknown = "this viewer does not have that match; start it as `enfilade view DIR`, with the folder that the report is in";
    let (arena, seed, leg) = found.ok_or_else(|| Failure::input(unknown))?;
    let replay = record(&arena, seed, leg, job)?;
    if replay.hash() != hash {
        return Err(Failure::input(
            "that match plays differently now, so another version of Enfilade made the report",
        ));
    }
    Ok(json!({ "replay": STANDARD.encode(replay.bytes()) }))
}
