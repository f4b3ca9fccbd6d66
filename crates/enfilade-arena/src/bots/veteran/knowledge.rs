//! What the squad has seen and heard, and whom that lets each member shoot.

use enfilade_nav::{Places, Vec3};
use enfilade_tactics::{Blackboard, Contact, OccupancyMap, Squad};

use crate::game::TICK;
use crate::settings::Tactic;
use crate::{Arena, Bot, Observation, Report, Sound, Stance, TICKS_PER_SECOND};

/// Seconds in which confidence in a contact halves.
const HALF_LIFE: f32 = 2.5;

/// The confidence that a shot gives, and a hit from nowhere, whose shooter is guessed to be so many metres off.
const LOUD: f32 = 0.9;
const GUESSED_RANGE: f32 = 12.0;

/// Ticks between looks at the occupancy map, and the seconds for which a lost enemy is searched for.
const SEARCH_TICKS: u32 = TICKS_PER_SECOND;
const SEARCH_SECONDS: f32 = 6.0;

#[derive(Clone, Debug)]
pub(super) struct Knowledge {
    pub(super) board: Blackboard,
    /// Those in sight that cannot be hurt.
    protected: Vec<u32>,
    occupancy: OccupancyMap,
    /// The enemy that is searched for, and where best to look.
    pub(super) quarry: Option<(Option<u32>, Vec3)>,
}

impl Knowledge {
    pub(super) fn new() -> Self {
        Self {
            board: Blackboard::new(HALF_LIFE),
            protected: Vec::new(),
            occupancy: OccupancyMap::default(),
            quarry: None,
        }
    }

    pub(super) fn update<'a>(
        &mut self,
        views: impl Iterator<Item = Observation<'a>> + Clone,
        arena: &Arena,
        bot: &Bot,
        squad: Squad,
    ) {
        let (Some(first), enemies) = (views.clone().next(), &mut self.board.enemies) else {
            return;
        };
        enemies.pass_time(TICK);
        self.protected.clear();
        for enemy in views.clone().flat_map(|view| view.enemies()) {
            enemies.see(enemy.id.0, enemy.position, enemy.velocity);
            self.protected.extend(enemy.is_protected.then_some(enemy.id.0));
        }
        for view in views.clone() {
            if bot.uses(Tactic::Hearing) && arena.rules().mode != crate::Mode::Survival {
                view.sounds()
                    .for_each(|(Sound::Shot(at) | Sound::Running(at))| enemies.hear(at, LOUD));
            } else if let Some(direction) =
                view.hit_from().filter(|_| view.enemies().next().is_none())
            {
                let range = if arena.rules().mode == crate::Mode::Survival {
                    arena.rules().zombie_reach
                } else {
                    GUESSED_RANGE
                };
                enemies.hear(view.me().position + direction * range, LOUD);
            }
        }
        for report in first.team_reports() {
            if let Report::Kill { enemy: victim, at } = report {
                enemies.forget(|contact| {
                    contact.enemy.map_or(contact.position.is_within(2.0, at), |id| id == victim.0)
                });
            }
        }
        let is_target = |contact: &Contact| {
            contact.age == 0.0 && !contact.enemy.is_some_and(|id| self.protected.contains(&id))
        };
        let (targets, rules) =
            (enemies.contacts().iter().copied().filter(is_target), arena.rules());
        self.board.focus = bot
            .uses(Tactic::Focus)
            .then(|| {
                squad.focus(
                    first.ground(),
                    rules.eye_heights(),
                    targets,
                    rules.rifle_range,
                    self.board.focus,
                )
            })
            .flatten();
        if bot.uses(Tactic::Search) && first.tick().is_multiple_of(SEARCH_TICKS) {
            self.search(views, &first, arena);
        }
    }

    /// Follows where the freshest lost contact may have gone.
    fn search<'a>(
        &mut self,
        views: impl Iterator<Item = Observation<'a>>,
        first: &Observation,
        arena: &Arena,
    ) {
        let (ground, rules) = (first.ground(), arena.rules());
        let freshest =
            self.board.enemies.contacts().iter().min_by_key(|contact| contact.age.to_bits());
        let Some(lost) = freshest.filter(|contact| (1.0..SEARCH_SECONDS).contains(&contact.age))
        else {
            self.quarry = None;
            return;
        };
        let is_new = self.quarry.is_none_or(|(id, _)| id != lost.enemy);
        if is_new {
            self.occupancy.locate(ground, lost.position, lost.velocity);
        }
        self.occupancy.spread(
            ground,
            rules.speed * if is_new { lost.age } else { SEARCH_TICKS as f32 * TICK },
        );
        for view in views {
            self.occupancy.rule_out(
                ground,
                arena.physics().sight,
                view.me().position,
                rules.eye_height(Stance::Standing),
                view.me().facing,
            );
        }
        self.quarry = self.occupancy.likeliest().map(|place| (lost.enemy, ground.position(place)));
    }

    /// An enemy within a blow; else the squad's focus; else the nearest. Each must be perceived now, and in the line of fire.
    pub(super) fn target_for(
        &self,
        view: &Observation,
        arena: &Arena,
        bot: &Bot,
    ) -> Option<Contact> {
        let (me, rules) = (view.me(), arena.rules());
        let eye = |position: Vec3| position.raised(rules.eye_height(Stance::Standing));
        let can_hit = |contact: &&Contact| {
            let is_own = || view.enemies().any(|enemy| Some(enemy.id.0) == contact.enemy);
            contact.age == 0.0
                && contact.position.is_within(rules.rifle_range, me.position)
                && !contact.enemy.is_some_and(|id| self.protected.contains(&id))
                && (is_own()
                    || (bot.uses(Tactic::Spotting)
                        && view.ground().sees(eye(me.position), eye(contact.position))))
        };
        let rank = |contact: &&Contact| {
            let gap = contact.position.distance(me.position);
            (
                gap > 2.0 * rules.melee_range,
                contact.enemy.is_none() || contact.enemy != self.board.focus,
                gap.to_bits(),
            )
        };
        self.board.enemies.contacts().iter().filter(can_hit).min_by_key(rank).copied()
    }
}
