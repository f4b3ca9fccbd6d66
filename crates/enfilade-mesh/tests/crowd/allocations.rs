use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use enfilade_mesh::{PathFinder, PathRequest};
use enfilade_nav::Dice;

use crate::stage::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every request goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get().wrapping_add(1));
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn warm_ticks_allocate_nothing_even_when_they_search() {
    let (mut stage, mut dice) = (Stage::new(&PASSAGE), Dice::new(&[1]));
    let mut anywhere = |stage: &Stage| stage.mesh.random_point(&mut dice).unwrap().position();
    let agents: Vec<_> = (0..20).map(|_| stage.add(anywhere(&stage), walker())).collect();
    let mut allocations = || {
        let before = ALLOCATIONS.get();
        for &agent in agents.iter().cycle().take(100) {
            let destination = anywhere(&stage);
            stage.crowd.set_destination(&stage.mesh, agent, destination).unwrap();
            stage.wait(0.2);
        }
        ALLOCATIONS.get() - before
    };
    assert!(allocations() > 0);
    assert_eq!(allocations(), 0);
}

#[test]
fn a_warm_finder_allocates_nothing() {
    let (mesh, mut finder) = (Stage::new(&PASSAGE).mesh, PathFinder::new());
    let mut allocations = || {
        let (before, mut dice) = (ALLOCATIONS.get(), Dice::new(&[1]));
        for find in [PathFinder::fast, PathFinder::shortest].into_iter().cycle().take(200) {
            let [from, to] = [0; 2].map(|_| mesh.random_point(&mut dice).unwrap().position());
            find(&mut finder, &mesh, &PathRequest::new(from, to)).unwrap();
        }
        ALLOCATIONS.get() - before
    };
    assert!(allocations() > 0);
    assert_eq!(allocations(), 0);
}
