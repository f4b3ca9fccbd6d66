//! What a designer puts on a level.

/// Something that a designer put on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The blue base, or one cell of it.
    BlueBase,
    /// The orange base, or one cell of it.
    OrangeBase,
    /// A place that bots walk to, numbered from 1 to 9.
    Destination(u8),
    /// A health kit.
    HealthKit,
    /// A power-up.
    PowerUp,
    /// A door, open at the start.
    Door,
}

impl Mark {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::BlueBase => "blue base",
            Self::OrangeBase => "orange base",
            Self::Destination(_) => "destination",
            Self::HealthKit => "health kit",
            Self::PowerUp => "power-up",
            Self::Door => "door",
        }
    }

    pub(crate) fn is_base(self) -> bool {
        matches!(self, Self::BlueBase | Self::OrangeBase)
    }

    /// Whether they are the same, but for a number.
    pub(crate) fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    pub(crate) fn is_site(self) -> bool {
        matches!(self, Self::BlueBase | Self::OrangeBase | Self::Destination(_))
    }

    /// An item has one cell, however large it is drawn.
    pub(crate) fn is_item(self) -> bool {
        matches!(self, Self::HealthKit | Self::PowerUp)
    }

    /// The mark that an object called `name` stands for.
    ///
    /// Case and separators do not count, nor does the number that an editor adds to a copy: `HealthKit.001`, `power_up (2)`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let (words, numbers) =
            name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
        if numbers.contains(char::is_alphabetic) {
            return None;
        }
        match words.replace(|c: char| !c.is_alphabetic(), "").as_str() {
            "bluebase" => Some(Self::BlueBase),
            "orangebase" => Some(Self::OrangeBase),
            "healthkit" => Some(Self::HealthKit),
            "powerup" => Some(Self::PowerUp),
            "destination" => {
                let number = numbers.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
                (1..=9).contains(&number).then_some(Self::Destination(number))
            }
            _ => None,
        }
    }
}
