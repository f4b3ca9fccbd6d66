//! `enfilade tournament`

use clap::Args;
use enfilade::lab::Tournament;
use serde_json::json;

use crate::answer::{Answer, Failure, labelled};
use crate::running::{Running, result_json};
use crate::setup::{Setup, level_lines, sites_json, tally_lines};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// How many matches; each seed is played twice, so an odd number is rounded up
    #[arg(long, value_name = "N", default_value_t = 100)]
    matches: usize,
    /// Swap the bases for each seed's second match, which is the default
    #[arg(long, conflicts_with = "no_swap")]
    swap: bool,
    /// Keep each contestant on its own base in both matches of a seed
    #[arg(long)]
    no_swap: bool,
    #[command(flatten)]
    running: Running,
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Failure> {
        let arena = self.setup.arena()?;
        let plan = Tournament::new(self.matches).seed(self.setup.playing.seed);
        let plan = if self.no_swap { plan.without_swapping() } else { plan };
        let (result, saved) = self.running.run(|runner| plan.play(&arena, runner))?;

        let bases = if self.no_swap { "on the same bases" } else { "with the bases swapped" };
        let mut lines = level_lines(arena.level(), arena.sites());
        lines.push(labelled(
            "matches",
            format!(
                "{} of {} min, each seed twice {bases}",
                result.matches.len(),
                arena.rules().minutes
            ),
        ));
        lines.push(labelled("p-value", result.p_value_text()));
        lines.push(labelled("hash", result.hash));
        lines.extend(saved);
        lines.extend(tally_lines(&arena, &result.matches));
        lines.extend(result.advice());
        lines.push(result.sentence());
        let mut json = result_json(json!({}), &result);
        json["sites"] = sites_json(arena.level(), arena.sites());
        json["warnings"] = arena.warnings().into();
        Ok(Answer { lines, json }.with_warnings(arena.level().warnings()))
    }
}
