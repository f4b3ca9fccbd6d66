//! Threads that play matches in any order, and hand them over in the planned one.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};

use enfilade_arena::{Arena, ArenaError, MatchResult};

use super::Fixture;
use crate::LabError;
use crate::heat::Heat;

/// One match to play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    pub(super) fixture: usize,
    pub(super) number: usize,
    /// Whether it is watched for the heat maps.
    pub(super) is_mapped: bool,
}

/// Calls `take` for each job in turn, on this thread, and stops at its first error.
pub(super) fn play(
    fixtures: &[Fixture],
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    mut take: impl FnMut(Job, MatchResult, Option<Heat>) -> Result<(), LabError>,
) -> Result<(), LabError> {
    let jobs = Mutex::new(jobs.enumerate());
    // An arena is made by the first thread that needs it, and dropped when the run has moved on.
    let arenas: Vec<Mutex<Option<Arena>>> = fixtures.iter().map(|_| Mutex::default()).collect();
    std::thread::scope(|scope| {
        let (sender, finished) = mpsc::sync_channel(threads);
        for _ in 0..threads {
            let (sender, jobs, arenas) = (sender.clone(), &jobs, &arenas);
            let work = move || {
                let next_job = || locked(jobs).next();
                while let Some((turn, job)) = next_job() {
                    if sender
                        .send((
                            turn,
                            job,
                            play_one(&fixtures[job.fixture], &arenas[job.fixture], job),
                        ))
                        .is_err()
                    {
                        break;
                    }
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, work).map_err(LabError::Threads)?;
        }
        drop(sender);

        let (mut early, mut next_turn, mut first_live) = (BTreeMap::new(), 0, 0);
        for (turn, job, outcome) in finished {
            early.insert(turn, (job, outcome));
            while let Some((job, outcome)) = early.remove(&next_turn) {
                let (result, heat) = outcome?;
                take(job, result, heat)?;
                arenas[first_live..job.fixture].iter().for_each(|arena| *locked(arena) = None);
                (next_turn, first_live) = (next_turn + 1, job.fixture);
            }
        }
        Ok(())
    })
}

fn play_one(
    fixture: &Fixture,
    shared: &Mutex<Option<Arena>>,
    job: Job,
) -> Result<(MatchResult, Option<Heat>), ArenaError> {
    let arena = match &mut *locked(shared) {
        Some(arena) => arena.clone(),
        empty => empty.insert(fixture.arena()?).clone(),
    };
    let (seed, leg) = fixture.plan.match_numbered(job.number);
    Ok(if job.is_mapped {
        let mut game = arena.start(seed, leg);
        let Ok(heat) = Heat::watch::<Infallible>(&arena, &mut game, |game| {
            game.step();
            Ok(())
        });
        (game.result(), Some(heat))
    } else {
        (arena.play(seed, leg), None)
    })
}

/// A panic in another thread is raised by the scope; nothing here is left half changed by one.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
