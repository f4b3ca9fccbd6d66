//! The report on whether a level is fair.

use std::collections::BTreeSet;

use enfilade_arena::Team;
use enfilade_level::Level;
use enfilade_nav::{Place, Vec3};

use super::{placed_sites, plan_facts, results_table, section, terrain_section};
use crate::heat::Heat;
use crate::report::atlas::{Atlas, MapGroup};
use crate::report::forest::{Entry, Forest};
use crate::report::picture::Ramp;
use crate::report::{Page, Section, Table};
use crate::run::Fixture;
use crate::{FairnessResult, LabError, Survey};

pub(crate) fn fairness(
    fixtures: &[Fixture],
    result: &FairnessResult,
    heats: &[Option<Heat>],
) -> Result<Page, LabError> {
    let (level, survey) = (&fixtures[0].level, &result.survey);
    let mut page = Page {
        title: format!("Is {} fair?", level.name()),
        verdict: result.sentence(),
        warnings: super::warnings(level),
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
        ["sees into orange", "neither or both", "sees into blue"].map(str::to_owned),
        sees,
    )?;
    let caption = "Who can be where first, with the line of first contact in white and the chokepoints as letters; and the ground from which each base can be seen into.";
    Ok(atlas.group("The layout", caption, vec![ground, sight]))
}
