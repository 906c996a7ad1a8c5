; Drawing the edges of faces into the cells of the work map.
;
; This is XOR filling. Going right along a row of pixels, each edge changes the pattern by the XOR of
; the patterns on its two sides. Here that is done a cell at a time:
;
;     +-----+-----+-----+-----+       A cell that an edge crosses gets a tile. A kernel changes its
;     |  L \|     |     |     |       pixels to the right of the edge, by a mask for each row.
;     |     \ R   |     |     |
;     +-----+\----+-----+-----+       The rightmost such cell in each row also gets a toggle, which
;       tile   tile  no tiles         the scan carries on to all the cells after it.
;              toggle
;
; The scan cannot know the pattern that a tile starts from until all the edges are drawn. So the
; first edge in a tile guesses that it is the one on its own left, and the scan corrects the few that
; were wrong. tile_notes has the guess in its high four bits, and in its low four the guess XOR the
; toggle, which is the pattern that the next cell starts from.
;
; An edge that starts or ends within a row of cells changes only some rows of the cells to its right.
; The other edges at that vertex change the same rows, and together they cancel, so that is never
; drawn. What remains of it is the rule for the toggles at an edge's two ends, in WALK.
;
; Every edge is walked downward. A vertex is in the middle of its pixel, and a pixel is sampled 3/4
; of the way across its bottom, which no edge between two vertices can tie with on either axis.

OVERLAY scratch
VARIABLE edge_width, 2          ; the shorter of these two becomes a pointer to the edge's slope
VARIABLE edge_height, 2
VARIABLE top_x
VARIABLE top_y
VARIABLE bottom_x
VARIABLE kept_position          ; Y, for a moment

OVERLAY pointer
VARIABLE edge_inks

IN_BANK FILL_BANK

; Points row_masks at the masks for a steep edge. In: Y = its slope / 4.
.macro AIM_STEEP masks
    .repeat 7, row
        lda steep_drifts + row * 64,y
        sta row_masks + row * 2
    .endrepeat
    lda #STEEP_ORIGIN
    sta row_masks + 7 * 2
    lda #>(masks)
    .repeat 8, row
        sta row_masks + row * 2 + 1
    .endrepeat
.endmacro

; The same for a shallow one.
.macro AIM_SHALLOW masks_low, masks_high
    lda masks_low,y
    sta row_masks + 7 * 2
    clc
    .repeat 7, row
        adc #SHALLOW_ROW
        sta row_masks + (6 - row) * 2
    .endrepeat
    lda masks_high,y
    .repeat 8, row
        sta row_masks + row * 2 + 1
    .endrepeat
.endmacro

; In `outline`, X for a cell that has only a toggle, since the picture has nothing there to rub out.
NO_TILE = 0

; Flips the toggle of tile X, which is that of the cell.
.macro TOGGLE
    .local has_tile, done
    .if USES_OUTLINE
        txa
        bne has_tile
        jsr toggle_without_tile
        bcc done
    has_tile:
    .endif
    lda tile_notes,x
    eor edge_change
    sta tile_notes,x
done:
.endmacro

; Draws an edge, one step along its longer (major) axis at a time. edge_position is where it leaves
; that step's cell on the minor axis, in 32nds of a pixel, and a carry out of it means that the edge
; has crossed into a second cell. Y is that position and its carry, scaled to index the masks.
; Where it can, it leaves out a cell whose samples are all on one side.
.macro WALK is_steep, is_right
    is_shallow = !is_steep
    is_left = !is_right
    .if is_steep
        major = edge_height
        minor = edge_width
        along = top_y
        across = top_x
        major_cell = cell + 1
        major_end = end_page
        minor_cell = cell
        minor_end = end_column
        CROSSES = $80
        FIRST_SAMPLE = 12       ; the position of a cell's first pixel
    .else
        major = edge_width
        minor = edge_height
        along = top_x
        across = top_y
        major_cell = cell
        major_end = end_column
        minor_cell = cell + 1
        minor_end = end_page
        CROSSES = $40
        FIRST_SAMPLE = 8
    .endif

    ldx across
    lda pixel_middles,x
    .if is_steep && is_left
        eor #%11100000
    .endif
    sta edge_position
    ldy major
    cpy #LONG_LINE
    bcc :+
    ldx major
    ldy minor
    jsr divide_long_edge
    jmp sloped
:   lda slope_rows_high,y
    sta minor+1
    lda slope_rows_low,y
    tay
    lda (minor),y
sloped:
    sta edge_slope
    lsr
    lsr
    tay
    .if is_steep
        AIM_STEEP steep_masks + 256 * is_left
        lda edge_change
        sta edge_toggle
        eor edge_note
        sta edge_note
    .else
        AIM_SHALLOW shallow_masks_low + 64 * is_left, shallow_masks_high + 64 * is_left
        lda #0
        sta edge_toggle
    .endif

    lda along
    .if is_shallow && is_left
        eor #7
    .endif
    eor edge_slope
    and #7
    eor edge_slope
    tay
    lda edge_position
    clc
    adc first_steps,y
    SCALE_POSITION
    lda major_cell
    cmp major_end
    bne :+
    jmp one_step
:   jsr draw_start_cell
    .if is_steep && is_right
        lda bottom_x
        bne :+
        jmp follow_left_border
    :
    .endif
    .if is_shallow && is_right
        TOGGLE
    .endif
    cpy #CROSSES
    bcc next_step

crossing:
    inc edge_position           ; which makes slopes 255ths
    .if is_steep && is_right
        cpy #CROSSES + FIRST_SAMPLE
        bcs :+
        inc minor_cell
        bcc next_step
    :
    .endif
    .if is_right
        TOGGLE
    .endif
    STEP_MINOR
    .if is_right
        .if is_shallow
            cpy #FIRST_SAMPLE
            bcc next_step
        .endif
        jsr draw_crossed_cell
    .elseif is_steep
        lda (row_masks + 7 * 2),y
        beq next_step
        jsr draw_crossed_cell
        TOGGLE
    .else
    owes_toggle:
        cpy #FIRST_SAMPLE
        bcs :+
        STEP_MAJOR
        bne owes_toggle
        lda minor_cell
        cmp minor_end
        beq ends_with_toggle
        bne crosses_with_toggle
    :   jsr draw_crossed_cell
        TOGGLE
        cpy #CROSSES
        bcs crossing
    .endif

next_step:
    STEP_MAJOR
    beq last_step
    .if is_shallow
        .if is_right
            cpy #FIRST_SAMPLE
            bcc next_step
        .endif
        jsr draw_crossed_cell
        cpy #CROSSES
        bcc next_step
        bcs crossing
    .else
        cpy #CROSSES
        bcs :+
        jsr draw_crossed_cell
        jmp next_step
    :   lda (row_masks),y
        .if is_left
            cmp #$FF
        .endif
        beq :+
        jsr draw_crossed_cell
        jmp crossing
    :   inc edge_position
        STEP_MINOR
        jsr draw_crossed_cell
        jmp next_step
    .endif

last_step:
    lda minor_cell
    cmp minor_end
    .if is_steep || is_right
        beq ends_with_toggle
    .else
        beq ends_without_toggle
    .endif
    .if is_left
        jsr draw_crossed_cell
        jmp ends_across
    .endif
crosses_with_toggle:
    .if is_shallow || is_right
        jsr draw_crossed_cell
        TOGGLE
    .endif
ends_across:
    STEP_MINOR
    .if is_left && !is_shallow
        jmp ends_without_toggle
    .endif
ends_with_toggle:
    jsr draw_end_cell
    TOGGLE
    jmp next_edge
ends_without_toggle:
    .if is_left
        jsr draw_end_cell
        jmp next_edge
    .endif

one_step:
    lda minor_cell
    cmp minor_end
    bne :+
    jmp draw_within_cell
:   jsr draw_start_cell
    .if is_steep && is_right
        TOGGLE
    .endif
    jmp ends_across
.endmacro

; For WALK. In: A and carry = the position. Out: Y = that in 16ths of a pixel if steep, or else in 8ths.
.macro SCALE_POSITION
    sta edge_position
    ror
    .if is_shallow
        lsr
    .endif
    tay
.endmacro

; For WALK. Moves on a cell along the major axis. Out: Z set if the edge ends in this step.
.macro STEP_MAJOR
    .if is_left && is_shallow
        dec major_cell
    .else
        inc major_cell
    .endif
    lda edge_position
    clc
    adc edge_slope
    SCALE_POSITION
    lda major_cell
    cmp major_end
.endmacro

; For WALK. Moves into the second cell of a step.
.macro STEP_MINOR
    .if is_left && !is_shallow
        dec minor_cell
    .else
        inc minor_cell
    .endif
    tya
    and #CROSSES - 1
    tay
.endmacro

; Reads the ends of the edge. In: A = its height. Out: X = its lower row, and Y = the number of its
; pair of inks, in the order left, right. Z is set if they are the same.
.macro LOAD_ENDS top, bottom, pairs
    sta edge_height
    lda vertex_x,top
    sta top_x
    lda vertex_y,top
    sta top_y
    lda vertex_x,bottom
    sta bottom_x
    lda vertex_y,bottom
    tax
    lda edge_inks
    .if SORTS_OVERLAPS
        and #OWN_INK | OTHER_INK    ; see shape/host.s
    .endif
    .if HAS_GROUND
        .assert GROUND_IS_ALLOWED = KEEPS_DARK_FOR_GROUND, error, "ground_flags is part of an index"
        ora ground_flags
    .endif
    and #KEEPS_DARK_FOR_GROUND | OWN_INK | OTHER_INK
    tay
    lda pairs,y
    tay
.endmacro

; Draws the queue of edges. A tile's guess is right if its first edge is the leftmost, so those that
; have nothing on their left go first.
.proc draw_edge_queue
    STAGE draw
    lda queued
    sta queue_index
    FALLS_INTO next_edge
.endproc

; Each walk jumps back here when its edge ends.
.proc next_edge
    ldy queue_index
    beq others
next_index:
    lax edge_queue_inks - 1,y
    and #OTHER_INK
    beq has_own_ink_only
    txa
    and #OWN_INK
    bne passed
    ldx edge_queue_from - 1,y
    lda vertex_y,x
    ldx edge_queue_to - 1,y
    cmp vertex_y,x
    beq passed
    bcs is_first
passed:
    dey
    bne next_index
    sty queue_index
    beq others
has_own_ink_only:
    ldx edge_queue_from - 1,y
    lda vertex_y,x
    ldx edge_queue_to - 1,y
    cmp vertex_y,x
    bcs passed
is_first:
    lda edge_queue_inks - 1,y
    sta edge_inks
    lda #0
    sta edge_queue_inks - 1,y
    dey
    sty queue_index
    bpl load_ends

others:
    ldy queued
:   dey
    bmi emptied
    lda edge_queue_inks,y
    beq :-
    sty queued
    sta edge_inks
load_ends:
    ldx edge_queue_from,y
    lda edge_queue_to,y
    tay
    bit projection
    bpl draw_edge
    lda vertex_outside,x
    ora vertex_outside,y
    beq draw_edge
    bne next_edge
emptied:
    iny
    sty queued
    rts
.endproc

; Draws the edge from vertex X to vertex Y, and then the queue. About 450 cycles, and 250 for a cell.
; In: edge_inks = the ink of the face that has its corners in this order, and the other face's.
.proc draw_edge
    ; Corners go anticlockwise, so a face is to the right of an edge that goes down. A level edge is
    ; walked from its right end, as if it sloped down to the left.
    lda vertex_y,y
    sec
    sbc vertex_y,x
    bcc goes_up
    bne goes_down
    lda vertex_x,y
    cmp vertex_x,x
    lda #0
    bcc goes_down
    clc
goes_up:
    sbc #0
    eor #$FF
    LOAD_ENDS y, x, upward_pairs
    bne has_ends
skip:
    jmp next_edge
goes_down:
    LOAD_ENDS x, y, downward_pairs
    beq skip

has_ends:
    lda cell_pages,x
    cmp window_top
    bcc skip
    sta end_page
    cmp layer_last_page
    bcc :+
    sta layer_last_page
:   txa
    and #7
    ora pair_kernels,y
    sta end_kernel
    ldx top_y
    lda cell_pages,x
    cmp window_end
    bcs skip
    sta cell+1
    cmp layer_first_page
    bcs :+
    sta layer_first_page
:   txa
    and #7
    ora pair_kernels,y
    sta start_kernel

    lda pair_fresh_low,y
    sta fresh_kernel
    lda pair_fresh_high,y
    sta fresh_kernel+1
    lda pair_xor_low,y
    sta xor_kernel
    lda pair_xor_high,y
    sta xor_kernel+1
    lda pair_changes,y
    sta edge_change
    lda pair_guesses,y
    sta edge_note
    lda pair_ink_sets,y
    sta edge_ink_set

    ldx top_x
    ldy bottom_x
    lda cell_columns,x
    sta cell
    lda cell_columns,y
    sta end_column
    cpy top_x
    bcs goes_right

    cmp layer_first_column
    bcs :+
    sta layer_first_column
:   lda cell
    cmp layer_last_column
    bcc :+
    sta layer_last_column
:   txa
    sec
    sbc bottom_x
    sta edge_width
    cmp edge_height
    bcs :+
    jmp walk_steep_left
:   jmp walk_shallow_left

goes_right:
    cmp layer_last_column
    bcc :+
    sta layer_last_column
:   lda cell
    cmp layer_first_column
    bcs :+
    sta layer_first_column
    ; The right border has no cells after it to change, and its own column should be filled.
:   cpx #255
    bne :+
    jmp next_edge
:   tya
    sec
    sbc top_x
    sta edge_width
    cmp edge_height
    bcc walk_steep_right
    jmp walk_shallow_right
.endproc

.proc walk_steep_right
    WALK 1, 1
.endproc

.proc walk_steep_left
    WALK 1, 0
.endproc

.proc walk_shallow_right
    WALK 0, 1
.endproc

.proc walk_shallow_left
    WALK 0, 0
.endproc

; A = the slope Y / X, for an edge that is too long for the table. The slope's rounding adds up along
; it, so from a length of 128 half of that is added to edge_position: (remainder - length / 2) / 16.
.proc divide_long_edge
    jsr divide_bytes
    cpx #128
    bcs :+
    rts
:   tay
    txa
    lsr
    eor #$FF
    sec
    adc remainder
    eor #$80
    .repeat 4
        lsr
    .endrepeat
    clc
    adc #<-8
    clc
    adc edge_position
    sta edge_position
    tya
    rts
.endproc

; The rest of an edge along the left border, whose first cell is drawn. The cells between its ends
; would be plain, so they get no tiles, and their rows start with its pattern instead.
.proc follow_left_border
    ldx cell+1
    bne next_row
toggle:
    cpx window_top
    bcc next_row
    cpx window_end
    bcs next_row
    lda edge_change
    .repeat 4
        asl
    .endrepeat
    eor row_patterns,x
    sta row_patterns,x
next_row:
    inx
    cpx end_page
    bne toggle
    stx cell+1
    jmp walk_steep_right::last_step
.endproc
