//! `cargo run --release [-- SECTION...]` prints the comparisons as Markdown.

mod sections;

use std::process::ExitCode;

use sections::SECTIONS;

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names = SECTIONS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no section `{unknown}`; choose from {}", names.join(", "));
        return ExitCode::from(2);
    }
    for (name, run) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            run();
        }
    }
    ExitCode::SUCCESS
}
