//! The flags that say how a file is read and baked, for every command that takes a level.

use std::io::Write;
use std::path::Path;

use clap::{Args, ValueEnum};
use enfilade::level::{Import, Level, Meaning, Up};
use indicatif::{ProgressBar, ProgressStyle};

use crate::answer::Failure;

const READING: &str = "Reading a level";
const HEADING: &str = "Levels of triangles";

#[derive(Args)]
pub struct Importing {
    /// What blocks in a Tiled, LDtk or PNG file: a layer, tile ids (14,20-25), a class, a property, an object or a colour. It may be repeated
    #[arg(long, value_name = "LAYER", help_heading = READING)]
    walls: Vec<String>,
    /// What such a name means: wall, water, low_cover, smoke, floor, door, blue_base, orange_base, destination, health_kit or power_up. It may be repeated
    #[arg(long, value_name = "NAME=MEANING", value_parser = legend_entry, help_heading = READING)]
    legend: Vec<(String, Meaning)>,
    /// One of an LDtk project's levels [default: all, joined]
    #[arg(long, value_name = "NAME", help_heading = READING)]
    room: Option<String>,
    /// The metres in one of the file's tiles, pixels or units, such as 0.01 for centimetres
    #[arg(long, value_name = "S", allow_negative_numbers = true, help_heading = READING)]
    scale: Option<f32>,
    /// The agent's radius in metres [default: 0.6 on a mesh; for a path on a grid, 0]
    #[arg(long, value_name = "R", value_parser = metres("radius"), allow_negative_numbers = true, help_heading = HEADING)]
    pub radius: Option<f32>,
    /// Its height [default: 2]
    #[arg(long, value_name = "H", value_parser = metres("height"), allow_negative_numbers = true, help_heading = HEADING)]
    height: Option<f32>,
    /// The highest step that it climbs [default: 0.9]
    #[arg(long, value_name = "C", value_parser = metres("climb"), allow_negative_numbers = true, help_heading = HEADING)]
    climb: Option<f32>,
    /// The steepest slope that it walks [default: 45]
    #[arg(long, value_name = "DEG", allow_negative_numbers = true, help_heading = HEADING)]
    slope: Option<f32>,
    /// The width of a baking cell, which is two thirds as high [default: 0.3]
    #[arg(long, value_name = "S", value_parser = metres("cell"), allow_negative_numbers = true, help_heading = HEADING)]
    cell: Option<f32>,
    /// The file's axis that points up; with z, a point x,y,z becomes x,z,-y
    #[arg(long, value_enum, value_name = "AXIS", ignore_case = true, help_heading = HEADING)]
    up: Option<Axis>,
    /// Turn every face over, if the floors face downward
    #[arg(long, help_heading = HEADING)]
    flip: bool,
    /// The file is a navmesh that an engine has baked: use it as it is
    #[arg(long, conflicts_with_all = ["slope", "cell"], help_heading = HEADING)]
    navmesh: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Axis {
    Y,
    Z,
}

pub fn metres(what: &'static str) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let metres = text.parse().ok().filter(|metres| (0.0..=100.0).contains(metres));
        metres.ok_or_else(|| format!("a {what} is a number of metres from 0 to 100"))
    }
}

fn legend_entry(text: &str) -> Result<(String, Meaning), String> {
    let (name, meaning) =
        text.rsplit_once('=').ok_or("expected NAME=MEANING, such as 14-20=water")?;
    Ok((name.to_owned(), meaning.parse::<Meaning>().map_err(|problem| problem.to_string())?))
}

impl Importing {
    /// Its warnings go to standard error, so that they are seen beside JSON too.
    pub fn open(&self, level: &Path) -> Result<Level, Failure> {
        let level = open_with_progress_bar(level, self.import())?;
        for warning in level.warnings() {
            // With standard error closed there is nobody to tell.
            let _ = writeln!(std::io::stderr(), "warning: {}: {warning}", level.name());
        }
        Ok(level)
    }

    pub fn import(&self) -> Import<'static> {
        let mut import = Import::default();
        (import.scale, import.flip, import.is_navmesh) = (self.scale, self.flip, self.navmesh);
        import.up = self.up.map(|axis| match axis {
            Axis::Y => Up::Y,
            Axis::Z => Up::Z,
        });
        (import.radius, import.height, import.climb) = (self.radius, self.height, self.climb);
        (import.slope_degrees, import.cell) = (self.slope, self.cell);
        (import.walls, import.legend) = (self.walls.clone(), self.legend.clone());
        import.room = self.room.clone();
        import
    }
}

/// The bar shows only on a terminal, and only once there are tiles to bake.
pub fn open_with_progress_bar(level: &Path, import: Import) -> Result<Level, Failure> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} tiles, {eta} left")
        .map_err(Failure::system)?;
    let bar = ProgressBar::no_length().with_style(style);
    let show = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    let mut import = import;
    import.progress = Some(&show);
    let level = Level::open_with(level, &import);
    bar.finish_and_clear();
    Ok(level?)
}
