//! From two positions to points that a body can walk.

use crate::smooth::Smoother;
use crate::{Costs, DistanceField, End, Place, Places, Query, Search, SearchError, Status, Vec3};

/// A question for a [`Router`]: the cheapest route between two positions.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RouteRequest<'a> {
    from: Vec3,
    to: Vec3,
    radius: f32,
    smooth: bool,
    /// Its ends are filled in when the level is known.
    query: Query<'a>,
}

impl<'a> RouteRequest<'a> {
    /// Asks for the shortest route for a point, smoothed, with no limit on the work.
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to, radius: 0.0, smooth: true, query: Query::new(Place(0), Place(0)) }
    }

    /// Keeps shortcuts this many metres from walls. Above 0.5, see [`Grid::narrowed_for`](crate::Grid::narrowed_for).
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Keeps every place on the way as a point.
    pub fn unsmoothed(self) -> Self {
        Self { smooth: false, ..self }
    }

    /// See [`Query::costs`]. Smoothing honours them too.
    pub fn costs(self, costs: &'a Costs) -> Self {
        Self { query: self.query.costs(costs), ..self }
    }

    /// See [`Query::guide`].
    pub fn guide(self, field: &'a DistanceField) -> Self {
        Self { query: self.query.guide(field), ..self }
    }

    /// See [`Query::partial`].
    pub fn partial(self) -> Self {
        Self { query: self.query.partial(), ..self }
    }

    /// See [`Query::budget`].
    pub fn budget(self, expansions: usize) -> Self {
        Self { query: self.query.budget(expansions), ..self }
    }

    /// Its ends, radius and costs, for the routers of other crates.
    #[doc(hidden)]
    pub fn parts(&self) -> ([Vec3; 2], f32, Option<&'a Costs>) {
        ([self.from, self.to], self.radius, self.query.costs)
    }

    /// Lets an end that is off its place's middle stand in for that middle, so that the route does not double back.
    fn join_ends(&self, level: &impl Places, points: &mut Vec<Vec3>) {
        let cost =
            |points: &[Vec3]| self.query.costs.unwrap_or(&Costs::default()).along(level, points);
        for (end, is_start) in [(self.from, true), (self.to, false)] {
            let Some(first) =
                points.len().checked_sub(3).map(|last| if is_start { 0 } else { last })
            else {
                return;
            };
            let (a, middle, b) = (points[first], points[first + 1], points[first + 2]);
            if level.place_at(middle) == level.place_at(end)
                && level.fits(a, b, self.radius)
                && cost(&[a, b]) <= cost(&[a, middle, b])
            {
                points.remove(first + 1);
            }
        }
    }

    fn query_on(&self, level: &impl Places) -> Result<Query<'a>, SearchError> {
        let locate =
            |end, position| level.place_at(position).ok_or(SearchError::Outside { end, position });
        Ok(Query {
            from: locate(End::Start, self.from)?,
            to: locate(End::Goal, self.to)?,
            ..self.query
        })
    }
}

/// Points to walk between in straight lines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    status: Status,
    points: Vec<Vec3>,
}

impl Route {
    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The points, with both ends. There are none unless the route is complete or partial.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The length in metres. For the cost, see [`Costs::along`].
    pub fn length(&self) -> f64 {
        self.points.windows(2).fold(0.0, |sum, leg| sum + leg[0].precise_distance(leg[1]))
    }
}

/// Finds and smooths routes with the search `S`. Keep one for each thread, and reuse it.
///
/// ```
/// use enfilade_nav::{Grid, RouteRequest, Router, Status, Vec3};
///
/// let grid = Grid::new(50, 50)?;
/// let mut router = Router::for_level(&grid);
/// let request = RouteRequest::new(Vec3::ZERO, Vec3::new(40.0, 0.0, 30.0)).budget(20);
/// // A game would make one call a frame.
/// let mut route = router.route(&grid, &request)?;
/// while route.status() == Status::OutOfBudget {
///     route = router.resume(&grid, &request)?;
/// }
/// assert!((route.length() - 50.0).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Router<S> {
    search: S,
    smoother: Smoother,
    route: Route,
}

impl<S> Router<S> {
    /// A router with the search that suits `level`.
    pub fn for_level<P: Places<Search = S>>(_level: &P) -> Self
    where
        S: Default,
    {
        Self::default()
    }

    /// A router with a search of the caller's choice.
    pub fn with_search(search: S) -> Self {
        Self { search, smoother: Smoother::default(), route: Route::default() }
    }

    /// The search, which tells how much work the last route took.
    pub fn search(&self) -> &S {
        &self.search
    }

    /// Finds a route. It is valid until the next call; clone it or hand it to a [`Follower`](crate::Follower).
    pub fn route<P: Places>(
        &mut self,
        level: &P,
        request: &RouteRequest,
    ) -> Result<&Route, SearchError>
    where
        S: Search<P>,
    {
        self.answer(level, request, S::find)
    }

    /// Goes on with a route that ran out of budget. See [`Search::resume`].
    pub fn resume<P: Places>(
        &mut self,
        level: &P,
        request: &RouteRequest,
    ) -> Result<&Route, SearchError>
    where
        S: Search<P>,
    {
        self.answer(level, request, S::resume)
    }

    fn answer<P: Places>(
        &mut self,
        level: &P,
        request: &RouteRequest,
        run: impl FnOnce(&mut S, &P, &Query) -> Result<Status, SearchError>,
    ) -> Result<&Route, SearchError>
    where
        S: Search<P>,
    {
        let status = run(&mut self.search, level, &request.query_on(level)?)?;
        let points = &mut self.route.points;
        points.clear();
        if matches!(status, Status::Complete | Status::Partial) {
            points.push(request.from);
            if self.search.path().len() > 1 {
                points.extend(self.search.path().iter().map(|&place| level.position(place)));
            }
            points.extend((status == Status::Complete).then_some(request.to));
            points.dedup();
            if request.smooth {
                self.smoother.smooth(level, request.query.costs, request.radius, points);
            } else {
                request.join_ends(level, points);
            }
        }
        self.route.status = status;
        Ok(&self.route)
    }
}
