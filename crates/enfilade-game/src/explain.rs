//! Why an answer is what it is.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use enfilade_nav::Places;
use enfilade_tactics::{CostBreakdown, Picker, Verdict};

use crate::solver::situation;
use crate::team::Team;
use crate::{Answer, AnswerStatus, GameError, World};

/// The reasons for an [`Answer`]. It prints as a line for the position and a line for the route.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// What each criterion adds to the position's score, or why each candidate was rejected. A plain route has none.
    pub position: Option<String>,
    /// The route's cost by layer, if there is a route. What areas and links add is under those names.
    pub route: Option<CostBreakdown>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.position, &self.route) {
            (Some(position), Some(route)) => write!(f, "position: {position}\nroute: {route}"),
            (Some(position), None) => write!(f, "position: {position}"),
            (None, Some(route)) => write!(f, "route: {route}"),
            (None, None) => f.write_str("route: none leads to the goal"),
        }
    }
}

impl World {
    /// Judges an answer again, against the threats that it had and by the team's layers as they are now.
    pub fn explain(&self, answer: &Answer) -> Result<Explanation, GameError> {
        let team =
            self.team(answer.team.ok_or(GameError::Unknown { kind: "answer", number: 0 })?)?;
        let view = self.grounds.view_of(&answer.question);
        let route = (!answer.points.is_empty()).then(|| {
            let mut danger = Cow::Borrowed(team.dangers.present());
            if danger.threats != answer.threats {
                let danger = danger.to_mut();
                danger.threats.clone_from(&answer.threats);
                danger.aim(self.ground());
                danger.trace(self.ground(), &mut { usize::MAX });
            }
            let mut whole = danger.map.explain(&view, &[]);
            for part in answer.walks().map(|points| danger.map.explain(&view, points)) {
                whole.length += part.length;
                whole.layers.iter_mut().zip(part.layers).for_each(|(sum, layer)| sum.1 += layer.1);
            }
            whole.length += answer.links.iter().map(|link| link.1.length()).sum::<f64>();
            let areas = answer
                .walks()
                .flat_map(|points| points.windows(2))
                .map(|leg| view.toll_along(leg[0], leg[1]));
            let links = answer.links.iter().map(|link| view.link_toll(&link.1));
            let tolls: [(&str, f64); 2] = [("areas", areas.sum()), ("links", links.sum())];
            whole
                .layers
                .extend(tolls.iter().filter(|it| it.1 > 0.0).map(|it| (it.0.to_owned(), it.1)));
            whole
        });
        Ok(Explanation { position: self.explain_position(team, answer), route })
    }

    fn explain_position(&self, team: &Team, answer: &Answer) -> Option<String> {
        let query = answer.question.purpose.query(answer.question.range)?;
        let view = self.grounds.view_of(&answer.question);
        let situation = situation(&view, &team.board, &answer.question, &answer.threats);
        let mut picker = Picker::scoring_all();
        picker.find(&query, &situation);
        let candidates = picker.candidates();
        if answer.status == AnswerStatus::Nowhere {
            let mut counts = BTreeMap::new();
            for candidate in candidates {
                let reason = match candidate.verdict {
                    Verdict::Scored(_) => "would do now".to_owned(),
                    _ => candidate.explain(&query, &situation),
                };
                *counts.entry(reason).or_insert(0) += 1;
            }
            let reasons = counts.iter().map(|(reason, count)| format!("; {count} {reason}"));
            return Some(format!("none of {}{}", candidates.len(), reasons.collect::<String>()));
        }
        let chosen = candidates.iter().rfind(|it| Some(it.position) == answer.position());
        Some(chosen.map_or("no longer a candidate".to_owned(), |chosen| {
            format!("{}, of {} judged", chosen.explain(&query, &situation), candidates.len())
        }))
    }
}
