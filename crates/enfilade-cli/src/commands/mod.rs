//! A file for each command: its flags, its work and its answer.

pub mod info;
pub mod one_match;
pub mod path;
pub mod scen;
pub mod tournament;

/// Parses `--threads`.
fn thread_count() -> clap::builder::RangedU64ValueParser<usize> {
    (1..=1024).into()
}
