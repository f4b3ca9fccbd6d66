//! `enfilade tournament`

use clap::Args;
use enfilade::lab::Tournament;
use indicatif::ProgressBar;
use serde_json::json;

use crate::answer::{Answer, Failure, labelled};
use crate::setup::{Setup, by_team, level_lines, sites_json, tally_lines, totals_json};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// How many matches; each seed is played twice, so an odd number is rounded up
    #[arg(long, value_name = "N", default_value_t = 100)]
    matches: usize,
    /// Keep each contestant on its own base in both matches of a seed
    #[arg(long)]
    no_swap: bool,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = super::thread_count())]
    threads: Option<usize>,
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Failure> {
        let arena = self.setup.arena()?;
        let plan =
            Tournament::new(self.matches).seed(self.setup.seed).threads(self.threads.unwrap_or(0));
        let plan = if self.no_swap { plan.without_swapping() } else { plan };
        let progress = ProgressBar::new(plan.match_count() as u64);
        let result = plan.play_reporting(&arena, |_| progress.inc(1));
        progress.finish_and_clear();
        let result = result?;

        let (count, share) = (result.matches.len(), result.orange_share);
        let bases = if self.no_swap { "on the same bases" } else { "with the bases swapped" };
        let mut lines = level_lines(&arena);
        lines.push(labelled(
            "matches",
            format!("{count} of {} min, each seed twice {bases}", arena.rules().minutes),
        ));
        lines.push(labelled(
            "p-value",
            if share.p_value < 1e-4 {
                "under 0.0001".to_owned()
            } else {
                format!("{:.4}", share.p_value)
            },
        ));
        lines.push(labelled("hash", result.hash));
        lines.extend(tally_lines(&arena, &result.matches));
        lines.push(result.sentence());
        let json = json!({
            "matches": count,
            "orange_share": { "estimate": share.mean.estimate, "low": share.mean.low, "high": share.mean.high },
            "p_value": share.p_value,
            "mean_score": by_team(|team| result.mean_score(team)),
            "verdict": result.verdict.to_string(),
            "hash": result.hash.to_string(),
            "totals": totals_json(&result.matches),
            "sites": sites_json(arena.sites()),
        });
        Ok(Answer { lines, json })
    }
}
