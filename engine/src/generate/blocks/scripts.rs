//! The two scripts that upload a picture in blocks: one for the border under the view, and one that
//! starts with vblank and may run on into the border above.
//!
//! Each is a list of calls to the steps in `6502/blocks/upload.s`, planned here by following the
//! beam. An interrupt can start late, and DMC samples steal cycles, so the beam's place is only ever
//! known to be within a range. Every step is placed so that all of that range is safe.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use polycart_asm::{Code, Expr, Program, at, imm, sym};

use super::{ROW_LINES, TALLEST_VIEW};
use crate::generate::borders::Borders;
use crate::generate::canvas::Window;
use crate::generate::upload::{Region, SPRITE_LINES, STOLEN_SHARE};
use crate::generate::{GameScreen, split_table};
use crate::{Cart, Error, Stage, Style, View};

const LINE_DOTS: f64 = 341.0;
/// Where MMC3 counts a line.
const IRQ_DOT: f64 = 260.0;
/// An IRQ comes at the end of the line that is this many before the one that it changes.
const IRQ_LEAD: usize = 2;
const LAST_VISIBLE_LINE: usize = 239;

/// By this dot of a line, the PPU has fetched only that line's tiles.
const STOPPING_DOT: f64 = 4.0;
/// Rendering may start in these, which begin in the line before, and be sure which line that is.
const STARTING_DOTS: Range<f64> = -18.0..228.0;
/// Under the picture, it need only keep off the dots at which the PPU moves to the next line.
const RESUMING_DOTS: Range<f64> = -62.0..228.0;

// The 6502's own costs, for what lies between the blocks that the assembler counts.
const INTERRUPT_CYCLES: usize = 7;
/// An interrupt waits for an instruction, and a transfer of sprites for an even cycle.
const JITTER_CYCLES: f64 = 8.0;
const JSR_CYCLES: usize = 6;
const RTS_CYCLES: usize = 6;
const LOAD_CYCLES: usize = 2;
const TAKEN_BRANCH_CYCLES: usize = 3;

/// The cycles in the named `.cycles` blocks that the scripts are made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepTimes(BTreeMap<&'static str, usize>);

impl StepTimes {
    pub fn measure(program: &Program) -> Self {
        let blocks = [
            "last_band",
            "nmi_entry",
            "finish_frame",
            "wait_in_script",
            "wait_turn",
            "aim_upload",
            "stop_rendering",
            "render_background",
            "send_block_row",
            "send_sprites",
            "start_bands_late",
            "start_bands_on_time",
        ];
        let least = |block| Some((block, *program.cycles(block)?.start() as usize));
        Self(blocks.into_iter().filter_map(least).collect())
    }

    fn of(&self, block: &str) -> usize {
        let cycles = self.0.get(block);
        *cycles.unwrap_or_else(|| panic!("the engine has no .cycles \"{block}\""))
    }
}

/// Adds each scene's scripts, and the tables that `set_up` reads.
/// `buffer_top` is the line of the canvas on which the buffers start.
pub fn add(
    code: &mut Code,
    cart: &Cart,
    screen: &GameScreen,
    buffer_top: usize,
    times: Option<&StepTimes>,
) -> Result<(), Error> {
    let layout = |view: &View| Layout::new(view.height, screen, buffer_top);
    let mut planned = BTreeMap::new();
    let mut addresses = [Vec::new(), Vec::new()];
    for view in cart.scenes.iter().map(|scene| &scene.view) {
        for region in Region::ALL {
            let name = format!("{}_{region:?}", view.height).to_lowercase();
            let names = ["border", "vblank"].map(|part| format!("{part}_script_{name}"));
            let times = times.filter(|_| view.style == Style::Blocks);
            for (list, name) in addresses.iter_mut().zip(&names) {
                list.push(times.map_or(Expr::from(0), |_| sym(name)));
            }
            if let Some(times) = times {
                let scripts = layout(view).plan(region, times);
                let scripts = scripts.ok_or_else(|| too_tall(cart, view.height, screen, times))?;
                planned.extend(names.into_iter().zip(scripts));
            }
        }
    }
    for (name, script) in planned {
        code.proc(name, |code| {
            Stage::Upload.declare(code).append(script).rts();
        });
    }
    split_table(code, "border_scripts", &addresses[0]);
    split_table(code, "vblank_scripts", &addresses[1]);

    let mut by_scene = |name: &str, entry: fn(&Layout) -> usize| {
        code.label(name);
        for scene in &cart.scenes {
            code.byte(entry(&layout(&scene.view)));
        }
    };
    by_scene("scene_later_bands", |layout| {
        layout.bands.len() / ROW_LINES - 1
    });
    by_scene("scene_first_band_lines", Layout::first_band_line);
    Ok(())
}

/// The error for a view that cannot be uploaded, with the tallest that could.
fn too_tall(cart: &Cart, height: u8, screen: &GameScreen, times: &StepTimes) -> Error {
    let fits = |&height: &u8| {
        // The status rows lie under the cart's tallest view, so they may move up with this one.
        let mut lowered = cart.clone();
        for view in lowered.scenes.iter_mut().map(|scene| &mut scene.view) {
            if view.style == Style::Blocks {
                view.height = view.height.min(height);
            }
        }
        GameScreen::new(&lowered).is_ok_and(|screen| {
            let layout = Layout::new(height, &screen, 0);
            (Region::ALL.into_iter()).all(|region| layout.plan(region, times).is_some())
        })
    };
    let lower = (*View::HEIGHTS.start()..height).step_by(8);
    Error::BlocksTooTall {
        height,
        status_rows: screen.status_rows,
        tallest: lower.rev().find(fits),
    }
}

/// Where a scene's picture is.
struct Layout {
    window: Window,
    buffer_top: usize,
    /// The scanlines in which IRQs swap the nametables: the view, and any gap under it.
    bands: Range<usize>,
    /// The first scanline of the bottom border.
    end: usize,
    /// Rendering must have started by this scanline.
    latest_start: usize,
    has_sprites: bool,
}

/// A row of blocks, and where it goes.
#[derive(Clone, Copy)]
struct Row {
    in_buffer: usize,
    address: usize,
}

impl Layout {
    fn new(height: u8, screen: &GameScreen, buffer_top: usize) -> Self {
        let window = Window::new(height);
        let line = |nametable_row: usize| nametable_row * 8 - window.drop();
        let (view, status) = (window.nametable_rows(), screen.status_range());
        let between = Borders::new(window, screen).between();
        let bands_end = match status.is_empty() {
            true => between.end,
            false => line(status.start),
        };
        Self {
            window,
            buffer_top,
            bands: line(view.start)..bands_end,
            end: between.end,
            latest_start: between.start - 1 - usize::from(screen.has_sprites) * SPRITE_LINES,
            has_sprites: screen.has_sprites,
        }
    }

    fn first_band_line(&self) -> usize {
        self.bands.start + ROW_LINES - IRQ_LEAD
    }

    /// The upper halves of the cells go to the first nametable, and the lower to the second.
    fn rows(&self) -> VecDeque<Row> {
        let first = (self.window.canvas_rows().start * 8 - self.buffer_top) / ROW_LINES;
        let row = |half: usize, cell_row: usize| Row {
            in_buffer: first + 2 * cell_row + half,
            address: usize::from(self.window.nametable_address()) + half * 0x400 + cell_row * 32,
        };
        let half = |half| (0..self.window.rows).map(move |cell_row| row(half, cell_row));
        half(0).chain(half(1)).collect()
    }

    /// The script for the border and that for vblank, unless the picture does not fit in them.
    fn plan(&self, region: Region, times: &StepTimes) -> Option<[Code; 2]> {
        if self.window.rows * 8 > TALLEST_VIEW.into() {
            return None;
        }
        let mut rows = self.rows();
        let border = self.plan_border(&mut rows, region, times)?;
        Some([border, self.plan_vblank(rows, region, times)?])
    }

    fn plan_border(
        &self,
        rows: &mut VecDeque<Row>,
        region: Region,
        times: &StepTimes,
    ) -> Option<Code> {
        let irq = dots(self.bands.end - IRQ_LEAD) + IRQ_DOT;
        let mut script = Script::new(region, times, irq, times.of("last_band"));
        let stop = script.cycles_to_write("stop_rendering", 0);
        script.wait_until(dots(self.end) + STOPPING_DOT - script.dots_in(stop));
        script.call("stop_rendering", []);

        if self.has_sprites {
            // Stopping in mid-frame can corrupt a row of OAM as soon as
            // rendering starts again. So it starts again here, on blank tiles, and is left to end
            // with the picture. The NMI's transfer of sprites then puts OAM right.
            let set_mask = script.cycles_to_write("render_background", 0);
            let resume = script.cycles_of("aim_upload", 2) + set_mask;
            let last_chance = dots(LAST_VISIBLE_LINE) + RESUMING_DOTS.end;
            let resuming = script.dots_in(resume) * (1.0 + STOLEN_SHARE);
            script.send_rows(rows, last_chance - resuming);
            script.aim(0x2000);
            let line = script.next_line_to_land(set_mask, &RESUMING_DOTS);
            script.wait_to_land(set_mask, line.min(LAST_VISIBLE_LINE), &RESUMING_DOTS)?;
            script.call("render_background", []);
            if region != Region::Dendy || rows.is_empty() {
                return Some(script.code);
            }
            script.wait_until(dots(LAST_VISIBLE_LINE + 1) + STOPPING_DOT);
        }
        script.send_rows(rows, dots(region.nmi_line()));
        Some(script.code)
    }

    fn plan_vblank(
        &self,
        mut rows: VecDeque<Row>,
        region: Region,
        times: &StepTimes,
    ) -> Option<Code> {
        // Lines count from the top of the coming frame.
        let nmi = -dots(region.lines() - region.nmi_line());
        let entry = times.of("nmi_entry") + times.of("finish_frame");
        let start = || Script::new(region, times, nmi, entry);
        let send_sprites = |script: &mut Script| {
            if self.has_sprites {
                script.call("send_sprites", []);
            }
        };

        // A PAL console takes sprites only early in vblank.
        let mut script = start();
        send_sprites(&mut script);
        script.send_rows(&mut rows.clone(), f64::INFINITY);
        script.call("start_bands_on_time", []);
        if script.latest() < -LINE_DOTS {
            return Some(script.code);
        }
        if region != Region::Ntsc {
            return None;
        }

        // OAM decays while rendering is off, so here sprites go last.
        let mut script = start();
        script.send_rows(&mut rows, f64::INFINITY);
        send_sprites(&mut script);
        let resume = script.cycles_to_write("start_bands_late", 2);
        let line = script.next_line_to_land(resume, &STARTING_DOTS);
        script.wait_to_land(resume, line, &STARTING_DOTS)?;
        let lines_to_irq = self.first_band_line().checked_sub(line)?;
        let scroll = line + self.window.drop();
        script.call("start_bands_late", [lines_to_irq.into(), scroll.into()]);
        if self.has_sprites {
            script.code.jsr(at("show_sprites"));
        }
        (line <= self.latest_start).then_some(script.code)
    }
}

fn dots(lines: usize) -> f64 {
    lines as f64 * LINE_DOTS
}

/// A script so far, and where the beam is at its end. Places are dots from the start of line 0.
struct Script<'a> {
    code: Code,
    times: &'a StepTimes,
    dots_in_cycle: f64,
    interrupt: f64,
    /// Since the interrupt.
    cycles: usize,
}

impl<'a> Script<'a> {
    /// One that starts `entry` cycles into the handler of an interrupt.
    fn new(region: Region, times: &'a StepTimes, interrupt: f64, entry: usize) -> Self {
        Self {
            code: Code::new(),
            times,
            dots_in_cycle: if region == Region::Pal { 3.2 } else { 3.0 },
            interrupt,
            cycles: INTERRUPT_CYCLES + entry,
        }
    }

    fn dots_in(&self, cycles: usize) -> f64 {
        cycles as f64 * self.dots_in_cycle
    }

    /// Where the beam can be after so many more cycles.
    fn beam_after(&self, cycles: usize) -> Range<f64> {
        let earliest = self.dots_in(self.cycles + cycles);
        let delay = earliest * STOLEN_SHARE + JITTER_CYCLES * self.dots_in_cycle;
        self.interrupt + earliest..self.interrupt + earliest + delay
    }

    fn latest(&self) -> f64 {
        self.beam_after(0).end
    }

    fn cycles_of(&self, step: &str, arguments: usize) -> usize {
        arguments * LOAD_CYCLES + JSR_CYCLES + self.times.of(step)
    }

    /// For a step that ends by writing to the mask.
    fn cycles_to_write(&self, step: &str, arguments: usize) -> usize {
        self.cycles_of(step, arguments) - RTS_CYCLES
    }

    /// The arguments go in A and Y.
    fn call<const N: usize>(&mut self, step: &str, arguments: [Expr; N]) {
        self.cycles += self.cycles_of(step, N);
        for (index, argument) in arguments.into_iter().enumerate() {
            match index {
                0 => self.code.lda(imm(argument)),
                _ => self.code.ldy(imm(argument)),
            };
        }
        self.code.jsr(at(step));
    }

    fn aim(&mut self, address: usize) {
        self.call(
            "aim_upload",
            [(address >> 8).into(), (address & 255).into()],
        );
    }

    /// Sends as many of the rows as are sure to be done when the beam reaches `deadline`.
    fn send_rows(&mut self, rows: &mut VecDeque<Row>, deadline: f64) {
        let each = self.times.of("send_block_row") + TAKEN_BRANCH_CYCLES;
        // The last row's branch is not taken.
        let call = LOAD_CYCLES + JSR_CYCLES + RTS_CYCLES - 1;
        let aiming = self.cycles_of("aim_upload", 2);
        while let Some(&first) = rows.front() {
            let addresses = (first.address..).step_by(32);
            let run = rows.iter().zip(addresses);
            let in_run = run.take_while(|(row, address)| row.address == *address);
            let fits = |count: &usize| self.beam_after(aiming + call + count * each).end < deadline;
            let Some(count) = (1..=in_run.count()).rfind(fits) else {
                return;
            };
            self.aim(first.address);
            let routine = format!("send_block_rows_{}", first.in_buffer);
            self.code.ldy(imm(count)).jsr(at(routine));
            self.cycles += call + count * each;
            rows.drain(..count);
        }
    }

    /// Waits for so many cycles, or for up to one fewer.
    fn wait(&mut self, cycles: usize) {
        let end = self.cycles + cycles;
        let turn = self.times.of("wait_turn") + TAKEN_BRANCH_CYCLES;
        let least = self.cycles_of("wait_in_script", 1);
        while let Some(spare) = (end - self.cycles).checked_sub(least) {
            let turns = (spare / turn).min(255);
            self.call("wait_in_script", [((turns + 1) % 256).into()]);
            self.cycles += turns * turn;
        }
        while end - self.cycles >= LOAD_CYCLES {
            self.code.nop();
            self.cycles += LOAD_CYCLES;
        }
    }

    /// Waits until the beam is sure to have reached this place.
    fn wait_until(&mut self, place: f64) {
        let ahead = place - self.beam_after(0).start;
        self.wait((ahead / self.dots_in_cycle).ceil() as usize);
    }

    /// The first line in whose `window` a write can land that is `cycles` from now.
    fn next_line_to_land(&self, cycles: usize, window: &Range<f64>) -> usize {
        // Waiting widens the range a little, so a cycle or two are kept back.
        let late = self.beam_after(cycles + 2).end - window.end;
        (late / LINE_DOTS).ceil() as usize
    }

    /// Waits so that a write that is `cycles` later lands as near as it can to the middle of `window`
    /// in this line. `None` if it might miss.
    fn wait_to_land(&mut self, cycles: usize, line: usize, window: &Range<f64>) -> Option<()> {
        let window = dots(line) + window.start..dots(line) + window.end;
        let middle = |range: &Range<f64>| range.start.midpoint(range.end);
        let is_early = |&wait: &usize| middle(&self.beam_after(cycles + wait)) < middle(&window);
        self.wait((0..).take_while(is_early).count());
        let beam = self.beam_after(cycles);
        (window.start <= beam.start && beam.end <= window.end).then_some(())
    }
}
