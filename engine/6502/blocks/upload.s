; The steps that upload a picture in blocks.
;
; A picture always has the same bytes to send, so nothing is decided while it goes up. For each scene
; and region, Rust strings these steps into two scripts (generate/blocks/scripts.rs): one for the IRQ
; under the view, and one for the NMI. It takes their times from the named .cycles blocks. All run
; in an interrupt, and X holds the buffer from aim_upload until its rows are sent.

IN_BANK BLOCK_SCREEN_BANK

; Goes A times round a loop, or 256 times for 0.
.align 8
.proc wait_in_script
    .cycles "wait_in_script"
    tay
next_turn:
    .cycles "wait_turn"
    dey
    .endcycles
    .assume not_taken
    bne next_turn
    rts
    .endcycles
.endproc

; Sets the PPU's address to A (high) and Y (low), and X to the buffer.
.proc aim_upload
    .cycles "aim_upload"
    sta PPU_ADDRESS
    sty PPU_ADDRESS
    ldx sent_buffer
    rts
    .endcycles
.endproc

; Turns rendering off. Clobbers A.
; Emulators can finish an interrupted fetch when rendering starts again. One from the font's table
; would make MMC3 count a line, so the table is put back first.
.proc stop_rendering
    .cycles "stop_rendering"
    lda #BLOCKS_CTRL
    sta PPU_CTRL
    lda #0
    sta PPU_MASK
    rts
    .endcycles
.endproc

.if HAS_SPRITES
; Turns rendering on again under the view, with no sprites. Clobbers A.
.proc render_background
    .cycles "render_background"
    lda #MASK_BACKGROUND
    sta PPU_MASK
    rts
    .endcycles
.endproc

; Follows start_bands_late.
.proc show_sprites
    SHOW_SPRITES_LATE
    rts
.endproc

; Copies `sprites` to OAM. Clobbers A.
.proc send_sprites
    .cycles "send_sprites"
    SEND_SPRITES
    rts
    .endcycles
.endproc
.endif

; Starts rendering in a line of the top border, with the scroll that it would have reached.
; In: Y = that line, plus view_scroll; A = as for start_bands.
.proc start_bands_late
    .cycles "start_bands_late"
    pha
    lda #BLOCKS_CTRL
    sta PPU_CTRL
    lda #0
    sta PPU_ADDRESS
    sty PPU_SCROLL
    sta PPU_SCROLL
    tya
    and #%00111000
    asl
    asl
    sta PPU_ADDRESS
    pla
    ldx #MASK_BACKGROUND
    jmp start_bands
    .endcycles
.endproc

; send_block_rows_0 and so on. Each sends Y rows of buffer X: its own, and every second one after.
; A row takes an even number of bytes, so from an odd address no branch lands on the start of a page.
.align 2
    nop
.repeat 2, half
    .repeat BLOCK_ROWS / 2, cell_row
        .proc .ident(.sprintf("send_block_rows_%d", 2 * cell_row + half))
            .cycles "send_block_row"
            .repeat BLOCK_COLUMNS, column
                .assume index 0, SECOND_BUFFER
                lda BLOCK_ROW {2 * cell_row + half} + column,x
                sta PPU_DATA
            .endrepeat
            dey
            .endcycles
            bne *+3
            rts
            .assert <* <> 0, error, "a page crossing would change the time"
        .endproc
    .endrepeat
.endrepeat
