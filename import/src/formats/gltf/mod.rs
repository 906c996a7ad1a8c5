//! glTF 2.0 and GLB. The `gltf` crate gives the schema and the container; its readers are not used,
//! because they panic on damaged files and cannot read quantised meshes.

mod accessor;
mod document;
mod material;
mod primitive;

use std::collections::BTreeSet;
use std::path::Path;

use glam::{DMat4, Mat4, Quat, Vec3, Vec4};
use gltf::json::{self, Index};

use self::accessor::Accessor;
use self::document::Document;
use self::material::Images;
use self::primitive::Pose;
use super::Cause;
use crate::input::{Inputs, Problem};
use crate::soup::Soup;

pub fn read(path: &Path, bytes: &[u8], inputs: &mut Inputs) -> Result<Soup, Problem> {
    let document = Document::open(path, bytes, inputs)?;
    read_scene(&document, inputs).map_err(|cause| Problem::in_file(path, cause))
}

fn read_scene(document: &Document, inputs: &mut Inputs) -> Result<Soup, Cause> {
    let root = &document.root;
    let mut instances = Vec::new();
    let nodes = place_nodes(document)?;
    for (node, transform) in root.nodes.iter().zip(&nodes) {
        instances.extend(
            node.mesh
                .zip(*transform)
                .map(|(mesh, transform)| (mesh, transform, Some(node))),
        );
    }
    if root.nodes.is_empty() {
        instances.extend(
            (0..root.meshes.len()).map(|mesh| (Index::new(mesh as u32), DMat4::IDENTITY, None)),
        );
    }

    let mut soup = Soup::default();
    let mut images = Images::default();
    for (index, transform, node) in instances {
        let mesh = document.get(index)?;
        let weights = node
            .and_then(|node| node.weights.as_deref())
            .or(mesh.weights.as_deref());
        let pose = Pose {
            transform,
            joints: node
                .and_then(|node| node.skin)
                .map_or(Ok(Vec::new()), |skin| joints(document, skin, &nodes))?,
            morph_weights: weights.unwrap_or_default(),
        };
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            let material = primitive
                .material
                .map(|index| images.material(document, index, inputs));
            material
                .transpose()
                .and_then(|material| {
                    primitive::add(&mut soup, document, primitive, &pose, material)
                })
                .map_err(|cause| format!("mesh {index}, primitive {number}: {cause}"))?;
        }
    }
    Ok(soup)
}

/// For each node of the default scene, its transform to the world.
fn place_nodes(document: &Document) -> Result<Vec<Option<DMat4>>, Cause> {
    let root = &document.root;
    let scene = root
        .scene
        .map(|scene| document.get(scene))
        .transpose()?
        .or(root.scenes.first());
    let tops = scene.map_or_else(
        || {
            let children: BTreeSet<_> = root
                .nodes
                .iter()
                .flat_map(|node| node.children.iter().flatten())
                .collect();
            (0..root.nodes.len() as u32)
                .map(Index::new)
                .filter(|node| !children.contains(node))
                .collect()
        },
        |scene| scene.nodes.clone(),
    );
    let mut placed = vec![None; root.nodes.len()];
    let mut pending: Vec<_> = tops
        .into_iter()
        .map(|node| (node, DMat4::IDENTITY))
        .collect();
    while let Some((index, parent)) = pending.pop() {
        let node = document.get(index)?;
        let transform = parent * local_transform(node).as_dmat4();
        if placed[index.value()].replace(transform).is_some() {
            return Err(format!("node {index} has two parents, or is its own ancestor").into());
        }
        pending.extend(
            node.children
                .iter()
                .flatten()
                .map(|&child| (child, transform)),
        );
    }
    Ok(placed)
}

fn local_transform(node: &json::Node) -> Mat4 {
    if let Some(columns) = &node.matrix {
        return Mat4::from_cols_array(columns);
    }
    let rotation = Vec4::from(node.rotation.unwrap_or_default().0).normalize_or(Vec4::W);
    Mat4::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

/// For each joint of a skin, the transform from the mesh as it is stored to the world.
fn joints(
    document: &Document,
    skin: Index<json::Skin>,
    nodes: &[Option<DMat4>],
) -> Result<Vec<DMat4>, Cause> {
    let skin = document.get(skin)?;
    let inverse_binds = skin
        .inverse_bind_matrices
        .map(|index| Accessor::new(document, index))
        .transpose()?;
    let mut joints = Vec::new();
    for (number, node) in skin.joints.iter().enumerate() {
        let joint = nodes
            .get(node.value())
            .copied()
            .flatten()
            .ok_or_else(|| format!("joint {node} is not a node of the scene"))?;
        let inverse_bind = inverse_binds
            .as_ref()
            .map(|matrices| matrices.get(number))
            .transpose()?;
        joints.push(inverse_bind.map_or(joint, |columns| joint * DMat4::from_cols_array(&columns)));
    }
    Ok(joints)
}
