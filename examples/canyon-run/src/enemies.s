; The small enemies. Each routine takes one in X, and keeps X.

.include "game.inc"

RAM_BARS = 2

DART_DEPTH     = 3              ; in 256s: where it slows down to fight
DART_LEAVES    = 130            ; its age when it gives up, and rushes past
SWOOPER_DEPTH  = 448
SWOOPER_LEAVES = 84
MINE_SPEED     = 3              ; across and up, toward the player

; Drifts along a wave that starts toward the middle, and banks into it. In: A = the wave's phase.
.proc weave
    eor side,x
    jsr sine
    HALVE 2
    sta tilt,x
    HALVE 1
    adc #0
    sta drift,x
    rts
.endproc

; A dart dives in from afar, keeps ahead of the player for a while as it weaves and fires, and leaves.
.proc step_dart
    jsr grow_thing
    lda age,x
    asl
    asl
    jsr weave
    lda age,x
    cmp #DART_LEAVES
    bcs leave
    lda depth_high,x
    cmp #DART_DEPTH + 1
    bcc fight
    lda #2 * FLIGHT_SPEED
    sta closing,x
    rts
fight:
    lda #2
    sta closing,x
    lda age,x
    and #31
    cmp #8
    bne done
    lda #0
    jmp fire_bolt
leave:
    lda #FLIGHT_SPEED
    sta closing,x
    lda #12
    sta climb,x
done:
    rts
.endproc

; A swooper overtakes the player from one side, snakes away, and climbs out of sight. It never fires.
.proc step_swooper
    lda age,x
    cmp #1
    bne :+
    lda #<SWOOPER_DEPTH
    sta depth_low,x
    lda #>SWOOPER_DEPTH
    sta depth_high,x
    lda #<-16
    sta closing,x
:   lda age,x
    asl
    clc
    adc age,x
    adc #24
    jsr weave
    lda age,x
    cmp #SWOOPER_LEAVES
    bcc done
    inc climb,x
    inc climb,x
    cmp #SWOOPER_LEAVES + 22
    bcc done
    jmp remove_thing
done:
    rts
.endproc

; It is a dart seen from behind.
.proc show_swooper
    SET_POINT -$0C00, 0, $8000
    lda tilt,x
    NEGATE
    sta point_y+1
    jsr set_angles
    jmp place_thing
.endproc

; A = MINE_SPEED toward the word at `target`, from the word at low,x and high,x.
.macro HOME low, high, target
    lda low,x
    cmp target
    lda high,x
    sbc target+1
    asl
    lda #MINE_SPEED
    bcs :+
    lda #<-MINE_SPEED
:
.endmacro

; A mine spins, and creeps into the player's path.
.proc step_mine
    lda tilt,x
    clc
    adc #5
    sta tilt,x
    HOME across_low, across_high, player_across
    sta drift,x
    HOME height_low, height_high, player_height
    HALVE 1
    sta climb,x
    jmp grow_thing
.endproc

; A turret fires twice, while it is far enough away for its bolts to outrun it.
.proc step_turret
    jsr grow_thing
    lda age,x
    cmp #20
    beq fire
    cmp #40
    beq fire
    rts
fire:
    lda #0
    jmp fire_bolt
.endproc

; An enemy that the player flies into hurts, and is destroyed for no points.
.proc meet_enemy
    lda #60
    jsr is_near_player
    bcc :+
    lda #RAM_BARS
    jsr hurt_player
    jmp explode
:   rts
.endproc
