//! One side of a world: what it is told, and what it answers.

use enfilade::game::{self, Purpose, Question, Report, TeamId};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Array, Point, choose, refusal};
use crate::links::{Crossing, area_costs};
use crate::paths::Interrupts;
use crate::world::Owner;

#[pyclass(frozen, module = "enfilade")]
pub struct Team {
    pub owner: Owner,
    pub id: TeamId,
}

#[pyclass(frozen, get_all, module = "enfilade")]
pub struct Contact {
    enemy: Option<u32>,
    position: Point,
    age: f32,
    confidence: f32,
}

impl Team {
    fn report(&self, py: Python, report: Report) -> PyResult<()> {
        self.owner.call(py, |world| world.report(self.id, report))
    }

    /// A question with no ends yet.
    fn question(&self, purpose: &str, options: Option<&Bound<PyDict>>) -> PyResult<Question> {
        let purposes: Vec<_> = Purpose::ALL.iter().map(|&it| (it.name(), it)).collect();
        let purpose = choose("purpose", purpose, &purposes)?;
        let mut question = Question::new(purpose, Default::default(), Default::default());
        for (name, value) in options.into_iter().flatten() {
            match name.extract::<&str>()? {
                "facing" => {
                    question.facing = self.owner.style.read(&value.extract::<Vec<f32>>()?)?
                }
                "range" => question.range = value.extract()?,
                "radius" => question.radius = value.extract()?,
                "height" => question.height = value.extract()?,
                "areas" => question.areas = Some(area_costs(&value)?),
                "partial" => question.partial = value.extract()?,
                "member" => question.member = value.extract()?,
                other => {
                    return Err(PyTypeError::new_err(format!(
                        "a question has no option {other:?}"
                    )));
                }
            }
        }
        Ok(question)
    }

    fn between(&self, mut question: Question, start: &[f32], target: &[f32]) -> PyResult<Question> {
        (question.from, question.target) =
            (self.owner.style.read(start)?, self.owner.style.read(target)?);
        Ok(question)
    }
}

#[pymethods]
impl Team {
    fn report_death(&self, py: Python, at: Vec<f32>) -> PyResult<()> {
        self.report(py, Report::Death { at: self.owner.style.read(&at)? })
    }

    fn report_sighting(&self, py: Python, enemy: u32, at: Vec<f32>) -> PyResult<()> {
        self.report(py, Report::Sighting { enemy, at: self.owner.style.read(&at)? })
    }

    #[pyo3(signature = (at, loudness = 1.0))]
    fn report_noise(&self, py: Python, at: Vec<f32>, loudness: f32) -> PyResult<()> {
        self.report(py, Report::Noise { at: self.owner.style.read(&at)?, loudness })
    }

    fn report_kill(&self, py: Python, enemy: u32) -> PyResult<()> {
        self.report(py, Report::Kill { enemy })
    }

    fn contacts(&self, py: Python) -> PyResult<Vec<Contact>> {
        self.owner.call(py, |world| {
            let contacts = world.contacts(self.id)?.iter().map(|contact| Contact {
                enemy: contact.enemy,
                position: self.owner.style.at(contact.position),
                age: contact.age,
                confidence: contact.confidence,
            });
            Ok(contacts.collect())
        })
    }

    #[pyo3(name = "set_layer")]
    fn replace_layer(
        &self,
        py: Python,
        name: &str,
        weight: f32,
        values: &Bound<PyAny>,
    ) -> PyResult<()> {
        let shape = self.owner.call(py, |world| Ok(convert::layer_shape(world.ground())))?;
        let values = convert::layer(&shape, "the layer", values)?;
        self.owner.call(py, |world| world.set_layer(self.id, name, weight, values))
    }

    fn layer<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Array<'py, f32>> {
        let (values, shape) = self.owner.call(py, |world| {
            Ok((world.layer(self.id, name)?.collect(), convert::layer_shape(world.ground())))
        })?;
        convert::shaped(py, values, &shape)
    }

    #[pyo3(signature = (purpose, start, target, **options))]
    fn ask(
        &self,
        py: Python,
        purpose: &str,
        start: Vec<f32>,
        target: Vec<f32>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Answer> {
        let question = self.between(self.question(purpose, options)?, &start, &target)?;
        let mut answer = game::Answer::default();
        self.owner.call(py, |world| py.detach(|| world.ask(self.id, question, &mut answer)))?;
        Ok(Answer { owner: self.owner.copy(py), answer })
    }

    #[pyo3(signature = (purpose, starts, targets, **options))]
    fn ask_many(
        &self,
        py: Python,
        purpose: &str,
        starts: &Bound<PyAny>,
        targets: &Bound<PyAny>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Answer>> {
        let (mut question, mut interrupts) = (self.question(purpose, options)?, Interrupts::new());
        let ends = self.owner.style.read_ends(starts, targets)?;
        let answers: PyResult<Vec<_>> = self.owner.call(py, |world| {
            let ask = |(rank, ends)| {
                let mut answer = game::Answer::default();
                (question.from, question.target) = ends;
                let asked = world.ask(self.id, question, &mut answer);
                asked.map_err(|cause| refusal(format!("question {rank}: {cause}")))?;
                interrupts.check().map(|()| answer)
            };
            Ok(py.detach(|| ends.into_iter().enumerate().map(ask).collect()))
        })?;
        Ok(answers?
            .into_iter()
            .map(|answer| Answer { owner: self.owner.copy(py), answer })
            .collect())
    }

    #[pyo3(signature = (purpose, start, target, **options))]
    fn submit(
        &self,
        py: Python,
        purpose: &str,
        start: Vec<f32>,
        target: Vec<f32>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Ticket> {
        let question = self.between(self.question(purpose, options)?, &start, &target)?;
        let ticket = self.owner.call(py, |world| world.submit(self.id, question))?;
        Ok(Ticket { owner: self.owner.copy(py), ticket })
    }

    fn set_areas(&self, py: Python, areas: &Bound<PyAny>) -> PyResult<()> {
        let areas = area_costs(areas)?;
        self.owner.call(py, |world| world.set_team_areas(self.id, areas))
    }

    fn release(&self, py: Python, member: u32) -> PyResult<()> {
        self.owner.call(py, |world| world.release(self.id, member))
    }
}

#[pyclass(frozen, module = "enfilade")]
pub struct Ticket {
    owner: Owner,
    ticket: game::Ticket,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.owner.abandon(self.ticket);
    }
}

#[pymethods]
impl Ticket {
    fn collect(&self, py: Python) -> PyResult<Option<Answer>> {
        let mut answer = game::Answer::default();
        let is_ready = self.owner.call(py, |world| world.collect(self.ticket, &mut answer))?;
        Ok(is_ready.then(|| Answer { owner: self.owner.copy(py), answer }))
    }

    fn cancel(&self, py: Python) -> PyResult<()> {
        self.owner.call(py, |world| world.cancel(self.ticket))
    }
}

#[pyclass(frozen, module = "enfilade")]
pub struct Answer {
    owner: Owner,
    pub answer: game::Answer,
}

#[pymethods]
impl Answer {
    #[getter]
    fn status(&self) -> &str {
        self.answer.status().name()
    }

    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        self.owner.style.array(py, self.answer.points().iter().copied())
    }

    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        Crossing::all(py, self.answer.links(), self.owner.style)
    }

    #[getter]
    fn position(&self) -> Option<Point> {
        self.answer.position().map(|position| self.owner.style.at(position))
    }

    #[getter]
    fn length(&self) -> f64 {
        self.answer.length()
    }

    #[getter]
    fn cost(&self) -> f64 {
        self.answer.cost()
    }

    #[getter]
    fn stance(&self) -> &str {
        self.answer.stance().name()
    }

    #[getter]
    fn can_fire(&self) -> bool {
        self.answer.can_fire()
    }

    fn explain(&self, py: Python) -> PyResult<String> {
        self.owner.call(py, |world| Ok(world.explain(&self.answer)?.to_string()))
    }

    fn cost_by_layer<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let route = self.owner.call(py, |world| Ok(world.explain(&self.answer)?.route))?;
        pyo3::types::IntoPyDict::into_py_dict(route.map_or(Vec::new(), |route| route.layers), py)
    }

    fn __repr__(&self) -> String {
        format!("<Answer {}, {:.1} m, cost {:.1}>", self.status(), self.length(), self.cost())
    }
}
