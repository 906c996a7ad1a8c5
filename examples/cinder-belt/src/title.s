; The title screen. The manifest places its objects, and spins the ship.

.include "game.inc"

LOGO = 0                        ; its slot

.bss
sway: .res 2                    ; an angle

.segment "BANK0"

.proc start_title
    lda #State::TITLE
    sta state
    lda #0
    sta yaw_angle
    sta yaw_angle+1
    sta pitch_angle
    sta pitch_angle+1
    sta sway
    sta sway+1
    lda #1
    sta speed+1
    jmp draw_title_panel
.endproc

.proc run_title
    jsr sway_logo
    jsr move_stars
    jsr random                  ; so that no two games are alike
    lda pad_pressed
    and #BUTTON_START | BUTTON_A
    beq :+
    lda #Scene::FLIGHT
    jsr change_scene
:   rts
.endproc

.proc sway_logo
    LOAD_WORD 50
    jsr times_ticks
    clc
    adc sway
    sta sway
    tya
    adc sway+1
    sta sway+1
    jsr sine
    tay
    lda #0
    sta point_x
    ldx #>(16384 / 6)
    stx point_x+1
    jsr multiply_fraction
    STORE_WORD point_z
    LOAD_WORD 0
    STORE_WORD point_x
    STORE_WORD point_y
    ldx #LOGO
    jmp set_angles
.endproc
