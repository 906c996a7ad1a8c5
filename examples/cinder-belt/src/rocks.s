; Rocks, and the power cells that broken ones leave. Those that the player has passed are removed,
; and waves.s puts new rocks ahead, so the belt never ends.

.include "game.inc"

ROCK_DAMAGE  = 3
CELL_SHIELDS = 2
CELL_POINTS  = 5                ; in tens

.bss
tumble:       .res 2            ; an angle that they all share
checked_slot: .res 1            ; only one a picture is checked for having been passed

.segment "BANK0"

.proc tumble_rocks
    LOAD_WORD 30
    jsr times_ticks
    clc
    adc tumble
    sta tumble
    tya
    adc tumble+1
    sta tumble+1
    dec checked_slot
    bpl :+
    lda #MAX_OBJECTS - 1
    sta checked_slot
:   rts
.endproc

.proc update_rock
    ldy #CAMERA
    jsr test_spheres
    bcc drift
    lda #ROCK_DAMAGE
    jsr hurt_player
    jmp remove_thing
.endproc

.proc update_cell
    ldy #CAMERA
    jsr test_spheres
    bcc drift
    lda state
    cmp #State::FLYING
    bne :+
    PLAY Sound::CELL
    lda #CELL_SHIELDS
    jsr mend_shields
    lda #CELL_POINTS
    jsr add_score
:   jmp remove_thing
.endproc

.proc drift
    lda tumble
    ldy tumble+1
    STORE_WORD point_x
    STORE_WORD point_z
    txa
    ldy #53                     ; so that no two turn alike
    jsr multiply_bytes
    sta point_y+1
    jsr set_angles

    cpx checked_slot
    bne done
    txa
    tay
    ldx #CAMERA
    jsr locate_object
    tya
    tax
    ; It is kept while it is within 45 degrees of ahead, or near enough to turn back to.
    bit point_z+1
    bmi passed
    inc point_z+1
    lda point_x+1
    jsr is_wide
    bcs passed
    lda point_y+1
    jsr is_wide
    bcc done
passed:
    jmp remove_thing

is_wide:
    bpl :+
    eor #$FF
:   cmp point_z+1
done:
    rts
.endproc
