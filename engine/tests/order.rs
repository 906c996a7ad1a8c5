//! `order`, held against rays cast through the faces.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use polycart_engine::{Edge, Face, Mesh, Order, Ordered, order};

fn sides(corners: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(&start, &end)| [start, end])
}

/// Adds a shape, with an edge along every side.
fn add(
    mesh: &mut Mesh,
    vertices: impl IntoIterator<Item = Vec3>,
    faces: Vec<Vec<usize>>,
    two_sided: bool,
) {
    let base = mesh.vertices.len();
    mesh.vertices.extend(vertices);
    let mut edges: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for corners in faces {
        let corners: Vec<usize> = corners.iter().map(|corner| base + corner).collect();
        for [a, b] in sides(&corners) {
            edges
                .entry([a.min(b), a.max(b)])
                .or_default()
                .push(mesh.faces.len());
        }
        mesh.faces.push(Face {
            corners,
            two_sided,
            paint: None,
        });
    }
    mesh.edges
        .extend(edges.into_iter().map(|(ends, faces)| Edge {
            ends,
            faces,
            detail: false,
        }));
}

/// A prism of radius 1 and height 2, with a marking across its top.
fn add_prism(mesh: &mut Mesh, count: usize, place: Affine3A) {
    let at = |index: usize, z: f32| {
        Quat::from_rotation_z(TAU * index as f32 / count as f32) * Vec3::new(1.0, 0.0, z)
    };
    let vertices = [1.0, -1.0]
        .into_iter()
        .flat_map(|z| (0..count).map(move |index| at(index, z)));
    let mut faces = vec![(0..count).collect(), (count..2 * count).rev().collect()];
    faces.extend(sides(&Vec::from_iter(0..count)).map(|[a, b]| vec![b, a, a + count, b + count]));
    let top = mesh.faces.len();
    add(
        mesh,
        vertices.map(|vertex| place.transform_point3(vertex)),
        faces,
        false,
    );
    let first = mesh.vertices.len();
    mesh.vertices
        .extend([-0.4, 0.4].map(|x| place.transform_point3(Vec3::new(x, x / 2.0, 1.0))));
    mesh.edges.push(Edge {
        ends: [first, first + 1],
        faces: vec![top],
        detail: true,
    });
}

fn torus(around: usize, across: usize) -> Mesh {
    let (mut vertices, mut faces) = (Vec::new(), Vec::new());
    for u in 0..around {
        for v in 0..across {
            let tube = Quat::from_rotation_y(-TAU * v as f32 / across as f32) * Vec3::X * 0.28;
            vertices.push(
                Quat::from_rotation_z(TAU * u as f32 / around as f32) * (tube + Vec3::X * 0.7),
            );
            let corners = [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)];
            faces.push(
                corners
                    .map(|(u, v)| u % around * across + v % across)
                    .to_vec(),
            );
        }
    }
    let mut mesh = Mesh::default();
    add(&mut mesh, vertices, faces, false);
    mesh
}

fn point(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

/// Prisms and two-sided triangles, thrown through one another.
fn jumble(rng: &mut Rng, prisms: usize, triangles: usize) -> Mesh {
    let mut mesh = Mesh::default();
    for _ in 0..prisms {
        let turn = Quat::from_scaled_axis(point(rng) * 3.0);
        let place = Affine3A::from_scale_rotation_translation(
            point(rng) * 0.12 + 0.22,
            turn,
            point(rng) * 0.3,
        );
        add_prism(&mut mesh, rng.usize(3..6), place);
    }
    for _ in 0..triangles {
        add(
            &mut mesh,
            [(); 3].map(|()| point(rng) * 0.57),
            vec![vec![0, 1, 2]],
            true,
        );
    }
    mesh
}

/// How far along a ray it meets the front of a face, if it does so at least `margin` inside it.
fn hit(mesh: &Mesh, face: &Face, normal: Vec3, [eye, ray]: [Vec3; 2], margin: f32) -> Option<f32> {
    let distance = normal.dot(mesh.vertices[face.corners[0]] - eye) / normal.dot(ray);
    let inside = |side: [usize; 2]| {
        let [start, end] = side.map(|corner| mesh.vertices[corner]);
        normal
            .cross(end - start)
            .normalize()
            .dot(eye + ray * distance - start)
            >= margin
    };
    (normal.dot(ray) < 0.0 && distance > 0.0 && sides(&face.corners).all(inside))
        .then_some(distance)
}

#[derive(Debug, Default)]
struct Rays {
    hits: usize,
    /// The first face drawn was not the nearest.
    misordered: usize,
    /// Two faces of one layer were met.
    overlapping: usize,
}

fn cast_rays(Ordered { mesh, root }: &Ordered, rng: &mut Rng) -> Rays {
    let normals: Vec<Vec3> = mesh.faces.iter().map(|face| mesh.normal(face)).collect();
    let mut rays = Rays::default();
    for _ in 0..60 {
        let eye = point(rng).normalize() * (0.2 + 4.0 * rng.f32());
        let layers = root.layers_from(eye);
        for _ in 0..40 {
            let ray = [eye, (point(rng) * 0.6 - eye).normalize()];
            let hits = |layer: &[usize], margin: f32| -> Vec<f32> {
                layer
                    .iter()
                    .filter_map(|&face| hit(mesh, &mesh.faces[face], normals[face], ray, margin))
                    .collect()
            };
            // The margin is about half a pixel, which the order is free to get wrong.
            let clear: Vec<Vec<f32>> = layers.iter().map(|layer| hits(layer, 0.005)).collect();
            let Some(first) = clear.iter().position(|hits| !hits.is_empty()) else {
                continue;
            };
            rays.hits += 1;
            rays.overlapping += usize::from(clear.iter().any(|hits| hits.len() > 1));
            rays.misordered += usize::from(
                clear
                    .concat()
                    .iter()
                    .any(|&later| later < clear[first][0] - 0.02),
            );
        }
    }
    rays
}

/// The share of rays for which the nearest face of one mesh is not that of the other.
fn difference(meshes: [&Mesh; 2], rng: &mut Rng) -> f32 {
    let differs = |_: &usize| {
        let eye = point(rng).normalize() * 3.0;
        let ray = [eye, (point(rng) * 0.6 - eye).normalize()];
        let [one, other] = meshes.map(|mesh| {
            let both_ways = mesh.faces.iter().flat_map(|face| {
                let normal = mesh.normal(face);
                let from_behind = [eye + ray[1] * 6.0, -ray[1]];
                let back = hit(mesh, face, normal, from_behind, 0.0).filter(|_| face.two_sided);
                [
                    hit(mesh, face, normal, ray, 0.0),
                    back.map(|distance| 6.0 - distance),
                ]
            });
            both_ways.flatten().fold(6.0, f32::min)
        });
        (one - other).abs() > 0.02
    };
    (0..500).filter(differs).count() as f32 / 500.0
}

/// Orders a mesh, and checks all that holds whether or not cuts are left out.
fn check(original: &Mesh) -> (Ordered, Rays) {
    let ordered = order(original);
    let mesh = &ordered.mesh;
    assert!(mesh.vertices.len() <= Mesh::MAX_VERTICES && mesh.faces.len() <= Mesh::MAX_FACES);
    assert!(mesh.vertices.starts_with(&original.vertices));
    assert!(difference([mesh, original], &mut Rng::with_seed(2)) < 0.003);

    let mut drawn = ordered.root.layers_from(Vec3::ZERO).concat();
    drawn.sort_unstable();
    assert_eq!(drawn, Vec::from_iter(0..mesh.faces.len()));

    for face in &mesh.faces {
        // The two sides of a sheet never show together, so each may be cut its own way.
        let others = mesh
            .faces
            .iter()
            .filter(|other| mesh.normal(other).dot(mesh.normal(face)) > -0.9999);
        let all_sides: Vec<_> = others.flat_map(|face| sides(&face.corners)).collect();
        assert!(!face.two_sided && (3..=Ordered::MAX_CORNERS).contains(&face.corners.len()));
        for [a, b] in sides(&face.corners) {
            let [start, end] = [a, b].map(|corner| mesh.vertices[corner]);
            let midway = |&&[from, to]: &&[usize; 2]| {
                let (offset, side) = (mesh.vertices[to] - start, end - start);
                let along = offset.dot(side) / side.length_squared();
                from == b && (0.01..0.99).contains(&along) && offset.distance(side * along) < 1e-6
            };
            assert_eq!(all_sides.iter().find(midway), None, "a T-junction");
        }
    }
    for edge in &mesh.edges {
        assert!(!edge.faces.is_empty());
        for face in edge.faces.iter().map(|&face| &mesh.faces[face]) {
            let normal = mesh.normal(face);
            let on_face = |end: usize| {
                hit(
                    mesh,
                    face,
                    normal,
                    [mesh.vertices[end] + normal, -normal],
                    -0.005,
                )
                .is_some()
            };
            assert!(edge.ends.iter().all(|end| if edge.detail {
                on_face(*end)
            } else {
                face.corners.contains(end)
            }));
        }
    }
    let rays = cast_rays(&ordered, &mut Rng::with_seed(1));
    assert!(rays.hits > 50, "{rays:?}");
    assert_eq!(rays.overlapping, 0);
    (ordered, rays)
}

#[test]
fn a_convex_mesh_is_one_layer_of_faces_with_few_corners() {
    let mut mesh = Mesh::default();
    add_prism(&mut mesh, 32, Affine3A::from_scale(Vec3::splat(0.7)));
    let (ordered, _) = check(&mesh);
    assert_eq!(ordered.root.layers_from(Vec3::X).len(), 1);
    assert_eq!(ordered.mesh.faces.len(), 32 + 2 * 3);
}

#[test]
fn lines_alone_are_an_empty_layer() {
    let edges = vec![Edge {
        ends: [0, 1],
        faces: Vec::new(),
        detail: false,
    }];
    let mesh = Mesh {
        vertices: vec![Vec3::X, Vec3::NEG_X],
        faces: Vec::new(),
        edges,
    };
    assert_eq!(
        order(&mesh),
        Ordered {
            mesh,
            root: Order::Layer(Vec::new())
        }
    );
}

#[test]
fn rings_need_no_cuts_and_few_layers() {
    for (around, across, most_layers) in [(8, 4, 3), (16, 8, 9)] {
        let mesh = torus(around, across);
        let (ordered, rays) = check(&mesh);
        assert_eq!((&ordered.mesh, rays.misordered), (&mesh, 0));
        let layers = ordered.root.layers_from(Vec3::X).len();
        assert!(layers <= most_layers, "{layers} layers");
    }
}

#[test]
fn a_decal_is_drawn_before_the_face_under_it() {
    let mut mesh = Mesh::default();
    for size in [0.9, 0.3] {
        let corners = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|corner| corner * size);
        add(&mut mesh, corners, vec![vec![0, 1, 2, 3]], true);
    }
    assert_eq!(check(&mesh).0.root.layers_from(Vec3::Z), [[1, 3], [0, 2]]);
}

#[test]
fn cuts_keep_every_edge_and_marking() {
    let length = |mesh: &Mesh| -> f32 {
        let ends = mesh
            .edges
            .iter()
            .map(|edge| edge.ends.map(|end| mesh.vertices[end]));
        ends.map(|[start, end]| start.distance(end)).sum()
    };
    let mut mesh = Mesh::default();
    for (face, out) in [Vec3::X, Vec3::Y].into_iter().enumerate() {
        let first = mesh.vertices.len();
        add(
            &mut mesh,
            [out, Vec3::Z, -out, -Vec3::Z],
            vec![vec![0, 1, 2, 3]],
            true,
        );
        mesh.vertices.extend([out * 0.5, out * -0.5]);
        mesh.edges.push(Edge {
            ends: [first + 4, first + 5],
            faces: vec![face],
            detail: true,
        });
    }
    let (ordered, _) = check(&mesh);
    assert!(ordered.mesh.edges.iter().filter(|edge| edge.detail).count() > 2);
    assert!(ordered.mesh.edges.iter().all(|edge| edge.faces.len() == 2));
    assert!((length(&ordered.mesh) - length(&mesh)).abs() < 1e-4);
}

#[test]
fn a_buried_shape_is_left_out() {
    let mut mesh = Mesh::default();
    add_prism(&mut mesh, 4, Affine3A::from_scale(Vec3::splat(0.7)));
    let outer = mesh.clone();
    add_prism(&mut mesh, 5, Affine3A::from_scale(Vec3::splat(0.2)));
    let (ordered, _) = check(&mesh);
    assert_eq!(
        (ordered.mesh.faces, ordered.mesh.edges),
        (outer.faces, outer.edges)
    );
}

#[test]
fn the_larger_of_two_crossing_shapes_stays_whole_behind_the_seam() {
    let mut mesh = Mesh::default();
    add_prism(&mut mesh, 4, Affine3A::from_scale(Vec3::splat(0.5)));
    add_prism(&mut mesh, 4, Affine3A::from_scale(Vec3::new(0.1, 0.1, 0.9)));
    let Ordered { mesh, .. } = check(&mesh).0;
    let down_the_axis = [Vec3::new(0.01, 0.02, 2.0), Vec3::NEG_Z];
    let hits = mesh
        .faces
        .iter()
        .filter_map(|face| hit(&mesh, face, mesh.normal(face), down_the_axis, 0.0));
    assert_eq!(hits.count(), 2);
}

#[test]
fn shapes_through_one_another_are_drawn_nearest_first() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (prisms, triangles) = (rng.usize(1..4), rng.usize(0..3));
        let mesh = jumble(rng, prisms, triangles);
        let (ordered, rays) = check(&mesh);
        assert_eq!(rays.misordered, 0, "seed {seed}");
        assert_eq!(ordered, order(&mesh), "seed {seed}");
    }
}

#[test]
fn without_room_for_cuts_the_order_still_puts_most_faults_right() {
    for seed in 0..2 {
        let mesh = jumble(&mut Rng::with_seed(seed), 13, 0);
        assert!(Ordered::has_room_for(&mesh));
        let (_, rays) = check(&mesh);
        let root = Order::Sequence(
            (0..mesh.faces.len())
                .map(|face| Order::Layer(vec![face]))
                .collect(),
        );
        let unsorted = cast_rays(&Ordered { mesh, root }, &mut Rng::with_seed(1));
        assert!(
            rays.misordered * 3 < unsorted.misordered,
            "seed {seed}: {rays:?}, {unsorted:?}"
        );
    }
}

#[test]
fn a_two_sided_face_takes_room_for_two() {
    let mut mesh = torus(16, 8);
    assert!(Ordered::has_room_for(&mesh));
    mesh.faces
        .iter_mut()
        .take(64)
        .for_each(|face| face.two_sided = true);
    assert!(!Ordered::has_room_for(&mesh));
}
