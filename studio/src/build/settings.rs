//! What the page's controls have chosen, as overrides for a manifest or as a manifest for a model.

use polycart_engine::Mapper;
use polycart_import::FACE_BUDGETS;
use polycart_project::{COLOURS, MAPPERS, Overrides, STYLES, UP_AXES, name_in};
use serde::{Deserialize, Serialize};

/// `None` leaves a choice to the manifest or the importer.
#[derive(Clone, Default, Serialize)]
pub struct Settings {
    #[serde(skip)]
    mapper: Option<Mapper>,
    /// Which of the subject's models.
    pub model: usize,
    style: Option<&'static str>,
    faces: Option<usize>,
    up: Option<&'static str>,
    colours: Option<&'static str>,
    palette: Option<[u8; 4]>,
}

/// A change to one of the settings.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Setting {
    Model(usize),
    Style(Option<String>),
    Faces(Option<usize>),
    Up(Option<String>),
    Colours(Option<String>),
    Palette(Option<[u8; 4]>),
}

impl From<&Overrides> for Settings {
    fn from(overrides: &Overrides) -> Self {
        let &Overrides {
            mapper,
            style,
            faces,
            colours,
            up,
        } = overrides;
        Self {
            mapper,
            style: style.map(|style| name_in(STYLES, style)),
            faces,
            up: up.map(|up| name_in(UP_AXES, up)),
            colours: colours.map(|colours| name_in(COLOURS, colours)),
            ..Self::default()
        }
    }
}

impl Settings {
    /// The board and the style. The rest suit only the model that they were chosen for.
    pub fn for_another_model(&self) -> Self {
        Self {
            mapper: self.mapper,
            style: self.style,
            ..Self::default()
        }
    }

    pub fn apply(&mut self, setting: Setting, models: usize) -> Result<(), String> {
        match setting {
            Setting::Model(index) if index >= models => return Err("there is no such model".into()),
            Setting::Model(index) => self.model = index,
            Setting::Style(name) => self.style = known_name(STYLES, name)?,
            Setting::Faces(Some(faces)) if !FACE_BUDGETS.contains(&faces) => {
                let (least, most) = FACE_BUDGETS.into_inner();
                return Err(format!("`faces` must be from {least} to {most}"));
            }
            Setting::Faces(faces) => self.faces = faces,
            Setting::Up(name) => self.up = known_name(UP_AXES, name)?,
            Setting::Colours(name) => self.colours = known_name(COLOURS, name)?,
            Setting::Palette(palette) => self.palette = palette,
        }
        Ok(())
    }

    pub fn overrides(&self) -> Overrides {
        Overrides {
            mapper: self.mapper,
            style: value_in(STYLES, self.style),
            faces: self.faces,
            colours: value_in(COLOURS, self.colours),
            up: value_in(UP_AXES, self.up),
        }
    }

    /// The same, as a command line has them, each after a space.
    pub fn options(&self) -> String {
        let faces = self.faces.map(|faces| faces.to_string());
        let options = [
            ("mapper", self.mapper_name()),
            ("style", self.style),
            ("faces", faces.as_deref()),
            ("colours", self.colours),
            ("up", self.up),
        ];
        let given = |(name, value): (_, Option<_>)| Some(format!(" --{name} {}", value?));
        options.into_iter().filter_map(given).collect()
    }

    /// A cart in which the model at this path tumbles.
    pub fn manifest(&self, model: &str) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let colours = |palette: [u8; 4]| palette.map(|colour| format!("0x{colour:02X}")).join(", ");
        let palette = self.palette.map(|it| format!("[{}]", colours(it)));
        let tables = [
            table("[cart]", [("mapper", self.mapper_name().map(quoted))]),
            table(
                "[view]",
                [("style", self.style.map(quoted)), ("palette", palette)],
            ),
            table(
                "[[object]]",
                [
                    ("model", Some(quoted(model))),
                    ("up", self.up.map(quoted)),
                    ("faces", self.faces.map(|faces| faces.to_string())),
                    ("colours", self.colours.map(quoted)),
                    ("spin", Some("[9, 2, 43]".to_owned())),
                ],
            ),
        ];
        Vec::from_iter(tables.into_iter().flatten()).join("\n")
    }

    fn mapper_name(&self) -> Option<&'static str> {
        self.mapper.map(|mapper| name_in(MAPPERS, mapper))
    }
}

/// `None` if no key has a value.
fn table<const N: usize>(heading: &str, keys: [(&str, Option<String>); N]) -> Option<String> {
    let line = |(key, value): (_, Option<_>)| Some(format!("{key} = {}\n", value?));
    let lines: String = keys.into_iter().filter_map(line).collect();
    (!lines.is_empty()).then(|| format!("{heading}\n{lines}"))
}

fn value_in<T: Copy>(choices: &[(&str, T)], name: Option<&str>) -> Option<T> {
    let choice = choices.iter().find(|choice| Some(choice.0) == name);
    choice.map(|choice| choice.1)
}

fn known_name<T>(
    choices: &[(&'static str, T)],
    name: Option<String>,
) -> Result<Option<&'static str>, String> {
    let find = |name: String| {
        let mut names = choices.iter().map(|choice| choice.0);
        (names.find(|&known| known == name)).ok_or(format!("`{name}` is not one of the choices"))
    };
    name.map(find).transpose()
}
