; Filling faces with blocks, by the painter's algorithm: a later face covers an earlier one.
;
; A face is convex, so each row crosses it once. The edges that run down one side are traced into
; left_ends and those of the other into right_ends, and then the spans between are filled.

.code

; Draws a face of a shape. In: `polygon` = its X corners, anticlockwise; Y = its face_state.
; Clobbers A, X, Y, scratch and `polygon`.
.proc draw_face
    STAGE draw
    lda current_bank
    pha
    MAP_BANK BLOCK_FILL_BANK
    jsr fill_face
    pla
    SWITCH_BANK_WITH_X
    rts
.endproc

; clip_outside, from the bank that fills.
.proc clip_face
    MAP_BANK TILES_BANK
    jsr clip_outside
    MAP_BANK BLOCK_FILL_BANK
    rts
.endproc

IN_BANK BLOCK_FILL_BANK

OVERLAY_VECTORS vector_high, AXES, VIEWED
VARIABLE corners_left
VARIABLE last_vertex
VARIABLE last_row               ; the first row below last_vertex
VARIABLE start_row              ; and that below the corner where the walk began
VARIABLE fan_corner
VARIABLE corner_x, 3            ; a triangle's
VARIABLE corner_y, 3
VARIABLE corner_rows, 3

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
    cpx #3
    bne :+
    jmp fill_triangle
:   jmp fill_polygon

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

    sty state
    GATHER_OUTCODES
    ldy state
    ldx corners
    cmp #0
    beq on_canvas
    sta any_outside
:   ldy polygon - 1,x
    and vertex_outside,y
    beq :+
    dex
    bne :-
    rts
:   lda state
    pha
    ldy any_outside
    jsr clip_face
    pla
    tay
    ldx corners
    cpx #3
    bcs on_canvas
    rts
.endproc

; Fills `polygon`, which has X corners and lies on the canvas, with `ink`.
;
; Going backward round the corners is clockwise, so edges go down on the right and up on the left.
; There is a loop for each, and the walk passes from one to the other at the top and at the bottom.
.proc fill_polygon
    ; Y = the next corner; X = its y; A and the flags = its row, less last_row.
    .macro TAKE_CORNER when_none_is_left
        dec corners_left
        bmi when_none_is_left
        ldx corners_left
        ldy polygon,x
        ldx vertex_y,y
        lda rows_below,x
        sec
        sbc last_row
    .endmacro

    ; Makes last_row the top or the bottom. If that has been found already, the face is dented.
    .macro TURN_AT extreme
        lda extreme
        cmp start_row
        bne dented
        lda last_row
        sta extreme
    .endmacro

    stx corners_left
    ldy polygon
    sty last_vertex
    ldx vertex_y,y
    lda rows_below,x
    sta last_row
    sta start_row
    sta top_row
    sta end_row
    jmp going_down

level_down:
    sty last_vertex
    beq going_down
turn_down:
    sta edge_rows
    TURN_AT top_row
    bcs trace_right
right_edge:
    sta edge_rows
trace_right:
    lda rows_below,x
    sta last_row
    adc #RIGHT_SIDE - 1
    sta edge_end
    txa
    ldx last_vertex
    sty last_vertex
    sec
    sbc vertex_y,x
    sta edge_height
    lda vertex_x,x
    sta edge_x
    lda vertex_x,y
    ldy vertex_y,x
    jsr trace_edge
going_down:
    TAKE_CORNER traced
    beq level_down
    bcs right_edge
    eor #$FF
    adc #1
    sta edge_rows
    TURN_AT end_row
    bcs trace_left

dented:
    jmp fill_fan
traced:
    lda top_row
    cmp end_row
    beq done
    jmp fill_spans
done:
    rts

level_up:
    sty last_vertex
    beq going_up
left_edge:
    eor #$FF
    adc #1
    sta edge_rows
    lda last_row
trace_left:
    sta edge_end
    lda rows_below,x
    sta last_row
    lda vertex_x,y
    sta edge_x
    ldx last_vertex
    sty last_vertex
    lda vertex_y,x
    sec
    sbc vertex_y,y
    sta edge_height
    lda vertex_y,y
    tay
    lda vertex_x,x
    jsr trace_edge
going_up:
    TAKE_CORNER traced
    beq level_up
    bcc left_edge
    jmp turn_down
.endproc

; fill_polygon for three corners. With no loop and no dents to look for, it is about 70 cycles quicker.
.proc fill_triangle
    ; Traces the edge between two corners on one side, unless it crosses no row.
    .macro TRACE upper, lower, side
        .local done
        lda corner_rows + lower
        sec
        sbc corner_rows + upper
        beq done
        sta edge_rows
        lda corner_rows + lower
        .if side <> LEFT_SIDE
            adc #side - 1
            sec
        .endif
        sta edge_end
        lda corner_y + lower
        sbc corner_y + upper
        sta edge_height
        lda corner_x + upper
        sta edge_x
        lda corner_x + lower
        ldy corner_y + upper
        jsr trace_edge
    done:
    .endmacro

    .macro TAKE_VERTEX corner
        lda vertex_x,x
        sta corner_x + corner
        ldy vertex_y,x
        sty corner_y + corner
        lda rows_below,y
        sta corner_rows + corner
    .endmacro

    ; The corners are taken from the highest, still anticlockwise.
    ldx polygon
    lda vertex_y,x
    ldy polygon+1
    cmp vertex_y,y
    bcs not_first
    ldy polygon+2
    cmp vertex_y,y
    bcs from_third
    sty last_vertex
    TAKE_VERTEX 0
    ldx polygon+1
    jmp take_rest
not_first:
    lda vertex_y,y
    ldx polygon+2
    cmp vertex_y,x
    bcs from_third
    ldx polygon
    stx last_vertex
    ldx polygon+1
    TAKE_VERTEX 0
    ldx polygon+2
    jmp take_rest
from_third:
    ldx polygon+1
    stx last_vertex
    ldx polygon+2
    TAKE_VERTEX 0
    ldx polygon
take_rest:
    sta top_row
    TAKE_VERTEX 1
    ldx last_vertex
    TAKE_VERTEX 2
    cmp corner_rows+1
    bcs bottom_on_right

    lda corner_rows+1
    sta end_row
    TRACE 2, 1, RIGHT_SIDE
    jmp trace_upper_edges
bottom_on_right:
    sta end_row
    cmp top_row
    bne :+
    rts
:   TRACE 1, 2, LEFT_SIDE
trace_upper_edges:
    TRACE 0, 1, LEFT_SIDE
    TRACE 0, 2, RIGHT_SIDE
    jmp fill_spans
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
    jsr fill_triangle
    dec fan_corner
    lda fan_corner
    cmp #2
    bcs next_triangle
    rts
.endproc
