//! Where a glTF's nodes, instances and joints are.

use glam::{DMat4, DQuat, DVec3, DVec4};

use super::accessor::Accessor;
use super::document::{Document, item};
use super::schema::Node;
use crate::formats::Cause;
use crate::parts::Part;
use crate::soup::{MAX_ELEMENTS, Refusal, Soup};

#[derive(Clone, Copy)]
pub struct Placed {
    pub to_world: DMat4,
    /// Its part of the soup, if it is in the scene that is shown.
    pub part: Option<usize>,
}

/// One for each node. Those outside the scene are placed too, since a skin may name them.
pub fn place(document: &Document, soup: &mut Soup) -> Result<Vec<Placed>, Cause> {
    let root = &document.root;
    let looped = |index| format!("node {index} has two parents, or is its own ancestor");
    let mut has_parent = vec![false; root.nodes.len()];
    for &child in root.nodes.iter().flat_map(|node| &node.children) {
        item(&root.nodes, child, "node")?;
        if std::mem::replace(&mut has_parent[child], true) {
            return Err(looped(child).into());
        }
    }
    let default = root.scene.map(|index| item(&root.scenes, index, "scene"));
    let scene = (default.transpose()?.into_iter().chain(&root.scenes))
        .find(|scene| !scene.nodes.is_empty());
    let mut is_listed = vec![scene.is_none(); root.nodes.len()];
    for &index in scene.iter().flat_map(|scene| &scene.nodes) {
        item(&root.nodes, index, "node")?;
        is_listed[index] = true;
    }

    let origin = Placed {
        to_world: DMat4::IDENTITY,
        part: None,
    };
    let tops = (0..root.nodes.len()).filter(|&index| !has_parent[index]);
    let mut pending: Vec<_> = tops.map(|index| (index, origin)).collect();
    let mut placed = vec![None; root.nodes.len()];
    while let Some((index, parent)) = pending.pop() {
        let node = &root.nodes[index];
        let part = Part {
            name: node.name.clone(),
            parent: parent.part,
            is_hidden: (node.extensions.visibility.as_ref())
                .is_some_and(|it| it.visible == Some(false)),
        };
        let own = Placed {
            to_world: parent.to_world * local_transform(node),
            part: (is_listed[index] || parent.part.is_some()).then(|| soup.add_part(part)),
        };
        placed[index] = Some(own);
        pending.extend(node.children.iter().map(|&child| (child, own)));
    }
    let reached =
        |(index, placed): (usize, Option<Placed>)| placed.ok_or_else(|| looped(index).into());
    placed.into_iter().enumerate().map(reached).collect()
}

/// In double precision, since a model on a map may be millions of metres from the origin.
fn local_transform(node: &Node) -> DMat4 {
    match &node.matrix {
        Some(columns) => DMat4::from_cols_array(columns),
        None => DMat4::from_scale_rotation_translation(
            node.scale.map_or(DVec3::ONE, DVec3::from),
            DQuat::from_vec4(DVec4::from(node.rotation).normalize_or(DVec4::W)),
            node.translation.into(),
        ),
    }
}

/// The copies of a node's mesh: one, unless it uses GPU instancing.
pub struct Instances<'a> {
    pub count: usize,
    to_world: DMat4,
    translations: Option<Accessor<'a>>,
    rotations: Option<Accessor<'a>>,
    scales: Option<Accessor<'a>>,
}

impl<'a> Instances<'a> {
    pub fn new(document: &'a Document, node: &Node, to_world: DMat4) -> Result<Self, Cause> {
        let open = |name: &str| {
            let instancing = node.extensions.instancing.as_ref();
            let index = instancing.and_then(|instancing| instancing.attributes.get(name));
            index
                .map(|&index| Accessor::new(document, index))
                .transpose()
        };
        let (translations, rotations, scales) =
            (open("TRANSLATION")?, open("ROTATION")?, open("SCALE")?);
        let given = [&translations, &rotations, &scales].into_iter().flatten();
        match given.map(|accessor| accessor.count).max().unwrap_or(1) {
            count @ ..=MAX_ELEMENTS => Ok(Self {
                count,
                to_world,
                translations,
                rotations,
                scales,
            }),
            _ => Err(Refusal::TooLarge.into()),
        }
    }

    pub fn to_world(&self, index: usize) -> Result<DMat4, Cause> {
        fn row<const N: usize>(
            of: &Option<Accessor>,
            index: usize,
            default: f64,
        ) -> Result<[f64; N], Cause> {
            of.as_ref()
                .map_or(Ok([default; N]), |accessor| accessor.get(index))
        }
        let rotation = DVec4::from(row(&self.rotations, index, 0.0)?).normalize_or(DVec4::W);
        let own = DMat4::from_scale_rotation_translation(
            DVec3::from(row(&self.scales, index, 1.0)?),
            DQuat::from_vec4(rotation),
            DVec3::from(row(&self.translations, index, 0.0)?),
        );
        Ok(self.to_world * own)
    }
}

/// For each joint of a skin, the transform from the mesh as it is stored to the world.
pub fn joints(document: &Document, skin: usize, nodes: &[Placed]) -> Result<Vec<DMat4>, Cause> {
    let skin = item(&document.root.skins, skin, "skin")?;
    let inverse_binds = (skin.inverse_bind_matrices)
        .map(|index| Accessor::new(document, index))
        .transpose()?;
    let joint = |(number, &node): (usize, &usize)| {
        let to_world = item(nodes, node, "node")?.to_world;
        Ok(match &inverse_binds {
            Some(matrices) => to_world * DMat4::from_cols_array(&matrices.get(number)?),
            None => to_world,
        })
    };
    skin.joints.iter().enumerate().map(joint).collect()
}
