//! The models of one cart, each read and fitted once however many objects use it.

use std::path::{Path, PathBuf};

use polycart_engine::{Mesh, Model, View};

use super::surface::Surface;
use super::{Colours, ModelReport, Up, clean, formats, polygons};
use crate::input::{Inputs, Problem};

/// What one object wants of a model file.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// From `Library::load`.
    pub source: usize,
    pub faces: Option<usize>,
    pub colours: Colours,
    /// The model was given without a manifest.
    pub bare: bool,
}

struct Source {
    path: PathBuf,
    up: Option<Up>,
    surface: Surface,
}

#[derive(Default)]
pub struct Library {
    sources: Vec<Source>,
    models: Vec<(Request, Model, ModelReport)>,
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
        let (soup, usual_up) = formats::read(path, &read(inputs)?, inputs)?;
        let surface = clean::clean(soup, up.unwrap_or(usual_up))
            .ok_or_else(|| Problem::in_file(path, "the model has no faces or lines of any size"))?;
        self.sources.push(Source {
            path: path.to_owned(),
            up,
            surface,
        });
        Ok(self.sources.len() - 1)
    }

    pub fn palette(&self, _requests: &[Request], view: &View) -> [u8; 4] {
        view.palette
    }

    /// The index of the model that meets a request.
    pub fn fit(
        &mut self,
        request: &Request,
        _view: &View,
        _inputs: &mut Inputs,
    ) -> Result<usize, Problem> {
        if let Some(index) = self.models.iter().position(|(known, ..)| known == request) {
            return Ok(index);
        }
        let source = &self.sources[request.source];
        let budget = request.faces.unwrap_or(Mesh::MAX_FACES);
        let mesh = polygons::mesh(&source.surface, budget).ok_or_else(|| {
            let cause = format!(
                "the model has over {budget} faces or {} vertices",
                Mesh::MAX_VERTICES
            );
            Problem::in_file(&source.path, cause)
        })?;
        let name = source
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let report = ModelReport {
            name: name.clone(),
            vertices: mesh.vertices.len(),
            edges: mesh.edges.len(),
            faces: mesh.faces.len(),
        };
        let model = Model {
            name,
            mesh,
            distant: Vec::new(),
        };
        self.models.push((request.clone(), model, report));
        Ok(self.models.len() - 1)
    }

    pub fn into_models(self) -> (Vec<Model>, Vec<ModelReport>) {
        self.models
            .into_iter()
            .map(|(_, model, report)| (model, report))
            .unzip()
    }
}
