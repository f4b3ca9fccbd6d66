//! Load a level, report a death, and get a route that avoids it.

use enfilade::level::Level;
use enfilade::nav::{Cell, RouteRequest, Router};
use enfilade::tactics::{TacticalMap, Weights};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = Level::open("hybrid")?;
    let grid = level.grid()?;
    let mut danger = TacticalMap::new(grid, Weights { deaths: 5.0, ..Weights::default() })?;
    let mut router = Router::for_level(grid);

    let request =
        RouteRequest::new(Cell::new(49, 7).centre(), Cell::new(42, 49).centre()).radius(0.4);
    let shortest = router.route(grid, &request)?.clone();

    // A teammate dies in the passage that the shortest route takes.
    danger.report_death(grid, Cell::new(43, 33).centre());
    let safer = router.route(grid, &request.costs(danger.costs()))?;

    let (before, after) =
        (danger.explain(grid, shortest.points()), danger.explain(grid, safer.points()));
    println!("shortest: {before}\nsafer:    {after}");
    assert!(after.layer("deaths") < before.layer("deaths"));
    Ok(())
}
