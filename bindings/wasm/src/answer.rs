//! Questions and their answers.

use enfilade::game::{self, Purpose, Question, Ticket};
use enfilade::tactics::Stance;
use wasm_bindgen::prelude::*;

use crate::options::{Point, coordinates, object, overrule};
use crate::team;
use crate::world::World;

object!(QuestionOptions {
    purpose: String,
    from: Point,
    target: Point,
    facing: Option<Point>,
    range: Option<f32>,
    radius: Option<f32>,
    partial: Option<bool>,
    member: Option<u32>,
});

impl QuestionOptions {
    fn read(&self) -> Result<Question, JsError> {
        let name = self.purpose();
        let purpose = Purpose::ALL.iter().find(|purpose| purpose.name() == name);
        let &purpose = purpose.ok_or_else(|| JsError::new(&format!("{name} is no purpose")))?;
        let mut question = Question::new(purpose, self.from().read(), self.target().read());
        question.facing = self.facing().map_or(question.facing, |facing| facing.read());
        question.member = self.member();
        overrule!(question by self: range, radius, partial);
        Ok(question)
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Answer(game::Answer);

#[wasm_bindgen]
impl Answer {
    pub fn status(&self) -> String {
        self.0.status().name().to_owned()
    }

    pub fn points(&self) -> Vec<f32> {
        coordinates(self.0.points().iter().copied())
    }

    pub fn length(&self) -> f64 {
        self.0.length()
    }

    pub fn cost(&self) -> f64 {
        self.0.cost()
    }

    pub fn stance(&self) -> String {
        match self.0.stance() {
            Stance::Standing => "standing",
            Stance::Crouching => "crouching",
            Stance::Prone => "prone",
        }
        .to_owned()
    }

    pub fn can_fire(&self) -> bool {
        self.0.can_fire()
    }
}

#[wasm_bindgen]
impl World {
    pub fn ask(&mut self, team: f64, question: &QuestionOptions) -> Result<Answer, JsError> {
        let mut answer = Answer::default();
        self.0.ask(team::id(team), question.read()?, &mut answer.0)?;
        Ok(answer)
    }

    pub fn submit(&mut self, team: f64, question: &QuestionOptions) -> Result<f64, JsError> {
        Ok(self.0.submit(team::id(team), question.read()?)?.0 as f64)
    }

    pub fn collect(&mut self, ticket: f64) -> Result<Option<Answer>, JsError> {
        let mut answer = Answer::default();
        Ok(self.0.collect(Ticket(ticket as u64), &mut answer.0)?.then_some(answer))
    }

    pub fn cancel(&mut self, ticket: f64) -> Result<(), JsError> {
        Ok(self.0.cancel(Ticket(ticket as u64))?)
    }

    pub fn explain(&self, answer: &Answer) -> Result<String, JsError> {
        Ok(self.0.explain(&answer.0)?.to_string())
    }
}
