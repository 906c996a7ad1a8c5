//! Whether a mesh is so unlike the original that its user should be told.
//!
//! A thin leg that is a pixel to one side covers none of the right pixels, yet looks right. So,
//! unlike [`Likeness`](super::Likeness), this overlooks what is near the silhouette.

use glam::IVec2;
use polycart_engine::Mesh;

use super::portraits::Portraits;

/// How many pixels out a silhouette may be.
const SLACK: i32 = 2;
/// What a pixel costs that is farther out than that, as in a part that has been lost.
const ASTRAY_COST: f32 = 2.0;
/// The most that those, and the wrong shading and colours well inside the silhouette, may cost for
/// each pixel of the original.
const MOST_ERROR: f32 = 0.23;

impl Portraits {
    pub fn is_poor_likeness(&self, mesh: &Mesh) -> bool {
        let (mut covered, mut astray, mut crumpling) = (0u32, 0u32, 0.0);
        let corners = [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|it| IVec2::from(it) * SLACK);
        for (view, pixels) in self.pictures_of(mesh) {
            let whole = view.camera.whole();
            // Whether the original covers a pixel, and whether the mesh does.
            let covers = |pixel: IVec2| match whole.contains(pixel).then(|| whole.index(pixel)) {
                Some(index) => [view.dots[index].is_covered(), pixels[index].0 > f32::MIN],
                None => [false; 2],
            };
            for pixel in whole.pixels() {
                let square = || {
                    (-SLACK..=SLACK).flat_map(|y| (-SLACK..=SLACK).map(move |x| IVec2::new(x, y)))
                };
                let [original, own] = covers(pixel);
                covered += u32::from(original);
                if original != own {
                    astray +=
                        u32::from(!square().any(|it| covers(pixel + it)[usize::from(original)]));
                } else if original && corners.iter().all(|&it| covers(pixel + it) == [true; 2]) {
                    crumpling += pixels[whole.index(pixel)].1;
                }
            }
        }
        ASTRAY_COST * astray as f32 + crumpling > MOST_ERROR * covered as f32
    }
}
