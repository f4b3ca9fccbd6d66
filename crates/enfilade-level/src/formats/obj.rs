//! Wavefront OBJ: its faces, and its objects whose names are marks.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use enfilade_mesh::{Geometry, GeometryError};
use enfilade_nav::Vec3;

use super::numbered_lines;
use crate::mesh::{Scene, normal};
use crate::{LevelError, LevelProblem, Mark};

/// Cutting a face into triangles may take the square of its corners.
const MOST_CORNERS: usize = 10_000;

/// A line that matters here.
enum Statement<'a> {
    Vertex(&'a str),
    Face(&'a str),
    Object(&'a str),
    Group(&'a str),
}

pub(crate) fn parse(text: &str) -> Result<Scene, LevelError> {
    let mut vertices = Vec::with_capacity(count_vertices(text)?);
    let (mut scene, mut earcut, mut corners) = (Scene::default(), Earcut::new(), Vec::new());
    // The marker that is being read, its points, and whether its groups are parts of it.
    let (mut mark, mut points, mut has_parts) = (None, Vec::new(), false);
    for (number, line, statement) in statements(text) {
        match statement {
            Statement::Vertex(numbers) => {
                let expected = "a vertex of three finite numbers (mend or remove it)";
                let refusal = || LevelProblem::expected(expected, line).on_line(number);
                vertices.push(position(numbers).ok_or_else(refusal)?);
            }
            Statement::Face(words) => {
                find_corners(words, &vertices, &mut corners)
                    .map_err(|problem| problem.on_line(number))?;
                match corners[..] {
                    _ if mark.is_some() => points.extend(corners.iter().copied().map(Vec3::from)),
                    [a, b, c] => scene.add([a, b, c].map(Vec3::from)),
                    _ => cut(&corners, &mut earcut, &mut scene),
                }
            }
            Statement::Group(_) if has_parts => {}
            Statement::Object(name) | Statement::Group(name) => {
                mark.into_iter().for_each(|mark| scene.mark(mark, points.drain(..)));
                mark = Mark::named(name.trim());
                has_parts = mark.is_some() && matches!(statement, Statement::Object(_));
            }
        }
    }
    mark.into_iter().for_each(|mark| scene.mark(mark, points.drain(..)));
    Ok(scene)
}

fn statements(text: &str) -> impl Iterator<Item = (usize, &str, Statement<'_>)> {
    numbered_lines(text).filter_map(|(number, line)| {
        let line = line.split('#').next().unwrap_or(line).trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let statement = match keyword {
            "v" | "V" => Statement::Vertex(rest),
            "f" | "F" => Statement::Face(rest),
            "o" | "O" => Statement::Object(rest),
            "g" | "G" => Statement::Group(rest),
            _ => return None,
        };
        Some((number, line, statement))
    })
}

/// Refuses a file that is past the limit before anything is made of it.
fn count_vertices(text: &str) -> Result<usize, LevelProblem> {
    let (mut vertices, mut triangles) = (0, 0);
    for (_, _, statement) in statements(text) {
        match statement {
            Statement::Vertex(_) => vertices += 1,
            Statement::Face(words) => triangles += words.split_whitespace().skip(2).count(),
            _ => {}
        }
        if triangles > Geometry::MAX_TRIANGLES || vertices > 3 * Geometry::MAX_TRIANGLES {
            return Err(GeometryError::TooManyTriangles.into());
        }
    }
    Ok(vertices)
}

/// A colour may follow it.
fn position(numbers: &str) -> Option<[f32; 3]> {
    let mut words = numbers.split_whitespace();
    let mut next = || words.next()?.parse().ok().filter(|number: &f32| number.is_finite());
    Some([next()?, next()?, next()?])
}

fn find_corners(
    words: &str,
    vertices: &[[f32; 3]],
    corners: &mut Vec<[f32; 3]>,
) -> Result<(), LevelProblem> {
    corners.clear();
    for word in words.split_whitespace().take(MOST_CORNERS + 1) {
        let index = word.split('/').next().and_then(|index| index.parse::<isize>().ok());
        let index = index.ok_or_else(|| LevelProblem::expected("a vertex's number", word))?;
        let count = vertices.len();
        let rank = if index < 0 {
            count.checked_add_signed(index)
        } else {
            index.unsigned_abs().checked_sub(1)
        };
        corners.push(*rank.and_then(|rank| vertices.get(rank)).ok_or_else(|| {
            LevelProblem::Malformed(format!(
                "a face uses vertex {index}, but there are {count} vertices before it, counted from 1"
            ))
        })?);
    }
    match corners.len() {
        ..3 => Err(LevelProblem::expected("a face of three or more vertices", words)),
        3..=MOST_CORNERS => Ok(()),
        _ => Err(LevelProblem::Malformed(format!(
            "a face is past the limit of {MOST_CORNERS} corners, and must be cut into triangles"
        ))),
    }
}

/// Adds a polygon's triangles. A fan would cover the notch of an L-shaped floor.
fn cut(corners: &[[f32; 3]], earcut: &mut Earcut<f32>, scene: &mut Scene) {
    let (mut flat, mut indices) = (Vec::new(), Vec::<u32>::new());
    if !project3d_to_2d(corners, corners.len(), &mut flat) {
        return;
    }
    earcut.earcut(flat, &[], &mut indices);
    let fan = corners.windows(2).map(|edge| normal([corners[0], edge[0], edge[1]].map(Vec3::from)));
    let facing = fan.fold(Vec3::ZERO, |sum, part| sum + part);
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|corner| Vec3::from(corners[corner as usize]));
        scene.add(if normal([a, b, c]).dot(facing) < 0.0 { [a, c, b] } else { [a, b, c] });
    }
}
