//! All of the game's AI code.

use enfilade::game::{ActorSettings, GameError, Order, Profile, Sound, TeamId, World};
use enfilade::nav::Vec3;

use crate::{GUARDS, Happening, PLAYER};

pub fn post_guards(
    world: &mut World,
    profile: &Profile,
    round: &[Vec3],
) -> Result<TeamId, GameError> {
    let team = world.add_team(profile.team_settings())?;
    let squad = world.add_squad(team)?;
    for guard in GUARDS {
        world.add_member(squad, guard, round[0], profile)?;
    }
    world.order(squad, Order::Patrol(round.to_vec()))?;
    let mut player = ActorSettings::default();
    (player.sight_range, player.can_hear) = (0.0, false);
    world.set_actor(PLAYER, player)?;
    Ok(team)
}

pub fn tell(world: &mut World, team: TeamId, happening: Happening) -> Result<(), GameError> {
    match happening {
        Happening::PlayerMoved(at) => world.move_actor(PLAYER, at),
        Happening::PlayerTook(stance) => world.set_stance(PLAYER, stance),
        Happening::Noise { at, carries } => world.make_sound(Sound::new(at, carries).by(PLAYER)),
        Happening::Grenade { at, radius, fuse } => world.add_hazard(team, at, radius, fuse),
        Happening::Rounds { guard, rounds } => world.set_ammo(guard, rounds, 999),
        Happening::Hit { guard, from, health } => {
            world.set_health(guard, health)?;
            world.report_hit(guard, from)
        }
    }
}
