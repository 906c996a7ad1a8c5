; From a steep line's left end, vertex X, to the unrolled routine that draws it.

THIS_BANK = STEEP_BANK
IN_BANK ::STEEP_BANK

steep_line_down   = start_down
steep_line_up     = start_up
shallow_line_down = far_shallow_down
shallow_line_up   = far_shallow_up

; Sets the halves of the pointers that are the same for every line, in either bank.
.proc first_line
    .repeat 8, run
        lda #run * POSITIONS_IN_PIXEL
        sta run_pointers + run * 2
    .endrepeat
    lda #>column_masks
    .repeat 7, row
        sta column_pointers + row * 2 + 1
    .endrepeat
    lda #>steep_jumps
    sta first_jump+1
    sta last_jump+1
    FALLS_INTO next_line
.endproc

.include "line_setup.s"

; Leaves the first pixel's position in X.
.macro FIND_STEEP_START jumps
    ldy vertex_y,x
    lda cell_pages,y
    sta cell+1
    lda jumps,y
    sta first_jump
    ldy vertex_x,x
    lda cell_columns,y
    ora work_map
    sta cell
    ldx column_middles,y
.endmacro

; Points at the masks for the row that is so many before the last. In: Y = the slope.
.macro SET_DRIFT rows
    lda .ident(.sprintf("drifts_%d", rows)),y
    sta column_pointers + (7 - rows) * 2
.endmacro

; The same for half as many rows. In: A = the drift for these.
.macro HALVE_DRIFT rows
    lsr
    sta column_pointers + (7 - rows / 2) * 2
.endmacro

; In: Y = the slope, X = the first pixel's position.
.macro START_STEEP_ROWS
    sty line_slope
    SET_DRIFT 7
    SET_DRIFT 6
    HALVE_DRIFT 6
    SET_DRIFT 5
    SET_DRIFT 4
    HALVE_DRIFT 4
    HALVE_DRIFT 2
    txa
    ldx line_height
    sec
    jmp (first_jump)
.endmacro

.macro START_STEEP_LINE jumps
    FIND_STEEP_START jumps
    LOOK_UP_SLOPE line_height, line_width
    tay
sloped:
    START_STEEP_ROWS

    TAKE_CARE line_height, line_width
    stx line_slope
    clc
    adc line_slope
    tax
    jmp sloped
.endmacro

; Draws the line of line_width and line_height down from vertex X, and goes on to the next.
.proc start_down
    START_STEEP_LINE down_start_jumps
.endproc

; The same for one that goes up.
.proc start_up
    START_STEEP_LINE up_start_jumps
.endproc

; For a line within one row of cells. In: A = its entry in the table, Y = the position.
.proc start_short_line
    tax
    lda short_lines_low,x
    sta pointer
    lda short_lines_high,x
    sta pointer+1
    FETCH_TILE
    jmp (pointer)
.endproc
