//! Which polygons can be reached from which, and random points among them.

use enfilade_nav::Dice;

use super::{NONE, NavMesh, Spot};
use crate::flat;

/// An island is polygons that can be walked between.
#[derive(Clone, Debug, Default)]
pub(super) struct Islands {
    /// Each polygon's island.
    labels: Vec<u32>,
    /// The polygons island by island, each with the square metres up to and including it.
    order: Vec<(u32, f64)>,
    /// Where each island starts in `order`, and where the last ends.
    starts: Vec<usize>,
    /// For each island, the lowest one that links join it to in either direction.
    groups: Vec<u32>,
}

impl Islands {
    pub(super) fn total_area(&self) -> f64 {
        self.order.last().map_or(0.0, |last| last.1)
    }

    fn group(&self, mut island: u32) -> u32 {
        while self.groups[island as usize] != island {
            island = self.groups[island as usize];
        }
        island
    }
}

impl NavMesh {
    /// False when there is certainly no path. A one-way link or a forbidden area may still stop one.
    #[inline]
    pub fn may_connect(&self, from: Spot, to: Spot) -> bool {
        let group = |spot| {
            let polygon = self.check(spot).ok()?;
            Some(self.islands.groups[self.islands.labels[polygon as usize] as usize])
        };
        group(from).is_some_and(|start| group(to) == Some(start))
    }

    /// A point that is as likely to be on one square metre as on any other, or `None` if obstacles cover everything.
    pub fn random_point(&self, dice: &mut Dice) -> Option<Spot> {
        self.random_among(0..self.islands.order.len(), dice)
    }

    /// A random point that can be walked to from `spot`, without links. `None` if the spot is stale.
    pub fn random_point_from(&self, spot: Spot, dice: &mut Dice) -> Option<Spot> {
        let island = self.islands.labels[self.check(spot).ok()? as usize] as usize;
        self.random_among(self.islands.starts[island]..self.islands.starts[island + 1], dice)
    }

    /// For each stretch of ground that can be walked without links, a spot in it and its square metres. The largest is first.
    pub fn islands(&self) -> Vec<(Spot, f64)> {
        let island = |ends: &[usize]| {
            let polygon = self.islands.order[ends[0]].0;
            let spot = self.spot(polygon, flat::middle(&self.pieces[polygon as usize].outline));
            (spot, self.area_before(ends[1]) - self.area_before(ends[0]))
        };
        let mut islands: Vec<_> = self.islands.starts.windows(2).map(island).collect();
        islands.sort_by(|a, b| b.1.total_cmp(&a.1));
        islands
    }

    fn area_before(&self, rank: usize) -> f64 {
        rank.checked_sub(1).map_or(0.0, |last| self.islands.order[last].1)
    }

    fn random_among(&self, ranks: std::ops::Range<usize>, dice: &mut Dice) -> Option<Spot> {
        let mut fraction = || f64::from(dice.between(0.0, 1.0));
        let (low, high) = (self.area_before(ranks.start), self.area_before(ranks.end));
        let (order, drawn) = (&self.islands.order[ranks], low + (high - low) * fraction());
        let polygon =
            order.get(order.partition_point(|entry| entry.1 <= drawn)).or(order.last())?.0;
        let piece = &self.pieces[polygon as usize];
        let (hub, mut left) = (piece.outline[0], 2.0 * piece.square_metres * fraction());
        let blade = piece.outline[1..].windows(2).find(|rim| {
            left -= (rim[0] - hub).cross(rim[1] - hub);
            left <= 0.0
        });
        let rim = blade.unwrap_or(&piece.outline[1..]);
        Some(self.spot(polygon, hub.toward(rim[0].toward(rim[1], fraction()), fraction().sqrt())))
    }

    pub(super) fn label_islands(&mut self) {
        let mut islands = std::mem::take(&mut self.islands);
        let Islands { labels, order, starts, groups } = &mut islands;
        labels.clear();
        labels.resize(self.polygons.len(), NONE);
        order.clear();
        starts.clear();
        let mut area = 0.0;
        for seed in 0..self.polygons.len() {
            if labels[seed] != NONE || self.polygons[seed].edges.is_empty() {
                continue;
            }
            let (island, mut next) = (starts.len() as u32, order.len());
            starts.push(next);
            labels[seed] = island;
            order.push((seed as u32, 0.0));
            while let Some(&(polygon, _)) = order.get(next) {
                area += self.pieces[polygon as usize].square_metres;
                order[next].1 = area;
                next += 1;
                let mut ways = 2 * self.polygons[polygon as usize].exits.len();
                for edge in self.edges_of(polygon).iter().filter(|edge| edge.neighbour != NONE) {
                    ways += 1;
                    if std::mem::replace(&mut labels[edge.neighbour as usize], island) == NONE {
                        order.push((edge.neighbour, 0.0));
                    }
                }
                self.polygons[polygon as usize].is_dead_end = ways <= 1;
            }
        }
        groups.clear();
        groups.extend(0..starts.len() as u32);
        starts.push(order.len());
        for exit in &self.exits {
            let [a, b] = [exit.start, exit.landing]
                .map(|end| islands.group(islands.labels[end.polygon.index as usize]));
            islands.groups[a.max(b) as usize] = a.min(b);
        }
        for island in 0..islands.groups.len() {
            islands.groups[island] = islands.group(island as u32);
        }
        self.islands = islands;
    }
}
