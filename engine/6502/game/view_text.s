; Text over the view. It waits in a list until the picture is drawn, and then goes on top.

.export draw_text

PICTURE_TEXTS = 4

.pushseg
.bss
listed_texts: .res 1
texts_low:    .res PICTURE_TEXTS
texts_high:   .res PICTURE_TEXTS
text_columns: .res PICTURE_TEXTS
text_lines:   .res PICTURE_TEXTS    ; of the canvas

.code

; Calls draw_listed_texts if there are any. Clobbers A, X, Y, scratch and `pointer`.
.proc far_draw_listed_texts
    lda listed_texts
    beq :+
    FAR_CALL GAME_BANK, draw_listed_texts
:   rts
.endproc
.popseg

; In: A, Y = the address of text that ends with a 0; X = its column; the low byte of point_y = its top line.
.proc draw_text
    UNLESS_STILL
    stx scratch
    ldx listed_texts
    cpx #PICTURE_TEXTS
    bcs done
    inc listed_texts
    sta texts_low,x
    tya
    sta texts_high,x
    lda scratch
    sta text_columns,x
    lda point_y
    jsr draw_line::to_canvas_row
    sta text_lines,x
done:
    rts
.endproc

.proc draw_listed_texts
    STAGE draw
    OVERLAY scratch
    VARIABLE text, 2
    VARIABLE column
    VARIABLE line
    VARIABLE row                ; of blocks
    VARIABLE glyph, 2
    VARIABLE glyph_row

next_text:
    dec listed_texts
    ldx listed_texts
    lda texts_low,x
    sta text
    lda texts_high,x
    sta text+1
    lda text_columns,x
    sta column
    lda text_lines,x
    sta line
next_character:
    ldy #0
    lda (text),y
    beq drawn
    ldx column
    cpx #32
    bcs drawn
    jsr glyph_tile
    tax
    jsr draw_glyph
    inc text
    bne next_character
    inc text+1
    bne next_character
drawn:
    lda listed_texts
    bne next_text
    rts

; Draws tile X, unless it is a space, and moves to the next character's column.
draw_glyph:
    IN_BLOCKS in_blocks
.if USES_TILES
    ldy line
    lda cell_pages,y
    cmp view_top_page
    bcc passed
    cmp view_end_page
    bcs passed
    sta pointer+1
    lda work_map
    eor #OTHER_MAP
    sta pointer
    ldy column
    txa
    beq passed
    sta (pointer),y
    tya
    WIDEN picture_left, picture_right
passed:
    inc column
    rts
.endif

.if USES_BLOCKS
    ; Each pixel is a block, so each row of the glyph is two bytes.
in_blocks:
    lda column
    cmp #31
    bcs inked
    cpx #FIRST_GAME_TILE
    bcs inked
    txa
    sec
    sbc #FIRST_GLYPH
    bcc inked
    ldx #0
    stx glyph_row
    stx glyph+1
    .repeat 3
        asl
        rol glyph+1
    .endrepeat
    adc #<glyph_rows
    sta glyph
    lda glyph+1
    adc #>glyph_rows
    sta glyph+1
    lda line
    lsr
    lsr
    sec
    sbc #<(blocks::BLOCK_TOP / 4)
    sta row
next_row:
    lda row
    cmp #<blocks::BLOCK_ROWS
    bcs :+
    jsr ink_row
:   inc row
    inc glyph_row
    lda glyph_row
    cmp #8
    bne next_row
inked:
    inc column
    inc column
    rts

; In: A = `row`. See BLOCK_ROW in blocks/buffers.s.
ink_row:
    tax
    and #31
    ora #>work_ram
    sta pointer+1
    lda z:blocks::drawn_buffer
    cpx #32
    bcc :+
    ora #192
:   sta pointer
    ldy glyph_row
    lax (glyph),y
    .repeat 4
        lsr
    .endrepeat
    ldy column
    stx divisor
    jsr ink_blocks
    lda divisor
    and #$0F
    iny
ink_blocks:
    tax
    lda (pointer),y
    eor #<blocks::LIGHT_INK
    and kept_blocks,x
    eor #<blocks::LIGHT_INK
    sta (pointer),y
    rts

; By four pixels of a glyph, a mask for the blocks that they leave as they are.
kept_blocks:
    .repeat 16, pixels
        .byte $FF ^ ((pixels & 1) * 3 + (pixels & 2) * 6 + (pixels & 4) * 12 + (pixels & 8) * 24)
    .endrepeat
.endif
.endproc
