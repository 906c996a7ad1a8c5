//! Arrays of numbers in a glTF's buffers.

use std::collections::BTreeMap;

use super::document::{Document, item};
use crate::formats::Cause;
use crate::soup::{MAX_POSITIONS, Refusal};

pub struct Accessor<'a> {
    /// What messages call it.
    name: String,
    pub count: usize,
    /// The numbers in each element.
    pub width: usize,
    /// `None` stands for zeros.
    dense: Option<Rows<'a>>,
    /// Rows that take the place of dense ones.
    sparse: BTreeMap<usize, &'a [u8]>,
    component: Component,
    /// For normalised integers, the one that stands for 1.
    full: Option<f64>,
}

impl<'a> Accessor<'a> {
    pub fn new(document: &'a Document, index: usize) -> Result<Self, Cause> {
        let accessor = item(&document.root.accessors, index, "accessor")?;
        let component = Component::new(accessor.component_type)?;
        let width = match &*accessor.kind {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => return Err(format!("accessor {index} has the wrong `type`").into()),
        };
        let rows = |view: usize, offset: usize, count: usize, size: usize| -> Result<Rows, Cause> {
            let bytes = document.view(view)?.get(offset..).unwrap_or_default();
            let stride = document.root.buffer_views[view].byte_stride.max(size);
            let room = (bytes.len().checked_sub(size)).map_or(0, |rest| 1 + rest / stride);
            if count > room {
                return Err(format!(
                    "accessor {index} claims {count} elements, but its buffer view holds {room}"
                )
                .into());
            }
            Ok(Rows { bytes, stride })
        };
        let size = width * component.size();
        let dense = (accessor.buffer_view)
            .map(|view| rows(view, accessor.byte_offset, accessor.count, size))
            .transpose()?;
        if accessor.count > MAX_POSITIONS {
            return Err(Refusal::TooLarge.into());
        }
        let mut sparse = BTreeMap::new();
        if let Some(super::schema::Sparse {
            count,
            indices,
            values,
        }) = &accessor.sparse
        {
            let kind = Component::new(indices.component_type)?;
            let places = rows(
                indices.buffer_view,
                indices.byte_offset,
                *count,
                kind.size(),
            )?;
            let values = rows(values.buffer_view, values.byte_offset, *count, size)?;
            sparse.extend(
                (0..*count).map(|row| (kind.read(places.row(row)) as usize, values.row(row))),
            );
        }
        Ok(Self {
            name: format!("accessor {index}"),
            count: accessor.count,
            width,
            dense,
            sparse,
            component,
            full: accessor.normalized.then(|| component.full()),
        })
    }

    pub fn of_draco_indices(bytes: &'a [u8]) -> Self {
        Self::of_draco(bytes, 1, Component::U32)
    }

    /// This accessor, with Draco's floats for its contents.
    pub fn with_draco_floats(self, bytes: &'a [u8], width: usize) -> Self {
        Self {
            full: self.full,
            ..Self::of_draco(bytes, width, Component::F32)
        }
    }

    fn of_draco(bytes: &'a [u8], width: usize, component: Component) -> Self {
        let stride = width * component.size();
        Self {
            name: "a Draco array".to_owned(),
            count: bytes.len().checked_div(stride).unwrap_or(0),
            width,
            dense: Some(Rows { bytes, stride }),
            sparse: BTreeMap::new(),
            component,
            full: None,
        }
    }

    /// The first `N` numbers of an element.
    pub fn get<const N: usize>(&self, element: usize) -> Result<[f64; N], Cause> {
        let Self {
            name, count, width, ..
        } = self;
        if element >= *count {
            return Err(
                format!("element {element} of {name} is used, but it has only {count}").into(),
            );
        }
        if N > *width {
            return Err(format!("{name} has {width} numbers an element, and needs {N}").into());
        }
        let dense = || Some(self.dense.as_ref()?.row(element));
        let Some(row) = self.sparse.get(&element).copied().or_else(dense) else {
            return Ok([0.0; N]);
        };
        Ok(std::array::from_fn(|column| {
            let value = self.component.read(&row[column * self.component.size()..]);
            self.full.map_or(value, |full| (value / full).max(-1.0))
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

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn new(code: u32) -> Result<Self, Cause> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err("`componentType` has a value that glTF does not define".into()),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn full(self) -> f64 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => 1.0,
        }
    }

    /// The number that `bytes` start with.
    fn read(self, bytes: &[u8]) -> f64 {
        let mut word = [0; 4];
        word[..self.size()].copy_from_slice(&bytes[..self.size()]);
        let bits = u32::from_le_bytes(word);
        match self {
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::U8 | Self::U16 | Self::U32 => bits.into(),
            Self::F32 => f32::from_bits(bits).into(),
        }
    }
}
