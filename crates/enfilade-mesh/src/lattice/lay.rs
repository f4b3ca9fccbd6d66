//! Choosing a lattice's places and moves.

use enfilade_nav::Vec3;

use super::{Lattice, column_at, stretches};
use crate::flat::{self, HalfPlane, Point};
use crate::navmesh::NONE;
use crate::{NavMesh, Spot};

/// Metres of ground that are only rounding.
const HAIR: f64 = 1e-5;

pub(super) struct Laid {
    /// Column by column, in rows.
    pub(super) positions: Vec<Vec3>,
    pub(super) columns: Vec<[i32; 2]>,
    /// Both ways, in order.
    pub(super) moves: Vec<[u32; 2]>,
}

/// The ground of one polygon in one column.
struct Patch {
    /// Row, column and polygon, by which they are sorted.
    key: (i32, i32, u32),
    /// Empty if it fills the column, as most do.
    outline: Vec<Point>,
    area: f64,
}

/// Two patches that share a border, and its middle.
struct Contact {
    patches: [usize; 2],
    middle: Point,
}

pub(super) fn places(mesh: &NavMesh) -> Laid {
    let patches = cut(mesh);
    let contacts = contacts(mesh, &patches);
    let (mut spots, owners) = gather(mesh, &patches, &contacts);
    let mut columns = vec![[0; 2]; spots.len()];
    for (patch, &owner) in patches.iter().zip(&owners) {
        columns[owner as usize] = [patch.key.1, patch.key.0];
    }
    let moves = join(mesh, &patches, &contacts, &owners, &mut spots, &mut columns);

    let mut order: Vec<usize> = (0..spots.len()).collect();
    order.sort_by_key(|&place| [columns[place][1], columns[place][0]]);
    let mut numbers = vec![0; order.len()];
    (0..).zip(&order).for_each(|(number, &place)| numbers[place] = number);
    let mut moves: Vec<[u32; 2]> = (0..)
        .zip(moves)
        .flat_map(|(from, to)| to.into_iter().map(move |to| [from, to]))
        .map(|ends| ends.map(|place| numbers[place as usize]))
        .collect();
    moves.sort_unstable();
    Laid {
        positions: order.iter().map(|&place| spots[place].position).collect(),
        columns: order.iter().map(|&place| columns[place]).collect(),
        moves,
    }
}

fn square([column, row]: [i32; 2]) -> [Point; 4] {
    let middle = Point::new(column.into(), row.into());
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, z)| middle + Point::new(x, z))
}

fn cut(mesh: &NavMesh) -> Vec<Patch> {
    let mut patches = Vec::new();
    for polygon in mesh.live_polygons() {
        let outline = &mesh.pieces[polygon as usize].outline;
        let shifted: Vec<Point> =
            outline.iter().map(|&corner| corner + Point::new(0.5, 0.5)).collect();
        flat::squares_under(&shifted, 1.0, 0.0, |column| {
            let (key, corners) = ((column[1], column[0], polygon), square(column));
            if corners.iter().all(|&corner| flat::nearest_in(outline, corner) == corner) {
                return patches.push(Patch { key, outline: Vec::new(), area: 1.0 });
            }
            let plane = |(from, to): (Point, Point)| {
                let outward = (to - from).outward();
                HalfPlane { outward, offset: from.dot(outward) }
            };
            let outline = flat::clipped(
                outline,
                &flat::sides(&corners).map(plane).collect::<Vec<_>>(),
                0.1 * HAIR,
            );
            patches.extend((outline.len() >= 3).then(|| Patch {
                key,
                area: flat::area(&outline),
                outline,
            }));
        });
    }
    patches.sort_unstable_by_key(|patch| patch.key);
    patches
}

fn contacts(mesh: &NavMesh, patches: &[Patch]) -> Vec<Contact> {
    let find = |[column, row]: [i32; 2], polygon: u32| {
        patches.binary_search_by_key(&(row, column, polygon), |patch| patch.key).ok()
    };
    let mut contacts = Vec::new();
    for (index, patch) in patches.iter().enumerate() {
        let (row, column, polygon) = patch.key;
        let whole = square([column, row]);
        let outline = if patch.outline.is_empty() { &whole[..] } else { &patch.outline };
        for (beside, way) in
            [([column + 1, row], Point::new(1.0, 0.0)), ([column, row + 1], Point::new(0.0, 1.0))]
        {
            let is_on_border = |point: Point| (point - whole[2]).dot(way).abs() < HAIR;
            let border =
                flat::sides(outline).find(|&(from, to)| is_on_border(from) && is_on_border(to));
            let contact = |((from, to), other): ((Point, Point), usize)| Contact {
                patches: [index, other],
                middle: from.toward(to, 0.5),
            };
            contacts.extend(border.zip(find(beside, polygon)).map(contact));
        }
    }
    for polygon in mesh.live_polygons() {
        for edge in mesh
            .edges_of(polygon)
            .iter()
            .filter(|edge| edge.neighbour != NONE && edge.neighbour > polygon)
        {
            // An edge may lie along the border of two columns, so each side looks a little way into itself.
            let outward = (edge.to - edge.from).outward() * HAIR;
            stretches(edge.from, edge.to, |entry, exit| {
                let middle = edge.from.toward(edge.to, 0.5 * (entry + exit));
                let sides = find(column_at(middle - outward), polygon)
                    .zip(find(column_at(middle + outward), edge.neighbour));
                contacts.extend(sides.map(|(near, far)| Contact { patches: [near, far], middle }));
            });
        }
    }
    contacts
}

/// The places, and each patch's place.
fn gather(mesh: &NavMesh, patches: &[Patch], contacts: &[Contact]) -> (Vec<Spot>, Vec<u32>) {
    let is_same_column = |a: &Patch, b: &Patch| (a.key.0, a.key.1) == (b.key.0, b.key.1);
    let mut touching = vec![Vec::new(); patches.len()];
    for &Contact { patches: [a, b], .. } in contacts {
        if is_same_column(&patches[a], &patches[b]) {
            touching[a].push(b);
            touching[b].push(a);
        }
    }
    let (mut spots, mut owners) = (Vec::new(), vec![NONE; patches.len()]);
    let mut first = 0;
    for column in patches.chunk_by(is_same_column) {
        let centre = Point::new(column[0].key.1.into(), column[0].key.0.into());
        let holds_centre = |patch: &Patch| mesh.nearest_in(patch.key.2, centre) == centre;
        let mut order: Vec<usize> = (first..first + column.len()).collect();
        order.sort_by(|&a, &b| {
            let (a, b) = (&patches[a], &patches[b]);
            holds_centre(b).cmp(&holds_centre(a)).then(b.area.total_cmp(&a.area))
        });
        for seed in order {
            if owners[seed] != NONE {
                continue;
            }
            let patch = &patches[seed];
            let spot = mesh.spot(
                patch.key.2,
                if holds_centre(patch) { centre } else { flat::middle(&patch.outline) },
            );
            let is_in_sight = |other: &Patch| {
                other.outline.iter().all(|&corner| {
                    Lattice::reaches(mesh, spot, mesh.spot(other.key.2, corner).position)
                })
            };
            let mut open = vec![seed];
            while let Some(member) = open.pop() {
                owners[member] = spots.len() as u32;
                open.extend(
                    touching[member]
                        .iter()
                        .filter(|&&other| owners[other] == NONE && is_in_sight(&patches[other])),
                );
            }
            spots.push(spot);
        }
        first += column.len();
    }
    (spots, owners)
}

/// Each place's neighbours. Joints are added to `spots` and `columns`.
fn join(
    mesh: &NavMesh,
    patches: &[Patch],
    contacts: &[Contact],
    owners: &[u32],
    spots: &mut Vec<Spot>,
    columns: &mut Vec<[i32; 2]>,
) -> Vec<Vec<u32>> {
    let mut touching = vec![Vec::new(); spots.len()];
    for contact in contacts {
        let [a, b] = contact.patches.map(|patch| owners[patch]);
        if a != b && !touching[a as usize].contains(&b) {
            touching[a as usize].push(b);
            touching[b as usize].push(a);
        }
    }
    let mut moves = vec![Vec::new(); spots.len()];
    let mut near = Vec::new();
    for (place, beside) in (0..).zip(&touching) {
        let column = columns[place as usize];
        let is_next_column = |other: u32| {
            [0, 1].iter().all(|&axis| (columns[other as usize][axis] - column[axis]).abs() <= 1)
        };
        near.clear();
        near.extend(
            beside
                .iter()
                .flat_map(|&other| touching[other as usize].iter().copied().chain([other])),
        );
        near.retain(|&other| other > place && is_next_column(other));
        near.sort_unstable();
        near.dedup();
        for &other in near.iter().filter(|&&other| {
            Lattice::reaches(mesh, spots[place as usize], spots[other as usize].position)
        }) {
            moves[place as usize].push(other);
            moves[other as usize].push(place);
        }
    }
    for contact in contacts {
        let [a, b] = contact.patches.map(|patch| owners[patch]);
        let (from_a, from_b) = (&moves[a as usize], &moves[b as usize]);
        if a != b && !from_a.iter().any(|&next| next == b || from_b.contains(&next)) {
            let joint = spots.len() as u32;
            spots.push(mesh.spot(patches[contact.patches[0]].key.2, contact.middle));
            columns.push(column_at(spots[joint as usize].point()));
            moves.push(vec![a, b]);
            moves[a as usize].push(joint);
            moves[b as usize].push(joint);
        }
    }
    moves
}
