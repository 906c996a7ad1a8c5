//! Faces that have colours of their own, and are lit within them.

use anyhow::Result;
use polycart_engine::{Paint, Shade};
use polycart_tests::Sample;

#[test]
fn every_paint_is_lit_as_the_reference_lights_it() -> Result<()> {
    let paints = Shade::ALL.into_iter().flat_map(|darkest| {
        let lighter = Shade::ALL[darkest as usize..].iter();
        lighter.map(move |&lightest| Some(Paint { darkest, lightest }))
    });
    let paints = Vec::from_iter(paints.chain([None]));
    for style in ["solid", "blocks"] {
        // The cube's shading is unrolled, and a stretched object's is worked out afresh.
        let scene = |keys| format!("[[scene]]\nobject = [{{ {keys}, spin = [70, 30, 110] }}]\n");
        let scenes = [
            "model = 'cube.obj'",
            "model = 'flint.obj'",
            "model = 'flint.obj', scale = [1, 0.5, 1]",
        ];
        let manifest = format!("view.style = '{style}'\n{}", scenes.map(scene).concat());
        let mut sample = Sample::new(format!("paint-{style}"), manifest)?;
        let faces = sample
            .cart
            .models
            .iter_mut()
            .flat_map(|it| &mut it.mesh.faces);
        for (face, paint) in faces.zip(paints.iter().cycle()) {
            face.paint = *paint;
        }
        sample.rom = polycart_engine::compile(&sample.cart)?;
        sample.check_scenes(8)?;
    }
    Ok(())
}
