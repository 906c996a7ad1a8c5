; Drawing the queue of lines into plane 0 of the work map's tiles.
;
; Lines are drawn downward. Those that lean right and those that lean left have a bank each of
; generated code, which has a state for each pixel of a tile. See engine/src/generate/lines.rs.

; Lines and the sides of faces are never drawn at once, so the two share these.
DRAWING_VARIABLE width, 1
DRAWING_VARIABLE height, 1
DRAWING_VARIABLE slope, 1       ; in 255ths
DRAWING_VARIABLE cells_to_go, 1 ; along the longer axis
DRAWING_VARIABLE last_pixels, 1 ; in the last of those cells, less one
DRAWING_VARIABLE first_state, 2

.code

; Draws the first Y lines of the queue. Out: Y = 0.
.proc draw_queued_lines
    sty queued
    tya
    beq done
    bit projection
    bpl :+
    FAR_CALL TILES_BANK, clip_queued_lines
:   jsr draw_unclipped_lines
    ldy #0
done:
    rts
.endproc

.proc draw_unclipped_lines
.if USES_FILL
    lda strip
    eor #$FF
    and layer_has_faces
    bpl :+
    jsr keep_to_strip
:
.endif
    ; Otherwise the vertices have set the layer's bounds already.
    lda projection
    and #MAY_CLIP
    ora style
    beq :+
    jsr bound_lines
:   lda current_bank
    pha
    MAP_BANK RIGHTWARD_BANK
    jsr first_line
    pla
    jmp switch_bank
.endproc

; The line banks pass a line to each other here. X and Y are its top and bottom vertices.
.proc lean_right
    MAP_BANK RIGHTWARD_BANK
    jmp rightward_line
.endproc

.proc lean_left
    MAP_BANK LEFTWARD_BANK
    jmp leftward_line
.endproc

.macro BOUND_VERTEX
    lda vertex_x,x
    WIDEN layer_left, layer_right
    lda vertex_y,x
    WIDEN layer_top, layer_bottom
.endmacro

; Makes the layer's bounds hold the queued lines.
.proc bound_lines
    ldy queued
    beq done
next_line:
    .repeat 2, end
        ldx queue_from - 1 + end * QUEUE_LENGTH,y
        BOUND_VERTEX
    .endrepeat
    dey
    bne next_line
done:
    rts
.endproc

; Makes the layer's bounds hold vertex X. Clobbers A.
.proc bound_vertex
    BOUND_VERTEX
    rts
.endproc

; Gives the empty cell a tile with a clear plane 0. In: X = 0. Out: X = the tile. Keeps Y and carry.
.macro CLEAR_NEW_TILE
    lda next_tile
    sta (cell,x)
    tax
    inc next_tile
    lda #0
    .repeat 8, row
        sta tile_rows + row * 256,x
    .endrepeat
.endmacro

.proc new_line_tile
    CLEAR_NEW_TILE
    rts
.endproc
