//! Wavefront OBJ.

use std::error::Error;
use std::path::Path;

use glam::DVec3;

use crate::import::soup::Soup;
use crate::input::{self, Inputs, Problem};

pub fn read(path: &Path, bytes: &[u8], _inputs: &mut Inputs) -> Result<Soup, Problem> {
    let mut soup = Soup::default();
    for (index, line) in input::text(bytes).lines().enumerate() {
        statement(&mut soup, line).map_err(|cause| Problem::at_line(path, index + 1, cause))?;
    }
    Ok(soup)
}

fn statement(soup: &mut Soup, line: &str) -> Result<(), Box<dyn Error>> {
    let mut words = line
        .split_whitespace()
        .take_while(|word| !word.starts_with('#'));
    match words.next() {
        Some("v") => {
            let numbers = words.map(str::parse).collect::<Result<Vec<f64>, _>>()?;
            let position = numbers
                .first_chunk()
                .ok_or("a vertex needs three numbers")?;
            soup.add_vertex(DVec3::from_array(*position))?;
        }
        Some(keyword @ ("f" | "l")) => {
            let count = soup.positions().len();
            let corners = words
                .map(|word| vertex(word, count))
                .collect::<Result<Vec<_>, _>>()?;
            match keyword {
                "f" => soup.add_polygon(&corners, None)?,
                _ => soup.add_polyline(&corners)?,
            }
        }
        _ => {}
    }
    Ok(())
}

fn vertex(word: &str, count: usize) -> Result<usize, String> {
    let index = match word.split('/').next().unwrap_or_default().parse::<isize>() {
        Ok(number @ 1..) => Some(number as usize - 1),
        Ok(number) => count.checked_add_signed(number),
        Err(_) => None,
    };
    index
        .filter(|&index| index < count)
        .ok_or_else(|| format!("`{word}` is not one of the {count} vertices so far"))
}
