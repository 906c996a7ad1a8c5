//! Each scene's data in ROM, and the block of settings that it is copied to.

use polycart_asm::{Code, Expr, Label, sym};
use polycart_ppu_tables::{Angle, FIXED_TILES};

use super::borders::Borders;
use super::canvas::Window;
use super::constants::LIGHT_LENGTH;
use super::lens::Lens;
use super::objects::{self, World};
use super::pattern::{ppu_palette, style_bits};
use super::upload::{self, Region, Timing};
use super::{GameScreen, Roster, art, clear, ground, overlap, split_table};
use crate::banks::{Bank, Banks, EngineBank};
use crate::extension::{Extension, Extensions};
use crate::measure::Measurements;
use crate::{Camera, Cart, Mapper, Scene, Style, View};

pub struct Scenes {
    pub data: Code,
    /// Reserves and names each setting.
    pub settings_in_ram: Code,
}

pub fn scenes(
    cart: &Cart,
    screen: &GameScreen,
    roster: &Roster,
    measured: &Measurements,
    spin_frames: usize,
    extensions: &Extensions,
    banks: &mut Banks,
) -> Scenes {
    let timing = &measured.timing;
    let mut data = Code::new();
    let mut settings_in_ram = Code::new();
    let mut scene_banks = Vec::new();
    let mut all_settings = Vec::new();
    let loaders = art_loaders(&mut data, cart, screen, banks);
    for (index, scene) in cart.scenes.iter().enumerate() {
        let world = match cart.game {
            Some(_) => World::FOR_GAMES,
            None => World::fitting(scene),
        };
        let mut code = Code::new();
        let records = code.fresh_label(format!("scene{index}_objects"));
        code.place(&records);
        for object in &scene.objects {
            let model = roster.model_number(index, object.model);
            code.bytes(&world.record(object, model));
        }
        for region in Region::ALL {
            let spins = objects::spin_lists(&mut code, scene, region, spin_frames);

            let mut settings = Settings::default();
            settings.display(&scene.view, screen, region, timing, cart.mapper);
            settings.lens(&scene.view, index);
            settings.camera(&scene.camera, &world);
            if cart.game.is_none() {
                settings.nearest_rho(&scene.camera, &world);
            }
            if cart.camera_spins() {
                settings.camera_spin(&scene.camera, region);
            }
            if cart.has_ground() {
                settings.ground(&scene.view, &world);
            }
            if cart.has_marks() {
                let shift = scene.view.marks.map(|spacing| world.marks_shift(spacing));
                settings.byte("marks_shift", shift.unwrap_or(ground::NO_MARKS));
            }
            if cart.sorts_overlaps() {
                settings.byte("small_shifts", overlap::small_shifts(cart, scene));
            }
            if let Some((bank, loader)) = loaders.get(index) {
                settings.byte("art_bank", bank.0);
                settings.word("art_loader", loader);
            }
            if screen.has_stills {
                settings.byte("scene_is_still", u8::from(cart.is_still(index)) << 7);
            }
            settings.objects(
                scene,
                roster.first_model(index),
                (&records).into(),
                spins.into(),
            );
            let start = code.fresh_label(format!("scene{index}_settings"));
            settings.in_rom(code.place(&start));
            all_settings.push(start.into());
            settings_in_ram = settings.in_ram();
        }
        let bank = banks.place(code.max_len());
        scene_banks.push(bank.0 as u8);
        data.segment(bank.segment()).append(code);
    }

    data.constant("SPIN_FRAMES", spin_frames).segment("CODE");
    data.label("scene_banks").bytes(&scene_banks);
    split_table(&mut data, "scene_settings", &all_settings);
    objects::loader(&mut data);
    for window in Window::all_in(cart) {
        upload::columns(&mut data, window, timing);
    }
    let draws_lines = cart.uses(Style::Wire) || cart.uses(Style::Outline);
    if draws_lines || !extensions.has(Extension::RoomInFixedBank) {
        timing.line_pairs.schedule(&mut data, "line_pair_schedule");
    } else {
        // A scene of blocks names these, and never uses them.
        data.constant("line_pair_schedule", 0)
            .constant("send_line_pairs", 0);
    }
    if cart.uses(Style::Solid) {
        timing.fill_pairs.schedule(&mut data, "fill_pair_schedule");
    }
    data.segment(EngineBank::Tiles.of(cart).segment());
    for window in Window::all_in(cart) {
        let is_first = window == Window::new(cart.scenes[0].view.height);
        clear::columns(&mut data, window, is_first && measured.unrolls_clearing);
    }
    Scenes {
        data,
        settings_in_ram,
    }
}

/// Adds the routine that loads each scene's art, if the game has any. Scenes that are alike share one.
fn art_loaders(
    code: &mut Code,
    cart: &Cart,
    screen: &GameScreen,
    banks: &mut Banks,
) -> Vec<(Bank, Label)> {
    let arts = cart
        .game
        .iter()
        .filter(|_| screen.has_art())
        .flat_map(|game| &game.art);
    let (mut kinds, mut loaders) = (Vec::new(), Vec::<(Bank, Label)>::new());
    for ((art, tiles), scene) in arts.zip(&screen.scenes).zip(&cart.scenes) {
        let attributes = Borders::new(Window::new(scene.view.height), screen).attributes();
        let kind = (
            art,
            tiles.shares_tables,
            art.panel.as_ref().map(|_| attributes),
        );
        let alike = kinds.iter().position(|known| *known == kind);
        loaders.push(
            alike
                .map(|index| loaders[index].clone())
                .unwrap_or_else(|| {
                    let loader = art::loader(art, tiles, screen.first_status_row, attributes);
                    let (bank, start) =
                        (banks.place(loader.max_len()), code.fresh_label("load_art"));
                    code.segment(bank.segment()).place(&start).append(loader);
                    (bank, start)
                }),
        );
        kinds.push(kind);
    }
    loaders
}

/// Named runs of bytes, which have the same names and lengths for every scene.
#[derive(Default)]
struct Settings(Vec<(String, Vec<Expr>)>);

impl Settings {
    fn bytes<T: Into<Expr>>(&mut self, name: &str, bytes: impl IntoIterator<Item = T>) {
        let bytes = bytes.into_iter().map(Into::into).collect();
        self.0.push((name.to_owned(), bytes));
    }

    fn byte(&mut self, name: &str, byte: impl Into<Expr>) {
        self.bytes(name, [byte]);
    }

    fn word(&mut self, name: &str, word: impl Into<Expr>) {
        let word = word.into();
        self.bytes(name, [word.lo(), word.hi()]);
    }

    fn display(
        &mut self,
        view: &View,
        screen: &GameScreen,
        region: Region,
        timing: &Timing,
        mapper: Mapper,
    ) {
        let window = Window::new(view.height);
        let (pairs, fixed_set) = match view.style {
            Style::Solid => ("fill", FIXED_TILES),
            Style::Wire | Style::Outline | Style::Blocks => ("line", 0),
        };
        self.byte("style", style_bits(view.style));
        self.byte("fixed_set", fixed_set);
        self.bytes("view_palette", ppu_palette(view.palette, view.style));

        if screen.has_game {
            self.bytes("view_colours", view.palette);
        }

        let rows = window.canvas_rows();
        self.byte("view_top_page", sym("cell_maps").hi() + rows.start);
        self.byte("view_end_page", sym("cell_maps").hi() + rows.end);
        self.byte("view_end_row", rows.end * 8);
        self.byte("view_scroll", window.drop());
        self.word("view_address", window.nametable_address());
        let borders = Borders::new(window, screen);
        self.bytes("view_attributes", borders.attributes());

        let budget = region.budget(
            &borders,
            screen,
            timing,
            mapper.descriptor().has_scanline_irq,
        );
        self.byte("irq_line", budget.irq_line);
        self.byte("border_lines", budget.border);
        self.byte("top_lines", budget.top);
        let least_top = match screen.has_game {
            true => budget.top_with_samples,
            false => budget.top,
        };
        if screen.has_game {
            self.byte("sample_top_lines", least_top);
        }
        let columns = timing.columns(window);
        let row_lines = usize::from(screen.has_game) * upload::GAME_ROW_LINES;
        self.byte("border_columns", columns.fit(budget.border));
        self.byte("top_columns", columns.fit(least_top - row_lines));
        self.byte("vblank_lines", budget.vblank);
        self.byte("ticks_a_frame", if region == Region::Ntsc { 5 } else { 6 });
        if !screen.has_game {
            // The pad turns the camera a quarter turn a second.
            let step = Angle::from_degrees(90.0 / region.frames_a_second());
            self.bytes("orbit_step", step.bytes().into_iter().skip(1));
        }
        let rows = window.rows;
        self.word("view_clear_columns", format!("clear_columns_{rows}"));
        self.word("view_column_schedule", format!("column_schedule_{rows}"));
        self.word("view_send_columns", format!("send_columns_{rows}"));
        self.word("view_pair_schedule", format!("{pairs}_pair_schedule"));
        self.word("view_send_pairs", format!("send_{pairs}_pairs"));
    }

    fn lens(&mut self, view: &View, scene: usize) {
        for (name, bytes) in Lens::new(view).settings(scene) {
            self.bytes(name, bytes);
        }
        let toward = view.light.as_dvec3().normalize_or_zero() * LIGHT_LENGTH as f64;
        let stored = |along: f64| (along + 128.0).round() as u8;
        self.bytes("light", toward.to_array().map(stored));
    }

    fn camera(&mut self, camera: &Camera, world: &World) {
        let angle = |degrees: f32| Angle::from_degrees(degrees.into()).word().to_le_bytes();
        self.bytes("camera_target", world.point(camera.target));
        self.bytes("camera_theta", angle(camera.theta));
        self.bytes("camera_phi", angle(camera.phi));
        self.bytes("camera_roll", angle(camera.roll));
        self.bytes("camera_rho", world.length(camera.rho.into()));
    }

    /// How far in the pad may move the camera.
    fn nearest_rho(&mut self, camera: &Camera, world: &World) {
        let [_, middle, high] = world.length(f64::from(camera.rho) / 64.0);
        self.word("nearest_rho", u16::from_le_bytes([middle, high]).max(1));
    }

    fn camera_spin(&mut self, camera: &Camera, region: Region) {
        let step = Angle::from_degrees(f64::from(camera.spin) / region.frames_a_second());
        self.bytes("camera_spin", step.bytes());
    }

    fn ground(&mut self, view: &View, world: &World) {
        self.byte("ground_flags", ground::flags(view));
        let height = world.height(view.ground.unwrap_or_default());
        self.bytes("ground_height", height);
    }

    fn objects(&mut self, scene: &Scene, first_model: usize, records: Expr, spins: Expr) {
        self.byte("object_count", scene.objects.len());
        self.word("object_records", records);
        self.word("spin_lists", spins);
        self.byte("first_model", first_model);
    }

    fn in_rom(&self, code: &mut Code) {
        for (name, bytes) in &self.0 {
            code.comment(name);
            for byte in bytes {
                code.byte(byte);
            }
        }
    }

    fn in_ram(&self) -> Code {
        let mut code = Code::new();
        code.label("settings");
        for (name, bytes) in &self.0 {
            code.label(name).reserve(bytes.len());
        }
        let length: usize = self.0.iter().map(|(_, bytes)| bytes.len()).sum();
        code.constant("SETTINGS_LENGTH", length);
        code
    }
}
