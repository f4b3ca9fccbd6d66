//! Which of a project's levels are meant.

use super::document::{Room, World};
use crate::error::excerpt;
use crate::{ImportChoice, LevelProblem};

/// So many levels are listed as choices.
const MOST_LISTED: usize = 100;

/// Joining compares every two levels.
const MOST_JOINED: usize = 2_000;

/// The level or world called `name`; with none, the only world, if its levels make one piece.
pub(super) fn choose<'a>(
    mut worlds: Vec<World<'a>>,
    name: Option<&str>,
) -> Result<Vec<Room<'a>>, LevelProblem> {
    worlds.retain(|world| !world.levels.is_empty());
    let is_named =
        |identifier: &str| name.is_some_and(|name| name.trim().eq_ignore_ascii_case(identifier));
    for world in &mut worlds {
        if let Some(at) = world.levels.iter().position(|room| is_named(&room.identifier)) {
            return Ok(vec![world.levels.swap_remove(at)]);
        }
    }
    let is_only = name.is_none() && worlds.len() == 1;
    if let Some(at) = worlds
        .iter()
        .position(|world| (is_only || is_named(&world.identifier)) && is_one_piece(world))
    {
        return Ok(worlds.swap_remove(at).levels);
    }
    if worlds.is_empty() {
        return Err(LevelProblem::NothingDrawn);
    }
    let joined = worlds
        .iter()
        .take(MOST_LISTED)
        .filter(|world| worlds.len() > 1 && world.levels.len() > 1 && is_one_piece(world));
    let joined = joined.map(|world| {
        ImportChoice::new(
            "room",
            &world.identifier,
            format!("a world of {} levels", world.levels.len()),
        )
    });
    let single = worlds.iter().flat_map(|world| &world.levels).map(|room| {
        ImportChoice::new(
            "room",
            &room.identifier,
            format!("{} × {} pixels", room.px_wid, room.px_hei),
        )
    });
    let question = match name {
        Some(name) => format!("it has no level called {:?}; choose one", excerpt(name)),
        None => "its levels do not join into one; choose one".to_owned(),
    };
    Err(LevelProblem::Unclear {
        question,
        choices: joined.chain(single).take(MOST_LISTED).collect(),
    })
}

/// Whether its levels are laid out on one storey, each along an edge of another.
fn is_one_piece(world: &World) -> bool {
    let is_laid_out = matches!(world.world_layout.as_deref(), Some("Free" | "GridVania"));
    if world.levels.len() == 1 || !is_laid_out || world.levels.len() > MOST_JOINED {
        return world.levels.len() == 1;
    }
    let mut apart: Vec<&Room> = world.levels.iter().collect();
    let mut front: Vec<&Room> = apart.pop().into_iter().collect();
    while let Some(room) = front.pop() {
        front.extend(apart.extract_if(.., |other| share_an_edge(room, other)));
    }
    apart.is_empty()
}

fn share_an_edge(a: &Room, b: &Room) -> bool {
    let overlap = |[from_a, from_b]: [i32; 2], [length_a, length_b]: [u32; 2]| {
        let end = |from: i32, length: u32| i64::from(from) + i64::from(length);
        end(from_a, length_a).min(end(from_b, length_b)) - i64::from(from_a.max(from_b))
    };
    let across = overlap([a.world_x, b.world_x], [a.px_wid, b.px_wid]);
    let down = overlap([a.world_y, b.world_y], [a.px_hei, b.px_hei]);
    a.world_depth == b.world_depth && across.min(down) == 0 && across.max(down) > 0
}
