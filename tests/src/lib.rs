//! End-to-end tests of polycart.
