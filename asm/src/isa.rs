//! The NMOS 6502's instruction set: encodings, sizes and cycle counts.

use std::fmt;
use std::sync::LazyLock;

/// How an instruction finds its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// `inx`
    Implied,
    /// `asl a`
    Accumulator,
    /// `lda #value`
    Immediate,
    /// `lda zp`
    ZeroPage,
    /// `lda zp,x`
    ZeroPageX,
    /// `ldx zp,y`
    ZeroPageY,
    /// `lda abs`
    Absolute,
    /// `lda abs,x`
    AbsoluteX,
    /// `lda abs,y`
    AbsoluteY,
    /// `lda (zp,x)`
    IndirectX,
    /// `lda (zp),y`
    IndirectY,
    /// `jmp (abs)`
    Indirect,
    /// `bne label`
    Relative,
}

impl Mode {
    /// Every mode, in the order of the opcode table's columns.
    pub const ALL: [Mode; 13] = {
        use Mode::*;
        [
            Implied,
            Accumulator,
            Immediate,
            ZeroPage,
            ZeroPageX,
            ZeroPageY,
            Absolute,
            AbsoluteX,
            AbsoluteY,
            IndirectX,
            IndirectY,
            Indirect,
            Relative,
        ]
    };

    /// The number of bytes that follow the opcode.
    pub fn operand_len(self) -> usize {
        match self {
            Mode::Implied | Mode::Accumulator => 0,
            Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY | Mode::Indirect => 2,
            _ => 1,
        }
    }

    /// The mode that does the same with a one-byte address.
    pub(crate) fn in_zero_page(self) -> Option<Mode> {
        match self {
            Mode::Absolute => Some(Mode::ZeroPage),
            Mode::AbsoluteX => Some(Mode::ZeroPageX),
            Mode::AbsoluteY => Some(Mode::ZeroPageY),
            _ => None,
        }
    }

    /// What is written before and after the operand.
    pub(crate) fn punctuation(self) -> (&'static str, &'static str) {
        match self {
            Mode::Implied | Mode::ZeroPage | Mode::Absolute | Mode::Relative => ("", ""),
            Mode::Accumulator => ("a", ""),
            Mode::Immediate => ("#", ""),
            Mode::ZeroPageX | Mode::AbsoluteX => ("", ",x"),
            Mode::ZeroPageY | Mode::AbsoluteY => ("", ",y"),
            Mode::IndirectX => ("(", ",x)"),
            Mode::IndirectY => ("(", "),y"),
            Mode::Indirect => ("(", ")"),
        }
    }
}

/// Shows the mode as it is written, such as `(zp),y`.
impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let operand = match self {
            Mode::Implied | Mode::Accumulator => "",
            Mode::Immediate => "value",
            Mode::Relative => "label",
            _ if self.operand_len() == 1 => "zp",
            _ => "abs",
        };
        let (before, after) = self.punctuation();
        write!(f, "{before}{operand}{after}")
    }
}

macro_rules! cell {
    (__) => {
        None
    };
    ($byte:literal) => {
        Some($byte)
    };
}

macro_rules! opcode_table {
    ($($variant:ident $name:literal [$($byte:tt)*])*) => {
        /// An instruction's name. The unofficial ones are spelt as in ca65.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Mnemonic { $(#[doc = concat!("`", $name, "`")] $variant),* }

        impl Mnemonic {
            /// Every mnemonic, the official ones first.
            pub const ALL: &[Mnemonic] = &[$(Mnemonic::$variant),*];

            /// The name in lower case.
            pub fn name(self) -> &'static str {
                match self { $(Mnemonic::$variant => $name),* }
            }

            /// The mnemonic with this name, in any case.
            pub fn from_name(name: &[u8]) -> Option<Mnemonic> {
                let name = <[u8; 3]>::try_from(name).ok()?.map(|c| c.to_ascii_lowercase());
                match str::from_utf8(&name).ok()? {
                    $($name => Some(Mnemonic::$variant),)*
                    _ => None,
                }
            }
        }

        static OPCODES: &[[Option<u8>; 13]] = &[$([$(cell!($byte)),*]),*];
    };
}

opcode_table! {
    //         impl a    #    zp   zp,x zp,y abs  abs,x abs,y (,x) (),y (abs) branch
    Adc "adc" [__   __   0x69 0x65 0x75 __   0x6D 0x7D 0x79 0x61 0x71 __   __]
    And "and" [__   __   0x29 0x25 0x35 __   0x2D 0x3D 0x39 0x21 0x31 __   __]
    Asl "asl" [__   0x0A __   0x06 0x16 __   0x0E 0x1E __   __   __   __   __]
    Bcc "bcc" [__   __   __   __   __   __   __   __   __   __   __   __   0x90]
    Bcs "bcs" [__   __   __   __   __   __   __   __   __   __   __   __   0xB0]
    Beq "beq" [__   __   __   __   __   __   __   __   __   __   __   __   0xF0]
    Bit "bit" [__   __   __   0x24 __   __   0x2C __   __   __   __   __   __]
    Bmi "bmi" [__   __   __   __   __   __   __   __   __   __   __   __   0x30]
    Bne "bne" [__   __   __   __   __   __   __   __   __   __   __   __   0xD0]
    Bpl "bpl" [__   __   __   __   __   __   __   __   __   __   __   __   0x10]
    Brk "brk" [0x00 __   __   __   __   __   __   __   __   __   __   __   __]
    Bvc "bvc" [__   __   __   __   __   __   __   __   __   __   __   __   0x50]
    Bvs "bvs" [__   __   __   __   __   __   __   __   __   __   __   __   0x70]
    Clc "clc" [0x18 __   __   __   __   __   __   __   __   __   __   __   __]
    Cld "cld" [0xD8 __   __   __   __   __   __   __   __   __   __   __   __]
    Cli "cli" [0x58 __   __   __   __   __   __   __   __   __   __   __   __]
    Clv "clv" [0xB8 __   __   __   __   __   __   __   __   __   __   __   __]
    Cmp "cmp" [__   __   0xC9 0xC5 0xD5 __   0xCD 0xDD 0xD9 0xC1 0xD1 __   __]
    Cpx "cpx" [__   __   0xE0 0xE4 __   __   0xEC __   __   __   __   __   __]
    Cpy "cpy" [__   __   0xC0 0xC4 __   __   0xCC __   __   __   __   __   __]
    Dec "dec" [__   __   __   0xC6 0xD6 __   0xCE 0xDE __   __   __   __   __]
    Dex "dex" [0xCA __   __   __   __   __   __   __   __   __   __   __   __]
    Dey "dey" [0x88 __   __   __   __   __   __   __   __   __   __   __   __]
    Eor "eor" [__   __   0x49 0x45 0x55 __   0x4D 0x5D 0x59 0x41 0x51 __   __]
    Inc "inc" [__   __   __   0xE6 0xF6 __   0xEE 0xFE __   __   __   __   __]
    Inx "inx" [0xE8 __   __   __   __   __   __   __   __   __   __   __   __]
    Iny "iny" [0xC8 __   __   __   __   __   __   __   __   __   __   __   __]
    Jmp "jmp" [__   __   __   __   __   __   0x4C __   __   __   __   0x6C __]
    Jsr "jsr" [__   __   __   __   __   __   0x20 __   __   __   __   __   __]
    Lda "lda" [__   __   0xA9 0xA5 0xB5 __   0xAD 0xBD 0xB9 0xA1 0xB1 __   __]
    Ldx "ldx" [__   __   0xA2 0xA6 __   0xB6 0xAE __   0xBE __   __   __   __]
    Ldy "ldy" [__   __   0xA0 0xA4 0xB4 __   0xAC 0xBC __   __   __   __   __]
    Lsr "lsr" [__   0x4A __   0x46 0x56 __   0x4E 0x5E __   __   __   __   __]
    Nop "nop" [0xEA __   0x80 0x04 0x14 __   0x0C 0x1C __   __   __   __   __]
    Ora "ora" [__   __   0x09 0x05 0x15 __   0x0D 0x1D 0x19 0x01 0x11 __   __]
    Pha "pha" [0x48 __   __   __   __   __   __   __   __   __   __   __   __]
    Php "php" [0x08 __   __   __   __   __   __   __   __   __   __   __   __]
    Pla "pla" [0x68 __   __   __   __   __   __   __   __   __   __   __   __]
    Plp "plp" [0x28 __   __   __   __   __   __   __   __   __   __   __   __]
    Rol "rol" [__   0x2A __   0x26 0x36 __   0x2E 0x3E __   __   __   __   __]
    Ror "ror" [__   0x6A __   0x66 0x76 __   0x6E 0x7E __   __   __   __   __]
    Rti "rti" [0x40 __   __   __   __   __   __   __   __   __   __   __   __]
    Rts "rts" [0x60 __   __   __   __   __   __   __   __   __   __   __   __]
    Sbc "sbc" [__   __   0xE9 0xE5 0xF5 __   0xED 0xFD 0xF9 0xE1 0xF1 __   __]
    Sec "sec" [0x38 __   __   __   __   __   __   __   __   __   __   __   __]
    Sed "sed" [0xF8 __   __   __   __   __   __   __   __   __   __   __   __]
    Sei "sei" [0x78 __   __   __   __   __   __   __   __   __   __   __   __]
    Sta "sta" [__   __   __   0x85 0x95 __   0x8D 0x9D 0x99 0x81 0x91 __   __]
    Stx "stx" [__   __   __   0x86 __   0x96 0x8E __   __   __   __   __   __]
    Sty "sty" [__   __   __   0x84 0x94 __   0x8C __   __   __   __   __   __]
    Tax "tax" [0xAA __   __   __   __   __   __   __   __   __   __   __   __]
    Tay "tay" [0xA8 __   __   __   __   __   __   __   __   __   __   __   __]
    Tsx "tsx" [0xBA __   __   __   __   __   __   __   __   __   __   __   __]
    Txa "txa" [0x8A __   __   __   __   __   __   __   __   __   __   __   __]
    Txs "txs" [0x9A __   __   __   __   __   __   __   __   __   __   __   __]
    Tya "tya" [0x98 __   __   __   __   __   __   __   __   __   __   __   __]
    // Unofficial, from here on.
    Alr "alr" [__   __   0x4B __   __   __   __   __   __   __   __   __   __]
    Anc "anc" [__   __   0x0B __   __   __   __   __   __   __   __   __   __]
    Ane "ane" [__   __   0x8B __   __   __   __   __   __   __   __   __   __]
    Arr "arr" [__   __   0x6B __   __   __   __   __   __   __   __   __   __]
    Axs "axs" [__   __   0xCB __   __   __   __   __   __   __   __   __   __]
    Dcp "dcp" [__   __   __   0xC7 0xD7 __   0xCF 0xDF 0xDB 0xC3 0xD3 __   __]
    Isc "isc" [__   __   __   0xE7 0xF7 __   0xEF 0xFF 0xFB 0xE3 0xF3 __   __]
    Jam "jam" [0x02 __   __   __   __   __   __   __   __   __   __   __   __]
    Las "las" [__   __   __   __   __   __   __   __   0xBB __   __   __   __]
    Lax "lax" [__   __   0xAB 0xA7 __   0xB7 0xAF __   0xBF 0xA3 0xB3 __   __]
    Rla "rla" [__   __   __   0x27 0x37 __   0x2F 0x3F 0x3B 0x23 0x33 __   __]
    Rra "rra" [__   __   __   0x67 0x77 __   0x6F 0x7F 0x7B 0x63 0x73 __   __]
    Sax "sax" [__   __   __   0x87 __   0x97 0x8F __   __   0x83 __   __   __]
    Sha "sha" [__   __   __   __   __   __   __   __   0x9F __   0x93 __   __]
    Shx "shx" [__   __   __   __   __   __   __   __   0x9E __   __   __   __]
    Shy "shy" [__   __   __   __   __   __   __   0x9C __   __   __   __   __]
    Slo "slo" [__   __   __   0x07 0x17 __   0x0F 0x1F 0x1B 0x03 0x13 __   __]
    Sre "sre" [__   __   __   0x47 0x57 __   0x4F 0x5F 0x5B 0x43 0x53 __   __]
    Tas "tas" [__   __   __   __   __   __   __   __   0x9B __   __   __   __]
}

impl Mnemonic {
    /// The instruction's encoding in `mode`, if it has that mode.
    pub fn opcode(self, mode: Mode) -> Option<Opcode> {
        let byte = OPCODES[self as usize][mode as usize]?;
        Some(Opcode {
            mnemonic: self,
            mode,
            byte,
        })
    }

    /// The instruction's encodings in all of its modes.
    pub fn opcodes(self) -> impl Iterator<Item = Opcode> {
        Mode::ALL
            .into_iter()
            .filter_map(move |mode| self.opcode(mode))
    }

    /// Whether MOS documented it.
    pub fn is_official(self) -> bool {
        self as usize <= Mnemonic::Tya as usize
    }

    /// For a branch, the one that is taken exactly when this one is not.
    pub fn opposite_branch(self) -> Option<Mnemonic> {
        use Mnemonic::*;
        [(Bcc, Bcs), (Beq, Bne), (Bmi, Bpl), (Bvc, Bvs)]
            .into_iter()
            .flat_map(|(a, b)| [(a, b), (b, a)])
            .find_map(|(branch, opposite)| (branch == self).then_some(opposite))
    }

    pub(crate) fn access(self) -> Access {
        use Mnemonic::*;
        match self {
            Sta | Stx | Sty | Sax | Sha | Shx | Shy | Tas => Access::Write,
            Asl | Lsr | Rol | Ror | Inc | Dec | Slo | Sre | Rla | Rra | Isc | Dcp => Access::Modify,
            _ => Access::Read,
        }
    }
}

impl fmt::Display for Mnemonic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What an instruction does to the memory that it addresses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    Modify,
}

/// One instruction in one mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    /// Which instruction it is.
    pub mnemonic: Mnemonic,
    /// How it finds its operand.
    pub mode: Mode,
    /// The instruction's first byte.
    pub byte: u8,
}

impl Opcode {
    /// Every encoding that the assembler can emit.
    pub fn all() -> impl Iterator<Item = Opcode> {
        Mnemonic::ALL.iter().flat_map(|mnemonic| mnemonic.opcodes())
    }

    /// The instruction that starts with this byte.
    pub(crate) fn decode(byte: u8) -> Option<Opcode> {
        static BY_BYTE: LazyLock<[Option<Opcode>; 256]> = LazyLock::new(|| {
            let mut table = [None; 256];
            Opcode::all().for_each(|opcode| table[usize::from(opcode.byte)] = Some(opcode));
            table
        });
        BY_BYTE[usize::from(byte)]
    }

    /// The cycles of a branch that is taken, given the address after it and its target.
    pub(crate) fn cycles_if_taken(self, next: i64, target: i64) -> u32 {
        self.cycles() + 1 + u32::from(next >> 8 != target >> 8)
    }

    /// The cycles that it takes when no page is crossed and no branch is taken.
    pub fn cycles(self) -> u32 {
        use Mnemonic::*;
        match (self.mnemonic, self.mode) {
            (Brk, _) => 7,
            (Jsr | Rts | Rti, _) => 6,
            (Pla | Plp, _) => 4,
            (Pha | Php, _) | (Jmp, Mode::Absolute) => 3,
            (_, Mode::Indirect) => 5,
            (_, Mode::Implied | Mode::Accumulator | Mode::Immediate | Mode::Relative) => 2,
            (_, mode) => {
                let to_read = match mode {
                    Mode::ZeroPage => 3,
                    Mode::IndirectY => 5,
                    Mode::IndirectX => 6,
                    _ => 4,
                };
                // A write cannot be taken back, so it always waits for the index's carry.
                let carry = u32::from(self.index_can_carry());
                match self.mnemonic.access() {
                    Access::Read => to_read,
                    Access::Write => to_read + carry,
                    Access::Modify => to_read + carry + 2,
                }
            }
        }
    }

    /// Whether it takes a cycle more when the index carries into the next page.
    pub fn pays_for_page_crossing(self) -> bool {
        self.index_can_carry() && self.mnemonic.access() == Access::Read
    }

    fn index_can_carry(self) -> bool {
        matches!(
            self.mode,
            Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY
        )
    }
}
