; The vertices of a large object: into clip space, and on to the canvas.
;
; A vertex is the centre plus three terms, each a coordinate times a column of AXES. A mesh has few
; different coordinates, leaving their signs aside: a box has one for each axis. So the terms are
; kept in a small cache, and most vertices take only additions.
;
; The shape lists the vertices that it needs, through vertex_outside, with their coordinates in
; clip_x and so on. A coordinate's high digit has its sign, and its low digit is that of its
; magnitude. The last three bits of that say which entry of the cache it takes: see tables.rs.
;
; If a small mesh's terms all fit in the cache at once, they are made first, and its code has the
; additions unrolled: see generate/shape/large.rs.

; Nothing is queued while vertices are placed.
TERMS = 3 * TERMS_ON_AXIS
OVERLAY queue_from, ARRAY_BYTES
VARIABLE term_tags_high, TERMS  ; the magnitude that each is for
VARIABLE term_tags_low, TERMS
VARIABLE terms_low, 3 * TERMS   ; plain words: x, y and z
VARIABLE terms_high, 3 * TERMS

.code

; Calls finish_large_vertices from a shape.
.proc far_finish_large_vertices
    FAR_CALL GEOMETRY_BANK, finish_large_vertices
    rts
.endproc

; What it is to do.
SUM_AND_PROJECT = $00
ONLY_PROJECT    = $80           ; the vertices are in clip space already
MAKE_TERMS      = $40           ; for the entries of each axis, up to one whose high tag is 0

IN_BANK GEOMETRY_BANK

; Sets clip_x, clip_y, clip_z and vertex_outside of each waiting vertex, and projects those that are
; on the canvas. In: Y = the task. Clobbers A, X, Y, scratch and LOCAL.
; A vertex takes about 350 cycles, 400 more to project, and 300 for each term that is new.
.proc finish_large_vertices
    OVERLAY scratch
    VARIABLE low
    VARIABLE high
    VARIABLE shifts
    VARIABLE result_high
    VARIABLE vertex
    VARIABLE entry
    VARIABLE shortfall
    VARIABLE task
    outcode = shifts

    ; LOCAL = `from` plus or minus the term in entry Y.
    .macro TAKE_TERM from, start, operation
        .repeat 3, row
            start
            lda vector_low + from + row
            operation terms_low + row * TERMS,y
            sta vector_low + LOCAL + row
            lda vector_high + from + row
            operation terms_high + row * TERMS,y
            sta vector_high + LOCAL + row
        .endrepeat
    .endmacro

    .macro ADD_TERM axis, from
        .local missing, found, negative, done
        lda clip_x_low + axis * 256,x
        and #TERMS_ON_AXIS - 1
        .if axis > 0
            ora #axis * TERMS_ON_AXIS
        .endif
        tay
        lda clip_x_high + axis * 256,x
        bmi :+
        eor #$FF
        clc
        adc #1
    :   cmp term_tags_high,y
        bne missing
        lda clip_x_low + axis * 256,x
        cmp term_tags_low,y
        beq found
        lda term_tags_high,y
    missing:
        sta term_tags_high,y
        lda clip_x_low + axis * 256,x
        sta term_tags_low,y
        ldx #AXES + axis
        jsr make_term
    found:
        lda clip_x_high + axis * 256,x
        bpl negative
        TAKE_TERM from, clc, adc
        jmp done
    negative:
        TAKE_TERM from, sec, sbc
    done:
    .endmacro

    ; Goes to `maybe_outside` unless the high bytes alone show that |coordinate| <= z.
    .macro TEST_HIGH_BYTE axis
        lda clip_x_high + axis * 256,x
        bpl :+
        eor #$FF
    :   cmp clip_z_high,x
        bpl maybe_outside
    .endmacro

    ; A = 128 + 128 * a coordinate / z.
    .macro TO_PIXEL axis
        .local shifted, in_range
        lda clip_x_low + axis * 256,x
        sta low
        lda clip_x_high + axis * 256,x
        ldy shifts
        beq shifted
    :   asl low
        rol
        dey
        bne :-
    shifted:
        ; This makes Digits that are 128 short, which `shortfall` makes up for.
        eor #$80
        sta high
        PRODUCT low, high, low, result_high
        clc
        lda low
        adc shortfall
        sta low
        lda result_high
        adc #128 / 4
        cmp #256 / 4
        bcc in_range
        asl
        lda #$FF
        adc #0
        sta low
    in_range:
        .repeat 2
            asl low
            rol
        .endrepeat
    .endmacro

    sty task
    bit task
    bmi next_vertex
    bvs make_terms
    lda #0
    ldy #TERMS / 2
:   sta term_tags_high - 1,y
    sta term_tags_high - 1 + TERMS / 2,y
    dey
    bne :-
    beq next_vertex

make_terms:
    .repeat 3, axis
        ldy #axis * TERMS_ON_AXIS
    :   ldx #AXES + axis
        jsr make_term
        iny
        cpy #(axis + 1) * TERMS_ON_AXIS
        beq :+
        lda term_tags_high,y
        bne :-
    :
    .endrepeat
done:
    rts

next_vertex:
    ldx last_waiting
    cpx #NO_VERTEX
    beq done
    stx vertex
    lda vertex_outside,x
    sta last_waiting
    bit task
    bpl :+
    jmp test_sides
:
    ADD_TERM 0, CENTRE
    ADD_TERM 1, LOCAL
    ADD_TERM 2, LOCAL
    .repeat 3, axis
        lda vector_low + LOCAL + axis
        sta clip_x_low + axis * 256,x
        lda vector_high + LOCAL + axis
        sta clip_x_high + axis * 256,x
    .endrepeat
test_sides:
    lda clip_z_high,x
    bmi maybe_outside
    TEST_HIGH_BYTE 0
    TEST_HIGH_BYTE 1
    lda #0
    beq inside

maybe_outside:
    lda #0
    sta outcode
    TEST_SIDES 0, outcode
    TEST_SIDES 1, outcode
    lda outcode
    beq inside
    sta vertex_outside,x
    jmp next_vertex

inside:
    sta vertex_outside,x
    lda clip_z_low,x
    sta low
    lda clip_z_high,x
    bne :+
    ldy low
    bne :+
    inc low                     ; it is at the camera itself, and any pixel will do
:
    ldx #<-1
    FIND_RECIPROCAL low
    stx shifts
    tax
    lsr
    and #%00111111
    sta shortfall
    txa
    SET_FACTOR
    ldx vertex
    TO_PIXEL 0
    sta vertex_x,x
    TO_PIXEL 1
    cmp #LAST_ROW
    bcc :+
    lda #LAST_ROW
:   sta vertex_y,x
    jmp next_vertex

; Works out the term in entry Y, for the column of AXES at element X. Keeps Y. Out: X = `vertex`.
make_term:
    sty entry
    lda term_tags_high,y
    SET_HIGH_DIGIT
    sta by_high_coarse
    lda term_tags_low,y
    sta by_low_sum_high
    eor #$FF
    sta by_low_coarse
    .repeat 3, row
        PRODUCT {vector_low + row * 3,x}, {vector_high + row * 3,x}, low, result_high
        ldy entry
        sta terms_high + row * TERMS,y
        lda low
        sta terms_low + row * TERMS,y
    .endrepeat
    ldx vertex
    rts
.endproc
