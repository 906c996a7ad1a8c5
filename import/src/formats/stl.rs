//! STL, binary and text.

use std::path::Path;

use glam::{DVec3, Vec3};

use super::Cause;
use super::words::{Statement, number, statements};
use crate::input::{self, Problem, quoted};
use crate::parts::Part;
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
        let ends_solid = text_line(&statement, &mut soup, &mut corners)
            .map_err(|cause| Problem::at_line(path, statement.line, cause))?;
        unfinished = (!ends_solid).then_some(statement.line);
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

/// A line may hold any number of statements. Gives whether the last was `endsolid`.
fn text_line(line: &Statement, soup: &mut Soup, corners: &mut Vec<usize>) -> Result<bool, Cause> {
    let first = line.keyword();
    let words: Vec<&str> = [&*first].into_iter().chain(line.words()).collect();
    let (mut rest, mut ends_solid) = (words.as_slice(), false);
    while let [keyword, after @ ..] = rest {
        let keyword = keyword.to_ascii_lowercase();
        ends_solid = keyword == "endsolid";
        let is_name = keyword.ends_with("solid");
        let next = (0..after.len()).find(|&at| starts_statement(&after[at..], is_name));
        let arguments;
        (arguments, rest) = after.split_at(next.unwrap_or(after.len()));
        match &*keyword {
            "vertex" => {
                let numbers: Result<Vec<f64>, _> = arguments.iter().copied().map(number).collect();
                let position = numbers?
                    .try_into()
                    .map_err(|_| "a vertex needs three numbers")?;
                corners.push(soup.add_vertex(DVec3::from_array(position))?);
            }
            "endloop" if corners.len() < 3 => return Err("a facet needs three vertices".into()),
            "endloop" => soup.add_polygon(&std::mem::take(corners), None)?,
            _ if !corners.is_empty() => return Err("expected `vertex` or `endloop`".into()),
            "solid" => soup.current_part = soup.add_part(Part::within(0, &arguments.join(" "))),
            "facet" | "outer" | "endfacet" | "endsolid" | "color" => {}
            other => return Err(format!("{} is not an STL statement", quoted(other)).into()),
        }
    }
    Ok(ends_solid)
}

/// A solid's name may hold any word, so only `facet normal` ends it.
fn starts_statement(words: &[&str], is_in_name: bool) -> bool {
    let is = |at: usize, wanted: &str| {
        words
            .get(at)
            .is_some_and(|word| word.eq_ignore_ascii_case(wanted))
    };
    match is_in_name {
        true => is(0, "facet") && is(1, "normal"),
        false => ["facet", "vertex", "endloop", "endfacet", "endsolid"]
            .iter()
            .any(|word| is(0, word)),
    }
}
