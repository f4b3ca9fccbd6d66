//! One agent of a world's crowd.

use enfilade::game::AgentId;
use enfilade::mesh::{self, AgentSettings};
use enfilade::nav::Vec3;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::Point;
use crate::links::{Crossing, area_costs};
use crate::team::Answer;
use crate::world::Owner;

#[pyclass(frozen, eq, hash, module = "enfilade")]
#[derive(PartialEq, Hash)]
pub struct Agent {
    pub owner: Owner,
    pub id: AgentId,
}

pub fn agent_settings(
    mut agent: AgentSettings,
    settings: Option<&Bound<PyDict>>,
) -> PyResult<AgentSettings> {
    for (name, value) in settings.into_iter().flatten() {
        match name.extract::<&str>()? {
            "radius" => agent.radius = value.extract()?,
            "height" => agent.height = value.extract()?,
            "speed" => agent.speed = value.extract()?,
            "acceleration" => agent.acceleration = value.extract()?,
            "turn_rate" => agent.turn_rate = value.extract()?,
            "stopping_distance" => agent.stopping_distance = value.extract()?,
            "auto_braking" => agent.auto_braking = value.extract()?,
            "priority" => agent.priority = value.extract()?,
            "auto_links" => agent.auto_links = value.extract()?,
            "moved_by_game" => agent.moved_by_game = value.extract()?,
            "areas" => agent.costs = area_costs(&value)?,
            other => {
                return Err(PyTypeError::new_err(format!("an agent has no setting {other:?}")));
            }
        }
    }
    Ok(agent)
}

impl Agent {
    fn vector(&self, py: Python, read: fn(&mesh::Agent) -> Vec3) -> PyResult<Point> {
        self.owner.call(py, |world| Ok(self.owner.style.at(read(world.agent(self.id)?))))
    }
}

#[pymethods]
impl Agent {
    #[getter]
    fn position(&self, py: Python) -> PyResult<Point> {
        self.vector(py, mesh::Agent::position)
    }

    #[getter]
    fn velocity(&self, py: Python) -> PyResult<Point> {
        self.vector(py, mesh::Agent::velocity)
    }

    #[getter]
    fn facing(&self, py: Python) -> PyResult<Point> {
        self.vector(py, mesh::Agent::facing)
    }

    #[getter]
    fn status(&self, py: Python) -> PyResult<&'static str> {
        self.owner.call(py, |world| Ok(world.agent(self.id)?.status().name()))
    }

    #[getter]
    fn desired_velocity(&self, py: Python) -> PyResult<Point> {
        self.vector(py, mesh::Agent::desired_velocity)
    }

    #[getter]
    fn remaining_distance(&self, py: Python) -> PyResult<Option<f32>> {
        self.owner.call(py, |world| Ok(world.agent(self.id)?.remaining_distance()))
    }

    #[getter]
    fn crossing(&self, py: Python) -> PyResult<Option<Crossing>> {
        let crossing = self.owner.call(py, |world| Ok(world.agent(self.id)?.crossing()))?;
        Ok(crossing.map(|crossing| Crossing::of(crossing, self.owner.style)))
    }

    #[pyo3(name = "move")]
    fn report_motion(&self, py: Python, position: Vec<f32>, velocity: Vec<f32>) -> PyResult<()> {
        let (position, velocity) =
            (self.owner.style.read(&position)?, self.owner.style.read(&velocity)?);
        self.owner.call(py, |world| world.move_agent(self.id, position, velocity))
    }

    fn finish_link(&self, py: Python) -> PyResult<()> {
        self.owner.call(py, |world| world.finish_link(self.id))
    }

    fn send(&self, py: Python, destination: Vec<f32>) -> PyResult<()> {
        let destination = self.owner.style.read(&destination)?;
        self.owner.call(py, |world| world.send(self.id, destination))
    }

    fn follow(&self, py: Python, route: &Bound<PyAny>) -> PyResult<()> {
        let points = match route.cast::<Answer>() {
            Ok(answer) => answer.get().answer.points().to_vec(),
            Err(_) => self.owner.style.read_many("the route", route)?,
        };
        self.owner.call(py, |world| world.follow(self.id, &points))
    }

    fn stop(&self, py: Python) -> PyResult<()> {
        self.owner.call(py, |world| world.follow(self.id, &[]))
    }

    fn warp(&self, py: Python, position: Vec<f32>) -> PyResult<()> {
        let position = self.owner.style.read(&position)?;
        self.owner.call(py, |world| world.warp(self.id, position))
    }

    fn pause(&self, py: Python) -> PyResult<()> {
        self.owner.call(py, |world| world.set_paused(self.id, true))
    }

    fn resume(&self, py: Python) -> PyResult<()> {
        self.owner.call(py, |world| world.set_paused(self.id, false))
    }

    #[pyo3(signature = (**settings))]
    fn configure(&self, py: Python, settings: Option<&Bound<PyDict>>) -> PyResult<()> {
        let old = self.owner.call(py, |world| Ok(*world.agent(self.id)?.settings()))?;
        let settings = agent_settings(old, settings)?;
        self.owner.call(py, |world| world.set_agent_settings(self.id, settings))
    }

    fn remove(&self, py: Python) -> PyResult<()> {
        self.owner.call(py, |world| world.remove_agent(self.id))
    }
}
