//! What a lattice's past has left in it, besides its ground, its obstacles and its links.

use serde::{Deserialize, Serialize};

use super::Lattice;

#[doc(hidden)]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LatticeState {
    /// Whether each tile's moves have been found, which a search is charged for.
    is_laid: Vec<bool>,
    last_handle: u64,
}

#[doc(hidden)]
impl Lattice {
    pub fn state(&self) -> LatticeState {
        let is_laid = self.moves.iter().map(|moves| moves.get().is_some()).collect();
        LatticeState { is_laid, last_handle: self.mesh.last_handle }
    }

    /// Gives false, and changes nothing, if `state` is of another lattice.
    pub fn restore(&mut self, state: &LatticeState) -> bool {
        if state.is_laid.len() != self.moves.len() || state.last_handle > u64::MAX / 2 {
            return false;
        }
        for (tile, &is_laid) in state.is_laid.iter().enumerate() {
            if is_laid {
                self.moves_in(tile);
            } else {
                self.moves[tile].take();
            }
        }
        self.mesh.last_handle = self.mesh.last_handle.max(state.last_handle);
        true
    }
}
