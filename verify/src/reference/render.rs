//! Draws a scene by casting rays, so that it shares no method with the engine.

use glam::IVec2;
use polycart_emulator::Frame;
use polycart_engine::{Model, Scene, Shade, Style};

use super::area::{Area, Grain};
use super::geometry::{project, unproject};
use super::shapes::{Ink, Leaning, Shapes, is_filled};

/// The view, and a margin around it.
pub struct Drawing {
    area: Area,
    grain: Grain,
    inks: Vec<Ink>,
    /// A bit for each entry of the palette that a sliver of a face could put in the pixel.
    slivers: Vec<u8>,
    /// Each pixel of a line, with the size that its object's radius has on the screen at its depth.
    pub magnified: Vec<(IVec2, f64)>,
}

/// The scene, `seconds` after its start.
pub fn render(models: &[Model], scene: &Scene, seconds: f64) -> Frame {
    let drawing = Drawing::new(models, scene, seconds, Leaning::Exact, IVec2::ZERO);
    Frame::from_fn(|x, y| {
        // A block shows any line in it, or else what is at its middle.
        let block = drawing.grain.block(IVec2::new(x as i32, y as i32));
        let line = block
            .pixels()
            .find(|&pixel| drawing.ink(pixel) == Ink::Line);
        let sample = line.unwrap_or((block.least + block.most + 1) / 2);
        scene.view.palette[drawing.entry(sample)].into()
    })
}

impl Drawing {
    pub fn new(
        models: &[Model],
        scene: &Scene,
        seconds: f64,
        leaning: Leaning,
        margin: IVec2,
    ) -> Self {
        let [shapes, hiders] = [leaning, leaning.opposite()]
            .map(|leaning| Shapes::new(models, scene, seconds, leaning));
        let (view, area) = (&scene.view, Area::of(&scene.view).grown(margin));
        let mut inks = vec![Ink::Background; area.index(area.most) + 1];
        let mut magnified = Vec::new();
        let mut slivers = vec![0; inks.len()];

        if is_filled(view) {
            if let Some(ground) = &shapes.ground {
                for pixel in area.pixels() {
                    if ground.meets(unproject(pixel.as_dvec2() + 0.5, view)) {
                        inks[area.index(pixel)] = Ink::Fill(Shade::Dark);
                    }
                }
            }
            let mut nearest = vec![(true, f64::INFINITY); inks.len()];
            for polygon in &shapes.polygons {
                for pixel in polygon.bounds(view, area).pixels() {
                    if let Some(depth) = polygon.hit(unproject(pixel.as_dvec2() + 0.5, view), 0.0)
                        && (polygon.backdrop, depth) < nearest[area.index(pixel)]
                    {
                        nearest[area.index(pixel)] = (polygon.backdrop, depth);
                        inks[area.index(pixel)] = Ink::Fill(polygon.shade);
                    }
                }
            }
        }
        for line in &shapes.lines {
            for point in line.points(view, area) {
                let pixel = project(point, view).floor().as_ivec2();
                if !area.contains(pixel) || view.style != Style::Wire && hiders.hide(line, point) {
                    continue;
                }
                magnified.push((pixel, line.radius * f64::from(view.focal) / point.z));
                match line.ink {
                    Ink::Line => inks[area.index(pixel)] = Ink::Line,
                    fill => {
                        slivers[area.index(pixel)] |=
                            1 << fill.entry(IVec2::ZERO) | 1 << fill.entry(IVec2::X)
                    }
                }
            }
        }
        Self {
            area,
            grain: Grain::of(view),
            inks,
            slivers,
            magnified,
        }
    }

    pub fn ink(&self, pixel: IVec2) -> Ink {
        match self.area.contains(pixel) {
            true => self.inks[self.area.index(pixel)],
            false => Ink::Background,
        }
    }

    /// Which entry of the palette is in a pixel.
    pub fn entry(&self, pixel: IVec2) -> usize {
        self.ink(pixel).entry(self.grain.number(pixel))
    }

    /// Whether a face's edge passes through a pixel. Only a drawing that leans toward more knows.
    pub fn has_edge(&self, pixel: IVec2) -> bool {
        self.area.contains(pixel) && self.slivers[self.area.index(pixel)] != 0
    }

    /// Whether this entry of the palette is in a pixel of the area, or could be.
    pub fn allows(&self, pixel: IVec2, entry: usize) -> bool {
        let ink = self.ink(pixel);
        // Lines that touch here may have a gap between them in the engine.
        let may_be_gap = ink == Ink::Line && entry == 0;
        self.entry(pixel) == entry
            || may_be_gap
            || self.slivers[self.area.index(pixel)] >> entry & 1 == 1
    }
}
