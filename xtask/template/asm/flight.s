; Flying. The D-pad steers the camera, A speeds it up, and the ship is kept in front of it.

.include "polycart.inc"

SHIP = 0                        ; its slot: the manifest's first object

; Rates are per tick, of which there are 300 a second on every console.
TURN_RATE  = 30                 ; 65536 is a whole turn
SPEED      = 300                ; 256 is one unit
FAST_SPEED = 700

ON_PICTURE fly                  ; the engine calls it before it draws each picture

.bss                            ; variables, which start at 0
across: .res 1                  ; 1 while the pad says right, -1 for left, or else 0
upward: .res 1

.segment "BANK0"

.proc fly
    jsr read_pad
    ldx #CAMERA                 ; X names the object, and these calls all keep it

    lda across
    jsr turn_for
    jsr yaw
    lda upward
    jsr turn_for
    jsr pitch

    LOAD_WORD SPEED             ; a 16-bit argument goes in A (low) and Y (high)
    bit pad_held                ; A is bit 7
    bpl :+
    LOAD_WORD FAST_SPEED
:   jsr times_ticks
    jsr move_forward
    jmp place_ship
.endproc

.proc read_pad
    ldx #0
    ldy #0
    lda pad_held                ; from bit 0: right, left, down, up
    lsr
    bcc :+
    inx
:   lsr
    bcc :+
    dex
:   lsr
    bcc :+
    dey
:   lsr
    bcc :+
    iny
:   stx across
    sty upward
    rts
.endproc

; In: A = 1, 0 or -1. Out: A, Y = the angle to turn by in this picture. Keeps X.
.proc turn_for
    tay
    beq done
    bmi backward
    LOAD_WORD TURN_RATE
    jmp times_ticks
backward:
    LOAD_WORD -TURN_RATE
    jmp times_ticks
done:
    rts
.endproc

; Puts the ship ahead of the camera and a little below it, leaning into the turn.
.proc place_ship
    ldx #SHIP
    ldy #CAMERA
    jsr copy_pose
    LOAD_WORD 480
    jsr jump_forward
    LOAD_WORD -75 * 256
    jsr move_up

    lda across
    jsr lean_for
    jsr roll
    ldy upward
    iny                         ; its nose is always a little up, to show its shape
    tya
    jsr lean_for
    jmp pitch

; A, Y = A * 2048, which is 11 degrees.
lean_for:
    asl
    asl
    asl
    tay
    lda #0
    rts
.endproc
