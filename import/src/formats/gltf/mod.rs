//! glTF 2.0 and GLB. The `gltf` crate is not used: it refuses some valid files, panics on damaged
//! ones, and reads no compressed or quantised mesh.

mod accessor;
mod attribute;
mod compression;
mod document;
mod material;
mod nodes;
mod primitive;
mod schema;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use glam::DMat4;

use self::document::{Document, item};
use self::material::Images;
use self::nodes::{Instances, Placed};
use self::primitive::{Pose, Primitive};
use self::schema::Node;
use super::Cause;
use crate::input::{Inputs, Problem};
use crate::parts::Part;
use crate::soup::{MAX_ELEMENTS, Refusal, Soup};

pub fn read(path: &Path, bytes: &[u8], inputs: &mut Inputs) -> Result<Soup, Problem> {
    let document = Document::open(path, bytes, inputs)?;
    read_scene(&document, inputs).map_err(|cause| Problem::in_file(path, cause))
}

fn read_scene(document: &Document, inputs: &mut Inputs) -> Result<Soup, Cause> {
    let root = &document.root;
    let mut soup = Soup::default();
    let placed = nodes::place(document, &mut soup)?;
    // A file in which no node has a mesh is a library of meshes, and shows them all.
    let is_library = root.nodes.iter().all(|node| node.mesh.is_none());
    let loose: Vec<Node> = (0..root.meshes.len())
        .filter(|_| is_library)
        .map(|mesh| Node {
            mesh: Some(mesh),
            ..Node::default()
        })
        .collect();
    let origin = Placed {
        to_world: DMat4::IDENTITY,
        part: Some(0),
    };
    let nodes = (root.nodes.iter().zip(&placed)).chain(loose.iter().map(|node| (node, &origin)));

    let mut images = Images::default();
    let mut skins: BTreeMap<usize, Vec<DMat4>> = BTreeMap::new();
    // An empty primitive counts as one element, so that a file cannot ask for endless idle work.
    let mut elements = 0usize;
    for (node, place) in nodes {
        let Some((index, part)) = node.mesh.zip(place.part) else {
            continue;
        };
        let mesh = item(&root.meshes, index, "mesh")?;
        let part = soup.add_part(Part::within(part, &mesh.name));
        let instances = Instances::new(document, node, place.to_world)?;
        let pose = Pose {
            joints: match node.skin.map(|skin| (skin, skins.entry(skin))) {
                None => &[],
                Some((_, Entry::Occupied(known))) => known.into_mut(),
                Some((skin, Entry::Vacant(new))) => {
                    new.insert(nodes::joints(document, skin, &placed)?)
                }
            },
            morph_weights: node.weights.as_ref().unwrap_or(&mesh.weights),
        };
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            let mut add = || -> Result<(), Cause> {
                let dressing = images.dressing(document, primitive.material, inputs)?;
                soup.current_part = soup.add_part(Part::within(part, &dressing.name));
                let primitive = Primitive::open(document, primitive, &pose, dressing)?;
                let each = primitive.as_ref().map_or(0, Primitive::elements).max(1);
                elements = elements.saturating_add(each.saturating_mul(instances.count.max(1)));
                if elements > MAX_ELEMENTS {
                    return Err(Refusal::TooLarge.into());
                }
                let Some(primitive) = primitive else {
                    return Ok(());
                };
                (0..instances.count)
                    .try_for_each(|copy| primitive.add_to(&mut soup, instances.to_world(copy)?))
            };
            add().map_err(|cause| format!("mesh {index}, primitive {number}: {cause}"))?;
        }
    }
    Ok(soup)
}
