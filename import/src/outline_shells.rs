//! Finds cartoon outlines. Such an "inverted hull" is a slightly larger copy of a model, in one
//! colour and wound inward, so that a renderer shows only its rim.

use std::collections::BTreeSet;

use glam::DVec3;

use crate::colour::Colour;
use crate::soup::Soup;
use crate::surface::area_vector;

/// The widest gap between a shell and what it wraps, as a share of the shell's diagonal. A room
/// leaves more space round its furniture.
const WIDEST_GAP: f64 = 0.12;
/// Each candidate is compared with every part, so only this many are.
const MOST_CANDIDATES: usize = 256;

#[derive(Clone)]
struct Measures {
    least: DVec3,
    most: DVec3,
    area: f64,
    /// Negative for a part that is wound inward.
    volume: f64,
    colour: Option<Colour>,
    has_one_colour: bool,
}

/// The parts that are outline shells.
pub fn find(soup: &Soup) -> BTreeSet<usize> {
    let parts = measure(soup);
    let outward = || parts.iter().filter(|part| part.volume > 0.0);
    let wraps_snugly = |shell: &Measures| {
        let gap = WIDEST_GAP * shell.least.distance(shell.most);
        let is_inside = |part: &&Measures| {
            shell.least.cmple(part.least + gap / 50.0).all()
                && shell.most.cmpge(part.most - gap / 50.0).all()
                && part.colour != shell.colour
        };
        let (mut least, mut most, mut area) = (DVec3::MAX, DVec3::MIN, 0.0);
        for part in outward().filter(is_inside) {
            (least, most, area) = (least.min(part.least), most.max(part.most), area + part.area);
        }
        // With no gap at all, it is the back of a surface that is listed once for each side.
        let widest = (least - shell.least).max(shell.most - most).max_element();
        (gap / 1000.0..gap).contains(&widest) && area > shell.area / 2.0
    };
    (0..parts.len())
        .filter(|&index| parts[index].volume < 0.0 && parts[index].has_one_colour)
        .take(MOST_CANDIDATES)
        .filter(|&index| wraps_snugly(&parts[index]))
        .collect()
}

fn measure(soup: &Soup) -> Vec<Measures> {
    let empty = Measures {
        least: DVec3::MAX,
        most: DVec3::MIN,
        area: 0.0,
        volume: 0.0,
        colour: None,
        has_one_colour: true,
    };
    let mut parts = vec![empty; soup.parts.len()];
    for (corners, polygon) in soup.polygons() {
        let part = &mut parts[polygon.part];
        part.has_one_colour &= part.least == DVec3::MAX || part.colour == polygon.colour;
        part.colour = polygon.colour;
        for point in corners.iter().map(|&corner| soup.positions()[corner]) {
            (part.least, part.most) = (part.least.min(point), part.most.max(point));
        }
    }
    // Volumes are taken about the whole model's middle, so that a part which is one side of a
    // solid counts as outward.
    let least = parts
        .iter()
        .fold(DVec3::MAX, |all, part| all.min(part.least));
    let most = parts
        .iter()
        .fold(DVec3::MIN, |all, part| all.max(part.most));
    for (corners, polygon) in soup.polygons() {
        let part = &mut parts[polygon.part];
        for &[b, c] in corners[1..].array_windows() {
            let points = [corners[0], b, c].map(|corner| soup.positions()[corner]);
            part.area += area_vector(points).length();
            part.volume += area_vector(points).dot(points[0] - least.midpoint(most));
        }
    }
    parts
}
