; The ground's marks in `solid`.

IN_BANK TILES_BANK

; Draws a light pixel at each of vertices 0 to Y - 1. On plain ground that is a fixed tile, which has
; it to the nearest two pixels. About 70 cycles each.
.proc paint_marks
    STAGE draw
    sty marks_to_draw
    jsr claim_picture_map
    lda #OTHER_MAP
    sta picture_cell
next_mark:
    ldy marks_to_draw
    ldx vertex_y - 1,y
    lda cell_pages,x
    sta picture_cell+1
    txa
    and #7
    sta scratch
    ldx vertex_x - 1,y
    ldy cell_columns,x
    lda (picture_cell),y
    cmp #DARK_INK
    bne own_tile
    lda scratch
    and #6
    asl
    sta scratch
    txa
    and #7
    lsr
    ora scratch
    clc
    adc #FIRST_MARK_TILE
    sta (picture_cell),y
drawn:
    dec marks_to_draw
    bne next_mark
    rts

own_tile:
    txa
    and #7
    tax
    lda pixel_bits,x
    pha
    jsr take_spare_tile
    bcc :+
    pla
    bcs drawn
:   lda #0
    .repeat 8, row
        sta tile_rows + row * 256,x
    .endrepeat
    sta pointer
    lda scratch
    ora #>tile_rows
    sta pointer+1
    sty column
    txa
    tay
    pla
    sta (pointer),y
    ldy column
    jsr place_lines
    jmp drawn

pixel_bits:
    .byte $80, $40, $20, $10, $08, $04, $02, $01
.endproc
