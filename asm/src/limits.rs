//! The sizes past which input is refused. They keep endless or giant input from hanging a build.

/// Bytes of source text in one build, counting a file each time that it is included.
pub const SOURCE_BYTES: usize = 64 << 20;
/// Bytes in all segments together, and in one output file.
pub const OUTPUT_BYTES: usize = 32 << 20;
/// Tokens that macros and repeats may produce in one build.
pub const EXPANDED_TOKENS: usize = 20_000_000;
/// A name or a string counts as a token more for each so many of its bytes.
pub const BYTES_PER_TOKEN: usize = 64;
/// Statements that emit or reserve bytes, in one build.
pub const STATEMENTS: usize = 3_000_000;
/// Tokens of unfinished macros and repeats that are in memory at once.
pub const HELD_TOKENS: usize = 2_000_000;
/// Includes, macros and repeats that are open at once.
pub const INPUT_DEPTH: usize = 1024;
/// Includes in one build.
pub const INCLUDES: usize = 50_000;
/// Nested parentheses, unary operators, functions, scopes or structs.
pub const NESTING: usize = 100;
/// Bytes in one string or name.
pub const STRING_BYTES: usize = 65_535;
/// Bytes that `.concat`, `.sprintf` and `.string` may make in one build.
pub const MADE_STRING_BYTES: usize = 64 << 20;
/// The largest `.align`.
pub const ALIGNMENT: i64 = 65_536;
/// Errors reported before a build gives up, and warnings before the rest are dropped.
pub const DIAGNOSTICS: usize = 50;
/// Lines from `.out` that are kept.
pub const MESSAGES: usize = 10_000;
/// Instructions that the cycle counter visits in one build.
pub const TIMING_STEPS: usize = 3_000_000;
/// Memory areas in a linker configuration, and segments in one or in a unit.
pub const LAYOUT_ENTRIES: usize = 4096;
/// Bytes in one name in an object file.
pub const OBJECT_NAME_BYTES: usize = 1024;
