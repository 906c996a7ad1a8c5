//! Calls the API's routines, and holds every call to what docs/api.md says it keeps and costs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{DMat3, DVec3};
use polycart::harness::{Returned, Routines};
use polycart_engine::Rom;
use polycart_tests::path;

use super::Folder;

pub const CAMERA: u8 = 16;
pub const FOCAL: f64 = 300.0;

static REFERENCE: LazyLock<String> = LazyLock::new(|| {
    let pages = [
        "../docs/api.md",
        "../docs/objects.md",
        "../docs/art.md",
        "../docs/saves.md",
    ];
    (pages.map(|page| std::fs::read_to_string(path(page)).unwrap())).concat()
});

static ROM: LazyLock<Rom> = LazyLock::new(|| {
    let keys = format!(
        "game = {{ status_rows = 2, tiles = 'tiles.png' }}\n\
         view = {{ height = 152, focal = {FOCAL}, ground = 0, marks = 256 }}\nmodel = [{{ model = 'cube.obj' }}]"
    );
    let code = "ON_PICTURE in_hook\nin_hook: rts\nseven_letters: .asciiz \"LETTERS\"";
    Folder::new(&keys, code).build().unwrap()
});

pub struct Caller {
    pub routines: Routines<'static>,
    /// Calls, their cycles, and the most that one took.
    cycles: BTreeMap<&'static str, [u64; 3]>,
}

impl Caller {
    /// In a picture hook, with objects 0 and 1.
    pub fn new() -> Self {
        Self::of(&ROM)
    }

    /// The same for any game that has a picture hook called `in_hook`.
    pub fn of(rom: &'static Rom) -> Self {
        let mut caller = Self {
            routines: Routines::booted_to(&rom.program, "in_hook").unwrap(),
            cycles: BTreeMap::new(),
        };
        for slot in 0..2 {
            assert_eq!(caller.call("create_object", 0, 0).x, slot);
        }
        caller
    }

    /// `word` goes in A and Y.
    pub fn call(&mut self, name: &'static str, x: u8, word: i32) -> Returned {
        let [a, y, ..] = word.to_le_bytes();
        let returned = self.routines.a(a).x(x).y(y).call(name).unwrap();

        let row = (REFERENCE.lines())
            .find(|line| line.starts_with("| `") && cells(line)[0].contains(&format!("`{name}`")));
        let row = cells(row.unwrap_or_else(|| panic!("docs/api.md has no row for {name}")));
        let [.., keeps, cycles] = row[..] else {
            panic!("the row for {name} is too short");
        };
        assert!(!keeps.contains('X') || returned.x == x, "{name} changed X");
        assert!(!keeps.contains('Y') || returned.y == y, "{name} changed Y");
        let most: u64 = cycles.replace(',', "").trim().parse().unwrap();
        assert!(returned.cycles <= most, "{name}: {returned:?}");

        let [calls, total, worst] = self.cycles.entry(name).or_default();
        *calls += 1;
        *total += returned.cycles;
        *worst = returned.cycles.max(*worst);
        returned
    }

    /// Gives the word that comes back in A and Y.
    pub fn word(&mut self, name: &'static str, word: i32) -> u16 {
        let returned = self.call(name, 7, word);
        u16::from_le_bytes([returned.a, returned.y])
    }

    /// Passes X and Y.
    pub fn pair(&mut self, name: &'static str, x: u8, y: u8) -> Returned {
        self.call(name, x, i32::from(y) << 8)
    }

    pub fn set_point(&mut self, point: DVec3) -> &mut Self {
        let bytes = point.to_array().map(|along| (along as i16).to_le_bytes());
        self.routines.set_bytes("point_x", &bytes.concat()).unwrap();
        self
    }

    pub fn point(&self) -> DVec3 {
        let along = |name| f64::from(self.routines.word(name).unwrap() as i16);
        ["point_x", "point_y", "point_z"].map(along).into()
    }

    pub fn position(&mut self, slot: u8) -> DVec3 {
        self.call("get_position", slot, 0);
        self.point()
    }

    /// The columns are side, roof and nose.
    pub fn axes(&mut self, slot: u8) -> DMat3 {
        let [side, roof, nose] = ["get_side", "get_roof", "get_nose"].map(|name| {
            self.call(name, slot, 0);
            self.point() / 16384.0
        });
        DMat3::from_cols(side, roof, nose)
    }
}

/// `--nocapture` shows the figures for the reference.
impl Drop for Caller {
    fn drop(&mut self) {
        for (name, [calls, total, worst]) in &self.cycles {
            println!("{name}: {} cycles, at most {worst}", total / calls);
        }
    }
}

fn cells(row: &str) -> Vec<&str> {
    row.trim_matches('|').split('|').collect()
}
