//! The two kinds of compressed geometry in glTF: Draco, and meshopt.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, MeshDecoder};
use meshoptimizer_rs::{Workspace, codec};

use super::schema::Meshopt;
use crate::formats::Cause;
use crate::soup::{MAX_ELEMENTS, MAX_POSITIONS, Refusal};

/// A primitive's arrays, laid out as a buffer view would hold them.
pub struct DracoMesh {
    /// Three 32-bit indices for each triangle.
    pub indices: Vec<u8>,
    /// By Draco's number for the attribute: its floats, and how many each vertex has.
    pub attributes: BTreeMap<u32, (Vec<u8>, usize)>,
}

impl DracoMesh {
    pub fn decode(packed: &[u8], most_bytes: usize) -> Result<Self, Cause> {
        let mut limits = DecodeLimits::default();
        limits.max_faces = MAX_ELEMENTS as u64;
        limits.max_points = MAX_POSITIONS as u64;
        limits.max_decoded_bytes = most_bytes as u64;
        let mut mesh = draco_core::Mesh::new();
        let outcome = MeshDecoder::new().decode(
            &mut DecoderBuffer::new(packed).with_limits(limits),
            &mut mesh,
        );
        outcome.map_err(|error| match error.kind() {
            ErrorKind::LimitExceeded => Cause::from(Refusal::TooLarge),
            _ => format!("its Draco data is damaged: {error}").into(),
        })?;
        let attributes = || (0..mesh.num_attributes()).map(|index| mesh.attribute(index));
        let widths: usize = attributes()
            .map(|it| usize::from(it.num_components()))
            .sum();
        if mesh.num_points().saturating_mul(4 * widths) > most_bytes {
            return Err(Refusal::TooLarge.into());
        }
        let floats = |attribute: &draco_core::PointAttribute| {
            let width = usize::from(attribute.num_components());
            let floats = attribute.read_f32s(mesh.num_points(), width).into_iter();
            (
                attribute.unique_id(),
                (floats.flat_map(f32::to_le_bytes).collect(), width),
            )
        };
        let corners = mesh.faces().as_flattened().iter();
        Ok(Self {
            indices: corners.flat_map(|corner| corner.0.to_le_bytes()).collect(),
            attributes: attributes().map(floats).collect(),
        })
    }

    pub fn bytes(&self) -> usize {
        let attributes = self.attributes.values().map(|(bytes, _)| bytes.len());
        self.indices.len() + attributes.sum::<usize>()
    }
}

/// The contents of a buffer view.
pub fn meshopt(packing: &Meshopt, packed: &[u8]) -> Result<Vec<u8>, Cause> {
    let (count, stride, scratch) = (
        packing.count,
        packing.byte_stride,
        &mut Workspace::default(),
    );
    let decoded = match &*packing.mode {
        "ATTRIBUTES" => codec::decode_vertex_buffer(count, stride, packed, scratch),
        "TRIANGLES" => codec::decode_index_buffer(count, stride, packed, scratch),
        "INDICES" => codec::decode_index_sequence(count, stride, packed, scratch),
        _ => return Err("its meshopt `mode` is not one that glTF defines".into()),
    };
    let damaged = |error| format!("its meshopt data is damaged: {error}");
    let mut bytes = decoded.map_err(damaged)?;
    let filter = match packing.filter.as_deref() {
        None | Some("NONE") => return Ok(bytes),
        Some("OCTAHEDRAL") => codec::decode_filter_oct,
        Some("QUATERNION") => codec::decode_filter_quat,
        Some("EXPONENTIAL") => codec::decode_filter_exp,
        Some("COLOR") => codec::decode_filter_color,
        Some(_) => return Err("its meshopt `filter` is not one that glTF defines".into()),
    };
    filter(&mut bytes, count, stride, scratch).map_err(damaged)?;
    Ok(bytes)
}
