//! A clean surface, made light enough for the engine.

use std::borrow::Cow;

use polycart_engine::{DistantMesh, Mesh, Model, Ordered, Style, fits_in_bank};

use super::effort::quick_fill;
use super::progress::Progress;
use super::simplify::Simplifier;
use super::surface::Surface;
use super::{ModelReport, Simplified, palette, polygons, room};

/// A mesh with no more vertices than this is too cheap to need a coarser level of detail (LOD).
const CHEAP_VERTICES: usize = 32;
/// An LOD is used only while it is within this many pixels of the model.
const DISTANT_ERROR_PIXELS: f64 = 2.0;
/// An LOD that would show only below this radius in pixels is not worth its ROM.
const LEAST_DISTANT_RADIUS: u8 = 8;

#[derive(Clone, Copy, PartialEq)]
pub struct Target {
    pub style: Style,
    pub faces: Option<usize>,
    /// Without `faces`, simplify a model that fits the engine but would be slow.
    pub must_be_quick: bool,
    /// What to show the model's own colours in.
    pub paints: Option<palette::Paints>,
    pub distant_meshes: bool,
    pub is_room: bool,
}

impl Target {
    /// The surface as a mesh, if that is within a budget and the engine's limits.
    fn mesh(self, surface: &Surface, faces: usize) -> Option<Mesh> {
        polygons::mesh(surface, faces)
            .filter(|mesh| self.style == Style::Wire || Ordered::has_room_for(mesh))
    }
}

/// `None` if no simpler shape is within the budget.
pub fn model(
    name: String,
    surface: &Surface,
    target: Target,
    progress: &dyn Fn(Progress),
) -> Option<(Model, ModelReport)> {
    let mut surface = match target.is_room {
        true => Cow::Owned(room::room(surface)),
        false => Cow::Borrowed(surface),
    };
    if let Some(paints) = target.paints {
        palette::paint(surface.to_mut(), paints);
    }
    let report_task = |task| progress(Progress { model: &name, task });
    let simplifier = std::cell::LazyCell::new(|| Simplifier::new(&surface, &report_task));
    let budget = target.faces.unwrap_or(Mesh::MAX_FACES);
    let is_quick = |mesh: &Mesh| target.faces.is_some() || quick_fill(mesh, target.style).is_some();
    let fits = |mesh: &Mesh| fits_in_bank(mesh, target.style);
    let unaltered = target
        .mesh(&surface, budget)
        .filter(|mesh| !target.must_be_quick || is_quick(mesh));
    let (mesh, simplified) = match unaltered.filter(fits) {
        Some(mesh) => (mesh, None),
        None => {
            let (mesh, error) = simplifier
                .finest(|simpler| target.mesh(simpler, budget).filter(is_quick).filter(fits))?;
            let simplified = Simplified {
                from_triangles: surface.triangles.len(),
                from_lines: surface.lines.len(),
                mean_error: error.mean,
                worst_error: error.worst,
            };
            (mesh, Some(simplified))
        }
    };

    let mut distant: Vec<DistantMesh> = Vec::new();
    let mut finer = (mesh.vertices.len(), u8::MAX);
    while target.distant_meshes && finer.0 > CHEAP_VERTICES {
        let light = |mesh: &Mesh| 5 * mesh.vertices.len() <= 2 * finer.0;
        let Some((mesh, error)) =
            simplifier.collapsed(|simpler| target.mesh(simpler, budget).filter(light))
        else {
            break;
        };
        let below_radius = ((DISTANT_ERROR_PIXELS / error.worst) as u8).min(finer.1 / 2);
        if below_radius < LEAST_DISTANT_RADIUS {
            break;
        }
        finer = (mesh.vertices.len(), below_radius);
        distant.push(DistantMesh { below_radius, mesh });
    }

    let report = ModelReport {
        name: name.clone(),
        vertices: mesh.vertices.len(),
        edges: mesh.edges.len(),
        faces: mesh.faces.len(),
        simplified,
        distant_faces: distant
            .iter()
            .map(|distant| distant.mesh.faces.len())
            .collect(),
    };
    Some((
        Model {
            name,
            mesh,
            distant,
        },
        report,
    ))
}
