//! Runs a ROM in Nestopia, through its libretro core, for a second opinion.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::{env, ptr, slice};

use anyhow::{Result, ensure};
use libloading::Library;
use polycart::harness::{Frame, Region};

const GET_SYSTEM_DIRECTORY: c_uint = 9;
const SET_PIXEL_FORMAT: c_uint = 10;
const GET_VARIABLE: c_uint = 15;
const XRGB8888: c_uint = 1;
const SYSTEM_RAM: c_uint = 2;

#[repr(C)]
struct GameInfo {
    path: *const c_char,
    data: *const u8,
    size: usize,
    meta: *const c_char,
}

#[repr(C)]
struct Variable {
    key: *const c_char,
    value: *const c_char,
}

/// A core's callbacks take no argument of ours, so this is all they can share.
struct Shared {
    region: Region,
    frame: Option<Frame>,
}

static SHARED: Mutex<Shared> = Mutex::new(Shared {
    region: Region::Ntsc,
    frame: None,
});
/// A core is one console for the whole process.
static TURN: Mutex<()> = Mutex::new(());

fn shared() -> MutexGuard<'static, Shared> {
    SHARED.lock().unwrap()
}

/// `NESTOPIA_CORE`, or else where Linux distributions put it.
pub fn nestopia_core() -> Option<PathBuf> {
    let multiarch = format!("/usr/lib/{}-linux-gnu", env::consts::ARCH);
    let mut usual = [multiarch.as_str(), "/usr/lib64", "/usr/lib"]
        .into_iter()
        .map(|folder| PathBuf::from(folder).join("libretro/nestopia_libretro.so"));
    (env::var_os("NESTOPIA_CORE").map(PathBuf::from)).or_else(|| usual.find(|path| path.exists()))
}

pub struct Nestopia {
    core: Library,
    _turn: MutexGuard<'static, ()>,
}

/// Calls a function of the core. The types given must be those of `libretro.h`.
macro_rules! call {
    ($core:expr, $name:ident($($value:expr => $type:ty),*) $(-> $result:ty)?) => {
        $core
            .get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(stringify!($name).as_bytes())
            .expect("every libretro core has this function")($($value),*)
    };
}

impl Nestopia {
    pub fn new(core: &std::path::Path, image: &[u8], region: Region) -> Result<Self> {
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        shared().region = region;
        let game = GameInfo {
            path: c"cart.nes".as_ptr(),
            data: image.as_ptr(),
            size: image.len(),
            meta: ptr::null(),
        };
        // SAFETY: the calls come in libretro's order, one console at a time, and the core copies the ROM.
        unsafe {
            let core = Library::new(core)?;
            call!(core, retro_set_environment(environment => unsafe extern "C" fn(_, _) -> _));
            call!(core, retro_set_video_refresh(video => unsafe extern "C" fn(_, _, _, _)));
            call!(core, retro_set_audio_sample_batch(audio => extern "C" fn(_, _) -> _));
            call!(core, retro_set_input_poll(poll => extern "C" fn()));
            call!(core, retro_set_input_state(input => extern "C" fn(_, _, _, _) -> _));
            call!(core, retro_init());
            let loaded = call!(core, retro_load_game(&game => &GameInfo) -> bool);
            ensure!(loaded, "Nestopia refused the ROM");
            Ok(Self { core, _turn: turn })
        }
    }

    pub fn run_frame(&mut self) -> Frame {
        // SAFETY: a game is loaded.
        unsafe { call!(self.core, retro_run()) };
        shared().frame.take().expect("the core gives a whole frame")
    }

    /// A byte of the console's own 2 KiB.
    pub fn peek(&self, address: u16) -> u8 {
        assert!(address < 0x800);
        // SAFETY: a game is loaded, so the pointer is to those 2 KiB.
        unsafe {
            let ram = call!(self.core, retro_get_memory_data(SYSTEM_RAM => c_uint) -> *const u8);
            *ram.add(address.into())
        }
    }
}

impl Drop for Nestopia {
    fn drop(&mut self) {
        // SAFETY: a game is loaded, and the core is not used again.
        unsafe {
            call!(self.core, retro_unload_game());
            call!(self.core, retro_deinit());
        }
    }
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: libretro gives `data` these types for these commands.
    unsafe {
        match command {
            SET_PIXEL_FORMAT => return *data.cast::<c_uint>() == XRGB8888,
            GET_SYSTEM_DIRECTORY => *data.cast() = c".".as_ptr(),
            GET_VARIABLE => {
                let variable = &mut *data.cast::<Variable>();
                let value = match (CStr::from_ptr(variable.key).to_bytes(), shared().region) {
                    (b"nestopia_overscan_v" | b"nestopia_overscan_h", _) => c"disabled",
                    (b"nestopia_palette", _) => c"raw",
                    (b"nestopia_favored_system", Region::Ntsc) => c"ntsc",
                    (b"nestopia_favored_system", Region::Pal) => c"pal",
                    (b"nestopia_favored_system", Region::Dendy) => c"dendy",
                    _ => return false,
                };
                variable.value = value.as_ptr();
            }
            _ => return false,
        }
    }
    true
}

unsafe extern "C" fn video(pixels: *const u32, width: c_uint, height: c_uint, pitch: usize) {
    if pixels.is_null() || (width as usize, height as usize) != (Frame::WIDTH, Frame::HEIGHT) {
        return;
    }
    let stride = pitch / size_of::<u32>();
    // SAFETY: the core's buffer has `height` rows, `pitch` bytes apart.
    let pixels =
        unsafe { slice::from_raw_parts(pixels, stride * (Frame::HEIGHT - 1) + Frame::WIDTH) };
    shared().frame = Some(Frame::from_fn(|x, y| {
        // The raw palette spreads the hue over red, the brightness over green and the emphasis over blue.
        let [_, red, green, blue] = pixels[y * stride + x].to_be_bytes().map(u16::from);
        let level = |channel: u16, most: u16| (channel * most + 127) / 255;
        level(red, 15) | level(green, 3) << 4 | level(blue, 7) << 6
    }));
}

extern "C" fn audio(_samples: *const i16, count: usize) -> usize {
    count
}

extern "C" fn poll() {}

extern "C" fn input(_port: c_uint, _device: c_uint, _index: c_uint, _button: c_uint) -> i16 {
    0
}
