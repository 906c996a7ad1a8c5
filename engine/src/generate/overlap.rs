//! The tables of `6502/overlap/`, whose code shares a bank with the shapes.

use glam::{DMat3, EulerRot, Vec3};
use polycart_asm::{Code, Expr};
use polycart_ppu_tables::Digits;

use super::{Shape, objects, split_table};
use crate::banks::Banks;
use crate::{Cart, Object, Scene};

/// Marks a guest in a list of known pairs.
const ONLY_BRUSH: usize = 0x40;
/// Spheres only brush if their centres are farther apart than this share of their radii.
const BRUSHING: f32 = 11.0 / 16.0;
/// An object is small if its radius is under about this many pixels.
const SMALL_RADIUS: f32 = 32.0;

/// How often a radius must be doubled to give the distance at which it is small. It is 0 for a scene
/// in which no spheres overlap.
pub fn small_shifts(cart: &Cart, scene: &Scene) -> u8 {
    let shifts = libm::log2f(scene.view.focal / SMALL_RADIUS).round() as u8;
    u8::from(cart.may_overlap_in(scene)) * shifts
}

/// The bytes from one object's record to the next, for `take_known_eye`.
const EYE_RECORD: usize = 16;
/// The length of an eye's high digits.
const EYE_LENGTH: f64 = 118.0;

/// Each pair whose spheres overlap, with the guest first. A game finds its own.
fn pairs(cart: &Cart, scene: &Scene) -> Vec<[usize; 2]> {
    let is_needed = cart.game.is_none() && cart.may_overlap_in(scene);
    let pairs = scene.overlapping_pairs().filter(|_| is_needed);
    let radius = |slot: usize| scene.objects[slot].bounding_radius();
    let ordered = |[a, b]: [usize; 2]| {
        if radius(b) > radius(a) {
            [a, b]
        } else {
            [b, a]
        }
    };
    pairs.map(ordered).collect()
}

/// Adds a table of addresses, with one for what `list` adds for each scene.
fn for_each_scene(code: &mut Code, cart: &Cart, name: &str, list: fn(&mut Code, &Cart, &Scene)) {
    let mut starts = Vec::new();
    for scene in &cart.scenes {
        let start = code.fresh_label(name);
        list(code.place(&start), cart, scene);
        starts.push(Expr::from(&start));
    }
    split_table(code, name, &starts);
}

fn known_pairs(code: &mut Code, cart: &Cart, scene: &Scene) {
    for pair in pairs(cart, scene) {
        let [guest, host] = pair.map(|slot| &scene.objects[slot]);
        let reach = guest.bounding_radius() + host.bounding_radius();
        let only_brush = guest.position.distance(host.position) > BRUSHING * reach
            && objects::is_rotated(guest)
            && objects::is_rotated(host);
        code.byte(pair[0] | (usize::from(only_brush) * ONLY_BRUSH));
        code.byte(pair[1]);
    }
    code.byte(0xFF);
}

fn known_eyes(code: &mut Code, cart: &Cart, scene: &Scene) {
    let pairs = pairs(cart, scene);
    let last_guest = pairs.iter().map(|&[guest, _]| guest + 1).max();
    for slot in 0..last_guest.unwrap_or(0) {
        let is_still = |host: usize| scene.objects[host].spin == Vec3::ZERO;
        let pair = (pairs.iter()).find(|&&[guest, host]| guest == slot && is_still(host));
        let mut record = pair.map_or(vec![0xFF], |&[guest, host]| {
            [
                vec![host as u8],
                eye(&scene.objects[guest], &scene.objects[host]),
            ]
            .concat()
        });
        record.resize(EYE_RECORD, 0);
        code.bytes(&record);
    }
}

/// What `find_guests` would put in a guest's column.
fn eye(guest: &Object, host: &Object) -> Vec<u8> {
    let [x, y, z] = host.rotation.as_dvec3().to_array().map(f64::to_radians);
    let axes = DMat3::from_euler(EulerRot::ZYX, z, y, x);
    let size = (host.scale * host.radius).as_dvec3();
    let place = axes.transpose() * (guest.position - host.position).as_dvec3() / size;
    let eye = place.extend(1.0).normalize() * EYE_LENGTH;
    let radius = eye.w * f64::from(guest.bounding_radius()) / size.min_element();
    let digits = eye
        .to_array()
        .map(|it| Digits::new((it * 256.0).round() as i16).bytes());
    let mut column = vec![(0.75 * radius).min(126.0) as u8 + 1];
    column.extend((0..2).flat_map(|digit| digits.map(|it| it[digit])));
    column
}

/// Each shape has a record: how far its bounding box reaches on each side, and its size.
pub fn overlap(cart: &Cart, shapes: &[Shape], code_bytes: usize, banks: &mut Banks) -> Code {
    let mut tables = Code::new();
    let mut records = Vec::new();
    for mesh in shapes.iter().map(Shape::mesh) {
        let record = tables.fresh_label("record");
        records.push(Expr::from(&record));
        tables.place(&record);
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let reaches = mesh.vertices.iter().map(|vertex| vertex[axis] * sign);
            let reach = reaches.fold(-1.0, f32::max).min(1.0);
            tables.bytes(&Digits::fraction(reach.into()).bytes());
        }
        tables.byte(mesh.vertices.len()).byte(mesh.faces.len());
    }
    split_table(&mut tables, "shape_records", &records);
    for_each_scene(&mut tables, cart, "known_pairs", known_pairs);
    for_each_scene(&mut tables, cart, "known_eyes", known_eyes);

    let bank = banks.place(tables.max_len() + code_bytes);
    let mut code = Code::new();
    code.constant("OVERLAP_BANK", bank.0);
    code.constant("OVERLAP_CODE_ROOM", code_bytes);
    code.constant("ONLY_BRUSH", ONLY_BRUSH);
    code.segment(bank.segment()).append(tables);
    code
}
