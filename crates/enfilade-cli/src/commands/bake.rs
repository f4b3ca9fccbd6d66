//! `enfilade bake`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use enfilade::level::Level;
use enfilade::mesh::Leaps;
use serde_json::json;

use super::replay::save_over_own_kind;
use crate::answer::{Answer, Failure, counted, labelled};
use crate::importing::{Importing, metres, open_with_progress_bar, warned};
use crate::running::thread_count;

#[derive(Args)]
pub struct Arguments {
    /// depot, or an .obj, .gltf or .glb file
    level: PathBuf,
    /// Save the baked level, which every command then opens as it is
    #[arg(long, value_name = "FILE.navmesh")]
    out: Option<PathBuf>,
    /// Link each ledge to ground up to this many metres below it
    #[arg(long, value_name = "H", value_parser = metres("drop"), allow_negative_numbers = true)]
    drop: Option<f32>,
    /// Link the sides of gaps up to this many metres wide
    #[arg(long, value_name = "D", value_parser = metres("jump"), allow_negative_numbers = true)]
    jump: Option<f32>,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    #[command(flatten)]
    importing: Importing,
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Failure> {
        let mut import = self.importing.import();
        import.threads = self.threads.unwrap_or(0);
        import.links = self
            .drop
            .or(self.jump)
            .map(|_| Leaps::new(self.drop.unwrap_or(0.0), self.jump.unwrap_or(0.0)));
        let clock = Instant::now();
        let level = open_with_progress_bar(&self.level, import)?;
        let seconds = clock.elapsed().as_secs_f64();
        let level = warned(level);
        let (geometry, navmesh) = level.geometry().zip(level.navmesh()).ok_or_else(|| {
            let name = level.name();
            Failure::input(format!(
                "{name}: a grid needs no baking; name an .obj, .gltf or .glb file"
            ))
        })?;
        let (triangles, polygons) = (geometry.triangles().len(), navmesh.polygon_count());
        let mut lines = vec![
            labelled("level", level.name()),
            labelled(
                "read",
                format!("{}, and baked in {seconds:.2} s", counted(triangles, "triangle")),
            ),
        ];
        let links = navmesh.links().count();
        lines.extend(self.drop.or(self.jump).map(|_| labelled("links", links)));
        if let Some(file) = &self.out {
            save_over_own_kind(file, Level::BAKED_MAGIC, &level.to_bytes())?;
            lines.push(labelled("saved", file.display()));
        }
        lines.push(labelled(
            "walkable",
            format!("{:.0} m² in {}", navmesh.area(), counted(polygons, "polygon")),
        ));
        let json = json!({ "polygons": polygons, "area": navmesh.area(), "triangles": triangles, "links": links, "seconds": seconds });
        Ok(Answer { lines, json }.with_warnings(level.warnings()))
    }
}
