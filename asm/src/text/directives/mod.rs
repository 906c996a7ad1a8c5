//! Sends each directive to the code that carries it out.

mod data;
mod debug;
mod linkage;
mod messages;
mod placement;
mod settings;
mod timing;

use super::Parser;
use super::keyword::Directive;
use crate::object::{AddressSize, ScopeKind, Table, UnaryOp};
use crate::problem::{Outcome, error};

impl Parser<'_, '_> {
    pub(super) fn directive(&mut self, directive: Directive) -> Outcome {
        use Directive::*;
        const IN_ZERO_PAGE: Option<AddressSize> = Some(AddressSize::ZeroPage);
        let at = self.token.at;
        if directive != Undefine {
            self.advance();
        }
        let refuse = |parser: &Self, why: &str| {
            Err(error(at, format!("`{}` {why}", parser.source_text(at))))
        };
        match directive {
            Byte => self.bytes(true)?,
            Literal => self.bytes(false)?,
            Word | Addr => self.values(2)?,
            FarAddr => self.values(3)?,
            Dword => self.values(4)?,
            Dbyt => self.big_endian_words()?,
            LoBytes => self.byte_of_each(UnaryOp::LowByte)?,
            HiBytes => self.byte_of_each(UnaryOp::HighByte)?,
            BankBytes => self.byte_of_each(UnaryOp::BankByte)?,
            Asciiz => self.terminated_strings()?,
            Res => self.reserve()?,
            Tag => self.tag()?,
            Align => self.align()?,

            Segment => self.segment()?,
            Code => self.named_segment("CODE")?,
            RoData => self.named_segment("RODATA")?,
            Data => self.named_segment("DATA")?,
            Bss => self.named_segment("BSS")?,
            ZeroPage => self.named_segment("ZEROPAGE")?,
            Null => self.named_segment("NULL")?,
            PushSeg => self.saved_sections.push(self.out.section),
            PopSeg => restore(&mut self.saved_sections, &mut self.out.section, at)?,
            Org => self.origin()?,
            Reloc => self.out.set_origin(None),
            Proc => self.procedure()?,
            Scope => self.scope()?,
            EndProc => self.end_scope(|kind| matches!(kind, ScopeKind::Proc(_)), ".proc")?,
            EndScope => self.end_scope(|kind| kind == ScopeKind::Plain, ".scope")?,
            Struct | Union | Enum => self.open_aggregate(directive)?,

            Import => self.list(|parser| parser.import(None).map(drop))?,
            ImportZp => self.list(|parser| parser.import(IN_ZERO_PAGE).map(drop))?,
            ForceImport => self.list(Self::forced_import)?,
            Export | ExportZp => self.list(Self::export)?,
            Global => self.list(|parser| parser.global(None))?,
            GlobalZp => self.list(|parser| parser.global(IN_ZERO_PAGE))?,
            ReferTo => self.symbol().map(|symbol| _ = self.out.refer_to(symbol))?,
            Constructor => self.table_entry(Some(Table::CONSTRUCTORS))?,
            Destructor => self.table_entry(Some(Table::DESTRUCTORS))?,
            Interruptor => self.table_entry(Some(Table::INTERRUPTORS))?,
            ConDes => self.table_entry(None)?,
            AutoImport => self.auto_import = self.on_or_off()?,

            Macro => self.define_macro()?,
            ExitMacro => self.exit_macro()?,
            DeleteMacro => self.delete_macro()?,
            Define => self.define()?,
            Undefine => self.undefine()?,
            Repeat => self.repeat()?,
            Include => self.include()?,
            IncBin => self.include_binary()?,
            MacPack => self.macro_package()?,
            End => self.end_unit(),

            Assert => self.assertion()?,
            Cycles => self.timed_block()?,
            EndCycles => self.out.close_timed_block()?,
            Loop => self.loop_count()?,
            Assume => self.assumption()?,
            Debug => self.debug_note()?,
            Out | Warning | Error | Fatal => self.message(directive)?,

            Feature => self.list(Self::feature)?,
            Case => self.dialect.ignore_case = !self.on_or_off()?,
            LineCont => self.dialect.features.line_continuations = self.on_or_off()?,
            LocalChar => self.cheap_prefix()?,
            CharMap => self.map_character()?,
            PushCharMap => self.save_char_map()?,
            PopCharMap => restore(&mut self.saved_char_maps, &mut self.char_map, at)?,
            SetCpu => self.set_cpu()?,
            P02 => self.cpu = super::Cpu::Official,
            P02X => self.cpu = super::Cpu::WithUnofficial,
            PushCpu => self.saved_cpus.push(self.cpu),
            PopCpu => restore(&mut self.saved_cpus, &mut self.cpu, at)?,
            WithoutEffect => self.skip_line(),

            OtherCpu => {
                return refuse(
                    self,
                    "is for another processor, and only the NMOS 6502 is supported",
                );
            }
            Local => return refuse(self, "is outside any macro"),
            Set => return refuse(self, "needs a name before it"),
            EndMacro | EndRepeat | EndStruct | EndUnion | EndEnum => {
                return refuse(self, "has nothing to close");
            }
        }
        Ok(())
    }

    fn end_unit(&mut self) {
        self.stream.end();
        self.conditionals.clear();
    }
}

/// Undoes a `.push...` directive.
fn restore<T>(saved: &mut Vec<T>, current: &mut T, at: crate::source::Location) -> Outcome {
    *current = saved
        .pop()
        .ok_or_else(|| error(at, "nothing was pushed for this to pop"))?;
    Ok(())
}
