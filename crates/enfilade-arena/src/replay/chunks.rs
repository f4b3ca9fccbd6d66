//! The container: a magic word, a format number, and tagged zlib chunks up to an empty `DONE`.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::ReplayError;

pub(super) const MAGIC: &[u8] = b"ENFILADE";
const FORMAT: u32 = 1;
const LAST: &[u8; 4] = b"DONE";
const MOST_BYTES: usize = 512 << 20;

/// A tag, and the unpacked content.
pub(super) type Chunk = ([u8; 4], Vec<u8>);

pub(super) fn write<'a>(chunks: impl Iterator<Item = (&'a [u8; 4], Vec<u8>)>) -> Vec<u8> {
    let mut bytes = [MAGIC, &FORMAT.to_le_bytes()].concat();
    for (tag, content) in chunks {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&content, 4);
        bytes.extend([&tag[..], &(packed.len() as u32).to_le_bytes(), &packed].concat());
    }
    bytes.extend([*LAST, [0; 4]].concat());
    bytes
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Chunk>, ReplayError> {
    let cut_off = || ReplayError::CutOff(bytes.len());
    let mut rest = bytes.strip_prefix(MAGIC).ok_or_else(|| {
        if MAGIC.starts_with(bytes) { cut_off() } else { ReplayError::NotAReplay }
    })?;
    let mut take = |count: usize| rest.split_off(..count).ok_or_else(cut_off);
    let word = |bytes: &[u8]| <[u8; 4]>::try_from(bytes).unwrap_or_default();
    let format = u32::from_le_bytes(word(take(4)?));
    if format > FORMAT {
        return Err(ReplayError::Newer(format));
    }
    let (mut chunks, mut room) = (Vec::new(), MOST_BYTES);
    loop {
        let (tag, length) = (word(take(4)?), u32::from_le_bytes(word(take(4)?)));
        if tag == *LAST {
            return Ok(chunks);
        }
        let content =
            decompress_to_vec_zlib_with_limit(take(length as usize)?, room).map_err(|error| {
                match error.status {
                    TINFLStatus::HasMoreOutput => ReplayError::TooLarge,
                    _ => ReplayError::Damaged(tag.escape_ascii().to_string()),
                }
            })?;
        room -= content.len();
        chunks.push((tag, content));
    }
}
