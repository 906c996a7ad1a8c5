//! PLY, binary and text.

use std::path::Path;

use glam::{DVec3, Vec3};
use ply_rs_bw::parser::{ParseError, Parser, Reader};
use ply_rs_bw::ply::{
    ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult,
};

use super::{Cause, words};
use crate::colour::Colour;
use crate::input::{self, Problem, quoted};
use crate::soup::{MAX_POSITIONS, Refusal, Soup};

pub fn read(path: &Path, bytes: &[u8]) -> Result<Soup, Problem> {
    let text = input::text(bytes);
    let mut lines = words::lines(&text).filter(|(_, line)| !line.is_empty());
    let header = read_header(path, &mut lines)?;
    let mut body = binary_body(bytes);
    check_counts(&header, bytes.len()).map_err(|cause| Problem::in_file(path, cause))?;

    let parser = Parser::<Record>::new();
    let mut file = Ply::default();
    // Vertices need not come first, so the other records wait.
    let mut waiting = Vec::new();
    for element in header
        .elements
        .values()
        .filter(|element| !element.properties.is_empty())
    {
        for index in 0..element.count {
            let (line, record) = match header.encoding {
                Encoding::Ascii => match lines.next() {
                    Some((number, line)) => (
                        Some(number),
                        parser
                            .read_ascii_element(line, element)
                            .map_err(|_| bad_line(element)),
                    ),
                    None => (None, Err(CUT_SHORT.into())),
                },
                Encoding::BinaryBigEndian => (
                    None,
                    parser
                        .read_big_endian_element(&mut body, element)
                        .map_err(bad_bytes),
                ),
                Encoding::BinaryLittleEndian => (
                    None,
                    parser
                        .read_little_endian_element(&mut body, element)
                        .map_err(bad_bytes),
                ),
            };
            let locate = move |cause: Cause| Problem {
                line,
                ..Problem::in_file(
                    path,
                    format!(
                        "{} {} of {}: {cause}",
                        element.name,
                        index + 1,
                        element.count
                    ),
                )
            };
            let record = record.map_err(locate)?;
            if element.name == "vertex" || !file.colours.is_empty() {
                file.add(element, record).map_err(locate)?;
            } else {
                waiting.push((element, record, locate));
            }
        }
    }
    for (element, record, locate) in waiting {
        file.add(element, record).map_err(locate)?;
    }
    Ok(file.soup)
}

const CUT_SHORT: &str = "the file is cut short here";

fn read_header<'a>(
    path: &Path,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<Header, Problem> {
    let (mut numbers, mut text) = (Vec::new(), String::new());
    for (number, line) in lines {
        numbers.push(number);
        text += line;
        text.push('\n');
        if line == "end_header" {
            break;
        }
    }
    Parser::<Record>::new()
        .read_header(&mut Reader::new(text.as_bytes()))
        .map_err(|error| {
            let place = error
                .line()
                .and_then(|line| numbers.iter().zip(text.lines()).nth(line.checked_sub(1)?));
            match place {
                Some((&number, line)) => Problem::at_line(
                    path,
                    number,
                    format!("{} cannot stand here in a PLY header", quoted(line)),
                ),
                None => Problem::in_file(path, "the PLY header is incomplete"),
            }
        })
}

/// What follows the line that ends the header.
fn binary_body(bytes: &[u8]) -> &[u8] {
    let mut rest = bytes;
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        rest = &rest[line.len()..];
        if line.trim_ascii() == b"end_header" {
            break;
        }
    }
    rest
}

fn check_counts(header: &Header, file_bytes: usize) -> Result<(), Cause> {
    for ElementDef {
        name,
        count,
        properties,
    } in header.elements.values()
    {
        if count.saturating_mul(properties.len()) > file_bytes {
            return Err(
                format!("the header claims {count} of `{name}`, more than the file holds").into(),
            );
        }
        if *count > MAX_POSITIONS {
            return Err(Refusal::TooLarge.into());
        }
    }
    Ok(())
}

fn bad_line(element: &ElementDef) -> Cause {
    let names: Vec<&str> = element.properties.keys().map(String::as_str).collect();
    format!(
        "expected numbers of the header's types for {}",
        names.join(", ")
    )
    .into()
}

fn bad_bytes(error: ParseError) -> Cause {
    match error.kind() {
        std::io::ErrorKind::UnexpectedEof => CUT_SHORT.into(),
        _ => error.into(),
    }
}

#[derive(Default)]
struct Ply {
    soup: Soup,
    /// For each vertex.
    colours: Vec<Option<Colour>>,
}

impl Ply {
    fn add(&mut self, element: &ElementDef, record: Record) -> Result<(), Cause> {
        let colour =
            all(record.channels).map(|channels| Colour::from_srgb(Vec3::from_array(channels)));
        match element.name.as_str() {
            "vertex" => {
                let position = all(record.position).ok_or("it needs the properties x, y and z")?;
                self.soup.add_vertex(DVec3::from_array(position))?;
                self.colours.push(colour);
            }
            "face" => {
                let corners = record.list.as_ref().and_then(Property::to_u32_list);
                let corners =
                    corners.ok_or("it needs `vertex_indices`, a list of whole numbers from 0")?;
                let corners: Vec<usize> =
                    corners.into_iter().map(|corner| corner as usize).collect();
                let of_corners = corners
                    .iter()
                    .filter_map(|&corner| *self.colours.get(corner)?);
                let colour = colour.or_else(|| self.soup.blend(&Vec::from_iter(of_corners)));
                self.soup.add_polygon(&corners, colour)?;
            }
            "edge" => {
                let ends = all(record.ends).filter(|ends| ends.iter().all(|&end| end >= 0.0));
                let ends = ends.ok_or("it needs `vertex1` and `vertex2`, whole numbers from 0")?;
                self.soup.add_polyline(&ends.map(|end| end as usize))?;
            }
            "tristrips" => {
                return Err("triangle strips cannot be read from PLY; export plain faces".into());
            }
            _ => {}
        }
        Ok(())
    }
}

fn all<T: Copy, const N: usize>(parts: [Option<T>; N]) -> Option<[T; N]> {
    let first = parts[0]?;
    parts
        .iter()
        .all(Option::is_some)
        .then(|| parts.map(|part| part.unwrap_or(first)))
}

/// The properties that matter, of a vertex, a face or an edge.
#[derive(Default)]
struct Record {
    position: [Option<f64>; 3],
    channels: [Option<f32>; 3],
    ends: [Option<f64>; 2],
    list: Option<Property>,
}

impl PropertyAccess for Record {
    fn new() -> Self {
        Self::default()
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        let number = match property {
            Property::Double(number) => Some(number),
            ref other => other.to_f32_lossy().map(f64::from),
        };
        let full = match property {
            Property::Float(_) | Property::Double(_) => 1.0,
            Property::UShort(_) => 65535.0,
            _ => 255.0,
        };
        let channel = number.map(|number| (number / full) as f32);
        match name.trim_start_matches("diffuse_") {
            "x" => self.position[0] = number,
            "y" => self.position[1] = number,
            "z" => self.position[2] = number,
            "red" | "r" => self.channels[0] = channel,
            "green" | "g" => self.channels[1] = channel,
            "blue" | "b" => self.channels[2] = channel,
            "vertex1" => self.ends[0] = number,
            "vertex2" => self.ends[1] = number,
            "vertex_indices" | "vertex_index" => self.list = Some(property),
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}
