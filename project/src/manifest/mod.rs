//! `cart.toml`, read and checked against the engine's limits.

pub mod art;
mod fields;
mod game;

use std::path::{Path, PathBuf};

use glam::Vec3;
use polycart_engine::{Cart, Mapper, Object, Scene, Style, View};
use polycart_import::input::{Inputs, Problem, beside};
use polycart_import::{Colours, FACE_BUDGETS, Origin, PartChoice, Up};

use self::art::{ART_KEYS, SceneArt};
use self::fields::{Document, Field, Table};
pub use self::game::GameEntry;

/// The largest coordinate or distance, in world units.
pub const WORLD_LIMIT: f32 = 32767.0;
/// Degrees a second.
const MAX_SPIN: f32 = 3600.0;
/// A black so dark that some televisions take it for a sync pulse.
const FORBIDDEN_COLOUR: usize = 0x0D;

const ROOT_KEYS: &[&str] = &[
    "cart", "view", "camera", "object", "scene", "game", "model", "sprite",
];
const SCENE_KEYS: &[&str] = &["view", "camera", "object"];
const CART_KEYS: &[&str] = &["mapper", "code"];
const VIEW_KEYS: &[&str] = &[
    "style", "height", "focal", "palette", "light", "ground", "marks",
];
const CAMERA_KEYS: &[&str] = &["theta", "phi", "rho", "target", "roll", "spin"];
const OBJECT_KEYS: &[&str] = &[
    "model", "up", "faces", "colours", "radius", "position", "rotation", "spin", "scale",
    "backdrop", "name", "room", "origin", "units", "hide", "show",
];

pub const MAPPERS: &[(&str, Mapper)] = &Mapper::NAMED;
pub const STYLES: &[(&str, Style)] = &[
    ("wire", Style::Wire),
    ("solid", Style::Solid),
    ("outline", Style::Outline),
    ("blocks", Style::Blocks),
];
const ORIGINS: &[(&str, Origin)] = &[("centre", Origin::Centre), ("file", Origin::File)];
pub const UP_AXES: &[(&str, Up)] = &Up::NAMED;
pub const COLOURS: &[(&str, Colours)] = &[
    ("lit", Colours::Lit),
    ("model", Colours::Model),
    ("shaded", Colours::Shaded),
    ("flat", Colours::Flat),
];

pub struct Manifest {
    pub path: PathBuf,
    pub mapper: Mapper,
    pub game: Option<GameEntry>,
    pub scenes: Vec<SceneEntry>,
}

/// A file that the manifest names.
#[derive(Clone)]
pub struct FileName {
    pub path: PathBuf,
    /// A bare model is named on no line.
    pub line: Option<usize>,
}

impl FileName {
    /// Another file that the same line leads to, such as the zip that this one is in.
    pub fn at(&self, path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            line: self.line,
        }
    }
}

pub struct SceneEntry {
    pub view: ViewEntry,
    pub camera: CameraEntry,
    pub objects: Vec<ObjectEntry>,
    pub art: SceneArt,
}

#[derive(Clone, Default)]
pub struct ViewEntry {
    pub view: View,
    /// Without one, the models' colours choose the palette.
    pub has_palette: bool,
}

#[derive(Clone)]
pub struct CameraEntry {
    pub theta: f32,
    pub phi: f32,
    /// Without one, the scene is framed to fit.
    pub rho: Option<f32>,
    pub target: Vec3,
    pub roll: f32,
    pub spin: f32,
}

impl Default for CameraEntry {
    /// From the front, to one side and above, so that no flat model is seen edge on.
    fn default() -> Self {
        Self {
            theta: -60.0,
            phi: 70.0,
            rho: None,
            target: Vec3::ZERO,
            roll: 0.0,
            spin: 0.0,
        }
    }
}

/// A model file, and how to import it.
pub struct ModelEntry {
    pub file: FileName,
    /// What a game's code calls it, in place of the file's name.
    pub name: Option<String>,
    pub up: Option<Up>,
    pub faces: Option<usize>,
    pub colours: Option<Colours>,
    pub parts: PartChoice,
    /// Whether it is seen from inside. Without this, the camera's place decides.
    pub room: Option<bool>,
    pub origin: Origin,
    /// The world's units to one of the file's.
    pub units: Option<f32>,
}

impl ModelEntry {
    /// It was given in place of a manifest.
    pub fn is_bare(&self) -> bool {
        self.file.line.is_none()
    }
}

pub struct ObjectEntry {
    pub model: ModelEntry,
    object: Object,
    backdrop: Option<bool>,
}

impl ObjectEntry {
    /// All but its `model`, which is known once the file is imported, and what follows from that.
    pub fn object(&self) -> Object {
        self.object.clone()
    }

    /// A room is one unless the manifest says otherwise, so that its walls do not hide what is inside.
    pub fn is_backdrop(&self, is_room: bool) -> bool {
        self.backdrop.unwrap_or(is_room)
    }
}

impl Manifest {
    /// The cart that a bare model stands for.
    pub fn tumbling(model: &Path) -> Self {
        let object = ObjectEntry {
            model: ModelEntry {
                file: FileName {
                    path: model.to_owned(),
                    line: None,
                },
                name: None,
                up: None,
                faces: None,
                colours: None,
                parts: PartChoice::default(),
                room: None,
                origin: Origin::Centre,
                units: None,
            },
            backdrop: None,
            object: Object {
                spin: Vec3::new(9.0, 2.0, 43.0),
                ..Object::new(0)
            },
        };
        Self {
            path: model.to_owned(),
            mapper: Mapper::default(),
            game: None,
            scenes: vec![SceneEntry {
                view: ViewEntry::default(),
                camera: CameraEntry::default(),
                objects: vec![object],
                art: SceneArt::default(),
            }],
        }
    }

    pub fn parse(path: &Path, text: &str, inputs: &mut Inputs) -> Result<Self, Problem> {
        let document = Document { path, text };
        let value = document.parse()?;
        let whole = document.root(&value);
        let root = whole.table(ROOT_KEYS)?;
        let mut manifest = Self {
            path: path.to_owned(),
            mapper: Mapper::default(),
            game: None,
            scenes: Vec::new(),
        };
        let cart = root.read("cart", |field| field.table(CART_KEYS))?;
        if let Some(cart) = cart {
            set(
                &mut manifest.mapper,
                cart.read("mapper", |f| f.choice(MAPPERS))?,
            );
        }
        manifest.game = game::game(root, cart.and_then(|cart| cart.get("code")), path)?;

        let shared_view = view(root, ViewEntry::default(), inputs)?;
        let shared_camera = camera(root, CameraEntry::default())?;
        let scenes = repeated(root, "scene", Cart::MAX_SCENES, "cart")?;
        if scenes.is_empty() {
            manifest.scenes.push(SceneEntry {
                view: shared_view,
                camera: shared_camera,
                objects: objects(whole, root, "object", &manifest)?,
                art: manifest
                    .game
                    .as_ref()
                    .map(|it| it.art.clone())
                    .unwrap_or_default(),
            });
            return Ok(manifest);
        }
        if let Some(stray) = root.get("object") {
            return Err(stray.problem("with [[scene]], head each object [[scene.object]]"));
        }
        for field in scenes {
            let scene = field.table(&[SCENE_KEYS, ART_KEYS].concat())?;
            let art = manifest.scene_art(scene)?;
            manifest.scenes.push(SceneEntry {
                view: view(scene, shared_view.clone(), inputs)?,
                camera: camera(scene, shared_camera.clone())?,
                objects: objects(field, scene, "scene.object", &manifest)?,
                art,
            });
        }
        manifest.lend_view_to_pictures();
        Ok(manifest)
    }

    fn scene_art(&self, scene: Table) -> Result<SceneArt, Problem> {
        if let Some(game) = &self.game {
            return art::scene_art(scene, game.art.clone(), &game.sprites, &self.path);
        }
        match ART_KEYS.iter().find_map(|key| Some((key, scene.get(key)?))) {
            Some((key, field)) => Err(field.problem(format!("`{key}` {}", game::NEEDS_CODE))),
            None => Ok(SceneArt::default()),
        }
    }

    /// A picture's view never shows. With that of another scene, it brings no style or height into the ROM.
    fn lend_view_to_pictures(&mut self) {
        let (pictures, others): (Vec<_>, Vec<_>) =
            (self.scenes.iter_mut()).partition(|scene| scene.art.picture.is_some());
        if let Some(lender) = others.first() {
            for scene in pictures {
                scene.view.view = View {
                    palette: scene.view.view.palette,
                    ..lender.view.view
                };
            }
        }
    }

    /// The bytes of a file that the manifest names.
    pub fn read(&self, file: &FileName, inputs: &mut Inputs) -> Result<Vec<u8>, Problem> {
        inputs.read(&file.path).map_err(|error| match file.line {
            Some(line) => {
                let cause = format!("cannot read {}: {error}", file.path.display());
                Problem::at_line(&self.path, line, cause)
            }
            None => Problem::in_file(&file.path, format!("cannot read it: {error}")),
        })
    }
}

/// What a manifest calls a value, given a list such as [`STYLES`].
pub fn name_in<T: PartialEq>(choices: &[(&'static str, T)], value: T) -> &'static str {
    let choice = choices.iter().find(|choice| choice.1 == value);
    choice.expect("every value has a name").0
}

/// The heading under which `key` is known.
fn table_with_key(key: &str) -> Option<&'static str> {
    let tables = [
        ("[cart]", CART_KEYS),
        ("[game]", game::GAME_KEYS),
        ("[[scene]]", ART_KEYS),
        ("[view]", VIEW_KEYS),
        ("[camera]", CAMERA_KEYS),
        ("[[object]]", OBJECT_KEYS),
    ];
    let table = tables.into_iter().find(|(_, keys)| keys.contains(&key));
    table.map(|(heading, _)| heading)
}

fn set<T>(setting: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *setting = value;
    }
}

/// The tables headed `[[heading]]`. More than `most` is an error, which says that a `holder` has
/// room for no more.
fn repeated<'a>(
    parent: Table<'a>,
    heading: &'a str,
    most: usize,
    holder: &str,
) -> Result<Vec<Field<'a>>, Problem> {
    let key = heading.trim_start_matches("scene.");
    let wanted = format!("headed [[{heading}]], with two pairs of brackets");
    let fields = parent.read(key, |f| f.list(&wanted))?.unwrap_or_default();
    match fields.get(most) {
        Some(extra) => Err(extra.problem(format!(
            "this {holder} has {} {key}s, and the limit is {most}; move some to another {holder}",
            fields.len()
        ))),
        None => Ok(fields),
    }
}

fn view(parent: Table, mut entry: ViewEntry, inputs: &mut Inputs) -> Result<ViewEntry, Problem> {
    let Some(table) = parent.read("view", |field| field.table(VIEW_KEYS))? else {
        return Ok(entry);
    };
    let view = &mut entry.view;
    set(&mut view.style, table.read("style", |f| f.choice(STYLES))?);
    set(
        &mut view.height,
        table.read("height", |f| height(f, inputs))?,
    );
    set(
        &mut view.focal,
        table.read("focal", |f| f.number_in(View::FOCALS))?,
    );
    set(&mut view.palette, table.read("palette", palette)?);
    set(&mut view.light, table.read("light", light)?);
    let ground = |f| unless_false(f, "its height, such as 0", coordinate);
    set(&mut view.ground, table.read("ground", ground)?);
    let marks = |f| unless_false(f, "their spacing, such as 256", |f| spacing(f, inputs));
    set(&mut view.marks, table.read("marks", marks)?);
    if view.ground.is_none()
        && view.marks.take().is_some()
        && let Some(marks) = table.get("marks")
    {
        return Err(marks.problem("`marks` lie on the ground; add a line such as ground = 0"));
    }
    entry.has_palette |= table.get("palette").is_some();
    Ok(entry)
}

fn height(field: Field, inputs: &mut Inputs) -> Result<u8, Problem> {
    let (least, most) = View::HEIGHTS.into_inner();
    let asked = field.whole_number_in(least.into()..=most.into())? as u8;
    let height = asked.next_multiple_of(8);
    if height != asked {
        inputs.warn(field.problem(format!(
            "the view is made of 8-line tiles, so `height` is rounded up from {asked} to {height}"
        )));
    }
    Ok(height)
}

fn palette(field: Field) -> Result<[u8; 4], Problem> {
    colours(
        field,
        "four NES colours: the background, then dark to light",
    )
}

fn colours<const N: usize>(field: Field, wanted: &str) -> Result<[u8; N], Problem> {
    let mut palette = [0; N];
    let fields: [_; N] = field.array(wanted)?;
    for (entry, field) in palette.iter_mut().zip(fields) {
        let colour = field.whole_number_in(0..=0x3F);
        match colour.map_err(|_| field.must_be("NES colours, from 0x00 to 0x3F"))? {
            FORBIDDEN_COLOUR => {
                return Err(field.problem("colour 0x0D upsets televisions; use 0x0F for black"));
            }
            colour => *entry = colour as u8,
        }
    }
    Ok(palette)
}

fn light(field: Field) -> Result<Vec3, Problem> {
    let light = field.vector(coordinate)?;
    match light.try_normalize() {
        Some(_) => Ok(light),
        None => Err(field.problem("`light` is a direction, so it cannot be [0, 0, 0]")),
    }
}

/// `false` lets one scene leave out what the others share.
fn unless_false<'a, T>(
    field: Field<'a>,
    wanted: &str,
    read: impl FnOnce(Field<'a>) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    match field.boolean() {
        Ok(false) => Ok(None),
        Ok(true) => Err(field.must_be(format!("{wanted}, or false"))),
        Err(_) => read(field).map(Some),
    }
}

fn spacing(field: Field, inputs: &mut Inputs) -> Result<u16, Problem> {
    let (least, most) = View::MARK_SPACINGS.into_inner();
    let asked = field.number_in(least.into()..=most.into())?;
    let spacing = 1 << (asked as u16).ilog2();
    if f32::from(spacing) != asked {
        inputs.warn(field.problem(format!(
            "marks are a power of two apart, so `marks` is rounded down from {asked} to {spacing}"
        )));
    }
    Ok(spacing)
}

fn camera(parent: Table, mut camera: CameraEntry) -> Result<CameraEntry, Problem> {
    if let Some(table) = parent.read("camera", |field| field.table(CAMERA_KEYS))? {
        set(&mut camera.theta, table.read("theta", angle)?);
        set(&mut camera.phi, table.read("phi", angle)?);
        set(&mut camera.roll, table.read("roll", angle)?);
        set(&mut camera.spin, table.read("spin", spin)?);
        set(
            &mut camera.target,
            table.read("target", |f| f.vector(coordinate))?,
        );
        let rho = table.read("rho", |f| f.number_in(0.0..=WORLD_LIMIT))?;
        camera.rho = rho.or(camera.rho);
    }
    Ok(camera)
}

fn objects(
    scene: Field,
    table: Table,
    heading: &str,
    manifest: &Manifest,
) -> Result<Vec<ObjectEntry>, Problem> {
    let fields = repeated(table, heading, Scene::MAX_OBJECTS, "scene")?;
    if fields.is_empty() && manifest.game.is_none() {
        return Err(scene.problem(format!(
            "there is nothing to show; add [[{heading}]] with a line such as model = \"ship.obj\""
        )));
    }
    fields
        .into_iter()
        .map(|f| object(f, &manifest.path))
        .collect()
}

fn object(field: Field, manifest: &Path) -> Result<ObjectEntry, Problem> {
    let table = field.table(OBJECT_KEYS)?;
    let model = model(field, table, manifest)?;
    let mut object = Object::new(0);
    if let (Some(radius), Some(_)) = (table.get("radius"), model.units) {
        return Err(radius.problem("`radius` and `units` both give the size; leave one out"));
    }
    set(&mut object.radius, table.read("radius", size)?);
    set(
        &mut object.position,
        table.read("position", |f| f.vector(coordinate))?,
    );
    set(
        &mut object.rotation,
        table.read("rotation", |f| f.vector(angle))?,
    );
    set(&mut object.spin, table.read("spin", |f| f.vector(spin))?);
    set(&mut object.scale, table.read("scale", scale)?);
    let backdrop = table.read("backdrop", Field::boolean)?;
    if model.units.is_none() && object.bounding_radius() > WORLD_LIMIT {
        return Err(table.get("scale").unwrap_or(field).problem(format!(
            "`radius` times `scale` is {}, and the limit is {WORLD_LIMIT}; lower either",
            object.bounding_radius()
        )));
    }
    Ok(ObjectEntry {
        model,
        object,
        backdrop,
    })
}

fn model(field: Field, table: Table, manifest: &Path) -> Result<ModelEntry, Problem> {
    let file = table.get("model").ok_or_else(|| {
        field.problem("this object has no `model`; add a line such as model = \"ship.obj\"")
    })?;
    Ok(ModelEntry {
        file: file_name(file, manifest)?,
        name: table.read("name", Field::string)?.map(str::to_owned),
        up: table.read("up", |f| f.choice(UP_AXES))?,
        faces: table.read("faces", |f| f.whole_number_in(FACE_BUDGETS))?,
        colours: table.read("colours", |f| f.choice(COLOURS))?,
        parts: PartChoice {
            hide: table.read("hide", part_names)?.unwrap_or_default(),
            show: table.read("show", part_names)?.unwrap_or_default(),
        },
        room: table.read("room", Field::boolean)?,
        origin: table
            .read("origin", |f| f.choice(ORIGINS))?
            .unwrap_or_default(),
        units: table.read("units", size)?,
    })
}

fn part_names(field: Field) -> Result<Vec<String>, Problem> {
    let names = field.list("a list of names, like [\"Floor\", \"Wheel*\"]")?;
    names
        .into_iter()
        .map(|name| name.string().map(str::to_owned))
        .collect()
}

fn file_name(field: Field, manifest: &Path) -> Result<FileName, Problem> {
    Ok(FileName {
        path: beside(manifest, field.string()?),
        line: Some(field.line()),
    })
}

fn angle(field: Field) -> Result<f32, Problem> {
    Ok(field.number()? % 360.0)
}

fn spin(field: Field) -> Result<f32, Problem> {
    field.number_in(-MAX_SPIN..=MAX_SPIN)
}

fn coordinate(field: Field) -> Result<f32, Problem> {
    field.number_in(-WORLD_LIMIT..=WORLD_LIMIT)
}

fn size(field: Field) -> Result<f32, Problem> {
    let size = field.number()?;
    if size <= 0.0 || size > WORLD_LIMIT {
        return Err(field.must_be(format!("more than 0 and at most {WORLD_LIMIT}")));
    }
    Ok(size)
}

fn scale(field: Field) -> Result<Vec3, Problem> {
    if field.is_list() {
        field.vector(size)
    } else {
        size(field).map(Vec3::splat)
    }
}
