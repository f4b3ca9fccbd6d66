//! Tables to compare, event logs, and the journal and configuration of a results folder.
#![no_main]

use std::sync::Arc;

use enfilade::lab::{Comparison, EventLog, Runner, SavedRun, Tournament};
use enfilade_fuzz::{FOLDER, YARD, check, saved};

const CONFIGURATION: &[u8] =
    include_bytes!("../../crates/enfilade-cli/tests/stored/format-1/tournament/configuration.json");
const JOURNAL: &str =
    include_str!("../../crates/enfilade-cli/tests/stored/format-1/tournament/matches.csv");

fn open_folder(configuration: &[u8], journal: &[u8]) -> Option<()> {
    saved("configuration.json", configuration);
    saved("matches.csv", journal);
    let last = JOURNAL.trim_end().rsplit(',').next().unwrap().parse().unwrap();
    let (arena, ..) = check(check(SavedRun::open(FOLDER.path()))?.find(last))??;
    // Another configuration may rightly plan matches that take hours.
    if configuration == CONFIGURATION {
        let runner = Runner::new().threads(1).save_in(FOLDER.path());
        check(Tournament::new(4).play(&arena, &runner.stop_when(Arc::new(true.into()))));
    }
    Some(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"{") {
        open_folder(bytes, JOURNAL.as_bytes());
    } else if bytes.starts_with(b"cell,") {
        open_folder(CONFIGURATION, bytes);
    }
    let file = saved("table.csv", bytes);
    for is_paired in [false, true] {
        check(Comparison::read(&file, ["old", "new"], is_paired)).map(|read| read.sentence());
    }
    check(EventLog::read(&file, &YARD)).map(|log| log.sentence(&YARD));
});
