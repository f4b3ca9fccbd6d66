//! A team's routes, by its own weights and what it has learned.

use enfilade_nav::{AStar, Dice, Places, RouteRequest, Router, Status, Vec3};
use enfilade_tactics::TacticalMap;

use crate::arena::Ground;
use crate::{Arena, Team};

/// Somewhere to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    /// One of the two bases, or after them one of the destinations.
    Site(usize),
    Point(Vec3),
}

#[derive(Clone, Debug)]
pub(super) struct Navigator {
    pub(super) map: TacticalMap,
    arena: Arena,
    team: Team,
    /// The site that is the team's own base.
    home: usize,
    has_weights: bool,
    cheapest: Router<<Ground as Places>::Search>,
    /// Only for a bot that weighs its estimate above the cost so far.
    hasty: Option<Router<AStar>>,
}

impl Navigator {
    pub(super) fn new(arena: &Arena, team: Team, base: Team) -> Self {
        let briefing = arena.briefing(team);
        let (distance, travelled) =
            (f64::from(briefing.bot.distance), f64::from(briefing.bot.travelled));
        Self {
            map: briefing.map.clone(),
            arena: arena.clone(),
            team,
            home: base.index(),
            has_weights: briefing.map.layers().iter().any(|layer| layer.weight() > 0.0),
            cheapest: Router::default(),
            hasty: (distance > travelled)
                .then(|| Router::with_search(AStar::weighted(distance / travelled))),
        }
    }

    pub(super) fn home(&self) -> Goal {
        Goal::Site(self.home)
    }

    #[inline]
    pub(super) fn position(&self, goal: Goal) -> Vec3 {
        let sites = self.arena.sites();
        match goal {
            Goal::Site(base @ 0..2) => sites.bases[base],
            Goal::Site(site) => sites.destinations[site - 2],
            Goal::Point(point) => point,
        }
    }

    /// A site if one is there, since those have guides.
    pub(super) fn goal_at(&self, point: Vec3) -> Goal {
        let sites = self.arena.sites();
        sites
            .bases
            .iter()
            .chain(&sites.destinations)
            .position(|&site| site == point)
            .map_or(Goal::Point(point), Goal::Site)
    }

    /// A destination or the enemy base, at random; not `last` again, if there is a choice.
    pub(super) fn random_goal(&self, dice: &mut Dice, last: Option<Goal>) -> Goal {
        let sites = (0..2 + self.arena.sites().destinations.len()).map(Goal::Site);
        let mut choices = sites.filter(|&goal| goal != self.home() && Some(goal) != last);
        choices.nth(dice.below(choices.clone().count())).unwrap_or(Goal::Site(1 - self.home))
    }

    /// The points of a route, or none if it cannot be found within `budget` expansions.
    pub(super) fn route(
        &mut self,
        ground: &Ground,
        from: Vec3,
        goal: Goal,
        budget: usize,
    ) -> &[Vec3] {
        let mut request = RouteRequest::new(from, self.position(goal))
            .radius(self.arena.rules().body_radius)
            .budget(budget);
        if self.has_weights {
            request = request.costs(self.map.costs());
        }
        let guides = &self.arena.briefing(self.team).guides;
        let route = match (&mut self.hasty, goal) {
            (Some(hasty), _) => hasty.route(ground, &request),
            (None, Goal::Site(site)) if site < guides.len() => {
                self.cheapest.route(ground, &request.guide(&guides[site]))
            }
            (None, _) => self.cheapest.route(ground, &request),
        };
        route
            .ok()
            .filter(|route| route.status() == Status::Complete)
            .map_or(&[], |route| route.points())
    }
}
