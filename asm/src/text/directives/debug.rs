//! `.dbg`, by which cc65 says which line of C each instruction came from.

use crate::problem::Outcome;
use crate::text::Parser;
use crate::text::include::Search;

impl Parser<'_, '_> {
    /// What it says of functions and variables is left, since their symbols say as much.
    pub(super) fn debug_note(&mut self) -> Outcome {
        let kind = self.optional_name().map(|name| self.text(name));
        match kind.map(|kind| kind.to_ascii_lowercase()).as_deref() {
            Some("file") => self.c_file()?,
            Some("line") if self.at_line_end() => self.c_source.line = None,
            Some("line") => self.c_line()?,
            _ => {}
        }
        self.skip_line();
        Ok(())
    }

    /// A file that cannot be read is no error: its lines still have numbers.
    fn c_file(&mut self) -> Outcome {
        self.comma()?;
        let at = self.token.at;
        let name = self.string()?;
        let path = self.text(name);
        let found = self.find_file(&path, Search::Include, at).ok();
        let (path, text) = found.map_or((path, None), |(path, text)| (path, Some(text)));
        let file = (self.files).add_reference(&path, text.as_deref(), self.out.object)?;
        self.c_source.add_file(name, file);
        Ok(())
    }

    fn c_line(&mut self) -> Outcome {
        self.comma()?;
        let name = self.string()?;
        self.comma()?;
        let number = self.count("a line's number")? as u32;
        let sources = &mut self.out.object.sources;
        let line = (self.c_source.file(name)).map(|file| sources.line(file, number));
        self.c_source.line = line.map(|line| sources.add_call(None, line));
        Ok(())
    }
}
