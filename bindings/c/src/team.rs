//! What one side knows, and how it is told.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use enfilade::game::{Report, TeamId, TeamSettings};

use crate::error::{EnfStatus, Failure};
use crate::memory::{Buffer, array, given, text};
use crate::values::{EnfBool, EnfVec3, RESERVED, check_reserved};
use crate::world::EnfWorld;

/// A side in a world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnfTeam {
    pub world: EnfWorld,
    pub id: u64,
}

impl EnfTeam {
    fn report(self, report: Report) -> EnfStatus {
        self.world.change(|world| world.report(TeamId(self.id), report))
    }
}

/// What a team's routes avoid. A metre costs 1, and each layer's value there times its weight.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnfTeamSettings {
    /// The weight of each death within 3 m; 2 by default.
    pub deaths: f32,
    /// The weight of each sighting within 3 m; 0.25 by default.
    pub enemies: f32,
    /// The weight of open ground, which runs from 0 to 160; 0 by default, and 0.01 is mild.
    pub exposure: f32,
    /// The weight of tight places, which run from 0 to 24; 0 by default.
    pub narrow: f32,
    /// The weight of being away from walls, which runs from 0 to 1; 0 by default.
    pub stealth: f32,
    /// The weight of each known enemy that can shoot there; 3 by default.
    pub fire: f32,
    /// How many metres those enemies shoot; 20 by default.
    pub fire_range: f32,
    /// The seconds in which deaths and sightings fade to half; 120 by default, and infinity never forgets.
    pub half_life: f32,
    /// The seconds in which belief in an enemy's position fades to half; 5 by default.
    pub contact_half_life: f32,
    pub reserved: [u32; 8],
}

impl EnfTeamSettings {
    fn checked(&self) -> Result<TeamSettings, Failure> {
        check_reserved(self.reserved, "enf_default_team_settings")?;
        let mut settings = TeamSettings::default();
        settings.deaths = self.deaths;
        settings.enemies = self.enemies;
        settings.exposure = self.exposure;
        settings.narrow = self.narrow;
        settings.stealth = self.stealth;
        settings.fire = self.fire;
        settings.fire_range = self.fire_range;
        settings.half_life = self.half_life;
        settings.contact_half_life = self.contact_half_life;
        Ok(settings)
    }
}

/// An enemy that a team has seen or heard.
#[repr(C)]
pub struct EnfContact {
    /// Whether it has been seen, and not only heard.
    pub is_seen: EnfBool,
    /// The game's number for it, if it has been seen.
    pub enemy: u32,
    /// Where it was last seen or heard.
    pub position: EnfVec3,
    /// Seconds since then.
    pub age: f32,
    /// 1 when it is seen, or a noise's loudness. It then fades.
    pub confidence: f32,
    pub reserved: [u32; 8],
}

/// The settings of a team that avoids its deaths, its sightings and its enemies' fire.
#[unsafe(no_mangle)]
pub extern "C" fn enf_default_team_settings() -> EnfTeamSettings {
    let usual = TeamSettings::default();
    EnfTeamSettings {
        deaths: usual.deaths,
        enemies: usual.enemies,
        exposure: usual.exposure,
        narrow: usual.narrow,
        stealth: usual.stealth,
        fire: usual.fire,
        fire_range: usual.fire_range,
        half_life: usual.half_life,
        contact_half_life: usual.contact_half_life,
        reserved: RESERVED,
    }
}

/// Adds a side, which knows of nothing yet.
#[unsafe(no_mangle)]
pub extern "C" fn enf_world_add_team(
    world: EnfWorld,
    settings: Option<&EnfTeamSettings>,
    team: Option<&mut MaybeUninit<EnfTeam>>,
) -> EnfStatus {
    world.get(team, "team", |it| {
        Ok(EnfTeam { world, id: it.add_team(given(settings, "settings")?.checked()?)?.0 })
    })
}

/// One of the team has died `at` a point.
#[unsafe(no_mangle)]
pub extern "C" fn enf_team_report_death(team: EnfTeam, at: EnfVec3) -> EnfStatus {
    team.report(Report::Death { at: at.into() })
}

/// An `enemy`, by the game's own number, is in view with its feet `at` a point. Report it as often as you like.
#[unsafe(no_mangle)]
pub extern "C" fn enf_team_report_sighting(team: EnfTeam, enemy: u32, at: EnfVec3) -> EnfStatus {
    team.report(Report::Sighting { enemy, at: at.into() })
}

/// An enemy has made a noise `at` a point, with a `loudness` from 0 to 1. A hit is a noise of 1 at the shooter.
#[unsafe(no_mangle)]
pub extern "C" fn enf_team_report_noise(team: EnfTeam, at: EnfVec3, loudness: f32) -> EnfStatus {
    team.report(Report::Noise { at: at.into(), loudness })
}

/// An `enemy` is dead, and no longer a threat.
#[unsafe(no_mangle)]
pub extern "C" fn enf_team_report_kill(team: EnfTeam, enemy: u32) -> EnfStatus {
    team.report(Report::Kill { enemy })
}

/// Gives the enemies that the team has seen or heard, and not yet forgotten.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_team_contacts(
    team: EnfTeam,
    buffer: *mut EnfContact,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> EnfStatus {
    team.world.call(|world| {
        // SAFETY: by the header's rule, there is room for `capacity` contacts.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        buffer.fill(world.contacts(TeamId(team.id))?.iter().map(|contact| EnfContact {
            is_seen: contact.enemy.is_some().into(),
            enemy: contact.enemy.unwrap_or(0),
            position: contact.position.into(),
            age: contact.age,
            confidence: contact.confidence,
            reserved: [0; 8],
        }))
    })
}

/// Frees the position that a question reserved for `member`.
#[unsafe(no_mangle)]
pub extern "C" fn enf_team_release(team: EnfTeam, member: u32) -> EnfStatus {
    team.world.change(|world| world.release(TeamId(team.id), member))
}

/// Gives the team a layer of the game's own, or restores a saved one: a value for each place, or none to clear it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_team_set_layer(
    team: EnfTeam,
    name: *const c_char,
    weight: f32,
    values: *const f32,
    count: usize,
) -> EnfStatus {
    team.world.call(|world| {
        // SAFETY: by the header's rule, `name` ends in a zero and there are `count` values.
        let (name, values) = unsafe { (text(name, "name")?, array(values, count, "values")?) };
        Ok(world.set_layer(TeamId(team.id), name, weight, values.to_vec())?)
    })
}

/// Gives a layer's value at each place, to draw or to save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_team_layer(
    team: EnfTeam,
    name: *const c_char,
    buffer: *mut f32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> EnfStatus {
    team.world.call(|world| {
        // SAFETY: by the header's rule, `name` ends in a zero and there is room for `capacity` values.
        let (name, buffer) =
            unsafe { (text(name, "name")?, Buffer::new(buffer, capacity, count)?) };
        buffer.fill(world.layer(TeamId(team.id), name)?)
    })
}
