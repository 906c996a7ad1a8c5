; The main loop: one turn of it makes one picture.

.bss
picture_time: .res 2            ; `clock` at the moment that the picture being drawn shows
elapsed:      .res 1            ; video frames since the picture before
objects_left: .res 1

.code

.proc main_loop
    STAGE turn
    jsr start_scene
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
    lda #GEOMETRY_BANK
    jsr switch_bank
    jsr place_camera
    jsr order_objects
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
    lda #TILES_BANK
    jsr switch_bank
    jsr submit_picture
.if HAS_GAME
    lda scene_must_change
.else
    lda wanted_scene
    cmp scene_index
.endif
    beq next_picture
    bne main_loop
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
    jsr prepare_object
    bcc :+
    jsr draw_object
:   ldy objects_left
    beq done
    lda #GEOMETRY_BANK
    cmp current_bank
    beq next_object
    jsr switch_bank
    jmp next_object
done:
    rts
.endproc

; Draws the coarsest of the object's shapes that its size on screen allows.
.proc draw_object
    lda screen_radius
    beq draw_dot
    ldx object
    lda object_model,x
    clc
    adc first_model
    tay
    ldx model_shapes,y
:   lda screen_radius
    cmp shape_smallest_radius,x
    inx
    bcc :-
    lda shape_banks - 1,x
    jsr switch_bank
    lda shape_routines_low - 1,x
    sta pointer
    lda shape_routines_high - 1,x
    sta pointer+1
    jmp (pointer)
.endproc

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
