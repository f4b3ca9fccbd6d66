//! The triangles of a 3D scene.

use enfilade::nav::Vec3;
use godot::classes::navigation_mesh::{ParsedGeometryType, SourceGeometryMode};
use godot::classes::{
    CsgShape3D, Mesh, MeshInstance3D, NavigationMesh, NavigationMeshSourceGeometryData3D,
    NavigationServer3D,
};
use godot::prelude::*;

use super::{CHOSEN, fixed_nodes, parse};
use crate::space::Units;

/// What a bake takes as solid.
#[derive(Clone, Copy, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = i32)]
pub enum Solids {
    #[default]
    CollisionShapes,
    Meshes,
    Both,
}

pub fn triangles(root: &Gd<Node>, solids: Solids, mask: u32) -> Vec<[Vec3; 3]> {
    let takes_meshes = solids != Solids::CollisionShapes;
    let (mut triangles, mut for_engine) = (Vec::new(), Vec::new());
    // The engine can parse meshes too, but logs a warning if it does so in a running game.
    for node in fixed_nodes(root) {
        let Ok(node) = node.try_cast::<Node3D>() else { continue };
        let is_drawn = takes_meshes && node.is_visible_in_tree();
        let mesh: Option<Gd<Mesh>> = godot::classes::match_class! { node.clone(),
            it @ MeshInstance3D => it.get_mesh().filter(|_| is_drawn),
            it @ CsgShape3D => {
                let collides = solids != Solids::Meshes && it.is_using_collision() && it.get_collision_layer() & mask != 0;
                let is_solid = it.is_root_shape() && (is_drawn || collides);
                is_solid.then(|| it.get_meshes().get(1)?.try_to().ok()).flatten()
            },
            _ => {
                for_engine.push(node.clone().upcast());
                None
            },
        };
        if let Some(faces) = mesh.map(|it| it.get_faces()) {
            let transform = node.get_global_transform();
            // Godot's faces run clockwise, unless they are mirrored.
            let order = if transform.basis.determinant() < 0.0 { [0, 1, 2] } else { [0, 2, 1] };
            let faces = faces.as_slice().chunks_exact(3);
            triangles.extend(
                faces.map(|face| order.map(|it| Units::METRES.metres(transform * face[it]))),
            );
        }
    }

    let (mut settings, data) =
        (NavigationMesh::new_gd(), NavigationMeshSourceGeometryData3D::new_gd());
    settings.set_source_geometry_mode(SourceGeometryMode::GROUPS_EXPLICIT);
    settings.set_source_group_name(CHOSEN);
    settings.set_collision_mask(mask);
    settings.set_parsed_geometry_type(match solids {
        Solids::CollisionShapes => ParsedGeometryType::STATIC_COLLIDERS,
        Solids::Meshes => ParsedGeometryType::MESH_INSTANCES,
        Solids::Both => ParsedGeometryType::BOTH,
    });
    parse(&for_engine, |top| {
        NavigationServer3D::singleton().parse_source_geometry_data(&settings, &data, top)
    });
    let (numbers, indices) = (data.get_vertices(), data.get_indices());
    let vertices = numbers.as_slice().as_chunks().0;
    let vertex = |index: i32| vertices.get(index as usize).map(|&[x, y, z]| Vec3::new(x, y, z));
    let faces = indices.as_slice().as_chunks().0.iter();
    triangles.extend(faces.filter_map(|&[a, b, c]| Some([vertex(a)?, vertex(b)?, vertex(c)?])));
    triangles
}
