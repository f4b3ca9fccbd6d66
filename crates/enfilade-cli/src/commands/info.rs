//! `enfilade info`

use std::path::PathBuf;

use clap::Args;
use enfilade::level::Level;
use enfilade::mesh::{Geometry, NavMesh};
use enfilade::nav::{Graph, Grid};
use serde_json::json;

use crate::answer::{Answer, Failure, counted, labelled};
use crate::importing::Importing;
use crate::setup::{LEVEL_HELP, site_lines, sites_json};

#[derive(Args)]
pub struct Arguments {
    #[arg(help = LEVEL_HELP)]
    level: PathBuf,
    #[command(flatten)]
    importing: Importing,
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Failure> {
        let level = self.importing.open(&self.level)?;
        let Answer { mut lines, mut json } = match level.geometry().zip(level.navmesh()) {
            Some((geometry, navmesh)) => describe_mesh(&level, geometry, navmesh),
            None => describe_grid(level.grid()?),
        };
        lines.insert(0, labelled("level", level.name()));
        // A level that cannot hold a match can still be described, and routed on.
        let sites = level.sites();
        match &sites {
            Ok(sites) => lines.extend(site_lines(&level, sites)),
            Err(error) => lines.push(labelled("no matches", &error.problem)),
        }
        json["sites"] = sites.as_ref().ok().map(|sites| sites_json(&level, sites)).into();
        json["warnings"] = sites.err().iter().map(|error| error.problem.to_string()).collect();
        Ok(Answer { lines, json })
    }
}

fn describe_grid(grid: &Grid) -> Answer {
    let (width, height, walkable) = (grid.width(), grid.height(), grid.walkable_count());
    let (part, areas) = (100.0 * walkable as f64 / (width * height) as f64, grid.area_count());
    let lines = vec![
        labelled("kind", format!("grid of {width} × {height} cells")),
        labelled(
            "walkable",
            format!("{} ({part:.0}%) in {}", counted(walkable, "cell"), counted(areas, "area")),
        ),
    ];
    let json = json!({ "kind": "grid", "width": width, "height": height, "walkable": walkable, "areas": areas });
    Answer { lines, json }
}

fn describe_mesh(level: &Level, geometry: &Geometry, navmesh: &NavMesh) -> Answer {
    let (triangles, polygons) = (geometry.triangles().len(), navmesh.polygon_count());
    let ((low, high), area, places) = (
        geometry.bounds(),
        navmesh.area(),
        (navmesh.area() <= Level::MAX_MATCH_AREA).then(|| level.ground().place_count()),
    );
    let lines = vec![
        labelled("kind", format!("mesh of {}", counted(triangles, "triangle"))),
        labelled("bounds", format!("{} to {}", level.point_text(low), level.point_text(high))),
        labelled(
            "walkable",
            format!(
                "{area:.0} m² in {}{}",
                counted(polygons, "polygon"),
                places
                    .map_or(String::new(), |places| format!(", with {}", counted(places, "place")))
            ),
        ),
    ];
    let bounds = [low, high].map(<[f32; 3]>::from);
    let json = json!({ "kind": "mesh", "area": area, "polygons": polygons, "triangles": triangles, "places": places, "bounds": bounds });
    Answer { lines, json }
}
