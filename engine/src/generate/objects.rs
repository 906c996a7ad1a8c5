//! A scene's objects and camera, in the engine's numbers.

use glam::{DVec3, Vec3};
use polycart_asm::{Code, Expr, Label, at, at_x, imm, ind_y, sym};
use polycart_ppu_tables::{Angle, Digits};

use super::upload::Region;
use crate::{Cart, Object, Scene};

// The bits of `object_flags`.
pub const EXISTS: u8 = 0x80;
pub const IS_BACKDROP: u8 = 0x40;
pub const IS_STRETCHED: u8 = 0x20;
pub const SPINS: u8 = 0x10;
/// Its angles have changed since its axes were worked out.
pub const HAS_NEW_ANGLES: u8 = 0x08;
/// Its axes are the world's, so nothing need be multiplied by them.
pub const IS_UNROTATED: u8 = 0x04;
/// These two are set for each picture: see `6502/overlap/pairs.s`.
pub const IS_GUEST: u8 = 0x02;
pub const IS_HOST: u8 = 0x01;

/// The most objects that have a parent at once. A set of them must fit in a byte.
const MAX_ATTACHED: usize = 8;

/// The constants of docs/objects.md, which both a game and the engine have.
pub fn api_constants() -> impl Iterator<Item = (String, usize)> {
    super::looks::shade_constants().chain([("MAX_ATTACHED".to_owned(), MAX_ATTACHED)])
}

/// Positions and radii stay below this, so that no difference overflows 24 bits.
const EXTENT: f64 = (1 << 21) as f64;
/// The camera stops moving out here.
pub const FARTHEST_RHO: usize = (1 << 22) - (1 << 16);

/// The most video frames' worth of spin that is added at once. Pictures of many objects take longer,
/// so they get more if the board has room.
pub fn spin_frames(cart: &Cart, has_room: bool) -> usize {
    let objects = cart.scenes.iter().map(|scene| scene.objects.len()).max();
    match has_room {
        true => objects.unwrap_or(0).clamp(6, 14),
        false => 4,
    }
}

/// An object's record in ROM: the arrays that it is copied to, and the bytes in each.
const FIELDS: [(&str, usize); 6] = [
    ("object_position", 9),
    ("object_radius", 3),
    ("object_stretch", 6),
    ("object_angles", 9),
    ("object_model", 1),
    ("object_flags", 1),
];

/// From a scene's own units to 24-bit coordinates.
pub struct World {
    origin: DVec3,
    scale: f64,
    /// The farthest that the camera can be above or below the origin, in steps.
    highest: f64,
}

impl World {
    /// A game's code needs to know the scale.
    pub const FOR_GAMES: Self = Self {
        origin: DVec3::ZERO,
        scale: 256.0,
        highest: f64::INFINITY,
    };

    /// As fine as the scene allows, with room for the camera to move out.
    pub fn fitting(scene: &Scene) -> Self {
        let mut origin = scene.camera.target.as_dvec3();
        let mut least_extent = f64::from(scene.camera.rho) * 4.0;
        if let (Some(ground), Some(spacing)) = (scene.view.ground, scene.view.marks) {
            // The engine has a mark at its own origin.
            let spacing = f64::from(spacing);
            origin = ((origin / spacing).round() * spacing).with_z(origin.z);
            least_extent =
                (least_extent.max(2.0 * spacing)).max((f64::from(ground) - origin.z).abs());
        }
        let reach = |object: &Object| {
            let distance = (object.position.as_dvec3() - origin).abs().max_element();
            distance.max(object.bounding_radius().into())
        };
        let extent = scene.objects.iter().map(reach).fold(least_extent, f64::max);
        let doublings = libm::log2((EXTENT - 1.0) / extent.max(f64::MIN_POSITIVE));
        Self {
            origin,
            scale: libm::exp2(doublings.floor()),
            highest: 2.0 * EXTENT,
        }
    }

    pub fn length(&self, length: f64) -> [u8; 3] {
        let [low, middle, high, _] = ((length * self.scale).round() as i32).to_le_bytes();
        [low, middle, high]
    }

    pub fn point(&self, point: Vec3) -> Vec<u8> {
        let offset = point.as_dvec3() - self.origin;
        offset.to_array().map(|along| self.length(along)).concat()
    }

    /// A level that the camera cannot reach is brought nearer, so that the two can be subtracted.
    pub fn height(&self, height: f32) -> [u8; 3] {
        let limit = self.highest / self.scale;
        self.length((f64::from(height) - self.origin.z).clamp(-limit, limit))
    }

    /// How often a length must be halved to give 256ths of this spacing.
    pub fn marks_shift(&self, spacing: u16) -> u8 {
        libm::log2(f64::from(spacing) * self.scale / 256.0) as u8
    }

    /// In the order of [`FIELDS`].
    pub fn record(&self, object: &Object, model: usize) -> Vec<u8> {
        let stretch = (object.scale / object.scale.max_element())
            .to_array()
            .map(|scale| Digits::fraction(scale.into()).value().max(1));
        let flag = |flag, is_set: bool| if is_set { flag } else { 0 };
        let flags = EXISTS
            | HAS_NEW_ANGLES
            | flag(IS_UNROTATED, !is_rotated(object))
            | flag(IS_BACKDROP, object.backdrop)
            | flag(IS_STRETCHED, stretch != [Digits::ONE; 3])
            | flag(SPINS, object.spin != Vec3::ZERO);
        [
            self.point(object.position),
            self.length(object.bounding_radius().into()).to_vec(),
            stretch.map(i16::to_le_bytes).concat(),
            angles(object.rotation.as_dvec3()),
            vec![model as u8, flags],
        ]
        .concat()
    }
}

pub fn is_rotated(object: &Object) -> bool {
    [object.rotation, object.spin] != [Vec3::ZERO; 2]
}

fn angles(degrees: DVec3) -> Vec<u8> {
    let angles = degrees.to_array().map(Angle::from_degrees);
    angles.map(Angle::bytes).concat()
}

/// Adds the lists that `spin_objects` reads, and gives the table of their addresses.
pub fn spin_lists(code: &mut Code, scene: &Scene, region: Region, most_frames: usize) -> Label {
    let lists = Vec::from_iter((0..most_frames).map(|_| code.fresh_label("spins")));
    for (frames, list) in (1..).zip(&lists) {
        code.place(list);
        let seconds = f64::from(frames) / region.frames_a_second();
        for (slot, object) in scene.objects.iter().enumerate() {
            let spins = object.spin.as_dvec3().to_array().into_iter().enumerate();
            for (axis, spin) in spins.filter(|&(_, spin)| spin != 0.0) {
                code.byte(sym("SLOTS") * (axis * 3) + slot);
                code.bytes(&Angle::from_degrees(spin * seconds).bytes());
            }
        }
        code.byte(0xFF);
    }
    let table = code.fresh_label("spin_lists");
    code.place(&table);
    for list in &lists {
        code.word(list);
    }
    table
}

/// Adds `load_object`.
pub fn loader(code: &mut Code) {
    code.comment(
        "Copies the record at `pointer` into slot X. Out: Y = its length. Clobbers scratch.",
    );
    code.proc("load_object", |code| {
        code.stx(at("scratch")).ldy(imm(0));
        let mut end = 0;
        for (array, bytes) in FIELDS {
            let next = code.fresh_label("next");
            end += bytes;
            code.place(&next).lda(ind_y("pointer")).sta(at_x(array));
            code.iny();
            if bytes > 1 {
                code.txa()
                    .axs(imm(Expr::from(256) - sym("SLOTS")))
                    .cpy(imm(end))
                    .bne(&next);
                code.ldx(at("scratch"));
            }
        }
        code.rts();
    });
}
