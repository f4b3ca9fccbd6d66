//! One reader for each kind of file.

pub(crate) mod costs;
pub(crate) mod moving_ai;
mod rows;
pub(crate) mod scenario;
pub(crate) mod text;

/// Lines without their trailing space, numbered from 1 as an editor does.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // A lone carriage return ends a line too, as in a spreadsheet's "Macintosh" export.
    (1..).zip(
        text.trim_end().lines().flat_map(|line| line.trim_end().split('\r')).map(str::trim_end),
    )
}
