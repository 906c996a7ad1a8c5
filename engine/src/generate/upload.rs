//! The upload's time: how long each job takes, and how much blank time each region has.

use std::collections::BTreeMap;

use polycart_asm::{Assumption, Code, Program, at, at_x, sym};

use super::borders::Borders;
use super::canvas::Window;
use super::{GameScreen, page_of};
use crate::{Cart, Style};

/// Time is counted in NTSC scanlines in every region.
const LINE_CYCLES: f64 = 341.0 / 3.0;

/// A schedule's times start here, so a budget is fewer lines than this.
pub const SCHEDULE_TIMES: usize = 96;

/// A schedule is indexed by a byte, and has two for each number of jobs.
const MOST_JOBS: usize = (256 - SCHEDULE_TIMES) / 2 - 1;

/// The dot at which rendering is turned on, when it starts late.
const RENDERING_STARTS_AT_DOT: usize = 100;

/// While a sample plays it is turned on by dot 40, less what is stolen, and dot 230 would be safe.
const DOTS_FOR_SAMPLES: usize = 190;

/// What `SEND_SPRITES_LATE` adds on a Dendy.
const DENDY_SPRITE_DOTS: usize = 45;

/// The most that a DMC sample takes: 4 cycles for each byte, which lasts 432 or more, or 400 on PAL.
pub const STOLEN_SHARE: f64 = 4.0 / 400.0;

/// How many lines after a late start `SHOW_SPRITES_LATE` may take to show sprites.
pub const SPRITE_LINES: usize = 2;

/// What sending a game's palette or a status row adds, in a frame that does.
pub const GAME_ROW_LINES: usize = 6;

/// A bottom border that starts below this line has no time for anything.
const LOWEST_USEFUL_BORDER: usize = 228;

/// The 6502's own costs, for what lies between the blocks that the assembler counts.
const INTERRUPT_CYCLES: usize = 7;
/// A branch takes this much more to skip a block than to run into it.
const TAKEN_BRANCH_CYCLES: usize = 1;
/// Each loop ends with `beq` over a `jmp` to an `rts`. It takes the first of these to repeat, and
/// the second to return.
const REPEAT_CYCLES: usize = 2 + 3;
const RETURN_CYCLES: usize = 3 + 6;

/// The cycles of the upload's parts, from the named `.cycles` blocks in `6502/display` and
/// [`columns`]. The default, in which nothing takes any time, gives the longest schedules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    pub line_pairs: Jobs,
    pub fill_pairs: Jobs,
    /// By the rows of the view.
    columns: BTreeMap<usize, Jobs>,
    ring_wrap: usize,
    sprites: usize,
}

impl Timing {
    pub fn measure(program: &Program, cart: &Cart) -> Self {
        let bounds = |block: &str| {
            let cycles = program.cycles(block);
            cycles.unwrap_or_else(|| panic!("the engine has no .cycles \"{block}\""))
        };
        let most = |block: &str| *bounds(block).end() as usize;
        let exactly = |block: &str| {
            let (least, most) = bounds(block).into_inner();
            assert_eq!(least, most, "\"{block}\" must always take the same time");
            most as usize
        };
        let added_by = |block| most(block) - TAKEN_BRANCH_CYCLES;
        let to_start = |block| added_by(block) + RETURN_CYCLES - REPEAT_CYCLES;

        let columns = |window: Window| Jobs {
            // Every upload reads this schedule, so it also holds the rest of the NMI.
            always: INTERRUPT_CYCLES + most("nmi") - RENDERING_STARTS_AT_DOT / 3,
            to_start: to_start("start_columns"),
            each: exactly(&format!("column_{}", window.rows)) + REPEAT_CYCLES,
            ..Jobs::default()
        };
        let windows = Window::all_in(cart).into_iter();
        Self {
            line_pairs: match program.symbol("LINE_PAIR_GROUP") {
                Some(group) => Jobs {
                    group: group.value as usize,
                    to_start: to_start("start_pairs") + most("enter_line_pairs"),
                    each: exactly("line_pair"),
                    each_group: exactly("line_pair_group") + REPEAT_CYCLES,
                    ..Jobs::default()
                },
                None => Jobs::default(),
            },
            fill_pairs: match cart.uses(Style::Solid) {
                true => Jobs {
                    to_start: to_start("start_pairs") + most("enter_fill_pairs"),
                    each: exactly("fill_pair") + REPEAT_CYCLES,
                    ..Jobs::default()
                },
                false => Jobs::default(),
            },
            columns: windows
                .map(|window| (window.rows, columns(window)))
                .collect(),
            ring_wrap: added_by("wrap_ring"),
            sprites: most("sprites"),
        }
    }

    pub fn columns(&self, window: Window) -> Jobs {
        self.columns.get(&window.rows).copied().unwrap_or_default()
    }

    /// What it adds to send tiles in two runs, because they wrap round the ring.
    pub fn ring_wrap_time(&self) -> usize {
        let time = time(self.ring_wrap);
        assert!(time < 256, "`upload` keeps only one line back for this");
        time
    }
}

/// The cycles for a run of like jobs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Jobs {
    /// Even if there are none.
    always: usize,
    to_start: usize,
    each: usize,
    /// For every `group` of them, or part of that.
    each_group: usize,
    group: usize,
}

/// Cycles, as 256ths of a line.
fn time(cycles: usize) -> usize {
    (cycles as f64 * 256.0 / LINE_CYCLES).round() as usize
}

impl Jobs {
    fn cycles(self, count: usize) -> usize {
        let groups = count.div_ceil(self.group.max(1)) * self.each_group;
        self.always + count.min(1) * self.to_start + count * self.each + groups
    }

    /// How many jobs fit in `lines`.
    pub fn fit(self, lines: usize) -> usize {
        let fitting = (1..=MOST_JOBS).take_while(|&count| time(self.cycles(count)) < lines * 256);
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
pub fn columns(code: &mut Code, window: Window, timing: &Timing) {
    let jobs = timing.columns(window);
    jobs.times(code.label(format!("column_schedule_{}", window.rows)), 32);
    let name = format!("send_columns_{}", window.rows);
    code.comment("Sends Y columns of the picture map, from column X.");
    code.proc(&name, |code| {
        code.count_cycles(format!("column_{}", window.rows), |code| {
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
    /// From the IRQ under the view to just before the NMI. With 0, the IRQ does nothing.
    pub border: usize,
    /// From the NMI on.
    pub top: usize,
    /// The same, while a DMC sample plays.
    pub top_with_samples: usize,
    /// From the NMI to when rendering starts late.
    pub vblank: usize,
}

/// How long an upload can be before what samples steal might take the start of rendering out of its
/// line, if it is this many dots late for another reason too.
fn lines_with_samples(late_dots: usize) -> usize {
    let spare_dots = (DOTS_FOR_SAMPLES - late_dots) as f64;
    (spare_dots / 3.0 / STOLEN_SHARE / LINE_CYCLES) as usize
}

impl Region {
    pub const ALL: [Self; 3] = [Self::Ntsc, Self::Pal, Self::Dendy];

    pub fn frames_a_second(self) -> f64 {
        match self {
            Self::Ntsc => 60.0988,
            Self::Pal | Self::Dendy => 50.0070,
        }
    }

    /// The scanlines in a frame.
    pub fn lines(self) -> usize {
        match self {
            Self::Ntsc => 262,
            Self::Pal | Self::Dendy => 312,
        }
    }

    pub fn nmi_line(self) -> usize {
        match self {
            Self::Ntsc | Self::Pal => 241,
            Self::Dendy => 291,
        }
    }

    pub fn budget(
        self,
        borders: &Borders,
        screen: &GameScreen,
        timing: &Timing,
        has_scanline_irq: bool,
    ) -> Budget {
        // The IRQ is asked for a line late, since it can come two early. The upload then starts in
        // the next line, and samples can add half a line to it. With sprites it must end within the
        // picture; the schedule allows for sending them, which only the NMI does.
        let shown = borders.between();
        let border = match screen.has_sprites {
            true => 236 + time(timing.sprites) / 256,
            false => 238,
        };
        let border = border.saturating_sub(shown.end);
        // Rendering starts in the border's last line at the latest.
        let sprite_lines = usize::from(screen.has_sprites) * SPRITE_LINES;
        let (top, vblank) = (20 + shown.start - sprite_lines, 20);
        let (border, top, vblank) = match self {
            Self::Ntsc => (border, top, vblank),
            // Its lines are shorter, and its vblank is long enough as it is.
            Self::Pal => (border * 15 / 16, 64, 255),
            // With a Dendy's clocks, tetanes-core's MMC3 counts some lines twice, so its IRQ can
            // come early and at any dot. Only the 51 idle lines before the NMI are used, and only
            // where an early IRQ does no harm.
            Self::Dendy if screen.has_sprites || shown.end > 208 => (0, top, vblank),
            Self::Dendy => (49, top, vblank),
        };
        Budget {
            irq_line: if self == Self::Dendy {
                239
            } else {
                (shown.end + 1).min(239)
            },
            border: if !has_scanline_irq || shown.end > LOWEST_USEFUL_BORDER {
                0
            } else {
                border
            },
            top,
            top_with_samples: match self {
                Self::Pal => top,
                Self::Dendy if screen.has_sprites => top.min(lines_with_samples(DENDY_SPRITE_DOTS)),
                _ => top.min(lines_with_samples(0)),
            },
            vblank,
        }
    }
}
