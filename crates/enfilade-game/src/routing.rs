//! From two points on the ground to a route, a little each frame.

use enfilade_nav::{
    Costs, End, Graph, Places, Query, Route, RouteBuilder, RouteParts, Search, SearchError, Status,
    Vec3,
};

use crate::view::{STEPS_TO_LAY_A_PLACE, View, ViewSearch};

/// The places that a search on a mesh expands between looks at how many it has had laid.
const SLICE: usize = 32;

/// What a route is wanted for. It must be the same until that is found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand<'a> {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    pub(crate) partial: bool,
    pub(crate) costs: Option<&'a Costs>,
    pub(crate) radius: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Fresh,
    Searching,
    Building(Status),
}

/// It goes on whatever becomes of the ground meanwhile, so its caller must check a route that took more than one call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Routing {
    stage: Stage,
    search: ViewSearch,
    builder: RouteBuilder,
    /// The places at both ends, when it began.
    ends: [enfilade_nav::Place; 2],
}

impl Routing {
    pub(crate) fn reset(&mut self) {
        self.stage = Stage::Fresh;
    }

    pub(crate) fn route(&self) -> &Route {
        self.builder.route()
    }

    /// Whether the search has looked at `place`.
    pub(crate) fn has_reached(&self, place: enfilade_nav::Place) -> bool {
        self.stage != Stage::Fresh && Search::<View>::has_reached(&self.search, place)
    }

    /// Spends steps of `budget`. Unless they run out, the answer is in [`route`](Self::route).
    pub(crate) fn work(
        &mut self,
        view: &View,
        errand: Errand,
        budget: &mut usize,
    ) -> Result<Status, SearchError> {
        let (prices, Errand { from, to, costs, radius, .. }) = (view.prices(), errand);
        while !matches!(self.stage, Stage::Building(_)) {
            if *budget == 0 {
                return Ok(Status::OutOfBudget);
            }
            let is_fresh = self.stage == Stage::Fresh;
            if is_fresh {
                let locate = |end, position| {
                    view.place_at(position).ok_or(SearchError::Outside { end, position })
                };
                self.ends = [locate(End::Start, from)?, locate(End::Goal, to)?];
            }
            let slice = if matches!(view, View::Mesh(..)) { SLICE } else { usize::MAX };
            let query = Query::new(self.ends[0], self.ends[1])
                .budget(budget.div_ceil(prices.expansion).min(slice));
            let query = costs.into_iter().fold(query.ignoring_changes(), Query::costs);
            let query = if errand.partial { query.partial() } else { query };
            let expanded = |search: &ViewSearch| Search::<View>::expanded(search);
            let (before, laid) =
                (if is_fresh { 0 } else { expanded(&self.search) }, view.places_laid());
            let status = if is_fresh {
                self.search.find(view, &query)?
            } else {
                self.search.resume(view, &query)?
            };
            let expanded =
                expanded(&self.search).checked_sub(before).unwrap_or(expanded(&self.search));
            *budget = budget.saturating_sub(
                expanded * prices.expansion + (view.places_laid() - laid) * STEPS_TO_LAY_A_PLACE,
            );
            self.stage = if status == Status::OutOfBudget {
                Stage::Searching
            } else {
                Stage::Building(status)
            };
            self.builder.begin(status);
        }
        let Stage::Building(status @ (Status::Complete | Status::Partial)) = self.stage else {
            return Ok(Status::Unreachable);
        };
        let (path, to) =
            (Search::<View>::path(&self.search), (status == Status::Complete).then_some(to));
        let (allowed, parts) = (
            budget.div_ceil(prices.metre),
            RouteParts { from, path, to, costs, radius, smooth: true },
        );
        let mut left = allowed;
        let is_built = self.builder.resume(view, parts, &mut left);
        *budget = budget.saturating_sub((allowed - left).saturating_mul(prices.metre));
        Ok(if is_built { status } else { Status::OutOfBudget })
    }

    /// The number of the point from which the route that was found can no longer be taken, if there is one.
    pub(crate) fn first_blocked(&self, view: &View) -> Option<usize> {
        if !view.is_open(self.ends[0]) {
            return Some(0);
        }
        let (points, mut links) = (self.route().points(), self.route().links().iter().peekable());
        points.windows(2).enumerate().position(|(rank, leg)| {
            match (links.next_if(|link| link.0 == rank), view) {
                (Some(_), _) => view.link_between(leg[0], leg[1]).is_none(),
                (None, View::Tiles(tiles)) => !tiles.can_walk(leg[0], leg[1]),
                // A leg that grazes a corner may be clear in one direction only.
                (None, mesh) => !mesh.fits(leg[1], leg[0], 0.0) && !mesh.fits(leg[0], leg[1], 0.0),
            }
        })
    }
}
