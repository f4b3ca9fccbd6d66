//! Survival: backing away from zombies while it faces them. A bite would slow it below their speed, so it keeps out of reach.

use enfilade_nav::Vec3;
use enfilade_tactics::Contact;

use super::trooper::Turn;
use crate::Attack;

/// Metres: within the first of a zombie it gives ground, and only beyond the second can it afford to be slowed by firing.
const TOO_NEAR: f32 = 7.0;
const ROOM_TO_FIRE: f32 = 3.0;

/// How far ahead an escape is looked for, in metres, and for how many ticks it serves.
const FLEE_RANGE: f32 = 14.0;
const FLEE_TICKS: u32 = 8;

/// Seconds for which a zombie that is out of sight is still steered clear of.
const REMEMBERED: f32 = 2.5;
const MOST_THREATS: usize = 16;

impl Turn<'_> {
    pub(super) fn kite(&mut self) -> Vec3 {
        let (position, now, shared) =
            (self.view.me().position, self.view.tick(), &mut *self.shared);
        if now >= self.trooper.post.1 {
            // One that is not seen is still coming.
            let reckoned = |contact: &Contact| {
                contact.position
                    + (position - contact.position)
                        .clamp_length(contact.age * self.arena.rules().zombie_speed)
                        * 0.5
            };
            shared.threats.clear();
            shared.threats.extend(
                shared
                    .knowledge
                    .board
                    .enemies
                    .contacts()
                    .iter()
                    .filter(|contact| contact.age < REMEMBERED)
                    .map(reckoned),
            );
            shared
                .threats
                .sort_unstable_by_key(|&threat| (threat - position).length_squared().to_bits());
            shared.threats.truncate(MOST_THREATS);
            let is_pressed =
                shared.threats.first().is_some_and(|nearest| nearest.is_within(TOO_NEAR, position));
            let refuge = is_pressed.then(|| {
                shared.flee.destination(self.view.ground(), position, &shared.threats, FLEE_RANGE)
            });
            self.trooper.post = (refuge.flatten(), now + FLEE_TICKS);
        }
        self.trooper.post.0.map_or(Vec3::ZERO, |refuge| self.walk_to(refuge, 0.5).1)
    }

    /// A blow kills at once and does not slow it, so it begins one for any zombie that is about to be in reach.
    pub(super) fn attack_while_kiting(&self, target: Contact, usual: Attack) -> Attack {
        let (me, rules) = (self.view.me(), self.arena.rules());
        let gap = target.position.distance(me.position);
        let gap_when_it_lands = (target.position - me.position
            + (target.velocity - me.velocity) * rules.melee_time)
            .length();
        match usual {
            _ if gap.min(gap_when_it_lands) < rules.melee_range => Attack::Melee,
            Attack::Fire if gap < ROOM_TO_FIRE && me.velocity != Vec3::ZERO => Attack::None,
            _ => usual,
        }
    }
}
