//! Arrays of numbers in a glTF's buffers.

use std::collections::BTreeMap;

use gltf::json::accessor::ComponentType;
use gltf::json::{self, Index};

use super::document::{Document, valid};
use crate::formats::Cause;
use crate::soup::{MAX_POSITIONS, Refusal};

pub struct Accessor<'a> {
    index: usize,
    pub count: usize,
    /// `None` stands for zeros.
    dense: Option<Rows<'a>>,
    /// Rows that take the place of dense ones.
    sparse: BTreeMap<usize, &'a [u8]>,
    component: ComponentType,
    normalized: bool,
    width: usize,
}

impl<'a> Accessor<'a> {
    pub fn new(document: &'a Document, index: Index<json::Accessor>) -> Result<Self, Cause> {
        let accessor = document.get(index)?;
        let component = valid(accessor.component_type, "componentType")?.0;
        let width = valid(accessor.type_, "type")?.multiplicity();
        let rows = |view, offset: u64, count: u64, size: usize| -> Result<Rows, Cause> {
            let stride = document
                .get::<json::buffer::View>(view)?
                .byte_stride
                .map_or(0, |stride| stride.0)
                .max(size);
            let bytes = document
                .view(view)?
                .get(offset as usize..)
                .unwrap_or_default();
            let room = (bytes.len() + stride - size) / stride;
            if count > room as u64 {
                return Err(format!(
                    "accessor {index} claims {count} elements, but its buffer view holds {room}"
                )
                .into());
            }
            Ok(Rows { bytes, stride })
        };
        let size = width * component.size();
        let offset = accessor.byte_offset.unwrap_or_default().0;
        let dense = accessor
            .buffer_view
            .map(|view| rows(view, offset, accessor.count.0, size))
            .transpose()?;
        if accessor.count.0 > MAX_POSITIONS as u64 {
            return Err(Refusal::TooLarge.into());
        }
        let mut sparse = BTreeMap::new();
        if let Some(json::accessor::sparse::Sparse {
            count,
            indices,
            values,
            ..
        }) = &accessor.sparse
        {
            let kind = valid(indices.component_type, "componentType")?.0;
            let places = rows(
                indices.buffer_view,
                indices.byte_offset.0,
                count.0,
                kind.size(),
            )?;
            let values = rows(values.buffer_view, values.byte_offset.0, count.0, size)?;
            sparse.extend(
                (0..count.0 as usize)
                    .map(|row| (number(places.row(row), kind).0 as usize, values.row(row))),
            );
        }
        Ok(Self {
            index: index.value(),
            count: accessor.count.0 as usize,
            dense,
            sparse,
            component,
            normalized: accessor.normalized,
            width,
        })
    }

    /// The first `N` numbers of an element.
    pub fn get<const N: usize>(&self, element: usize) -> Result<[f64; N], Cause> {
        let Self {
            index,
            count,
            width,
            ..
        } = *self;
        if element >= count {
            return Err(format!(
                "element {element} of accessor {index} is used, but it has only {count}"
            )
            .into());
        }
        if N > width {
            return Err(
                format!("accessor {index} has {width} numbers an element, and needs {N}").into(),
            );
        }
        let dense = || Some(self.dense.as_ref()?.row(element));
        let Some(row) = self.sparse.get(&element).copied().or_else(dense) else {
            return Ok([0.0; N]);
        };
        Ok(std::array::from_fn(|column| {
            let (value, full) = number(&row[column * self.component.size()..], self.component);
            if self.normalized {
                (value / full).max(-1.0)
            } else {
                value
            }
        }))
    }
}

struct Rows<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Rows<'a> {
    fn row(&self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..]
    }
}

/// The number that `bytes` start with, and the value of its type that stands for 1.
fn number(bytes: &[u8], component: ComponentType) -> (f64, f64) {
    let mut word = [0; 4];
    word[..component.size()].copy_from_slice(&bytes[..component.size()]);
    let bits = u32::from_le_bytes(word);
    match component {
        ComponentType::I8 => ((bits as i8).into(), i8::MAX.into()),
        ComponentType::U8 => (bits.into(), u8::MAX.into()),
        ComponentType::I16 => ((bits as i16).into(), i16::MAX.into()),
        ComponentType::U16 => (bits.into(), u16::MAX.into()),
        ComponentType::U32 => (bits.into(), u32::MAX.into()),
        ComponentType::F32 => (f32::from_bits(bits).into(), 1.0),
    }
}
