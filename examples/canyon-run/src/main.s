; The scenes, and the order in which things happen in a flight.

.include "game.inc"

AFTERMATH_STEPS = 4 * STEPS_A_SECOND    ; from the end of a flight to the next scene

ON_SCENE start_scene
ON_PICTURE run_scene

.data
state: .byte State::STILL

.bss
aftermath_left: .res 1

.segment "BANK0"

lost_text: .asciiz "GAME OVER"
won_text:  .asciiz "ALL CLEAR"

.proc start_scene
    lda scene_index
    cmp #Scene::FLIGHT
    beq start_flight
    bcs :+
    jmp start_title
:   jmp start_ending
.endproc

.proc run_scene
    lda scene_index
    cmp #Scene::FLIGHT
    beq run_flight
    bcs :+
    jmp run_title
:   jmp run_ending
.endproc

.proc start_flight
    lda #0
    sta score
    sta score+1
    sta arch_chain
    sta boss_health
    ; Every flight is the same, so that it can be learned.
    LOAD_WORD $C0DE
    STORE_WORD random_seed
    jsr clear_things
    jsr clear_banner
    jsr reset_ship
    jsr reset_tracers
    jsr reset_dust
    jsr reset_panel
    jsr start_clock
    jsr start_player
    jsr start_camera
    jsr start_lasers
    jsr start_course
    ; Last, since this lets the frame hook use all of those.
    lda #State::FLYING
    sta state
    rts
.endproc

; Brings the world up to the present, and sets out a picture of it.
.proc run_flight
    lda state
    cmp #State::STILL
    beq show
    jsr take_step
    bcc show
    jsr step_world
    jmp run_flight
show:
    jsr aim_camera
    jsr show_things
    jsr colour_view
    jsr draw_banner
    jmp draw_panel
.endproc

; Moves everything on by a 30th of a second.
.proc step_world
    jsr step_camera
    jsr step_player
    jsr step_course
    jsr step_zone
    jsr step_things
    jsr step_lasers
    jsr step_banner

    lda state
    cmp #State::LOST
    beq :+
    cmp #State::WON
    bne done
:   dec aftermath_left
    bne done
    ldx #State::STILL
    stx state
    cmp #State::WON
    lda #Scene::TITLE
    bcc :+
    lda #Scene::ENDING
:   jmp change_scene
done:
    rts
.endproc

; Keeps X.
.proc lose_game
    PLAY_SONG Song::DEFEAT
    LOAD_WORD lost_text
    jsr show_banner
    lda #State::LOST
    bne end_flight
.endproc

; Keeps X.
.proc win_game
    PLAY_SONG Song::VICTORY
    LOAD_WORD won_text
    jsr show_banner
    lda #State::WON
    bne end_flight
.endproc

; In: A = State::LOST or State::WON. Keeps X.
.proc end_flight
    sta state
    lda #AFTERMATH_STEPS
    sta aftermath_left
    txa
    pha
    jsr keep_record
    pla
    tax
    rts
.endproc
