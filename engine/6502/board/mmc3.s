; MMC3: https://www.nesdev.org/wiki/MMC3
;
;     CPU $6000-$7FFF   8 KiB of PRG-RAM
;     CPU $8000-$9FFF   the first half of the switchable bank, by register 6
;     CPU $A000-$BFFF   its second half, by register 7
;     CPU $C000-$FFFF   the last 16 KiB, fixed
;     PPU $0000-$1FFF   8 KiB of CHR-RAM, mapped straight through by registers 0 to 5
;
; Its scanline IRQ starts forced blank under the view, which gives uploads the bottom border too.

MMC3_SELECT     = $8000
MMC3_DATA       = $8001
MMC3_MIRRORING  = $A000
MMC3_RAM        = $A001
MMC3_IRQ_LATCH  = $C000
MMC3_IRQ_RELOAD = $C001
MMC3_IRQ_OFF    = $E000
MMC3_IRQ_ON     = $E001

; Maps a bank, and notes it only if an interrupt may need to map it again. Clobbers A.
.macro MAP_BANK number
    .if HAS_GAME || USES_BLOCKS
        lda #number
        sta current_bank
    .endif
    .repeat 2, half
        lda #6 + half
        sta MMC3_SELECT
        lda #number * 2 + half
        sta MMC3_DATA
    .endrepeat
.endmacro

; Asks for the IRQ at the end of `irq_line`, or of the line before: consoles
; differ by one when tiles come from $1000. A = lines from the next line to start, to that one.
.macro ARM_BORDER_IRQ
    ldx border_lines
    beq :+
    sta MMC3_IRQ_LATCH
    sta MMC3_IRQ_RELOAD
    sta MMC3_IRQ_ON
    .if USES_BLOCKS
        lda #1
        sta z:blocks::bands_left
    .endif
:
.endmacro

; Only the last 8 KiB are sure to be mapped at power-on.
.segment "STARTUP"

.proc reset
    sei
    ldx #5
    stx MMC3_IRQ_OFF
    ; Pattern tables are mapped straight through, once.
:   stx MMC3_SELECT
    lda pattern_banks,x
    sta MMC3_DATA
    dex
    bpl :-
    lda #0
    sta MMC3_MIRRORING
    lda #$80
    sta MMC3_RAM
    jmp boot

pattern_banks: .byte 0, 2, 4, 5, 6, 7
.endproc

.code

; Maps bank A. Clobbers A only. An NMI that maps another bank meanwhile puts this one back, and
; leaves register 7 selected, so the writes that are left do no harm.
.proc switch_bank
    sta current_bank
    lda #6
    sta MMC3_SELECT
    lda current_bank
    asl
    sta MMC3_DATA
    lda #7
    sta MMC3_SELECT
    lda current_bank
    sec
    rol
    sta MMC3_DATA
    rts
.endproc

; Turns rendering off under the view and uploads until just before the NMI.
; A cart with `blocks` has its own `irq`, which comes to start_border in the other styles.
.if !USES_BLOCKS
.proc irq
    STAGE upload
    sta MMC3_IRQ_OFF
    pha
    FALLS_INTO start_border
.endproc
.endif

.proc start_border
    STAGE upload
    lda picture_waiting
    beq done
    txa
    pha
    tya
    pha
    ; The IRQ comes at dot 260, or at 324 when tiles come from $1000. Rendering must stop in the
    ; middle of a line, or a row of OAM is corrupted.
    ldx #7 - 3 * USES_BLOCKS
    lda ppu_ctrl
    and #CTRL_TILE_TABLE
    beq :+
    ldx #3 - 2 * USES_BLOCKS
:   dex
    bne :-
    stx PPU_MASK
    lda border_lines
    ldx border_columns
    jsr upload
    pla
    tay
    pla
    tax
done:
    pla
    rti
.endproc
