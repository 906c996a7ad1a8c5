//! The upload's time: how long each job takes, and how much blank time each region has.

use polycart_asm::{Assumption, Code, at, at_x, sym};

use super::borders::Borders;
use super::canvas::Window;
use super::{GameScreen, page_of};

/// Time is counted in NTSC scanlines in every region.
const LINE_CYCLES: f64 = 341.0 / 3.0;

/// A schedule's times start here, so a budget is fewer lines than this.
pub const SCHEDULE_TIMES: usize = 96;

/// The cycles from the NMI to turning rendering on when there is nothing to send, less those from
/// the start of a line to the dot where that should happen.
const NMI_CYCLES: usize = 226;
/// What a game adds to that, and its sprites.
const GAME_CYCLES: usize = 40;
const SPRITE_CYCLES: usize = 546;

/// What sending a game's palette or a status row adds, in a frame that does.
pub const GAME_ROW_LINES: usize = 6;

fn nmi_cycles(screen: &GameScreen) -> usize {
    NMI_CYCLES
        + usize::from(screen.has_game) * GAME_CYCLES
        + usize::from(screen.has_sprites) * SPRITE_CYCLES
}

/// A bottom border that starts below this line has no time for anything.
const LOWEST_USEFUL_BORDER: usize = 228;

/// What going round the ring of tiles adds to the time for the two runs of pairs. It must be less
/// than a line.
const RING_TURN_CYCLES: usize = 104;

/// The cycles for a run of like jobs.
#[derive(Clone, Copy)]
pub struct Jobs {
    always: usize,
    to_start: usize,
    pub each: usize,
    /// How many one turn of their loop does, which is a power of two, and what that adds.
    pub group: usize,
    pub each_group: usize,
}

pub const LINE_PAIRS: Jobs = Jobs {
    always: 0,
    to_start: 89,
    each: 144,
    group: 8,
    each_group: 19,
};

pub const FILL_PAIRS: Jobs = Jobs {
    always: 0,
    to_start: 68,
    each: 268,
    group: 1,
    each_group: 0,
};

/// In 256ths of a line.
fn time(cycles: usize) -> usize {
    (cycles as f64 * 256.0 / LINE_CYCLES).round() as usize
}

pub fn ring_turn_time() -> usize {
    time(RING_TURN_CYCLES)
}

impl Jobs {
    pub fn columns(window: Window, screen: &GameScreen) -> Self {
        Self {
            always: nmi_cycles(screen),
            to_start: 48,
            each: 25 + 8 * window.rows,
            group: 1,
            each_group: 0,
        }
    }

    fn cycles(self, count: usize) -> usize {
        let groups = count.div_ceil(self.group) * self.each_group;
        self.always + count.min(1) * self.to_start + count * self.each + groups
    }

    /// How many jobs fit in `lines`.
    pub fn fit(self, lines: usize) -> usize {
        let fitting = (1..).take_while(|&count| time(self.cycles(count)) < lines * 256);
        fitting.count()
    }

    fn times(self, code: &mut Code, most: usize) {
        for count in 0..=most {
            code.word(time(self.cycles(count)));
        }
    }

    /// Adds the tables that `upload` reads for pairs.
    pub fn schedule(self, code: &mut Code, name: &str) {
        code.label(name);
        for lines in 0..SCHEDULE_TIMES {
            code.byte(self.fit(lines.saturating_sub(1)));
        }
        self.times(code, self.fit(SCHEDULE_TIMES - 1));
    }
}

/// Adds `send_columns_N` and `column_schedule_N` for a view of N rows.
pub fn columns(code: &mut Code, window: Window, screen: &GameScreen) {
    let jobs = Jobs::columns(window, screen);
    jobs.times(code.label(format!("column_schedule_{}", window.rows)), 32);
    let name = format!("send_columns_{}", window.rows);
    code.comment("Sends Y columns of the picture map, from column X.");
    code.proc(&name, |code| {
        code.cycles_exactly(jobs.each - 5, |code| {
            code.lda(at("back_nametable")).sta(at("PPU_ADDRESS"));
            code.txa().eor(at("column_to_address"));
            code.sta(at("PPU_ADDRESS"));
            for row in window.canvas_rows() {
                code.assume(Assumption::SamePage);
                code.lda(at_x(sym("cell_maps") + row * 256));
                code.sta(at("PPU_DATA"));
            }
            code.inx().dey();
        });
        let done = code.fresh_label("done");
        code.beq(&done).jmp(at(&name)).place(&done).rts();
    });
}

/// Where in the PPU each pair goes, by its first tile. That is even, so two tables share each page.
pub fn pair_tables(code: &mut Code) {
    let mut two_tables = |name, entries: fn(u8) -> [u8; 2]| {
        page_of(code, name, |index| {
            entries(index & !1)[usize::from(index & 1)]
        });
    };
    two_tables("pair_addresses_high", |tile| [tile / 16, 0x10 + tile / 16]);
    two_tables("line_pair_addresses_low", |tile| {
        [tile % 16 * 16 + 8, tile % 16 * 16]
    });
    code.constant(
        "fill_pair_addresses_low",
        sym("line_pair_addresses_low") + 1,
    );
}

/// In the order of the 6502's `region`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Ntsc,
    Pal,
    Dendy,
}

/// The lines that uploads may take.
pub struct Budget {
    /// The IRQ comes at the end of this line.
    pub irq_line: usize,
    /// From the IRQ under the view to just before the NMI. With 0, there is no IRQ.
    pub border: usize,
    /// From the NMI on.
    pub top: usize,
    /// From the NMI to when rendering starts late.
    pub vblank: usize,
}

impl Region {
    pub const ALL: [Self; 3] = [Self::Ntsc, Self::Pal, Self::Dendy];

    pub fn frames_a_second(self) -> f64 {
        match self {
            Self::Ntsc => 60.0988,
            Self::Pal | Self::Dendy => 50.0070,
        }
    }

    pub fn budget(self, borders: &Borders, screen: &GameScreen) -> Budget {
        // The last line is spare, in case an IRQ comes late, and another for what samples steal.
        // The schedule allows for sprites, which only the NMI sends.
        let sprite_lines = usize::from(screen.has_sprites) * SPRITE_CYCLES / 114;
        let shown = borders.between();
        let border = 239usize.saturating_sub(shown.end + usize::from(screen.plays_samples));
        // Rendering starts in the border's last line at the latest. Sprites need a whole line to
        // be fetched in.
        let (top, vblank) = match screen.plays_samples {
            true => (19, 255),
            false => (20 + shown.start - usize::from(screen.has_sprites), 20),
        };
        let (border, top, vblank) = match self {
            Self::Ntsc => (border + sprite_lines, top, vblank),
            // Its lines are shorter, and its vblank is long enough as it is.
            Self::Pal => (border * 15 / 16 + sprite_lines, 64, 255),
            // With a Dendy's clocks, tetanes-core's MMC3 counts some lines twice, so its IRQ can
            // come early and at any dot. Only the 51 idle lines before the NMI are used, and only
            // where an early IRQ does no harm.
            Self::Dendy if screen.has_sprites || shown.end > 208 => (0, top, vblank),
            Self::Dendy => (49, top, vblank),
        };
        Budget {
            irq_line: if self == Self::Dendy { 239 } else { shown.end },
            border: if shown.end > LOWEST_USEFUL_BORDER {
                0
            } else {
                border
            },
            top,
            vblank,
        }
    }
}
