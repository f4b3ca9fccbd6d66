//! Against the Moving AI benchmarks.

use crate::Desk;

const GRIDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/grids");

#[test]
#[ignore = "needs the benchmark maps in ../shared/data"]
fn every_query_has_its_published_length() {
    let files = std::fs::read_dir(GRIDS)
        .unwrap()
        .map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    let valid: Vec<String> =
        files.filter(|file| file.ends_with(".scen") && !file.contains("battleground")).collect();
    assert!(valid.len() >= 11);
    for file in valid {
        let answer = Desk::with(&[]).json_of(["scen", &file]);
        let rows = std::fs::read_to_string(&file)
            .unwrap()
            .lines()
            .filter(|line| line.contains(".map"))
            .count();
        assert_eq!(
            (answer["mismatches"].as_u64(), answer["costs"].as_array().unwrap().len()),
            (Some(0), rows),
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs the benchmark maps in ../shared/data"]
fn a_scenario_with_ends_on_walls_is_refused_at_its_line() {
    let output = Desk::with(&[]).run(["scen", &format!("{GRIDS}/battleground.map.scen")]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2)
            && message.contains(", line ")
            && message.contains("blocked cell"),
        "{message}"
    );
}

#[test]
#[ignore = "needs the benchmark maps in ../shared/data"]
fn a_tournament_runs_on_a_map_from_a_real_game() {
    let level = format!("{GRIDS}/den520d.map");
    let text = Desk::with(&[]).text_of([
        "tournament",
        "--level",
        &level,
        "--blue",
        "soldier",
        "--orange",
        "pack",
        "--matches",
        "20",
    ]);
    assert!(
        text.contains("placed far apart")
            && text.contains("of the points")
            && !text.contains("stuck"),
        "{text}"
    );
}
