//! Turns 3D models into NES cartridges.
