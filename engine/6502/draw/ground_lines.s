; The ground and its marks in `wire` and `outline`. This code is in GROUND_BANK.

; The horizon's ends wait in vertices that only clipping uses.
HORIZON_ENDS = LAST_VERTEX - 1

; Draws a line from vertex 0 to vertex 1, if the horizon shows. In `wire` it is only owed, until the
; first object has its vertices. That gives the upload time to free some of the last picture's tiles.
.proc draw_horizon
    bit horizon_kind
    bvc done
    .repeat 2, end
        lda vertex_x + end
        sta vertex_x + HORIZON_ENDS + end
        lda vertex_y + end
        sta vertex_y + HORIZON_ENDS + end
    .endrepeat
    lda style
    bne draw_horizon_line
    sec
    ror horizon_is_owed
done:
    rts
.endproc

; Keeps `projection`, and clobbers all that drawing lines does.
.proc draw_horizon_line
    lda projection
    pha
    lda #<queue_horizon
    ldx #>queue_horizon
    jsr draw_line_layer
    pla
    sta projection
    rts

queue_horizon:
    sty projection
    sty horizon_is_owed
    ldx #HORIZON_ENDS
    stx queue_from
    jsr bound_vertex
    inx
    stx queue_to
    jsr bound_vertex
    iny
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
