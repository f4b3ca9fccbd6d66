//! The flags that `path` and `scen` share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use enfilade::level::read_costs;
use enfilade::nav::{AStar, Costs, Grid, GridSearch, Search};

use crate::answer::Failure;

#[derive(Args)]
pub struct Searching {
    /// Each cell's extra cost: a CSV file with a line for each row
    #[arg(long, value_name = "FILE.csv")]
    costs: Option<PathBuf>,
    /// The search [default: the fastest optimal one]
    #[arg(long, value_enum)]
    algo: Option<Algorithm>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Algorithm {
    /// Optimal, and prepares nothing
    Astar,
    /// Optimal, with no estimate
    Dijkstra,
}

impl Searching {
    pub fn costs(&self, grid: &Grid) -> Result<Option<Costs>, Failure> {
        Ok(self.costs.as_deref().map(|file| read_costs(file, grid)).transpose()?)
    }

    pub fn search(&self) -> Box<dyn Search<Grid>> {
        self.algo.unwrap_or(Algorithm::Astar).search()
    }
}

impl Algorithm {
    pub fn search(self) -> Box<dyn Search<Grid>> {
        match self {
            Self::Astar => Box::new(GridSearch::new()),
            Self::Dijkstra => Box::new(AStar::weighted(0.0)),
        }
    }
}
