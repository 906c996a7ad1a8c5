//! A player that reads the game's memory, and presses buttons as a person could.

use glam::IVec2;
use polycart::harness::{Buttons, Console};

use crate::symbols::Symbols;

/// What the pilot knows of a thing in the game's world.
struct Thing {
    kind: Kind,
    /// Across and up.
    place: IVec2,
    velocity: IVec2,
    depth: i32,
    closing: i32,
    health: u8,
    age: u8,
    side: i32,
}

/// The game's kinds, as far as the pilot tells them apart.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// With half of its width and height.
    Solid(i32, i32),
    Faller,
    Arch,
    Enemy,
    Core,
    Blade,
    Bolt,
    Repair,
    Harmless,
}

impl Kind {
    /// In the order of `Kind` in src/game.inc.
    fn of(number: u8) -> Self {
        match number {
            6 | 7 => Self::Solid(80, 400),
            8 => Self::Faller,
            9 => Self::Solid(300, 50),
            10 => Self::Solid(130, 400),
            11 | 12 => Self::Arch,
            13..=16 => Self::Enemy,
            17 => Self::Core,
            18 => Self::Blade,
            19 => Self::Bolt,
            20 => Self::Repair,
            _ => Self::Harmless,
        }
    }
}

const SHIP_DEPTH: i32 = 256;

impl Thing {
    fn in_slot(slot: u16, console: &Console, symbols: &Symbols) -> Self {
        let byte = |name| symbols.byte(console, name, slot);
        let signed = |name| symbols.signed(console, name, slot);
        let word = |low, high| signed(high) * 256 + i32::from(byte(low));
        Self {
            kind: Kind::of(byte("kind")),
            place: IVec2::new(
                word("across_low", "across_high"),
                word("height_low", "height_high"),
            ),
            velocity: IVec2::new(signed("drift"), signed("climb")),
            depth: word("depth_low", "depth_high"),
            closing: signed("closing"),
            health: byte("health"),
            age: byte("age"),
            side: if byte("side") == 0 { -1 } else { 1 },
        }
    }

    /// The steps until it reaches the ship, if it is on its way.
    fn steps_away(&self) -> Option<i32> {
        (self.closing > 0 && self.depth >= SHIP_DEPTH)
            .then(|| (self.depth - SHIP_DEPTH) / self.closing)
    }

    /// How bad it would be to have the ship at `ship` as this passes. Under 0 is good.
    fn danger(&self, ship: IVec2, steps: i32) -> i32 {
        let gap = ship - (self.place + self.velocity * steps.min(32));
        let within = |reach: IVec2| i32::from(gap.abs().cmplt(reach).all());
        match self.kind {
            Kind::Solid(width, height) => 900 * within(IVec2::new(width, height) + 35),
            // It leans in from its side, and leaves room high up on the other.
            Kind::Faller => 900 * i32::from(ship.x * self.side > -150 || ship.y < 150) / 3,
            Kind::Arch => (gap + IVec2::new(0, 30)).abs().max_element().max(25) * 4 - 100,
            Kind::Enemy => 300 * within(IVec2::splat(80)),
            Kind::Bolt => 200 * within(IVec2::splat(45)),
            _ => 0,
        }
    }

    /// Where to shoot at it, if it can be shot.
    fn weak_spot(&self, has_blades: bool) -> Option<IVec2> {
        let lead = self.velocity * (self.depth / 256 + 4);
        match self.kind {
            // The blades pass this spot wherever the core is.
            Kind::Core if has_blades => Some(IVec2::new(0, 450)),
            Kind::Core => {
                let turns = f32::from(self.age.wrapping_add(10)) / 128.0;
                let across = 254.0 * libm::sinf(turns * std::f32::consts::TAU);
                Some(IVec2::new(across as i32, self.place.y))
            }
            Kind::Enemy => Some(self.place + lead),
            _ => None,
        }
        .filter(|_| self.health > 0 && (500..2400).contains(&self.depth))
    }
}

/// Tries a grid of places for the ship, and heads for the one that is safest and has the best shot.
pub fn choose_buttons(console: &Console, symbols: &Symbols) -> Buttons {
    let pair = |name| IVec2::from([0, 1].map(|axis| symbols.signed(console, name, axis)));
    // Where the ship would come to rest.
    let lean = pair("ship_lean");
    let offset = pair("ship_offset") + lean * lean.abs() / 9;
    let in_world = |offset: IVec2| offset * 3 + IVec2::new(0, 132);

    let things = (0..16).map(|slot| Thing::in_slot(slot, console, symbols));
    let things: Vec<_> = things.collect();
    let has_blades = things.iter().any(|thing| thing.kind == Kind::Blade);
    let target = (things.iter())
        .filter_map(|thing| Some((thing.depth, thing.weak_spot(has_blades)?)))
        .min_by_key(|(depth, _)| *depth);
    let coming = || {
        let timed = (things.iter()).filter_map(|thing| Some((thing, thing.steps_away()?)));
        timed.filter(|(_, steps)| *steps < 44)
    };
    let cost = |goal: IVec2| {
        let dangers = coming().map(|(thing, steps)| {
            let reach = IVec2::new(4, 3) * (steps - 3).max(0);
            let there = offset + (goal - offset).clamp(-reach, reach);
            thing.danger(in_world(there), steps) * (50 - steps) / 25
        });
        let miss = target.map_or(0, |(depth, spot)| {
            let sight = goal * 3 / 4 + IVec2::new(0, 14);
            let shot = goal * 2 + IVec2::new(0, 144) + sight * depth / 256;
            (shot - spot).abs().element_sum() / 3
        });
        let wander = (goal - offset).abs().element_sum() / 2 + goal.abs().element_sum() / 4;
        dangers.sum::<i32>() + miss + wander
    };
    let grid = (-19..=19).flat_map(|x| (-8..=8).map(move |y| IVec2::new(x, y) * 4));
    let way = grid.min_by_key(|&goal| cost(goal)).unwrap_or(offset) - offset;

    let must_parry = coming().any(|(thing, steps)| {
        thing.kind == Kind::Bolt && steps < 10 && thing.danger(in_world(offset), steps) > 0
    });
    let wishes = [
        (way.x > 5, Buttons::RIGHT),
        (way.x < -5, Buttons::LEFT),
        (way.y > 4, Buttons::UP),
        (way.y < -4, Buttons::DOWN),
        (target.is_some(), Buttons::A),
        (must_parry, Buttons::B),
    ];
    let wanted = wishes.into_iter().filter(|wish| wish.0);
    wanted.fold(Buttons::NONE, |held, wish| held | wish.1)
}
