//! A shape's vertices, planes and normals, in the forms that `byte_dot.s` and `multiply.s` take.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec3, Vec4};
use polycart_asm::Code;
use polycart_ppu_tables::Digits;
use polycart_ppu_tables::squares::BYTE_VECTOR_LENGTH;

use super::TERMS_ON_AXIS;
use crate::Mesh;

/// The length of a plane's four high digits. EYE is a little longer than a byte vector may be.
const PLANE_LENGTH: f32 = 120.0;

/// In `face_paint`, for a face that has no shade of its own. A stretch leaves the normal as it is if
/// the face is square to an axis, so the walls of a stretched box are as quick to light as any.
const LIT_AND_SQUARE: u8 = 0xFE;
const LIT_AND_SLOPING: u8 = 0xFF;

/// The points `p` of the unit mesh where `normal . p = offset`.
#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: Vec3,
    pub offset: f32,
}

pub fn face_planes(mesh: &Mesh) -> Vec<Plane> {
    let plane = |face: &crate::Face| {
        let corners = face.corners.iter().map(|&corner| mesh.vertices[corner]);
        let normal = mesh.normal(face);
        let offset = normal.dot(corners.sum()) / face.corners.len() as f32;
        Plane { normal, offset }
    };
    mesh.faces.iter().map(plane).collect()
}

/// Vectors in 16 bits, whose high digits are byte vectors.
struct Vectors<const N: usize>(Vec<[Digits; N]>);

impl<const N: usize> Vectors<N> {
    fn new(vectors: impl Iterator<Item = [f32; N]>, length: f32) -> Self {
        let digits = |along: f32| Digits::new((along * length * 256.0).round() as i16);
        Self(vectors.map(|vector| vector.map(digits)).collect())
    }

    /// One digit of every vector's first component, then of every second one, and so on.
    fn digits(&self, digit: usize) -> Vec<u8> {
        let component = |index| self.0.iter().map(move |v: &[Digits; N]| v[index]);
        let all = (0..N).flat_map(component);
        all.map(|value: Digits| value.bytes()[digit]).collect()
    }

    /// `entry` of each byte vector and its squared length over 256.
    fn as_bytes<T>(&self, entry: impl Fn([u8; N], f32) -> T) -> Vec<T> {
        let square = |byte: u8| (i32::from(byte) - 128).pow(2) as f32 / 256.0;
        let vectors = self.0.iter().map(|v| v.map(|value| value.bytes()[1]));
        vectors
            .map(|bytes| entry(bytes, bytes.map(square).iter().sum()))
            .collect()
    }

    fn add_digits(&self, code: &mut Code) {
        code.constant("COUNT", self.0.len());
        code.label("high").bytes(&self.digits(1));
        code.label("low").bytes(&self.digits(0));
    }
}

/// Of a coordinate of the unit mesh, as a word.
fn magnitude(along: f32) -> i16 {
    (along.abs() * BYTE_VECTOR_LENGTH as f32 * 256.0).round() as i16
}

/// The different magnitudes that coordinates have along each axis.
#[derive(Default)]
pub struct Magnitudes(pub [Vec<i16>; 3]);

impl Magnitudes {
    /// Adds the coordinate's magnitude if it is new.
    pub fn index(&mut self, axis: usize, along: f32) -> usize {
        let (known, magnitude) = (&mut self.0[axis], magnitude(along));
        let index = known.iter().position(|&it| it == magnitude);
        index.unwrap_or_else(|| {
            known.push(magnitude);
            known.len() - 1
        })
    }
}

impl Vectors<3> {
    /// Vertices as `large_vertices.s` takes them. A coordinate has the low digit of its magnitude,
    /// moved to the nearest value whose last bits give it an entry of the cache. The magnitudes along
    /// an axis take the entries in turn.
    fn for_cache(points: Vec<[f32; 3]>) -> Self {
        let mut magnitudes = Magnitudes::default();
        let mut digits = |axis: usize, along: f32| {
            let magnitude = magnitude(along);
            let index = magnitudes.index(axis, along);
            let entries = TERMS_ON_AXIS as i16;
            let step = (index as i16 - magnitude + entries / 2).rem_euclid(entries) - entries / 2;
            match Digits::new(magnitude + step).bytes() {
                digits if along >= 0.0 => Digits::from_bytes(digits),
                // A high digit of 0 has no sign, so the low one keeps it.
                [low, 0x80] => Digits::from_bytes([low.max(1).wrapping_neg(), 0x80]),
                [low, high] => Digits::from_bytes([low, high.wrapping_neg()]),
            }
        };
        let vertex = |point: [f32; 3]| std::array::from_fn(|axis| digits(axis, point[axis]));
        Self(points.into_iter().map(vertex).collect())
    }
}

/// A vertex as a byte vector, with its part of the constant in a dot product.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ByteVertex {
    pub components: [u8; 3],
    pub square: u8,
    pub square_quarters: u8,
}

/// Adds the scope `vertices`.
pub fn vertices(code: &mut Code, mesh: &Mesh) -> Vec<ByteVertex> {
    let points = mesh.vertices.iter();
    let points = points.map(|vertex| vertex.clamp_length_max(1.0).to_array());
    let vertices = Vectors::for_cache(points.collect());
    let bytes = vertices.as_bytes(|components, square| {
        // The matrix's own constant brings the other 65 of the 128 that a result is stored with.
        let quarters = ((63.0 - square) * 4.0).round() as u8;
        ByteVertex {
            components,
            square: quarters / 4,
            square_quarters: quarters % 4,
        }
    });
    let column = |entry: fn(&ByteVertex) -> u8| bytes.iter().map(entry).collect::<Vec<_>>();
    code.proc("vertices", |code| {
        vertices.add_digits(code);
        code.label("square").bytes(&column(|vertex| vertex.square));
        code.label("square_quarters");
        code.bytes(&column(|vertex| vertex.square_quarters));
    });
    bytes
}

/// A plane as a byte vector, with its part of the constant in a dot product.
pub struct BytePlane {
    pub components: [u8; 4],
    pub square: u8,
}

/// Adds the scope `name`.
pub fn planes(code: &mut Code, name: &str, planes: &[Plane]) -> Vec<BytePlane> {
    let facing_eye = |plane: &Plane| Vec4::from((plane.normal, -plane.offset)).normalize_or_zero();
    plane_vectors(code, name, planes.iter().map(facing_eye))
}

/// The same with one scale for all, so that distances from different planes can be added up.
pub fn even_planes(code: &mut Code, name: &str, planes: &[Plane]) {
    let scaled = |plane: &Plane| Vec4::from((plane.normal, -plane.offset)) * FRAC_1_SQRT_2;
    plane_vectors(code, name, planes.iter().map(scaled));
}

fn plane_vectors(
    code: &mut Code,
    name: &str,
    planes: impl Iterator<Item = Vec4>,
) -> Vec<BytePlane> {
    let planes = Vectors::new(planes.map(|plane| plane.to_array()), PLANE_LENGTH);
    let bytes = planes.as_bytes(|components, square| BytePlane {
        components,
        // 64, and 1 more for what the four lookups round away.
        square: (65.0 - square).round() as u8,
    });
    let squares: Vec<_> = bytes.iter().map(|plane| plane.square).collect();
    code.proc(name, |code| {
        planes.add_digits(code);
        code.label("square").bytes(&squares);
    });
    bytes
}

/// Adds the tables that `shade.s` reads, and gives the normals as byte vectors.
pub fn lighting(code: &mut Code, mesh: &Mesh) -> Vec<[u8; 3]> {
    let normals = mesh.faces.iter().map(|face| mesh.normal(face).to_array());
    let normals = Vectors::new(normals, BYTE_VECTOR_LENGTH as f32);
    code.label("face_normals").bytes(&normals.digits(1));
    code.constant("LIT_AND_SLOPING", LIT_AND_SLOPING);
    code.label("face_paint");
    for face in &mesh.faces {
        let is_square = mesh.normal(face).abs().max_element() > 1.0 - 1e-7;
        let lit = if is_square {
            LIT_AND_SQUARE
        } else {
            LIT_AND_SLOPING
        };
        let flat = face.paint.filter(|paint| paint.is_flat());
        code.byte(flat.map_or(lit, |paint| paint.darkest as u8));
    }
    normals.as_bytes(|components, _| components)
}
