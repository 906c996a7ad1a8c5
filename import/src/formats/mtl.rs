//! The colours and textures in an OBJ's material libraries.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{DVec3, Vec2};

use super::Cause;
use super::texture::{Texture, read_companion};
use super::words::{Statement, statements};
use crate::colour::Colour;
use crate::input::{self, Inputs, Problem};

#[derive(Default)]
pub struct Material {
    diffuse: Option<Colour>,
    map: Option<Map>,
}

struct Map {
    texture: Rc<Texture>,
    offset: Vec2,
    scale: Vec2,
}

impl Material {
    /// The colour of a face with these texture coordinates, of which there may be none.
    pub fn colour(&self, corners: &[Vec2]) -> Option<Colour> {
        let textured = self.map.as_ref().and_then(|map| {
            let from_top =
                |corner: &Vec2| (corner * map.scale + map.offset) * Vec2::new(1.0, -1.0) + Vec2::Y;
            map.texture
                .colour_under(&corners.iter().map(from_top).collect::<Vec<_>>())
        });
        textured.or(self.diffuse)
    }
}

#[derive(Default)]
pub struct Materials {
    pub by_name: BTreeMap<String, Material>,
    /// Each file is read once, by the name that it was asked for with.
    libraries: Vec<String>,
    textures: BTreeMap<PathBuf, Rc<Texture>>,
}

impl Materials {
    /// Reads the libraries on an `mtllib` line. Whatever is wrong with them is only a warning.
    pub fn load(&mut self, model: &Path, mtllib: &Statement, inputs: &mut Inputs) {
        for name in library_names(mtllib.rest()) {
            if self.libraries.iter().any(|known| known == name) {
                continue;
            }
            self.libraries.push(name.to_owned());
            match read_companion(model, name, inputs) {
                Ok((path, bytes)) => self.read_library(&path, &input::text(&bytes), inputs),
                Err(cause) => inputs.warn(Problem::at_line(
                    model,
                    mtllib.line,
                    format!("{cause}; its colours are left out"),
                )),
            }
        }
    }

    fn read_library(&mut self, path: &Path, text: &str, inputs: &mut Inputs) {
        let mut name = String::new();
        for statement in statements(text) {
            let outcome = match &*statement.keyword() {
                "newmtl" => {
                    statement.rest().clone_into(&mut name);
                    continue;
                }
                "kd" => {
                    diffuse(&statement).map(|colour| self.material(&name).diffuse = Some(colour))
                }
                "map_kd" => self
                    .map(path, statement.rest(), inputs)
                    .map(|map| self.material(&name).map = Some(map)),
                _ => continue,
            };
            if let Err(cause) = outcome {
                inputs.warn(Problem::at_line(
                    path,
                    statement.line,
                    format!("{cause}; this line is left out"),
                ));
            }
        }
    }

    fn material(&mut self, name: &str) -> &mut Material {
        self.by_name.entry(name.to_owned()).or_default()
    }

    /// Reads options such as `-s 2 2 1`, and then the image.
    fn map(&mut self, library: &Path, mut rest: &str, inputs: &mut Inputs) -> Result<Map, Cause> {
        let (mut offset, mut scale) = (Vec2::ZERO, Vec2::ONE);
        let next_word = |text| {
            str::split_once(text, char::is_whitespace)
                .map(|(word, after)| (word, after.trim_start()))
        };
        while let Some((option, after)) = next_word(rest).filter(|(word, _)| word.starts_with('-'))
        {
            rest = after;
            let mut values = Vec::new();
            while let Some((word, after)) =
                next_word(rest).filter(|(word, _)| values.is_empty() || word.parse::<f32>().is_ok())
            {
                values.push(word.parse().unwrap_or_default());
                rest = after;
            }
            match (option, values.first_chunk()) {
                ("-o", Some(&values)) => offset = Vec2::from_array(values),
                ("-s", Some(&values)) => scale = Vec2::from_array(values),
                _ => {}
            }
        }
        let key = input::beside(library, rest);
        if !self.textures.contains_key(&key) {
            let (_, bytes) = read_companion(library, rest, inputs)?;
            let texture =
                Texture::decode(&bytes).map_err(|error| format!("cannot read {rest}: {error}"))?;
            self.textures.insert(key.clone(), Rc::new(texture));
        }
        Ok(Map {
            texture: Rc::clone(&self.textures[&key]),
            offset,
            scale,
        })
    }
}

/// Names may hold spaces, so each runs to the end of its `.mtl`.
fn library_names(mut rest: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while !rest.is_empty() && !rest.starts_with("# ") {
        let lower = rest.to_ascii_lowercase();
        let ends = lower
            .match_indices(".mtl")
            .map(|(start, suffix)| start + suffix.len());
        let end = ends
            .into_iter()
            .find(|&end| rest[end..].starts_with([' ', '\t', '"']))
            .unwrap_or(rest.len());
        names.push(&rest[..end]);
        rest = rest[end..].trim_start_matches([' ', '\t', '"']);
    }
    names
}

fn diffuse(statement: &Statement) -> Result<Colour, Cause> {
    match statement.numbers()?[..] {
        [grey] => Ok(Colour::from_srgb(DVec3::splat(grey).as_vec3())),
        [red, green, blue, ..] => Ok(Colour::from_srgb(DVec3::new(red, green, blue).as_vec3())),
        _ => Err("`Kd` needs three numbers".into()),
    }
}
