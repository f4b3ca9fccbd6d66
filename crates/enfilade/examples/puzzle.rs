//! The 8-puzzle: the same searches, on a space whose states have no numbers.

use enfilade::nav::{AStar, Ida, Search, SearchError, StateGraph, StateSpace, Sweep};

/// The tile in each square, row by row; 0 is the gap.
type Board = [u8; 9];

struct Puzzle;

fn squares_between(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

fn square_of(board: &Board, tile: u8) -> usize {
    board.iter().position(|&other| other == tile).unwrap_or(0)
}

impl StateSpace for Puzzle {
    type State = Board;

    fn moves(&self, board: &Board, mut visit: impl FnMut(Board, f64)) {
        let gap = square_of(board, 0);
        for square in (0..9).filter(|&square| squares_between(square, gap) == 1) {
            let mut next = *board;
            next.swap(gap, square);
            visit(next, 1.0);
        }
    }

    fn estimate(&self, from: &Board, to: &Board) -> f64 {
        (1..9)
            .map(|tile| squares_between(square_of(from, tile), square_of(to, tile)))
            .sum::<usize>() as f64
    }
}

/// One of the two hardest boards, which need 31 moves.
const HARDEST: Board = [8, 6, 7, 2, 5, 4, 3, 0, 1];
const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];

fn moves_by(
    mut search: impl Search<StateGraph<Puzzle>>,
    board: Board,
) -> Result<Option<usize>, SearchError> {
    let boards = StateGraph::new(Puzzle, 200_000).solve(&mut search, board, SOLVED)?;
    Ok(boards.map(|boards| boards.len() - 1))
}

fn main() -> Result<(), SearchError> {
    println!("A*:            {:?} moves", moves_by(AStar::new(), HARDEST)?);
    println!("IDA*:          {:?} moves", moves_by(Ida::default(), HARDEST)?);
    println!("breadth-first: {:?} moves", moves_by(Sweep::breadth_first(), HARDEST)?);
    println!("greedy:        {:?} moves", moves_by(Sweep::greedy(), HARDEST)?);
    Ok(())
}

#[test]
fn the_hardest_board_takes_31_moves_and_one_with_two_tiles_swapped_has_no_solution() {
    assert_eq!(moves_by(AStar::new(), HARDEST), Ok(Some(31)));
    assert_eq!(moves_by(Ida::default(), HARDEST), Ok(Some(31)));
    assert_eq!(moves_by(Sweep::breadth_first(), HARDEST), Ok(Some(31)));
    assert_eq!(moves_by(Ida::default(), [2, 1, 3, 4, 5, 6, 7, 8, 0]), Ok(None));
}
