; Starting a scene: its settings and objects are copied from ROM, and the display is set up.

.bss
wanted_scene: .res 1

.code

; Starts scene `wanted_scene`. The screen is blank for a few frames.
.proc start_scene
    jsr wait_for_flip
    lda #0
    sta display_on
    jsr wait_for_frame

    ldx wanted_scene
    stx scene_index
    lda scene_banks,x
    jsr switch_bank
    jsr load_settings
    jsr load_objects

    lda #TILES_BANK
    jsr switch_bank
    jsr set_up_display
.if USES_BLOCKS
    lda style
    lsr
    bcc :+
    FAR_CALL BLOCK_SCREEN_BANK, blocks::set_up
:
.endif
.if HAS_ART
    lda art_bank
    jsr switch_bank
    jsr load_art
.endif

    lda #1
    sta camera_moved
.if HAS_GAME
    sta scene_is_new
.endif
    jsr wait_for_frame
    lda #0
    sta clock
    sta clock+1
    sta picture_time
    sta picture_time+1
.if CAMERA_SPINS
    sta spun_fraction
    .if !HAS_GAME
        sta spun_theta
        sta spun_theta+1
    .endif
.endif
.if HAS_STILLS
    lda scene_is_still
    ora #1
    sta display_on
.else
    inc display_on
.endif
    rts

.if HAS_ART
load_art:
    jmp (art_loader)
.endif
.endproc

; Each scene has settings for each region, since budgets and speeds depend on it.
.proc load_settings
    lda scene_index
    asl
    adc scene_index
    adc region
    tax
    lda scene_settings_low,x
    sta pointer
    lda scene_settings_high,x
    sta pointer+1
    ldy #SETTINGS_LENGTH - 1
:   lda (pointer),y
    sta settings,y
    dey
    bpl :-
    rts
.endproc

.proc load_objects
    lda object_records
    sta pointer
    lda object_records+1
    sta pointer+1
    ldx #0
next_object:
    lda #0
    sta object_flags,x
    cpx object_count
    bcs loaded
    jsr load_object
    tya
    clc
    adc pointer
    sta pointer
    bcc loaded
    inc pointer+1
loaded:
    inx
    cpx #MAX_OBJECTS
    bne next_object
    rts
.endproc
