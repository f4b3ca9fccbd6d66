//! The eight directions in which terrain is measured.

use std::f32::consts::FRAC_1_SQRT_2 as SLANT;

use enfilade_nav::Vec3;

/// Unit vectors, each an eighth of a turn to the right of the last.
pub(crate) const COMPASS: [Vec3; 8] = [
    Vec3::new(1.0, 0.0, 0.0),
    Vec3::new(SLANT, 0.0, SLANT),
    Vec3::new(0.0, 0.0, 1.0),
    Vec3::new(-SLANT, 0.0, SLANT),
    Vec3::new(-1.0, 0.0, 0.0),
    Vec3::new(-SLANT, 0.0, -SLANT),
    Vec3::new(0.0, 0.0, -1.0),
    Vec3::new(SLANT, 0.0, -SLANT),
];

/// The index in [`COMPASS`] that is nearest to `direction`.
#[inline]
pub(crate) fn nearest(direction: Vec3) -> usize {
    /// The tangent of a sixteenth of a turn.
    const EDGE: f32 = std::f32::consts::SQRT_2 - 1.0;
    let (west, north) = (direction.x < 0.0, direction.z < 0.0);
    if direction.z.abs() <= EDGE * direction.x.abs() {
        if west { 4 } else { 0 }
    } else if direction.x.abs() <= EDGE * direction.z.abs() {
        if north { 6 } else { 2 }
    } else {
        [[1, 7], [3, 5]][usize::from(west)][usize::from(north)]
    }
}
