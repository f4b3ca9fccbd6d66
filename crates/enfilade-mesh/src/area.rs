//! Kinds of ground, and what each costs to one query.

/// A kind of ground, such as road, mud or water. What each number means is the game's choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Area(u8);

impl Area {
    /// How many kinds there are.
    pub const COUNT: usize = 32;

    /// What is walkable unless it is marked as something else.
    pub const GROUND: Self = Self(0);

    /// The kind with this number, from 0 to 31.
    pub const fn new(number: u8) -> Option<Self> {
        if (number as usize) < Self::COUNT { Some(Self(number)) } else { None }
    }

    /// Its number, from 0 to 31.
    pub const fn number(self) -> u8 {
        self.0
    }
}
