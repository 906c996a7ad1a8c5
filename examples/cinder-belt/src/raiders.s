; The enemy. A raider turns toward the player and fires when it is lined up. When it comes too
; close it pulls away, and flies on for a while before it turns back.

.include "game.inc"

TOO_CLOSE   = 640
GUN_RANGE   = 2304
ESCAPE      = 2 * SECOND
ESCAPE_TURN = 70
RAM_DAMAGE  = 3

.bss
is_escaping: .res MAX_OBJECTS
way_out:     .res MAX_OBJECTS   ; a Direction
aim:         .res 1
distance:    .res 1             ; ahead of it to the player, in signed 256s

.segment "BANK0"

; By level. Speeds are in 256ths of a unit a tick, and turns in 65536ths of a turn a tick.
speeds:      .byte 200, 220, 240, 255, 255, 255
turn_speeds: .byte 28, 32, 36, 42, 48, 56
reloads:     .byte 150, 130, 110, 90, 75, 60       ; in fours of ticks

; In: X = a new raider.
.proc start_raider
    lda #0
    sta is_escaping,x
    LOAD_WORD SECOND
    jmp set_timer
.endproc

.proc fly_raider
    ldy #CAMERA
    jsr test_spheres
    bcc :+
    lda #RAM_DAMAGE
    jsr hurt_player
    jmp remove_thing

:   lda is_escaping,x
    beq :+
    jsr escape
    jmp advance
:   jsr attack
advance:
    ldy level
    lda speeds,y
    ldy kind,x
    cpy #Kind::LANCER
    ldy #0
    bcc :+
    adc #100                    ; a lancer is faster
    bcc :+
    iny
:   jsr times_ticks
    jmp move_forward
.endproc

.proc escape
    jsr count_down
    bcs :+
    jmp start_raider
:   cpy #>(ESCAPE - SECOND)     ; it turns only at first
    bcc :+
    beq :+
    lda way_out,x
    sta off_direction
    lda #ESCAPE_TURN
    jmp turn
:   rts
.endproc

.proc attack
    ldy #CAMERA
    jsr locate_object
    lda point_z+1
    sta distance
    jsr measure_aim
    sta aim
    cmp #Aim::AWAY
    beq chase
    lda point_z
    cmp #<TOO_CLOSE
    lda point_z+1
    sbc #>TOO_CLOSE
    bcs chase
    inc is_escaping,x
    lda off_direction
    eor #1                      ; the opposite way, so as to pass behind the player
    sta way_out,x
    LOAD_WORD ESCAPE
    jmp set_timer

chase:
    jsr turn_to_player
    jsr count_down
    bcs done
    lda aim
    cmp #Aim::WIDE
    bcs done
    lda distance
    cmp #>GUN_RANGE
    bcs done
    ldy level
    lda reloads,y
    ldy #4
    jsr multiply_bytes
    jsr set_timer
    jmp fire_bolt
done:
    rts
.endproc

; One turn a picture is enough: about whichever axis is further out.
.proc turn_to_player
    ldy level
    lda turn_speeds,y
    ldy aim
    cpy #Aim::CLOSE
    bcs :+
    rts
:   bne turn
    lsr                         ; gently, so as not to swing past
    ; falls through
.endproc

; Turns raider X toward off_direction, by A a tick.
.proc turn
    ldy #0
    jsr times_ticks
    lsr off_direction           ; LEFT and DOWN are odd
    bcc :+
    NEGATE
:   lsr off_direction
    bcs :+
    jmp yaw
:   jmp pitch
.endproc
