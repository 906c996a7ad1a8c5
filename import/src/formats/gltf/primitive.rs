//! One run of triangles or lines, posed and coloured.

use glam::{DMat4, DVec2, DVec3, Vec3};
use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked;
use rustc_hash::FxHashMap;

use super::accessor::Accessor;
use super::document::{Document, valid};
use super::material::Material;
use crate::colour::Colour;
use crate::formats::Cause;
use crate::soup::Soup;

/// Where one instance of a mesh stands.
pub struct Pose<'a> {
    pub transform: DMat4,
    /// The skin's joints, which take the place of `transform`.
    pub joints: Vec<DMat4>,
    pub morph_weights: &'a [f32],
}

struct Vertices<'a> {
    pose: &'a Pose<'a>,
    positions: Accessor<'a>,
    morphs: Vec<(Accessor<'a>, f64)>,
    /// Joint numbers, and their weights.
    skin: Vec<(Accessor<'a>, Accessor<'a>)>,
    colours: Option<Accessor<'a>>,
    material: Option<Material<'a>>,
    uvs: Option<Accessor<'a>>,
}

pub fn add(
    soup: &mut Soup,
    document: &Document,
    primitive: &mesh::Primitive,
    pose: &Pose,
    material: Option<Material>,
) -> Result<(), Cause> {
    let open = |index: Option<_>| {
        index
            .map(|index| Accessor::new(document, index))
            .transpose()
    };
    let attribute = |semantic| open(primitive.attributes.get(&Checked::Valid(semantic)).copied());
    let Some(positions) = attribute(Semantic::Positions)? else {
        return Ok(());
    };
    let map = material.as_ref().and_then(|material| material.map.as_ref());
    let mut vertices = Vertices {
        pose,
        positions,
        morphs: Vec::new(),
        skin: Vec::new(),
        colours: attribute(Semantic::Colors(0))?,
        uvs: map.map_or(Ok(None), |map| attribute(Semantic::TexCoords(map.set)))?,
        material,
    };
    for (target, &weight) in primitive.targets.iter().flatten().zip(pose.morph_weights) {
        let moves = open(target.positions.filter(|_| weight != 0.0))?;
        vertices
            .morphs
            .extend(moves.map(|moves| (moves, weight.into())));
    }
    for set in (0..2).filter(|_| !pose.joints.is_empty()) {
        vertices
            .skin
            .extend(attribute(Semantic::Joints(set))?.zip(attribute(Semantic::Weights(set))?));
    }

    let indices = open(primitive.indices)?;
    let count = indices.as_ref().unwrap_or(&vertices.positions).count;
    let mirrored = pose.transform.determinant() < 0.0;
    // Primitives may share one long array of vertices, so only those in use are taken.
    let mut taken = FxHashMap::default();
    for mut corners in elements(valid(primitive.mode, "mode")?, count) {
        if let Some(indices) = &indices {
            for corner in &mut corners {
                *corner = indices.get::<1>(*corner)?[0] as usize;
            }
        }
        let colour = vertices.colour(&corners)?;
        for corner in &mut corners {
            *corner = match taken.get(corner) {
                Some(&vertex) => vertex,
                None => *taken
                    .entry(*corner)
                    .or_insert(soup.add_vertex(vertices.position(*corner)?)?),
            };
        }
        if mirrored {
            corners.reverse();
        }
        soup.add_polygon(&corners, colour)?;
    }
    Ok(())
}

/// Each triangle or line, as offsets into a run of `count` indices.
fn elements(mode: Mode, count: usize) -> impl Iterator<Item = Vec<usize>> {
    let element = move |index: usize| match mode {
        Mode::Points => None,
        Mode::Lines => Some(vec![2 * index, 2 * index + 1]),
        Mode::LineLoop if index + 1 == count => Some(vec![index, 0]),
        Mode::LineStrip | Mode::LineLoop => Some(vec![index, index + 1]),
        Mode::Triangles => Some(vec![3 * index, 3 * index + 1, 3 * index + 2]),
        Mode::TriangleStrip => Some(vec![index, index + 1 + index % 2, index + 2 - index % 2]),
        Mode::TriangleFan => Some(vec![0, index + 1, index + 2]),
    };
    (0..)
        .map_while(element)
        .take_while(move |corners| corners.iter().all(|&corner| corner < count))
}

impl Vertices<'_> {
    fn position(&self, vertex: usize) -> Result<DVec3, Cause> {
        let mut position = DVec3::from(self.positions.get(vertex)?);
        for (moves, weight) in &self.morphs {
            position += DVec3::from(moves.get(vertex)?) * weight;
        }
        let (mut skinned, mut total) = (DVec3::ZERO, 0.0);
        for (joints, weights) in &self.skin {
            for (joint, weight) in joints
                .get::<4>(vertex)?
                .into_iter()
                .zip(weights.get::<4>(vertex)?)
            {
                if weight > 0.0 {
                    let joint = self
                        .pose
                        .joints
                        .get(joint as usize)
                        .ok_or("a vertex names a joint that its skin lacks")?;
                    skinned += joint.transform_point3(position) * weight;
                    total += weight;
                }
            }
        }
        Ok(if total > 0.0 {
            skinned / total
        } else {
            self.pose.transform.transform_point3(position)
        })
    }

    fn colour(&self, corners: &[usize]) -> Result<Option<Colour>, Cause> {
        let mut factors: Vec<Vec3> = self
            .material
            .iter()
            .filter_map(|material| material.factor)
            .collect();
        if let Some(colours) = &self.colours {
            let each = corners
                .iter()
                .map(|&corner| colours.get(corner).map(DVec3::from));
            factors.push(each.sum::<Result<DVec3, _>>()?.as_vec3() / corners.len() as f32);
        }
        let map = self
            .material
            .as_ref()
            .and_then(|material| material.map.as_ref());
        if let Some((map, uvs)) = map.zip(self.uvs.as_ref()) {
            let uv = |&corner: &usize| {
                Ok(map
                    .transform
                    .transform_point2(DVec2::from(uvs.get(corner)?).as_vec2()))
            };
            let uvs = corners.iter().map(uv).collect::<Result<Vec<_>, Cause>>()?;
            factors.extend(map.texture.colour_under(&uvs).map(Colour::linear));
        }
        Ok(factors
            .into_iter()
            .reduce(|a, b| a * b)
            .map(Colour::from_linear))
    }
}
