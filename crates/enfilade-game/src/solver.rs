//! Answering one question, at once or a little each frame.

use enfilade_level::{Ground, GroundSearch};
use enfilade_nav::{Graph, Places, RouteRequest, Router, Search, Status, Vec3};
use enfilade_tactics::{Outcome, Pick, Picker, PositionQuery, Situation};

use crate::team::Team;
use crate::{Answer, AnswerStatus, GameError, Purpose, Question, TeamId};

/// Judging a position casts rays, and takes about as long as searching this many places.
const STEPS_A_CANDIDATE: usize = 25;

/// A known enemy within this many metres of the question's threat is that threat.
const SAME_THREAT: f32 = 1.5;

/// How many position queries are kept, since making one allocates.
const MOST_QUERIES: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Fresh,
    Picking,
    Routing {
        pick: Option<Pick>,
        has_begun: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solver {
    stage: Stage,
    threats: Vec<Vec3>,
    queries: Vec<(Purpose, f32, PositionQuery)>,
    picker: Picker,
    router: Router<GroundSearch>,
}

impl Solver {
    /// Drops the question that it was working on.
    pub(crate) fn reset(&mut self) {
        self.stage = Stage::Fresh;
    }

    /// Spends steps of `budget` on a checked question, and says whether `answer` is now filled.
    pub(crate) fn work(
        &mut self,
        ground: &Ground,
        team: &mut Team,
        asked: (TeamId, Question),
        budget: &mut usize,
        answer: &mut Answer,
    ) -> Result<bool, GameError> {
        let question = asked.1;
        let is_fresh = matches!(self.stage, Stage::Fresh);
        if is_fresh {
            list_threats(team, &question, &mut self.threats);
            team.trace_fire(ground, &self.threats);
            *budget = budget.saturating_sub(STEPS_A_CANDIDATE);
            self.stage = match question.purpose {
                Purpose::Route => Stage::Routing { pick: None, has_begun: false },
                _ => Stage::Picking,
            };
        }
        if matches!(self.stage, Stage::Picking) {
            match self.pick(ground, team, &question, is_fresh, budget) {
                Outcome::OutOfBudget => return Ok(false),
                Outcome::Nowhere => {
                    let status = AnswerStatus::Nowhere;
                    *answer = Answer { asked: Some(asked), status, ..emptied(answer) };
                    return Ok(true);
                }
                Outcome::Found(pick) => {
                    self.stage = Stage::Routing { pick: Some(pick), has_begun: false };
                }
            }
        }
        let Stage::Routing { pick, has_begun } = self.stage else { return Ok(false) };
        self.stage = Stage::Routing { pick, has_begun: true };
        let start = ground.place_at(question.from).unwrap_or_default();
        // An obstacle may have covered the position or cut it off since it was chosen.
        if pick.is_some_and(|pick| {
            !(ground.is_open(pick.place) && ground.may_connect(start, pick.place))
        }) {
            self.reset();
            return Ok(false);
        }

        let (goal, costs) = (pick.map_or(question.target, |pick| pick.position), team.map.costs());
        let request = RouteRequest::new(question.from, goal).radius(question.radius).costs(costs);
        let request = if question.partial { request.partial() } else { request };
        let request = request.budget((*budget).max(1));
        let before = if has_begun { self.router.search().expanded() } else { 0 };
        let route = match has_begun {
            true => self.router.resume(ground, &request)?,
            false => self.router.route(ground, &request)?,
        };
        let status = match route.status() {
            Status::Complete if pick.is_some_and(|pick| pick.attempt > 0) => AnswerStatus::Partial,
            Status::Complete => AnswerStatus::Complete,
            Status::Partial => AnswerStatus::Partial,
            Status::Unreachable => AnswerStatus::Unreachable,
            Status::OutOfBudget => {
                *budget = 0;
                return Ok(false);
            }
        };
        *answer = Answer {
            asked: Some(asked),
            status,
            length: route.length(),
            cost: costs.along(ground, route.points()),
            stance: pick.map(|pick| pick.stance).unwrap_or_default(),
            can_fire: pick.is_some_and(|pick| pick.can_fire),
            ..emptied(answer)
        };
        answer.points.extend_from_slice(route.points());
        // A search that had to begin again counts from 0.
        let expanded = self.router.search().expanded();
        *budget = budget.saturating_sub(expanded.checked_sub(before).unwrap_or(expanded));
        if let Some((member, pick)) = question.member.zip(pick) {
            // Somebody who asked without waiting may have taken it meanwhile.
            if !team.board.reserve(member, pick.position) {
                self.reset();
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn pick(
        &mut self,
        ground: &Ground,
        team: &Team,
        question: &Question,
        is_fresh: bool,
        budget: &mut usize,
    ) -> Outcome {
        let Question { purpose, range, .. } = *question;
        let is_it = |kept: &(Purpose, f32, PositionQuery)| (kept.0, kept.1) == (purpose, range);
        if !self.queries.iter().any(is_it) {
            self.queries.truncate(MOST_QUERIES - 1);
            self.queries.extend(purpose.query(range).map(|query| (purpose, range, query)));
        }
        let Some((.., query)) = self.queries.iter().find(|kept| is_it(kept)) else {
            return Outcome::Nowhere;
        };
        let situation = situation(ground, team, question, &self.threats);
        let allowed = (*budget / STEPS_A_CANDIDATE).max(1);
        let before = if is_fresh { 0 } else { self.picker.candidates().len() };
        let outcome = match is_fresh {
            true => self.picker.begin(query, &situation, allowed),
            false => self.picker.resume(query, &situation, allowed),
        };
        let spent = (self.picker.candidates().len() - before) * STEPS_A_CANDIDATE;
        *budget = if outcome == Outcome::OutOfBudget { 0 } else { budget.saturating_sub(spent) };
        outcome
    }
}

/// A blank answer that has taken over the other's buffer.
fn emptied(answer: &mut Answer) -> Answer {
    answer.points.clear();
    Answer { points: std::mem::take(&mut answer.points), ..Answer::default() }
}

/// The question's own threat, if it has one, and then the team's other enemies.
pub(crate) fn list_threats(team: &Team, question: &Question, threats: &mut Vec<Vec3>) {
    let main = (question.purpose != Purpose::Route).then_some(question.target);
    let known = team.board.enemies.contacts().iter().map(|contact| contact.position);
    threats.clear();
    threats.extend(main);
    threats.extend(known.filter(|&at| !main.is_some_and(|main| main.is_within(SAME_THREAT, at))));
}

pub(crate) fn situation<'a>(
    ground: &'a Ground,
    team: &'a Team,
    question: &Question,
    threats: &'a [Vec3],
) -> Situation<'a, Ground> {
    let situation = Situation::new(ground, question.from).threats(threats).layers(&team.map);
    let situation =
        question.facing.flat().direction().into_iter().fold(situation, Situation::threat_facing);
    match question.member {
        Some(member) => situation.sharing(&team.board, member),
        None => situation,
    }
}
