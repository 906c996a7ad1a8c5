//! A real-time 3D engine for the NES, and the compiler from a scene to a ROM.
