; Which of a shape's faces hide a guest: see overlap/guests.s. Included once for each shape.
;
; A face hides the guest if the guest's centre is behind its plane. But a guest that is only partly
; behind the plane may be beside the face and in front of it on screen. So each face has guards: other
; faces' planes that cut close past its edges, with all of it behind them. If the guest is farther in
; front of a guard than it is behind the face, that plane is the one that parts them.
;
; A two-sided face, such as a wing or a sail, has no faces at its rim to be guards. A guest that is beside
; it is parted from it by the plane that is square to the shortest way between them.

.if !.definedmacro(FOR_FACES)
    ; Runs up to the next END_FACES with X = each face of the layer. Y must be kept.
    .macro FOR_FACES loop
        ldy layer_start
        ldx layer_faces,y
    loop:
    .endmacro

    .macro END_FACES loop
        iny
        ldx layer_faces,y
        cpx #END_OF_LIST
        bne loop
    .endmacro
.endif

.if MAY_HOST

; Draws the layer that starts at index X of layer_faces, with the guests that it hides. Those go after
; its other faces, and before those that hide them, so the layer is drawn in two halves.
; Clobbers all that drawing does.
.proc draw_host_layer
    STAGE cull
    OVERLAY_VECTORS vector_low, AXES, VIEWED
    VARIABLE guest_index
    VARIABLE guest_radius
    VARIABLE face_index
    VARIABLE guarded_face
    VARIABLE guard_distance     ; that a guard must have to count
    VARIABLE guard_state        ; in bit 7: whether the guards that count are those that show
    VARIABLE tested_face
    VARIABLE marks
    VARIABLE rim_plane
    VARIABLE face_distance
    VARIABLE rims_passed
    VARIABLE hides_a_guest      ; in bit 7

    guest = aimed_guest
    layer_start = hosted_layer
    guest_constant = row_constants + 1

    MAY_HIDE = $40              ; in face_state, for a face that shows
    RESTING  = $40              ; the whole state of one that shows, but not in this half
    MOST_MARKS = 8              ; each takes two bytes of the stack

    stx hosted_layer
    lda #0
    sta marks
    sta hides_a_guest
    ldy objects_left
next_guest:
    ldx object_order - 1,y
    bmi :+
    lda guest_radii,x
    beq :+
    sty guest_index
    jsr mark_faces
    ldy guest_index
:   dey
    bne next_guest

    lda marks
    beq draw_layer
    cmp #MOST_MARKS + 1
    bcs unmark
    bit hides_a_guest
    bmi in_halves
unmark:
    FOR_FACES next_mark
    lda face_state,x
    and #<~MAY_HIDE
    sta face_state,x
    END_FACES next_mark
    bit hides_a_guest
    bpl draw_layer
    jsr draw_guests
draw_layer:
    ldy layer_start
    lda layer_faces - 2,y
    sta pointer
    lda layer_faces - 1,y
    sta pointer+1
    jmp (pointer)

in_halves:
    lda #END_OF_LIST
    pha
    FOR_FACES next_to_hold
    lda face_state,x
    cmp #$80 | MAY_HIDE
    bcc :+
    eor #MAY_HIDE
    pha
    txa
    pha
    lda #RESTING
    sta face_state,x
:   END_FACES next_to_hold
    jsr draw_layer
    jsr draw_guests

    FOR_FACES next_to_rest
    lda face_state,x
    bpl :+
    lda #RESTING
    sta face_state,x
:   END_FACES next_to_rest
:   pla
    cmp #END_OF_LIST
    beq :+
    tax
    pla
    sta face_state,x
    bne :-
:
.if !HAS_LOOSE_LINES
    bit is_hosting
    bpl draw_layer
.endif
    jsr draw_layer

    ; Guards and loose lines still need to know which faces show.
    FOR_FACES next_to_show
    lda face_state,x
    cmp #RESTING
    bne :+
    asl face_state,x
:   END_FACES next_to_show
    rts

draw_guests:
    ldx #vertices::COUNT
    ldy #face_planes::COUNT
    CALL_IN_BANK OVERLAP_BANK, overlap::draw_hidden_guests
    bcc :+
    jmp place_shape
:
.if split_planes::COUNT || rim_planes::COUNT
    CALL_IN_BANK OVERLAP_BANK, overlap::restore_eye
.endif
    lda #NO_GUEST
    sta guest
    rts

; Marks the faces that may hide guest X, whose guest_radii is A, and the guest if any surely does.
mark_faces:
    sta guest_radius
    dec guest_radius
    cpx guest
    beq aimed
    stx guest
    .repeat 4, index
        lda guest_eyes + (4 + index) * 256,x
        sta row_squares + index * 2
        sta row_quarters + index * 2
        lda #>square_quarters
        sta row_quarters + index * 2 + 1
    .endrepeat
    ADD_WHOLE_SQUARES row_quarters, 4
    lsr
    lsr
    .repeat 4, index
        adc (row_squares + index * 2),y
    .endrepeat
    eor #$FF
    adc #64 + 1
    sta guest_constant
aimed:
    FOR_FACES next_face
    lda face_state,x
    bpl passed
    sty face_index
    jsr measure_distance
.if rim_planes::COUNT
    jsr allow_for_rim
.endif
    bmi is_in_front
    eor #$7F
    cmp guest_radius
    bcc :+
    lda guest_radius
    sbc #1
    clc
:   adc #$81
    ldy #$80
    jsr find_guard
    bcs tested
    ldy guest
    lda guest_radii,y
    ora #IS_HIDDEN
    sta guest_radii,y
    sta hides_a_guest
    bne mark
    ; A guest that dips through the plane, behind the face's far edge, is hidden only in part.
is_in_front:
    and #$7F
    cmp guest_radius
    bcs tested
    adc #$81
    ldy #0
    jsr find_guard
    bcc tested
mark:
    lda face_state,x
    cmp #$80 | MAY_HIDE
    bcs tested
    ora #MAY_HIDE
    sta face_state,x
    inc marks
tested:
    ldy face_index
passed:
    END_FACES next_face
    rts

; Out: carry set if face X has a guard whose state is like Y in bit 7, and whose distance is at least A.
; Keeps X.
find_guard:
    sta guard_distance
    sty guard_state
    stx guarded_face
    .repeat GUARDS, index
        ldy face_guards + index * face_planes::COUNT,x
        cpy #END_OF_LIST
        beq none
        lda face_state,y
        eor guard_state
        bmi :+
        jsr test_guard
        bcs found
    :
    .endrepeat
none:
    clc
found:
    rts

test_guard:
    tya
    tax
    jsr measure_distance
    ldx guarded_face
    cmp guard_distance
    rts

.if rim_planes::COUNT

; Takes the distance in A to the other side of face X, if the guest is beside the face and the plane that
; parts them says otherwise. Keeps X, and sets N by A.
allow_for_rim:
    sta face_distance
    bmi :+
    eor #$FF
:   and #$7F
    cmp guest_radius
    bcs keep_side
    ; A guest under a third of the host's size may have had no test of its box, and be resting on the face.
    lda row_squares + 3 * 2
    alr #$7F
    lsr
    cmp guest_radius
    bcs keep_side
    lda rim_starts,x
    cmp rim_ends,x
    beq keep_side
    jsr weigh_planes
    ldy rims_passed
    beq keep_side
    eor face_distance
    bmi keep_side
    lda face_distance
    eor #$FF
    rts
keep_side:
    lda face_distance
    rts

; The shortest way is the sum of the normals of the face and of each rim that the guest is outside, each
; times the guest's distance from it. So the camera's distances, times those, add up to its own side.
; In: A = the first of rim_planes for face X. Out: bit 7 of A set on the face's side; rims_passed. Keeps X.
weigh_planes:
    stx tested_face
    tax
    lda #$FF
    sta rims_passed
    sta vector_low + LOCAL      ; each test is half a unit short
next_plane:
    clc
    TEST_PLANE rim_planes, guest_constant, row_squares
    ldy rims_passed
    bmi :+                      ; the first is the face's own
    cmp #128
    bcc weighed
:   inc rims_passed
    sta vector_high + LOCAL
    clc
    TEST_PLANE rim_planes, eye_constant, eye_squares
    ldy #$FF
    stx rim_plane
    ldx #LOCAL
    jsr add_product
    ldx rim_plane
weighed:
    inx
    txa
    ldy tested_face
    cmp rim_ends,y
    bne next_plane
    ldx tested_face
    jmp take_plain_sum

.endif

; A and N = 128 + how far the guest's centre is in front of face X, or just 127 or 128 if it is close.
; One that lies in the plane is in front, whatever the rounding. Keeps X.
measure_distance:
    clc
    TEST_PLANE face_planes, guest_constant, row_squares
    tay
    TEST_MARGIN
    bcc :+
    tya
    rts
:   stx tested_face
    .repeat 4, index
        ldx guest
        lda guest_eyes + index * 256,x
        sta vector_low + LOCAL
        lda row_squares + index * 2
        sta vector_high + LOCAL
        ldx tested_face
        lda face_planes::high + index * face_planes::COUNT,x
        ldy face_planes::low + index * face_planes::COUNT,x
        ldx #LOCAL
        jsr add_product
    .endrepeat
    ldx tested_face
    jsr take_plain_sum
    cpy #<-12
    adc #0
    asl
    lda #128
    bcc :+
    lda #127
:   rts
.endproc

.endif
