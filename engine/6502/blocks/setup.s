; Getting the PPU and the variables ready for a scene of blocks.

IN_BANK BLOCK_SCREEN_BANK

; Follows set_up_display in a scene of blocks. Rendering is off.
.proc set_up
    lda #BLOCKS_CTRL
    sta ppu_ctrl
    sta PPU_CTRL
    jsr load_tiles
    jsr choose_inks

    ldx #0
    stx upload_has_begun
    stx frame_had_upload
    stx listed_lines
    stx drawn_buffer
    stx block_columns
    lda #>buffer_columns
    sta block_columns+1
    lda #LONG_EDGE
    sta exact_height
    ldy #>span_rows + 1
:   tya
    sta run_jumps+1,x
    iny
    inx
    inx
    cpx #2 * BLOCK_ROWS
    bne :-

    ldx scene_index
    lda scene_later_bands,x
    sta later_bands
    lda scene_first_band_lines,x
    sta first_band_line
    txa
    asl
    adc scene_index
    adc region
    tax
    lda border_scripts_low,x
    sta border_script
    lda border_scripts_high,x
    sta border_script+1
    lda vblank_scripts_low,x
    sta vblank_script
    lda vblank_scripts_high,x
    sta vblank_script+1
    rts
.endproc

; Fills the first pattern table. Clobbers A and X.
.proc load_tiles
    .macro LOAD_TILES pages
        .local next
    next:
        .repeat 16, row
            lda pages + (row / 8 * 4 + (row & 3)) * 256,x
            sta PPU_DATA
        .endrepeat
        inx
        bne next
        rts
    .endmacro

    ldx #0
    stx PPU_ADDRESS
    stx PPU_ADDRESS
.if HAS_GROUND
    bit ground_flags
    bvc plain
    LOAD_TILES tiles_on_ground
plain:
.endif
    LOAD_TILES plain_tiles
.endproc

; Sets each shade's ink. In a scene with a ground, no face takes its ink.
.proc choose_inks
    ldy #SHADES - 1
next_shade:
    ldx shade_states,y
    .repeat 2, parity
        lda shade_inks + parity * SHADES,y
        .if HAS_GROUND
            bit ground_flags
            bvc :+
            lda shade_inks_on_ground + parity * SHADES,y
        :
        .endif
        sta even_row_inks - $80 + parity * FACE_STATES,x
    .endrepeat
    dey
    bpl next_shade
    rts
.endproc
