//! Files that help a person or a debugger to read a program.

mod listing;
