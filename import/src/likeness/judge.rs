//! How like the original a whole mesh looks.

use glam::Vec3Swizzles;
use polycart_engine::Mesh;

use super::portraits::{Portrait, Portraits};
use super::raster::Facet;

/// Each face is drawn this many pixels nearer than the one before, so that a decal covers its face.
const DECAL_BIAS: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Likeness {
    /// The cost of wrong silhouettes, shading and colours, for each pixel of the original.
    pub error: f32,
    /// Of the pixels that either silhouette covers, the share that both do.
    pub overlap: f32,
}

impl Portraits {
    /// `None` if the original has no faces that are large enough to see.
    pub fn likeness(&self, mesh: &Mesh) -> Option<Likeness> {
        let (mut error, mut original, mut both, mut either) = (0.0, 0u32, 0u32, 0u32);
        for (view, pixels) in self.pictures_of(mesh) {
            for (dot, (nearness, cost)) in view.dots.iter().zip(pixels) {
                error += f64::from(cost);
                original += u32::from(dot.is_covered());
                both += u32::from(dot.is_covered() && nearness > f32::MIN);
                either += u32::from(dot.is_covered() || nearness > f32::MIN);
            }
        }
        (original > 0).then(|| Likeness {
            error: (error / f64::from(original)) as f32,
            overlap: both as f32 / either as f32,
        })
    }

    /// Each portrait, with the nearness and the error of each pixel in the mesh's own picture.
    pub(super) fn pictures_of(
        &self,
        mesh: &Mesh,
    ) -> impl Iterator<Item = (&Portrait, Vec<(f32, f32)>)> {
        let mut facets = Vec::new();
        for face in &mesh.faces {
            for &[b, c] in face.corners[1..].array_windows() {
                let points = [face.corners[0], b, c].map(|corner| mesh.vertices[corner]);
                facets.push(Facet::new(points, face.paint, face.two_sided));
            }
        }
        self.views.iter().map(move |view| {
            let (camera, whole) = (&view.camera, view.camera.whole());
            let mut pixels: Vec<_> = (view.dots.iter())
                .map(|dot| (f32::MIN, dot.error_if_empty()))
                .collect();
            for (order, facet) in facets.iter().enumerate() {
                let Some(normal) = camera.facing(facet) else {
                    continue;
                };
                let (bias, contrasts) = (DECAL_BIAS * order as f32, self.contrasts.of(facet.paint));
                whole.fill(camera.project_all(facet.points), |span| {
                    let row = pixels[span.within(whole)]
                        .iter_mut()
                        .zip(&view.dots[span.within(whole)]);
                    for ((held, dot), nearness) in row.zip(span.nearnesses()) {
                        if nearness + bias > held.0 {
                            *held = (nearness + bias, dot.error_if(normal, contrasts));
                        }
                    }
                });
            }
            for line in mesh.edges.iter().filter(|edge| edge.faces.is_empty()) {
                let [from, to] = line.ends.map(|end| camera.project(mesh.vertices[end]).xy());
                let steps = (to - from).abs().max_element() as usize + 1;
                let along =
                    (0..steps).map(|step| from.lerp(to, step as f32 / steps as f32).as_ivec2());
                for index in along
                    .filter(|&pixel| whole.contains(pixel))
                    .map(|pixel| whole.index(pixel))
                {
                    if pixels[index].0 == f32::MIN {
                        pixels[index] = (
                            0.0,
                            view.dots[index].error_if(camera.toward_eye, self.contrasts.of(None)),
                        );
                    }
                }
            }
            (view, pixels)
        })
    }
}
