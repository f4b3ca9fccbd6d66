//! Reading a user's text file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{LevelError, Problem};

pub(crate) const MAX_FILE_BYTES: u64 = 512 << 20;

/// Reads a text file of at most 512 MiB, in UTF-8 or in the encoding that its byte-order mark names.
pub fn read_text(path: &Path) -> Result<String, LevelError> {
    Ok(decode(&read_bytes(path)?))
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Reads a file of at most 512 MiB.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, LevelError> {
    bounded(path).map_err(|problem| LevelError::from(problem).in_file(path))
}

fn bounded(path: &Path) -> Result<Vec<u8>, Problem> {
    let file = File::open(path).map_err(Problem::Unreadable)?;
    if file.metadata().map_err(Problem::Unreadable)?.len() > MAX_FILE_BYTES {
        return Err(Problem::FileTooLarge);
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    let count =
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(Problem::Unreadable)?;
    if count as u64 > MAX_FILE_BYTES { Err(Problem::FileTooLarge) } else { Ok(bytes) }
}
