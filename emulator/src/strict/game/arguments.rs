//! What each routine of the API may be given. Where its documentation says what any value does, as for
//! `change_scene` and `set_cursor`, there is nothing to check.

use std::ops::RangeInclusive;

use super::{ApiCall, Moment};
use crate::fault::Verdict;
use crate::strict::Machine;
use crate::{Registers, Rule};

const NO_MODEL: u8 = 0xFF;
const RADII: RangeInclusive<i32> = 0..=32_767;
const COLOURS: RangeInclusive<i32> = 0..=0x3F;
/// From -1 to 1, and as far beyond as the engine's own axes may stray.
const FRACTIONS: RangeInclusive<i32> = -16_384 - 128..=16_384 + 128;
const GIVE_C_A_VECTOR: [&str; 6] = [
    "get_position",
    "get_side",
    "get_roof",
    "get_nose",
    "locate_object",
    "project_point",
];

impl<M: Machine> Moment<'_, M> {
    /// At the routine's first instruction.
    pub fn check_call(&self, call: ApiCall) -> Verdict {
        let Some(routine) = self.map.routine_at(call.entry) else {
            return Ok(());
        };
        let (name, is_from_c) = (routine.name.as_str(), call.entry != self.step.site);
        self.check_arguments(name)?;
        match self.map.c_vector {
            Some(pointer) if is_from_c && GIVE_C_A_VECTOR.contains(&name) => {
                self.check_writable(name, self.machine.word(pointer), self.map.point.len())
            }
            _ => Ok(()),
        }
    }

    fn check_arguments(&self, routine: &str) -> Verdict {
        let Registers { a, x, y, .. } = self.step.registers;
        let word = u16::from_le_bytes([a, y]);
        let point = |axis: u16| self.machine.word(self.map.point.start + 2 * axis);
        let signed = |word: u16| i32::from(word as i16);
        let below = |count: usize| 0..=count as i32 - 1;
        let check = |what, value, range| self.check_range(routine, what, value, range);

        for slot in [x, y].into_iter().take(objects_taken(routine)) {
            self.check_object(routine, slot)?;
        }
        match routine {
            "create_object" => self.check_model("`create_object`", a),
            "set_radius" => check("a radius of", word.into(), RADII),
            "set_scale" => {
                (0..3).try_for_each(|axis| check("a radius of", point(axis).into(), RADII))
            }
            "move_forward" | "move_right" | "move_up" => {
                check("a distance of", signed(word), -32_256..=32_256)
            }
            "jump_forward" => check("a distance of", signed(word), -32_000..=32_000),
            "attach_object" => [x, y]
                .into_iter()
                .try_for_each(|slot| self.check_exists(routine, slot)),
            "set_shade" => check("shade", a.into(), below(self.map.shades)),
            "set_colour" => {
                check("entry", x.into(), 0..=31).and(check("colour", a.into(), COLOURS))
            }
            "set_view_colour" => {
                check("entry", x.into(), 0..=3).and(check("colour", a.into(), COLOURS))
            }
            "draw_metasprite" | "show_metasprite" => {
                check("frame", a.into(), below(self.map.frames))
            }
            "print_number" => check("a number of digits of", x.into(), 1..=5),
            "multiply_fraction" => check("a fraction of", signed(point(0)), FRACTIONS),
            "print_text" | "draw_text" => self.check_readable(routine, word, 1),
            "store_save" => self.check_readable(routine, word, self.map.save_bytes),
            "load_save" => self.check_writable(routine, word, self.map.save_bytes),
            _ => Ok(()),
        }
    }

    pub fn check_model(&self, receiver: &str, model: u8) -> Verdict {
        if usize::from(model) < self.map.models || model == NO_MODEL {
            return Ok(());
        }
        let detail = format!(
            "{receiver} is given model {model}, and the game has {}; use a MODEL_ constant or NO_MODEL",
            self.map.models
        );
        self.breach(Rule::BadArgument, detail)
    }

    fn check_range(
        &self,
        routine: &str,
        what: &str,
        value: i32,
        range: RangeInclusive<i32>,
    ) -> Verdict {
        if range.contains(&value) {
            return Ok(());
        }
        let (least, most) = range.into_inner();
        let detail = format!("`{routine}` is given {what} {value}, and takes {least} to {most}");
        self.breach(Rule::BadArgument, detail)
    }

    fn check_object(&self, routine: &str, slot: u8) -> Verdict {
        let hint = match slot {
            _ if slot < self.map.slots => return Ok(()),
            0xFF => "; create_object gives that to C when no slot is free",
            _ => "",
        };
        let last = self.map.slots - 2;
        let detail = format!(
            "`{routine}` is given object {slot}, and an object is 0 to {last}, or CAMERA{hint}"
        );
        self.breach(Rule::BadArgument, detail)
    }

    /// Most routines do no harm to a free slot, but a link would pass to the next object in it.
    fn check_exists(&self, routine: &str, slot: u8) -> Verdict {
        let flags = self.machine.peek(self.map.object_flags + u16::from(slot));
        if flags & self.map.exists_flag != 0 || slot == self.map.slots - 1 {
            return Ok(());
        }
        let detail =
            format!("`{routine}` is given object {slot}, which has been removed or was never made");
        self.breach(Rule::BadArgument, detail)
    }

    fn check_readable(&self, routine: &str, start: u16, bytes: usize) -> Verdict {
        let is_games = |address| self.map.content(self.machine.site(address)).is_games();
        let remedy = "what it reads must be in BANK0, the fixed bank or the game's RAM";
        self.check_addresses(routine, start, bytes, is_games, remedy)
    }

    fn check_writable(&self, routine: &str, start: u16, bytes: usize) -> Verdict {
        let remedy = &format!("it needs {bytes} bytes of the game's RAM there");
        self.check_addresses(routine, start, bytes, |it| self.map.may_write(it), remedy)
    }

    fn check_addresses(
        &self,
        routine: &str,
        start: u16,
        bytes: usize,
        is_good: impl Fn(u16) -> bool,
        remedy: &str,
    ) -> Verdict {
        if (0..bytes as u16).all(|index| is_good(start.wrapping_add(index))) {
            return Ok(());
        }
        let detail = format!("`{routine}` is given the address ${start:04X}; {remedy}");
        self.breach(Rule::BadArgument, detail)
    }
}

/// How many of X and Y are objects.
fn objects_taken(routine: &str) -> usize {
    match routine {
        "copy_pose" | "locate_object" | "test_spheres" | "test_ray" | "test_box" | "test_parts"
        | "attach_object" => 2,
        "remove_object" | "set_radius" | "set_scale" | "set_backdrop" | "set_position"
        | "get_position" | "move_by" | "set_angles" | "pitch" | "roll" | "yaw" | "move_forward"
        | "move_right" | "move_up" | "jump_forward" | "get_side" | "get_roof" | "get_nose"
        | "detach_object" | "set_hidden" | "set_shade" => 1,
        _ => 0,
    }
}
