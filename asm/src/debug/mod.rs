//! Files that help a person or a debugger to read a program.

mod debug_info;
mod labels;
mod listing;
mod map;
mod name_lists;
mod text;
