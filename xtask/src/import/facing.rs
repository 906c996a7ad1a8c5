//! Which way each triangle faces.

use super::surface::{Beyond, Surface};

/// Triangles joined side to side.
struct Shell {
    triangles: Vec<usize>,
    closed: bool,
}

/// Winds every shell one way, and a closed one outward. An open one becomes two-sided.
pub fn turn_outward(surface: &mut Surface) {
    for shell in wind_consistently(surface) {
        let volume = |&index: &usize| {
            let [a, b, c] = surface.points(&surface.triangles[index]);
            a.dot(b.cross(c))
        };
        let inside_out = shell.closed && shell.triangles.iter().map(volume).sum::<f64>() < 0.0;
        for &index in &shell.triangles {
            surface.triangles[index].two_sided = !shell.closed;
            if inside_out {
                surface.triangles[index].flip();
            }
        }
    }
}

fn wind_consistently(surface: &mut Surface) -> Vec<Shell> {
    let neighbours = surface.neighbours();
    let mut flipped: Vec<Option<bool>> = vec![None; surface.triangles.len()];
    let mut shells = Vec::new();
    for seed in 0..surface.triangles.len() {
        if flipped[seed].is_some() {
            continue;
        }
        flipped[seed] = Some(false);
        let mut shell = Shell {
            triangles: vec![seed],
            closed: true,
        };
        let mut visited = 0;
        while let Some(&index) = shell.triangles.get(visited) {
            visited += 1;
            for (side, beyond) in surface.triangles[index]
                .sides()
                .into_iter()
                .zip(neighbours[index])
            {
                let Beyond::Triangle(other) = beyond else {
                    shell.closed = false;
                    continue;
                };
                let disagrees = surface.triangles[other].sides().contains(&side);
                let flip = flipped[index].map(|flipped| flipped != disagrees);
                if flipped[other].is_none() {
                    flipped[other] = flip;
                    shell.triangles.push(other);
                }
                // A surface with only one side, like a Möbius strip, has no inside.
                shell.closed &= flipped[other] == flip;
            }
        }
        shells.push(shell);
    }
    for (triangle, flipped) in surface.triangles.iter_mut().zip(flipped) {
        if flipped == Some(true) {
            triangle.flip();
        }
    }
    shells
}
