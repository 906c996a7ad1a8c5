//! The switches by which a file changes the language's syntax.

/// What `.feature`, `.case`, `.linecont` and `.localchar` have chosen.
pub struct Dialect {
    pub cheap_prefix: u8,
    pub ignore_case: bool,
    pub features: Features,
}

impl Default for Dialect {
    fn default() -> Dialect {
        Dialect {
            cheap_prefix: b'@',
            ignore_case: false,
            features: Features::default(),
        }
    }
}

macro_rules! features {
    ($($name:ident),*) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Features { $(pub $name: bool),* }

        impl Features {
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            pub fn switch(&mut self, name: &str) -> Option<&mut bool> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

features! {
    addrsize, at_in_identifiers, bracket_as_indirect, c_comments, dollar_in_identifiers, dollar_is_pc,
    force_range, labels_without_colons, leading_dot_in_identifiers, line_continuations,
    long_jsr_jmp_rts, loose_char_term, loose_string_term, missing_char_term, org_per_seg, pc_assignment, string_escapes, ubiquitous_idents,
    underline_in_numbers
}
