; Filling a column of cells with sky and ground, for ground.s. It needs a page of its own, so it is
; first in its bank.

; The horizon uses the variables of edges too.
OVERLAY scratch
VARIABLE above_entry, 2         ; into fill_column
VARIABLE below_entry, 2
VARIABLE above_tile
VARIABLE below_tile
VARIABLE column_step            ; 1 or -1
VARIABLE horizon_is_steep       ; in bit 7
OVERLAY end_page, 2
VARIABLE horizon_column         ; where the walk enters the view
VARIABLE first_carry
OVERLAY xor_kernel, 2
VARIABLE after_column, 2        ; where fill_column goes on

IN_BANK FILL_BANK

; Fills column Y of the picture map: with A above the walk's row, and with below_tile from there
; down. It is entered by FILL_COLUMN, and goes on at after_column.
.align 256
.proc fill_column
above:
    .repeat TALLEST_VIEW_ROWS, row
        sta cell_maps + (TALLEST_VIEW_TOP + TALLEST_VIEW_ROWS - 1 - row) * 256,y
    .endrepeat
    lda below_tile
    jmp (below_entry)
below:
    .repeat TALLEST_VIEW_ROWS, row
        sta cell_maps + (TALLEST_VIEW_TOP + row) * 256,y
    .endrepeat
    jmp (after_column)

    ; Where each run of stores starts, for each row of the canvas.
above_entries:
    .repeat 32, row
        .byte <(above + 3 * .max(0, .min(TALLEST_VIEW_TOP + TALLEST_VIEW_ROWS - row, TALLEST_VIEW_ROWS)))
    .endrepeat
below_entries:
    .repeat 32, row
        .byte <(below + 3 * .max(0, .min(row - TALLEST_VIEW_TOP, TALLEST_VIEW_ROWS)))
    .endrepeat
.endproc
