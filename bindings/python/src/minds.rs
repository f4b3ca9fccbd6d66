//! Bots that are written in Python: what they see, what they answer, and the loop that asks them.

use enfilade::arena::{
    self, AgentId, Attack, ItemKind, Match, Observation, Pilots, Sound, Stance, Team,
};
use enfilade::nav::Vec3;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::convert::{Point, Points, choose, refusal};

const ITEMS: [(&str, ItemKind); 2] =
    [("health_kit", ItemKind::HealthKit), ("power_up", ItemKind::PowerUp)];

#[pyclass(frozen, get_all, module = "enfilade")]
#[derive(Clone)]
pub struct Body {
    agent: u32,
    position: Point,
    velocity: Point,
    stance: &'static str,
    is_protected: bool,
    health: Option<f32>,
}

#[pyclass(frozen, get_all, module = "enfilade")]
pub struct View {
    agent: u32,
    seconds: f32,
    position: Point,
    facing: Point,
    health: f32,
    rounds: u32,
    magazines: u32,
    spawned_at: f32,
    carries: Vec<&'static str>,
    is_at_home: bool,
    hit_from: Option<Point>,
    enemies: Vec<Body>,
    teammates: Vec<Body>,
    sounds: Vec<Point>,
    items: Vec<(&'static str, Point, Option<bool>)>,
    home: Point,
    enemy_base: Point,
    own_flag: Option<Point>,
    enemy_flag: Option<Point>,
    score: u32,
    enemy_score: u32,
}

/// `Class(field=value, ...)`, so that printing what a bot sees is a way to debug it.
fn with_fields(object: &Bound<'_, PyAny>) -> PyResult<String> {
    let mut fields = Vec::new();
    for name in object.dir()? {
        let name: String = name.extract()?;
        if !name.starts_with('_') {
            fields.push(format!("{name}={}", object.getattr(name.as_str())?.repr()?));
        }
    }
    Ok(format!("{}({})", object.get_type().name()?, fields.join(", ")))
}

#[pymethods]
impl Body {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        with_fields(this.as_any())
    }
}

#[pymethods]
impl View {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        with_fields(this.as_any())
    }
}

impl View {
    fn of(view: &Observation, style: Points) -> Self {
        let (me, at) = (view.me(), |point| style.at(point));
        let seconds = |tick| tick as f32 / arena::TICKS_PER_SECOND as f32;
        let sides = [me.team, me.team.other()];
        let flags =
            ["own_flag", "enemy_flag"].into_iter().zip(sides.map(|it| me.inventory.has_flag(it)));
        let held = flags.chain(ITEMS.map(|(name, kind)| (name, me.inventory.has(kind))));
        // So that a bot which fires at the first keeps its target when another appears.
        let mut seen: Vec<_> = view.enemies().collect();
        seen.sort_by_key(|enemy| std::cmp::Reverse(enemy.watched));
        let enemies = seen.into_iter().map(|enemy| Body {
            agent: enemy.id.0,
            position: at(enemy.position),
            velocity: at(enemy.velocity),
            stance: enemy.stance.name(),
            is_protected: enemy.is_protected,
            health: None,
        });
        let mates = view.team().iter().filter(|mate| mate.id != me.id && mate.is_alive());
        let teammates = mates.map(|mate| Body {
            agent: mate.id.0,
            position: at(mate.position),
            velocity: at(mate.velocity),
            stance: mate.stance.name(),
            is_protected: view.tick() < mate.protected_until,
            health: Some(mate.health),
        });
        let sounds = view.sounds().filter_map(|sound| match sound {
            Sound::Shot(source) | Sound::Running(source) => Some(at(source)),
            _ => None,
        });
        let items = view.items().filter_map(|site| {
            Some((
                ITEMS.iter().find(|item| item.1 == site.kind)?.0,
                at(site.position),
                site.is_stocked,
            ))
        });
        let [own_flag, enemy_flag] =
            sides.map(|team| view.flag(team).map(|flag| at(flag.position)));
        let [home, enemy_base] = sides.map(|team| at(view.base(team)));
        let [score, enemy_score] = sides.map(|team| view.score(team));
        Self {
            agent: me.id.0,
            seconds: seconds(view.tick()),
            position: at(me.position),
            facing: at(me.facing),
            health: me.health,
            rounds: me.rounds,
            magazines: me.spare_magazines,
            spawned_at: seconds(me.spawned_at),
            carries: held.filter_map(|(name, is_held)| is_held.then_some(name)).collect(),
            is_at_home: view.is_at_home(),
            hit_from: view.hit_from().map(at),
            enemies: enemies.collect(),
            teammates: teammates.collect(),
            sounds: sounds.collect(),
            items: items.collect(),
            home,
            enemy_base,
            own_flag,
            enemy_flag,
            score,
            enemy_score,
        }
    }
}

#[pyclass(frozen, module = "enfilade")]
pub struct Command {
    command: arena::Command,
    go_to: Option<Vec3>,
}

#[pymethods]
impl Command {
    #[new]
    #[pyo3(signature = (*, go_to = None, velocity = None, look_at = None, attack = None, stance = "standing", takes = true, uses = None))]
    fn new(
        go_to: Option<Vec<f32>>,
        velocity: Option<Vec<f32>>,
        look_at: Option<Vec<f32>>,
        attack: Option<&str>,
        stance: &str,
        takes: bool,
        uses: Option<&str>,
    ) -> PyResult<Self> {
        if go_to.is_some() && velocity.is_some() {
            return Err(refusal("give go_to or velocity, not both"));
        }
        let point = |numbers: Option<Vec<f32>>| match numbers.map(|it| Points::Pairs.read(&it)) {
            Some(Ok(point)) if !point.is_finite() => Err(refusal(format!("{point} is not finite"))),
            point => point.transpose(),
        };
        let attacks =
            [("fire", Attack::Fire), ("melee", Attack::Melee), ("reload", Attack::Reload)];
        let mut command = arena::Command::walk(point(velocity)?.unwrap_or_default());
        command.look_at = point(look_at)?;
        command.attack =
            attack.map_or(Ok(Attack::None), |word| choose("attack", word, &attacks))?;
        command.stance = choose("stance", stance, &Stance::ALL.map(|it| (it.name(), it)))?;
        command.takes = takes;
        command.uses = uses.map(|word| choose("item", word, &ITEMS)).transpose()?;
        Ok(Self { command, go_to: point(go_to)? })
    }
}

/// For blue and for orange, what makes one agent's mind, or `None` if a built-in bot plays.
pub type Makers = [Option<Py<PyAny>>; 2];

/// Plays ticks with Python's bots. It starts afresh for each match, and for each contestant's turn.
pub struct Driver<'a> {
    makers: &'a Makers,
    turn: Option<Team>,
    minds: Vec<(AgentId, Py<PyAny>)>,
    pilots: Pilots,
    commands: Vec<(AgentId, arena::Command)>,
}

impl<'a> Driver<'a> {
    pub fn new(makers: &'a Makers) -> Self {
        let (turn, minds, pilots, commands) = Default::default();
        Self { makers, turn, minds, pilots, commands }
    }

    pub fn step(&mut self, py: Python, game: &mut Match) -> PyResult<()> {
        if game.tick() == 0 || game.turn() != self.turn {
            *self = Self { turn: game.turn(), ..Self::new(self.makers) };
            for body in
                game.bodies().iter().filter(|it| self.turn.is_none_or(|turn| turn == it.team))
            {
                if let Some(maker) = &self.makers[body.team.index()] {
                    self.minds.push((body.id, maker.call0(py)?));
                }
            }
        }
        let style = if game.ground().tiles().is_some() { Points::Pairs } else { Points::Triples };
        self.commands.clear();
        for (agent, mind) in &self.minds {
            let Some(view) = game.observe(*agent).filter(|view| view.me().is_alive()) else {
                continue;
            };
            let answer = mind.bind(py).call1((View::of(&view, style),))?;
            let Ok(answer) = answer.cast::<Command>() else {
                return Err(PyTypeError::new_err(format!(
                    "a bot must return a Command, not {answer:?}"
                )));
            };
            let Command { mut command, go_to } = *answer.get();
            if let Some(goal) = go_to {
                let goal = if style == Points::Pairs { goal.flat() } else { goal };
                command.velocity = self.pilots.velocity(game, *agent, goal);
            }
            self.commands.push((*agent, command));
        }
        game.step_with(&self.commands);
        py.check_signals()
    }
}
