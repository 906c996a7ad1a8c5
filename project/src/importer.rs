//! A manifest's scenes and game, with their models imported.

use std::path::Path;

use polycart_engine::{Camera, Game, GameModel, Scene, Style, View};
use polycart_import::effort::to_view;
use polycart_import::input::{Inputs, Problem};
use polycart_import::{Library, Reading, Request};

use crate::manifest::{GameEntry, Manifest, ModelEntry, SceneEntry, WORLD_LIMIT};
use crate::{Overrides, art, framing, game};

pub struct Importer<'a, 'b> {
    manifest: &'a Manifest,
    overrides: &'a Overrides,
    inputs: &'a mut Inputs<'b>,
    library: Library,
}

impl<'a, 'b> Importer<'a, 'b> {
    pub fn new(
        manifest: &'a Manifest,
        overrides: &'a Overrides,
        inputs: &'a mut Inputs<'b>,
    ) -> Self {
        Self {
            manifest,
            overrides,
            inputs,
            library: Library::default(),
        }
    }

    pub fn into_library(self) -> Library {
        self.library
    }

    pub fn scenes_and_game(&mut self) -> Result<(Vec<Scene>, Option<Game>), Problem> {
        let manifest = self.manifest;
        let unplaced = manifest.game.iter().flat_map(|game| &game.models);
        let unplaced: Vec<_> = unplaced
            .map(|model| self.request(model, true))
            .collect::<Result<_, _>>()?;
        let (mut scenes, mut requests) = (Vec::new(), Vec::new());
        for entry in &manifest.scenes {
            let (mut scene, own) = self.scene(entry)?;
            if !entry.view.has_palette {
                // Any scene may come to show a model that none starts with.
                let shown: Vec<_> = own.iter().chain(&unplaced).collect();
                scene.view.palette = self.library.palette(&shown, &scene.view);
            }
            scenes.push(scene);
            requests.push(own);
        }

        let Some(entry) = &manifest.game else {
            for (scene, requests) in scenes.iter_mut().zip(&requests) {
                for (object, request) in scene.objects.iter_mut().zip(requests) {
                    object.model = self.library.fit(request, &scene.view, self.inputs)?;
                }
            }
            return Ok((scenes, None));
        };
        let requests = requests.into_iter().flatten().chain(unplaced);
        let game = self.game(entry, &mut scenes, requests)?;
        Ok((scenes, Some(game)))
    }

    fn request(&mut self, model: &ModelEntry, may_be_distant: bool) -> Result<Request, Problem> {
        let read =
            |path: &Path, inputs: &mut Inputs| self.manifest.read(&model.file.at(path), inputs);
        let reading = Reading {
            path: model.file.path.clone(),
            up: self.overrides.up.or(model.up),
            parts: model.parts.clone(),
        };
        Ok(Request {
            source: self.library.load(reading, self.inputs, read)?,
            faces: self.overrides.faces.or(model.faces),
            colours: self.overrides.colours.or(model.colours),
            has_palette: (self.manifest.scenes.iter()).any(|scene| scene.view.has_palette),
            bare: model.is_bare(),
            may_be_distant,
            is_room: model.room == Some(true),
            origin: model.origin,
        })
    }

    /// The radius that a model's `units` give it, which may be stretched by up to `scale`.
    fn own_radius(
        &self,
        model: &ModelEntry,
        request: &Request,
        scale: f32,
    ) -> Result<Option<f32>, Problem> {
        let radius = (model.units).map(|units| self.library.radius(request) as f32 * units);
        match radius.map(|radius| radius * scale) {
            Some(size) if !(1.0..=WORLD_LIMIT).contains(&size) => {
                let cause = format!(
                    "`units` gives this model a radius of {size}, and that must be from 1 to {WORLD_LIMIT}"
                );
                let line = model.file.line.unwrap_or_default();
                Err(Problem::at_line(&self.manifest.path, line, cause))
            }
            _ => Ok(radius),
        }
    }

    /// A scene whose objects have no models yet, and what each object wants.
    fn scene(&mut self, entry: &SceneEntry) -> Result<(Scene, Vec<Request>), Problem> {
        let mut view = entry.view.view.clone();
        view.style = self.overrides.style.unwrap_or(view.style);
        let may_be_distant = entry.objects.len() > 1 || self.manifest.game.is_some();
        let (mut objects, mut requests) = (Vec::new(), Vec::new());
        for entry in &entry.objects {
            let (request, mut object) =
                (self.request(&entry.model, may_be_distant)?, entry.object());
            let radius = self.own_radius(&entry.model, &request, object.scale.max_element())?;
            object.radius = radius.unwrap_or(object.radius);
            object.backdrop = entry.is_backdrop(request.is_room);
            objects.push(object);
            requests.push(request);
        }
        let camera = Camera {
            theta: entry.camera.theta,
            phi: entry.camera.phi,
            rho: match entry.camera.rho {
                Some(rho) => rho,
                None if objects.is_empty() => 2.0 * view.focal,
                None => framing::rho_in_view(&objects, entry.camera.target, &view, 1.0),
            },
            target: entry.camera.target,
            roll: entry.camera.roll,
            spin: entry.camera.spin,
        };

        let has_palette = entry.view.has_palette;
        for ((object, request), entry) in objects.iter_mut().zip(&mut requests).zip(&entry.objects)
        {
            // Only a game can show a model in another scene.
            request.has_palette &= has_palette || self.manifest.game.is_some();
            if entry.model.room.is_none() {
                let eye = to_view(object, &camera, 0.0).inverse().translation;
                request.is_room = self.library.is_room_around(request, eye.into());
                object.backdrop = entry.is_backdrop(request.is_room);
            }
        }
        Ok((
            Scene {
                view,
                camera,
                objects,
            },
            requests,
        ))
    }

    /// A game may show any model in any scene, so each is fitted to every scene. `requests` are
    /// those of all the objects, and then of the other models.
    fn game(
        &mut self,
        entry: &GameEntry,
        scenes: &mut [Scene],
        requests: impl Iterator<Item = Request>,
    ) -> Result<Game, Problem> {
        let views = demands(scenes);
        let objects = self.manifest.scenes.iter().flat_map(|scene| &scene.objects);
        let entries = objects.map(|object| &object.model).chain(&entry.models);
        let (mut models, mut numbers) = (Vec::new(), Vec::new());
        for (entry, request) in entries.clone().zip(requests) {
            let fit = |view| self.library.fit(&request, view, self.inputs);
            let model = GameModel {
                by_scene: views.iter().map(fit).collect::<Result<_, _>>()?,
                radius: (self.own_radius(entry, &request, 1.0)?).map(|it| it.round() as u16),
            };
            let known = models.iter().position(|known| *known == model);
            numbers.push(known.unwrap_or_else(|| {
                models.push(model);
                models.len() - 1
            }));
        }

        let mut in_order = numbers.iter();
        for (index, scene) in scenes.iter_mut().enumerate() {
            for (object, &number) in scene.objects.iter_mut().zip(&mut in_order) {
                object.model = models[number].by_scene[index];
            }
        }
        let named: Vec<_> = entries.zip(numbers).collect();
        let mut game = game::open(entry, self.manifest, &named, self.inputs)?;
        art::add(&mut game, entry, self.manifest, scenes, self.inputs)?;
        Ok(Game { models, ..game })
    }
}

/// The view that a game's models are fitted to, for each scene. A model keeps one shape throughout,
/// which must suit the most demanding style. Only a scene that shows its colours needs its own.
fn demands(scenes: &[Scene]) -> Vec<View> {
    let views = || scenes.iter().map(|scene| &scene.view);
    let in_style = |style| views().find(|view| view.style == style);
    let hardest = [Style::Solid, Style::Outline, Style::Blocks]
        .into_iter()
        .find_map(in_style);
    let demand = |view: &View| match hardest {
        Some(hardest) if !view.style.is_shaded() => hardest.clone(),
        _ => view.clone(),
    };
    views().map(demand).collect()
}
