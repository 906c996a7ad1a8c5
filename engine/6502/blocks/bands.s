; The interrupts of `blocks`, which make tiles 4 lines high.
;
; The first nametable holds the upper row of blocks for each row of tiles, and the second holds the
; lower. An IRQ every 4 lines swaps them, by bit 0 of PPU_CTRL. The PPU takes that bit only at dot
; 257 of a line (https://www.nesdev.org/wiki/Errata), so each IRQ comes a line early and
; writes near dot 50, where neither a slow instruction nor a DMC fetch can take it near 257.
;
; The background always comes from $0000 and sprites from $1000. That is the way round in which
; MMC3 counts each line once on every console (https://www.nesdev.org/wiki/MMC3).
;
; One picture takes both nametables, so the next goes up in one forced blank, from the last IRQ of a
; frame into the top border of the next. upload.s has the steps.

BAND_LINES  = 4
BLOCKS_CTRL = CTRL_NMI | CTRL_SPRITES

.code

; 45 cycles for all but a frame's first and last. The "last_band" block is the way from the IRQ to
; the border's script.
.align 128
.proc irq
    STAGE upload
    .cycles "last_band"
.if STATUS_ROWS
    .cycles FONT_SWITCH_CYCLES, FONT_SWITCH_CYCLES + 3
.endif
    sta MMC3_IRQ_OFF
    dec bands_left
    .assume taken
    beq first_or_last
    sta irq_a
swap:
    sta MMC3_IRQ_ON
    lda bands_left              ; a frame has an even number of bands
    and #CTRL_NAMETABLE
    ora #BLOCKS_CTRL
    sta PPU_CTRL
    lda irq_a
    rti

first:
    sta bands_left
    lda #0
    sta bands_to_come
    lda #BAND_LINES - 1
    sta MMC3_IRQ_LATCH
    pla
    sta irq_a
    jmp swap

done:
    pla
    rti

first_or_last:
    pha
.if USES_TILES
    lda style
    lsr
    .assume taken
    bcs :+
    jmp use_border
:
.endif
    lda bands_to_come
    .assume not_taken
    bne first
.if STATUS_ROWS
    ; The font is in the other pattern table. The switch must come after the tiles of the line above
    ; the status rows are fetched, and before theirs are: from dot 241 to 324.
    TURNS = 15 - 2 * USES_TILES
    lda #TURNS
    sec
wait:
    sbc #1
    .loop TURNS
    bne wait
    lda #BLOCKS_CTRL | CTRL_TILE_TABLE
    sta PPU_CTRL
    .endcycles
.endif
    lda picture_waiting
    .assume not_taken
    beq done
    txa
    pha
    tya
    pha
    lda current_bank
    pha
    MAP_BANK BLOCK_SCREEN_BANK
    inc upload_has_begun
    .assume cycles JSR_AND_JUMP_CYCLES
    jsr run_script
    .endcycles
    pla
    jsr switch_bank
    pla
    tay
    pla
    tax
    pla
    rti

run_script:
    jmp (border_script)
.endproc

JSR_AND_JUMP_CYCLES = 6 + 5

; The IRQ comes at dot 260 and takes 7 cycles to enter, so after these it is dot 249 of the next
; line at the earliest. On PAL, after a slow instruction and a DMC fetch, it is dot 316.
FONT_SWITCH_CYCLES = 103

; The NMI's part in a scene of blocks. It comes from `nmi` with the registers saved and rendering
; off, and goes back there. The "finish_frame" block is the way to the vblank's script.
.proc finish_frame
    STAGE upload
    .cycles "finish_frame"
    lda upload_has_begun
    sta frame_had_upload
    .assume not_taken
    beq no_upload
    dec upload_has_begun
    lda current_bank
    pha
    MAP_BANK BLOCK_SCREEN_BANK
    .assume cycles JSR_AND_JUMP_CYCLES
    jsr run_script
    .endcycles
    pla
    jsr switch_bank
    cli
    jsr note_flip
    jmp nmi::picture_is_settled

no_upload:
.if HAS_GAME
    jsr send_changed_row
.endif
.if HAS_SPRITES
    SEND_SPRITES
.endif
    jsr start_bands_on_time
    jmp nmi::picture_is_settled

run_script:
    jmp (vblank_script)
.endproc

; Turns rendering on in vblank, and arms the IRQs. Clobbers A and X.
.proc start_bands_on_time
    .cycles "start_bands_on_time"
    lda #BLOCKS_CTRL
    sta PPU_CTRL
    lda #0
    sta PPU_SCROLL
    lda view_scroll
    sta PPU_SCROLL
    lda first_band_line
    clc
    adc #1                      ; the pre-render line counts too
    ldx #MASK_SHOWN
    jmp start_bands
    .endcycles
.endproc

; Arms the IRQs, and turns rendering on.
; In: A = lines from the one that is rendered first, to first_band_line; X = the mask.
; Clobbers A.
.proc start_bands
    sta MMC3_IRQ_LATCH
    sta MMC3_IRQ_RELOAD
    sta MMC3_IRQ_ON
    lda #1
    sta bands_left
    lda later_bands
    sta bands_to_come
    stx PPU_MASK
    rts
.endproc
