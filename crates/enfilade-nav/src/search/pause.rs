//! Whether a search that ran out of budget can go on where it stopped.

use super::Query;
use crate::{ChangeLog, Graph, Place, Revision};

/// The question that a paused search was answering, and the revisions that it last saw.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pause {
    question: Question,
    graph_revision: Revision,
    costs_revision: Revision,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Question {
    from: Place,
    to: Place,
    place_count: usize,
    partial: bool,
    costed: bool,
    /// With a guide, the costs that it was made on.
    guide: Option<Option<Revision>>,
    connected: bool,
}

impl Pause {
    pub(super) fn new(graph: &(impl Graph + ?Sized), query: &Query) -> Self {
        let question = Question {
            from: query.from,
            to: query.to,
            place_count: graph.place_count(),
            partial: query.partial,
            costed: query.costs.is_some(),
            guide: query.guide_values(graph).and(query.guide).map(|field| field.costs_revision),
            connected: graph.may_connect(query.from, query.to),
        };
        let costs_revision =
            query.costs.map_or(Revision::default(), |costs| costs.changes().revision());
        Self { question, graph_revision: graph.changes().revision(), costs_revision }
    }

    /// True if the question is the same, and nothing has changed at a place that was `reached`.
    pub(super) fn holds(
        &self,
        graph: &(impl Graph + ?Sized),
        query: &Query,
        reached: impl Fn(Place) -> bool,
    ) -> bool {
        let now = Self::new(graph, query);
        let untouched =
            |log: &ChangeLog, seen| log.since(seen).is_some_and(|mut places| !places.any(&reached));
        // Any change of the level can move the nearest end of a partial path, or replace the guide.
        let needs_same_level = !now.question.connected || now.question.guide.is_some();
        now.question == self.question
            && !(needs_same_level && now.graph_revision != self.graph_revision)
            && untouched(graph.changes(), self.graph_revision)
            && query.costs.is_none_or(|costs| untouched(costs.changes(), self.costs_revision))
    }
}
