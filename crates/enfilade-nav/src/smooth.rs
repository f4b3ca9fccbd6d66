//! Straightens a path without raising its cost or clipping a corner.

use crate::{Costs, Places, Vec3};

/// A shortcut along the path itself differs from it by rounding alone.
const ROUNDING: f64 = 1.0 + 1e-9;

/// Smooths paths, and keeps its scratch between them. A [`Router`](crate::Router) has one built in.
#[derive(Clone, Debug, Default)]
pub struct Smoother {
    /// The cost of the original path up to each point.
    cost_to: Vec<f64>,
}

impl Smoother {
    /// Drops the points that a body of `radius` can skip at no extra cost.
    pub fn smooth(
        &mut self,
        level: &impl Places,
        costs: Option<&Costs>,
        radius: f32,
        points: &mut Vec<Vec3>,
    ) {
        let Some(last) = points.len().checked_sub(1) else { return };
        if let Some(costs) = costs {
            self.cost_to.clear();
            self.cost_to.push(0.0);
            let mut total = 0.0;
            self.cost_to.extend(points.windows(2).map(|leg| {
                total += costs.along(level, leg);
                total
            }));
        }
        let (mut anchor, mut kept) = (0, 0);
        while anchor < last {
            let from = points[anchor];
            anchor = furthest(anchor, last, |to| {
                let allowed = || (self.cost_to[to] - self.cost_to[anchor]) * ROUNDING;
                // What is in the way is usually near the far end, so the test starts there.
                level.fits(points[to], from, radius)
                    && costs
                        .is_none_or(|costs| costs.along(level, &[from, points[to]]) <= allowed())
            });
            kept += 1;
            points[kept] = points[anchor];
        }
        points.truncate(kept + 1);
    }
}

/// A far point that can be reached from `anchor`. Doubling and then halving the stride takes
/// n log n steps over a straight of n cells, where trying each point in turn takes n².
fn furthest(anchor: usize, last: usize, can_reach: impl Fn(usize) -> bool) -> usize {
    let (mut reached, mut failed) = (anchor + 1, last + 1);
    let mut stride = 4;
    while reached + 1 < failed {
        let next =
            if failed > last { (anchor + stride).min(last) } else { reached.midpoint(failed) };
        if can_reach(next) {
            reached = next;
            stride *= 2;
        } else {
            failed = next;
        }
    }
    reached
}
