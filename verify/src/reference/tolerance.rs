//! All that a picture is forgiven. `docs/testing.md` lists the same.

/// How many pixels anything may be from its place, along each axis. In `blocks`, a block is added.
pub const TOLERANCE: u8 = 3;

// The engine takes some decisions by a threshold, and rounding can put it on either side.

/// Of the angle to the light, for a face's shade. Also of the angle to the camera, for whether a
/// face shows that is narrower than the tolerance.
pub const COSINE: f64 = 0.04;

/// In pixels, for an object's level of detail. Its width is then within the tolerance.
pub const RADIUS: f64 = TOLERANCE as f64 / 2.0;

/// In spacings, for whether a mark is among those that are drawn.
pub const MARK_SPACINGS: f64 = 0.1;
