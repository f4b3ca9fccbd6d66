//! Questions that are answered at once, and those that wait for a share of a frame.

use std::collections::VecDeque;

use enfilade_nav::{Places, Terrain, Vec3};

use crate::error::{finite, up_to};
use crate::solver::{Case, Solver};
use crate::team::Team;
use crate::view::View;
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
        let (question, mut budget) = (self.checked(team, question)?, usize::MAX);
        let Team { dangers, board, .. } = self.teams.get_mut(&team).ok_or(team.unknown())?;
        let mut case = Case {
            question: &question,
            grounds: &self.grounds,
            danger: dangers.for_asking(),
            board,
        };
        self.desk.prompt.reset();
        self.desk.prompt.work(&mut case, &mut budget, answer)?;
        answer.team = Some(team);
        Ok(())
    }

    /// Queues a question for [`update`](Self::update), which takes them in turn. It is answered by what the team knows when its turn comes.
    pub fn submit(&mut self, team: TeamId, question: Question) -> Result<Ticket, GameError> {
        let question = self.checked(team, question)?;
        if self.desk.waiting.len() + self.desk.done.len() >= Self::MAX_TICKETS {
            return Err(GameError::TooManyTickets);
        }
        let ticket = Ticket(self.next_number());
        self.desk.waiting.push_back((ticket, team, question));
        Ok(ticket)
    }

    /// Fills `answer` and spends the ticket, or gives false while the question waits.
    ///
    /// If its team has been removed, that error spends the ticket too.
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
    /// Searching a square is a step, and all other work is counted to match, so a step takes about as long on any level.
    /// A frame may overspend by tracing one threat's lines of fire.
    pub fn set_budget(&mut self, steps: usize) {
        self.desk.budget = steps;
    }

    pub(crate) fn work(&mut self) {
        let mut budget = self.desk.budget;
        while let Some(&(ticket, id, question)) = self.desk.waiting.front().filter(|_| budget > 0) {
            let mut answer = self.desk.spare.pop().unwrap_or_default();
            let outcome = self.teams.get_mut(&id).ok_or(id.unknown()).and_then(
                |Team { dangers, board, .. }| {
                    if !self.desk.patient.is_busy() {
                        dangers.catch_up(&self.grounds.base);
                    }
                    let mut case = Case {
                        question: &question,
                        grounds: &self.grounds,
                        danger: dangers.for_waiting(),
                        board,
                    };
                    self.desk.patient.work(&mut case, &mut budget, &mut answer)
                },
            );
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
            team.dangers.catch_up(&self.grounds.base);
        }
    }

    /// The question with its body and its costs filled in. Its ends are put on the ground when its turn comes.
    fn checked(&mut self, team: TeamId, question: Question) -> Result<Question, GameError> {
        let (own, is_route) = (self.grounds.body, question.purpose == Purpose::Route);
        let question = Question {
            target: if is_route {
                question.target
            } else {
                self.lowered("threat", question.target)?
            },
            facing: finite("facing", question.facing)?,
            range: up_to("range", question.range, 200.0)?,
            radius: if question.radius == 0.0 { own.radius } else { question.radius },
            height: if question.height == 0.0 { own.height } else { question.height },
            areas: question.areas.or(Some(self.team(team)?.areas)),
            ..question
        };
        self.check_end("start", question.from, false)?;
        if is_route {
            self.check_end("goal", question.target, question.partial)?;
        }
        self.grounds.admit(question.radius, question.height).map(|()| question)
    }

    /// Refuses a point that is outside the level. On tiles, one in a wall is a mistake too, unless the way to its side will do.
    fn check_end(
        &self,
        name: &'static str,
        point: Vec3,
        may_be_walled: bool,
    ) -> Result<(), GameError> {
        let is_good = match self.grounds.plain() {
            View::Tiles(tiles) => tiles
                .base
                .place_at(finite(name, point)?)
                .is_some_and(|it| may_be_walled || tiles.bare(it) != Terrain::Wall),
            mesh @ View::Mesh(lattice, ..) => {
                mesh.ground(finite(name, point)?, None).is_some() || lattice.mesh().is_under(point)
            }
        };
        is_good.then_some(()).ok_or(GameError::OffGround { name, point })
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
