; Calling the game. The macros in polycart.inc add a `jsr` to one of these four lists.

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
scene_is_new:       .res 1      ; its hooks have not been called yet

.export elapsed, elapsed_ticks, region, scene_index, pictures_shown, switch_bank, far_return
.exportzp current_bank, far_call_a, clock

.code

; Lets the game move its objects, and draw lines in front of them.
.proc run_game
    lda #GAME_BANK
    jsr switch_bank
    jsr prepare_hooks
    lda scene_is_new
    beq picture
    dec scene_is_new
    lda #MAX_OBJECTS
    sta object_count
    jsr orbit_camera
    lda frame_hooks_may_run
    bne :+
    jsr start_hooks
    inc frame_hooks_may_run
:   jsr scene_hooks
picture:
    jsr picture_hooks
    lda style
    beq :+
    jmp finish_layer
:   rts
.endproc

; Called last in the NMI. Interrupts are let in, so however long the hooks take, uploads keep their
; time. A frame that comes while they are still running does not call them again.
.proc run_frame_hooks
    lda frame_hooks
    cmp #RTS_OPCODE
    beq done
    lda frame_hooks_may_run
    beq done
    dec frame_hooks_may_run
    cli
    lda far_call_a
    pha
    FAR_CALL GAME_BANK, frame_hooks
    pla
    sta far_call_a
    sei
    inc frame_hooks_may_run
done:
    rts
.endproc

; The end of CALL_IN_BANK.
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

; The API's ways into the geometry bank.
.proc update_camera
    lda camera_moved
    ora camera_turned
    beq :+
    FAR_CALL GEOMETRY_BANK, place_camera
:   rts
.endproc

; Stores the axes that the angles of object X give. Keeps X.
.proc store_turned_axes
    FAR_CALL GEOMETRY_BANK, settle_turned_axes
    rts
.endproc
