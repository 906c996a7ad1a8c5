//! glTF and GLB.

use glam::Vec3;
use meshoptimizer_rs::{Workspace, codec};
use serde_json::{Value, json};

use crate::shapes::{Shape, texture};
use crate::{assert_same_shape, assert_starts, counts, error, hues, mesh, open};

const MESHOPT: &str = "EXT_meshopt_compression";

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

    /// With its positions compressed by meshopt.
    pub fn packed(mut self) -> Self {
        let (count, scratch) = (12, &mut Workspace::default());
        let bytes = codec::encode_vertex_buffer(
            &self.buffer[..12 * count],
            count,
            12,
            Default::default(),
            scratch,
        )
        .unwrap();
        let view = self.view(&bytes);
        let mut packing = self.json["bufferViews"][view].clone();
        (packing["mode"], packing["count"], packing["byteStride"]) =
            ("ATTRIBUTES".into(), count.into(), 12.into());
        self.json["bufferViews"][0] =
            json!({"buffer": 1, "byteLength": 144, "extensions": {MESHOPT: packing}});
        self.json["buffers"] =
            json!([{}, {"uri": "gone.bin", "extensions": {MESHOPT: {"fallback": true}}}]);
        self.json["extensionsRequired"] = json!([MESHOPT]);
        self
    }

    /// The hue of its first face in `solid`.
    fn hue(&self) -> char {
        let project = open(&[("a.glb", &self.glb())], "[view]\nstyle = 'solid'").unwrap();
        assert_eq!(project.warnings, []);
        hues(&project).remove(0)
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
    assert_same_shape(&mesh("a.glb", gltf.glb()), &shape);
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
            json!(["KHR_gaussian_splatting"]),
            "the file needs the extension `KHR_gaussian_splatting`",
        ),
        (
            "asset",
            json!({"version": "1.0"}),
            "this is glTF version `1.0`",
        ),
        (
            "nodes",
            json!([{"children": [0]}]),
            "node 0 has two parents, or is its own ancestor",
        ),
        (
            "nodes",
            json!([{"mesh": "a"}]),
            "this is not valid glTF 2.0: nodes[0].mesh: ",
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

#[test]
fn what_the_specification_allows_is_read() {
    for (key, value) in [
        ("scenes", json!([{"name": "Spare"}, {"nodes": [0.0]}])),
        (
            "nodes",
            json!([{"mesh": 0, "skin": null}, {"mesh": 0, "scale": [9, 9, 9]}]),
        ),
        (
            "animations",
            json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}]}]),
        ),
        (
            "accessors",
            json!([{"bufferView": 0, "type": "VEC3", "componentType": 5126.0, "count": 1.2e1}]),
        ),
    ] {
        let mut gltf = Gltf::wedge();
        gltf.json[key] = value;
        assert_has_the_vertices_of(&gltf, Shape::wedge());
    }
    let mut glb = [&Gltf::wedge().glb()[..], b"\x04\0\0\0MORE1234"].concat();
    let length = glb.len() as u32;
    glb[8..12].copy_from_slice(&length.to_le_bytes());
    assert_same_shape(&mesh("a.vrm", glb), &Shape::wedge());
}

#[test]
fn meshopt_is_unpacked_within_the_limit() {
    let mut gltf = Gltf::wedge().packed();
    assert_has_the_vertices_of(&gltf, Shape::wedge());
    gltf.json["bufferViews"][0]["extensions"][MESHOPT]["count"] = 100_000_000.into();
    assert!(error("a.glb", gltf.glb()).ends_with("unpacks to over the limit of 512 MiB"));
}

#[test]
fn gpu_instances_are_placed_within_their_node_and_counted_first() {
    let mut gltf = Gltf::wedge();
    let attributes = json!({
        "TRANSLATION": gltf.floats("VEC3", &[[0.0; 3], [5.0, 0.0, 0.0]]),
        "ROTATION": gltf.floats("VEC4", &[[0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 0.0]]),
    });
    gltf.json["nodes"][0]["scale"] = json!([2, 1, 1]);
    gltf.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    let copy = Shape::wedge().map(|point| point * Vec3::new(-1.0, -1.0, 1.0) + Vec3::X * 5.0);
    assert_has_the_vertices_of(
        &gltf,
        Shape::wedge()
            .and(copy)
            .map(|point| point * Vec3::new(2.0, 1.0, 1.0)),
    );
    gltf.json["accessors"][1] = json!({"type": "VEC3", "componentType": 5126, "count": 1_000_001});
    assert!(error("a.glb", gltf.glb()).contains("over the limit"));
}

#[test]
fn a_sampler_repeats_clamps_or_mirrors() {
    // The texture's top row is red, then green.
    for (wrap, expected) in [(10497, "rg"), (33071, "gg"), (33648, "gr")] {
        let hue_at = |u: f32| {
            let mut gltf = Gltf::wedge().textured();
            gltf.primitive()["attributes"]["TEXCOORD_0"] =
                gltf.floats("VEC2", &[[u, 0.25]; 12]).into();
            gltf.json["textures"][0]["sampler"] = 0.into();
            gltf.json["samplers"] = json!([{"wrapS": wrap}]);
            gltf.hue()
        };
        assert_eq!(String::from_iter([1.25, 1.75].map(hue_at)), expected);
    }
}

#[test]
fn colour_may_come_from_emission_or_from_webp() {
    let mut gltf = Gltf::wedge().textured();
    let mut webp = std::io::Cursor::new(Vec::new());
    let image = image::load_from_memory(&texture()).unwrap();
    image.write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    gltf.json["images"][0]["bufferView"] = gltf.view(webp.get_ref()).into();
    gltf.json["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
    assert_eq!(gltf.hue(), 'g');
    gltf.json["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [1, 0, 0]});
    assert_eq!(gltf.hue(), 'r');
    gltf.json["materials"][0]["emissiveFactor"] = json!([1, 1, 1]);
    gltf.json["materials"][0]["emissiveTexture"] = json!({"index": 0});
    assert_eq!(gltf.hue(), 'g');
}

#[test]
fn alpha_hides_faces_only_as_its_mode_says() {
    for (mode, alpha, faces) in [
        ("OPAQUE", 0.0, 8),
        ("MASK", 0.4, 4),
        ("MASK", 0.6, 8),
        ("BLEND", 0.0, 4),
        ("BLEND", 0.4, 8),
    ] {
        let mut gltf = Gltf::wedge();
        let plain = gltf.json["meshes"][0].clone();
        gltf.primitive()["material"] = 0.into();
        gltf.json["meshes"].as_array_mut().unwrap().push(plain);
        gltf.json["materials"] = json!([{"alphaMode": mode, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, alpha]}}]);
        gltf.json["nodes"] =
            json!([{"mesh": 0, "children": [1]}, {"mesh": 1, "translation": [9, 0, 0]}]);
        assert_eq!(
            mesh("a.glb", gltf.glb()).faces.len(),
            faces,
            "{mode} {alpha}"
        );
    }
}

#[test]
fn parts_far_from_the_origin_stay_together() {
    let mut gltf = Gltf::wedge();
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    gltf.json["nodes"] = json!([
        {"mesh": 0, "translation": [6_378_137.2, 0, 0]},
        {"mesh": 0, "translation": [6_378_139.3, 0, 0]},
    ]);
    let copy = Shape::wedge().map(|point| point + Vec3::X * 2.1);
    assert_has_the_vertices_of(&gltf, Shape::wedge().and(copy));
}

#[test]
fn a_library_of_meshes_is_shown_though_it_has_a_camera() {
    let mut gltf = Gltf::wedge();
    gltf.json["nodes"] = json!([{"camera": 0}]);
    gltf.json["extensionsRequired"] = json!(["GODOT_single_root"]);
    assert_has_the_vertices_of(&gltf, Shape::wedge());
}

#[test]
fn a_later_version_is_read_unless_it_says_that_it_cannot_be() {
    let mut gltf = Gltf::wedge();
    gltf.json["asset"] = json!({"version": "2.1"});
    assert_has_the_vertices_of(&gltf, Shape::wedge());
    gltf.json["asset"] = json!({"version": "2.1", "minVersion": "2.0"});
    assert_has_the_vertices_of(&gltf, Shape::wedge());
    for (asset, version) in [
        (json!({"version": "2.3", "minVersion": "2.1"}), "2.1"),
        (json!({"version": "20.0"}), "20.0"),
    ] {
        gltf.json["asset"] = asset;
        let start = format!("a.glb: this is glTF version `{version}`");
        assert_starts(&error("a.glb", gltf.glb()), &start);
    }
}

#[test]
fn morph_targets_change_colours_and_texture_coordinates() {
    let mut gltf = Gltf::wedge().textured();
    gltf.json["meshes"][0]["weights"] = json!([0.5]);
    let leftward = gltf.floats("VEC2", &[[-1.0, 0.0]; 12]);
    gltf.primitive()["targets"] = json!([{"TEXCOORD_0": leftward}]);
    assert_eq!(gltf.hue(), 'r');

    let mut gltf = Gltf::wedge();
    gltf.primitive()["attributes"]["COLOR_0"] =
        gltf.floats("VEC4", &[[1.0, 0.0, 0.0, 1.0]; 12]).into();
    let to_green = gltf.floats("VEC3", &[[-3.0, 3.0, 0.0]; 12]);
    gltf.primitive()["targets"] = json!([{"COLOR_0": to_green}]);
    assert_eq!(gltf.hue(), 'r');
    gltf.json["nodes"][0]["weights"] = json!([1]);
    assert_eq!(gltf.hue(), 'g');
}

#[test]
fn emission_has_its_strength_and_an_unlit_material_has_none() {
    let mut gltf = Gltf::wedge();
    gltf.primitive()["material"] = 0.into();
    for (emission, extensions, hue) in [
        (0.01, json!({}), 'r'),
        (
            0.01,
            json!({"KHR_materials_emissive_strength": {"emissiveStrength": 900}}),
            'g',
        ),
        (1.0, json!({}), 'g'),
        (1.0, json!({"KHR_materials_unlit": {}}), 'r'),
    ] {
        gltf.json["materials"] = json!([{
            "pbrMetallicRoughness": {"baseColorFactor": [0.3, 0, 0, 1]},
            "emissiveFactor": [0, emission, 0],
            "extensions": extensions,
        }]);
        assert_eq!(gltf.hue(), hue, "{emission} {extensions}");
    }
}
