//! The lookup tables, tiles and colours in a polycart ROM.
