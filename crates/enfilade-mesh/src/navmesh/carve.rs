//! Changing the ground: obstacles come and go, and faces are replaced.

use super::{Face, NONE, NavMesh, Obstacle, Piece, Polygon};
use crate::flat::{self, Bounds, HalfPlane, Point};
use crate::{Area, MeshError};

/// An obstacle that has been carved into one [`NavMesh`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(crate) u64);

impl NavMesh {
    /// Cuts an obstacle out of the ground, with room for the agent's radius. Only the polygons that it touches change.
    pub fn carve(&mut self, obstacle: Obstacle) -> ObstacleId {
        let (handle, faces) = (self.new_handle(), self.faces_under(&obstacle));
        self.obstacles.insert(handle, obstacle);
        self.recut(&faces);
        ObstacleId(handle)
    }

    /// Takes an obstacle away, which leaves the ground as it was without it.
    pub fn uncarve(&mut self, obstacle: ObstacleId) -> Result<Obstacle, MeshError> {
        let obstacle = self.obstacles.remove(&obstacle.0).ok_or(MeshError::Removed)?;
        self.recut(&self.faces_under(&obstacle));
        Ok(obstacle)
    }

    /// The obstacles, oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        self.obstacles.iter().map(|(&handle, obstacle)| (ObstacleId(handle), obstacle))
    }

    pub(crate) fn without_obstacles(&self) -> Self {
        let mut bare = Self::empty(self.settings, self.is_baked);
        let faces = self.faces.iter().filter(|face| !face.corners.is_empty());
        bare.replace_faces(
            |_| false,
            faces.map(|face| Face { pieces: Vec::new(), ..face.clone() }).collect(),
        );
        bare
    }

    /// Drops the faces that are `outdated`, and adds others.
    pub(crate) fn replace_faces(&mut self, outdated: impl Fn(&Face) -> bool, faces: Vec<Face>) {
        let (mut beside, mut free) = (Vec::new(), Vec::new());
        for index in (0..self.faces.len() as u32).rev() {
            let face = &self.faces[index as usize];
            if face.corners.is_empty() || outdated(face) {
                self.drop_pieces(index, &mut beside);
                self.unindex_face(index);
                self.faces[index as usize] = Face::default();
                free.push(index);
            }
        }
        let has_others = free.len() < self.faces.len();
        let (mut added, mut near) = (Vec::new(), Vec::new());
        for face in faces {
            let index = free.pop().unwrap_or(self.faces.len() as u32);
            if has_others {
                beside.extend(self.polygons_by(&face.corners, &mut near));
            }
            match self.faces.get_mut(index as usize) {
                Some(slot) => *slot = face,
                None => self.faces.push(face),
            }
            self.index_face(index);
            added.push(index);
        }
        self.rebuild(&added, beside);
    }

    fn faces_under(&self, obstacle: &Obstacle) -> Vec<u32> {
        let mut faces = Vec::new();
        self.faces_in(obstacle.reach(self.agent()), |index, _| faces.push(index));
        faces.sort_unstable();
        faces.dedup();
        faces.retain(|&face| {
            let face = &self.faces[face as usize];
            let planes = obstacle.cut_in(face, self.agent());
            planes.is_some_and(|planes| !flat::clipped(&face.corners, &planes, 0.0).is_empty())
        });
        faces
    }

    fn recut(&mut self, faces: &[u32]) {
        let (mut beside, mut near) = (Vec::new(), Vec::new());
        for &face in faces {
            self.drop_pieces(face, &mut beside);
            // Ground that comes back may join polygons that had only a wall there.
            beside.extend(self.polygons_by(&self.faces[face as usize].corners, &mut near));
        }
        self.rebuild(faces, beside);
    }

    /// Cuts `faces`, which have no pieces, and sews those to the polygons `beside` them.
    fn rebuild(&mut self, faces: &[u32], mut beside: Vec<u32>) {
        self.revision += 1;
        for &face in faces {
            for (outline, area) in self.cut(&self.faces[face as usize]) {
                beside.push(self.add_piece(face, outline, area));
            }
        }
        self.sew(beside);
        self.relink();
    }

    /// What the obstacles leave of a face.
    fn cut(&self, face: &Face) -> Vec<(Vec<Point>, Area)> {
        // Thinner slivers than this are not made, so that sewing never mistakes one's two sides.
        let snap = (4.0 * self.seam()).max(1e-3);
        let mut pieces = vec![(flat::hull(face.corners.clone()), face.area)];
        for obstacle in self.obstacles.values() {
            let Some(planes) = obstacle.cut_in(face, self.agent()) else { continue };
            for (outline, area) in std::mem::take(&mut pieces) {
                let covered = subtract(outline, &planes, snap, |rest| pieces.push((rest, area)));
                pieces.extend(covered.zip(obstacle.area));
            }
        }
        pieces.retain(|(outline, _)| outline.len() >= 3);
        pieces
    }

    fn add_piece(&mut self, face: u32, outline: Vec<Point>, area: Area) -> u32 {
        let index = self.free_polygons.pop().unwrap_or_else(|| {
            self.polygons.push(Polygon::default());
            self.pieces.push(Piece::default());
            self.pieces.len() as u32 - 1
        });
        let (bounds, square_metres) = (Bounds::of(outline.iter().copied()), flat::area(&outline));
        self.polygons[index as usize].area = area;
        self.pieces[index as usize] =
            Piece { outline, face, bounds, square_metres, born: self.revision as u32 };
        self.faces[face as usize].pieces.push(index);
        index
    }

    fn drop_pieces(&mut self, face: u32, beside: &mut Vec<u32>) {
        for polygon in std::mem::take(&mut self.faces[face as usize].pieces) {
            let neighbours = self.edges_of(polygon).iter().map(|edge| edge.neighbour);
            beside.extend(neighbours.filter(|&neighbour| neighbour != NONE));
            self.dead_edges += std::mem::take(&mut self.polygons[polygon as usize]).edges.len();
            self.pieces[polygon as usize] = Piece::default();
            self.free_polygons.push(polygon);
        }
    }
}

/// Hands over the convex parts of `outline` that are outside `planes`, and returns the part inside.
fn subtract(
    outline: Vec<Point>,
    planes: &[HalfPlane],
    snap: f64,
    mut keep: impl FnMut(Vec<Point>),
) -> Option<Vec<Point>> {
    let covered = flat::clipped(&outline, planes, snap);
    if covered.is_empty() {
        keep(outline);
        return None;
    }
    // A plane that does not bound the covered part would only cut the rest into more pieces.
    let bounds_it =
        |plane: &&HalfPlane| covered.iter().any(|&corner| plane.excess(corner) >= -snap);
    let rest = planes.iter().filter(bounds_it).fold(outline, |rest, plane| {
        let [inside, outside] = plane.split(&rest, snap);
        keep(outside);
        inside
    });
    Some(rest)
}
