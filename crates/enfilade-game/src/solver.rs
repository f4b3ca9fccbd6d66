//! Answering one question, at once or a little each frame.

use enfilade_level::{Ground, GroundSearch};
use enfilade_nav::{Graph, Places, Revision, RouteRequest, Router, Search, Status, Vec3};
use enfilade_tactics::{
    Blackboard, EyeHeights, Outcome, Pick, Picker, PositionQuery, Situation, Stance,
};

use crate::danger::Danger;
use crate::{Answer, AnswerStatus, GameError, Purpose, Question};

/// Judging a position casts rays, and takes about as long as searching this many places.
const STEPS_A_CANDIDATE: usize = 25;

/// And smoothing a route takes about this many for each place on it.
const STEPS_TO_SMOOTH_A_PLACE: usize = 20;

/// A position is judged against this many threats at most: the question's own, and those nearest to the one who asks.
const MOST_JUDGED_THREATS: usize = 8;

/// A known enemy within this many metres of the question's threat is that threat.
const SAME_THREAT: f32 = 1.5;

/// How many position queries are kept, since making one allocates.
const MOST_QUERIES: usize = 32;

/// A question that has had to begin again so often is finished in one go, since all the others wait behind it.
const MOST_RESTARTS: u32 = 4;

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Fresh,
    Tracing,
    Picking,
    Routing {
        pick: Option<Pick>,
        has_begun: bool,
    },
}

/// A checked question, and what its team knows.
pub(crate) struct Case<'a> {
    pub(crate) question: Question,
    pub(crate) ground: &'a Ground,
    pub(crate) danger: &'a mut Danger,
    pub(crate) board: &'a mut Blackboard,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solver {
    stage: Stage,
    restarts: u32,
    /// The ground's, when the question began.
    revision: Revision,
    queries: Vec<(Purpose, f32, PositionQuery)>,
    picker: Picker,
    router: Router<GroundSearch>,
}

impl Solver {
    /// Drops the question that it was working on.
    pub(crate) fn reset(&mut self) {
        (self.stage, self.restarts) = (Stage::Fresh, 0);
    }

    pub(crate) fn is_busy(&self) -> bool {
        !matches!(self.stage, Stage::Fresh)
    }

    /// Spends steps of `budget`, and says whether `answer` is now filled.
    pub(crate) fn work(
        &mut self,
        case: &mut Case,
        budget: &mut usize,
        answer: &mut Answer,
    ) -> Result<bool, GameError> {
        let mut unlimited = usize::MAX;
        let budget = match self.restarts >= MOST_RESTARTS && std::mem::take(budget) > 0 {
            true => &mut unlimited,
            false => budget,
        };
        if !self.is_busy() {
            self.begin(case);
            *budget =
                budget.saturating_sub(STEPS_A_CANDIDATE + 2 * case.danger.threats.len()).max(1);
        }
        let is_fresh = matches!(self.stage, Stage::Tracing);
        if is_fresh {
            if self.revision != case.ground.changes().revision() {
                (self.stage, self.restarts) = (Stage::Fresh, self.restarts + 1);
                return Ok(false);
            }
            if !case.danger.trace(case.ground, budget) {
                return Ok(false);
            }
            self.stage = match case.question.purpose {
                Purpose::Route => Stage::Routing { pick: None, has_begun: false },
                _ => Stage::Picking,
            };
        }
        if matches!(self.stage, Stage::Picking) {
            match self.pick(case, is_fresh, budget) {
                Outcome::OutOfBudget => return Ok(false),
                Outcome::Nowhere => {
                    answer.begin(case.question, AnswerStatus::Nowhere, &case.danger.threats);
                    case.question.member.iter().for_each(|&member| case.board.release(member));
                    return Ok(true);
                }
                Outcome::Found(pick) => {
                    self.stage = Stage::Routing { pick: Some(pick), has_begun: false };
                }
            }
        }
        let Stage::Routing { pick, has_begun } = self.stage else { return Ok(false) };
        if pick.is_some_and(|pick| !self.still_holds(case, pick)) {
            (self.stage, self.restarts) = (Stage::Fresh, self.restarts + 1);
            return Ok(false);
        }
        self.stage = Stage::Routing { pick, has_begun: true };
        let is_done = self.route(case, pick, has_begun, budget, answer)?;
        match (case.question.member.filter(|_| is_done), pick) {
            (Some(member), Some(pick)) => _ = case.board.reserve(member, pick.position),
            (Some(member), None) => case.board.release(member),
            (None, _) => {}
        }
        Ok(is_done)
    }

    /// The threats are the question's own, if it has one, and then the team's other enemies, nearest first.
    fn begin(&mut self, case: &mut Case) {
        let main = (case.question.purpose != Purpose::Route).then_some(case.question.target);
        let known = case.board.enemies.contacts().iter().map(|contact| contact.position);
        let others = known.filter(|&at| !main.is_some_and(|main| main.is_within(SAME_THREAT, at)));
        let threats = &mut case.danger.threats;
        threats.clear();
        threats.extend(main.into_iter().chain(others));
        if main.is_some() {
            let gap = |at: &Vec3| (*at - case.question.from).length_squared();
            threats[1..].sort_unstable_by_key(|at| [gap(at), at.x, at.y, at.z].map(f32::to_bits));
        }
        case.danger.aim(case.ground);
        (self.stage, self.revision) = (Stage::Tracing, case.ground.changes().revision());
    }

    fn pick(&mut self, case: &Case, is_fresh: bool, budget: &mut usize) -> Outcome {
        let Question { purpose, range, .. } = case.question;
        let is_it = |kept: &(Purpose, f32, PositionQuery)| (kept.0, kept.1) == (purpose, range);
        if !self.queries.iter().any(is_it) {
            self.queries.truncate(MOST_QUERIES - 1);
            self.queries.extend(purpose.query(range).map(|query| (purpose, range, query)));
        }
        let Some((.., query)) = self.queries.iter().find(|kept| is_it(kept)) else {
            return Outcome::Nowhere;
        };
        let situation = situation(case.ground, case.board, &case.question, &case.danger.threats);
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

    /// Since a position was judged, somebody may have reserved it, or an obstacle may have changed what it is good for.
    fn still_holds(&self, case: &Case, pick: Pick) -> bool {
        let (Case { question, ground, .. }, eyes) = (case, EyeHeights::default());
        let start = ground.place_at(question.from).unwrap_or_default();
        let is_seen = |stance| {
            let watcher = question.target.raised(eyes.of(Stance::Standing));
            ground.sees(pick.position.raised(eyes.of(stance)), watcher)
        };
        let serves = || match question.purpose {
            Purpose::Flank | Purpose::FiringPosition => is_seen(Stance::Standing),
            _ => pick.attempt > 0 || !is_seen(pick.stance),
        };
        question.member.is_none_or(|member| case.board.is_free_for(member, pick.position))
            && (self.revision == ground.changes().revision()
                || ground.is_open(pick.place)
                    && ground.may_connect(start, pick.place)
                    && pick.can_fire == is_seen(Stance::Standing)
                    && serves())
    }

    fn route(
        &mut self,
        case: &Case,
        pick: Option<Pick>,
        has_begun: bool,
        budget: &mut usize,
        answer: &mut Answer,
    ) -> Result<bool, GameError> {
        let (question, ground, costs) = (case.question, case.ground, case.danger.map.costs());
        let goal = pick.map_or(question.target, |pick| pick.position);
        let request = RouteRequest::new(question.from, goal).radius(question.radius).costs(costs);
        let request = if question.partial { request.partial() } else { request };
        let request = request.budget((*budget).max(1));
        let before = if has_begun { self.router.search().expanded() } else { 0 };
        let route = match has_begun {
            true => self.router.resume(ground, &request)?,
            false => self.router.route(ground, &request)?,
        };
        let status = match route.status() {
            Status::Complete if pick.is_none_or(|pick| pick.attempt == 0) => AnswerStatus::Complete,
            Status::Complete | Status::Partial => AnswerStatus::Partial,
            Status::Unreachable => AnswerStatus::Unreachable,
            Status::OutOfBudget => {
                // A search that had to begin again counts from 0.
                self.restarts += u32::from(self.router.search().expanded() <= before);
                *budget = 0;
                return Ok(false);
            }
        };
        answer.begin(question, status, &case.danger.threats);
        answer.points.extend_from_slice(route.points());
        (answer.length, answer.cost) = (route.length(), costs.along(ground, route.points()));
        if let Some(pick) = pick {
            (answer.stance, answer.can_fire) = (pick.stance, pick.can_fire);
        }
        let expanded = self.router.search().expanded();
        let smoothing = self.router.search().path().len() * STEPS_TO_SMOOTH_A_PLACE;
        *budget =
            budget.saturating_sub(expanded.checked_sub(before).unwrap_or(expanded) + smoothing);
        Ok(true)
    }
}

pub(crate) fn situation<'a>(
    ground: &'a Ground,
    board: &'a Blackboard,
    question: &Question,
    threats: &'a [Vec3],
) -> Situation<'a, Ground> {
    let threats = &threats[..threats.len().min(MOST_JUDGED_THREATS)];
    let situation = Situation::new(ground, question.from).threats(threats);
    let situation =
        question.facing.flat().direction().into_iter().fold(situation, Situation::threat_facing);
    match question.member {
        Some(member) => situation.sharing(board, member),
        None => situation,
    }
}
