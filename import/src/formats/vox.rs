//! MagicaVoxel's `.vox`. Each side of a voxel that has no neighbour becomes a square.

use dot_vox::{Dict, DotVoxData, Frame, Model, SceneNode};
use glam::{DAffine3, DMat3, DVec3, IVec3};
use rustc_hash::FxHashSet;

use super::Cause;
use crate::colour::Colour;
use crate::parts::Part;
use crate::soup::{MAX_ELEMENTS, Refusal, Soup};

const DAMAGED: &str = "the MagicaVoxel file is cut short or damaged";
const CHUNK_HEADER_BYTES: usize = 12;

/// One side of a voxel, with its corners anticlockwise.
type Square = ([IVec3; 4], Colour);

pub fn read(bytes: &[u8]) -> Result<Soup, Cause> {
    if !bytes.starts_with(b"VOX ") {
        return Err("this is not a MagicaVoxel file".into());
    }
    let chunks = chunk_names(bytes).ok_or(DAMAGED)?;
    let file = dot_vox::load_bytes(bytes).map_err(|_| DAMAGED)?;
    let count = |names: &[&[u8]]| chunks.iter().filter(|name| names.contains(name)).count();
    if count(&[b"XYZI"]) != file.models.len()
        || count(&[b"nTRN", b"nGRP", b"nSHP"]) != file.scenes.len()
    {
        return Err(DAMAGED.into());
    }
    let mut soup = Soup::default();
    let mut squares_of = vec![None; file.models.len()];
    for (index, place, part) in placements(&file, &mut soup)? {
        let model = file.models.get(index).ok_or(DAMAGED)?;
        let squares = match &mut squares_of[index] {
            Some(known) => known,
            unknown => unknown.insert(squares(model, &file)?),
        };
        let middle = glam::UVec3::new(model.size.x, model.size.y, model.size.z) / 2;
        soup.current_part = part;
        for (points, colour) in squares {
            let mut corners = [0; 4];
            for (corner, point) in corners.iter_mut().zip(points) {
                *corner =
                    soup.add_vertex(place.transform_point3(point.as_dvec3() - middle.as_dvec3()))?;
            }
            if place.matrix3.determinant() < 0.0 {
                corners.reverse();
            }
            soup.add_polygon(&corners, Some(*colour))?;
        }
    }
    Ok(soup)
}

/// The chunks within the main one. `dot_vox` skips any that it cannot read, and recurses without
/// limit into those that nest, which no valid one does.
fn chunk_names(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    fn split(bytes: &[u8]) -> Option<[&[u8]; 3]> {
        let (header, rest) = bytes.split_first_chunk::<CHUNK_HEADER_BYTES>()?;
        let size = |word: usize| u32::from_le_bytes(header.as_chunks().0[word]) as usize;
        let (children, rest) = rest.get(size(1)..)?.split_at_checked(size(2))?;
        Some([&header[..4], children, rest])
    }
    let [_, mut rest, _] = split(bytes.get(8..)?)?;
    let mut names = Vec::new();
    while !rest.is_empty() {
        let [name, [], after] = split(rest)? else {
            return None;
        };
        names.push(name);
        rest = after;
    }
    Some(names)
}

/// Each model that the scene shows, with its place and its part. An animation gives its first frame.
fn placements(file: &DotVoxData, soup: &mut Soup) -> Result<Vec<(usize, DAffine3, usize)>, Cause> {
    if file.scenes.is_empty() {
        return Ok(Vec::from_iter(
            file.models.first().map(|_| (0, DAffine3::IDENTITY, 0)),
        ));
    }
    let is_hidden = |attributes: &Dict| attributes.get("_hidden").is_some_and(|value| value == "1");
    let mut placements = Vec::new();
    let mut visited = vec![false; file.scenes.len()];
    let mut pending = vec![(0, DAffine3::IDENTITY, 0)];
    while let Some((index, place, part)) = pending.pop() {
        let node = file.scenes.get(index as usize).ok_or(DAMAGED)?;
        // Only a shape may have several parents.
        if !matches!(node, SceneNode::Shape { .. })
            && std::mem::replace(&mut visited[index as usize], true)
        {
            return Err(DAMAGED.into());
        }
        match node {
            SceneNode::Transform {
                attributes,
                frames,
                child,
                layer_id,
            } => {
                let layer = file.layers.get(*layer_id as usize);
                let part = soup.add_part(Part {
                    name: attributes.get("_name").cloned().unwrap_or_default(),
                    parent: Some(part),
                    is_hidden: is_hidden(attributes) || layer.is_some_and(|layer| layer.hidden()),
                });
                let own = frames.first().map_or(Some(DAffine3::IDENTITY), transform);
                pending.push((*child, place * own.ok_or(DAMAGED)?, part));
            }
            SceneNode::Group { children, .. } => {
                pending.extend(children.iter().rev().map(|&child| (child, place, part)));
            }
            SceneNode::Shape { models, .. } => {
                placements.extend(
                    models
                        .first()
                        .map(|model| (model.model_id as usize, place, part)),
                );
            }
        }
    }
    Ok(placements)
}

/// A rotation is a byte: two bits each for the columns of the 1s in the first two rows, and then a
/// sign for each row. `Frame::orientation` would panic on a damaged one.
fn transform(frame: &Frame) -> Option<DAffine3> {
    let bits: usize =
        (frame.attributes.get("_r")).map_or(Some(0b0100), |text| text.parse().ok())?;
    let [first, second] = [bits & 3, bits >> 2 & 3];
    if first == second || first == 3 || second == 3 {
        return None;
    }
    let columns = [first, second, 3 - first - second];
    let [x, y, z] =
        [0, 1, 2].map(|row| DVec3::AXES[columns[row]] * [1.0, -1.0][bits >> (4 + row) & 1]);
    let shift = frame
        .position()
        .map_or(IVec3::ZERO, |to| IVec3::new(to.x, to.y, to.z));
    Some(DAffine3::from_mat3_translation(
        DMat3::from_cols(x, y, z).transpose(),
        shift.as_dvec3(),
    ))
}

fn squares(model: &Model, file: &DotVoxData) -> Result<Vec<Square>, Cause> {
    let place = |voxel: &dot_vox::Voxel| [voxel.x, voxel.y, voxel.z].map(i16::from);
    let filled: FxHashSet<[i16; 3]> = model.voxels.iter().map(place).collect();
    let mut squares = Vec::new();
    for voxel in &model.voxels {
        let colour = file.palette.get(usize::from(voxel.i)).ok_or(DAMAGED)?;
        for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
            let mut neighbour = place(voxel);
            neighbour[axis] += step;
            if filled.contains(&neighbour) {
                continue;
            }
            let [out, across, up] = [0, 1, 2].map(|next| IVec3::AXES[(axis + next) % 3]);
            let start = IVec3::from(place(voxel).map(i32::from));
            let offsets = match step {
                1 => [out, out + across, out + across + up, out + up],
                _ => [IVec3::ZERO, up, across + up, across],
            };
            squares.push((
                offsets.map(|offset| start + offset),
                Colour([colour.r, colour.g, colour.b]),
            ));
        }
        if 2 * squares.len() > MAX_ELEMENTS {
            return Err(Refusal::TooLarge.into());
        }
    }
    Ok(squares)
}
