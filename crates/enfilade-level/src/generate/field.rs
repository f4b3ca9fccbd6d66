//! Open ground with houses, ponds, fences, hedges and trees.

use enfilade_nav::Dice;

use super::canvas::{Canvas, Rect, SIDE};
use super::pick;

/// Cells of floor between any two things.
const GAP: i32 = 3;

/// Attempts to find room for one thing.
const TRIES: usize = 20;

pub(super) fn draw(dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::filled_with('.');
    let base = (pick(dice, 20, 79), 92);
    let destinations =
        [(pick(dice, 8, 28), pick(dice, 52, 66)), (pick(dice, 50, 68), pick(dice, 57, 68))];
    canvas.fill(Rect::sized((base.0 - 5, base.1 - 7), 11, 1), '#');

    // Stand-in walls keep the sites' surroundings free while the rest is placed.
    let kept_free =
        [Rect::around(base, 5), Rect::around(destinations[0], 1), Rect::around(destinations[1], 1)];
    kept_free.iter().for_each(|&rect| canvas.fill(rect, '#'));
    for _ in 0..pick(dice, 4, 6) {
        let size = (pick(dice, 8, 14), pick(dice, 8, 11));
        if let Some(walls) = scatter(&mut canvas, dice, size, '#') {
            hollow_house(&mut canvas, dice, walls);
        }
    }
    let size = (pick(dice, 7, 12), pick(dice, 5, 8));
    if let Some(pond) = scatter(&mut canvas, dice, size, '~') {
        for corner in
            [pond.left, pond.right].into_iter().flat_map(|x| [(x, pond.top), (x, pond.bottom)])
        {
            canvas.mark(corner, '.', '.');
        }
    }
    for (count, character) in [(5, '='), (3, '%')] {
        for _ in 0..count {
            let length = pick(dice, 4, 9);
            let size = if dice.chance(0.5) { (length, 1) } else { (1, length) };
            scatter(&mut canvas, dice, size, character);
        }
    }
    for _ in 0..pick(dice, 10, 18) {
        let side = pick(dice, 2, 3);
        scatter(&mut canvas, dice, (side, side), '#');
    }
    kept_free.iter().for_each(|&rect| canvas.fill(rect, '.'));
    canvas.mark_sites(base, destinations);
    canvas
}

fn scatter(
    canvas: &mut Canvas,
    dice: &mut Dice,
    (width, height): (i32, i32),
    character: char,
) -> Option<Rect> {
    (0..TRIES).find_map(|_| {
        let rect =
            Rect::sized((pick(dice, 1, SIDE - width), pick(dice, 1, SIDE - height)), width, height);
        canvas.fill_if_clear(rect, GAP, character).then_some(rect)
    })
}

/// Two walls get a door, and the other two a window.
fn hollow_house(canvas: &mut Canvas, dice: &mut Dice, walls: Rect) {
    canvas.fill(walls.grown(-1), '.');
    let first_door = dice.below(4);
    for side in 0..4 {
        let (column, row) = (
            pick(dice, walls.left + 2, walls.right - 3),
            pick(dice, walls.top + 2, walls.bottom - 3),
        );
        let opening = match side {
            0 => Rect::sized((column, walls.top), 2, 1),
            1 => Rect::sized((column, walls.bottom), 2, 1),
            2 => Rect::sized((walls.left, row), 1, 2),
            _ => Rect::sized((walls.right, row), 1, 2),
        };
        canvas.fill(opening, if (side + first_door) % 4 < 2 { 'D' } else { '=' });
    }
}
