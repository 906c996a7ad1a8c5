; Calling the game. The macros in polycart.inc and polycart.h add a `jsr` to one of these four lists.

.segment "CODE_ON_START"
start_hooks:
.segment "CODE_ON_SCENE"
scene_hooks:
.segment "CODE_ON_PICTURE"
picture_hooks:
.segment "CODE_ON_FRAME"
frame_hooks:

GAME_BANK  = 0
RTS_OPCODE = $60

.zeropage
far_call_a: .res 1              ; A, while a bank is being switched

.bss
elapsed_ticks:      .res 1
frame_hooks_may_run: .res 1
scene_is_new:       .res 1      ; this is its first picture
scene_must_change:  .res 1      ; to wanted_scene, after this picture

.export elapsed, elapsed_ticks, region, scene_index, pictures_shown, switch_bank, far_return
.exportzp current_bank, far_call_a, clock

.code

; Lets the game move its objects, and draw in front of them.
.proc run_game
    STAGE game
    lda #GAME_BANK
    jsr switch_bank
    jsr hold_rows
    jsr prepare_hooks
    lda scene_is_new
    beq :+
    jsr begin_scene
:
.if USES_ATTACHMENTS
    jsr follow_spins
    jsr picture_hooks
    jsr find_all_world_poses
.else
    jsr picture_hooks
.endif
    jsr release_rows
    lda scene_is_new
    beq :+
    dec scene_is_new
    jsr wait_for_rows
:
.if USES_FILL
    UNLESS_STILL
    IN_BLOCKS :+
    lda style
    beq :+
    lda #TILES_BANK
    jsr switch_bank
    jmp hold_lines
:
.endif
    rts
.endproc

; Called last in the NMI. Interrupts are let in, so however long the hooks take, uploads keep their
; time. A frame that comes while they are still running does not call them again.
.proc run_frame_hooks
    STAGE game
    lda frame_hooks
    cmp #RTS_OPCODE
    beq done
    lda frame_hooks_may_run
    beq done
    dec frame_hooks_may_run
    cli
    lda far_call_a
    pha
.if HAS_C
    FAR_CALL GAME_BANK, frame_hooks_beside_c
.else
    FAR_CALL GAME_BANK, frame_hooks
.endif
    pla
    sta far_call_a
    inc frame_hooks_may_run
done:
    rts
.endproc

; The end of CALL_FAR.
.proc far_return
    sta far_call_a
    pla
    php
    jsr switch_bank
    plp
    lda far_call_a
    rts
.endproc

IN_BANK GAME_BANK

.proc begin_scene
.if USES_ATTACHMENTS
    jsr forget_links
.endif
.if USES_LOOKS
    jsr forget_looks
.endif
    lda #MAX_OBJECTS
    sta object_count
    lda #0
    sta scene_must_change
    tay
    ldx #CAMERA_SLOT
    jsr set_radius
    jsr orbit_camera
.if HAS_PANELS
    jsr clear_status
.endif
    lda frame_hooks_may_run
    bne :+
    jsr load_data_segment
.if HAS_C
    jsr start_c
.endif
    jsr start_hooks
    inc frame_hooks_may_run
:   jmp scene_hooks
.endproc

; Gives the variables in the game's DATA segment their first values.
.proc load_data_segment
    .import __DATA_LOAD__, __DATA_RUN__, __DATA_SIZE__
    .pushseg
    .data
    .popseg
    OVERLAY scratch
    VARIABLE from, 2
    VARIABLE to, 2

    lda #<__DATA_LOAD__
    sta from
    lda #>__DATA_LOAD__
    sta from+1
    lda #<__DATA_RUN__
    sta to
    lda #>__DATA_RUN__
    sta to+1
    ldx #0
    ldy #0
test:
    cpy #<__DATA_SIZE__
    bne copy
    cpx #>__DATA_SIZE__
    bne copy
    rts
copy:
    lda (from),y
    sta (to),y
    iny
    bne test
    inx
    inc from+1
    inc to+1
    bne test
.endproc

.proc prepare_hooks
    jsr latch_pads
    lda elapsed
    ldy ticks_a_frame
    jsr multiply_unsigned
    cmp #0
    beq :+
    ldy #255
:   sty elapsed_ticks
    rts
.endproc

.code

; The API's ways into the geometry bank. Each keeps X and Y if its routine does.

; Puts the camera on its sphere, if it is to go there.
.proc update_camera
    lda camera_moved
    beq :+
    FAR_CALL GEOMETRY_BANK, place_on_orbit
:   rts
.endproc

; Calls update_axes.
.proc far_update_axes
    FAR_CALL GEOMETRY_BANK, update_axes
    rts
.endproc

; Calls euler_axes.
.proc far_euler_axes
    FAR_CALL GEOMETRY_BANK, euler_axes
    rts
.endproc

; Out: Y = 0 if divide_by_depth fails.
.proc far_divide_by_depth
    FAR_CALL GEOMETRY_BANK, divide
    rts

    .pushseg
    IN_BANK GEOMETRY_BANK
divide:
    jsr divide_by_depth
    lda #0
    rol
    tay
    rts
    .popseg
.endproc
