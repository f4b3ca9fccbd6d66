//! One agent of a world's crowd.

use enfilade::game::AgentId;
use enfilade::mesh::{self, AgentSettings};
use enfilade::nav::Vec3;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::Point;
use crate::team::Answer;
use crate::world::Link;

#[pyclass(module = "enfilade")]
pub struct Agent {
    pub link: Link,
    pub id: AgentId,
    /// As they were given: the crowd's copy does not brake for a route's inner points.
    pub settings: AgentSettings,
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
            other => {
                return Err(PyTypeError::new_err(format!("an agent has no setting {other:?}")));
            }
        }
    }
    Ok(agent)
}

impl Agent {
    fn vector(&self, py: Python, read: fn(&mesh::Agent) -> Vec3) -> PyResult<Point> {
        self.link.call(py, |world| Ok(self.link.style.at(read(world.agent(self.id)?))))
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
        self.link.call(py, |world| Ok(world.agent(self.id)?.status().name()))
    }

    fn send(&self, py: Python, destination: Vec<f32>) -> PyResult<()> {
        let destination = self.link.style.read(&destination)?;
        self.link.call(py, |world| world.send(self.id, destination))
    }

    fn follow(&self, py: Python, route: &Bound<PyAny>) -> PyResult<()> {
        let points = match route.cast::<Answer>() {
            Ok(answer) => answer.get().answer.points().to_vec(),
            Err(_) => self.link.style.read_many("the route", route)?,
        };
        self.link.call(py, |world| world.follow(self.id, &points))
    }

    fn stop(&self, py: Python) -> PyResult<()> {
        self.link.call(py, |world| world.follow(self.id, &[]))
    }

    fn warp(&self, py: Python, position: Vec<f32>) -> PyResult<()> {
        let position = self.link.style.read(&position)?;
        self.link.call(py, |world| world.warp(self.id, position))
    }

    fn pause(&self, py: Python) -> PyResult<()> {
        self.link.call(py, |world| world.set_paused(self.id, true))
    }

    fn resume(&self, py: Python) -> PyResult<()> {
        self.link.call(py, |world| world.set_paused(self.id, false))
    }

    #[pyo3(signature = (**settings))]
    fn configure(&mut self, py: Python, settings: Option<&Bound<PyDict>>) -> PyResult<()> {
        let settings = agent_settings(self.settings, settings)?;
        self.link.call(py, |world| world.set_agent_settings(self.id, settings))?;
        self.settings = settings;
        Ok(())
    }

    fn remove(&self, py: Python) -> PyResult<()> {
        self.link.call(py, |world| world.remove_agent(self.id))
    }
}
