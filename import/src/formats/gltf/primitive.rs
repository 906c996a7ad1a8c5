//! One run of triangles or lines, posed and coloured.

use glam::{DMat4, DVec3, DVec4, Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;

use super::accessor::Accessor;
use super::attribute::Attribute;
use super::document::Document;
use super::material::Dressing;
use super::schema;
use crate::formats::Cause;
use crate::soup::Soup;

/// How one node bends its mesh.
pub struct Pose<'a> {
    /// The skin's joints, which take the place of the node's transform.
    pub joints: &'a [DMat4],
    pub morph_weights: &'a [f32],
}

#[derive(Clone, Copy)]
enum Mode {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
}

pub struct Primitive<'a> {
    mode: Mode,
    indices: Option<Accessor<'a>>,
    positions: Attribute<'a>,
    joints: &'a [DMat4],
    /// Joint numbers, and their weights.
    skin: Vec<(Accessor<'a>, Accessor<'a>)>,
    colours: Option<Attribute<'a>>,
    uvs: Option<Attribute<'a>>,
    dressing: Dressing,
}

impl<'a> Primitive<'a> {
    /// `None` if it has no positions.
    pub fn open(
        document: &'a Document,
        own: &schema::Primitive,
        pose: &Pose<'a>,
        dressing: Dressing,
    ) -> Result<Option<Self>, Cause> {
        let draco = match &own.extensions.draco {
            Some(draco) => Some((document.draco_mesh(draco.buffer_view)?, &draco.attributes)),
            None => None,
        };
        let open = |index: Option<&usize>| {
            index
                .map(|&index| Accessor::new(document, index))
                .transpose()
        };
        let attribute = |name: &str| -> Result<_, Cause> {
            let accessor = open(own.attributes.get(name))?;
            let Some((mesh, id)) = draco.and_then(|(mesh, ids)| Some((mesh, ids.get(name)?)))
            else {
                return Ok(accessor);
            };
            let lacking = || format!("its Draco data has no {name}");
            let (floats, width) = mesh.attributes.get(id).ok_or_else(lacking)?;
            Ok(accessor.map(|accessor| accessor.with_draco_floats(floats, *width)))
        };
        let morphed = |name: &str| -> Result<_, Cause> {
            let mut morphs = Vec::new();
            for (target, &weight) in own.targets.iter().zip(pose.morph_weights) {
                let changes = open(target.get(name).filter(|_| weight != 0.0))?;
                morphs.extend(changes.map(|changes| (changes, weight.into())));
            }
            Ok(attribute(name)?.map(|base| Attribute { base, morphs }))
        };
        let Some(positions) = morphed("POSITION")? else {
            return Ok(None);
        };
        let (mode, indices) = match draco {
            Some((mesh, _)) => (
                Mode::Triangles,
                Some(Accessor::of_draco_indices(&mesh.indices)),
            ),
            None => (Mode::new(own.mode)?, open(own.indices.as_ref())?),
        };
        let mut skin = Vec::new();
        while !pose.joints.is_empty()
            && let Some(joints) = attribute(&format!("JOINTS_{}", skin.len()))?
            && let Some(weights) = attribute(&format!("WEIGHTS_{}", skin.len()))?
        {
            skin.push((joints, weights));
        }
        Ok(Some(Self {
            mode,
            indices,
            positions,
            joints: pose.joints,
            skin,
            colours: morphed("COLOR_0")?,
            uvs: (dressing.uv_set).map_or(Ok(None), |set| morphed(&format!("TEXCOORD_{set}")))?,
            dressing,
        }))
    }

    /// How many triangles or lines it has.
    pub fn elements(&self) -> usize {
        let count = self.indices.as_ref().unwrap_or(&self.positions.base).count;
        match self.mode {
            Mode::Points => 0,
            Mode::Lines => count / 2,
            Mode::LineLoop => count,
            Mode::LineStrip => count.saturating_sub(1),
            Mode::Triangles => count / 3,
            Mode::TriangleStrip | Mode::TriangleFan => count.saturating_sub(2),
        }
    }

    pub fn add_to(&self, soup: &mut Soup, to_world: DMat4) -> Result<(), Cause> {
        // Primitives may share one long array of vertices, so only those in use are taken.
        let mut taken = FxHashMap::default();
        for element in 0..self.elements() {
            let mut corners = self.vertices_of(element)?;
            if to_world.determinant() < 0.0 {
                corners.reverse();
            }
            let tint = self.tint(&corners, soup)?;
            let mut uvs = Vec::new();
            for corner in &mut corners {
                if let Some(all) = &self.uvs {
                    uvs.push(all.get::<2>(*corner)?.xy().as_vec2());
                }
                *corner = match taken.get(corner) {
                    Some(&vertex) => vertex,
                    None => *taken
                        .entry(*corner)
                        .or_insert(soup.add_vertex(self.position(*corner, to_world)?)?),
                };
            }
            soup.add_with_material(&corners, &self.dressing.material, &uvs, tint)?;
        }
        Ok(())
    }

    fn vertices_of(&self, n: usize) -> Result<Vec<usize>, Cause> {
        let mut corners = match self.mode {
            Mode::Points => Vec::new(),
            Mode::Lines => vec![2 * n, 2 * n + 1],
            Mode::LineLoop => vec![n, (n + 1) % self.elements()],
            Mode::LineStrip => vec![n, n + 1],
            Mode::Triangles => vec![3 * n, 3 * n + 1, 3 * n + 2],
            Mode::TriangleStrip => vec![n, n + 1 + n % 2, n + 2 - n % 2],
            Mode::TriangleFan => vec![0, n + 1, n + 2],
        };
        if let Some(indices) = &self.indices {
            for corner in &mut corners {
                *corner = indices.get::<1>(*corner)?[0] as usize;
            }
        }
        Ok(corners)
    }

    fn position(&self, vertex: usize, to_world: DMat4) -> Result<DVec3, Cause> {
        let position = self.positions.get::<3>(vertex)?.xyz();
        let (mut skinned, mut total) = (DVec3::ZERO, 0.0);
        for (joints, weights) in &self.skin {
            let pulls = joints
                .get::<4>(vertex)?
                .into_iter()
                .zip(weights.get::<4>(vertex)?);
            for (joint, weight) in pulls.filter(|&(_, weight)| weight > 0.0) {
                let joint = self
                    .joints
                    .get(joint as usize)
                    .ok_or("a vertex names a joint that its skin lacks")?;
                skinned += joint.transform_point3(position) * weight;
                total += weight;
            }
        }
        Ok(match total > 0.0 {
            true => skinned / total,
            false => to_world.transform_point3(position),
        })
    }

    /// The mean of the corners' vertex colours.
    fn tint(&self, corners: &[usize], soup: &mut Soup) -> Result<Option<Vec4>, Cause> {
        let Some(colours) = &self.colours else {
            return Ok(None);
        };
        let each = corners.iter().map(|&corner| colours.colour(corner));
        let each: Vec<DVec4> = each.collect::<Result<_, _>>()?;
        soup.has_gradients |= each.array_windows().any(|[a, b]| a != b);
        Ok(Some(
            each.iter().sum::<DVec4>().as_vec4() / each.len() as f32,
        ))
    }
}

impl Mode {
    fn new(code: Option<u32>) -> Result<Self, Cause> {
        Ok(match code {
            Some(0) => Self::Points,
            Some(1) => Self::Lines,
            Some(2) => Self::LineLoop,
            Some(3) => Self::LineStrip,
            Some(4) | None => Self::Triangles,
            Some(5) => Self::TriangleStrip,
            Some(6) => Self::TriangleFan,
            Some(_) => return Err("`mode` has a value that glTF does not define".into()),
        })
    }
}
