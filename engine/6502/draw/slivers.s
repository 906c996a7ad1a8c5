; Faces that would leave holes in a layer of `solid`.
;
; Rounding its corners to pixels can turn a thin face over, so that it overlaps its neighbours, and
; the XOR of their patterns may be the background. The same can open a gap between two faces, where
; a thin one that faces away has turned over. Each such sliver is drawn first, as a layer of its own.
; So is each face that needs clipping, since that moves its corners too.

.bss
fan_place:  .res 1              ; in the record, of a triangle's last corner
fan_turned: .res 1              ; which way round a sliver goes: 1 clockwise, -1 anticlockwise

.code

.proc draw_awkward_faces
    jsr first_shown_record
    beq done
next_face:
    bit projection
    bpl unclipped
    jsr test_corners
    beq unclipped
    bcs :+
    lda #<draw_clipped_face
    ldx #>draw_clipped_face
    jsr draw_face_layer
:   jsr leave_out_face
    jmp drawn
unclipped:
    dey
    dey
    dey
    sty fan_place
    lda face_state,x
    and #FACE_IN_DOUBT | FACE_IS_THIN
    beq drawn
    and #FACE_IN_DOUBT
    beq faces_us
    jsr leave_out_face
    lda #<-1
    bne :+
faces_us:
    lda #1
:   sta fan_turned
    jsr draw_slivers
drawn:
    jsr next_shown_record
    bne next_face
done:
    rts
.endproc

; Takes the pattern from the face at `record`.
.proc leave_out_face
    ldy #RECORD_FACE
    lax (record),y
    lda face_state,x
    and #$80
    sta face_state,x
    rts
.endproc

; Z is set if the face at `record` lies wholly on the canvas. If not, carry is set if there is
; nothing of it to draw. In: X = the face, Y = the record's length. Keeps both.
.proc test_corners
    any    = scratch
    all    = scratch + 1
    face   = scratch + 2
    length = scratch + 3

    stx face
    sty length
    lda #0
    sta any
    lda #$FF
    sta all
    dey
:   lax (record),y
    lda vertex_outside,x
    ora any
    sta any
    lda vertex_outside,x
    and all
    sta all
    dey
    dey
    cpy #RECORD_CORNERS
    bne :-
    ldx face
    ldy length
    lda face_state,x
    and #FACE_IN_DOUBT
    ora all
    cmp #1
    lda any
    rts
.endproc

; Cuts the face into a fan of triangles, and draws those that wind as fan_turned says.
.proc draw_slivers
    ldy #RECORD_CORNERS
    lda (record),y
    sta polygon
next_triangle:
    ldy fan_place
    lda (record),y
    sta polygon + 2
    dey
    dey
    sty fan_place
    lda (record),y
    sta polygon + 1
    jsr find_winding
    cmp fan_turned
    bne :+
    lda #3
    sta corners
    lda #<draw_polygon
    ldx #>draw_polygon
    jsr draw_face_layer
:   lda fan_place
    cmp #RECORD_CORNERS + 2
    bne next_triangle
    rts
.endproc

; A = 1 if the first three corners of `polygon` go clockwise on screen, -1 if anticlockwise, else 0.
; That is the sign of x1 y2 - x2 y1, taken from the first corner. Logarithms settle most triangles.
.proc find_winding
    x1    = scratch
    y1    = scratch + 1
    x2    = scratch + 2
    y2    = scratch + 3
    signs = scratch + 4
    first = scratch + 5
    low   = scratch + 6

    .macro MAGNITUDE coordinates, result
        sec
        lda coordinates,y
        sbc coordinates,x
        bcs :+
        eor #$FF
        adc #1
    :   sta result
        rol signs
    .endmacro

    ; A = 1 + the logarithm of a product, or 0 if the product is 0.
    .macro LOG_PRODUCT left, right
        lax left
        beq :+
        lda right
        beq :+
        tay
        lda logarithms,x
        sec
        adc logarithms,y
    :
    .endmacro

    ldx polygon
    ldy polygon + 1
    MAGNITUDE vertex_x, x1
    MAGNITUDE vertex_y, y1
    ldy polygon + 2
    MAGNITUDE vertex_x, x2
    MAGNITUDE vertex_y, y2
    LOG_PRODUCT x1, y2
    sta first
    LOG_PRODUCT x2, y1
    tay
    ora first
    beq done

    ; The signs are in bits 3 to 0, in the order x1, y1, x2, y2.
    lda signs
    and #%1111
    tax
    lda first_signs,x
    cmp second_signs,x
    beq done                    ; both terms push the same way
    tya
    sec
    sbc first
    bcc :+
    cmp #3
    bcs second_wins
    bcc too_close
:   cmp #<-2
    bcs too_close
first_wins:
    lda first_signs,x
done:
    rts
second_wins:
    lda second_signs,x
    rts

too_close:
    lda x1
    ldy y2
    jsr multiply_unsigned
    sta first
    sty low
    lda x2
    ldy y1
    jsr multiply_unsigned
    cmp first
    bcc first_wins
    bne second_wins
    cpy low
    bcc first_wins
    bne second_wins
    lda #0
    rts

first_signs:                    ; of x1 y2
    .repeat 16, bits
        .byte <(1 - 2 * (((bits >> 3) ^ bits) & 1))
    .endrepeat
second_signs:                   ; of -x2 y1
    .repeat 16, bits
        .byte <(2 * (((bits >> 2) ^ (bits >> 1)) & 1) - 1)
    .endrepeat
.endproc
