//! DetourCrowd.

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;

use enfilade_nav::Vec3;

use super::{Detour, DetourSpot};

unsafe extern "C" {
    fn shim_crowd(mesh: *mut c_void, agents: c_int) -> *mut c_void;
    fn shim_add_agent(crowd: *mut c_void, from: &DetourSpot, to: &DetourSpot);
    fn shim_update(crowd: *mut c_void, seconds: f32);
    fn shim_agent(crowd: *mut c_void, index: c_int, position: &mut Vec3) -> bool;
    fn shim_free_crowd(crowd: *mut c_void);
}

/// Agents of radius 0.6 m that walk at 3.5 m/s and accelerate at 8 m/s².
pub struct DetourCrowd<'a> {
    crowd: *mut c_void,
    count: c_int,
    mesh: PhantomData<&'a Detour>,
}

impl<'a> DetourCrowd<'a> {
    /// An agent for each start and goal.
    pub fn new(mesh: &'a Detour, trips: &[[DetourSpot; 2]]) -> Self {
        let count = c_int::try_from(trips.len()).expect("a crowd within Detour's limits");
        // SAFETY: the mesh is live, and stays borrowed for as long as the crowd lives.
        let crowd = unsafe { shim_crowd(mesh.mesh, count) };
        for [from, to] in trips {
            // SAFETY: the crowd is live, and has room for every trip.
            unsafe { shim_add_agent(crowd, from, to) }
        }
        Self { crowd, count, mesh: PhantomData }
    }

    /// One tick.
    pub fn update(&mut self, seconds: f32) {
        // SAFETY: the crowd is live.
        unsafe { shim_update(self.crowd, seconds) }
    }

    /// Each agent's position, and whether its search is over.
    pub fn agents(&self) -> impl Iterator<Item = (Vec3, bool)> {
        (0..self.count).map(|index| {
            let mut position = Vec3::ZERO;
            // SAFETY: the crowd is live, and has an agent with this index.
            let planned = unsafe { shim_agent(self.crowd, index, &mut position) };
            (position, planned)
        })
    }
}

impl Drop for DetourCrowd<'_> {
    fn drop(&mut self) {
        // SAFETY: the crowd is live, and nothing else points to it.
        unsafe { shim_free_crowd(self.crowd) }
    }
}
