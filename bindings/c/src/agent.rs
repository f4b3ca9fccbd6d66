//! The crowd.

use std::mem::MaybeUninit;

use enfilade::game::AgentId;
use enfilade::mesh::{Agent, AgentSettings, AgentStatus};
use enfilade::nav::Vec3;

use crate::answer::EnfAnswer;
use crate::error::{EnfStatus, Failure};
use crate::memory::{Buffer, array, given};
use crate::values::{EnfBool, EnfVec3, RESERVED, check_reserved};
use crate::world::EnfWorld;

/// A body in a world's crowd.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnfAgent {
    pub world: EnfWorld,
    pub id: u64,
}

/// An agent's body and gait.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnfAgentSettings {
    /// Metres that it keeps from other bodies. Its distance from walls is the level's.
    pub radius: f32,
    /// Metres. Bodies that do not overlap in height ignore each other.
    pub height: f32,
    /// Its top speed in metres a second; 3.5 by default.
    pub speed: f32,
    /// Metres a second squared; 8 by default.
    pub acceleration: f32,
    /// Radians a second at which its facing follows its velocity; a full turn by default.
    pub turn_rate: f32,
    /// Metres from the destination at which it has arrived; 0 by default.
    pub stopping_distance: f32,
    /// Whether it slows so as to stop on arrival, as it does by default.
    pub auto_braking: EnfBool,
    /// From 0 to 255, and 50 by default. The higher holds its course, and the lower makes way.
    pub priority: u32,
    pub reserved: [u32; 8],
}

fn checked(settings: Option<&EnfAgentSettings>) -> Result<AgentSettings, Failure> {
    let given = given(settings, "settings")?;
    check_reserved(given.reserved, "enf_world_default_agent_settings")?;
    let too_high = |_| {
        let message = format!("the priority is {}; give 0 to 255", given.priority);
        EnfStatus::BadValue.because(message)
    };
    Ok(AgentSettings::default()
        .radius(given.radius)
        .height(given.height)
        .speed(given.speed)
        .acceleration(given.acceleration)
        .turn_rate(given.turn_rate)
        .stopping_distance(given.stopping_distance)
        .auto_braking(given.auto_braking != 0)
        .priority(given.priority.try_into().map_err(too_high)?))
}

/// What an agent is doing, or why it is not moving.
#[repr(u32)]
pub enum EnfAgentStatus {
    /// It has no destination. It still makes way for others.
    Idle = 0,
    /// Its search is waiting for a share of the crowd's budget.
    Waiting = 1,
    /// It is following its path.
    Moving = 2,
    /// It has reached its destination.
    Arrived = 3,
    /// No path leads to its destination, and it has come as near as it can.
    Unreachable = 4,
    /// Other bodies have kept it from getting nearer for two seconds, or stand round the same destination.
    Blocked = 5,
    /// It is on a drop or a jump.
    OnLink = 6,
    /// The game has paused it.
    Paused = 7,
    /// The ground under it is gone. It waits for that to change, or for a warp.
    OffMesh = 8,
}

/// Where an agent is, and what it is doing.
#[repr(C)]
pub struct EnfAgentState {
    pub agent: EnfAgent,
    pub status: EnfAgentStatus,
    /// Where its feet are.
    pub position: EnfVec3,
    /// How it moved in the last update, in metres a second.
    pub velocity: EnfVec3,
    /// The level unit vector that it faces.
    pub facing: EnfVec3,
    pub reserved: [u32; 8],
}

fn describe(agent: EnfAgent, body: &Agent) -> EnfAgentState {
    EnfAgentState {
        agent,
        status: match body.status() {
            AgentStatus::Waiting => EnfAgentStatus::Waiting,
            AgentStatus::Moving => EnfAgentStatus::Moving,
            AgentStatus::Arrived => EnfAgentStatus::Arrived,
            AgentStatus::Unreachable => EnfAgentStatus::Unreachable,
            AgentStatus::Blocked => EnfAgentStatus::Blocked,
            AgentStatus::OnLink => EnfAgentStatus::OnLink,
            AgentStatus::Paused => EnfAgentStatus::Paused,
            AgentStatus::OffMesh => EnfAgentStatus::OffMesh,
            _ => EnfAgentStatus::Idle,
        },
        position: body.position().into(),
        velocity: body.velocity().into(),
        facing: body.facing().into(),
        reserved: [0; 8],
    }
}

/// Gives the default gait, with the body that suits this world's level.
#[unsafe(no_mangle)]
pub extern "C" fn enf_world_default_agent_settings(
    world: EnfWorld,
    settings: Option<&mut MaybeUninit<EnfAgentSettings>>,
) -> EnfStatus {
    world.get(settings, "settings", |world| {
        let usual = world.agent_settings();
        Ok(EnfAgentSettings {
            radius: usual.radius,
            height: usual.height,
            speed: usual.speed,
            acceleration: usual.acceleration,
            turn_rate: usual.turn_rate,
            stopping_distance: usual.stopping_distance,
            auto_braking: usual.auto_braking.into(),
            priority: usual.priority.into(),
            reserved: RESERVED,
        })
    })
}

/// Adds an agent on the ground nearest to `position`.
#[unsafe(no_mangle)]
pub extern "C" fn enf_world_add_agent(
    world: EnfWorld,
    position: EnfVec3,
    settings: Option<&EnfAgentSettings>,
    agent: Option<&mut MaybeUninit<EnfAgent>>,
) -> EnfStatus {
    world.get(agent, "agent", |it| {
        Ok(EnfAgent { world, id: it.add_agent(position.into(), checked(settings)?)?.0 })
    })
}

/// Gives the state of every agent, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_world_agents(
    world: EnfWorld,
    buffer: *mut EnfAgentState,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> EnfStatus {
    world.call(|it| {
        // SAFETY: by the header's rule, there is room for `capacity` states.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        let states = it.agents().map(|(id, body)| describe(EnfAgent { world, id: id.0 }, body));
        buffer.fill_counted(it.agents().count(), states)
    })
}

/// Gives where an agent is, and what it is doing.
#[unsafe(no_mangle)]
pub extern "C" fn enf_agent_state(
    agent: EnfAgent,
    state: Option<&mut MaybeUninit<EnfAgentState>>,
) -> EnfStatus {
    agent.world.get(state, "state", |world| Ok(describe(agent, world.agent(AgentId(agent.id))?)))
}

/// Sends an agent to `destination` by the shortest way, whatever the danger.
#[unsafe(no_mangle)]
pub extern "C" fn enf_agent_send(agent: EnfAgent, destination: EnfVec3) -> EnfStatus {
    agent.world.change(|world| world.send(AgentId(agent.id), destination.into()))
}

/// Sends an agent along an answer's route, or stops it if there is none. The answer can be reused at once.
#[unsafe(no_mangle)]
pub extern "C" fn enf_agent_follow(agent: EnfAgent, answer: EnfAnswer) -> EnfStatus {
    agent.world.call(|world| {
        answer.with(|held| Ok(world.follow(AgentId(agent.id), held.answer.points())?))
    })
}

/// Sends an agent along a route of the game's own. The first of several points is its start, and is skipped.
/// With no points it stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_agent_follow_points(
    agent: EnfAgent,
    points: *const EnfVec3,
    count: usize,
) -> EnfStatus {
    agent.world.call(|world| {
        // SAFETY: by the header's rule there are `count` points, and `Vec3` is three floats in C's layout too.
        let points = unsafe { array(points.cast::<Vec3>(), count, "points") }?;
        Ok(world.follow(AgentId(agent.id), points)?)
    })
}

/// Stands an agent on the ground nearest to `position`. It keeps its destination.
#[unsafe(no_mangle)]
pub extern "C" fn enf_agent_warp(agent: EnfAgent, position: EnfVec3) -> EnfStatus {
    agent.world.change(|world| world.warp(AgentId(agent.id), position.into()))
}

/// Freezes an agent, or lets it go on. Others go round one that is paused.
#[unsafe(no_mangle)]
pub extern "C" fn enf_agent_set_paused(agent: EnfAgent, is_paused: EnfBool) -> EnfStatus {
    agent.world.change(|world| world.set_paused(AgentId(agent.id), is_paused != 0))
}

/// Changes an agent's body or gait.
#[unsafe(no_mangle)]
pub extern "C" fn enf_agent_set_settings(
    agent: EnfAgent,
    settings: Option<&EnfAgentSettings>,
) -> EnfStatus {
    agent.world.call(|world| Ok(world.set_agent_settings(AgentId(agent.id), checked(settings)?)?))
}

/// Takes an agent away.
#[unsafe(no_mangle)]
pub extern "C" fn enf_agent_remove(agent: EnfAgent) -> EnfStatus {
    agent.world.change(|world| world.remove_agent(AgentId(agent.id)))
}
