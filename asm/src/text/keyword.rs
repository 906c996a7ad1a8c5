//! The words that start with a dot.

use super::token::{Kind, Punct};
use crate::names::suggestion;

macro_rules! keywords {
    ($($(#[$doc:meta])* $group:ident { $($variant:ident = $($spelling:literal)|+),* $(,)? })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $group { $($variant),* }
        )*

        const SPELLINGS: &[&str] = &[$($($($spelling,)+)*)*];

        fn named(word: &str) -> Option<Kind> {
            match word {
                $($($($spelling)|+ => Some(Kind::$group($group::$variant)),)*)*
                _ => None,
            }
        }
    };
}

keywords! {
    /// Starts a statement.
    Directive {
        Addr = ".addr", Align = ".align", Asciiz = ".asciiz", Assert = ".assert", AutoImport = ".autoimport",
        BankBytes = ".bankbytes", Bss = ".bss", Byte = ".byte" | ".byt", Case = ".case", CharMap = ".charmap",
        Code = ".code", Data = ".data", Dbyt = ".dbyt", Define = ".define", DeleteMacro = ".delmacro" | ".delmac",
        Dword = ".dword", End = ".end", EndEnum = ".endenum", EndMacro = ".endmacro" | ".endmac",
        EndProc = ".endproc", EndRepeat = ".endrepeat" | ".endrep", EndScope = ".endscope",
        EndStruct = ".endstruct", EndUnion = ".endunion", Enum = ".enum", Error = ".error",
        ExitMacro = ".exitmacro" | ".exitmac", Export = ".export", ExportZp = ".exportzp", FarAddr = ".faraddr",
        Fatal = ".fatal", Feature = ".feature", ForceImport = ".forceimport", Global = ".global",
        GlobalZp = ".globalzp", HiBytes = ".hibytes", Import = ".import", ImportZp = ".importzp",
        IncBin = ".incbin", Include = ".include", LineCont = ".linecont", Literal = ".literal",
        LoBytes = ".lobytes", Local = ".local", LocalChar = ".localchar", MacPack = ".macpack",
        Macro = ".macro" | ".mac", Null = ".null", Org = ".org", Out = ".out", P02 = ".p02", P02X = ".p02x",
        PopCharMap = ".popcharmap", PopCpu = ".popcpu", PopSeg = ".popseg", Proc = ".proc",
        PushCharMap = ".pushcharmap", PushCpu = ".pushcpu", PushSeg = ".pushseg", ReferTo = ".referto" | ".refto",
        Reloc = ".reloc", Repeat = ".repeat", Res = ".res", RoData = ".rodata", Scope = ".scope",
        Segment = ".segment", Set = ".set", SetCpu = ".setcpu", Struct = ".struct", Tag = ".tag",
        Undefine = ".undefine" | ".undef", Union = ".union", Warning = ".warning", Word = ".word",
        ZeroPage = ".zeropage",
        Cycles = ".cycles", EndCycles = ".endcycles", Loop = ".loop", Assume = ".assume",
        Debug = ".dbg", Constructor = ".constructor", Destructor = ".destructor",
        Interruptor = ".interruptor", ConDes = ".condes",
        WithoutEffect = ".debuginfo" | ".fileopt" | ".fopt" | ".list" | ".listbytes" | ".pagelen"
            | ".pagelength" | ".smart",
        OtherCpu = ".a16" | ".a8" | ".i16" | ".i8" | ".p4510" | ".p45gs02" | ".p6280" | ".p816" | ".pc02"
            | ".pce02" | ".pdtv" | ".pm740" | ".psc02" | ".psweet16" | ".pwc02",
    }
    /// Chooses which lines are assembled.
    Condition {
        If = ".if", IfBlank = ".ifblank", IfNotBlank = ".ifnblank", IfConst = ".ifconst",
        IfNotConst = ".ifnconst", IfDefined = ".ifdef", IfNotDefined = ".ifndef", IfReferenced = ".ifref",
        IfNotReferenced = ".ifnref", If6502 = ".ifp02", If6502X = ".ifp02x",
        IfOtherCpu = ".ifp4510" | ".ifp45gs02" | ".ifp6280" | ".ifp816" | ".ifpc02" | ".ifpce02" | ".ifpdtv"
            | ".ifpm740" | ".ifpsc02" | ".ifpsweet16" | ".ifpwc02",
        ElseIf = ".elseif", Else = ".else", EndIf = ".endif",
    }
    /// Gives a value in an expression.
    Function {
        AddrSize = ".addrsize", Bank = ".bank", BankByte = ".bankbyte", Blank = ".blank",
        Capability = ".cap" | ".capability", Const = ".const",
        Cpu = ".cpu", Defined = ".defined" | ".def", DefinedMacro = ".definedmacro", HiByte = ".hibyte",
        HiWord = ".hiword", IsMnemonic = ".ismnemonic" | ".ismnem", LoByte = ".lobyte", LoWord = ".loword",
        Match = ".match", Max = ".max", Min = ".min", ParamCount = ".paramcount",
        Referenced = ".referenced" | ".ref", RegisterBits = ".asize" | ".isize", SizeOf = ".sizeof",
        StrAt = ".strat", StrLen = ".strlen", TokenCount = ".tcount", Time = ".time", Version = ".version",
        ExactMatch = ".xmatch",
    }
    /// Is replaced by tokens before the parser sees it.
    TokenFunction {
        Concat = ".concat", Ident = ".ident", Left = ".left", Mid = ".mid", Right = ".right",
        Sprintf = ".sprintf", String = ".string",
    }
}

const OPERATORS: [(&str, Punct); 11] = [
    (".and", Punct::And),
    (".bitand", Punct::Ampersand),
    (".bitnot", Punct::Tilde),
    (".bitor", Punct::Bar),
    (".bitxor", Punct::Caret),
    (".mod", Punct::Modulo),
    (".not", Punct::Not),
    (".or", Punct::Or),
    (".shl", Punct::ShiftLeft),
    (".shr", Punct::ShiftRight),
    (".xor", Punct::Xor),
];

/// The token for a dot and the word after it, in any case.
pub fn lookup(word: &[u8]) -> Option<Kind> {
    let mut buffer = [0; 16];
    let folded = buffer.get_mut(..word.len())?;
    folded.copy_from_slice(word);
    folded.make_ascii_lowercase();
    let word = str::from_utf8(folded).ok()?;
    named(word).or_else(|| {
        OPERATORS
            .iter()
            .find(|(name, _)| *name == word)
            .map(|&(_, punct)| punct.into())
    })
}

/// Advice for a dot word that is not a keyword.
pub fn nearest(word: &str) -> Option<String> {
    match word.to_ascii_lowercase().as_str() {
        ".db" => Some("write `.byte`".into()),
        ".dw" => Some("write `.word`".into()),
        ".ds" | ".dsb" | ".rs" => Some("write `.res`".into()),
        _ => suggestion(word, SPELLINGS),
    }
}

/// Whether ca65 lacks the keyword, so that a program may have a label spelt like it.
pub fn is_extension(keyword: Kind) -> bool {
    use Directive::*;
    matches!(keyword, Kind::Directive(Cycles | EndCycles | Loop | Assume))
}
