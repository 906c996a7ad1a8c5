; Drawing a layer of faces that do not overlap.
;
; Only their sides are drawn. Each side toggles the difference between the patterns on either side
; of it, and the merge then fills every column of pixels by a running XOR from the top.
;
; A layer in ROM is the addresses of the routines that draw its lines and, if it is unrolled, its
; sides; then a record for each face; then a 0. A record is its own length, the face, and the
; corners in order with the first again at the end. Between each two corners is the face across
; that side, if it is in the same layer.

LAYER_LINES    = 0
LAYER_SIDES    = 2
LAYER_RECORDS  = 4
RECORD_FACE    = 1
RECORD_CORNERS = 2
FACE_IN_DOUBT  = $40            ; in face_state; see slivers.s
FACE_IS_THIN   = $20

OVERLAY_VECTORS vector_low, AXES, VIEWED
KEEP_VARIABLE cell, 2
VARIABLE record, 2
VARIABLE face_pattern

.bss
layer_data: .res 2

.code

; Draws the layer at A (low) and X (high). Y = the ORed states of its faces.
.proc draw_layer
    cpy #$80
    bcs :+
    rts
:   sta layer_data
    stx layer_data+1
.if USES_SOLID
    bit style
    bpl :++
    bit projection
    bmi :+
    tya
    and #FACE_IN_DOUBT | FACE_IS_THIN
    beq :++
:   jsr draw_awkward_faces
:
.endif
    lda #<draw_sides_and_lines
    ldx #>draw_sides_and_lines
    jmp draw_face_layer
.endproc

; The same, for a shape's only layer. If nothing is drawn after it, `outline` needs only its lines.
.proc draw_only_layer
    bit style
    bmi draw_layer
    pha
    lda objects_drawn
    sec
    adc #0
    cmp objects_in_order
    pla
    bcc draw_layer
    sta layer_data
    stx layer_data+1
    lda #<draw_layer_lines
    ldx #>draw_layer_lines
    jmp draw_line_layer
.endproc

; Points `record` at the layer's first face. Out: as next_shown_record.
.proc first_shown_record
    lda layer_data
    sta record
    lda layer_data+1
    sta record+1
    lda #LAYER_RECORDS
    bne next_shown_record_after
.endproc

; Moves `record` to the next face with a pattern, and sets face_pattern.
; Out: X = the face, and Y = the record's length, or Z set if there is none.
.proc next_shown_record
    ldy #0
skip:
    lda (record),y
after:
    clc
    adc record
    sta record
    bcc :+
    inc record+1
:   ldy #0
    lda (record),y
    beq done
    iny
    lax (record),y
    dey
    lda face_state,x
    and #PATTERN_BITS
    beq skip
    sta face_pattern
    lda (record),y
    tay
done:
    rts
.endproc
next_shown_record_after = next_shown_record::after

.proc draw_sides_and_lines
    ; In `solid`, the faces that need clipping have been drawn already.
    bit projection
    bpl unclipped
    bit style
    bmi unclipped
    jsr first_shown_record
    beq draw_layer_lines
:   jsr draw_clipped_face
    jsr next_shown_record
    bne :-
    beq draw_layer_lines

unclipped:
    ldy #LAYER_SIDES + 1
    jsr run_part_of_layer
    bcs draw_layer_lines
    jsr first_shown_record
    beq draw_layer_lines
:   jsr queue_sides
    jsr next_shown_record
    bne :-
    jsr draw_queued_sides
    FALLS_INTO draw_layer_lines
.endproc

.proc draw_layer_lines
    lda next_tile
    sta uncovered_tile
    ldy #LAYER_LINES + 1
    FALLS_INTO run_part_of_layer
.endproc

; Calls the layer's routine whose address ends at offset Y. Out: carry set if it has one.
.proc run_part_of_layer
    lda layer_data
    sta pointer
    lda layer_data+1
    sta pointer+1
    lax (pointer),y
    clc
    beq done
    dey
    lda (pointer),y
    sta pointer
    stx pointer+1
    ldy #0
    jsr call
    sec
done:
    rts
call:
    jmp (pointer)
.endproc

; Queues the sides of face X. One that it shares is left to the earlier face.
; In: Y = the record's length.
.proc queue_sides
    face = scratch
    to   = scratch + 1

    stx face
    dey
next_side:
    lda (record),y
    sta to
    dey
    lax (record),y
    dey
    lda face_state,x
    and #PATTERN_BITS
    beq :+
    cpx face
    bcc skip
:   eor face_pattern
    beq skip
    ldx queued
    inc queued
    sta queue_pattern,x
    lda to
    sta queue_to,x
    lda (record),y
    sta queue_from,x
skip:
    cpy #RECORD_CORNERS
    bne next_side
    lda queued
    cmp #QUEUE_LENGTH - MAX_CORNERS
    bcs draw_queued_sides
    rts
.endproc

; Draws the first Y sides of the queue. Out: Y = 0.
.proc draw_some_sides
    sty queued
    jsr draw_queued_sides
    ldy #0
    rts
.endproc

.proc draw_queued_sides
    bit strip
    bmi :+
    jsr keep_to_strip
:   lda queued
    beq done
    FAR_CALL FILL_BANK, toggle_sides
done:
    rts
.endproc

; Clips the face at `record`, and draws all its sides.
.proc draw_clipped_face
    ldy #0
    lda (record),y
    tay
    dey
    ldx #0
:   lda (record),y
    sta polygon,x
    inx
    dey
    dey
    cpy #RECORD_CORNERS
    bne :-
    stx corners
    FAR_CALL TILES_BANK, clip_polygon
    FALLS_INTO draw_polygon
.endproc

; Draws the sides of `polygon` in face_pattern. The queue must be empty.
.proc draw_polygon
    ldx corners
    beq done
    stx queued
    ldy polygon
next_side:
    tya
    sta queue_to - 1,x
    lda polygon - 1,x
    sta queue_from - 1,x
    tay
    lda face_pattern
    sta queue_pattern - 1,x
    dex
    bne next_side
    beq draw_queued_sides
done:
    rts
.endproc
