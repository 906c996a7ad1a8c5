//! How like the original a whole mesh looks.

use glam::Vec3Swizzles;
use polycart_engine::Mesh;

use super::portraits::Portraits;
use super::raster::Facet;

/// Each face is drawn this many pixels nearer than the one before, so that a decal covers its face.
const DECAL_BIAS: f32 = 1e-3;
/// With less overlap than this, a model has lost parts that people would miss.
const POOR_OVERLAP: f32 = 0.8;
/// With more error than this it may still fill its outline, but is crumpled within it.
const POOR_ERROR: f32 = 0.36;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Likeness {
    /// The cost of wrong silhouettes, shading and colours, for each pixel of the original.
    pub error: f32,
    /// Of the pixels that either silhouette covers, the share that both do.
    pub overlap: f32,
}

impl Likeness {
    pub fn is_poor(self) -> bool {
        self.overlap < POOR_OVERLAP || self.error > POOR_ERROR
    }
}

impl Portraits<'_> {
    /// `None` if the original has no faces that are large enough to see.
    pub fn likeness(&self, mesh: &Mesh) -> Option<Likeness> {
        let mut facets = Vec::new();
        for face in &mesh.faces {
            for &[b, c] in face.corners[1..].array_windows() {
                let points = [face.corners[0], b, c].map(|corner| mesh.vertices[corner]);
                facets.push(Facet::new(points, face.paint, face.two_sided));
            }
        }
        let (mut error, mut original, mut both, mut either) = (0.0, 0u32, 0u32, 0u32);
        for view in &self.views {
            let (camera, whole) = (&view.camera, view.camera.whole());
            // The nearness and the error of each pixel.
            let mut pixels: Vec<_> = (view.dots.iter())
                .map(|dot| (f32::MIN, dot.error_if_empty()))
                .collect();
            for (order, facet) in facets.iter().enumerate() {
                let Some(normal) = camera.facing(facet) else {
                    continue;
                };
                whole.fill(
                    facet.points.map(|point| camera.project(point)),
                    |pixel, nearness| {
                        let (index, nearness) =
                            (whole.index(pixel), nearness + DECAL_BIAS * order as f32);
                        if nearness > pixels[index].0 {
                            pixels[index] = (
                                nearness,
                                view.dots[index].error_if(normal, facet.paint, self.painter),
                            );
                        }
                    },
                );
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
                            view.dots[index].error_if(camera.toward_eye, None, self.painter),
                        );
                    }
                }
            }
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
}
