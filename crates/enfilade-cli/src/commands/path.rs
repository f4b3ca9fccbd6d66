//! `enfilade path`

use std::path::PathBuf;

use clap::Args;
use enfilade::arena::Bot;
use enfilade::level::Level;
use enfilade::nav::{
    Cell, Graph, Grid, Places, RouteRequest, Router, Search, Smoother, Status, Vec3,
};
use enfilade::tactics::TacticalMap;
use serde_json::{Map, Value, json};

use crate::answer::{Answer, Failure, counted, labelled};
use crate::searching::Searching;
use crate::setup::LEVEL_HELP;
use crate::{drawing, point};

/// A body up to this radius, in metres, fits wherever a point does.
const HALF_CELL: f32 = 0.5;

#[derive(Args)]
pub struct Arguments {
    #[arg(help = LEVEL_HELP)]
    level: PathBuf,
    /// The start, counted from 0 at the top left
    #[arg(long, value_name = "COLUMN,ROW", value_parser = point::parse, allow_hyphen_values = true)]
    from: Vec3,
    /// The goal
    #[arg(long, value_name = "COLUMN,ROW", value_parser = point::parse, allow_hyphen_values = true)]
    to: Vec3,
    #[command(flatten)]
    searching: Searching,
    /// Straighten the route wherever that costs no more
    #[arg(long)]
    smooth: bool,
    /// The body's radius in metres
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = parse_radius, allow_negative_numbers = true)]
    radius: f32,
    /// If the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    partial: bool,
    /// Charge this bot's layers too, as in soldier:deaths=1,exposure=0.1
    #[arg(long)]
    bot: Option<String>,
    /// A death that the bot remembers; repeat it for more
    #[arg(long, value_name = "COLUMN,ROW", value_parser = point::parse, allow_hyphen_values = true, requires = "bot")]
    death: Vec<Vec3>,
    /// A sighting that the bot remembers; repeat it for more
    #[arg(long, value_name = "COLUMN,ROW", value_parser = point::parse, allow_hyphen_values = true, requires = "bot")]
    sighting: Vec<Vec3>,
}

fn parse_radius(text: &str) -> Result<f32, String> {
    let radius = text.parse().ok().filter(|radius| (0.0..=100.0).contains(radius));
    radius.ok_or_else(|| "a radius is a number of metres from 0 to 100".to_owned())
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Failure> {
        let level = Level::open(&self.level)?;
        let grid = level.grid();
        let narrowed = (self.radius > HALF_CELL).then(|| grid.narrowed_for(self.radius));
        let passable = narrowed.as_ref().unwrap_or(grid);
        self.check_points(&level, passable)?;
        let map = self.tactical_map(grid)?;

        let request = RouteRequest::new(self.from, self.to).costs(map.costs()).unsmoothed();
        let mut router = Router::with_search(
            self.searching.algorithm(passable, 1).search(passable, Some(map.costs()))?,
        );
        let route =
            router.route(passable, &if self.partial { request.partial() } else { request })?;
        let (status, mut points) = (route.status(), route.points().to_vec());
        if self.smooth {
            Smoother::default().smooth(grid, Some(map.costs()), self.radius, &mut points);
        }

        let breakdown = (!points.is_empty()).then(|| map.explain(grid, &points));
        let mut lines = drawing::route(&level, [self.from, self.to], &points);
        lines.push(labelled("expanded", counted(router.search().expanded(), "cell")));
        if let Some(breakdown) = &breakdown {
            lines.push(labelled("points", points.len()));
            lines.push(labelled("length", format!("{:.2} m", breakdown.length)));
            lines.extend(
                breakdown
                    .layers
                    .iter()
                    .map(|(name, cost)| labelled(&format!("+ {name}"), format!("{cost:.2}"))),
            );
            lines.push(labelled("cost", format!("{:.2}", breakdown.total())));
        }
        let (status, meaning) = match (status, points.last()) {
            (Status::Complete, _) => ("complete", "the route reaches the goal".to_owned()),
            (_, Some(&end)) => (
                "partial",
                format!("the goal is cut off, and {} is the nearest point", point::to_text(end)),
            ),
            (_, None) => (
                "unreachable",
                "no route joins the two points; --partial goes as near as it can".to_owned(),
            ),
        };
        lines.push(labelled(status, meaning));
        let json = json!({
            "status": status,
            "length": breakdown.as_ref().map(|breakdown| breakdown.length),
            "cost": breakdown.as_ref().map(|breakdown| breakdown.total()),
            "points": points.into_iter().map(point::to_json).collect::<Value>(),
            "cost_by_layer": breakdown.map(|found| found.layers.into_iter().map(|(name, cost)| (name, cost.into())).collect::<Map<_, _>>()),
            "expanded": router.search().expanded(),
        });
        Ok(Answer { lines, json })
    }

    fn check_points(&self, level: &Level, passable: &Grid) -> Result<(), Failure> {
        let refusal = |problem: String| Failure::input(format!("{}: {problem}", level.name()));
        let place = |what, point| {
            level
                .standing_place(what, Cell::at(point))
                .map_err(|problem| refusal(problem.to_string()))
        };
        for (what, end) in [("start", self.from), ("goal", self.to)] {
            if !(passable.is_open(place(what, end)?) && level.grid().fits(end, end, self.radius)) {
                let (end, radius) = (point::to_text(end), self.radius);
                return Err(refusal(format!(
                    "the {what} {end} is too near a wall for a radius of {radius}; move it, or lower --radius"
                )));
            }
        }
        self.death.iter().try_for_each(|&death| place("death", death).map(drop))?;
        self.sighting.iter().try_for_each(|&sighting| place("sighting", sighting).map(drop))
    }

    fn tactical_map(&self, grid: &Grid) -> Result<TacticalMap, Failure> {
        let bot = self.bot.as_deref().map(Bot::open).transpose()?;
        let mut map = TacticalMap::new(grid, bot.map(|bot| bot.weights).unwrap_or_default())?;
        if let Some(costs) = self.searching.costs(grid)? {
            map.set_layer("costs", 1.0, costs.values().to_vec())?;
        }
        self.death.iter().for_each(|&death| map.report_death(grid, death));
        self.sighting.iter().for_each(|&sighting| map.report_sighting(grid, sighting));
        Ok(map)
    }
}
