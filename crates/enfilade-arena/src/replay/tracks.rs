//! Every body at every tick, as small differences that pack well.

use std::f32::consts::TAU;

use crate::{Arena, Body, ItemKind, Match};

/// x, y and z in 64ths of a metre; facing in 256ths of a turn from +x toward +z; health in 255ths of full;
/// the stance, plus a bit for each of `marks`; and the rounds in the rifle.
const CHANNELS: usize = 7;

/// For each body and channel in turn, the change at each tick as a zigzag varint.
pub(super) struct Tracks {
    /// A soldier's and a zombie's.
    full_health: [f32; 2],
    /// The last value, and the bytes so far.
    channels: Vec<(i32, Vec<u8>)>,
}

impl Tracks {
    pub(super) fn new(game: &Match, arena: &Arena) -> Self {
        let mut tracks = Self {
            full_health: [arena.rules().health, arena.rules().zombie_health],
            channels: vec![(0, Vec::new()); CHANNELS * game.bodies().len()],
        };
        tracks.add(game);
        tracks
    }

    pub(super) fn add(&mut self, game: &Match) {
        let full_health = self.full_health;
        let sample = |body: &Body| -> [i32; CHANNELS] {
            let [x, y, z] =
                <[f32; 3]>::from(body.position).map(|metres| (64.0 * metres).round() as i32);
            let facing = (libm::atan2f(body.facing.z, body.facing.x) / TAU * 256.0).round() as i32;
            let marks = [
                game.tick() < body.protected_until,
                !body.is_alive(),
                game.tick() < body.powered_until,
                body.inventory.has(ItemKind::HealthKit),
                body.inventory.has(ItemKind::PowerUp),
            ];
            let posture = body.stance as i32
                + 4 * marks.iter().rev().fold(0, |bits, &mark| bits << 1 | i32::from(mark));
            let full_health =
                full_health[usize::from(game.wave() > 0 && game.turn() != Some(body.team))];
            [
                x,
                y,
                z,
                facing,
                (255.0 * body.health / full_health).ceil() as i32,
                posture,
                body.rounds as i32,
            ]
        };
        for ((last, bytes), value) in
            self.channels.iter_mut().zip(game.bodies().iter().flat_map(sample))
        {
            let change = value - std::mem::replace(last, value);
            let mut zigzag = (change << 1 ^ change >> 31) as u32;
            while zigzag >= 0x80 {
                bytes.push(zigzag as u8 | 0x80);
                zigzag >>= 7;
            }
            bytes.push(zigzag as u8);
        }
    }

    pub(super) fn latest(&self) -> Vec<i32> {
        self.channels.iter().map(|&(last, _)| last).collect()
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.channels.iter().flat_map(|(_, bytes)| bytes).copied().collect()
    }
}
