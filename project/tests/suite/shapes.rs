//! Small models, and writers for each format.

use std::f32::consts::TAU;
use std::fmt::Write;

use glam::{Quat, Vec3};

/// Polygons that share no vertices, as if split at every seam.
#[derive(Clone)]
pub struct Shape(pub Vec<Vec<Vec3>>);

impl Shape {
    pub fn cube(corner: Vec3, size: f32) -> Self {
        let faces = [
            [0, 2, 3, 1],
            [4, 5, 7, 6],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 4, 6, 2],
            [1, 3, 7, 5],
        ];
        let point =
            |bits: u8| corner + Vec3::from([1, 2, 4].map(|bit| f32::from(bits & bit != 0))) * size;
        Self(faces.map(|face| face.map(point).to_vec()).to_vec())
    }

    pub fn block(corner: Vec3, size: Vec3) -> Self {
        Self::cube(Vec3::ZERO, 1.0).map(|point| corner + point * size)
    }

    /// A tetrahedron that differs from its mirror image.
    pub fn wedge() -> Self {
        let [o, x, y, z] = [Vec3::ZERO, Vec3::X, Vec3::Y * 2.0, Vec3::Z * 4.0];
        Self(vec![
            vec![o, y, x],
            vec![o, x, z],
            vec![o, z, y],
            vec![x, y, z],
        ])
    }

    /// Quads over a function of two numbers that each run from 0 to 1.
    pub fn grid(columns: u16, rows: u16, point: impl Fn(f32, f32) -> Vec3) -> Self {
        let corner = |(u, v): (u16, u16)| {
            point(
                f32::from(u) / f32::from(columns),
                f32::from(v) / f32::from(rows),
            )
        };
        let cells = (0..columns)
            .flat_map(|u| (0..rows).map(move |v| [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)]));
        Self(cells.map(|cell| cell.map(corner).to_vec()).collect())
    }

    pub fn ring(around: u16, across: u16) -> Self {
        Self::grid(around, across, |u, v| {
            Quat::from_rotation_z(TAU * u)
                * (Vec3::X + Quat::from_rotation_y(-TAU * v) * Vec3::X * 0.4)
        })
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn map(self, change: impl Fn(Vec3) -> Vec3) -> Self {
        Self(
            self.0
                .into_iter()
                .map(|face| face.into_iter().map(&change).collect())
                .collect(),
        )
    }

    pub fn triangulated(&self) -> Self {
        let fans = self
            .0
            .iter()
            .flat_map(|face| face[1..].array_windows().map(|&[b, c]| vec![face[0], b, c]));
        Self(fans.collect())
    }

    /// Y up, as the format has it.
    pub fn obj(&self) -> String {
        let mut text = String::new();
        for face in &self.0 {
            for point in face {
                writeln!(text, "v {} {} {}", point.x, point.z, -point.y).unwrap();
            }
            let corners: Vec<String> = (1..=face.len())
                .rev()
                .map(|back| format!("-{back}"))
                .collect();
            writeln!(text, "f {}", corners.join(" ")).unwrap();
        }
        text
    }

    pub fn text_stl(&self, name: &str) -> String {
        let mut text = format!("solid {name}\n");
        for face in self.triangulated().0 {
            text += "facet normal 0 0 0\nouter loop\n";
            for point in face {
                writeln!(text, "vertex {:e} {:e} {:e}", point.x, point.y, point.z).unwrap();
            }
            text += "endloop\nendfacet\n";
        }
        text + "endsolid\n"
    }

    pub fn binary_stl(&self, header: &str) -> Vec<u8> {
        let triangles = self.triangulated().0;
        let mut bytes = format!("{header:80}").into_bytes();
        bytes.extend((triangles.len() as u32).to_le_bytes());
        for face in triangles {
            bytes.extend([0; 12]);
            bytes.extend(
                face.iter()
                    .flat_map(Vec3::to_array)
                    .flat_map(f32::to_le_bytes),
            );
            bytes.extend([0; 2]);
        }
        bytes
    }

    /// The header's lines end in CRLF.
    pub fn ply(&self, format: &str) -> Vec<u8> {
        let points = self.0.concat();
        let mut bytes = format!(
            "ply\r\nformat {format} 1.0\r\nelement vertex {}\r\nproperty float x\r\nproperty float y\r\n\
             property float z\r\nelement face {}\r\nproperty list uint int vertex_index\r\nend_header\r\n",
            points.len(),
            self.0.len()
        )
        .into_bytes();
        let mut write = |numbers: Vec<(u32, String)>| match format {
            "binary_little_endian" => {
                bytes.extend(numbers.iter().flat_map(|number| number.0.to_le_bytes()))
            }
            "binary_big_endian" => {
                bytes.extend(numbers.iter().flat_map(|number| number.0.to_be_bytes()))
            }
            _ => bytes.extend(
                numbers
                    .into_iter()
                    .flat_map(|number| (number.1 + " ").into_bytes())
                    .chain([b'\n']),
            ),
        };
        for point in points {
            write(
                point
                    .to_array()
                    .map(|number| (number.to_bits(), number.to_string()))
                    .to_vec(),
            );
        }
        let mut indices = 0..;
        for face in &self.0 {
            let numbers = [face.len() as u32]
                .into_iter()
                .chain(indices.by_ref().take(face.len()));
            write(numbers.map(|number| (number, number.to_string())).collect());
        }
        bytes
    }
}

/// Two pixels: red on the left and green on the right, over two blue ones.
pub fn texture() -> Vec<u8> {
    let pixels = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 255]].concat();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_raw(2, 2, pixels)
        .unwrap()
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// An OBJ and its library `a.mtl`, with a material for each shape that has this after its `Kd`.
pub fn coloured_obj(parts: &[(Shape, &str)]) -> (String, String) {
    let (mut obj, mut mtl) = ("mtllib a.mtl\n".to_owned(), String::new());
    for (index, (shape, colour)) in parts.iter().enumerate() {
        write!(obj, "usemtl m{index}\n{}", shape.obj()).unwrap();
        writeln!(mtl, "newmtl m{index}\nKd {colour}").unwrap();
    }
    (obj, mtl)
}
