//! Questions that are answered at once, and those that wait for a share of a frame.

use std::collections::VecDeque;

use crate::error::{finite, up_to};
use crate::solver::{Case, Solver};
use crate::team::Team;
use crate::{Answer, GameError, Purpose, Question, TeamId, World};

/// A question that was [submitted](World::submit), until its answer is collected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(pub u64);

/// Both lists are in the order of their tickets.
#[derive(Clone, Debug)]
pub(crate) struct Desk {
    budget: usize,
    waiting: VecDeque<(Ticket, TeamId, Question)>,
    done: VecDeque<(Ticket, Result<Answer, GameError>)>,
    /// Buffers for answers to come.
    spare: Vec<Answer>,
    /// Works on the first that is waiting.
    patient: Solver,
    prompt: Solver,
}

impl Default for Desk {
    fn default() -> Self {
        let (waiting, done, spare, patient, prompt) = Default::default();
        Self { budget: World::DEFAULT_BUDGET, waiting, done, spare, patient, prompt }
    }
}

impl World {
    /// The most questions that may be waiting or uncollected.
    pub const MAX_TICKETS: usize = 100_000;

    /// The steps that a frame spends on questions unless [told otherwise](Self::set_budget).
    pub const DEFAULT_BUDGET: usize = 20_000;

    /// Answers a question now, however long that takes.
    pub fn ask(
        &mut self,
        team: TeamId,
        question: Question,
        answer: &mut Answer,
    ) -> Result<(), GameError> {
        let (question, ground, mut budget) = (self.checked(question)?, &self.ground, usize::MAX);
        let Team { dangers, board } = self.teams.get_mut(&team).ok_or(team.unknown())?;
        let mut case = Case { question, ground, danger: dangers.for_asking(), board };
        self.desk.prompt.reset();
        self.desk.prompt.work(&mut case, &mut budget, answer)?;
        answer.team = Some(team);
        Ok(())
    }

    /// Queues a question for [`update`](Self::update), which takes them in turn. It is answered by what the team knows when its turn comes.
    pub fn submit(&mut self, team: TeamId, question: Question) -> Result<Ticket, GameError> {
        let question = self.team(team).and(self.checked(question))?;
        if self.desk.waiting.len() + self.desk.done.len() >= Self::MAX_TICKETS {
            return Err(GameError::TooManyTickets);
        }
        let ticket = Ticket(self.next_number());
        self.desk.waiting.push_back((ticket, team, question));
        Ok(ticket)
    }

    /// Fills `answer` and spends the ticket, or gives false while the question waits.
    ///
    /// If an obstacle has covered an end since it was submitted, that error spends the ticket too.
    pub fn collect(&mut self, ticket: Ticket, answer: &mut Answer) -> Result<bool, GameError> {
        match self.desk.take_done(ticket) {
            Some(done) => self.desk.spare.push(std::mem::replace(answer, done?)),
            None => return self.desk.rank_of(ticket).map(|_| false),
        }
        Ok(true)
    }

    /// Drops a question, answered or not.
    pub fn cancel(&mut self, ticket: Ticket) -> Result<(), GameError> {
        let desk = &mut self.desk;
        if let Some(done) = desk.take_done(ticket) {
            desk.spare.extend(done);
            return Ok(());
        }
        let rank = desk.rank_of(ticket)?;
        desk.waiting.remove(rank);
        if rank == 0 {
            desk.patient.reset();
        }
        Ok(())
    }

    /// Sets the steps that each [`update`](Self::update) spends on waiting questions.
    ///
    /// Searching a place is a step, and the other work is counted to match: judging a position is 25.
    /// A frame may overspend by smoothing one route, or by tracing one threat's lines of fire.
    pub fn set_budget(&mut self, steps: usize) {
        self.desk.budget = steps;
    }

    pub(crate) fn work(&mut self) {
        let mut budget = self.desk.budget;
        while let Some(&(ticket, id, question)) = self.desk.waiting.front().filter(|_| budget > 0) {
            let mut answer = self.desk.spare.pop().unwrap_or_default();
            let outcome = self.checked(question).and_then(|question| {
                let Team { dangers, board } = self.teams.get_mut(&id).ok_or(id.unknown())?;
                if !self.desk.patient.is_busy() {
                    dangers.catch_up(&self.ground);
                }
                let danger = dangers.for_waiting();
                let mut case = Case { question, ground: &self.ground, danger, board };
                self.desk.patient.work(&mut case, &mut budget, &mut answer)
            });
            if matches!(outcome, Ok(false)) {
                self.desk.spare.push(answer);
            } else {
                self.desk.waiting.pop_front();
                self.desk.patient.reset();
                answer.team = Some(id);
                self.desk.done.push_back((ticket, outcome.map(|_| answer)));
            }
        }
        let busy = self.desk.waiting.front().filter(|_| self.desk.patient.is_busy()).map(|it| it.1);
        for (_, team) in self.teams.iter_mut().filter(|(id, _)| Some(**id) != busy) {
            team.dangers.catch_up(&self.ground);
        }
    }

    /// The question with its points on the ground.
    fn checked(&self, question: Question) -> Result<Question, GameError> {
        let is_goal = question.purpose == Purpose::Route;
        Ok(Question {
            from: self.footing("start", question.from)?,
            target: match is_goal {
                true => self.footing("goal", question.target)?,
                false => self.lowered("threat", question.target)?,
            },
            facing: finite("facing", question.facing)?,
            range: up_to("range", question.range, 200.0)?,
            radius: up_to("radius", question.radius, 100.0)?,
            ..question
        })
    }
}

impl Desk {
    fn take_done(&mut self, ticket: Ticket) -> Option<Result<Answer, GameError>> {
        let rank = self.done.binary_search_by_key(&ticket, |done| done.0).ok()?;
        self.done.remove(rank).map(|done| done.1)
    }

    fn rank_of(&self, ticket: Ticket) -> Result<usize, GameError> {
        let rank = self.waiting.binary_search_by_key(&ticket, |waiting| waiting.0);
        rank.map_err(|_| GameError::Unknown { kind: "ticket", number: ticket.0 })
    }
}
