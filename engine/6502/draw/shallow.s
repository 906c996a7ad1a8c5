; From a shallow line's right end, vertex X, to the unrolled routine that draws it.

THIS_BANK = SHALLOW_BANK
IN_BANK ::SHALLOW_BANK

steep_line_down   = far_steep_down
steep_line_up     = far_steep_up
shallow_line_down = start_down
shallow_line_up   = start_up
.include "line_setup.s"

; Leaves cells_to_cross one short, and so negative if there are none. The first of run_pointers
; is borrowed, to read the first pixel's position.
.macro FIND_SHALLOW_ENDS
    ldy vertex_x,x
    lda pixels_up_to,y
    sta start_mask
    lda first_position_pages,y
    sta run_pointers+1
    lda cell_columns,y
    sta cells_to_cross
    ora work_map
    sta cell
    tya
    sec
    sbc line_width
    tay
    lda pixels_from,y
    sta end_mask
    lsr
    adc #0
    sta end_bit
    lda cells_to_cross
    sbc cell_columns,y
    sta cells_to_cross
.endmacro

.macro FIND_SHALLOW_START starts
    ldy vertex_y,x
    lda cell_pages,y
    sta cell+1
    ldx start_rows,y
    lda starts,x
    sta pointer
    lda starts+1,x
    sta pointer+1
.endmacro

; Draws the line of line_width and line_height up from vertex X, and goes on to the next.
.proc start_up
    FIND_SHALLOW_ENDS
    bmi short
    FIND_SHALLOW_START up_starts
    jmp start_runs
short:
    FIND_SHALLOW_START short_up_starts
    jmp start_runs
.endproc

; The rest of start_down, for a line within one column of cells.
.proc start_short_down
    FIND_SHALLOW_START short_down_starts
    jmp start_runs
.endproc

; As start_up, for a line that goes down.
.proc start_down
    FIND_SHALLOW_ENDS
    bmi start_short_down
    FIND_SHALLOW_START down_starts
    FALLS_INTO start_runs
.endproc

; Points at the runs for the line's slope, and jumps through `pointer` with the first in A.
.proc start_runs
    LOOK_UP_SLOPE line_width, line_height
    tay
    lax (run_pointers),y
sloped:
    lda run_steps,y
    sta line_slope
    lda run_pages,y
    .repeat 8, run
        sta run_pointers + run * 2 + 1
    .endrepeat
    txa
    tay
    FETCH_TILE
    sec
    lda (run_pointers),y
    and start_mask
    jmp (pointer)

    TAKE_CARE line_width, line_height
    clc
    adc (run_pointers),y
    tax
    jmp sloped
.endproc
