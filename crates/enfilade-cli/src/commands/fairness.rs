//! `enfilade fairness`

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use enfilade::arena::{Mode, Team};
use enfilade::lab::{Fairness, FairnessVerdict, StyleResult, Survey};
use enfilade::level::Level;
use enfilade::nav::Places;
use serde_json::{Value, json};

use crate::answer::{Answer, Failure, aligned, labelled, row};
use crate::importing::Importing;
use crate::point;
use crate::progress::Progress;
use crate::running::{Running, result_json};
use crate::setup::{LEVEL_HELP, Playing, by_team, level_lines, sites_json};

#[derive(Args)]
pub struct Arguments {
    #[arg(help = LEVEL_HELP)]
    level: PathBuf,
    /// Matches in each of the three styles [default: 200]
    #[arg(long, value_name = "N")]
    matches: Option<usize>,
    /// How many points from 50% a fair share may be [default: 2]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    margin: Option<f64>,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    importing: Importing,
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Failure> {
        let level = Arc::new(self.importing.open(&self.level)?);
        let sites = Progress::during("placing the sites", || level.sites())?;
        let plan = Fairness::default()
            .seed(self.playing.seed)
            .rules(self.playing.rules(Mode::Deathmatch)?);
        let plan = self.matches.into_iter().fold(plan, Fairness::matches);
        let plan =
            self.margin.map(|points| points / 100.0).into_iter().fold(plan, Fairness::margin);
        let (result, saved) = self.running.run(|runner| plan.play(level.clone(), runner))?;

        let mut styles = vec![row!["style", "matches", "blue's share", "p (Holm)", ""]];
        styles.extend(result.styles.iter().map(|style| {
            let note = if style.is_within_margin { "within the margin" } else { "" };
            row![
                style.name,
                style.result.matches.len(),
                style.blue_share.percent(),
                style.result.p_value_text(),
                note
            ]
        }));
        let mut lines = level_lines(&level, &sites);
        lines
            .push(labelled("first contact", format!("after {:.1} s", result.survey.first_contact)));
        lines.extend(saved);
        for table in
            [aligned("<>><", &survey_rows(&level, &result.survey)), aligned("<>>><", &styles)]
        {
            lines.extend([String::new()].into_iter().chain(table));
        }
        lines.push(String::new());
        lines.extend(result.survey.differences());
        lines.push(result.sentence());
        let json = json!({
            "verdict": result.verdict.to_string(),
            "favours": if let FairnessVerdict::Favours(team) = result.verdict { Some(team.to_string()) } else { None },
            "blue_share": result.blue_share,
            "margin": result.margin,
            "styles": result.styles.iter().map(style_json).collect::<Value>(),
            "layout": survey_json(&level, &result.survey),
            "sites": sites_json(&level, &sites),
        });
        Ok(Answer { lines, json }.with_warnings(level.warnings()))
    }
}

fn survey_rows(level: &Level, survey: &Survey) -> Vec<Vec<String>> {
    let pair =
        |label: String, [blue, orange]: [String; 2], note: String| vec![label, blue, orange, note];
    let timed = |what, position, seconds: [f32; 2], note| {
        pair(
            format!("{what} {}", level.point_text(position)),
            seconds.map(|time| format!("{time:.1} s")),
            note,
        )
    };
    let mut rows = vec![row!["", "blue", "orange", ""]];
    rows.extend(
        survey
            .arrivals
            .iter()
            .map(|site| timed("to destination", site.position, site.seconds, String::new())),
    );
    rows.extend(
        survey
            .chokepoints
            .iter()
            .map(|spot| timed("to chokepoint", spot.position, spot.seconds, spot.description())),
    );
    rows.push(pair(
        "ground reached first".to_owned(),
        survey.ground.map(|part| format!("{:.0}%", 100.0 * part)),
        String::new(),
    ));
    rows.push(pair(
        "base seen into from".to_owned(),
        survey.sight_lines.each_ref().map(|lines| format!("{} m²", lines.area)),
        String::new(),
    ));
    rows
}

fn style_json(style: &StyleResult) -> Value {
    let first = json!({
        "style": style.name,
        "blue_share": style.blue_share,
        "within_margin": style.is_within_margin,
        "p_adjusted": style.result.p_adjusted,
    });
    result_json(first, &style.result)
}

fn survey_json(level: &Level, survey: &Survey) -> Value {
    let sides = |values: [f32; 2]| by_team(|team: Team| values[team.index()]);
    let arrivals = survey
        .arrivals
        .iter()
        .map(|site| json!({ "at": point::json_on(level, site.position), "seconds": sides(site.seconds) }));
    let chokepoints = survey.chokepoints.iter().map(|spot| {
        json!({ "at": point::json_on(level, spot.position), "seconds": sides(spot.seconds), "width": spot.width, "detour": spot.detour })
    });
    json!({
        "arrivals": arrivals.collect::<Value>(),
        "first_contact": survey.first_contact,
        "contact_line": survey.contact_line.iter().map(|&place| point::json_on(level, level.ground().position(place))).collect::<Value>(),
        "ground": sides(survey.ground),
        "chokepoints": chokepoints.collect::<Value>(),
        "sight_lines": by_team(|team| survey.sight_lines[team.index()].area),
        "low_cover": by_team(|team| survey.low_cover[team.index()]),
        "differences": survey.differences(),
    })
}
