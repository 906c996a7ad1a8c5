//! Assembles text in ca65's syntax.
//!
//! Macros work on tokens and can ask about symbols, so lexing, expanding and parsing cannot be
//! separate passes. They are one [`Parser`], whose methods are spread over these files by topic.

mod aggregate;
mod c_source;
mod conditional;
mod dialect;
mod directives;
mod expect;
mod expression;
mod function;
mod include;
mod keyword;
mod lexer;
mod macros;
mod operand;
mod sprintf;
mod statement;
mod stream;
mod token;
mod token_function;

pub use dialect::Features;
pub use include::{Files, SearchPaths};

use rustc_hash::FxHashMap;

use crate::builder::FreshLabels;
use crate::names::Name;
use crate::object::{Emitter, SectionId};
use crate::source::{FileId, Location};

/// The instruction sets that `.setcpu` may name. Both that have any assemble every opcode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cpu {
    /// `none`: no word is an instruction.
    None,
    /// `6502`
    #[default]
    Official,
    /// `6502X`
    WithUnofficial,
}

impl Cpu {
    /// The one that ca65 calls this, in any case.
    pub fn from_name(name: &str) -> Option<Cpu> {
        match name.to_ascii_uppercase().as_str() {
            "NONE" => Some(Cpu::None),
            "6502" => Some(Cpu::Official),
            "6502X" => Some(Cpu::WithUnofficial),
            _ => None,
        }
    }
}

/// What every file starts with, until a directive changes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub features: Features,
    pub cpu: Cpu,
    pub auto_import: bool,
    pub ignore_case: bool,
}

type CharMap = [u8; 256];

struct Parser<'a, 'files> {
    out: Emitter<'a>,
    files: &'a mut Files<'files>,
    stream: stream::Stream,
    /// The one token of lookahead.
    token: token::Token,
    /// Where the token before it was.
    previous: Location,
    /// Only a line's first error is reported.
    line_failed: bool,
    nesting: usize,
    dialect: dialect::Dialect,
    macros: FxHashMap<Name, std::rc::Rc<macros::Macro>>,
    defines: FxHashMap<Name, std::rc::Rc<macros::Macro>>,
    conditionals: Vec<conditional::Conditional>,
    aggregates: Vec<aggregate::Aggregate>,
    fresh_labels: FreshLabels,
    char_map: CharMap,
    saved_char_maps: Vec<CharMap>,
    cpu: Cpu,
    saved_cpus: Vec<Cpu>,
    saved_sections: Vec<SectionId>,
    auto_import: bool,
    c_source: c_source::CSource,
}

/// Assembles `file` as one unit.
pub fn assemble<'a>(out: Emitter<'a>, files: &'a mut Files, file: FileId, settings: Settings) {
    let (start, first_item) = (out.at, out.object.items.len());
    let mut parser = Parser {
        out,
        files,
        stream: stream::Stream::default(),
        token: token::Token {
            kind: token::Kind::Newline,
            at: start,
            spaced: false,
        },
        previous: start,
        line_failed: false,
        nesting: 0,
        dialect: dialect::Dialect::default(),
        macros: FxHashMap::default(),
        defines: FxHashMap::default(),
        conditionals: Vec::new(),
        aggregates: Vec::new(),
        fresh_labels: FreshLabels::default(),
        char_map: std::array::from_fn(|byte| byte as u8),
        saved_char_maps: Vec::new(),
        cpu: settings.cpu,
        saved_cpus: Vec::new(),
        saved_sections: Vec::new(),
        auto_import: settings.auto_import,
        c_source: c_source::CSource::default(),
    };
    parser.set_features(settings.features);
    parser.dialect.ignore_case = settings.ignore_case;
    parser.push_file(file);
    parser.lines();
    parser.report_open_conditionals();
    parser.report_open_aggregates();
    parser.c_source.finish(&mut parser.out, first_item);
    parser.out.finish(parser.auto_import);
}
