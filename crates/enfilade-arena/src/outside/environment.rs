//! A match as a learner sees it: numbers in, numbers and a reward out.

use std::f32::consts::FRAC_1_SQRT_2;

use enfilade_level::GroundSearch;
use enfilade_nav::{DistanceField, Places, Search, Vec3};

use super::features::{self, Senses};
use crate::{
    AgentId, Arena, ArenaError, Attack, Command, ItemKind, Leg, Match, Mode, Stance, Team,
};

/// From +x, turning toward +z.
pub(super) const COMPASS: [Vec3; 8] = {
    let (far, half) = (1.0, FRAC_1_SQRT_2);
    [
        Vec3::new(far, 0.0, 0.0),
        Vec3::new(half, 0.0, half),
        Vec3::new(0.0, 0.0, far),
        Vec3::new(-half, 0.0, half),
        Vec3::new(-far, 0.0, 0.0),
        Vec3::new(-half, 0.0, -half),
        Vec3::new(0.0, 0.0, -far),
        Vec3::new(half, 0.0, -half),
    ]
};

const ATTACKS: [Attack; 4] = [Attack::None, Attack::Fire, Attack::Melee, Attack::Reload];
const USES: [Option<ItemKind>; 3] = [None, Some(ItemKind::HealthKit), Some(ItemKind::PowerUp)];

/// The choice of `look` that turns toward the nearest enemy in view.
const AT_ENEMY: usize = 1 + COMPASS.len();

/// Why actions were refused. The match is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum ActionError {
    #[error("there are {given} actions for {agents} agents")]
    #[non_exhaustive]
    Count { given: usize, agents: usize },
    #[error("agent {agent}'s {part} is {choice}; give a whole number from 0 to {most}")]
    #[non_exhaustive]
    Choice { agent: usize, part: &'static str, choice: i64, most: usize },
}

/// Blue's agents, driven by a learner against the arena's orange bot, the zombies or the sentries.
///
/// ```
/// use enfilade_arena::{Arena, Bot, Environment, Rules};
/// use enfilade_level::Level;
///
/// let arena = Arena::new(Level::open("field")?, Rules::default(), [Bot::default(), Bot::default()])?;
/// let mut environment = Environment::new(arena)?;
/// let mut features = Vec::new();
/// let reward = environment.step(&[[1, 9, 1, 0, 0]; 5], 4)?;
/// environment.observe(&mut features);
/// assert_eq!((reward, features.len()), (0, 5 * Environment::FEATURE_COUNT));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Environment {
    arena: Arena,
    /// To its own base, and to the other.
    ways: [DistanceField; 2],
    game: Match,
    senses: Vec<Senses>,
    commands: Vec<(AgentId, Command)>,
}

impl Environment {
    /// The parts of an action, each with its number of choices.
    pub const ACTIONS: [(&str, usize); 5] = [
        ("walk", 1 + COMPASS.len()),
        ("look", AT_ENEMY + 1),
        ("attack", ATTACKS.len()),
        ("stance", Stance::ALL.len()),
        ("use", USES.len()),
    ];

    /// The parts of an observation, in order, each with its length. Every number lies from −1 to 1.
    pub const FEATURES: &[(&str, usize)] = features::PARTS;

    /// The length of an observation.
    pub const FEATURE_COUNT: usize = features::COUNT;

    /// An environment at the start of seed 1.
    pub fn new(arena: Arena) -> Result<Self, ArenaError> {
        let (ground, mut search) = (arena.ground(), GroundSearch::default());
        let [home, away] = arena
            .sites()
            .bases
            .map(|base| search.field(ground, None, ground.place_at(base).unwrap_or_default()));
        let is_alone = arena.rules().mode == Mode::Survival;
        let count = if is_alone { 1 } else { arena.rules().team_size as usize };
        Ok(Self {
            ways: [home?, away?],
            game: arena.start(1, Leg::First),
            senses: vec![Senses::default(); count],
            commands: Vec::new(),
            arena,
        })
    }

    /// Begins the match of this seed.
    pub fn reset(&mut self, seed: u64) {
        self.game = self.arena.start(seed, Leg::First);
        self.senses.fill(Senses::default());
    }

    /// How many agents the learner drives.
    pub fn agent_count(&self) -> usize {
        self.senses.len()
    }

    /// The match, for a spectator.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Whether blue's game has ended with its death, which only survival's does.
    pub fn is_lost(&self) -> bool {
        self.arena.rules().mode == Mode::Survival && !self.game.bodies()[0].is_alive()
    }

    /// Whether blue's game has ended, by death or by the clock. In the gauntlet it has half the match.
    pub fn is_over(&self) -> bool {
        let parts = if self.arena.rules().mode == Mode::Gauntlet { 2 } else { 1 };
        self.is_lost() || self.game.tick() >= self.arena.physics().match_ticks / parts
    }

    /// Holds an action for each agent over so many ticks, and gives the points that blue gained on orange.
    pub fn step(&mut self, actions: &[[i64; 5]], ticks: u32) -> Result<i64, ActionError> {
        self.check(actions)?;
        let lead =
            |game: &Match| i64::from(game.score(Team::Blue)) - i64::from(game.score(Team::Orange));
        let before = lead(&self.game);
        self.senses.fill(Senses::default());
        for _ in 0..ticks {
            if self.is_over() {
                break;
            }
            let agents = (0..actions.len() as u32).map(AgentId);
            let command = |(agent, action): (AgentId, &[i64; 5])| {
                Some((agent, command(&self.game, agent, action.map(|choice| choice as usize))?))
            };
            self.commands.clear();
            self.commands.extend(agents.clone().zip(actions).filter_map(command));
            self.game.step_with(&self.commands);
            let views = agents.filter_map(|agent| self.game.observe(agent));
            self.senses.iter_mut().zip(views).for_each(|(senses, view)| senses.note(&view));
        }
        Ok(lead(&self.game) - before)
    }

    /// Replaces `features` with each agent's observation in turn. It holds only what a bot may know.
    pub fn observe(&self, features: &mut Vec<f32>) {
        features.clear();
        for (agent, senses) in (0..).map(AgentId).zip(&self.senses) {
            if let Some(view) = self.game.observe(agent) {
                features::write(&self.arena, &self.ways, &view, senses, features);
            }
        }
    }

    fn check(&self, actions: &[[i64; 5]]) -> Result<(), ActionError> {
        if actions.len() != self.agent_count() {
            return Err(ActionError::Count { given: actions.len(), agents: self.agent_count() });
        }
        for (agent, action) in actions.iter().enumerate() {
            for (&choice, (part, count)) in action.iter().zip(Self::ACTIONS) {
                if !(0..count as i64).contains(&choice) {
                    return Err(ActionError::Choice { agent, part, choice, most: count - 1 });
                }
            }
        }
        Ok(())
    }
}

fn command(game: &Match, agent: AgentId, action: [usize; 5]) -> Option<Command> {
    let ([walk, look, attack, stance, uses], view) = (action, game.observe(agent)?);
    let heading = |choice: usize| COMPASS.get(choice.checked_sub(1)?).copied();
    let here = view.me().position;
    Some(Command {
        // The rules cap it.
        velocity: heading(walk).map_or(Vec3::ZERO, |heading| heading * 100.0),
        look_at: match look {
            AT_ENEMY => features::nearest(here, view.enemies().map(|enemy| enemy.position)),
            _ => heading(look).map(|heading| here + heading * 10.0),
        },
        target_height: None,
        stance: Stance::ALL[stance],
        attack: ATTACKS[attack],
        takes: true,
        uses: USES[uses],
    })
}
