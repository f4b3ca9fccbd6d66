//! Asking a team, at once or under the budget.

use std::mem::MaybeUninit;

use enfilade::game::{Purpose, Question, TeamId, Ticket};

use crate::answer::EnfAnswer;
use crate::error::{EnfStatus, Failure};
use crate::memory::given;
use crate::team::EnfTeam;
use crate::values::{EnfBool, EnfVec3, RESERVED, check_reserved, choose};
use crate::world::EnfWorld;

/// What a question is after.
#[repr(u32)]
pub enum EnfPurpose {
    /// The cheapest way to the target.
    Route = 0,
    /// Somewhere to hide from the target, within `range` on foot; 10 m by default.
    Cover = 1,
    /// A line of fire at the target's side or back, within `range` of it; 15 m by default.
    Flank = 2,
    /// Somewhere within 8 m to shoot the target from, at about `range`; 15 m by default.
    FiringPosition = 3,
    /// Somewhere further from the target and out of its sight, within `range` on foot; 12 m by default.
    Retreat = 4,
}

const PURPOSES: [(u32, Purpose); 5] = [
    (EnfPurpose::Route as u32, Purpose::Route),
    (EnfPurpose::Cover as u32, Purpose::Cover),
    (EnfPurpose::Flank as u32, Purpose::Flank),
    (EnfPurpose::FiringPosition as u32, Purpose::FiringPosition),
    (EnfPurpose::Retreat as u32, Purpose::Retreat),
];

/// Where to go, and by which way. The team's other known enemies count as threats too.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnfQuestion {
    /// An `EnfPurpose`.
    pub purpose: u32,
    /// Where the one who asks is standing.
    pub from: EnfVec3,
    /// A route's goal, or else the feet of the main threat.
    pub target: EnfVec3,
    /// The way that the threat faces. If it is zero, the threat faces the one who asks.
    pub facing: EnfVec3,
    /// Metres, as the purpose says.
    pub range: f32,
    /// The radius in metres of the body that is to go. With 0, the default, it is the level's own.
    pub radius: f32,
    /// Whether a route to a goal that cannot be reached leads as near as it can.
    pub partial: EnfBool,
    /// Whether the position is reserved for `member`, and those of other members are passed over.
    pub has_member: EnfBool,
    /// The game's number for the one who asks.
    pub member: u32,
    pub reserved: [u32; 8],
}

/// A question that was submitted, until it is collected or cancelled.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnfTicket {
    pub world: EnfWorld,
    pub id: u64,
}

fn checked(question: Option<&EnfQuestion>) -> Result<Question, Failure> {
    let given = given(question, "question")?;
    check_reserved(given.reserved, "enf_default_question")?;
    let purpose = choose("purpose", given.purpose, &PURPOSES)?;
    let mut question = Question::new(purpose, given.from.into(), given.target.into());
    question.facing = given.facing.into();
    question.range = given.range;
    question.radius = given.radius;
    question.partial = given.partial != 0;
    question.member = (given.has_member != 0).then_some(given.member);
    Ok(question)
}

/// A question with the default range for an `EnfPurpose`. A wrong purpose is refused when it is asked.
#[unsafe(no_mangle)]
pub extern "C" fn enf_default_question(
    purpose: u32,
    from: EnfVec3,
    target: EnfVec3,
) -> EnfQuestion {
    let known = choose("purpose", purpose, &PURPOSES).unwrap_or_default();
    let Question { facing, range, radius, .. } = Question::new(known, from.into(), target.into());
    EnfQuestion {
        purpose,
        from,
        target,
        facing: facing.into(),
        range,
        radius,
        partial: 0,
        has_member: 0,
        member: 0,
        reserved: RESERVED,
    }
}

/// Fills `answer` now, however long that takes. Finding no route or no position is an answer, not a failure.
#[unsafe(no_mangle)]
pub extern "C" fn enf_team_ask(
    team: EnfTeam,
    question: Option<&EnfQuestion>,
    answer: EnfAnswer,
) -> EnfStatus {
    team.world.call(|world| {
        let question = checked(question)?;
        answer.with(|held| {
            world.ask(TeamId(team.id), question, &mut held.answer)?;
            held.world = Some(team.world);
            Ok(())
        })
    })
}

/// Queues a question for `enf_world_update`, which takes them in turn.
#[unsafe(no_mangle)]
pub extern "C" fn enf_team_submit(
    team: EnfTeam,
    question: Option<&EnfQuestion>,
    ticket: Option<&mut MaybeUninit<EnfTicket>>,
) -> EnfStatus {
    team.world.get(ticket, "ticket", |world| {
        let id = world.submit(TeamId(team.id), checked(question)?)?.0;
        Ok(EnfTicket { world: team.world, id })
    })
}

/// Fills `answer` and spends the ticket, or stores false while the question waits.
///
/// If an obstacle has covered an end of the route meanwhile, that failure spends the ticket too.
#[unsafe(no_mangle)]
pub extern "C" fn enf_ticket_collect(
    ticket: EnfTicket,
    answer: EnfAnswer,
    is_done: Option<&mut MaybeUninit<EnfBool>>,
) -> EnfStatus {
    ticket.world.get(is_done, "is_done", |world| {
        answer.with(|held| {
            let is_done = world.collect(Ticket(ticket.id), &mut held.answer)?;
            if is_done {
                held.world = Some(ticket.world);
            }
            Ok(is_done.into())
        })
    })
}

/// Drops a question, answered or not.
#[unsafe(no_mangle)]
pub extern "C" fn enf_ticket_cancel(ticket: EnfTicket) -> EnfStatus {
    ticket.world.change(|world| world.cancel(Ticket(ticket.id)))
}
