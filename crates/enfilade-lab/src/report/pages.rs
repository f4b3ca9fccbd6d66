//! What each command's report holds.

use std::collections::BTreeSet;

use enfilade_arena::{Leg, Rules, Team};
use enfilade_level::Level;
use enfilade_nav::{Place, Vec3};
use enfilade_tactics::TacticalMap;

use super::atlas::{Atlas, MapGroup, RATE_CAPTION};
use super::forest::{Entry, Forest};
use super::picture::Ramp;
use super::scores::Scores;
use super::{Page, Section, Table};
use crate::heat::Heat;
use crate::run::Fixture;
use crate::{
    EventLog, FairnessResult, Interval, LabError, LoggedEvent, StudyCell, StudyResult, Survey,
    TournamentResult,
};

/// A study's later cells have their row in the plot and the table, and no section of their own.
const MOST_SECTIONS: usize = 100;

const RESULT_COLUMNS: [&str; 7] =
    ["matches", "mean score", "orange wins", "effect size", "p-value", "verdict", "to settle"];

fn result_row(result: &TournamentResult, to_settle: Option<String>) -> Vec<String> {
    let effect =
        |Interval { estimate, low, high }| format!("{estimate:+.2} ({low:+.2} to {high:+.2})");
    vec![
        result.matches.len().to_string(),
        format!("{:.1} – {:.1}", result.mean_score(Team::Blue), result.mean_score(Team::Orange)),
        result.orange_win_rate.percent().to_string(),
        result.orange_share.effect_size().map_or(String::new(), effect),
        result.p_value_text(),
        result.verdict.to_string(),
        to_settle.unwrap_or_default(),
    ]
}

fn results_table<'a>(
    labels: &[&'static str],
    rows: impl Iterator<Item = (Vec<String>, &'a TournamentResult, Option<String>)>,
) -> Table {
    let mut rows: Vec<Vec<String>> = rows
        .map(|(labels, result, to_settle)| [labels, result_row(result, to_settle)].concat())
        .collect();
    let mut header = [labels, &RESULT_COLUMNS].concat();
    let mut caption =
        "Scores are blue's, then orange's. A draw is half a win. The effect size is Cohen's d."
            .to_owned();
    if rows.len() > 1 {
        caption += " P-values have Holm's correction for the number of rows.";
    }
    if rows.iter().filter_map(|row| row.last()).all(String::is_empty) {
        header.pop();
        rows.iter_mut().for_each(|row| row.truncate(header.len()));
    } else {
        caption +=
            " The last column is about what it takes to show the difference seen, if it is real.";
    }
    Table { title: "The figures", caption, header, rows }
}

/// Says which sites a level does not mark, if any.
pub(crate) fn placed_sites(level: &Level) -> Option<String> {
    let sites = level.sites().ok()?;
    let placed = [
        sites.placed_bases.then_some("bases"),
        sites.placed_destinations.then_some("destinations"),
    ];
    let placed = placed.into_iter().flatten().collect::<Vec<_>>().join(" or ");
    (!placed.is_empty())
        .then(|| format!("{} marks no {placed}, so they were placed far apart.", level.name()))
}

fn plan_facts(fixture: &Fixture) -> [(&'static str, String); 2] {
    let bases = if fixture.plan.second_leg == Leg::Swapped {
        "with the bases swapped, so a team's map shows it starting from both"
    } else {
        "on the same bases"
    };
    [
        ("seeds", format!("from {}, each played twice {bases}", fixture.plan.first_seed)),
        ("files", "matches.csv has a row for each match, and configuration.json every rule, setting and level".to_owned()),
    ]
}

fn section(
    heading: Option<String>,
    result: &TournamentResult,
    atlas: Option<&Atlas>,
    heat: Option<&Heat>,
) -> Result<Section, LabError> {
    let groups = atlas.zip(heat).map_or(Ok(Vec::new()), |(atlas, heat)| atlas.matches(heat))?;
    Ok(Section { heading, scores: Some(Scores::of(&result.matches)), groups })
}

fn terrain_section(
    heading: Option<String>,
    atlas: &Atlas,
    rules: &Rules,
) -> Result<Section, LabError> {
    Ok(Section { heading, scores: None, groups: vec![atlas.terrain(rules)?] })
}

pub(crate) fn tournament(
    fixture: &Fixture,
    result: &TournamentResult,
    heats: &[Option<Heat>],
) -> Result<Page, LabError> {
    let (level, [blue, orange]) = (&fixture.level, &fixture.bots);
    let mut backdrops = Vec::new();
    let atlas = Atlas::new(level, true, &mut backdrops)?;
    let entry = Entry {
        group: "",
        label: orange.name.clone(),
        share: result.orange_share.mean,
        verdict: result.verdict,
    };
    let facts = [
        ("mode", fixture.rules.mode.to_string()),
        ("minutes", fixture.rules.minutes.to_string()),
        ("hash", result.hash.to_string()),
    ];
    Ok(Page {
        title: format!("{} (blue) against {} (orange) on {}", blue.name, orange.name, level.name()),
        verdict: result.sentence(),
        notes: result.advice().into_iter().chain(placed_sites(level)).collect(),
        forest: Some(Forest::new(Team::Orange, &[entry], None, "")),
        tables: vec![results_table(
            &[],
            [(
                Vec::new(),
                result,
                result.matches_to_settle.map(|matches| format!("{matches} matches")),
            )]
            .into_iter(),
        )],
        sections: vec![
            section(None, result, Some(&atlas), heats[0].as_ref())?,
            terrain_section(None, &atlas, &fixture.rules)?,
        ],
        facts: facts.into_iter().chain(plan_facts(fixture)).collect(),
        backdrops,
    })
}

pub(crate) fn study(
    fixtures: &[Fixture],
    study: &StudyResult,
    heats: &[Option<Heat>],
) -> Result<Page, LabError> {
    let mut page = Page {
        title: study.title.clone(),
        verdict: study.sentence(),
        notes: study.notes.clone(),
        ..Page::default()
    };
    let entries = study.cells.iter().map(|cell| {
        let StudyCell { level, result, .. } = cell;
        Entry {
            group: level,
            label: study.label(cell),
            share: result.orange_share.mean,
            verdict: result.verdict,
        }
    });
    let caption = "Each interval stands alone, while the marks allow for the number of cells.";
    page.forest = Some(Forest::new(Team::Orange, &entries.collect::<Vec<_>>(), None, caption));
    page.tables.push(results_table(
        &["level", "orange"],
        study.cells.iter().map(|cell| {
            (vec![cell.level.clone(), study.label(cell)], &cell.result, cell.to_settle())
        }),
    ));
    if study.cells.iter().any(|cell| cell.level_count > 1) {
        page.notes.push(
            "Over a range of generated levels, each level counts as one observation.".to_owned(),
        );
    }

    let (mut first_fixture, mut drawn): (usize, Option<(&str, Atlas)>) = (0, None);
    for cell in study.cells.iter().take(MOST_SECTIONS) {
        let (fixture, heat) = (&fixtures[first_fixture], heats[first_fixture].as_ref());
        if heat.is_some() && drawn.as_ref().is_none_or(|(level, _)| *level != cell.level) {
            let atlas = Atlas::new(&fixture.level, true, &mut page.backdrops)?;
            page.sections.push(terrain_section(
                Some(format!("{}: the level", cell.level)),
                &atlas,
                &fixture.rules,
            )?);
            drawn = Some((&cell.level, atlas));
        }
        let heading = format!("{}: {}", cell.level, study.label(cell));
        page.sections.push(section(
            Some(heading),
            &cell.result,
            drawn.as_ref().map(|(_, atlas)| atlas),
            heat,
        )?);
        first_fixture += cell.level_count;
    }
    let blues: BTreeSet<&str> = study.cells.iter().map(|cell| cell.blue.as_str()).collect();
    page.facts = vec![
        ("blue", Vec::from_iter(blues).join(", ")),
        ("matches", study.match_count().to_string()),
    ];
    page.facts.extend(plan_facts(&fixtures[0]));
    Ok(page)
}

pub(crate) fn fairness(
    fixtures: &[Fixture],
    result: &FairnessResult,
    heats: &[Option<Heat>],
) -> Result<Page, LabError> {
    let (level, survey) = (&fixtures[0].level, &result.survey);
    let mut page = Page {
        title: format!("Is {} fair?", level.name()),
        verdict: result.sentence(),
        notes: placed_sites(level).into_iter().chain(survey.differences()).collect(),
        ..Page::default()
    };
    let entries = result.styles.iter().map(|style| Entry {
        group: "",
        label: style.name.to_owned(),
        share: style.blue_share,
        verdict: style.result.verdict,
    });
    let caption = "The same bot plays both sides, and the colours name the bases. The shaded band is the margin that counts as fair.";
    page.forest =
        Some(Forest::new(Team::Blue, &entries.collect::<Vec<_>>(), Some(result.margin), caption));
    page.tables = vec![
        results_table(
            &["style"],
            result.styles.iter().map(|style| (vec![style.name.to_owned()], &style.result, None)),
        ),
        arrivals_table(level, survey),
    ];

    let atlas = Atlas::new(level, true, &mut page.backdrops)?;
    page.sections.push(Section {
        heading: None,
        scores: None,
        groups: vec![survey_maps(&atlas, survey)?],
    });
    for (style, heat) in result.styles.iter().zip(heats) {
        page.sections.push(section(
            Some(format!("Played by {}", style.name)),
            &style.result,
            Some(&atlas),
            heat.as_ref(),
        )?);
    }
    page.sections.push(terrain_section(
        Some("The level's layers".to_owned()),
        &atlas,
        &fixtures[0].rules,
    )?);
    page.facts = [("minutes", fixtures[0].rules.minutes.to_string())]
        .into_iter()
        .chain(plan_facts(&fixtures[0]))
        .collect();
    Ok(page)
}

fn chokepoint_name(rank: usize) -> char {
    char::from(b'a' + rank as u8)
}

fn arrivals_table(level: &Level, survey: &Survey) -> Table {
    let row = |name: String, position: Vec3, [blue, orange]: [f32; 2], note: String| {
        vec![
            name,
            level.point_text(position),
            format!("{blue:.1} s"),
            format!("{orange:.1} s"),
            note,
        ]
    };
    let destinations = (1..).zip(&survey.arrivals).map(|(number, site): (u8, _)| {
        row(format!("destination {number}"), site.position, site.seconds, String::new())
    });
    let chokepoints = survey.chokepoints.iter().enumerate().map(|(rank, spot)| {
        row(
            format!("chokepoint {}", chokepoint_name(rank)),
            spot.position,
            spot.seconds,
            spot.description(),
        )
    });
    Table {
        title: "Arrival times",
        caption: format!(
            "At a run, by the shortest way. The two sides can first meet after {:.1} s.",
            survey.first_contact
        ),
        header: vec!["place", "at", "from blue", "from orange", ""],
        rows: destinations.chain(chokepoints).collect(),
    }
}

fn survey_maps(atlas: &Atlas, survey: &Survey) -> Result<MapGroup, LabError> {
    let longest = (2.0 * survey.first_contact).max(0.1);
    // A gap round the middle of the ramp makes the line of contact stand out.
    let side = |place: Place| match survey.blue_lead(place) {
        _ if survey.contact_line.binary_search(&place).is_ok() => 0.5,
        lead => lead.map_or(f32::NAN, |lead| 0.5 + lead.signum() * 0.18 + 0.32 * lead / longest),
    };
    let legend = ["orange first", "together", "blue first"].map(str::to_owned);
    let [blue, orange] = survey.ground.map(|part| 100.0 * part);
    let mut ground = atlas.places(
        &format!("first there: blue {blue:.0}%, orange {orange:.0}%"),
        Ramp::Sides,
        legend,
        side,
    )?;
    ground.pins = survey
        .chokepoints
        .iter()
        .enumerate()
        .map(|(rank, spot)| atlas.pin(spot.position, chokepoint_name(rank), "spot"))
        .collect();

    let [into_blue, into_orange] =
        survey.sight_lines.each_ref().map(|lines| BTreeSet::from_iter(&lines.places));
    let sees = |place| {
        0.5 + 0.4
            * (f32::from(into_blue.contains(&place)) - f32::from(into_orange.contains(&place)))
    };
    let label = format!(
        "sight lines: into blue from {} m², into orange from {} m²",
        survey.sight_lines[0].area, survey.sight_lines[1].area
    );
    let sight = atlas.places(
        &label,
        Ramp::Sides,
        ["sees into orange", "", "sees into blue"].map(str::to_owned),
        sees,
    )?;
    let caption = "Who can be where first, with the line of first contact in white and the chokepoints as letters; and the ground from which each base can be seen into.";
    Ok(atlas.group("The layout", caption, vec![ground, sight]))
}

pub(crate) fn event_log(
    level: &Level,
    log: &EventLog,
    map: &TacticalMap,
) -> Result<Page, LabError> {
    /// With more teams than this, they are drawn together.
    const MOST_TEAMS: usize = 4;
    let mut page = Page {
        title: format!("{} on {}", log.name, level.name()),
        verdict: log.sentence(level),
        notes: log.notes(),
        ..Page::default()
    };
    let atlas = Atlas::new(level, false, &mut page.backdrops)?;
    let teams: BTreeSet<&str> = log.events().map(|event| event.team).collect();
    let teams: Vec<Option<&str>> =
        if teams.len() <= MOST_TEAMS { teams.into_iter().map(Some).collect() } else { vec![None] };
    let counted = |kind: &str, team: Option<&str>| {
        let mut counts = vec![0.0; atlas.bins.count()];
        let events = log
            .events()
            .filter(|event| event.kind == kind && team.is_none_or(|team| team == event.team));
        events.for_each(|event| counts[atlas.bins.at(event.position)] += 1.0);
        counts
    };
    let by_team = |values: &dyn Fn(Option<&str>) -> Vec<f32>| -> Vec<_> {
        teams.iter().map(|&team| (team.unwrap_or("").to_owned(), values(team))).collect()
    };

    let (counts, mut groups) = (log.counts(), Vec::new());
    for (&kind, count) in &counts {
        let title = match kind {
            LoggedEvent::DEATH => "Deaths",
            LoggedEvent::KILL => "Killers' positions",
            LoggedEvent::POSITION => "Traffic",
            LoggedEvent::SIGHTING => "Sightings",
            other => other,
        };
        groups.push(atlas.group(
            title,
            &format!("{count} in all."),
            atlas.amounts(&by_team(&|team| atlas.density(counted(kind, team), 3)), "per m²")?,
        ));
    }
    if [LoggedEvent::DEATH, LoggedEvent::POSITION].iter().all(|kind| counts.contains_key(kind)) {
        let rates = by_team(&|team| {
            atlas.rate(counted(LoggedEvent::DEATH, team), counted(LoggedEvent::POSITION, team))
        });
        groups.push(atlas.group(
            "Deaths per time spent",
            RATE_CAPTION,
            atlas.amounts(&rates, "per logged position")?,
        ));
    }
    for layer in map.layers().iter().filter(|layer| !layer.values().is_empty()) {
        let maps = atlas
            .amounts(&[(String::new(), atlas.bins.means(level, |place| layer.get(place)))], "")?;
        groups.push(atlas.group(
            &format!("The {} layer", layer.name()),
            &format!("Saved as {}.csv, which routes can use as costs.", layer.name()),
            maps,
        ));
    }
    groups.push(atlas.terrain(&Rules::default())?);
    page.sections.push(Section { heading: None, scores: None, groups });
    Ok(page)
}
