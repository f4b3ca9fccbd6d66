//! Answering one question, at once or a little each frame.

use enfilade_mesh::{Footing, Spot};
use enfilade_nav::{Graph, Places, Revision, Status, Vec3};
use enfilade_tactics::{
    Blackboard, EyeHeights, Outcome, Pick, Picker, PositionQuery, Situation, Stance,
};

use crate::bodies::Grounds;
use crate::danger::Danger;
use crate::routing::{Errand, Routing};
use crate::view::{STEPS_TO_LAY_A_PLACE, View};
use crate::{Answer, AnswerStatus, GameError, Purpose, Question};

/// The steps that taking up a question is counted as.
const STEPS_TO_BEGIN: usize = 25;

/// A position is judged against this many threats at most: the question's own, and those nearest to the one who asks.
const MOST_JUDGED_THREATS: usize = 8;

/// A known enemy within this many metres of the question's threat is that threat.
const SAME_THREAT: f32 = 1.5;

/// How many position queries are kept, since making one allocates.
const MOST_QUERIES: usize = 32;

/// A question begins again so many times as soon as a change touches its search. After that it goes on, and only its route is checked.
const EAGER_RESTARTS: u32 = 2;

/// After so many it gives the part of its route that is still open, since all other queries wait behind it.
const MAX_RESTARTS: u32 = 6;

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Fresh,
    Tracing,
    Picking {
        has_begun: bool,
    },
    Routing {
        pick: Option<Pick>,
        to: Vec3,
        is_short: bool,
    },
}

/// A checked question, and what its team knows.
pub(crate) struct Case<'a> {
    pub(crate) question: &'a Question,
    pub(crate) grounds: &'a Grounds,
    pub(crate) danger: &'a mut Danger,
    pub(crate) board: &'a mut Blackboard,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solver {
    stage: Stage,
    restarts: u32,
    /// Where the one who asks stands, if it has any ground.
    start: Option<Spot>,
    /// That of all the grounds, when the question began.
    began_on: u64,
    /// Those of its own ground and of the team's costs, when the search last looked.
    seen: [Revision; 2],
    queries: Vec<(Purpose, f32, PositionQuery)>,
    picker: Picker,
    routing: Routing,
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
        let view = case.grounds.view_of(case.question);
        if !self.is_busy() {
            self.begin(case, &view);
            *budget = budget.saturating_sub(STEPS_TO_BEGIN + 2 * case.danger.threats.len()).max(1);
        }
        let has_changed = self.began_on != case.grounds.revision;
        let Some(start) = self.start else {
            return Ok(self.give_up(case, AnswerStatus::Unreachable, answer));
        };
        let question = Question { from: start.position(), ..*case.question };
        if matches!(self.stage, Stage::Tracing) {
            if has_changed && self.restarts < EAGER_RESTARTS {
                return Ok(self.restart());
            }
            if !case.danger.trace(&case.grounds.base, budget) {
                return Ok(false);
            }
            self.stage = Stage::Picking { has_begun: false };
        }
        if let Stage::Picking { has_begun } = self.stage {
            self.stage = match question.purpose {
                Purpose::Route => match goal_of(&view, &question, start) {
                    Some((to, is_short)) => Stage::Routing { pick: None, to, is_short },
                    None => return Ok(self.give_up(case, AnswerStatus::Unreachable, answer)),
                },
                _ => match self.pick(case, &view, &question, has_begun, budget) {
                    Outcome::OutOfBudget => {
                        self.stage = Stage::Picking { has_begun: true };
                        return Ok(false);
                    }
                    Outcome::Nowhere => {
                        return Ok(self.give_up(case, AnswerStatus::Nowhere, answer));
                    }
                    Outcome::Found(pick) => {
                        Stage::Routing { pick: Some(pick), to: pick.position, is_short: false }
                    }
                },
            };
            self.routing.reset();
            self.seen = [view.changes().revision(), case.danger.map.costs().changes().revision()];
        }
        self.route(case, &view, &question, budget, answer)
    }

    fn restart(&mut self) -> bool {
        (self.stage, self.restarts) = (Stage::Fresh, self.restarts + 1);
        false
    }

    /// Answers with no route.
    fn give_up(&self, case: &mut Case, status: AnswerStatus, answer: &mut Answer) -> bool {
        let from = self.start.map_or(case.question.from, Spot::position);
        answer.begin(Question { from, ..*case.question }, status, &case.danger.threats);
        case.question.member.iter().for_each(|&member| case.board.release(member));
        true
    }

    /// The threats are the question's own, if it has one, and then the team's other enemies, nearest first.
    fn begin(&mut self, case: &mut Case, view: &View) {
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
        case.danger.aim(&case.grounds.base);
        self.start = view.ground(case.question.from, None).map(|footing| footing.spot);
        (self.stage, self.began_on) = (Stage::Tracing, case.grounds.revision);
    }

    fn pick(
        &mut self,
        case: &Case,
        view: &View,
        question: &Question,
        has_begun: bool,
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
        let (situation, price) =
            (situation(view, case.board, question, &case.danger.threats), view.prices().candidate);
        let (allowed, laid) = ((*budget / price).max(1), view.places_laid());
        let before = if has_begun { self.picker.candidates().len() } else { 0 };
        let outcome = match has_begun {
            false => self.picker.begin(query, &situation, allowed),
            true => self.picker.resume(query, &situation, allowed),
        };
        let spent = (self.picker.candidates().len() - before) * price
            + (view.places_laid() - laid) * STEPS_TO_LAY_A_PLACE;
        *budget = if outcome == Outcome::OutOfBudget { 0 } else { budget.saturating_sub(spent) };
        outcome
    }

    /// Since a position was judged, an obstacle may have changed what it is good for.
    fn still_holds(&self, case: &Case, ground: &View, question: &Question, pick: Pick) -> bool {
        let eyes = EyeHeights::default();
        let start = ground.place_at(question.from).unwrap_or_default();
        let is_seen = |stance| {
            let watcher = question.target.raised(eyes.of(Stance::Standing));
            ground.sees(pick.position.raised(eyes.of(stance)), watcher)
        };
        let serves = || match question.purpose {
            Purpose::Flank | Purpose::FiringPosition => is_seen(Stance::Standing),
            _ => pick.attempt > 0 || !is_seen(pick.stance),
        };
        self.began_on == case.grounds.revision
            || ground.is_open(pick.place)
                && ground.may_connect(start, pick.place)
                && pick.can_fire == is_seen(Stance::Standing)
                && serves()
    }

    /// Whether the ground or the costs have changed, since the last look, where the search has been.
    fn is_disturbed(&mut self, case: &Case, view: &View) -> bool {
        let logs = [view.changes(), case.danger.map.costs().changes()];
        let seen = std::mem::replace(&mut self.seen, logs.map(|log| log.revision()));
        let touches = |rank: usize| {
            logs[rank]
                .since(seen[rank])
                .is_none_or(|mut all| all.any(|it| self.routing.has_reached(it)))
        };
        touches(0) || touches(1)
    }

    fn route(
        &mut self,
        case: &mut Case,
        view: &View,
        question: &Question,
        budget: &mut usize,
        answer: &mut Answer,
    ) -> Result<bool, GameError> {
        let Stage::Routing { pick, to, is_short } = self.stage else { return Ok(false) };
        let is_taken = |pick: Pick| {
            question.member.is_some_and(|member| !case.board.is_free_for(member, pick.position))
        };
        let is_stale = pick.is_some_and(|pick| !self.still_holds(case, view, question, pick));
        if pick.is_some_and(is_taken)
            || (is_stale && self.restarts < MAX_RESTARTS)
            || (self.restarts < EAGER_RESTARTS && self.is_disturbed(case, view))
        {
            return Ok(self.restart());
        }
        let costs = case.danger.map.costs();
        let errand = Errand {
            from: question.from,
            to,
            partial: question.partial,
            costs: Some(costs),
            radius: question.radius,
        };
        let has_changed = self.began_on != case.grounds.revision;
        let outcome = self.routing.work(view, errand, budget);
        let is_found = matches!(outcome, Ok(Status::Complete | Status::Partial));
        let blocked = (is_found && has_changed).then(|| self.routing.first_blocked(view)).flatten();
        let status = match outcome {
            Ok(Status::OutOfBudget) => return Ok(false),
            _ if blocked.is_some() && self.restarts < MAX_RESTARTS => return Ok(self.restart()),
            _ if blocked.is_some() || is_stale => AnswerStatus::Partial,
            Ok(Status::Complete) if !is_short && pick.is_none_or(|pick| pick.attempt == 0) => {
                AnswerStatus::Complete
            }
            Ok(Status::Complete | Status::Partial) => AnswerStatus::Partial,
            // A change under a paused search can lose it the way, or cover an end.
            Ok(Status::Unreachable) | Err(_) if has_changed && self.restarts < 8 * MAX_RESTARTS => {
                return Ok(self.restart());
            }
            Ok(Status::Unreachable) | Err(_) => {
                return Ok(self.give_up(case, AnswerStatus::Unreachable, answer));
            }
        };
        let route = self.routing.route();
        answer.begin(*question, status, &case.danger.threats);
        let last = blocked.unwrap_or(usize::MAX);
        answer.points.extend(route.points().iter().take(last.saturating_add(1)));
        answer.links.extend(route.links().iter().take_while(|link| link.0 < last));
        let pick = pick.filter(|_| blocked.is_none());
        let legs = answer.walks().flat_map(|points| points.windows(2));
        let walks: f64 =
            legs.map(|leg| costs.along(view, leg) + view.toll_along(leg[0], leg[1])).sum();
        let links: f64 =
            answer.links.iter().map(|(_, link)| link.length() + view.link_toll(link)).sum();
        (answer.length, answer.cost) = (answer.measure(), walks + links + 0.0);
        *budget = budget.saturating_sub(answer.length as usize * view.prices().metre);
        if let Some(pick) = pick {
            (answer.stance, answer.can_fire) = (pick.stance, pick.can_fire);
        }
        match (question.member, pick) {
            (Some(member), Some(pick)) => _ = case.board.reserve(member, pick.position),
            (Some(member), None) => case.board.release(member),
            (None, _) => {}
        }
        Ok(true)
    }
}

/// Where a route is to end, and whether that is short of its goal. It is `None` if there can be no route.
fn goal_of(view: &View, question: &Question, start: Spot) -> Option<(Vec3, bool)> {
    let Question { target, partial, .. } = *question;
    let footing = view.ground(target, Some(start));
    let is_near = |Footing { spot, .. }: &Footing| match view {
        View::Tiles(tiles) => tiles.is_near(target, spot.position()),
        View::Mesh(lattice, ..) => lattice.mesh().is_near(target, *spot),
    };
    if !partial {
        // The near side of a large crate may be far from the goal, and another side near enough.
        let footing = footing.filter(is_near).or_else(|| view.ground(target, None).filter(is_near));
        return footing.map(|footing| (footing.spot.position(), false));
    }
    Some(match (view, footing) {
        // The mesh knows the nearest point that can be reached, which saves the search a flood.
        (View::Mesh(lattice, ..), _)
            if footing.is_none_or(|it| !lattice.mesh().may_connect(start, it.spot)) =>
        {
            (
                lattice
                    .mesh()
                    .nearest_reachable(start, footing.map_or(target, |it| it.spot.position()))
                    .position(),
                true,
            )
        }
        (_, Some(footing)) => (footing.spot.position(), footing.is_short),
        (_, None) => (target.flat(), true),
    })
}

pub(crate) fn situation<'a, 'b>(
    ground: &'a View<'b>,
    board: &'a Blackboard,
    question: &Question,
    threats: &'a [Vec3],
) -> Situation<'a, View<'b>> {
    let threats = &threats[..threats.len().min(MOST_JUDGED_THREATS)];
    let situation = Situation::new(ground, question.from).threats(threats);
    let situation =
        question.facing.flat().direction().into_iter().fold(situation, Situation::threat_facing);
    match question.member {
        Some(member) => situation.sharing(board, member),
        None => situation,
    }
}
