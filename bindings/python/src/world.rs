//! A level in play. Teams, tickets and agents are objects that keep it alive.

use std::sync::{Arc, Mutex, PoisonError};

use enfilade::game::{self, GameError, ObstacleId, TeamSettings};
use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Array, Points, refusal};
use crate::crowd::{Agent, agent_settings};
use crate::level::Level;
use crate::team::Team;

#[pyclass(module = "enfilade")]
pub struct World(game::World, Abandoned);

/// Tickets that Python has dropped. That can happen while another thread has the world, so they are cancelled at its next call.
type Abandoned = Arc<Mutex<Vec<game::Ticket>>>;

/// What every object of a world holds.
pub struct Link {
    world: Py<World>,
    abandoned: Abandoned,
    pub style: Points,
}

/// Only the world that it was added to takes it.
#[pyclass(frozen, module = "enfilade")]
pub struct Obstacle {
    world: Py<World>,
    id: ObstacleId,
}

impl Link {
    fn to(world: &Bound<World>) -> PyResult<Self> {
        let (style, abandoned) = world.try_borrow().map(|it| (it.style(), it.1.clone()))?;
        Ok(Self { world: world.clone().unbind(), abandoned, style })
    }

    pub fn copy(&self, py: Python) -> Self {
        Self { world: self.world.clone_ref(py), abandoned: self.abandoned.clone(), ..*self }
    }

    pub fn abandon(&self, ticket: game::Ticket) {
        self.abandoned.lock().unwrap_or_else(PoisonError::into_inner).push(ticket);
    }

    pub fn call<T>(
        &self,
        py: Python,
        call: impl FnOnce(&mut game::World) -> Result<T, GameError>,
    ) -> PyResult<T> {
        call(self.world.try_borrow_mut(py)?.tidied()).map_err(refusal)
    }
}

impl World {
    fn style(&self) -> Points {
        Points::of(self.0.level())
    }

    fn tidied(&mut self) -> &mut game::World {
        for ticket in self.1.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            // One that was collected is spent already.
            let _ = self.0.cancel(ticket);
        }
        &mut self.0
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(py: Python, level: &Level) -> PyResult<Self> {
        let world = py.detach(|| game::World::new(level.0.clone())).map_err(refusal)?;
        Ok(Self(world, Abandoned::default()))
    }

    #[getter]
    fn level(&self) -> Level {
        Level(self.0.level().clone())
    }

    #[pyo3(name = "set_budget")]
    fn limit_frames(&mut self, steps: usize) {
        self.0.set_budget(steps);
    }

    fn update(&mut self, py: Python, seconds: f32) -> PyResult<()> {
        py.detach(|| self.tidied().update(seconds)).map_err(refusal)
    }

    #[pyo3(signature = (**settings))]
    fn add_team(this: &Bound<Self>, settings: Option<&Bound<PyDict>>) -> PyResult<Team> {
        let mut team = TeamSettings::default();
        for (name, value) in settings.into_iter().flatten() {
            *match name.extract::<&str>()? {
                "deaths" => &mut team.deaths,
                "enemies" => &mut team.enemies,
                "exposure" => &mut team.exposure,
                "narrow" => &mut team.narrow,
                "stealth" => &mut team.stealth,
                "fire" => &mut team.fire,
                "fire_range" => &mut team.fire_range,
                "half_life" => &mut team.half_life,
                "contact_half_life" => &mut team.contact_half_life,
                other => {
                    return Err(PyTypeError::new_err(format!("a team has no setting {other:?}")));
                }
            } = value.extract()?;
        }
        let link = Link::to(this)?;
        Ok(Team { id: link.call(this.py(), |world| world.add_team(team))?, link })
    }

    #[pyo3(signature = (position, **settings))]
    fn add_agent(
        this: &Bound<Self>,
        position: Vec<f32>,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Agent> {
        let link = Link::to(this)?;
        let position = link.style.read(&position)?;
        let settings = agent_settings(this.try_borrow()?.0.agent_settings(), settings)?;
        let id = link.call(this.py(), |world| world.add_agent(position, settings))?;
        Ok(Agent { link, id, settings })
    }

    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        self.style().array(py, self.0.agents().map(|(_, agent)| agent.position()))
    }

    #[pyo3(signature = (base, size, yaw = 0.0))]
    fn add_obstacle(
        this: &Bound<Self>,
        base: Vec<f32>,
        size: Vec<f32>,
        yaw: f32,
    ) -> PyResult<Obstacle> {
        let unsized_box = |_| refusal(format!("a size is (width, height, depth), not {size:?}"));
        let link = Link::to(this)?;
        let (base, size) =
            (link.style.read(&base)?, Points::Triples.read(&size).map_err(unsized_box)?);
        let id = link.call(this.py(), |world| world.add_obstacle(base, size, yaw))?;
        Ok(Obstacle { world: link.world, id })
    }

    fn remove_obstacle(this: &Bound<Self>, obstacle: &Obstacle) -> PyResult<()> {
        if !obstacle.world.is(this) {
            return Err(refusal("the obstacle belongs to another world"));
        }
        this.try_borrow_mut()?.0.remove_obstacle(obstacle.id).map_err(refusal)
    }

    fn can_see(&self, eye: Vec<f32>, target: Vec<f32>) -> PyResult<bool> {
        self.0.can_see(Points::Triples.read(&eye)?, Points::Triples.read(&target)?).map_err(refusal)
    }

    fn sight_lines<'py>(
        &self,
        py: Python<'py>,
        eyes: &Bound<PyAny>,
        targets: &Bound<PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let lines = Points::Triples.read_ends(eyes, targets)?;
        let seen: Result<_, _> =
            py.detach(|| lines.iter().map(|&(eye, target)| self.0.can_see(eye, target)).collect());
        Ok(PyArray1::from_vec(py, seen.map_err(refusal)?))
    }
}
