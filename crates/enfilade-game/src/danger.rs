//! A team's layers. It has them twice, so that a question which takes many frames sees them hold still.

use enfilade_level::Ground;
use enfilade_nav::Vec3;
use enfilade_tactics::{LinesOfFire, TacticalMap, TacticsError};

/// If the game stops giving a question any work, this much news is kept for it.
const MOST_NEWS: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Danger {
    pub(crate) map: TacticalMap,
    fire: Option<LinesOfFire>,
    /// Whose lines of fire the map has. Each question brings its own.
    pub(crate) threats: Vec<Vec3>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum News {
    Death(Vec3),
    Sighting(Vec3),
    Seconds(f32),
}

impl Danger {
    /// Starts on the lines of fire of `threats`.
    pub(crate) fn aim(&mut self, ground: &Ground) {
        self.fire.iter_mut().for_each(|fire| fire.begin(ground, self.threats.iter().copied()));
    }

    /// Spends steps of `budget` on them, and says whether they are all on the map.
    pub(crate) fn trace(&mut self, ground: &Ground, budget: &mut usize) -> bool {
        self.fire.as_mut().is_none_or(|fire| fire.resume(ground, &mut self.map, budget))
    }

    fn learn(&mut self, ground: &Ground, news: News) {
        match news {
            News::Death(at) => self.map.report_death(ground, at),
            News::Sighting(at) => self.map.report_sighting(ground, at),
            News::Seconds(seconds) => self.map.pass_time(seconds),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Dangers {
    /// Up to date, for questions that are answered at once.
    present: Danger,
    /// For those that wait.
    held: Danger,
    /// What `held` has not been told.
    news: Vec<News>,
    was_held_used_last: bool,
}

impl Dangers {
    pub(crate) fn new(map: TacticalMap, fire: Option<LinesOfFire>) -> Self {
        let present = Danger { map, fire, threats: Vec::new() };
        Self { held: present.clone(), present, news: Vec::new(), was_held_used_last: false }
    }

    pub(crate) fn present(&self) -> &Danger {
        &self.present
    }

    /// The one with the lines of fire of the latest question.
    pub(crate) fn last_used(&self) -> &Danger {
        if self.was_held_used_last { &self.held } else { &self.present }
    }

    pub(crate) fn for_asking(&mut self) -> &mut Danger {
        self.was_held_used_last = false;
        &mut self.present
    }

    pub(crate) fn for_waiting(&mut self) -> &mut Danger {
        self.was_held_used_last = true;
        &mut self.held
    }

    pub(crate) fn learn(&mut self, ground: &Ground, news: News) {
        self.present.learn(ground, news);
        self.news.push(news);
        if self.news.len() >= MOST_NEWS {
            self.catch_up(ground);
        }
    }

    /// Call it only between waiting questions.
    pub(crate) fn catch_up(&mut self, ground: &Ground) {
        self.news.drain(..).for_each(|news| self.held.learn(ground, news));
    }

    pub(crate) fn follow_changes(&mut self, ground: &Ground) {
        self.present.map.follow_changes(ground);
        self.held.map.follow_changes(ground);
    }

    pub(crate) fn set_layer(
        &mut self,
        ground: &Ground,
        name: &str,
        weight: f32,
        values: Vec<f32>,
    ) -> Result<(), TacticsError> {
        self.catch_up(ground);
        self.held.map.set_layer(name, weight, values.clone())?;
        self.present.map.set_layer(name, weight, values)
    }
}
