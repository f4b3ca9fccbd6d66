//! A veteran's eyes and hands.

use enfilade_nav::Vec3;

use super::trooper::{State, Turn};
use crate::settings::Tactic;
use crate::{Attack, Command, ItemKind, Stance};

/// The cosine and sine of the angle from the line of march at which each rank keeps watch: ahead, the two bows, and the two quarters.
const WATCHES: [(f32, f32); 5] = [(1.0, 0.0), (0.7, 0.7), (0.7, -0.7), (-0.3, 0.95), (-0.3, -0.95)];

/// Out of a fight, a magazine with less than this part left is changed.
const NEARLY_EMPTY: f32 = 0.2;

/// Firing halves its speed, so one who is getting away fires only at an enemy within this many metres.
const CAUGHT: f32 = 5.0;

impl Turn<'_> {
    pub(super) fn with_hands(&mut self, state: State, velocity: Vec3) -> Command {
        let (me, rules) = (self.view.me(), self.arena.rules());
        let needs_kit =
            me.inventory.has(ItemKind::HealthKit) && me.health + rules.kit_health <= rules.health;
        let uses = if needs_kit {
            Some(ItemKind::HealthKit)
        } else {
            self.target.filter(|_| self.view.tick() >= me.powered_until).map(|_| ItemKind::PowerUp)
        };
        let command = Command { takes: true, uses, ..Command::walk(velocity) };
        let Some(target) = self.target else {
            let is_safe = self.threat().is_none();
            let reloads = me.rounds == 0
                || (is_safe && (me.rounds as f32) < NEARLY_EMPTY * rules.rounds as f32);
            // Low cover hides one who crouches, and it has nothing to stand up for.
            let stance = if state == State::Retreating && velocity == Vec3::ZERO {
                Stance::Crouching
            } else {
                Stance::Standing
            };
            return Command {
                look_at: self.watch(state, velocity),
                stance,
                attack: if reloads { Attack::Reload } else { Attack::None },
                ..command
            };
        };
        let attack = self.trooper.fighting.attack_at(&self.view, self.arena, target.position);
        let gap = target.position.distance(me.position);
        let attack = match state {
            State::Kiting => self.attack_while_kiting(target, attack),
            _ if (matches!(state, State::Retreating | State::Carrying)
                || self.is_dashing(state))
                && velocity != Vec3::ZERO
                && gap > CAUGHT
                && self.view.tick() >= me.slowed_until =>
            {
                Attack::None
            }
            _ => attack,
        };
        Command { look_at: Some(target.position), attack, ..command }
    }

    /// Toward the nearest contact, or else its own part of the horizon.
    fn watch(&self, state: State, velocity: Vec3) -> Option<Vec3> {
        let me = self.view.me();
        let contact = self
            .shared
            .knowledge
            .board
            .enemies
            .nearest(me.position)
            .filter(|contact| contact.confidence > 0.5 && state != State::Searching);
        let (ahead, aside) =
            WATCHES[if self.uses(Tactic::Watch) { self.rank % WATCHES.len() } else { 0 }];
        let way = velocity
            .direction()
            .map_or(me.facing * 6.0 + me.facing.right(), |way| way * ahead + way.right() * aside);
        Some(contact.map_or(me.position + way, |contact| contact.position))
    }
}
