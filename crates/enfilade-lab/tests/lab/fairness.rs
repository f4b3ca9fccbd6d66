use enfilade_arena::{Rules, Team};
use enfilade_lab::{Fairness, FairnessVerdict, Runner, Survey};
use enfilade_level::{Generator, Level};
use enfilade_nav::{Places, Vec3};

/// `hybrid`, with every destination moved to blue's half.
fn planted() -> String {
    let mut cells = Level::open("hybrid")
        .unwrap()
        .to_text()
        .unwrap()
        .replace(['1', '2', '3', '4'], ".")
        .into_bytes();
    for (number, (column, row)) in (b'1'..).zip([(33, 18), (66, 18), (49, 28), (9, 7)]) {
        cells[101 * row + column] = number;
    }
    String::from_utf8(cells).unwrap()
}

#[test]
fn a_planted_advantage_is_named_and_mirrored_it_changes_sides() {
    let mirrored =
        planted().lines().rev().collect::<Vec<_>>().join("\n").replace('B', "o").replace('O', "b");
    for (text, team) in [(planted(), Team::Blue), (mirrored, Team::Orange)] {
        let result = Fairness::default()
            .matches(20)
            .play(Level::from_text(&text).unwrap(), &Runner::new())
            .unwrap();
        assert_eq!(result.verdict, FairnessVerdict::Favours(team), "{}", result.sentence());
        assert_eq!(result.blue_share.estimate > 0.5, team == Team::Blue);
        assert!(
            result.survey.differences()[0]
                .starts_with(&format!("The {team} base is nearer to the destinations"))
        );
    }
}

#[test]
fn fair_needs_evidence_and_depends_on_the_margin() {
    let judge = |minutes, margin| {
        let rules = Rules::default().with_toml(&format!("match.minutes = {minutes}")).unwrap();
        Fairness::default()
            .matches(12)
            .margin(margin)
            .rules(rules)
            .play(Level::open("field").unwrap(), &Runner::new())
    };
    assert_eq!(judge(4.0, 0.2).unwrap().verdict, FairnessVerdict::Fair);
    assert!(judge(4.0, 0.005).unwrap().sentence().contains("matches a style would settle it"));
    assert!(judge(0.01, 0.4).unwrap().sentence().contains("nobody scored"));
    assert!(judge(1.0, f64::NAN).is_err());
}

#[test]
fn a_symmetric_layout_shows_no_difference() {
    for &kind in Generator::ALL {
        for level in (0..10)
            .map(|seed| Level::generate(kind, seed))
            .chain([Level::built_in(kind)])
            .map(Result::unwrap)
        {
            let survey = Survey::of(&level, &Rules::default()).unwrap();
            assert_eq!(survey.differences(), [""; 0], "{}", level.name());
            assert_eq!(survey.ground[0], survey.ground[1]);
        }
    }
}

#[test]
fn the_survey_of_two_rooms_and_a_door_is_what_a_ruler_gives() {
    let cell = |column: usize, row: usize| match (column, row) {
        (5, 10) => 'B',
        (55, 10) => 'O',
        (15, 10) => '1',
        (46, 0..=9 | 11..) => '#',
        _ => '.',
    };
    let level = Level::from_text(
        &(0..21)
            .flat_map(|row| (0..61).map(move |column| cell(column, row)).chain(['\n']))
            .collect::<String>(),
    )
    .unwrap();
    let survey = Survey::of(&level, &Rules::default()).unwrap();
    assert_eq!((survey.arrivals[0].seconds, survey.first_contact), ([2.0, 8.0], 5.0));
    assert!(
        survey.contact_line.iter().all(|&place| level.grid().unwrap().position(place).x == 30.0)
            && survey.contact_line.len() == 21
    );
    let doors: Vec<_> =
        survey.chokepoints.iter().map(|spot| (spot.position, spot.width, spot.detour)).collect();
    assert_eq!(doors, [(Vec3::new(46.0, 0.0, 10.0), 1.0, None)]);
    assert!(survey.sight_lines[0].places.len() > survey.sight_lines[1].places.len());
}

/// For `.ci/run --full`.
mod long {
    use super::*;

    #[test]
    #[ignore = "takes about a minute"]
    fn the_built_in_levels_are_fair() {
        for &kind in Generator::ALL {
            let result =
                Fairness::default().play(Level::built_in(kind).unwrap(), &Runner::new()).unwrap();
            assert_eq!(result.verdict, FairnessVerdict::Fair, "{kind:?}: {}", result.sentence());
        }
    }
}
