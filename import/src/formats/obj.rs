//! Wavefront OBJ.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use glam::{DVec3, Vec2, Vec3};

use super::Cause;
use super::mtl::Materials;
use super::words::{Statement, statements};
use crate::colour::Colour;
use crate::input::{self, Inputs, Problem, quoted};
use crate::material::Material;
use crate::parts::Part;
use crate::soup::Soup;

/// Statements that say nothing about the shape or its colours.
const IGNORED: &[&str] = &[
    "vn",
    "vp",
    "vc",
    "vw",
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

/// What exporters write after `usemtl` for faces that have none.
const NO_MATERIAL: [&str; 3] = ["", "(null)", "None"];
/// About materials that are missing.
const MOST_WARNINGS: usize = 10;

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
            "f" | "fo" | "l" | "o" | "g" | "usemtl" => Ok(()),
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
    let mut names = PartNames::default();
    let mut missing = BTreeSet::new();
    for statement in statements(&text) {
        let mut outcome = Ok(());
        match &*statement.keyword() {
            "v" => so_far.vertices += 1,
            "vt" => so_far.uvs += 1,
            "o" => names.set(PartNames::OBJECT, statement.rest(), &mut file.soup),
            "g" => names.set(PartNames::GROUP, statement.rest(), &mut file.soup),
            "usemtl" => {
                let name = statement.rest();
                names.set(PartNames::MATERIAL, name, &mut file.soup);
                material = materials.by_name.get(name);
                let is_missing = material.is_none() && !NO_MATERIAL.contains(&name);
                if is_missing
                    && !materials.lacks_a_library
                    && missing.len() < MOST_WARNINGS
                    && missing.insert(name.to_owned())
                {
                    let cause = format!(
                        "no material library defines {}, so its faces have no colour",
                        quoted(name)
                    );
                    inputs.warn(Problem::at_line(path, statement.line, cause));
                }
            }
            "f" | "fo" => outcome = file.add_face(&statement, so_far, material),
            "l" => outcome = file.add_line(&statement, so_far),
            _ => {}
        }
        outcome.map_err(|cause| Problem::at_line(path, statement.line, cause))?;
    }
    Ok(file.soup)
}

/// The object, group and material that faces are being added to, each a part within the last.
#[derive(Default)]
struct PartNames {
    current: [String; 3],
    /// By their parents and names.
    parts: BTreeMap<(usize, String), usize>,
}

impl PartNames {
    const OBJECT: usize = 0;
    const GROUP: usize = 1;
    const MATERIAL: usize = 2;

    fn set(&mut self, level: usize, name: &str, soup: &mut Soup) {
        name.clone_into(&mut self.current[level]);
        if level == Self::OBJECT {
            self.current[Self::GROUP].clear();
        }
        soup.current_part = self.current.iter().fold(0, |parent, name| {
            let part = self.parts.entry((parent, name.clone()));
            *part.or_insert_with(|| soup.add_part(Part::within(parent, name)))
        });
    }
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
        material: Option<&Rc<Material>>,
    ) -> Result<(), Cause> {
        let corners = self.vertices(statement, so_far)?;
        if corners.len() < 3 {
            return Err(
                format!("a face needs three corners, and this has {}", corners.len()).into(),
            );
        }
        let colours = corners.iter().filter_map(|&corner| self.colours[corner]);
        let of_vertices = self
            .soup
            .blend(&Vec::from_iter(colours.map(Colour::from_srgb)));
        // Exporters fill in white for vertices that were never painted.
        let is_painted = of_vertices.is_some_and(|colour| colour != Colour([255; 3]));
        let Some(material) = material.filter(|_| !is_painted) else {
            return Ok(self.soup.add_polygon(&corners, of_vertices)?);
        };
        let uv = |word: &str| *self.uvs.get(index(word.split('/').nth(1)?, so_far.uvs)?)?;
        let uvs: Option<Vec<Vec2>> = statement.words().map(uv).collect();
        Ok((self.soup).add_with_material(&corners, material, &uvs.unwrap_or_default(), None)?)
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
