; Filling a layer: faces that do not overlap on screen.
;
; Only their edges are drawn, each into the cells that it crosses (edges.s). A scan along each row of
; cells then fills what lies between, and puts the result on top of the picture (scan.s).
;
; A layer in ROM is the address of an unrolled routine that queues its edges, or 0; then a record
; for each face; then a 0. A record is its own length, the face, and the corners in order with the
; first again at the end. Between each two corners is the face across that edge, if it is in the
; same layer.

LAYER_RECORDS  = 2
RECORD_FACE    = 1
RECORD_CORNERS = 2

.code

; In `outline`, faces only rub out the lines behind them. Rubs out with the layer at A (low) and
; X (high), unless the picture is still empty.
.proc cover_layer
    ldy picture_is_claimed
    bne fill_layer
    rts
.endproc

; Fills the layer at A (low) and X (high).
.proc fill_layer
    STAGE draw
    sta layer_data
    stx layer_data+1
again:
    bit projection
    bpl :+
    jsr draw_cut_faces
:   jsr queue_layer_edges
    lda current_bank
    pha
    MAP_NOTED_BANK FILL_BANK
    jsr draw_edge_queue
    MAP_NOTED_BANK TILES_BANK
    jsr scan_layer
    pla
    SWITCH_BANK_WITH_X
    lda window_is_cut
    bne again
    rts
.endproc

; Draws the layer's edges, except the last few, which it leaves in the queue.
.proc queue_layer_edges
    lda layer_data
    sta record
    lda layer_data+1
    sta record+1
    ldy #1
    lda (record),y
    beq from_records
    sta pointer+1
    dey
    lda (record),y
    sta pointer
    jmp (pointer)

from_records:
    jsr first_shown_record
    beq done
:   jsr queue_face_edges
    jsr next_shown_record
    bne :-
done:
    rts
.endproc

; Points `record` at the layer's first face that shows. Out: as for next_shown_record.
.proc first_shown_record
    lda layer_data
    sta record
    lda layer_data+1
    sta record+1
    lda #LAYER_RECORDS
    bne next_shown_record_after
.endproc

; Moves `record` to the next face that shows, and sets face_inks to its state.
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
    bpl skip
    sta face_inks
    lda (record),y
    tay
done:
    rts
.endproc
next_shown_record_after = next_shown_record::after

; Queues the edges of face X. One that it shares is left to the earlier face, and one with the same
; ink on both sides is not needed. In: Y = the record's length.
.proc queue_face_edges
    OVERLAY scratch
    VARIABLE face
    VARIABLE to

    stx face
    dey
next_edge:
    lda (record),y
    sta to
    dey
    lax (record),y
    dey
    lda face_state,x
    bpl :+
    cpx face
    bcc skip
:   eor face_inks
    and #OTHER_INK
    beq skip
    eor face_inks
    ldx queued
    inc queued
    sta edge_queue_inks,x
    lda to
    sta edge_queue_to,x
    lda (record),y
    sta edge_queue_from,x
skip:
    cpy #RECORD_CORNERS
    bne next_edge
    ldy queued
    cpy #EDGE_QUEUE_LENGTH - MAX_CORNERS + 1
    bcs draw_queued_edges
    rts
.endproc

; Draws the first Y edges of the queue. Out: Y = 0.
.proc draw_queued_edges
    sty queued
    FAR_CALL FILL_BANK, draw_edge_queue
    ldy #0
    rts
.endproc

; Copies the corners of the face at `record` to `polygon`. In: Y = the record's length.
.proc load_polygon
    dey
    dey
    dey
    tya
    lsr
    sta corners
    tax
:   lda (record),y
    sta polygon - 1,x
    dey
    dey
    dex
    bne :-
    rts
.endproc

; The queue passes over any edge with an end off the canvas. This clips each face that has such
; edges, and draws what is left of them and what the canvas's border adds.
.proc draw_cut_faces
    OVERLAY scratch
    VARIABLE length
    VARIABLE all_outside

    jsr first_shown_record
    beq done
next_face:
    sty length
    dey
:   lax (record),y
    lda vertex_outside,x
    bne has_outside
    dey
    dey
    cpy #RECORD_CORNERS
    bne :-
    beq passed
has_outside:
    sta all_outside
    ldy length
    jsr load_polygon
    ldx corners
    lda all_outside
:   ldy polygon - 1,x
    and vertex_outside,y
    dex
    bne :-
    tax
    bne passed
    FAR_CALL TILES_BANK, clip_polygon
    FAR_CALL FILL_BANK, draw_cut_edges
passed:
    jsr next_shown_record
    bne next_face
    lda cut_edge_count
    beq done
    FAR_CALL FILL_BANK, draw_unpaired_edges
done:
    rts
.endproc

; Makes a tile free for an edge, or else leaves its cell outside the window.
; Clobbers A and X.
.proc make_room_for_edges
    jsr extend_ring
    bcc done
    tya
    pha
    lda pointer
    pha
    lda pointer+1
    pha
    FAR_CALL TILES_BANK, evict_for_edges
    pla
    sta pointer+1
    pla
    sta pointer
    pla
    tay
done:
    rts
.endproc
