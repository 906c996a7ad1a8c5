; MMC1, on the SNROM board: https://www.nesdev.org/wiki/MMC1
;
;     CPU $6000-$7FFF   8 KiB of PRG-RAM
;     CPU $8000-$BFFF   the switchable bank
;     CPU $C000-$FFFF   the last bank, once `reset` has fixed it there
;     PPU $0000-$1FFF   8 KiB of CHR-RAM, never switched
;
; It has no IRQ, so uploads get only vblank and the top border.

MMC1_CONTROL = $8000
MMC1_CHR     = $A000
MMC1_PRG     = $E000

; Vertical mirroring, the last bank fixed at $C000, and one 8 KiB pattern bank.
MMC1_MODE = %01110

; A register takes five writes of one bit each.
.macro WRITE_MMC1 register
    .repeat 4
        sta register
        lsr
    .endrepeat
    sta register
.endmacro

; Maps the bank in A. An NMI may do the same between any two writes: it then puts this bank back,
; but leaves the rest of these writes in the shift register, so a cart with a game empties that first.
.macro MAP_BANK_A
    .if HAS_GAME
        sta current_bank
        ora #$80
        sta MMC1_CONTROL
        and #$7F
    .endif
    WRITE_MMC1 MMC1_PRG
.endmacro

; Maps a bank, and notes it only if a game's hook may need to map it again. Clobbers A.
.macro MAP_BANK number
    lda #number
    MAP_BANK_A
.endmacro

; As on MMC3, where it is quicker than switch_bank.
.macro SWITCH_BANK_WITH_X
    jsr switch_bank
.endmacro

; There is no IRQ to arm.
.macro ARM_BORDER_IRQ
.endmacro

; Any bank may be at $C000 at power-on, so each ends with the same few bytes, which fix the last
; one there.
.macro RESET_STUB
    sei
    lda #$80
    sta MMC1_CONTROL
    jmp start_board
.endmacro

.repeat BANK_COUNT, bank
    .segment .sprintf("BANK%d_TAIL", bank)
    RESET_STUB
    .word nmi, reset, irq
.endrepeat

.segment "STARTUP"

; Runs at power-on and at Reset, if the last bank is mapped already.
.proc reset
    RESET_STUB
.endproc

.code

; Sets the mode and enables PRG-RAM, and then boots.
.proc start_board
    lda #MMC1_MODE
    WRITE_MMC1 MMC1_CONTROL
    ; Bit 4 of either of these would switch PRG-RAM off.
    lda #0
    WRITE_MMC1 MMC1_CHR
    WRITE_MMC1 MMC1_PRG
    jmp boot
.endproc

; Maps bank A. Clobbers A only.
.proc switch_bank
    sta current_bank
    MAP_BANK_A
    rts
.endproc

; Nothing raises an IRQ on this board.
.proc irq
    STAGE upload
    rti
.endproc
