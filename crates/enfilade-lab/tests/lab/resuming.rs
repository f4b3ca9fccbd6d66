use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use enfilade_arena::{Arena, Bot, Mode, Rules};
use enfilade_lab::{LabError, Progress, Runner, Tournament, TournamentResult};
use enfilade_level::Level;

use crate::arena;

fn small(name: &str, orange: &str) -> Arena {
    arena(
        Level::from_text("B.........1\n...#...#...\n2.........O").unwrap().named(name),
        ["soldier", orange],
        0.2,
    )
}

fn play(arena: &Arena, matches: usize, folder: &Path) -> Result<TournamentResult, LabError> {
    Tournament::new(matches).play(arena, &Runner::new().save_in(folder))
}

fn outputs(folder: &Path) -> [Vec<u8>; 3] {
    ["matches.csv", "report.html", "configuration.json"]
        .map(|name| fs::read(folder.join(name)).unwrap())
}

#[test]
fn a_run_cut_at_any_byte_resumes_to_the_same_files() {
    let (arena, folder) =
        (small("two\n\"lines\", é", "pack:deaths=1,rest=0"), tempfile::tempdir().unwrap());
    let whole = play(&arena, 4, folder.path()).unwrap();
    let expected = outputs(folder.path());
    for cut in 0..=expected[0].len() {
        fs::write(folder.path().join("matches.csv"), &expected[0][..cut]).unwrap();
        fs::remove_file(folder.path().join("report.html")).unwrap();
        if cut % 2 == 0 {
            fs::remove_dir_all(folder.path().join(".enfilade")).unwrap();
        }
        assert_eq!(play(&arena, 4, folder.path()).unwrap(), whole, "cut at {cut}");
        assert!(outputs(folder.path()) == expected, "cut at {cut}");
    }
}

#[test]
fn saved_matches_count_as_done_and_a_second_run_must_wait() {
    let (arena, folder) = (small("yard", "pack"), tempfile::tempdir().unwrap());
    play(&arena, 10, folder.path()).unwrap();
    let file = folder.path().join("matches.csv");
    fs::write(
        &file,
        fs::read_to_string(&file).unwrap().split_inclusive('\n').take(8).collect::<String>(),
    )
    .unwrap();

    let seen = Arc::new(Mutex::new(Vec::new()));
    let (noted, rival, path) = (seen.clone(), arena.clone(), folder.path().to_owned());
    let watch = move |Progress { resumed, done, total, .. }| {
        assert_eq!(fs::read_to_string(&file).unwrap().lines().count(), 1 + done);
        assert!(matches!(play(&rival, 10, &path), Err(LabError::Busy(_))));
        noted.lock().unwrap().push((resumed, done, total));
    };
    Tournament::new(10)
        .play(&arena, &Runner::new().save_in(folder.path()).on_progress(watch))
        .unwrap();
    seen.lock().unwrap().dedup();
    assert_eq!(*seen.lock().unwrap(), [7, 8, 9, 10].map(|done| (7, done, 10)));
}

#[test]
fn another_run_is_refused_with_the_difference_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    play(&small("yard", "pack"), 4, folder.path()).unwrap();
    let before = outputs(folder.path());
    let redrawn = arena(
        Level::from_text("B.........1\n...#.......\n2.........O").unwrap().named("yard"),
        ["soldier", "pack"],
        0.2,
    );
    for (arena, matches, expected) in [
        (small("yard", "pack"), 6, "tournaments[0].matches was 4, and is now 6"),
        (small("yard", "pack:deaths=0.1"), 4, "orange.settings.deaths was 0, and is now 0.1"),
        (small("court", "pack"), 4, "level was \"yard\", and is now \"court\""),
        (redrawn, 4, "levels.yard[1] was \"...#...#...\", and is now \"...#.......\""),
    ] {
        let refusal = play(&arena, matches, folder.path()).unwrap_err();
        assert!(refusal.is_bad_input() && refusal.to_string().contains(expected), "{refusal}");
        assert!(outputs(folder.path()) == before);
    }
}

#[test]
fn files_that_are_not_the_runs_own_are_left_alone() {
    let arena = small("yard", "pack");
    for name in ["matches.csv", "report.html", "configuration.json"] {
        let (folder, file) = crate::file_with(name, "{\"mine\": true}");
        assert!(
            matches!(play(&arena, 2, folder.path()), Err(LabError::Occupied(path)) if path == file)
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(matches!(play(&arena, 2, &file), Err(LabError::Occupied(_))));
    }
}

#[test]
fn edited_matches_are_refused_and_kept() {
    let (arena, folder) = (small("yard", "pack"), tempfile::tempdir().unwrap());
    let last_hash = play(&arena, 4, folder.path()).unwrap().matches[3].hash.to_string();
    let file = folder.path().join("matches.csv");
    let text = fs::read_to_string(&file).unwrap();
    for (edited, expected) in [
        (text.replace(',', ";"), "line 1: this is not what the run wrote"),
        (text.replacen("hash\n", "hash,note\n", 1), "line 1: this is not what the run wrote"),
        (text.replacen("pack,,2,1", "pack,,9,1", 1), "line 4: this is not what the run wrote"),
        (format!("{text}total\n"), "line 6: this is not what the run wrote"),
        (text.replace(&last_hash, "0000000000000000"), "line 5: this is not what the run wrote"),
        (text.replacen(",0,", ",7,", 1), "this is not what the run wrote"),
    ] {
        fs::write(&file, &edited).unwrap();
        let refusal = play(&arena, 4, folder.path()).unwrap_err().to_string();
        assert!(
            refusal.contains(expected) && fs::read_to_string(&file).unwrap() == edited,
            "{refusal}"
        );
    }
}

#[test]
fn an_edited_report_is_kept() {
    let (arena, folder) = (small("yard", "pack"), tempfile::tempdir().unwrap());
    play(&arena, 4, folder.path()).unwrap();
    let file = folder.path().join("report.html");
    fs::write(&file, fs::read_to_string(&file).unwrap().replacen("<h1>", "<h1>Draft: ", 1))
        .unwrap();
    let before = outputs(folder.path());
    assert!(matches!(play(&arena, 4, folder.path()), Err(LabError::Edited(path)) if path == file));
    assert!(outputs(folder.path()) == before);
}

#[test]
fn a_bot_that_gains_or_loses_a_mind_is_another_bot() {
    let (_folder, file) = crate::file_with("bot.toml", "");
    let with = |text: &str| {
        fs::write(&file, text).unwrap();
        let bots = ["flagger", file.to_str().unwrap()].map(|bot| Bot::open(bot).unwrap());
        Arena::new(
            Level::open("field").unwrap(),
            Rules::for_mode(Mode::Ctf).with_toml("match.minutes = 0.1").unwrap(),
            bots,
        )
        .unwrap()
    };
    let [plain, minded] = [with("bot = 'flagger'"), with("bot = 'flagger'\nmind.do = 'patrol'")];
    for [first, second] in [[&plain, &minded], [&minded, &plain]] {
        let folder = tempfile::tempdir().unwrap();
        play(first, 2, folder.path()).unwrap();
        assert!(matches!(play(second, 2, folder.path()), Err(LabError::Changed { .. })));
    }
}

#[test]
fn names_stay_text_in_the_page_and_in_a_spreadsheet() {
    for name in ["<script>alert(1)</script>", "=1+1", "+1", "-1", "@SUM(1)", " =1+1,\"x\"", "\t=1"]
    {
        let folder = tempfile::tempdir().unwrap();
        play(&small(name, "pack"), 2, folder.path()).unwrap();
        let row = csv::Reader::from_path(folder.path().join("matches.csv"))
            .unwrap()
            .into_records()
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(
            row[1],
            if name.starts_with('<') { name.to_owned() } else { format!("'{name}") }
        );
        assert!(
            !fs::read_to_string(folder.path().join("report.html")).unwrap().contains("<script")
        );
    }
}
