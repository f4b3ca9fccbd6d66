//! A navmesh of a grid's floor, for a crowd to walk on.

use enfilade_mesh::{AgentSize, BakeError, NavMesh};
use enfilade_nav::{Cell, Grid, Vec3};

/// The body that walks on a grid. It passes a gap of one cell.
pub(crate) const BODY: AgentSize =
    AgentSize { radius: 0.4, height: 1.8, climb: 0.3, slope_degrees: 45.0 };

/// The most strips along a rectangle's side. Longer ones make paths less direct.
const MOST_STRIPS: usize = 32;

/// Cuts the ground into strips each way: even ones lie within the body's radius of a border between cells, and odd ones
/// are what is left of a cell. Where two cross, the body fits if every cell that they touch can be walked.
pub(crate) fn navmesh(grid: &Grid) -> Result<NavMesh, BakeError> {
    let (columns, rows) = (2 * grid.width() + 1, 2 * grid.height() + 1);
    let cells = |strip: usize| (strip as i32 - 1).div_euclid(2)..=strip as i32 / 2;
    let fits = |column: usize, row: usize| {
        cells(row).all(|z| cells(column).all(|x| grid.terrain(Cell::new(x, z)).is_walkable()))
    };
    let mut is_free: Vec<bool> =
        (0..rows * columns).map(|at| fits(at % columns, at / columns)).collect();
    let start = |strip: usize| {
        (strip / 2) as f32 - 0.5 + if strip.is_multiple_of(2) { -BODY.radius } else { BODY.radius }
    };
    let (mut vertices, mut rectangles) = (Vec::new(), Vec::new());
    for at in 0..is_free.len() {
        let run =
            |from: usize| is_free[from..].iter().take(MOST_STRIPS).take_while(|it| **it).count();
        // The last column and row touch the outside, so no run leaves the level.
        let width = run(at);
        if width == 0 {
            continue;
        }
        let height = (0..MOST_STRIPS).take_while(|row| run(at + row * columns) >= width).count();
        (0..height).for_each(|row| is_free[at + row * columns..][..width].fill(false));
        let (x, z) = (at % columns, at / columns);
        let corners = [(x, z), (x, z + height), (x + width, z + height), (x + width, z)];
        rectangles.push([0, 1, 2, 3].map(|corner| vertices.len() as u32 + corner));
        vertices.extend(corners.map(|(x, z)| Vec3::new(start(x), 0.0, start(z))));
    }
    NavMesh::from_polygons(&vertices, &rectangles, &[], BODY)
}
