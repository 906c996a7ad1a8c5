//! A clean model, coloured and made light enough for the engine.

use std::cell::LazyCell;

use polycart_engine::{DistantMesh, Mesh, Ordered, Style, fits_in_bank};

use super::clean::Original;
use super::effort::quick_fill;
use super::likeness::{self, Portraits};
use super::palette::{Painter, Scheme, Swatch};
use super::progress::Task;
use super::simplify::{Budget, Simplifier, Version};
use super::surface::Surface;
use super::{Simplified, polygons, room};

/// A mesh with no more vertices than this is too cheap to need a coarser level of detail (LOD).
const CHEAP_VERTICES: usize = 32;
/// An LOD is used only while it is within this many pixels of the model.
const DISTANT_ERROR_PIXELS: f64 = 2.0;
/// An LOD that would show only below this radius in pixels is not worth its ROM.
const LEAST_DISTANT_RADIUS: u8 = 8;
/// The pictures that a mesh is judged and coloured by: how many, and their pixels across, which is
/// the size of a model that fills the view.
const PORTRAITS: (usize, i32) = (20, 140);
/// About how many faces a mesh may have and be quick: in `solid` and `outline`, and in other styles.
const QUICK_FACES: (usize, usize) = (95, 120);
/// The most decals on a model. One that keeps its shape has the first of the other numbers that it
/// has room for.
const DECALS: usize = 12;
const DECALS_IF_UNALTERED: [usize; 4] = [DECALS, 8, 4, 0];

#[derive(Clone, Copy, PartialEq)]
pub struct Target {
    pub style: Style,
    pub faces: Option<usize>,
    /// Without `faces`, simplify a model that fits the engine but would be slow.
    pub must_be_quick: bool,
    pub scheme: Scheme,
    pub distant_meshes: bool,
    pub is_room: bool,
}

pub struct Fitted {
    pub mesh: Mesh,
    pub distant: Vec<DistantMesh>,
    pub simplified: Option<Simplified>,
}

impl Target {
    fn budget(self) -> usize {
        self.faces.unwrap_or(Mesh::MAX_FACES)
    }

    fn is_within_limits(self, mesh: &Mesh) -> bool {
        mesh.vertices.len() <= Mesh::MAX_VERTICES
            && mesh.faces.len() <= self.budget()
            && (self.style == Style::Wire || Ordered::has_room_for(mesh))
    }

    fn is_quick(self, mesh: &Mesh) -> bool {
        self.faces.is_some() || quick_fill(mesh, self.style).is_some()
    }
}

/// `None` if no simpler shape is within the budget.
pub fn model(
    original: &Original,
    swatches: &[Swatch],
    target: Target,
    progress: &dyn Fn(Task),
) -> Option<Fitted> {
    let painter = Painter::new(swatches, target.scheme);
    let original = &painted(original, &painter, target.is_room);
    let surface = &original.surface;
    let portraits = LazyCell::new(|| Portraits::new(original, &painter, PORTRAITS.0, PORTRAITS.1));
    let simplifier = LazyCell::new(|| Simplifier::new(original, progress));

    let first_paint = surface.triangles.first().map(|triangle| triangle.paint);
    let is_patterned =
        !original.patterns.is_empty() && target.scheme != Scheme::Plain && portraits.has_patterns;
    let has_one_paint = surface
        .triangles
        .iter()
        .all(|it| Some(it.paint) == first_paint);
    let as_painted = |surface: &Surface| {
        polygons::mesh(surface, target.budget()).filter(|mesh| target.is_within_limits(mesh))
    };
    let dressed = |surface: &Surface, decals: usize| {
        if target.is_room || (has_one_paint && !is_patterned) {
            return as_painted(surface);
        }
        let mut mesh = polygons::mesh(&surface.unpainted(), target.budget())?;
        likeness::dress(&mut mesh, &portraits, decals, target.style.is_shaded());
        Some(mesh).filter(|mesh| target.is_within_limits(mesh))
    };

    let fits = |mesh: &Mesh| fits_in_bank(mesh, target.style);
    let will_do = |mesh: &Mesh| (!target.must_be_quick || target.is_quick(mesh)) && fits(mesh);
    let exact = (!is_patterned).then(|| as_painted(surface)).flatten();
    let unaltered = exact.filter(will_do).or_else(|| {
        dressed(surface, 0).filter(will_do)?;
        (DECALS_IF_UNALTERED.into_iter())
            .find_map(|decals| dressed(surface, decals).filter(will_do))
    });
    let (mesh, simplified) = match unaltered {
        Some(mesh) => (mesh, None),
        None => {
            let decals = DECALS.min(target.budget() / 4);
            let budget = Budget {
                mesh: &|simpler| dressed(simpler, decals),
                allows: &|mesh| target.is_quick(mesh) && fits(mesh),
                likely_faces: target.faces.unwrap_or(match target.style {
                    Style::Solid | Style::Outline => QUICK_FACES.0,
                    Style::Blocks | Style::Wire => QUICK_FACES.1,
                }),
            };
            let is_wire = target.style == Style::Wire;
            let Version {
                mesh,
                error,
                likeness,
            } = simplifier.finest(&portraits, &painter, is_wire, budget)?;
            let simplified = Simplified {
                from_triangles: surface.triangles.len(),
                from_lines: surface.lines.len(),
                mean_error: error.mean,
                worst_error: error.worst,
                likeness,
            };
            (mesh, Some(simplified))
        }
    };

    let mut distant: Vec<DistantMesh> = Vec::new();
    let mut finer = (mesh.vertices.len(), u8::MAX);
    while target.distant_meshes && finer.0 > CHEAP_VERTICES {
        let light = |mesh: &Mesh| 5 * mesh.vertices.len() <= 2 * finer.0;
        let Some(Version { mesh, error, .. }) =
            simplifier.collapsed(|simpler| dressed(simpler, 0).filter(light))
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

    let mut fitted = Fitted {
        mesh,
        distant,
        simplified,
    };
    if target.scheme == Scheme::Borders {
        let meshes =
            (fitted.distant.iter_mut().map(|distant| &mut distant.mesh)).chain([&mut fitted.mesh]);
        meshes
            .flat_map(|mesh| &mut mesh.faces)
            .for_each(|face| face.paint = None);
    }
    Some(fitted)
}

fn painted(original: &Original, painter: &Painter, is_room: bool) -> Original {
    let mut original = original.clone();
    if is_room {
        original.surface = room::room(&original.surface);
    }
    for triangle in &mut original.surface.triangles {
        triangle.paint = painter.paint(triangle.colour);
    }
    original
}
