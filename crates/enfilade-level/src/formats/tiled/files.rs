//! The tilesets and templates that a map names.

use std::path::PathBuf;

use super::element::{Allowance, Element};
use super::tilesets::{Tileset, Tilesets};
use crate::file::decode;
use crate::sheet::Point;
use crate::source::Companions;
use crate::{LevelError, LevelProblem};

/// So many missing files are named.
const MOST_WARNINGS: usize = 5;

const MOST_TILESETS: usize = 10_000;

pub(super) struct Files<'a> {
    pub(super) companions: Companions<'a>,
    pub(super) allowance: Allowance,
    pub(super) warnings: Vec<String>,
}

impl Files<'_> {
    /// A file that is missing gives an empty element and a warning, since a layer's name may say all that is needed.
    pub(super) fn open(
        &mut self,
        name: &str,
        what: &str,
    ) -> Result<(PathBuf, Element<'static>), LevelError> {
        match self.companions.fetch(name) {
            Ok((path, bytes)) => {
                let text = decode(&bytes);
                let element = Element::parse(&text, &mut self.allowance);
                Ok((path.clone(), element.map_err(|error| error.in_file(path))?.detached()))
            }
            Err(LevelProblem::MissingFile { name, cause }) => {
                if self.warnings.len() < MOST_WARNINGS {
                    self.warnings.push(format!("its {what} {name:?} cannot be read ({cause}), so whatever that marks as a wall is missed"));
                }
                Ok(Default::default())
            }
            Err(problem) => Err(problem.into()),
        }
    }

    pub(super) fn tilesets(
        &mut self,
        map: &mut Element,
        usual_size: Point,
    ) -> Result<Tilesets, LevelError> {
        let mut sets = Vec::new();
        for entry in map.children.iter_mut().filter(|child| child.tag == "tileset") {
            if sets.len() == MOST_TILESETS {
                return Err(LevelProblem::TooMany("10,000 tilesets").into());
            }
            sets.push(match entry.get("source") {
                Some(source) => {
                    let (path, content) = self.open(source, "tileset")?;
                    let first = entry.whole("firstgid")?;
                    Tileset::new(first, source, content, usual_size)
                        .map_err(|error| error.in_file(path))?
                }
                None => {
                    Tileset::new(entry.whole("firstgid")?, "", std::mem::take(entry), usual_size)?
                }
            });
        }
        Ok(Tilesets::new(sets))
    }
}
