//! Markdown tables, printed a row at a time so that a long run shows its progress.

/// Prints a heading, a note on the method, and the head of a table.
pub fn begin(title: &str, note: &str, columns: &[&str]) {
    println!("\n### {title}\n\n{note}\n");
    println!("| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

pub fn milliseconds(seconds: f64) -> String {
    format!("{:.2} ms", seconds * 1e3)
}

pub fn microseconds(seconds: f64) -> String {
    format!("{:.2} µs", seconds * 1e6)
}

pub fn ratio(ours: f64, theirs: f64) -> String {
    format!("{:.2}×", ours / theirs)
}

/// A ratio as the percentage by which it exceeds 1.
pub fn excess(ratio: f64) -> String {
    format!("{:+.3}%", (ratio - 1.0) * 100.0)
}
