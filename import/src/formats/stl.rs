//! STL, binary and text.

use std::path::Path;

use glam::{DVec3, Vec3};

use super::Cause;
use super::words::{Statement, statements};
use crate::input::{self, Problem, quoted};
use crate::soup::{MAX_ELEMENTS, Refusal, Soup};

const HEADER_BYTES: usize = 80;
const TRIANGLE_BYTES: usize = 50;

/// Binary files may start with `solid` too, so a file is taken for text only if a second STL
/// statement follows.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Soup, Problem> {
    let opening = input::text(&bytes[..bytes.len().min(4096)]);
    let keywords: Vec<String> = statements(&opening)
        .take(2)
        .map(|line| line.keyword().into())
        .collect();
    if keywords.iter().any(|keyword| keyword == "facet") || !opening.contains('\0') {
        read_text(path, &input::text(bytes))
    } else {
        read_binary(bytes).map_err(|cause| Problem::in_file(path, cause))
    }
}

fn read_binary(bytes: &[u8]) -> Result<Soup, Cause> {
    let after_header = bytes
        .get(HEADER_BYTES..)
        .and_then(<[u8]>::split_first_chunk);
    let (count, body) = after_header.ok_or("the file ends within its header")?;
    let (records, _) = body.as_chunks::<TRIANGLE_BYTES>();
    let claimed = u32::from_le_bytes(*count) as usize;
    if claimed > records.len() {
        return Err(format!(
            "the header claims {claimed} triangles, but the file ends after {}",
            records.len()
        )
        .into());
    }
    // Programs that stream their output leave the count at 0.
    let records = if claimed == 0 {
        records
    } else {
        &records[..claimed]
    };
    if records.len() > MAX_ELEMENTS {
        return Err(Refusal::TooLarge.into());
    }
    let mut soup = Soup::default();
    for (number, record) in (1..).zip(records) {
        let (floats, _) = record.as_chunks::<4>();
        let mut corners = [0; 3];
        // The first three floats are a normal, which the winding makes needless.
        for (corner, point) in corners.iter_mut().zip(&floats.as_chunks::<3>().0[1..]) {
            let position = Vec3::from_array(point.map(f32::from_le_bytes)).as_dvec3();
            *corner = soup
                .add_vertex(position)
                .map_err(|cause| format!("triangle {number}: {cause}"))?;
        }
        soup.add_polygon(&corners, None)?;
    }
    Ok(soup)
}

fn read_text(path: &Path, text: &str) -> Result<Soup, Problem> {
    let mut soup = Soup::default();
    let mut corners = Vec::new();
    let mut unfinished = None;
    for statement in statements(text) {
        text_statement(&statement, &mut soup, &mut corners)
            .map_err(|cause| Problem::at_line(path, statement.line, cause))?;
        unfinished = (statement.keyword() != "endsolid").then_some(statement.line);
    }
    match unfinished {
        Some(line) => Err(Problem::at_line(
            path,
            line,
            "the file is cut short: it has no `endsolid`",
        )),
        None => Ok(soup),
    }
}

fn text_statement(
    statement: &Statement,
    soup: &mut Soup,
    corners: &mut Vec<usize>,
) -> Result<(), Cause> {
    match &*statement.keyword() {
        "vertex" => {
            let position = statement
                .numbers()?
                .try_into()
                .map_err(|_| "a vertex needs three numbers")?;
            corners.push(soup.add_vertex(DVec3::from_array(position))?);
        }
        "endloop" if corners.len() < 3 => return Err("a facet needs three vertices".into()),
        "endloop" => soup.add_polygon(&std::mem::take(corners), None)?,
        _ if !corners.is_empty() => return Err("expected `vertex` or `endloop`".into()),
        "solid" | "facet" | "outer" | "endfacet" | "endsolid" | "color" => {}
        other => return Err(format!("{} is not an STL statement", quoted(other)).into()),
    }
    Ok(())
}
