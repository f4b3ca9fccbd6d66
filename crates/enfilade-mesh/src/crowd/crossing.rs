//! Getting on and off links.

use enfilade_nav::Vec3;

use super::agent::{Agent, Crossing, Need};
use crate::{Corner, NavMesh};

impl Agent {
    /// Puts it on the link that starts at its next corner, if it is there.
    pub(super) fn board_link(&mut self, seconds: f32) -> bool {
        if self.way.corner().is_none_or(|corner| corner.link.is_none()) {
            return false;
        }
        let &[Corner { spot, link: Some(link) }, landing, ..] = self.way.ahead() else {
            return false;
        };
        let from = spot.position;
        // Within its radius is enough, since a queue cannot all touch the same point.
        let reach = self.settings.radius.max(self.velocity.length() * seconds).max(0.05);
        let offset = from - self.position;
        let is_there = offset.flat().length() <= reach && offset.y.abs() <= self.settings.height;
        // While a search is due, the link may have closed.
        if !is_there || self.need != Need::Nothing {
            return false;
        }
        self.crossing = Some(Crossing { link, from, to: landing.spot.position });
        (self.spot, self.has_boarded) = (None, false);
        self.way.advance();
        true
    }

    /// One tick on a link: it glides to the start and then to the end, unless the game moves it.
    pub(super) fn cross(
        &mut self,
        mesh: &NavMesh,
        Crossing { from, to, .. }: Crossing,
        seconds: f32,
    ) {
        if !self.settings.auto_links {
            return self.halt();
        }
        let (start, mut stride) = (self.position, self.settings.speed * seconds);
        if !self.has_boarded {
            self.position += (from - start).clamp_length(stride);
            stride -= start.distance(from);
            self.has_boarded = stride >= 0.0;
        }
        let lands = stride >= self.position.distance(to);
        self.position += (to - self.position).clamp_length(stride.max(0.0));
        self.velocity = (self.position - start) * (1.0 / seconds);
        self.drive = self.velocity.flat();
        if lands {
            self.land(mesh, to);
        }
    }

    /// Ends a crossing at `to`, where the ground may have changed meanwhile.
    pub(super) fn land(&mut self, mesh: &NavMesh, to: Vec3) {
        self.position = to;
        self.stand(self.footing(mesh));
        self.ask(Need::Review);
    }
}
