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
    jsr draw_clipped_lines
:   jsr draw_unclipped_lines
    ldy #0
done:
    rts
.endproc

.proc draw_unclipped_lines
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

; Takes the lines that leave the canvas out of the queue, and draws what is left of each.
.proc draw_clipped_lines
    lda queued
    sta unread_lines
next_line:
    ldy unread_lines
    ldx queue_from - 1,y
    lda queue_to - 1,y
    tay
    lda vertex_outside,x
    ora vertex_outside,y
    beq kept
    lda vertex_outside,x
    and vertex_outside,y
    bne remove
    FAR_CALL TILES_BANK, clip_line
    lda plane
    bne remove

    ; Its new ends last only until the next line is clipped, so it gets a queue of its own.
    lda queued
    pha
    lda queue_from
    pha
    lda queue_to
    pha
    stx queue_from
    sty queue_to
    lda #1
    sta queued
    jsr draw_unclipped_lines
    pla
    sta queue_to
    pla
    sta queue_from
    pla
    sta queued
remove:
    ldx queued
    ldy unread_lines
    lda queue_from - 1,x
    sta queue_from - 1,y
    lda queue_to - 1,x
    sta queue_to - 1,y
    dec queued
kept:
    dec unread_lines
    bne next_line
    rts

    .pushseg
    .bss
    unread_lines: .res 1
    .popseg
.endproc

; Makes the layer's bounds hold the queued lines.
.proc bound_lines
    ldy queued
    beq done
next_line:
    ldx queue_from - 1,y
    jsr bound_vertex
    ldx queue_to - 1,y
    jsr bound_vertex
    dey
    bne next_line
done:
    rts
.endproc

; Makes the layer's bounds hold vertex X. Clobbers A.
.proc bound_vertex
    lda vertex_x,x
    WIDEN layer_left, layer_right
    lda vertex_y,x
    WIDEN layer_top, layer_bottom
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
