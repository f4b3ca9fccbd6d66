//! Holding an answer, reading it, and reading why.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Mutex;

use enfilade::game::{Answer, AnswerStatus};
use enfilade::tactics::Stance;

use crate::error::{EnfStatus, Failure, guard};
use crate::handles::Table;
use crate::memory::{Buffer, given};
use crate::values::{EnfBool, EnfVec3};
use crate::world::EnfWorld;

static ANSWERS: Table<Mutex<HeldAnswer>> = Table::new("answer");

#[derive(Default)]
pub(crate) struct HeldAnswer {
    pub(crate) answer: Answer,
    /// The one that filled it last. Another may have a team of the same number, and would explain it wrongly.
    pub(crate) world: Option<EnfWorld>,
}

/// Room for a position and the way there. Reuse one, and a question allocates nothing once the world is warm.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnfAnswer {
    pub id: u64,
}

impl EnfAnswer {
    pub(crate) fn with<R>(
        self,
        work: impl FnOnce(&mut HeldAnswer) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        ANSWERS.with(self.id, work)
    }
}

/// How a question ended.
#[repr(u32)]
pub enum EnfAnswerStatus {
    /// The goal cannot be reached, and there is no route. A new answer says so too.
    Unreachable = 0,
    /// The route leads to the goal, or to the position that was chosen.
    Complete = 1,
    /// The next best: short of the goal, a flank that is only as far round as can be, or a retreat that is in sight.
    Partial = 2,
    /// No position suits.
    Nowhere = 3,
}

/// How a body holds itself.
#[repr(u32)]
pub enum EnfStance {
    Standing = 0,
    Crouching = 1,
    Prone = 2,
}

/// All of an answer but its points.
#[repr(C)]
pub struct EnfSummary {
    /// The route's length in metres.
    pub length: f64,
    /// Its length, and what the team's layers added to that.
    pub cost: f64,
    pub status: EnfAnswerStatus,
    /// Where the route ends, or zero if there is none.
    pub position: EnfVec3,
    /// The highest stance that hides the position from the threat; standing if none does, and for a plain route.
    pub stance: EnfStance,
    /// Whether standing up there gives a line of fire to the threat.
    pub can_fire: EnfBool,
    pub reserved: [u32; 8],
}

fn summarise(answer: &Answer) -> EnfSummary {
    EnfSummary {
        length: answer.length(),
        cost: answer.cost(),
        status: match answer.status() {
            AnswerStatus::Complete => EnfAnswerStatus::Complete,
            AnswerStatus::Partial => EnfAnswerStatus::Partial,
            AnswerStatus::Nowhere => EnfAnswerStatus::Nowhere,
            _ => EnfAnswerStatus::Unreachable,
        },
        position: answer.position().unwrap_or_default().into(),
        stance: match answer.stance() {
            Stance::Standing => EnfStance::Standing,
            Stance::Crouching => EnfStance::Crouching,
            Stance::Prone => EnfStance::Prone,
        },
        can_fire: answer.can_fire().into(),
        reserved: [0; 8],
    }
}

/// Makes an empty answer, which any world can fill.
#[unsafe(no_mangle)]
pub extern "C" fn enf_answer_create(answer: Option<&mut MaybeUninit<EnfAnswer>>) -> EnfStatus {
    guard(|| {
        given(answer, "answer")?.write(EnfAnswer { id: ANSWERS.insert(Mutex::default()) });
        Ok(())
    })
}

/// Frees an answer.
#[unsafe(no_mangle)]
pub extern "C" fn enf_answer_free(answer: EnfAnswer) -> EnfStatus {
    guard(|| ANSWERS.remove(answer.id))
}

/// Gives how the question ended, where, and at what cost.
#[unsafe(no_mangle)]
pub extern "C" fn enf_answer_summary(
    answer: EnfAnswer,
    summary: Option<&mut MaybeUninit<EnfSummary>>,
) -> EnfStatus {
    guard(|| {
        given(summary, "summary")?.write(answer.with(|held| Ok(summarise(&held.answer)))?);
        Ok(())
    })
}

/// Gives points to walk between in straight lines, with both ends. There are none unless it is complete or partial.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_answer_points(
    answer: EnfAnswer,
    buffer: *mut EnfVec3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> EnfStatus {
    guard(|| {
        // SAFETY: by the header's rule, there is room for `capacity` points.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        answer.with(|held| buffer.fill(held.answer.points().iter().map(|&point| point.into())))
    })
}

/// Judges one of this world's answers again, and gives the reasons as text. The count includes the final zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_world_explain(
    world: EnfWorld,
    answer: EnfAnswer,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> EnfStatus {
    world.call(|it| {
        // SAFETY: by the header's rule, there is room for `capacity` characters.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        answer.with(|held| {
            if held.world != Some(world) {
                return Err(EnfStatus::BadHandle.because("this world did not fill that answer"));
            }
            buffer.fill_text(&it.explain(&held.answer)?.to_string())
        })
    })
}
