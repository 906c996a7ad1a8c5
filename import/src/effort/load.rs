//! The work of one picture, as a few counts.

/// Declares `Load`, with its fields' names and values as arrays too.
macro_rules! load {
    ($($(#[$note:meta])* $term:ident,)*) => {
        #[derive(Default)]
        pub struct Load {
            $($(#[$note])* pub(super) $term: f32,)*
        }

        impl Load {
            pub const TERMS: [&str; [$(stringify!($term)),*].len()] = [$(stringify!($term)),*];

            /// One for each of [`Load::TERMS`].
            pub fn counts(&self) -> [f32; Self::TERMS.len()] {
                [$(self.$term),*]
            }
        }
    };
}

load! {
    /// Always 1.
    picture,
    /// Those of the whole mesh.
    vertex,
    face,
    /// Faces that are turned to the camera.
    shown,
    /// The same, if the mesh is too large for the engine to unroll its loops.
    looped,
    layer,
    /// The edges of filled faces, the cells that each crosses, and the cells of each layer that any does.
    edge,
    edge_step,
    edge_cell,
    /// Those last cells, where an earlier layer has drawn too.
    overlap,
    /// Lines, and the cells that each crosses.
    line,
    line_step,
    /// The cells that anything has crossed, which must be uploaded.
    tile,
}

impl Load {
    /// `costs` has the cycles for each term.
    pub fn cycles(&self, costs: &[f32; Self::TERMS.len()]) -> f32 {
        (self.counts().iter().zip(costs))
            .map(|(count, cost)| count * cost)
            .sum()
    }
}
