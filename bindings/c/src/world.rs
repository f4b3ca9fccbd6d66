//! A level in play.

use std::mem::MaybeUninit;
use std::sync::Mutex;

use enfilade::game::{GameError, World};
use enfilade::nav::Places;

use crate::error::{EnfStatus, Failure, guard};
use crate::handles::Table;
use crate::level::{EnfLevel, LEVELS};
use crate::memory::{Buffer, given};
use crate::values::{EnfBool, EnfVec3};

static WORLDS: Table<Mutex<World>> = Table::new("world");

/// A level in play: its teams, their questions, a crowd and obstacles.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct EnfWorld {
    pub id: u64,
}

impl EnfWorld {
    /// Runs the body of an exported function on this world.
    pub(crate) fn call(self, body: impl FnOnce(&mut World) -> Result<(), Failure>) -> EnfStatus {
        guard(|| WORLDS.with(self.id, body))
    }

    /// As [`call`](Self::call), for a body that only the world can refuse.
    pub(crate) fn change(
        self,
        body: impl FnOnce(&mut World) -> Result<(), GameError>,
    ) -> EnfStatus {
        self.call(|world| Ok(body(world)?))
    }

    /// As [`call`](Self::call), for a body with a result. It does not run if there is nowhere to put that.
    pub(crate) fn get<T>(
        self,
        out: Option<&mut MaybeUninit<T>>,
        name: &str,
        body: impl FnOnce(&mut World) -> Result<T, Failure>,
    ) -> EnfStatus {
        self.call(|world| {
            given(out, name)?.write(body(world)?);
            Ok(())
        })
    }
}

/// Makes a world with no teams, agents or obstacles yet.
#[unsafe(no_mangle)]
pub extern "C" fn enf_world_create(
    level: EnfLevel,
    world: Option<&mut MaybeUninit<EnfWorld>>,
) -> EnfStatus {
    guard(|| {
        let out = given(world, "world")?;
        let world = World::new(LEVELS.get(level.id)?)?;
        out.write(EnfWorld { id: WORLDS.insert(Mutex::new(world)) });
        Ok(())
    })
}

/// Frees a world with its teams, tickets, agents and obstacles.
#[unsafe(no_mangle)]
pub extern "C" fn enf_world_free(world: EnfWorld) -> EnfStatus {
    guard(|| WORLDS.remove(world.id))
}

/// Plays one frame: memory fades, waiting questions get the budget, and the crowd moves.
#[unsafe(no_mangle)]
pub extern "C" fn enf_world_update(world: EnfWorld, seconds: f32) -> EnfStatus {
    world.change(|world| world.update(seconds))
}

/// Sets the steps that each update spends on waiting questions; 20,000 by default.
#[unsafe(no_mangle)]
pub extern "C" fn enf_world_set_budget(world: EnfWorld, steps: u32) -> EnfStatus {
    world.call(|world| {
        world.set_budget(steps as usize);
        Ok(())
    })
}

/// Says whether the line between two points in the air is clear.
#[unsafe(no_mangle)]
pub extern "C" fn enf_world_can_see(
    world: EnfWorld,
    eye: EnfVec3,
    target: EnfVec3,
    is_clear: Option<&mut MaybeUninit<EnfBool>>,
) -> EnfStatus {
    world.get(is_clear, "is_clear", |world| Ok(world.can_see(eye.into(), target.into())?.into()))
}

/// Gives the position of each place, in the order of a layer's values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_world_places(
    world: EnfWorld,
    buffer: *mut EnfVec3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> EnfStatus {
    world.call(|world| {
        // SAFETY: by the header's rule, there is room for `capacity` points.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        let ground = world.ground();
        buffer.fill(ground.places().map(|place| ground.position(place).into()))
    })
}
