use std::fs;

use enfilade_lab::{EventLog, LabError};
use enfilade_level::{Level, read_costs};
use enfilade_nav::{Cell, Grid};

use crate::file_with;

fn level() -> Level {
    Grid::new(30, 20).unwrap().into()
}

fn read(text: &str) -> Result<EventLog, LabError> {
    EventLog::read(&file_with("log.csv", text).1, &level())
}

#[test]
fn a_position_is_read_from_any_of_the_usual_columns() {
    for text in [
        "x,y\n4.2,7",
        "Row;Column\n7;4,2",
        "X,Y,Z,weapon\n4.2,1.8,7,rifle",
        "event,x,y\ndeath,4.2,7\nposition,1,1\nposition,1,1",
    ] {
        assert_eq!(
            read(text).unwrap().deadliest_spot(&level()),
            Some((Cell::new(4, 7).centre(), 1)),
            "{text}"
        );
    }
}

#[test]
fn the_layers_are_cost_tables_that_fade_with_the_logged_time() {
    let text = "time,team,kind,x,y\n60,red,Death,20,10\n0,red,died,5,5\n60,red,sighting,5,15\n60,green,death,5,5\n9,red,position,5,5\n1,red,death,99,5\n";
    let log = read(text).unwrap().of_team("RED").unwrap();
    assert_eq!(
        (Vec::from_iter(log.counts()), log.outside_count()),
        (vec![("death", 2), ("position", 1), ("sighting", 1)], 1)
    );

    let (level, folder) = (level(), tempfile::tempdir().unwrap());
    let layer = |name: &str, cells: [(i32, i32); 3]| {
        let costs = read_costs(&folder.path().join(name), level.grid().unwrap()).unwrap();
        cells.map(|(column, row)| {
            (costs.get(level.grid().unwrap().place(Cell::new(column, row)).unwrap()) * 1000.0)
                .round()
                / 1000.0
        })
    };
    for (half_life, early) in [(None, 1.0), (Some(30.0), 0.25)] {
        log.save_in(folder.path(), &level, half_life).unwrap();
        assert_eq!(layer("deaths.csv", [(8, 2), (23, 13), (24, 13)]), [early, 1.0, 0.0]);
        assert_eq!(layer("enemies.csv", [(5, 15), (5, 5), (20, 10)]), [1.0, 0.0, 0.0]);
    }
    assert!(
        fs::read_to_string(folder.path().join("report.html"))
            .unwrap()
            .contains("Deaths per time spent")
    );
    assert!(matches!(
        log.save_in(file_with("deaths.csv", "mine").0.path(), &level, None),
        Err(LabError::Occupied(_))
    ));
}

#[test]
fn an_edited_file_stops_the_next_run_before_anything_is_written() {
    let [first, second] = ["x,y\n4,7", "x,y\n9,9"].map(|text| read(text).unwrap());
    let names = ["deaths.csv", "enemies.csv", "report.html", "configuration.json"];
    for name in names {
        let folder = tempfile::tempdir().unwrap();
        let files = || names.map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
        first.save_in(folder.path(), &level(), None).unwrap();
        let file = folder.path().join(name);
        let old = if name.ends_with(".json") { "null" } else { "0" };
        let edited = fs::read_to_string(&file).unwrap().replacen(old, "5", 1);
        fs::write(&file, edited).unwrap();
        let before = files();
        let refusal = second.save_in(folder.path(), &level(), None);
        assert!(matches!(refusal, Err(LabError::Edited(path)) if path == file), "{name}");
        assert_eq!(files(), before);
    }
}

#[test]
fn a_log_with_z_up_is_refused_on_tiles_and_on_a_mesh() {
    for text in ["x,y,z\n10,4,0\n12,16,0", "x,y,z\n10,3,6.5\n12,16,7\n2,11,6.5"] {
        assert!(read(text).unwrap_err().to_string().contains("z up"), "{text}");
    }
    let depot = Level::open("depot").unwrap();
    let (_folder, file) = file_with("log.csv", "x,y,z\n-1,16,4.9\n0,16,4.9\n-1,16,0.9\n");
    assert!(EventLog::read(&file, &depot).unwrap_err().to_string().contains("z up"));
}

#[test]
fn a_blank_kind_is_noted() {
    let notes = read("x,y,kind\n1,1,sighting\n2,2,\n").unwrap().notes();
    assert_eq!(notes, ["Events with no kind, counted as deaths: 1."]);
}

#[test]
fn a_bad_log_gets_its_line_and_cause() {
    let many_kinds: String = (0..100).map(|kind| format!("1,1,k{kind}\n")).collect();
    for (text, expected) in [
        ("east,north\n1,2", "expected a header with x and y"),
        ("x,y\n1,2\n3,\n", "line 3: y is \"\", but every event needs a number there"),
        ("x,y,time\n1,2,12:30\n", "line 2: time is \"12:30\", which is not a plain number"),
        ("x,y\n", "there are no events"),
        ("x,y\n1500,2200", "every event is outside the level's 30 × 20 cells"),
        (&format!("x,y,kind\n{many_kinds}"), "line 66: kind is \"k64\", which is past the limit"),
    ] {
        let refusal = read(text).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
    assert!(
        read("x,y,team\n1,1,red")
            .unwrap()
            .of_team("blue")
            .unwrap_err()
            .to_string()
            .contains("the teams are [\"red\"]")
    );
}
