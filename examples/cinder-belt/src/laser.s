; The player's laser, which strikes at once.

.include "game.inc"

RANGE      = 3200
RELOAD     = SECOND / 5
NO_TARGET  = $FF

.bss
target:          .res 1
target_distance: .res 1         ; in 256s

.segment "BANK0"

.proc fire_laser
    ldx #Timer::LASER
    jsr count_down
    bcs done
    lda pad_held
    ora pad_pressed             ; a tap may be over before the picture starts
    and #BUTTON_A
    beq done
    LOAD_WORD RELOAD
    jsr set_timer
    PLAY Sound::LASER
    jsr draw_beams

    jsr find_target
    ldx target
    bmi done
    PLAY Sound::HIT
    dec health,x
    bne knock
    ldy kind,x
    lda points,y
    jsr add_score
    jmp explode
knock:
    LOAD_WORD 4000
    jmp roll
done:
    rts

points: .byte 0, 10, 25, 2      ; in tens, by kind
.endproc

.proc draw_beams
    lda #MIDDLE_X - 44
    sta point_x
    lda #VIEW_BOTTOM
    sta point_y
    ldx #MIDDLE_X
    ldy #MIDDLE_Y
    jsr draw_line
    ldx #MIDDLE_X + 44
    ldy #VIEW_BOTTOM
    jmp draw_line
.endproc

; Sets `target` to the nearest thing in the line of fire.
.proc find_target
    lda #NO_TARGET
    sta target
    lda #>RANGE
    sta target_distance
    ldx #CAMERA
    ldy #MAX_OBJECTS - 1
next_slot:
    lda kind,y
    beq miss
    cmp #Kind::CELL
    bcs miss
    jsr test_ray
    bcc miss
    lda point_z+1
    cmp target_distance
    bcs miss
    sta target_distance
    sty target
miss:
    dey
    bpl next_slot
    rts
.endproc
