; The ground and its marks in `wire` and `outline`. This code is in GROUND_BANK.

; Draws a line from vertex 0 to vertex 1, if the horizon shows.
.proc draw_horizon
    bit horizon_kind
    bvs :+
    rts
:   lda #<queue_horizon
    ldx #>queue_horizon
    jmp draw_line_layer

queue_horizon:
    ldx #1
    stx queue_to
    jsr bound_vertex
    dex
    stx queue_from
    stx projection
    jsr bound_vertex
    ldy #1
    jmp draw_queued_lines
.endproc

.if HAS_MARKS

; Draws a pixel at each of vertices 0 to Y - 1, which are in the view. About 110 cycles each.
.proc draw_line_marks
    sty marks_to_draw
    lda #<draw
    ldx #>draw
    jmp draw_line_layer

draw:
    lda marks_to_draw
    jsr make_room
    ldx scene_index
    ldy ground_top_rows,x
    iny
    sty layer_top
    ldy ground_end_rows,x
    dey
    sty layer_bottom
    ldy #$FF
    sty layer_right
    iny
    sty layer_left
    ldx marks_to_draw
next_mark:
    stx scratch
    ldy vertex_y - 1,x
    lda cell_pages,y
    sta cell+1
    tya
    and #7
    ora #>tile_rows
    sta pointer+1
    ldy vertex_x - 1,x
    lda cell_columns,y
    ora work_map
    sta cell
    FETCH_TILE
    tya
    and #7
    tay
    lda pixel_bits,y
    stx pointer
    ldy #0
    ora (pointer),y
    sta (pointer),y
    ldx scratch
    dex
    bne next_mark
    rts

pixel_bits:
    .byte $80, $40, $20, $10, $08, $04, $02, $01
.endproc

.endif
