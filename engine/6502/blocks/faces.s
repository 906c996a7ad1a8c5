; Filling faces with blocks, by the painter's algorithm: a later face covers an earlier one.
;
; A face is convex, so each row crosses it once. The edges that run down one side are traced into
; left_ends and those of the other into right_ends, and then the spans between are filled.

.code

; Draws a face of a shape. In: `polygon` = its X corners, anticlockwise; Y = its face_state.
; Clobbers A, X, Y, scratch and `polygon`.
.proc draw_face
    STAGE draw
    FAR_BLOCKS fill_face
.endproc

.proc clip_face
    FAR_CALL TILES_BANK, clip_polygon
    rts
.endproc

IN_BANK BLOCK_FILL_BANK

OVERLAY_VECTORS vector_high, AXES, VIEWED
VARIABLE next_corner
VARIABLE last_vertex
VARIABLE last_row               ; the first row below last_vertex
VARIABLE right_rows             ; how many the edges on the right have crossed
VARIABLE fan_corner

; As draw_face.
.proc fill_face
    stx corners
    bit projection
    bmi may_clip
on_canvas:
    lda even_row_inks - $80,y
    sta ink
    lda odd_row_inks - $80,y
    sta ink+1
    bit show_details
    bpl small
    jmp fill_polygon

    ; The faces of a far object can all fall between samples, so each inks one corner too.
small:
    ldx polygon
    jsr ink_vertex
    ldx corners
    jmp fill_polygon

may_clip:
    OVERLAY scratch
    VARIABLE state
    VARIABLE any_outside
    VARIABLE all_outside

    sty state
    ldy polygon
    lda vertex_outside,y
    sta any_outside
    sta all_outside
    dex
:   ldy polygon,x
    lda vertex_outside,y
    ora any_outside
    sta any_outside
    lda vertex_outside,y
    and all_outside
    sta all_outside
    dex
    bne :-
    tax
    bne done
    ldy state
    lda any_outside
    beq :+
    tya
    pha
    jsr clip_face
    pla
    tay
:   ldx corners
    cpx #3
    bcs on_canvas
done:
    rts
.endproc

; Fills `polygon`, which has X corners and lies on the canvas, with `ink`.
.proc fill_polygon
    lda #0
    sta end_row
    sta right_rows
    lda #255
    sta top_row
    ldy polygon
    sty last_vertex
    lda vertex_y,y
    tay
    lda rows_below,y
    sta last_row

    ; Going backward round the corners is clockwise, so an edge that goes down is on the right.
next_edge:
    stx next_corner
    ldy polygon - 1,x
    ldx vertex_y,y
    lda rows_below,x
    sec
    sbc last_row
    beq level
    bcc up

    sta edge_rows
    clc
    adc right_rows
    sta right_rows
    lda last_row
    cmp top_row
    bcs :+
    sta top_row
:   lda rows_below,x
    sta last_row
    cmp end_row
    bcc :+
    sta end_row
    clc
:   adc #RIGHT_SIDE
    sta edge_end
    ldx last_vertex
    sty last_vertex
    bcc trace

level:
    sty last_vertex
    beq traced

up:
    eor #$FF
    adc #1
    sta edge_rows
    lda last_row
    sta edge_end
    lda rows_below,x
    sta last_row
    tya
    tax
    ldy last_vertex
    stx last_vertex
trace:
    jsr trace_edge
traced:
    ldx next_corner
    dex
    bne next_edge

    lda end_row
    beq done
    sec
    sbc top_row
    cmp right_rows
    bne fill_fan
    jmp fill_spans
done:
    rts
.endproc

; Rounding can dent a face so that a row crosses it twice. No triangle has that trouble, so this
; fills `polygon` as a fan of them.
.proc fill_fan
    ldx corners
    dex
    stx fan_corner
:   lda polygon,x
    sta next_polygon,x
    dex
    bne :-
next_triangle:
    ldx fan_corner
    lda next_polygon,x
    sta polygon+2
    lda next_polygon - 1,x
    sta polygon+1
    ldx #3
    jsr fill_polygon
    dec fan_corner
    lda fan_corner
    cmp #2
    bcs next_triangle
    rts
.endproc
