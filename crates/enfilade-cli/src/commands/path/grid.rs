//! A route over cells.

use enfilade::level::Level;
use enfilade::nav::{Cell, Graph, Places, RouteRequest, Router, Search, Smoother, Vec3};

use super::{Arguments, Found, refusal};
use crate::answer::Failure;

/// A body up to this radius, in metres, fits wherever a point does.
const HALF_CELL: f32 = 0.5;

impl Arguments {
    pub(super) fn on_grid(&self, level: &Level, [from, to]: [Vec3; 2]) -> Result<Found, Failure> {
        let (grid, radius) = (level.grid()?, self.importing.radius.unwrap_or(0.0));
        let narrowed = (radius > HALF_CELL).then(|| grid.narrowed_for(radius));
        let passable = narrowed.as_ref().unwrap_or(grid);
        let place = |what, point| {
            level.standing_place(what, Cell::at(point)).map_err(|problem| refusal(level, problem))
        };
        for (what, end) in [("start", from), ("goal", to)] {
            if !(passable.is_open(place(what, end)?) && grid.fits(end, end, radius)) {
                let end = level.point_text(end);
                return Err(refusal(
                    level,
                    format!(
                        "the {what} {end} is too near a wall for a radius of {radius}; move it, or lower --radius"
                    ),
                ));
            }
        }
        let mut map = self.tactical_map(level, |what, point| place(what, point).map(|_| point))?;
        if let Some(costs) = self.searching.costs(grid)? {
            map.set_layer("costs", 1.0, costs.values().to_vec())?;
        }

        let request = RouteRequest::new(from, to).costs(map.costs()).unsmoothed();
        let search = self.searching.algorithm(passable, 1)?.search(passable, Some(map.costs()))?;
        let mut router = Router::with_search(search);
        let route =
            router.route(passable, &if self.partial { request.partial() } else { request })?;
        let (status, mut points) = (route.status(), route.points().to_vec());
        if self.smooth {
            Smoother::default().smooth(grid, Some(map.costs()), radius, &mut points);
        }
        let breakdown = map.explain(grid, &points);
        Ok(Found::new(status, points, breakdown, (router.search().expanded(), "cell")))
    }
}
