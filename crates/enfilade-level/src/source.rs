//! The other files that a level's file names: tilesets, levels, buffers.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::error::excerpt;
use crate::file::MAX_FILE_BYTES;
use crate::{LevelProblem, read_bytes};

/// Opening a file costs about as much as reading this many bytes.
const LEAST_BYTES: u64 = 16 << 10;

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Disk,
    /// Files that were handed over with no folders, and are known by their last names.
    Given(&'a [(PathBuf, Vec<u8>)]),
}

/// Finds files from the folder of one. With it, they have the limit of one file.
pub(crate) struct Companions<'a> {
    source: Source<'a>,
    folder: &'a Path,
    bytes: u64,
}

impl<'a> Companions<'a> {
    pub(crate) fn of(file: &'a Path, length: usize, source: Source<'a>) -> Self {
        Self { source, folder: file.parent().unwrap_or(Path::new("")), bytes: length as u64 }
    }

    /// The path and content of the file that is called `name` from here, with either kind of slash.
    pub(crate) fn fetch(&mut self, name: &str) -> Result<(PathBuf, Cow<'a, [u8]>), LevelProblem> {
        self.spend(LEAST_BYTES)?;
        let path = self.folder.join(name.replace('\\', "/"));
        let missing = |cause: String| LevelProblem::MissingFile { name: excerpt(name), cause };
        let content = match self.source {
            // A pipe or a device might never end.
            Source::Disk if !path.is_file() => return Err(missing("there is no such file".into())),
            Source::Disk => {
                let length = path.metadata().map_err(|error| missing(error.to_string()))?.len();
                self.spend(length)?;
                Cow::Owned(read_bytes(&path).map_err(|error| missing(error.problem.to_string()))?)
            }
            Source::Given(files) => {
                let found = files.iter().find(|(given, _)| given.file_name() == path.file_name());
                let (_, content) = found.ok_or_else(|| missing("it was not given too".into()))?;
                self.spend(content.len() as u64)?;
                Cow::Borrowed(&content[..])
            }
        };
        Ok((path, content))
    }

    fn spend(&mut self, bytes: u64) -> Result<(), LevelProblem> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_FILE_BYTES + LEAST_BYTES {
            Err(LevelProblem::FileTooLarge)
        } else {
            Ok(())
        }
    }
}
