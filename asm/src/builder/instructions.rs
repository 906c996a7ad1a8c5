//! One builder method for each mnemonic.

use super::{Code, Expr, Operand};
use crate::isa::Mnemonic;

macro_rules! methods {
    (fn(): $($method:ident $mnemonic:ident),*) => {
        impl Code {$(
            #[doc = concat!("Adds `", stringify!($method), "`.")]
            pub fn $method(&mut self) -> &mut Self {
                self.op(Mnemonic::$mnemonic, Operand::NONE)
            }
        )*}
    };
    (fn($argument:ident: $type:ty) => $through:ident: $($method:ident $mnemonic:ident),*) => {
        impl Code {$(
            #[doc = concat!("Adds `", stringify!($method), "`.")]
            pub fn $method(&mut self, $argument: $type) -> &mut Self {
                self.$through(Mnemonic::$mnemonic, $argument)
            }
        )*}
    };
}

methods! {
    fn():
    brk Brk, clc Clc, cld Cld, cli Cli, clv Clv, dex Dex, dey Dey, inx Inx, iny Iny, jam Jam,
    nop Nop, pha Pha, php Php, pla Pla, plp Plp, rti Rti, rts Rts, sec Sec, sed Sed, sei Sei,
    tax Tax, tay Tay, tsx Tsx, txa Txa, txs Txs, tya Tya
}

methods! {
    fn(target: impl Into<Expr>) => branch:
    bcc Bcc, bcs Bcs, beq Beq, bmi Bmi, bne Bne, bpl Bpl, bvc Bvc, bvs Bvs
}

methods! {
    fn(operand: Operand) => op:
    adc Adc, and And, asl Asl, bit Bit, cmp Cmp, cpx Cpx, cpy Cpy, dec Dec, eor Eor, inc Inc,
    jmp Jmp, jsr Jsr, lda Lda, ldx Ldx, ldy Ldy, lsr Lsr, ora Ora, rol Rol, ror Ror, sbc Sbc,
    sta Sta, stx Stx, sty Sty, alr Alr, anc Anc, ane Ane, arr Arr, axs Axs, dcp Dcp, isc Isc,
    las Las, lax Lax, rla Rla, rra Rra, sax Sax, sha Sha, shx Shx, shy Shy, slo Slo, sre Sre,
    tas Tas
}
