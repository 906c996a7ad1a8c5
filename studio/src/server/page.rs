//! The page's files, which are built into the program.

use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

pub struct PageFile {
    pub media_type: &'static str,
    pub bytes: &'static [u8],
}

/// The file at a path such as `/main.js`.
pub fn file(path: &str) -> Option<PageFile> {
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let bytes = PAGE.get_file(name)?.contents();
    Some(PageFile { media_type, bytes })
}
