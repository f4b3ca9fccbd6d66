//! `enfilade match`

use std::cmp::Ordering;

use clap::Args;
use enfilade::arena::{Leg, Team};
use serde_json::json;

use crate::answer::{Answer, Failure, labelled};
use crate::setup::{Setup, by_team, level_lines, sites_json, tally_lines, totals_json};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// Play the seed's second match, in which the contestants swap bases
    #[arg(long)]
    swap: bool,
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Failure> {
        let arena = self.setup.arena()?;
        let result =
            arena.play(self.setup.playing.seed, if self.swap { Leg::Swapped } else { Leg::First });
        let [blue, orange] = Team::BOTH.map(|team| result.tally(team).score);

        let mut lines = level_lines(arena.level(), arena.sites());
        let bases = if self.swap { ", bases swapped" } else { "" };
        lines.push(labelled(
            "match",
            format!("{} min, seed {}{bases}", arena.rules().minutes, result.seed),
        ));
        lines.push(labelled("hash", result.hash));
        lines.extend(tally_lines(&arena, &[result]));
        lines.push(match blue.cmp(&orange) {
            Ordering::Greater => format!("Blue wins {blue} to {orange}."),
            Ordering::Less => format!("Orange wins {orange} to {blue}."),
            Ordering::Equal => format!("A draw, {blue} each."),
        });
        let json = json!({
            "score": by_team(|team| result.tally(team).score),
            "hash": result.hash.to_string(),
            "totals": totals_json(&[result]),
            "sites": sites_json(arena.sites()),
        });
        Ok(Answer { lines, json })
    }
}
