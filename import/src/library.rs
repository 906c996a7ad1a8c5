//! The models of one cart, each read and fitted once however many objects use it.

use std::path::{Path, PathBuf};

use glam::Vec3;
use polycart_engine::{Mesh, Model, Style, View};

use super::clean::{self, Original};
use super::fit::{self, Target};
use super::formats::{self, zip};
use super::origin::{self, Origin, Placement};
use super::palette::{self, Scheme, Swatch, swatches};
use super::parts::{self, LeftOut, PartChoice};
use super::progress::{Progress, Task};
use super::{Colours, ModelReport, Up, room};
use crate::input::{Inputs, Problem};

/// A model file, and how to read it.
#[derive(Clone, PartialEq)]
pub struct Reading {
    /// It may lead into a zip, as in `pack.zip/tree.obj`.
    pub path: PathBuf,
    pub up: Option<Up>,
    pub parts: PartChoice,
}

/// What one object wants of a model file.
pub struct Request {
    /// From `Library::load`.
    pub source: usize,
    pub faces: Option<usize>,
    /// `None` leaves the choice to [`Request::colours`].
    pub colours: Option<Colours>,
    /// The manifest gives the palette of a scene that it is shown in.
    pub has_palette: bool,
    /// The model was given without a manifest.
    pub bare: bool,
    pub may_be_distant: bool,
    /// It is seen from inside.
    pub is_room: bool,
    pub origin: Origin,
}

impl Request {
    /// Never `Model`. A palette that is given need have none of the model's colours, so then the
    /// light alone shades it unless more is asked for.
    fn colours(&self, view: &View) -> Colours {
        match (self.colours, self.has_palette && view.style.is_shaded()) {
            (None | Some(Colours::Model), false) => Colours::Shaded,
            (None, true) => Colours::Lit,
            (Some(Colours::Model), true) => Colours::Flat,
            (Some(colours), _) => colours,
        }
    }
}

struct Source {
    reading: Reading,
    original: Original,
    swatches: Vec<Swatch>,
    assumed_up: Option<Up>,
    left_out: Vec<LeftOut>,
}

#[derive(Default)]
pub struct Library {
    sources: Vec<Source>,
    /// Each pair of source and target that has been fitted, with the index of the resulting model.
    fitted: Vec<((usize, Target, Origin), usize)>,
    pub models: Vec<Model>,
    pub reports: Vec<ModelReport>,
}

impl Library {
    /// `read` gives the bytes of the model's file, or of the zip that it is in.
    pub fn load(
        &mut self,
        reading: Reading,
        inputs: &mut Inputs,
        read: impl FnOnce(&Path, &mut Inputs) -> Result<Vec<u8>, Problem>,
    ) -> Result<usize, Problem> {
        if let Some(index) = self.sources.iter().position(|it| it.reading == reading) {
            return Ok(index);
        }
        let path = &reading.path;
        let name = name_of(path);
        let progress = inputs.progress;
        let report = |task| progress(Progress { model: &name, task });
        let archive = zip::around(path, inputs);
        let bytes = read(archive.unwrap_or(path), inputs)?;
        report(Task::Reading { bytes: bytes.len() });
        let (mut soup, usual_up) = match archive {
            Some(archive) => zip::read(archive, &bytes, Some(path), inputs)?,
            None => formats::read(path, &bytes, inputs)?,
        };
        drop(bytes);
        let left_out = parts::choose(&mut soup, &reading.parts)
            .map_err(|cause| Problem::in_file(path, cause))?;
        report(Task::Cleaning {
            triangles: soup.triangles(),
        });
        let nothing = match soup.used_vertices().next() {
            None if soup.positions().is_empty() => "the model is empty",
            None => "the model has only points, and no faces or lines",
            Some(_) => "none of the model's faces or lines has any size",
        };
        let original = clean::clean(soup, reading.up.unwrap_or(usual_up))
            .ok_or_else(|| Problem::in_file(path, nothing))?;
        self.sources.push(Source {
            swatches: swatches::of(&original),
            assumed_up: reading.up.is_none().then_some(usual_up),
            reading,
            original,
            left_out,
        });
        Ok(self.sources.len() - 1)
    }

    /// From the origin to the farthest vertex, in the file's own units.
    pub fn radius(&self, request: &Request) -> f64 {
        let source = &self.sources[request.source].original;
        let offset = source.placement.offset(request.origin);
        origin::reach(&source.surface, offset) * source.placement.radius
    }

    /// Whether a point in object space is inside a closed part that the file winds inward.
    pub fn is_room_around(&self, request: &Request, point: Vec3) -> bool {
        let source = &self.sources[request.source].original;
        let offset = source.placement.offset(request.origin);
        let point = point.as_dvec3() * origin::reach(&source.surface, offset) - offset;
        room::surrounds(&source.surface, point)
    }

    /// The palette that suits a scene's objects. If any are shown in their own colours, those alone
    /// decide it.
    pub fn palette(&self, requests: &[&Request], view: &View) -> [u8; 4] {
        let swatches_if = |is_wanted: &dyn Fn(Colours) -> bool| {
            let wanted = requests.iter().filter(|it| is_wanted(it.colours(view)));
            let each = wanted.flat_map(|it| &self.sources[it.source].swatches);
            swatches::merged(each.copied().collect(), swatches::SAME_COLOUR)
        };
        let painted = swatches_if(&|colours| colours != Colours::Lit && view.style.is_shaded());
        match painted.is_empty() {
            true => palette::ramp(&swatches_if(&|_| true)),
            false => {
                let is_lit = !swatches_if(&|colours| colours == Colours::Shaded).is_empty();
                // The light alone, and the ground, need the palette to run from dark to light.
                let is_all_painted = requests.iter().all(|it| {
                    let triangles = &self.sources[it.source].original.surface.triangles;
                    it.colours(view) != Colours::Lit
                        && triangles.iter().all(|it| it.colour.is_some())
                });
                let may_reorder = is_lit && is_all_painted && view.ground.is_none();
                palette::nearest_colours(&painted, is_lit, may_reorder)
            }
        }
    }

    /// The index of the model that meets a request.
    pub fn fit(
        &mut self,
        request: &Request,
        view: &View,
        inputs: &mut Inputs,
    ) -> Result<usize, Problem> {
        let source = &self.sources[request.source];
        let path = &source.reading.path;
        let colours = request.colours(view);
        let is_asked_for = request
            .colours
            .is_some_and(|colours| colours != Colours::Lit);
        if is_asked_for && view.style.is_shaded() && source.swatches.is_empty() {
            inputs.warn(Problem::in_file(
                path,
                "the model has no colours of its own, so it is lit",
            ));
        }
        let target = Target {
            style: view.style,
            faces: request.faces,
            must_be_quick: request.bare,
            scheme: match colours {
                _ if colours == Colours::Lit || source.swatches.is_empty() => Scheme::Plain,
                _ if view.style.is_shaded() => Scheme::shades(view, colours == Colours::Shaded),
                _ if source.original.has_gradients => Scheme::Plain,
                _ => Scheme::Borders,
            },
            distant_meshes: request.may_be_distant,
            is_room: request.is_room,
        };
        let key = (request.source, target, request.origin);
        if let Some(&(_, index)) = self.fitted.iter().find(|(known, _)| *known == key) {
            return Ok(index);
        }
        let offset = source.original.placement.offset(request.origin);
        if offset.length() > Placement::FARTHEST_ORIGIN {
            let cause = format!(
                "the file's origin is {:.0} times the model's radius away from it, and the limit is {}; \
                 move the model nearer, or leave out origin = \"file\"",
                offset.length().ceil(),
                Placement::FARTHEST_ORIGIN
            );
            return Err(Problem::in_file(path, cause));
        }

        let name = name_of(path);
        let progress = |task| (inputs.progress)(Progress { model: &name, task });
        let fitted = fit::model(&source.original, &source.swatches, target, &progress);
        let nothing = "nothing is left of the model at this face budget; raise `faces`";
        let fit::Fitted {
            mesh,
            distant,
            simplified,
        } = fitted.ok_or_else(|| Problem::in_file(path, nothing))?;
        if simplified.is_some_and(|it| it.is_poor) {
            inputs.warn(Problem::in_file(path, poor_likeness(&mesh, target)));
        }
        let report = ModelReport {
            name: name.clone(),
            vertices: mesh.vertices.len(),
            edges: mesh.edges.len(),
            faces: mesh.faces.len(),
            simplified,
            distant_faces: distant.iter().map(|it| it.mesh.faces.len()).collect(),
            assumed_up: source.assumed_up,
            left_out: source.left_out.clone(),
        };
        let mut model = Model {
            name,
            mesh,
            distant,
        };
        origin::shift(&mut model, &source.original.surface, offset);
        let index = self
            .models
            .iter()
            .position(|known| *known == model)
            .unwrap_or_else(|| {
                self.models.push(model);
                self.reports.push(report);
                self.models.len() - 1
            });
        self.fitted.push((key, index));
        Ok(index)
    }
}

fn poor_likeness(mesh: &Mesh, target: Target) -> String {
    let faces = mesh.faces.len();
    let mut remedies = Vec::new();
    if 4 * faces < 3 * Mesh::MAX_FACES && 4 * mesh.vertices.len() < 3 * Mesh::MAX_VERTICES {
        remedies.push(format!(
            "raise `faces` to {}, which is slower",
            (2 * faces).min(Mesh::MAX_FACES)
        ));
    }
    if target.faces.is_none() && matches!(target.style, Style::Solid | Style::Outline) {
        remedies.push("use the style `wire` or `blocks`, which has time for more faces".to_owned());
    }
    remedies.push("leave out its small or scattered parts with `hide`".to_owned());
    format!(
        "at {faces} faces it is a poor likeness of the original; {}",
        remedies.join(", or ")
    )
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
