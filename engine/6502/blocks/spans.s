; Filling spans: one run of blocks in each row, from left_ends to right_ends.
;
; The loop over rows is unrolled, so that a row's address is a constant. Each row has a page of
; code. It masks the bytes at the two ends of its span, and jumps into a run of stores for those
; between. The run ends with the page, so the place to jump to is -3 times the span's width in bytes,
; and the run falls into the next row.
;
; A span takes 84 cycles and 5 for each byte between its ends, or 61 if it lies in one byte.

IN_BANK BLOCK_FILL_BANK

LONGEST_RUN = BLOCK_COLUMNS - 2
STORE_BYTES = 3
ROW_STARTS  = 256 - STORE_BYTES ; a row's first instruction stands where a last store would

; Inks byte X of a row, except the blocks in the mask for pixel Y.
.macro INK_END row, kept_masks
    lax (block_columns),y
    lda BLOCK_ROW {row},x
    eor ink + (row & 1)
    and kept_masks,y
    eor ink + (row & 1)
    sta BLOCK_ROW {row},x
.endmacro

; In: carry clear.
.macro SPAN_ROW row
    .local start, narrow, backward, next, next_row
start:
    ldy left_ends + row
    ldx right_ends + row
    lda left_run_offsets,y
    adc right_run_offsets,x
    bcs narrow
    sta run_jumps + 2 * row
    INK_END row, blocks_left_of
    ldy right_ends + row
    INK_END row, blocks_right_of
    lda ink + (row & 1)
    jmp (run_jumps + 2 * row)

narrow:
    bne backward
    lda blocks_right_of,y
    and blocks_left_of,x
    sta span_mask
    lax (block_columns),y
    lda BLOCK_ROW {row},x
    eor ink + (row & 1)
    and span_mask
    eor BLOCK_ROW {row},x
    sta BLOCK_ROW {row},x
    clc
next:
    jmp next_row
backward:
    lda #row
    cmp end_row
    bcc next
    rts

    ; The page has room to spare for one of the tables of edges.s.
    STEP_CARRIES row

    .res 256 - LONGEST_RUN * STORE_BYTES - (* - start)
    .repeat LONGEST_RUN, index
        sta BLOCK_ROW {row} - LONGEST_RUN + index,x
    .endrepeat
next_row:
.endmacro

; The carry out of each fraction, in 64ths, when it is added for the (step + 1)th time.
.macro STEP_CARRIES step
    .ident(.sprintf("step_carries_%d", step)) = *
    .repeat 64, fraction
        .byte (32 + fraction * (step + 1)) / 64 - (32 + fraction * step) / 64
    .endrepeat
.endmacro

.align 256
span_page:

; Fills rows top_row to end_row - 1 with `ink`. A span whose left end is past its right is skipped.
; top_row is at most BLOCK_ROWS. Clobbers A, X, Y and the span at end_row.
.proc fill_spans
    ; A backward span is the only kind that looks for the end, which keeps that test off the rest.
    ldx end_row
    lda #255
    sta left_ends,x
    lda #0
    sta right_ends,x
    lda #ROW_STARTS
    sta block_jump
    lda top_row
    clc
    adc #>span_rows
    sta block_jump+1
    jmp (block_jump)
.endproc

; The address of each row, for what is not unrolled.
block_rows_low:
    .repeat BLOCK_ROWS, row
        .byte <BLOCK_ROW {row}
    .endrepeat
block_rows_high:
    .repeat BLOCK_ROWS, row
        .byte >BLOCK_ROW {row}
    .endrepeat
    .res ROW_STARTS - (* - span_page)

span_rows:
    .repeat BLOCK_ROWS, row
        SPAN_ROW row
    .endrepeat
    rts
