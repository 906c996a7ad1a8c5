; Drawing the queue of lines into plane 0 of the work map's tiles.
;
; Steep lines and shallow ones have a bank each, most of which is generated: see
; engine/src/generate/lines. A line's sub-pixel position across a cell is a byte, in 32nds of a pixel.

OVERLAY_VECTORS vector_low, AXES, VIEWED
KEEP_VARIABLE cell, 2
VARIABLE run_pointers, 8 * 2    ; a shallow line sets their high bytes

OVERLAY_VECTORS vector_high, AXES, VIEWED
VARIABLE column_pointers, 7 * 2 ; a steep line sets their low bytes
VARIABLE last_jump, 2           ; to the code for a steep line's last row of cells
VARIABLE line_slope             ; in 255ths
VARIABLE cells_to_cross         ; along the longer axis

; Nothing else may use `scratch` while the queue is drawn, unless start_lines comes after it.
OVERLAY scratch
VARIABLE line_width, 2          ; the shorter of these two becomes a pointer to the line's slope
VARIABLE line_height, 2
VARIABLE first_jump, 2          ; to the code for a steep line's first row; the high byte is constant
VARIABLE start_mask             ; the pixels that a shallow line may have in its first cell
VARIABLE end_mask               ; and in its last

OVERLAY first_jump, 1
VARIABLE end_bit                ; the pixel that a shallow line ends on

.code

; Draws the first Y lines of the queue. Out: Y = 0.
.proc draw_queued_lines
    STAGE draw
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

; Draws the `queued` lines, which lie on the canvas. Clobbers A, X, Y, scratch, AXES and VIEWED.
.proc draw_unclipped_lines
    STAGE draw
    IN_BLOCKS blocks::draw_lines
.if USES_TILES
    ; In `wire`, vertices that need no clipping have set the layer's bounds already.
    lda projection
    and #MAY_CLIP
    ora style
    beq :+
    jsr bound_lines
:   lda current_bank
    pha
    jsr start_lines
    pla
    jmp switch_bank
.endif
.endproc

.if USES_TILES

; Draws the queue, and leaves one of the line banks mapped.
.proc start_lines
    MAP_BANK STEEP_BANK
    jmp steep::first_line
.endproc

; The two banks pass a line to each other here.
.macro PASS_LINE name, bank, routine
    .proc name
        MAP_BANK bank
        jmp routine
    .endproc
.endmacro

PASS_LINE far_steep_down, STEEP_BANK, steep::start_down
PASS_LINE far_steep_up, STEEP_BANK, steep::start_up
PASS_LINE far_shallow_down, SHALLOW_BANK, shallow::start_down
PASS_LINE far_shallow_up, SHALLOW_BANK, shallow::start_up

.endif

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
    STAGE draw
    BOUND_VERTEX
    rts
.endproc
