; Drawing a guest in the middle of its host: a ship in an arch, or a crate in a maze.
;
; A host's layers go from back to front. So a guest belongs just before the first layer that has a face
; which hides it, and shape/host.s looks for that layer. A guest that none hides stays in object_order,
; after its host. These are the parts that need no table of the shape's.

; In a shape's record, after its box.
RECORD_VERTICES = 12
RECORD_FACES    = 13

HOST_IS_LOST = $FF              ; in host_vertices

; Sets guest_eyes and guest_radii for the guests of `object`, and is_hosting if it has any.
; Clobbers as look_from does, and the queue.
.proc find_guests
    OVERLAY pair_variables, PAIR_BYTES
    VARIABLE guest_index

    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne :+
    jsr update_own_axes
:   lda #0
    sta guests_waiting
    ldx objects_left
    bpl test
next_guest:
    stx guest_index
    ldy object_order,x
    bmi :+
    lda #0
    sta guest_radii,y
    lda object_flags,y
    and #OBJECT_IS_GUEST
    bne :++
:   jmp passed
:
.if !HAS_GAME
    jsr take_known_eye
    bcs is_found
.endif
    ldx object
    jsr is_guest
    bcc passed
    jsr are_near
    bcc passed

    sty other
    jsr find_eye
    ldx other
    KEEP_VECTOR EYE, guest_eyes
    ; A plane's test gives about 3/4 of a distance.
    lda vector_high + OTHER_RADIUS
    and #$7F
    sta scratch
    lsr
    lsr
    eor #$FF
    sec
    adc scratch
    adc #0
    sta guest_radii,x
is_found:
    lda #$80
    sta is_hosting
    inc guests_waiting
passed:
    ldx guest_index
test:
    dex
    bmi :+
    jmp next_guest
:   rts
.endproc

; Without a game, a guest stays where it is in a host that does not spin. So each of a scene's objects
; has a record: such a host or $FF, and then its column from guest_radii on.
; Out: carry set if that of object Y is for `object`, and has been copied. Otherwise it keeps Y.
.proc take_known_eye
    ldx scene_index
    lda known_eyes_low,x
    sta pointer
    lda known_eyes_high,x
    sta pointer+1
    tya
    tax
    asl
    asl
    asl
    asl
    tay
    lda (pointer),y
    cmp object
    beq :+
    txa
    tay
    clc
    rts
:   .repeat VERTEX_ARRAYS, array
        iny
        lda (pointer),y
        sta guest_radii + array * 256,x
    .endrepeat
    rts
.endproc

; As look_from, with the stretch of `object` undone, so that EYE suits the planes of its mesh.
.proc find_eye
    jsr look_from
    ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    beq :+
    jmp far_stretch_object
:   rts
.endproc

; Gives `object` its eye again, for the planes of its BSP tree.
.proc restore_eye
    ldy #CAMERA_SLOT
    jsr find_eye
    CALL_IN_BANK GEOMETRY_BANK, take_refined_eye
    rts
.endproc

; Draws the guests that have IS_HIDDEN in guest_radii, and takes them out of object_order.
; In: X, Y = how many vertices and faces the host has.
; Out: carry set if the host's vertices and faces are lost. Then it has been prepared again.
.proc draw_hidden_guests
    stx host_vertices
    sty host_faces
    lda #0
    sta is_hosting
    lda object
    pha
    lda projection
    pha
    lda show_details
    pha
    lda vertex_x                ; a guest that is only a dot takes vertex 0 as it is prepared
    pha
    lda vertex_y
    pha

    ldy objects_left
next_guest:
    ldx object_order - 1,y
    bmi passed
    lda guest_radii,x
    bpl passed
    dec guests_waiting
    tya
    pha
    lda #ALREADY_DRAWN
    sta object_order - 1,y
    stx object
    CALL_IN_BANK GEOMETRY_BANK, prepare_object
    bcc :+
    jsr draw_guest
:   pla
    tay
passed:
    dey
    bne next_guest

    pla
    sta vertex_y
    pla
    sta vertex_x
    pla
    sta show_details
    pla
    sta projection
    pla
    sta object
    lda #MAX_VERTICES - 1
    sta made_vertex
    lda guests_waiting
    cmp #1
    ror is_hosting
    lda host_vertices
    cmp #HOST_IS_LOST
    bcc done
    ldx object
    CALL_IN_BANK GEOMETRY_BANK, prepare_object
    sec
done:
    rts
.endproc

; Draws `object`, which is prepared. It overwrites the host's first vertices and faces, so those wait
; at the far ends of their arrays meanwhile, if there is room.
.proc draw_guest
    OVERLAY scratch
    VARIABLE vertices
    VARIABLE faces
    VARIABLE clips              ; in bit 7: it uses all the vertices' arrays

    ; Copies between index X - 1 and index Y - 1, down to index 0 of the host's.
    .macro COPY_HOST from, to
        .local next_vertex, next_face, copied, done
        ldx vertices
        ldy #GUEST_COLUMNS
    next_vertex:
        .repeat VERTEX_ARRAYS, array
            .if array = 2
                bit clips
                bpl copied
            .endif
            lda vertex_x - 1 + array * 256,from
            sta vertex_x - 1 + array * 256,to
        .endrepeat
    copied:
        dey
        dex
        bne next_vertex
        ldx faces
        beq done
        ldy #MAX_FACES
    next_face:
        lda face_state - 1,from
        sta face_state - 1,to
        dey
        dex
        bne next_face
    done:
    .endmacro

    ; Goes to `no_room` unless the guest's count and the greater of the two fit in `room`.
    .macro TEST_ROOM count, host_count, room
        lda (pointer),y
        sta count
        cmp host_count
        bcs :+
        lda host_count
    :   clc
        adc count
        bcs no_room
        cmp #room + 1
        bcs no_room
    .endmacro

    lda screen_radius
    beq draw
    CHOOSE_SHAPE
    txa
    jsr point_at_record
    ldy #RECORD_VERTICES
    TEST_ROOM vertices, host_vertices, GUEST_COLUMNS
    ldy #RECORD_FACES
    TEST_ROOM faces, host_faces, MAX_FACES
    bcc has_room
no_room:
    lda #HOST_IS_LOST
    sta host_vertices
draw:
    CALL_IN_BANK GEOMETRY_BANK, draw_object
    rts

has_room:
    lda projection
    sta clips
    .repeat 3, index
        lda vertices + index
        pha
    .endrepeat
    COPY_HOST x, y
    jsr draw
    .repeat 3, index
        pla
        sta clips - index
    .endrepeat
    COPY_HOST y, x
    rts
.endproc
