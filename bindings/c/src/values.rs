//! The plain values that cross the boundary, and the checks that C's types cannot make.

use enfilade::nav::Vec3;

use crate::error::{EnfStatus, Failure};

/// 0 is false, and any other number is true. It is 32 bits wide so that every language lays it out alike.
pub type EnfBool = u32;

/// A point or a direction in metres, with y up. On tiles x is the column and z is the row.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnfVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<EnfVec3> for Vec3 {
    fn from(EnfVec3 { x, y, z }: EnfVec3) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3> for EnfVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

/// The end of every struct that comes in. A later field takes a word from the front, and gets its default from the
/// library even in a program that was built before it. The last word shows that the struct began as a default.
pub(crate) const RESERVED: [u32; 8] = [0, 0, 0, 0, 0, 0, 0, 0x454e_4621];

pub(crate) fn check_reserved(reserved: [u32; 8], constructor: &str) -> Result<(), Failure> {
    if reserved == RESERVED {
        return Ok(());
    }
    Err(EnfStatus::BadValue.because(format_args!(
        "start from `{constructor}`, and set only the fields that version {} has",
        env!("CARGO_PKG_VERSION")
    )))
}

/// What `number` stands for, among `choices` that are numbered as C knows them.
pub(crate) fn choose<T: Copy>(name: &str, number: u32, choices: &[(u32, T)]) -> Result<T, Failure> {
    let chosen = choices.iter().find(|choice| choice.0 == number);
    chosen.map(|choice| choice.1).ok_or_else(|| {
        let most = choices.len() - 1;
        EnfStatus::BadValue.because(format_args!("the {name} is {number}; give 0 to {most}"))
    })
}
