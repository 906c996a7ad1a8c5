//! Files that help a person or a debugger to read a program.

mod debug_info;
mod listing;
mod map;
mod name_lists;

/// Longer names are cut, since readers have fixed buffers.
const LONGEST_NAME: usize = 200;

/// `name` with nothing that could end a field or a line. `also_allowed` is the format's own.
fn plain_name(name: &str, also_allowed: &str) -> String {
    let is_allowed =
        |c: char| c.is_ascii_alphanumeric() || "_@".contains(c) || also_allowed.contains(c);
    name.chars()
        .take(LONGEST_NAME)
        .map(|c| if is_allowed(c) { c } else { '_' })
        .collect()
}
