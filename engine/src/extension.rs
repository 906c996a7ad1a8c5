//! The parts of the API that are in the ROM only if a game calls them.
//!
//! A cart is first linked with none. The linker then says which names are missing, and whether
//! the game needs more of the fixed bank or the zero page.

use std::collections::BTreeSet;

use polycart_asm::{Code, Diagnostic, Diagnostics};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extension {
    ViewText,
    FrameSprites,
    Attachments,
    Looks,
    TestBox,
    TestParts,
    /// For samples, which can be nowhere else. What the engine can keep in other banks, it does.
    RoomInFixedBank,
    /// The engine keeps some variables in slower RAM, to give the game their zero page.
    RoomInZeroPage,
}

/// Each with the constant that tells the 6502 code, and the names that bring it in.
const ALL: &[(Extension, &str, &[&str])] = &[
    (Extension::ViewText, "USES_VIEW_TEXT", &["draw_text"]),
    (
        Extension::FrameSprites,
        "USES_FRAME_SPRITES",
        &["show_metasprite", "frame_sprite_attributes"],
    ),
    (
        Extension::Attachments,
        "USES_ATTACHMENTS",
        &["attach_object", "detach_object"],
    ),
    (Extension::Looks, "USES_LOOKS", &["set_hidden", "set_shade"]),
    (Extension::TestBox, "USES_TEST_BOX", &["test_box"]),
    (Extension::TestParts, "USES_TEST_PARTS", &["test_parts"]),
    (Extension::RoomInFixedBank, "MAKES_ROOM_IN_FIXED_BANK", &[]),
    (Extension::RoomInZeroPage, "LENDS_ZERO_PAGE", &[]),
];

/// Those that make room, by the linker's complaint that brings each in.
const FOR_ROOM: [(&str, Extension); 2] = [
    ("area FIXED is full", Extension::RoomInFixedBank),
    ("area ZEROPAGE is full", Extension::RoomInZeroPage),
];

#[derive(Clone, Debug, Default)]
pub struct Extensions(BTreeSet<Extension>);

impl Extensions {
    pub fn has(&self, extension: Extension) -> bool {
        self.0.contains(&extension)
    }

    /// Adds those for which the linker lacked a name or room, and says whether any is new.
    pub fn add_missing(&mut self, diagnostics: &Diagnostics) -> bool {
        let is_missing = |name: &&str| diagnostics.iter().any(|it| lacks(it, name));
        let wanted = ALL
            .iter()
            .filter(|(.., names)| names.iter().any(is_missing));
        let before = self.0.len();
        self.0.extend(wanted.map(|&(extension, ..)| extension));
        for (complaint, extension) in FOR_ROOM {
            if diagnostics.iter().any(|it| it.message.contains(complaint)) {
                self.0.insert(extension);
            }
        }
        self.0.len() > before
    }

    pub fn constants(&self) -> Code {
        let mut code = Code::new();
        for &(extension, constant, _) in ALL {
            code.constant(constant, usize::from(self.has(extension)));
        }
        code
    }
}

/// Whether this is the linker's complaint that no file defines the name.
pub fn lacks(diagnostic: &Diagnostic, name: &str) -> bool {
    let message = &diagnostic.message;
    message.contains("no file") && message.contains(&format!("`{name}`"))
}
