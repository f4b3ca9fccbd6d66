//! A folder of results, held by one run at a time.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use enfilade_level::{read_bytes, read_text};
use serde_json::{Value, json};

use super::configuration::{self, FORMAT};
use crate::LabError;
use crate::heat::Heat;

pub(super) const CONFIGURATION: &str = "configuration.json";
pub(super) const REPORT: &str = "report.html";
pub(super) const MATCHES: &str = "matches.csv";

/// Holds the lock, and the counts behind the heat maps so that a resumed run need not replay them.
const WORKINGS: &str = ".enfilade";

pub(crate) struct Folder {
    pub(super) path: PathBuf,
    /// The system releases it when the process ends, however that happens.
    _lock: File,
}

impl Folder {
    /// Starts a run in `path`, or takes up the same one that it holds.
    pub(super) fn claim(path: &Path, configuration: &Value) -> Result<Self, LabError> {
        Self::open(path, configuration, &[MATCHES], |was| {
            configuration::differences(was, configuration)
        })
    }

    /// For a command that plays nothing: it may replace its own earlier `files`, whatever they were made from.
    pub(crate) fn claim_for(
        command: &str,
        path: &Path,
        inputs: Value,
        files: &[&str],
    ) -> Result<Self, LabError> {
        let configuration = json!({ "format": FORMAT, "command": command, "inputs": inputs });
        let differences = |was: &Value| {
            configuration::differences(&json!({ "command": was["command"] }), &configuration)
        };
        let folder = Self::open(path, &configuration, files, differences)?;
        folder.write(CONFIGURATION, format!("{configuration:#}\n").as_bytes())?;
        Ok(folder)
    }

    fn open(
        path: &Path,
        configuration: &Value,
        files: &[&str],
        differences: impl Fn(&Value) -> Vec<String>,
    ) -> Result<Self, LabError> {
        // Once before touching a folder that may be somebody else's, and again under the lock.
        let is_resumed = || match earlier_configuration(path, files)?.map(|was| differences(&was)) {
            Some(differences) if !differences.is_empty() => {
                Err(LabError::Changed { folder: path.to_owned(), differences })
            }
            earlier => Ok(earlier.is_some()),
        };
        is_resumed()?;
        let workings = path.join(WORKINGS);
        let lock = fs::create_dir_all(&workings)
            .and_then(|()| File::create(workings.join("lock")))
            .map_err(LabError::unwritable(path))?;
        // A file system that has no locks is no reason to refuse the run.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(LabError::Busy(path.to_owned()));
        }
        let folder = Self { path: path.to_owned(), _lock: lock };
        if !is_resumed()? {
            folder.write(CONFIGURATION, format!("{configuration:#}\n").as_bytes())?;
        }
        Ok(folder)
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), LabError> {
        write_whole(&self.path.join(name), bytes)
    }

    pub(crate) fn write_report(&self, html: &str) -> Result<(), LabError> {
        self.write(REPORT, html.as_bytes())
    }

    pub(super) fn save_heat(&self, fixture: usize, heat: &Heat) -> Result<(), LabError> {
        self.write(
            &heat_file(fixture),
            &serde_json::to_vec(heat).map_err(|error| LabError::Drawing(error.to_string()))?,
        )
    }

    /// `None` if it is missing or damaged; the matches are then played again.
    pub(super) fn load_heat(&self, fixture: usize) -> Option<Heat> {
        serde_json::from_slice(&read_bytes(&self.path.join(heat_file(fixture))).ok()?).ok()
    }
}

fn heat_file(fixture: usize) -> String {
    format!("{WORKINGS}/heat-{FORMAT}-{fixture}.json")
}

/// What the folder was made for, or an error if it has files in the way that no run of ours made.
fn earlier_configuration(folder: &Path, files: &[&str]) -> Result<Option<Value>, LabError> {
    if folder.exists() && !folder.is_dir() {
        return Err(LabError::Occupied(folder.to_owned()));
    }
    let file = folder.join(CONFIGURATION);
    if !file.exists() {
        let in_the_way =
            files.iter().chain([&REPORT]).map(|name| folder.join(name)).find(|path| path.exists());
        return in_the_way.map_or(Ok(None), |path| Err(LabError::Occupied(path)));
    }
    let ours = serde_json::from_str::<Value>(&read_text(&file)?)
        .ok()
        .filter(|was| was["format"].is_u64() && was["command"].is_string());
    let was = ours.ok_or_else(|| LabError::Occupied(file.clone()))?;
    configuration::check_format(&was, &file).map(|()| Some(was))
}

/// Writes beside `path` and renames, so that a stop at any moment leaves the old file or the new.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), LabError> {
    let partial = path.with_added_extension("enfilade-partial");
    let written = File::create(&partial)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&partial, path)).map_err(|cause| {
        // On a full disk this frees the room; if it fails too, the first cause is the one to tell.
        let _ = fs::remove_file(&partial);
        LabError::unwritable(path)(cause)
    })
}
