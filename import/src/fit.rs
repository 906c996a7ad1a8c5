//! A clean model, coloured and made light enough for the engine.

use std::cell::LazyCell;

use polycart_engine::{DistantMesh, Mesh, Ordered, Style, fits_in_bank};

use super::clean::Original;
use super::effort::{self, quick_fill};
use super::likeness::{self, Portraits};
use super::palette::{Painter, Scheme, Swatch};
use super::progress::Task;
use super::simplify::{Budget, Simplifier, Version};
use super::surface::Surface;
use super::{Simplified, junctions, polygons, room};

/// A mesh with no more vertices than this is too cheap to need a coarser level of detail (LOD).
const CHEAP_VERTICES: usize = 32;
/// An LOD is used only while it is within this many pixels of the model.
const DISTANT_ERROR_PIXELS: f64 = 2.0;
/// An LOD that would show only below this radius in pixels is not worth its ROM.
const LEAST_DISTANT_RADIUS: u8 = 8;
/// The pictures that a mesh is judged and coloured by: how many, and their pixels across, which is
/// the size of a model that fills the view.
const PORTRAITS: (usize, i32) = (20, 140);
/// The most decals on a model. One that keeps its shape has the first of the other numbers that it
/// has room for.
const DECALS: usize = 12;
const DECALS_IF_UNALTERED: [usize; 4] = [DECALS, 8, 4, 0];
/// The demand of a mesh that does not fit in a bank, which seldom overflows by more.
const OVERFLOWING_DEMAND: f32 = 1.15;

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

    /// About how many faces a simplified mesh will have.
    fn likely_faces(self) -> usize {
        self.faces.unwrap_or(match self.style {
            Style::Outline => 70,
            Style::Solid => 95,
            Style::Blocks | Style::Wire => 120,
        })
    }

    fn is_within_limits(self, mesh: &Mesh) -> bool {
        mesh.vertices.len() <= Mesh::MAX_VERTICES
            && mesh.faces.len() <= self.budget()
            && (self.style == Style::Wire || Ordered::has_room_for(mesh))
    }

    fn is_quick(self, mesh: &Mesh) -> bool {
        self.faces.is_some() || quick_fill(mesh, self.style).is_some()
    }

    /// The share that a mesh takes of the engine's time or, where `faces` is given, of its limits.
    fn demand(self, mesh: &Mesh) -> f32 {
        match self.faces {
            Some(_) => self.likely_demand(mesh),
            None => effort::demand(mesh, self.style),
        }
    }

    /// The same, but too much if the mesh does not fit in a bank.
    fn demand_within_bank(self, mesh: &Mesh) -> f32 {
        match self.demand(mesh) {
            ..=1.0 if !fits_in_bank(mesh, self.style) => OVERFLOWING_DEMAND,
            demand => demand,
        }
    }

    fn likely_demand(self, mesh: &Mesh) -> f32 {
        match self.faces {
            Some(_) => mesh.faces.len() as f32 / Mesh::MAX_FACES as f32,
            None => effort::likely_demand(mesh, self.style),
        }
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
    let mesh_of = |surface: &Surface| {
        let mut mesh = polygons::mesh(surface, target.budget())?;
        if target.style == Style::Wire {
            junctions::leave_to_walls(&mut mesh);
        }
        Some(mesh)
    };
    let as_painted =
        |surface: &Surface| mesh_of(surface).filter(|mesh| target.is_within_limits(mesh));
    let dressed = |surface: &Surface, decals: usize| {
        if target.is_room || (has_one_paint && !is_patterned) {
            return as_painted(surface);
        }
        let mut mesh = mesh_of(&surface.unpainted())?;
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
                demand: &|mesh| target.demand_within_bank(mesh),
                likely_demand: &|mesh| target.likely_demand(mesh),
                likely_faces: target.likely_faces(),
            };
            let is_wire = target.style == Style::Wire;
            let finest = |budget| simplifier.finest(&portraits, &painter, is_wire, budget);
            // To try the bank takes a BSP tree. Where that seldom fails, only the winner is tried,
            // and the search is made again if it does.
            let may_fill_bank =
                is_wire || (target.style == Style::Outline && target.faces.is_some());
            let bank_aside = Budget {
                demand: &|mesh| target.demand(mesh),
                ..budget
            };
            let mut version = finest(if may_fill_bank { budget } else { bank_aside })?;
            if !may_fill_bank && !fits(&version.mesh) {
                version = finest(budget)?;
            }
            let Version {
                mesh,
                error,
                likeness,
                is_poor,
            } = version;
            let simplified = Simplified {
                from_triangles: surface.triangles.len(),
                from_lines: surface.lines.len(),
                mean_error: error.mean,
                worst_error: error.worst,
                likeness,
                is_poor,
            };
            (mesh, Some(simplified))
        }
    };

    let mut distant: Vec<DistantMesh> = Vec::new();
    let mut finer = (mesh.vertices.len(), u8::MAX);
    while target.distant_meshes && finer.0 > CHEAP_VERTICES {
        let light = |mesh: &Mesh| 5 * mesh.vertices.len() <= 2 * finer.0;
        let budget = Budget {
            mesh: &|simpler| dressed(simpler, 0).filter(light),
            demand: &|_| 0.0,
            likely_demand: &|_| 0.0,
            likely_faces: 0,
        };
        let Some(Version { mesh, error, .. }) = simplifier.collapsed(budget) else {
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
