//! The models of one cart, each read and fitted once however many objects use it.

use std::path::{Path, PathBuf};

use glam::Vec3;
use polycart_engine::{Model, View};

use super::fit::{self, Target};
use super::origin::{self, Origin, Placement};
use super::progress::{Progress, Task};
use super::surface::Surface;
use super::{Colours, ModelReport, Up, clean, formats, palette, room};
use crate::input::{Inputs, Problem};

/// What one object wants of a model file.
pub struct Request {
    /// From `Library::load`.
    pub source: usize,
    pub faces: Option<usize>,
    pub colours: Colours,
    /// The model was given without a manifest.
    pub bare: bool,
    pub may_be_distant: bool,
    /// It is seen from inside.
    pub is_room: bool,
    pub origin: Origin,
}

impl Request {
    fn is_painted(&self, view: &View) -> bool {
        self.colours == Colours::Model && view.style.is_shaded()
    }
}

struct Source {
    path: PathBuf,
    up: Option<Up>,
    surface: Surface,
    placement: Placement,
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
    pub fn load(
        &mut self,
        path: &Path,
        up: Option<Up>,
        inputs: &mut Inputs,
        read: impl FnOnce(&mut Inputs) -> Result<Vec<u8>, Problem>,
    ) -> Result<usize, Problem> {
        let same = |source: &Source| source.path == path && source.up == up;
        if let Some(index) = self.sources.iter().position(same) {
            return Ok(index);
        }
        let name = name_of(path);
        let progress = inputs.progress;
        let report = |task| progress(Progress { model: &name, task });
        let bytes = read(inputs)?;
        report(Task::Reading { bytes: bytes.len() });
        let (soup, usual_up) = formats::read(path, &bytes, inputs)?;
        drop(bytes);
        report(Task::Cleaning {
            triangles: soup.triangles(),
        });
        let nothing = match soup.used_vertices().next() {
            None if soup.positions().is_empty() => "the model is empty",
            None => "the model has only points, and no faces or lines",
            Some(_) => "none of the model's faces or lines has any size",
        };
        let (surface, placement) = clean::clean(soup, up.unwrap_or(usual_up))
            .ok_or_else(|| Problem::in_file(path, nothing))?;
        self.sources.push(Source {
            path: path.to_owned(),
            up,
            surface,
            placement,
        });
        Ok(self.sources.len() - 1)
    }

    /// From the origin to the farthest vertex, in the file's own units.
    pub fn radius(&self, request: &Request) -> f64 {
        let source = &self.sources[request.source];
        let offset = source.placement.offset(request.origin);
        origin::reach(&source.surface, offset) * source.placement.radius
    }

    /// Whether a point in object space is inside a closed part that the file winds inward.
    pub fn is_room_around(&self, request: &Request, point: Vec3) -> bool {
        let source = &self.sources[request.source];
        let offset = source.placement.offset(request.origin);
        let point = point.as_dvec3() * origin::reach(&source.surface, offset) - offset;
        room::surrounds(&source.surface, point)
    }

    /// The palette that suits a scene's objects. If any are shown in their own colours, those alone
    /// decide it.
    pub fn palette(&self, requests: &[&Request], view: &View) -> [u8; 4] {
        let surface = |request: &&Request| &self.sources[request.source].surface;
        let painted = palette::swatches(
            requests
                .iter()
                .filter(|request| request.is_painted(view))
                .map(surface),
        );
        if painted.is_empty() {
            palette::ramp(&palette::swatches(requests.iter().map(surface)))
        } else {
            palette::nearest_colours(&painted)
        }
    }

    /// The index of the model that meets a request.
    pub fn fit(
        &mut self,
        request: &Request,
        view: &View,
        inputs: &mut Inputs,
    ) -> Result<usize, Problem> {
        let target = Target {
            style: view.style,
            faces: request.faces,
            must_be_quick: request.bare,
            paints: request.is_painted(view).then(|| palette::Paints::of(view)),
            distant_meshes: request.may_be_distant,
            is_room: request.is_room,
        };
        let key = (request.source, target, request.origin);
        if let Some(&(_, index)) = self.fitted.iter().find(|(known, _)| *known == key) {
            return Ok(index);
        }
        let Source { path, surface, .. } = &self.sources[request.source];
        let offset = self.sources[request.source]
            .placement
            .offset(request.origin);
        if offset.length() > Placement::FARTHEST_ORIGIN {
            let cause = format!(
                "the file's origin is {:.0} times the model's radius away from it, and the limit is {}; \
                 move the model nearer, or leave out origin = \"file\"",
                offset.length().ceil(),
                Placement::FARTHEST_ORIGIN
            );
            return Err(Problem::in_file(path, cause));
        }
        if target.paints.is_some()
            && surface
                .triangles
                .iter()
                .all(|triangle| triangle.colour.is_none())
        {
            inputs.warn(Problem::in_file(
                path,
                "the model has no colours of its own, so it is lit",
            ));
        }
        let model = fit::model(name_of(path), surface, target, inputs.progress);
        let (mut model, report) = model.ok_or_else(|| {
            Problem::in_file(
                path,
                "nothing is left of the model at this face budget; raise `faces`",
            )
        })?;
        origin::shift(&mut model, surface, offset);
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

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
