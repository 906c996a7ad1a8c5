; The ground under a horizon that is near level, with steps of one line in place of four.
;
; A byte in which sky and ground take turns cannot come from a straight horizon. So three such bytes
; have other tiles, with 1, 2 or 3 lines of sky over ground (generate/blocks/tiles.rs), and each
; column gets one of them where the horizon passes.

IN_BANK BLOCK_SCREEN_BANK

; A horizon that drops by more lines than this across the canvas looks better in blocks.
MOST_LEVEL_DROP = 96

; Fills the buffer with sky and ground. In: vertices 0 and 1, with the ground on the right hand
; going from 0 to 1. For a level horizon it takes 67 cycles a column and 5 a byte.
.proc fill_to_horizon
    OVERLAY scratch
    VARIABLE drop, 2            ; lines from one column to the next, signed 8.8
    VARIABLE fraction           ; of Y, the first line of ground
    VARIABLE end_column
    VARIABLE sky_jump, 2
    VARIABLE cell_jump, 2

    lda vertex_x+1
    eor #255
    ora vertex_x
    bne tilted
    lda vertex_y+1
    sec
    sbc vertex_y
    sta drop
    bcs :+
    cmp #<-MOST_LEVEL_DROP
    lda #$FF
    bcs level
tilted:
    jmp far_fill_to_tilted_horizon
:   cmp #MOST_LEVEL_DROP + 1
    bcs tilted
    lda #0

    ; A 32nd of the whole drop is 8 times it in 8.8. Half of that reaches the first column's middle,
    ; and nearly a line is added: half for the vertex's pixel, and half to round.
level:
    .repeat 2
        asl drop
        rol
    .endrepeat
    sta drop+1
    lda #255
    clc
    adc drop
    sta fraction
    lda vertex_y
    adc drop+1
    tay
    asl drop
    rol drop+1

    lda #>sky_stores
    sta sky_jump+1
    lda drawn_buffer
    tax
    clc
    adc #BLOCK_COLUMNS
    sta end_column
    jmp fill_column

    ; The rows above the horizon's, upward.
.align 256
sky_stores:
    .repeat BLOCK_ROWS - 1, index
        sta BLOCK_ROW {BLOCK_ROWS - 2 - index},x
    .endrepeat
    lda horizon_bytes,y
    jmp (cell_jump)

cell_stores:
    .repeat BLOCK_ROWS, row
        sta BLOCK_ROW {row},x
        lda #GROUND_INK
        jmp ground_stores + row * STORE_BYTES
    .endrepeat
    CELL_STORE_BYTES = (* - cell_stores) / BLOCK_ROWS

ground_stores:
    .repeat BLOCK_ROWS - 1, index
        sta BLOCK_ROW {index + 1},x
    .endrepeat
    inx
    cpx end_column
    bcs done
    lda fraction
    adc drop
    sta fraction
    tya
    adc drop+1
    tay
fill_column:
    lda sky_entries,y
    sta sky_jump
    lda cell_entries_low,y
    sta cell_jump
    lda cell_entries_high,y
    sta cell_jump+1
    lda #SKY_INK
    jmp (sky_jump)
done:
    rts

    ; Each has an entry for each first line of ground. One outside the view counts as at its edge.
    .macro BY_HORIZON_ROW half, first, step
        .repeat 256, line
            .byte half(first + step * .min(.max(line - BLOCK_TOP, 0) / 4, BLOCK_ROWS - 1))
        .endrepeat
    .endmacro
.align 256
sky_entries:       BY_HORIZON_ROW <, sky_stores + (BLOCK_ROWS - 1) * STORE_BYTES, -STORE_BYTES
cell_entries_low:  BY_HORIZON_ROW <, cell_stores, CELL_STORE_BYTES
cell_entries_high: BY_HORIZON_ROW >, cell_stores, CELL_STORE_BYTES
.endproc

.code

; fill_to_tilted_horizon, from the other bank.
.proc far_fill_to_tilted_horizon
    FAR_BLOCKS fill_to_tilted_horizon
.endproc
