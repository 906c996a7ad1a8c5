//! glTF and GLB.

use glam::Vec3;
use serde_json::{Value, json};

use crate::shapes::{Shape, texture};
use crate::{assert_starts, counts, error, mesh, open, volume};

pub struct Gltf {
    json: Value,
    buffer: Vec<u8>,
}

impl Gltf {
    /// One node with one mesh, whose vertices are given Z up.
    pub fn new(points: &[Vec3]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [], "bufferViews": [], "buffers": [{"byteLength": 0}],
        });
        let mut gltf = Self {
            json,
            buffer: Vec::new(),
        };
        gltf.floats(
            "VEC3",
            &points
                .iter()
                .map(|point| [point.x, point.z, -point.y])
                .collect::<Vec<_>>(),
        );
        gltf
    }

    pub fn wedge() -> Self {
        Self::new(&Shape::wedge().0.concat())
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        views
            .push(json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()}));
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        views.len() - 1
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        let accessors = self.json["accessors"].as_array_mut().unwrap();
        accessors.push(
            json!({"bufferView": view, "type": kind, "componentType": component, "count": count}),
        );
        accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, kind: &str, rows: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> = rows
            .as_flattened()
            .iter()
            .flat_map(|number| number.to_le_bytes())
            .collect();
        self.accessor(kind, 5126, rows.len(), &bytes)
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Every face lies on the texture's green pixel.
    pub fn textured(mut self) -> Self {
        self.primitive()["attributes"]["TEXCOORD_0"] =
            self.floats("VEC2", &[[0.75, 0.25]; 12]).into();
        self.primitive()["material"] = 0.into();
        self.json["materials"] =
            json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
        self.json["textures"] = json!([{"source": 0}]);
        self.json["images"] =
            json!([{"bufferView": self.view(&texture()), "mimeType": "image/png"}]);
        self
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let whole = length(28 + json.len() + self.buffer.len());
        let chunks = [
            &length(json.len())[..],
            b"JSON",
            &json,
            &length(self.buffer.len()),
            b"BIN\0",
            &self.buffer,
        ];
        [&b"glTF\x02\0\0\0"[..], &whole, &chunks.concat()].concat()
    }
}

#[track_caller]
fn assert_has_the_vertices_of(gltf: &Gltf, shape: Shape) {
    let (found, expected) = (mesh("a.glb", gltf.glb()), mesh("a.obj", shape.obj()));
    assert_eq!(counts(&found), counts(&expected));
    for vertex in &expected.vertices {
        assert!(
            found
                .vertices
                .iter()
                .any(|other| other.abs_diff_eq(*vertex, 1e-4)),
            "{vertex}"
        );
    }
    assert!((volume(&found) - volume(&expected)).abs() < 1e-3);
}

#[test]
fn a_buffer_may_be_inside_beside_or_in_a_uri() {
    let mut gltf = Gltf::wedge();
    let expected = mesh("a.obj", Shape::wedge().obj());
    assert_eq!(mesh("a.glb", gltf.glb()), expected);

    let escaped: String = gltf
        .buffer
        .iter()
        .map(|byte| format!("%{byte:02X}"))
        .collect();
    gltf.json["buffers"][0]["uri"] = format!("data:application/octet-stream,{escaped}").into();
    assert_eq!(mesh("a.gltf", format!("\u{FEFF}{}", gltf.json)), expected);

    gltf.json["buffers"][0]["uri"] = "my%20caf%C3%A9.bin".into();
    let text = gltf.json.to_string();
    let project = open(
        &[
            ("in/a.gltf", text.as_bytes()),
            ("in/my café.bin", &gltf.buffer),
        ],
        "",
    );
    assert_eq!(project.unwrap().cart.models[0].mesh, expected);
    assert_starts(
        &error("a.gltf", text),
        "a.gltf: buffer 0: cannot read my café.bin",
    );
}

#[test]
fn nodes_place_and_mirror_instances_with_or_without_a_scene() {
    let mut gltf = Gltf::wedge();
    gltf.json["nodes"] = json!([
        {"children": [1, 2], "rotation": [0, 1, 0, 0]},
        {"mesh": 0, "translation": [0, 9, 0], "scale": [-2, 1, 1]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1]},
    ]);
    let one = Shape::wedge().map(|point| point * Vec3::new(-2.0, 1.0, 1.0) + Vec3::Z * 9.0);
    let both = one
        .and(Shape::wedge().map(|point| point + Vec3::X * 5.0))
        .map(|point| point * Vec3::new(-1.0, -1.0, 1.0));
    assert_has_the_vertices_of(&gltf, both.clone());
    gltf.json["scenes"] = json!([]);
    assert_has_the_vertices_of(&gltf, both);
}

#[test]
fn every_mode_is_read() {
    let square = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y];
    for (mode, indices, expected) in [
        (1, [0, 1, 2, 3], [4, 2, 0]),
        (2, [0, 1, 2, 3], [4, 4, 0]),
        (3, [0, 1, 2, 3], [4, 3, 0]),
        (5, [0, 1, 3, 2], [4, 4, 1]),
        (6, [0, 1, 2, 3], [4, 4, 1]),
    ] {
        let mut gltf = Gltf::new(&square);
        gltf.primitive()["indices"] = gltf.accessor("SCALAR", 5121, 4, &indices).into();
        gltf.primitive()["mode"] = mode.into();
        assert_eq!(counts(&mesh("a.glb", gltf.glb())), expected, "mode {mode}");
    }
}

#[test]
fn quantised_positions_are_read() {
    let mut gltf = Gltf::wedge();
    let rows = Shape::wedge()
        .0
        .concat()
        .into_iter()
        .flat_map(|point| [point.x, point.z, -point.y, 9.0]);
    let bytes: Vec<u8> = rows.map(|number| number as i8 as u8).collect();
    gltf.primitive()["attributes"]["POSITION"] = gltf.accessor("VEC3", 5120, 12, &bytes).into();
    gltf.json["bufferViews"][1]["byteStride"] = 4.into();
    gltf.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_has_the_vertices_of(&gltf, Shape::wedge());
}

#[test]
fn sparse_morphs_and_skins_pose_the_mesh() {
    let mut gltf = Gltf::wedge();
    let (tips, moves) = (
        gltf.view(&[5, 7, 11]),
        gltf.floats("VEC3", &[[0.0, 4.0, 0.0]; 3]) + 1,
    );
    gltf.json["accessors"][1] = json!({"type": "VEC3", "componentType": 5126, "count": 12, "sparse": {
        "count": 3, "indices": {"bufferView": tips, "componentType": 5121}, "values": {"bufferView": moves},
    }});
    gltf.primitive()["targets"] = json!([{"POSITION": 1}]);
    gltf.json["meshes"][0]["weights"] = json!([0.5]);
    assert_has_the_vertices_of(
        &gltf,
        Shape::wedge().map(|point| point * Vec3::new(1.0, 1.0, 1.5)),
    );

    gltf.primitive()["attributes"]["JOINTS_0"] = gltf.accessor("VEC4", 5121, 12, &[0; 48]).into();
    gltf.primitive()["attributes"]["WEIGHTS_0"] =
        gltf.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0]; 12]).into();
    gltf.json["skins"] = json!([{"joints": [1]}]);
    gltf.json["nodes"] = json!([{"mesh": 0, "skin": 0, "children": [1]}, {"scale": [3, 1, 1]}]);
    assert_has_the_vertices_of(
        &gltf,
        Shape::wedge().map(|point| point * Vec3::new(3.0, 1.0, 1.5)),
    );
}

#[test]
fn a_texture_gives_the_colour_and_a_missing_one_a_warning() {
    let hue = |gltf: &Gltf| {
        let project = open(&[("a.glb", &gltf.glb())], "").unwrap();
        (
            project.cart.scenes[0].view.palette[1],
            project.warnings.len(),
        )
    };
    let mut gltf = Gltf::wedge().textured();
    assert_eq!(hue(&gltf), (0x0A, 0));
    gltf.json["extensionsRequired"] = json!(["KHR_texture_transform"]);
    gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": {"offset": [-0.5, 0]}});
    assert_eq!(hue(&gltf), (0x06, 0));
    gltf.json["images"][0] = json!({"uri": "gone.png"});
    assert_eq!(hue(&gltf), (0x01, 1));
    gltf.json["textures"][0] = json!({});
    assert_eq!(hue(&gltf), (0x01, 1));
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    for (key, value, message) in [
        (
            "extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "the file needs Draco compression",
        ),
        (
            "extensionsUsed",
            json!(["EXT_mesh_gpu_instancing"]),
            "the file needs GPU instancing",
        ),
        (
            "nodes",
            json!([{"children": [0]}]),
            "node 0 has two parents, or is its own ancestor",
        ),
        ("nodes", json!([{"mesh": 7}]), "there is no mesh 7"),
        (
            "accessors",
            json!([{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 13}]),
            "mesh 0, primitive 0: accessor 0 claims 13 elements, but its buffer view holds 12",
        ),
        (
            "accessors",
            json!([{"type": "VEC3", "componentType": 5126, "count": 4_000_000_000u32}]),
            "mesh 0, primitive 0: the model is over the limit",
        ),
    ] {
        let mut gltf = Gltf::wedge();
        gltf.json[key] = value;
        assert_starts(&error("a.glb", gltf.glb()), &format!("a.glb: {message}"));
    }
    assert_starts(
        &error("a.gltf", "{\n\"asset\": {"),
        "a.gltf:2: this is not valid glTF 2.0",
    );
    let glb = Gltf::wedge().glb();
    assert_starts(
        &error("a.glb", &glb[..glb.len() - 1]),
        "a.glb: the GLB is cut short",
    );
}
