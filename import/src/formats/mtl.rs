//! The colours and textures in an OBJ's material libraries.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{Affine2, DVec3, Vec2, Vec3};

use super::words::{Statement, number, statements};
use super::{Cause, companion};
use crate::colour::Colour;
use crate::input::{self, Inputs, Problem};
use crate::material::Material;
use crate::texture::{Texture, Wrap};

#[derive(Default)]
pub struct Materials {
    pub by_name: BTreeMap<String, Rc<Material>>,
    /// A library could not be read, and has had its warning.
    pub lacks_a_library: bool,
    /// Each file is read once, by the name that it was asked for with.
    libraries: Vec<String>,
    textures: BTreeMap<PathBuf, Texture>,
}

impl Materials {
    /// Reads the libraries on an `mtllib` line. Whatever is wrong with them is only a warning.
    pub fn load(&mut self, model: &Path, mtllib: &Statement, inputs: &mut Inputs) {
        for name in library_names(mtllib.rest()) {
            if self.libraries.iter().any(|known| known == name) {
                continue;
            }
            self.libraries.push(name.to_owned());
            match companion::read(model, name, inputs) {
                Ok((path, bytes)) => self.read_library(&path, &input::text(&bytes), inputs),
                Err(cause) => {
                    self.lacks_a_library = true;
                    let cause = format!("{cause}; its colours are left out");
                    inputs.warn(Problem::at_line(model, mtllib.line, cause));
                }
            }
        }
    }

    fn read_library(&mut self, path: &Path, text: &str, inputs: &mut Inputs) {
        // Blender writes colours in linear light, and other programs in sRGB.
        let is_linear = text.trim_start().starts_with("# Blender");
        let light = |statement: &Statement| {
            let channels = channels(statement)?;
            Ok(if is_linear {
                channels
            } else {
                Colour::from_srgb(channels).linear()
            })
        };
        let mut name = String::new();
        let mut has_dissolve = false;
        for statement in statements(text) {
            let amount =
                || number(statement.words().last().unwrap_or_default()).map(|it| it as f32);
            let outcome = match &*statement.keyword() {
                "newmtl" => {
                    statement.rest().clone_into(&mut name);
                    self.material(&name);
                    has_dissolve = false;
                    continue;
                }
                "kd" => light(&statement).map(|light| self.material(&name).colour = Some(light)),
                "ke" => light(&statement).map(|light| self.material(&name).emission = light),
                "d" => {
                    amount().map(|alpha| (self.material(&name).alpha, has_dissolve) = (alpha, true))
                }
                // Some programs write `Tr` the wrong way round, so `d` decides.
                "tr" if !has_dissolve => {
                    amount().map(|clear| self.material(&name).alpha = 1.0 - clear)
                }
                "map_kd" => (self.map(path, statement.rest(), inputs))
                    .map(|map| self.material(&name).texture = Some(map)),
                "map_ke" => (self.map(path, statement.rest(), inputs))
                    .map(|map| self.material(&name).emission_texture = Some(map)),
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
        let replacing = || Material {
            texture_replaces_colour: true,
            ..Material::default()
        };
        Rc::make_mut(
            self.by_name
                .entry(name.to_owned())
                .or_insert_with(|| replacing().into()),
        )
    }

    /// Reads options such as `-s 2 2 1`, and then the image.
    fn map(
        &mut self,
        library: &Path,
        mut rest: &str,
        inputs: &mut Inputs,
    ) -> Result<Texture, Cause> {
        let (mut offset, mut scale, mut wrap) = (Vec2::ZERO, Vec2::ONE, Wrap::Repeat);
        let next_word = |text| {
            str::split_once(text, char::is_whitespace)
                .map(|(word, after)| (word, after.trim_start()))
        };
        while let Some((option, after)) = next_word(rest).filter(|(word, _)| word.starts_with('-'))
        {
            rest = after;
            if option == "-clamp" && rest.starts_with("on") {
                wrap = Wrap::Clamp;
            }
            let mut values = Vec::new();
            while let Some((word, after)) =
                next_word(rest).filter(|(word, _)| values.is_empty() || number(word).is_ok())
            {
                values.push(number(word).unwrap_or_default() as f32);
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
            self.textures
                .insert(key.clone(), companion::texture(library, rest, inputs)?);
        }
        let mut texture = self.textures[&key].clone();
        texture.transform =
            Texture::FROM_BOTTOM * Affine2::from_scale_angle_translation(scale, 0.0, offset);
        texture.wraps = [wrap; 2];
        Ok(texture)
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

fn channels(statement: &Statement) -> Result<Vec3, Cause> {
    match statement.numbers()?[..] {
        [grey] => Ok(Vec3::splat(grey as f32)),
        [red, green, blue, ..] => Ok(DVec3::new(red, green, blue).as_vec3()),
        _ => Err("a colour needs three numbers".into()),
    }
}
