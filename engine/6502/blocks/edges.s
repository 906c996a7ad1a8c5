; Tracing an edge: finding its x in each row of blocks that it crosses.
;
; A row is sampled on its third line of pixels, and an edge has the rows whose samples are below its
; upper end and not below its lower. Two faces that share an edge get the same answers from it, so
; there is never a crack between them.
;
; The slope is a difference of logarithms, with 32 steps to the octave. Each table rounds toward a
; smaller result, so x never passes the lower end, and cannot wrap round the canvas. It may fall
; short by 5%, so an edge that is long in both directions is divided exactly.

IN_BANK BLOCK_FILL_BANK

LONG_EDGE = 40                  ; pixels

; As EDGE_STEPS, below, with no whole pixels to add. These follow spans.s, which ends with a page.
.macro EDGE_CREEPS name, operation
    .align 256
name:
    .repeat BLOCK_ROWS, index
        sta left_ends - 1 - BLOCK_ROWS + index,x
        operation .ident(.sprintf("step_carries_%d", BLOCK_ROWS - 1 - index)),y
    .endrepeat
    sta left_ends - 1,x
    rts
    .assert >* = >name, error, "the jump sets only a low byte"
.endmacro

CREEP_BYTES = 6
EDGE_CREEPS creeps_right, adc
EDGE_CREEPS creeps_left, sbc
creep_entries:
    .repeat BLOCK_ROWS + 1, steps
        .byte (BLOCK_ROWS - steps) * CREEP_BYTES
    .endrepeat

; Stores the x of an edge in each of edge_rows rows, which is at least 1.
; In: the edge goes from (edge_x, Y) to a point edge_height lower, whose x is A; edge_end = the row
; after its last, plus LEFT_SIDE or RIGHT_SIDE; carry set. One lower than exact_height is not divided.
; Clobbers A, X, Y, scratch, block_jump, edge_step and edge_fraction. About 95 cycles, and 12 a row.
.proc trace_edge
    ; Sets edge_step and edge_fraction: how far x moves from row to row, in pixels and 64ths.
    ; In: X = the edge's width; Y = its upper y. Out: A = how far x moves before the first row.
    .macro MEASURE_SLOPE
        .local short, steep, done
        cpx #LONG_EDGE
        bcc short
        lda edge_height
        cmp exact_height
        bcc short
        jsr divide_slope
        jmp done
    steep:
        lda steep_steps,x
        sta edge_step
        lda steep_fractions,x
        sta edge_fraction
        txa
        adc lead_logarithms,y
        tax
        lda #0
        bcc done
        bcs :+
    short:
        lda width_logarithms,x
        ldx edge_height
        adc height_cologarithms,x
        tax
        bcc steep
        lda shallow_steps,x
        sta edge_step
        lda shallow_fractions,x
        sta edge_fraction
        txa
        clc
        adc lead_logarithms,y
        tax
    :   lda block_powers,x
    done:
    .endmacro

    ; Stores A in the first row, and steps through the rest.
    .macro STEP_DOWN steps
        ldx edge_rows
        ldy .ident(.concat(.string(steps), "_low")) - 1,x
        sty block_jump
        ldy .ident(.concat(.string(steps), "_high")) - 1,x
        sty block_jump+1
        ldx edge_end
        ldy edge_fraction
        jmp (block_jump)
    .endmacro

    ; The same for an edge that moves less than a pixel in a row. It has one page of code.
    .macro CREEP_DOWN steps
        ldx edge_rows
        ldy creep_entries - 1,x
        sty block_jump
        ldy #>steps
        sty block_jump+1
        ldx edge_end
        ldy edge_fraction
        jmp (block_jump)
    .endmacro

    sbc edge_x
    bcc leftward
    tax
    beq upright
    MEASURE_SLOPE
    clc
    adc edge_x
    ldy edge_step
    beq creep_right
    STEP_DOWN steps_right

upright:
    stx edge_fraction
    lda edge_x
    clc
creep_right:
    CREEP_DOWN creeps_right

leftward:
    eor #$FF
    tax
    inx
    MEASURE_SLOPE
    eor #$FF
    sec
    adc edge_x
    ldy edge_step
    beq :+
    STEP_DOWN steps_left
:   CREEP_DOWN creeps_left
.endproc

; The unrolled loop over an edge's rows, and where to enter it for each number of them. The
; fraction is never added up: a table for each step has the carry that it would give.
; In: A = x; X = edge_end; Y = edge_fraction; carry ready for the operation.
.macro EDGE_STEPS name, operation
    .local last
    .repeat BLOCK_ROWS, index
        sta left_ends - 1 - BLOCK_ROWS + index,x
        operation edge_step
        operation .ident(.sprintf("step_carries_%d", BLOCK_ROWS - 1 - index)),y
    .endrepeat
last:
    sta left_ends - 1,x
    rts

.ident(.concat(.string(name), "_low")) = *
    .repeat BLOCK_ROWS + 1, steps
        .byte <(last - steps * EDGE_STEP_BYTES)
    .endrepeat
.ident(.concat(.string(name), "_high")) = *
    .repeat BLOCK_ROWS + 1, steps
        .byte >(last - steps * EDGE_STEP_BYTES)
    .endrepeat
.endmacro

EDGE_STEP_BYTES = 8
edge_steps:
EDGE_STEPS steps_right, adc
.assert steps_right_low - edge_steps = BLOCK_ROWS * EDGE_STEP_BYTES + 4, error, "a step has changed size"
EDGE_STEPS steps_left, sbc

; As MEASURE_SLOPE, by long division. About 300 cycles.
.proc divide_slope
    OVERLAY scratch
    VARIABLE slope, 2           ; width / height in 8.8, which is also 64ths of a pixel a row
    VARIABLE lead               ; lines from the upper end down to the first row's sample
    VARIABLE moved              ; the low byte of slope * lead

    sty lead
    lda rows_below,y
    asl
    asl
    adc #FIRST_SAMPLE + 1       ; the carry stays clear, so the subtraction takes the 1 back
    sbc lead
    sta lead

    ; The whole part is small for all but the horizon, so it is found by subtracting.
    txa
    ldx #$FF
    sec
:   inx
    sbc edge_height
    bcs :-
    adc edge_height
    stx slope+1
    ldy #1                      ; when this bit falls out, all eight are in
    sty slope
next_bit:
    asl
    bcs subtract
    cmp edge_height
    bcc record
subtract:
    sbc edge_height
    sec
record:
    rol slope
    bcc next_bit

    lda slope
    and #63
    sta edge_fraction
    stx edge_step
    lda slope
    .repeat 2
        asl
        rol edge_step
    .endrepeat

    ldx #0
    stx moved
next_lead_bit:
    lsr lead
    bcc :+
    clc
    lda moved
    adc slope
    sta moved
    txa
    adc slope+1
    tax
:   asl slope
    rol slope+1
    lda lead
    bne next_lead_bit
    txa
    rts
.endproc
