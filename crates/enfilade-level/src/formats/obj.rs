//! Wavefront OBJ: its faces, and its objects whose names are marks.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use enfilade_mesh::{Geometry, GeometryError};
use enfilade_nav::Vec3;

use super::numbered_lines;
use crate::mesh::{Scene, normal};
use crate::{LevelError, Mark, Problem};

pub(crate) fn parse(text: &str) -> Result<Scene, LevelError> {
    let options =
        tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let no_materials = |_: &_| Err(tobj::LoadError::OpenFileFailed);
    let (models, _) = tobj::load_obj_buf(&mut shapes_of(text)?.as_bytes(), &options, no_materials)
        .map_err(|error| Problem::Malformed(error.to_string()))?;
    let (mut scene, mut earcut) = (Scene::default(), Earcut::new());
    for tobj::Model { mesh, name } in models {
        let positions = mesh.positions.as_chunks::<3>().0;
        if let Some(mark) = Mark::named(&name) {
            scene.mark(mark, positions.iter().map(|&position| position.into()));
            continue;
        }
        // Where all faces are triangles, no corner counts are listed.
        let mut counts = mesh.face_arities.iter().map(|&count| count as usize);
        let mut rest = mesh.indices.as_slice();
        while let Some(face) = rest.split_off(..counts.next().unwrap_or(3)) {
            let corner = |&vertex: &u32| positions[vertex as usize];
            match face {
                [a, b, c] => scene.add([a, b, c].map(corner).map(Vec3::from)),
                _ => cut(&face.iter().map(corner).collect::<Vec<_>>(), &mut earcut, &mut scene),
            }
        }
    }
    Ok(scene)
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

/// The text's positions, faces and names alone, checked.
///
/// tobj names no line, accepts NaN, and refuses files over colours and textures that do not matter here.
fn shapes_of(text: &str) -> Result<String, LevelError> {
    let statements = || {
        numbered_lines(text).map(|(number, line)| {
            let line = line.split('#').next().unwrap_or(line).trim();
            let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            (number, line, keyword, rest)
        })
    };
    let (mut kept, mut vertices, mut triangles, mut is_in_marker) = (String::new(), 0, 0, false);
    for (number, line, keyword, rest) in statements() {
        let words = rest.split_whitespace();
        let expected = |what| Problem::expected(what, line).on_line(number);
        match keyword {
            "v" => {
                let is_finite = |word: &&str| word.parse().is_ok_and(f32::is_finite);
                if words.clone().take(3).filter(is_finite).count() < 3 {
                    return Err(expected("a vertex of three finite numbers (mend or remove it)"));
                }
                vertices += 1;
                keep(&mut kept, keyword, words.take(3));
            }
            "f" => {
                let corners = words.map(|word| word.split('/').next().unwrap_or(word));
                for corner in corners.clone() {
                    let index: i64 = corner.parse().map_err(|_| expected("vertex numbers"))?;
                    if !(1..=vertices).contains(&index.unsigned_abs()) {
                        let cause = format!(
                            "a face uses vertex {index}, but there are {vertices} vertices before it, counted from 1"
                        );
                        return Err(Problem::Malformed(cause).on_line(number));
                    }
                }
                let count = corners.clone().count().checked_sub(2).filter(|&count| count > 0);
                triangles += count.ok_or_else(|| expected("a face of three or more vertices"))?;
                if triangles > Geometry::MAX_TRIANGLES {
                    return Err(Problem::from(GeometryError::TooManyTriangles).into());
                }
                keep(&mut kept, keyword, corners);
            }
            // A marker's groups are parts of it.
            "g" if is_in_marker => {}
            "o" | "g" => {
                is_in_marker = keyword == "o" && Mark::named(rest.trim()).is_some();
                keep(&mut kept, keyword, words);
            }
            _ => {}
        }
    }
    Ok(kept)
}

fn keep<'a>(kept: &mut String, keyword: &str, words: impl Iterator<Item = &'a str>) {
    kept.push_str(keyword);
    kept.extend(words.flat_map(|word| [" ", word]));
    kept.push('\n');
}
