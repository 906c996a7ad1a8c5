//! Ties a unit that cc65 compiled to its C, so that messages and debuggers can speak of that.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::names::Name;
use crate::object::{Emitter, Provenance, SymbolKind};
use crate::source::{FileId, Location, MacroCallId};

/// What a unit's `.dbg` directives have said.
#[derive(Default)]
pub struct CSource {
    /// The one that was compiled, as opposed to its headers.
    main_file: Option<FileId>,
    files: FxHashMap<Name, FileId>,
    /// The line that is being assembled.
    pub line: Option<MacroCallId>,
}

impl CSource {
    pub fn add_file(&mut self, name: Name, file: FileId) {
        self.main_file.get_or_insert(file);
        self.files.insert(name, file);
    }

    pub fn file(&self, name: Name) -> Option<FileId> {
        self.files.get(&name).copied()
    }

    /// Fills in what cc65 leaves out. The unit's items start at `first_item`.
    pub fn finish(&self, out: &mut Emitter, first_item: usize) {
        if let Some(file) = self.main_file {
            out.set_provenance(Provenance::C);
            place_symbols(out, file);
            describe_variables(out, first_item);
        }
    }
}

/// cc65 gives lines only for statements, so a name is placed where the C first has it.
fn place_symbols(out: &mut Emitter, file: FileId) {
    let text = out.object.sources.file(file).text.clone();
    let mentions = first_mentions(&text);
    for id in out.own_symbols() {
        let name = out.object.names.bytes(out.object.symbols[id].name);
        if let Some(mention) = name.strip_prefix(b"_").and_then(|name| mentions.get(name)) {
            let in_c = Location::of(file, mention.clone());
            out.object.symbols[id].at.call = Some(out.object.sources.add_call(None, in_c));
        }
    }
}

/// A variable's label is alone on its line, so its size and its place go by the bytes after it.
fn describe_variables(out: &mut Emitter, first_item: usize) {
    let symbols = &mut out.object.symbols;
    for item in &mut out.object.items[first_item..] {
        let Some(owner) = item.routine.map(|id| &mut symbols[id]) else {
            continue;
        };
        item.at.call = item.at.call.or(owner.at.call);
        if let (SymbolKind::Label, Some((section, start))) = (owner.kind, owner.position)
            && section == item.section
        {
            owner.size = owner.size.max(Some(item.offset + item.len - start));
        }
    }
}

/// Where each word of some C first is, outside comments and quotes. `ON_FRAME(play)` also counts as
/// `on_frame_play`, which is what such a macro calls the variable that it makes.
fn first_mentions(text: &[u8]) -> FxHashMap<Vec<u8>, Range<usize>> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let (mut mentions, mut start) = (FxHashMap::default(), 0);
    let mut last_word = 0..0;
    while start < text.len() {
        let rest = &text[start..];
        let len = match rest {
            [b'/', b'/', ..] => rest.iter().position(|byte| matches!(byte, b'\r' | b'\n')),
            [b'/', b'*', inside @ ..] => {
                (inside.windows(2).position(|pair| pair == b"*/")).map(|len| len + 4)
            }
            [b'"' | b'\'', ..] => Some(quoted_len(rest)),
            [first, ..] if in_word(first) => {
                let len = rest.iter().take_while(|byte| in_word(byte)).count();
                let word = start..start + len;
                let is_macro = !text[last_word.clone()].iter().any(u8::is_ascii_lowercase);
                if is_macro && text[last_word.end..start].trim_ascii() == b"(" {
                    let pasted = [
                        &text[last_word].to_ascii_lowercase()[..],
                        b"_",
                        &rest[..len],
                    ]
                    .concat();
                    mentions.entry(pasted).or_insert(word.clone());
                }
                mentions.entry(rest[..len].to_vec()).or_insert(word.clone());
                last_word = word;
                Some(len)
            }
            _ => Some(1),
        };
        start += len.unwrap_or(rest.len());
    }
    mentions
}

/// The length of the string or character constant that `text` starts with.
fn quoted_len(text: &[u8]) -> usize {
    let mut len = 1;
    while let Some(&byte) = text.get(len) {
        len += if byte == b'\\' { 2 } else { 1 };
        if byte == text[0] || byte == b'\n' {
            break;
        }
    }
    len
}
