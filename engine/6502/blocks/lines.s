; Lines and points in blocks. They are always light.

.code

; Draws the `queued` lines of the queue, which lie on the canvas, and empties it.
.proc draw_lines
    STAGE draw
    FAR_BLOCKS ink_queued_lines
.endproc

; Draws a block at each of vertices 0 to Y - 1.
.proc draw_points
    STAGE draw
    FAR_BLOCKS ink_points
.endproc

.if HAS_GAME

; Draws the game's lines, of which there is at least one, and empties their list.
.proc draw_listed_lines
    STAGE draw
    FAR_BLOCKS ink_listed_lines
.endproc

IN_BANK GAME_BANK

; Keeps the line from vertex 0 to vertex 1, to be drawn in front of the objects. Past PICTURE_LINES
; in a picture, it is dropped.
.proc list_line
    ldx listed_lines
    cpx #PICTURE_LINES
    bcs full
    inc listed_lines
    .repeat 2, end
        lda vertex_x + end
        sta .ident(.sprintf("line_list_%d", end * 2)),x
        lda vertex_y + end
        sta .ident(.sprintf("line_list_%d", end * 2 + 1)),x
    .endrepeat
full:
    rts
.endproc

.endif

IN_BANK BLOCK_FILL_BANK

OVERLAY_VECTORS vector_high, AXES, VIEWED
VARIABLE points_left
VARIABLE line_from_x
VARIABLE line_to_x
VARIABLE line_next_row          ; the row under its first

; Makes `ink` light. Clobbers A.
.proc choose_line_ink
    lda #LIGHT_INK
    sta ink
    sta ink+1
    rts
.endproc

; As draw_points.
.proc ink_points
    jsr choose_line_ink
    sty points_left
:   ldx points_left
    dex
    jsr ink_vertex
    dec points_left
    bne :-
    rts
.endproc

; Inks the block that holds vertex X, if it is in the view. Clobbers A, X, Y and `pointer`.
.proc ink_vertex
    lda vertex_y,x
    sec
    sbc #BLOCK_TOP
    cmp #BLOCK_ROWS * 4
    bcs done
    lsr
    lsr
    tay
    lda block_rows_low,y
    sta pointer
    lda block_rows_high,y
    sta pointer+1
    lda vertex_x,x
    and #%11111110
    tay
    lda blocks_right_of,y
    lsr
    lsr
    eor blocks_right_of,y
    sta span_mask
    lda (block_columns),y
    tay
    lda (pointer),y
    eor ink
    and span_mask
    eor (pointer),y
    sta (pointer),y
done:
    rts
.endproc

; As draw_lines.
.proc ink_queued_lines
    jsr choose_line_ink
    ldy queued
    beq done
next_line:
    ldx queue_from - 1,y
    lda queue_to - 1,y
    tay
    jsr ink_line
    dec queued
    ldy queued
    bne next_line
done:
    rts
.endproc

.if HAS_GAME

; As draw_listed_lines.
.proc ink_listed_lines
    jsr choose_line_ink
next_line:
    ldx listed_lines
    .repeat 2, end
        lda .ident(.sprintf("line_list_%d", end * 2)) - 1,x
        sta vertex_x + end
        lda .ident(.sprintf("line_list_%d", end * 2 + 1)) - 1,x
        sta vertex_y + end
    .endrepeat
    ldx #0
    ldy #1
    jsr ink_line
    dec listed_lines
    bne next_line
    rts
.endproc

.endif

; Inks the line between vertices X and Y, as a span in each row: from where the line enters the row
; to where it leaves. Clobbers A, X, Y, scratch and the variables of edges and spans.
.proc ink_line
    ; A = the y of a vertex, moved down so that the rows' samples fall on their first lines.
    .macro LOWERED_Y index
        lda vertex_y,index
        cmp #254
        bcc :+
        lda #253
        clc
    :   adc #2
    .endmacro

    lda vertex_y,y
    cmp vertex_y,x
    bcs :+
    stx scratch
    tya
    tax
    ldy scratch
:   lda vertex_x,x
    sta line_from_x
    sta edge_x
    lda vertex_x,y
    sta line_to_x
    LOWERED_Y y
    sta edge_height
    tay
    lda rows_below,y
    beq done                    ; above the view
    sta edge_end
    LOWERED_Y x
    tay
    eor #$FF
    sec
    adc edge_height
    sta edge_height
    ldx rows_below,y
    cpx #BLOCK_ROWS + 1
    bcs done                    ; below it
    stx line_next_row
    lda edge_end
    sec
    sbc line_next_row
    beq :+
    sta edge_rows
    lda line_to_x
    jsr trace_edge

:   ldx edge_end
    lda line_to_x
    sta left_ends,x
    cpx #BLOCK_ROWS
    bcc :+
    ldx #BLOCK_ROWS
:   stx end_row
    ldx line_next_row
    beq :+
    dex
    lda line_from_x
    sta left_ends,x
:   stx top_row
next_span:
    lda left_ends,x
    ldy left_ends+1,x
    cmp left_ends+1,x
    bcc :+
    tya
    ldy left_ends,x
:   and #%11111110
    sta left_ends,x
    tya
    ora #1
    sta right_ends,x
    inx
    cpx end_row
    bcc next_span
    jmp fill_spans
done:
    rts
.endproc
