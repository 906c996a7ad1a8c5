//! Wavefront OBJ.

use std::path::Path;

use glam::{DVec3, Vec2, Vec3};

use super::Cause;
use super::mtl::{Material, Materials};
use super::words::{Statement, statements};
use crate::colour::Colour;
use crate::input::{self, Inputs, Problem, quoted};
use crate::soup::Soup;

/// Statements that say nothing about the shape or its colours.
const IGNORED: &[&str] = &[
    "vn",
    "vp",
    "vc",
    "vw",
    "o",
    "g",
    "s",
    "p",
    "mg",
    "lod",
    "bevel",
    "c_interp",
    "d_interp",
    "usemap",
    "maplib",
    "shadow_obj",
    "trace_obj",
    "ctech",
    "stech",
];

/// Vertices are read first, because faces may come before the vertices and materials they use.
pub fn read(path: &Path, bytes: &[u8], inputs: &mut Inputs) -> Result<Soup, Problem> {
    let text = input::text(bytes);
    let mut file = Obj::default();
    let mut materials = Materials::default();
    let mut unknown = None;
    for statement in statements(&text) {
        let outcome = match &*statement.keyword() {
            "v" => file.add_vertex(&statement),
            "vt" => {
                file.add_texture_place(&statement);
                Ok(())
            }
            "mtllib" => {
                materials.load(path, &statement, inputs);
                Ok(())
            }
            "cstype" | "curv" | "curv2" | "surf" => Err(
                "NURBS curves and surfaces cannot be read; convert them to a mesh before export"
                    .into(),
            ),
            "f" | "fo" | "l" | "usemtl" => Ok(()),
            keyword => {
                if !IGNORED.contains(&keyword) {
                    let cause = || {
                        format!(
                            "{} is not an OBJ statement, so such lines are left out",
                            quoted(keyword)
                        )
                    };
                    unknown.get_or_insert_with(|| Problem::at_line(path, statement.line, cause()));
                }
                Ok(())
            }
        };
        outcome.map_err(|cause| Problem::at_line(path, statement.line, cause))?;
    }
    if let Some(unknown) = unknown {
        if file.colours.is_empty() {
            return Err(unknown);
        }
        inputs.warn(unknown);
    }
    file.scale_colours();

    let mut so_far = Counts::default();
    let mut material = None;
    for statement in statements(&text) {
        let mut outcome = Ok(());
        match &*statement.keyword() {
            "v" => so_far.vertices += 1,
            "vt" => so_far.uvs += 1,
            "usemtl" => material = materials.by_name.get(statement.rest()),
            "f" | "fo" => outcome = file.add_face(&statement, so_far, material),
            "l" => outcome = file.add_line(&statement, so_far),
            _ => {}
        }
        outcome.map_err(|cause| Problem::at_line(path, statement.line, cause))?;
    }
    Ok(file.soup)
}

/// What negative indices count back from.
#[derive(Clone, Copy, Default)]
struct Counts {
    vertices: usize,
    uvs: usize,
}

#[derive(Default)]
struct Obj {
    soup: Soup,
    /// For each vertex.
    colours: Vec<Option<Vec3>>,
    uvs: Vec<Option<Vec2>>,
}

impl Obj {
    fn add_vertex(&mut self, statement: &Statement) -> Result<(), Cause> {
        let numbers = statement.numbers()?;
        let (position, rest) = numbers
            .split_first_chunk()
            .ok_or("a vertex needs three numbers")?;
        self.soup.add_vertex(DVec3::from_array(*position))?;
        self.colours.push(
            rest.first_chunk()
                .map(|&colour| DVec3::from_array(colour).as_vec3()),
        );
        Ok(())
    }

    /// Some programs write vertex colours up to 255, and not up to 1.
    fn scale_colours(&mut self) {
        if self
            .colours
            .iter()
            .flatten()
            .any(|colour| colour.max_element() >= 2.0)
        {
            self.colours
                .iter_mut()
                .flatten()
                .for_each(|colour| *colour /= 255.0);
        }
    }

    /// If a texture coordinate cannot be read, the face loses its texture, but the model still
    /// loads.
    fn add_texture_place(&mut self, statement: &Statement) {
        self.uvs
            .push(match statement.numbers().unwrap_or_default()[..] {
                [] => None,
                [u] => Some(Vec2::new(u as f32, 0.0)),
                [u, v, ..] => Some(Vec2::new(u as f32, v as f32)),
            });
    }

    fn add_face(
        &mut self,
        statement: &Statement,
        so_far: Counts,
        material: Option<&Material>,
    ) -> Result<(), Cause> {
        let corners = self.vertices(statement, so_far)?;
        if corners.len() < 3 {
            return Err(
                format!("a face needs three corners, and this has {}", corners.len()).into(),
            );
        }
        let of_material = |material: &Material| {
            let uv = |word: &str| *self.uvs.get(index(word.split('/').nth(1)?, so_far.uvs)?)?;
            material.colour(
                &statement
                    .words()
                    .map(uv)
                    .collect::<Option<Vec<_>>>()
                    .unwrap_or_default(),
            )
        };
        let of_vertices = Colour::blend(
            corners
                .iter()
                .filter_map(|&corner| self.colours[corner])
                .map(Colour::from_srgb),
        );
        // Exporters fill in white for vertices that were never painted.
        let painted = of_vertices.filter(|&colour| colour != Colour([255; 3]));
        let colour = painted
            .or_else(|| material.and_then(of_material))
            .or(of_vertices);
        Ok(self.soup.add_polygon(&corners, colour)?)
    }

    fn add_line(&mut self, statement: &Statement, so_far: Counts) -> Result<(), Cause> {
        let points = self.vertices(statement, so_far)?;
        if points.len() < 2 {
            return Err("a line needs two vertices".into());
        }
        Ok(self.soup.add_polyline(&points)?)
    }

    fn vertices(&self, statement: &Statement, so_far: Counts) -> Result<Vec<usize>, Cause> {
        let count = self.colours.len();
        let vertex = |word: &str| {
            let vertex = index(word.split('/').next().unwrap_or_default(), so_far.vertices);
            vertex.filter(|&vertex| vertex < count).ok_or_else(|| {
                format!(
                    "there is no vertex {}; the file has {count}, counted from 1",
                    quoted(word)
                )
                .into()
            })
        };
        statement.words().map(vertex).collect()
    }
}

/// OBJ counts from 1, or back from the latest with negative numbers.
fn index(word: &str, so_far: usize) -> Option<usize> {
    match word.parse().ok()? {
        number @ ..0 => so_far.checked_add_signed(number),
        number => (number as usize).checked_sub(1),
    }
}
