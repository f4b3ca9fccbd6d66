use std::sync::LazyLock;

use enfilade::lab::{Comparison, EventLog, Runner, Tournament};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::damage::{damaged, seeded};
use crate::{arena, file_with};

const SCORES: &str = include_str!("../../../enfilade-lab/tests/samples/scores.csv");
const EVENTS: &str = include_str!("../../../enfilade-lab/tests/samples/events.csv");

/// The journal of a small tournament.
static JOURNAL: LazyLock<Vec<u8>> = LazyLock::new(|| journal_after(None).unwrap());

/// Plays that tournament in a new folder, and then resumes it from `journal`.
fn journal_after(journal: Option<&[u8]>) -> Result<Vec<u8>, enfilade::lab::LabError> {
    let folder = tempfile::tempdir().unwrap();
    let (runner, file) =
        (Runner::new().threads(1).save_in(folder.path()), folder.path().join("matches.csv"));
    Tournament::new(4).play(&arena(), &runner)?;
    if let Some(journal) = journal {
        std::fs::write(&file, journal).unwrap();
        Tournament::new(4).play(&arena(), &runner)?;
    }
    Ok(std::fs::read(file).unwrap())
}

/// Pairs of numbers under `header`, as some spreadsheet saves them.
fn saved(header: &'static str, most: f64) -> impl Strategy<Value = (Vec<[f64; 2]>, String)> {
    let dialects = select(vec![(",", "."), (";", ","), ("\t", ","), ("\t", ".")]);
    let dressing =
        (select(vec!["", "\u{feff}", "Résultats\n\n"]), select(vec!["\n", "\r\n", "\r"]));
    (vec([0.0..most, 0.0..most], 2..9), dialects, dressing).prop_map(
        move |(rows, (separator, mark), (start, end))| {
            let lines = rows.iter().map(|[a, b]| format!("{a}|{b} {end}").replace('.', mark));
            let text = format!("{start}{header}{end}{}", lines.collect::<String>());
            (rows, text.replace('|', separator))
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_comparison_has_the_means_of_its_columns((rows, text) in saved("Old|NEW", 1e4)) {
        let (_folder, file) = file_with("mes scores é.csv", text);
        let mean = |column: usize| rows.iter().map(|row| row[column]).sum::<f64>() / rows.len() as f64;
        assert_eq!(Comparison::read(&file, ["old", "new"], false).unwrap().means, [mean(0), mean(1)]);
    }

    #[test]
    fn a_log_has_its_positions((rows, text) in saved("X|Y", 2.0)) {
        let (_folder, file) = file_with("events.csv", text);
        let log = EventLog::read(&file, arena().level()).unwrap();
        let read: Vec<_> = log.events().map(|event| [event.position.x, event.position.z]).collect();
        assert_eq!(read, rows.iter().map(|row| row.map(|part| part as f32)).collect::<Vec<_>>());
    }

    #[test]
    fn a_damaged_table_is_read_or_refused_by_name(bytes in prop_oneof![damaged(SCORES), damaged(EVENTS)]) {
        let (_folder, file) = file_with("table.csv", bytes);
        let compared = Comparison::read(&file, ["old", "new"], true).map(|read| read.sentence());
        let logged = EventLog::read(&file, arena().level()).map(|log| log.sentence(arena().level()));
        for outcome in [compared, logged] {
            match outcome {
                Ok(sentence) => assert!(!sentence.contains("NaN"), "{sentence}"),
                Err(error) => assert!(error.to_string().contains("table.csv"), "{error}"),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_damaged_journal_is_made_whole_or_refused(bytes in damaged(JOURNAL.clone())) {
        match journal_after(Some(&bytes)) {
            Ok(journal) => assert_eq!(journal, *JOURNAL),
            Err(error) => assert!(error.to_string().contains("edited"), "{error}"),
        }
    }
}
