//! What the PettingZoo environment steps.

use enfilade::arena::{self, Team};
use pyo3::prelude::*;

use crate::arena::Arena;
use crate::convert::{self, Array, Point, Points, refusal};

#[pyclass(module = "enfilade._native")]
pub struct Environment(arena::Environment);

#[pymethods]
impl Environment {
    #[classattr]
    const ACTIONS: [(&'static str, usize); 5] = arena::Environment::ACTIONS;

    #[classattr]
    const FEATURES: &'static [(&'static str, usize)] = arena::Environment::FEATURES;

    #[new]
    fn new(arena: &Arena) -> PyResult<Self> {
        arena::Environment::new(arena.0.clone()).map(Self).map_err(refusal)
    }

    #[getter]
    fn agent_count(&self) -> usize {
        self.0.agent_count()
    }

    fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }

    /// The reward, whether it is lost, and whether it is over.
    fn step(&mut self, actions: Vec<Vec<i64>>, ticks: u32) -> PyResult<(i64, bool, bool)> {
        let checked = |action: Vec<i64>| {
            let cause = |action| refusal(format!("an action has five parts, not {action:?}"));
            action.try_into().map_err(cause)
        };
        let actions: Vec<[i64; 5]> = actions.into_iter().map(checked).collect::<PyResult<_>>()?;
        Ok((self.0.step(&actions, ticks).map_err(refusal)?, self.0.is_lost(), self.0.is_over()))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let shape = [self.0.agent_count(), arena::Environment::FEATURE_COUNT];
        let mut features = Vec::with_capacity(shape[0] * shape[1]);
        self.0.observe(&mut features);
        convert::shaped(py, features, &shape)
    }

    fn scores(&self) -> [u32; 2] {
        Team::BOTH.map(|team| self.0.game().score(team))
    }

    /// Whether each living body is blue, and where it stands as seen from above.
    fn bodies(&self) -> Vec<(bool, Point)> {
        let living = self.0.game().bodies().iter().filter(|body| body.is_alive());
        living.map(|body| (body.team == Team::Blue, Points::Pairs.at(body.position))).collect()
    }
}
