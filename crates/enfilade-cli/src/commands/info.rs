//! `enfilade info`

use std::path::PathBuf;

use clap::Args;
use enfilade::level::Level;
use serde_json::json;

use crate::answer::{Answer, Failure, counted, labelled};
use crate::setup::{LEVEL_HELP, site_lines, sites_json};

#[derive(Args)]
pub struct Arguments {
    #[arg(help = LEVEL_HELP)]
    level: PathBuf,
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Failure> {
        let level = Level::open(&self.level)?;
        let grid = level.grid();
        let (width, height, walkable) = (grid.width(), grid.height(), grid.walkable_count());
        let part = 100.0 * walkable as f64 / (width * height) as f64;
        let mut lines = vec![
            labelled("level", level.name()),
            labelled("kind", format!("grid of {width} × {height} cells")),
            labelled(
                "walkable",
                format!(
                    "{} ({part:.0}%) in {}",
                    counted(walkable, "cell"),
                    counted(grid.area_count(), "area")
                ),
            ),
        ];
        // A level that cannot hold a match can still be described, and routed on.
        let sites = level.sites();
        match &sites {
            Ok(sites) => lines.extend(site_lines(sites)),
            Err(error) => lines.push(labelled("no matches", &error.problem)),
        }
        let json = json!({
            "kind": "grid",
            "width": width,
            "height": height,
            "walkable": walkable,
            "areas": grid.area_count(),
            "sites": sites.as_ref().ok().map(sites_json),
            "warnings": sites.err().iter().map(|error| error.problem.to_string()).collect::<Vec<_>>(),
        });
        Ok(Answer { lines, json })
    }
}
