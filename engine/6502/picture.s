; The main loop: one turn of it makes one picture.

.bss
picture_time: .res 2            ; `clock` at the moment that the picture being drawn shows
elapsed:      .res 1            ; video frames since the picture before
objects_left: .res 1

.macpack longbranch

.code

.proc main_loop
    STAGE turn
    jsr start_scene
    IN_STILL show_still
next_picture:
    jsr advance_time
    jsr spin_objects
.if CAMERA_SPINS
    jsr spin_camera
.endif
    jsr begin_picture
.if HAS_GAME
    jsr run_game
.endif
    MAP_NOTED_BANK GEOMETRY_BANK
    jsr place_camera
    jsr order_objects
.if SORTS_OVERLAPS
    lda small_shifts
    beq :+
    CALL_IN_BANK OVERLAP_BANK, overlap::order_overlapping_objects
:
.endif
.if HAS_GROUND
    lda #GROUND_BANK
    jsr switch_bank
    jsr find_horizon
    jsr draw_ground
    .if HAS_MARKS
        lda #GROUND_BANK
        jsr switch_bank
        jsr show_marks
    .endif
    lda #GEOMETRY_BANK
    jsr switch_bank
.endif
    jsr draw_objects
.if HAS_GROUND && USES_WIRE
    jsr pay_horizon
.endif
    MAP_NOTED_BANK TILES_BANK
    jsr submit_picture
.if HAS_GAME
    lda scene_must_change
.else
    lda wanted_scene
    cmp scene_index
.endif
    jeq next_picture
    jmp main_loop
.endproc

; Only the low byte of the clock is read, so the NMI cannot split the reading.
.proc advance_time
    lda clock
    sec
    sbc picture_time
    sta elapsed
    clc
    adc picture_time
    sta picture_time
    bcc :+
    inc picture_time+1
:   rts
.endproc

; Draws the objects in `object_order`, from its end, and so the farthest first. The geometry bank is
; mapped.
.proc draw_objects
    ldy objects_in_order
    beq done
next_object:
    dey
    sty objects_left
    ldx object_order,y
    stx object
.if SORTS_OVERLAPS
    bmi drawn
    lda object_flags,x
    and #OBJECT_IS_HOST
    sta is_hosting
    beq :+
    CALL_IN_BANK OVERLAP_BANK, overlap::find_guests
    ldx object
:
.endif
    jsr prepare_object
    bcc drawn
    jsr draw_object
drawn:
    ldy objects_left
    beq done
    MAP_NOTED_BANK GEOMETRY_BANK
    jmp next_object
done:
    rts
.endproc

; X = the coarsest of the shapes of `object` that its size on screen allows. Clobbers A and Y.
.macro CHOOSE_SHAPE
    ldx object
    lda object_model,x
    clc
    adc first_model
    tay
    ldx model_shapes,y
    dex
    lda screen_radius
:   inx
    cmp shape_smallest_radius,x
    bcc :-
.endmacro

; Draws `object`, which prepare_object has found to be in view, and leaves any bank mapped.
.proc draw_object
    lda screen_radius
    beq draw_dot
    CHOOSE_SHAPE
    lda shape_routines_low,x
    sta pointer
    lda shape_routines_high,x
    sta pointer+1
    lda shape_banks,x
    SWITCH_BANK_WITH_X
    FALLS_INTO call_pointer
.endproc

.proc call_pointer
    jmp (pointer)
.endproc

.if SORTS_OVERLAPS

; For CALL_IN_BANK.
.proc call_in_bank
    sta scratch
    lda current_bank
    pha
    lda scratch
    jsr switch_bank
    jsr call_pointer
    pla
    php
    jsr switch_bank
    plp
    rts
.endproc

.endif

; An object smaller than a pixel is a line of no length. prepare_object has placed vertex 0.
.proc draw_dot
    STAGE turn
    lda #<queue_dot
    ldx #>queue_dot
    jmp draw_line_layer

queue_dot:
    lda #0
    sta queue_from
    sta queue_to
    tax
    jsr bound_vertex
    ldy #1
    jmp draw_queued_lines
.endproc
