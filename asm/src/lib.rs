//! A 6502 assembler and linker for NES cartridges.
