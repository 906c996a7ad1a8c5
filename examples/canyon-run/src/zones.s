; The parts of the journey: the colours and music of each, and the walls that line it.

.include "game.inc"

NO_FLASH = $FF

.bss
zone:          .res 1
wall_wait:     .res 1           ; steps until the next
wall_side:     .res 1           ; 0 for the right, or $FF for the left
flash_colour:  .res 1           ; for the sky of the next picture
colours_are_stale: .res 1

.segment "BANK0"

; By zone.
skies:       .byte $1C, $0F, $02, $05
grounds:     .byte $07, $03, $11, $0F
darks:       .byte $16, $24, $21, $13
lights:      .byte $37, $3C, $30, $23
zone_songs:  .byte Song::CANYON, Song::CITY, Song::GORGE, Song::BOSS
wall_steps:  .byte 24, 25, 25, 40
wall_spans:  .byte 640 / 4, 640 / 4, 640 / 4, 920 / 4    ; from the middle, and up to 63 more
; Each wall is one of two kinds, at random.
wall_kinds:  .byte Kind::BUTTE, Kind::TOWER, Kind::CRYSTAL, Kind::CRYSTAL
other_kinds: .byte Kind::MESA, Kind::HALL, Kind::CRYSTAL, Kind::CRYSTAL

; In: A = a Zone.
.proc enter_zone
    sta zone
    tay
    lda zone_songs,y
    sta wanted_song
    tya
    bne :+
    sta wall_side
    lda #1
    sta wall_wait
    lda skies
    bne flash_sky
:   lda #$30
    ; falls through
.endproc

; Gives the next picture's sky the colour in A. Keeps X.
.proc flash_sky
    sta flash_colour
    rts
.endproc

; Sets the view's colours for a picture, if they have changed.
.proc colour_view
    lda flash_colour
    .assert NO_FLASH >= $80, error, "it is told by its sign"
    bmi :+
    ldx #NO_FLASH
    stx flash_colour
    stx colours_are_stale
    ldx #0
    jmp set_view_colour
:   lda colours_are_stale
    beq done
    inc colours_are_stale
    .repeat 4, entry
        ldy zone
        lda skies + entry * (grounds - skies),y
        ldx #entry
        jsr set_view_colour
    .endrepeat
done:
    rts
.endproc

; Raises walls on the left and right in turn.
.proc step_zone
    dec wall_wait
    bne done
    ldy zone
    lda wall_steps,y
    sta wall_wait
    jsr random
    asl
    lda wall_kinds,y
    bcc :+
    lda other_kinds,y
:   jsr create_thing
    bcc done
    ; Nothing is ever behind a wall, so the engine need not work out which is in front.
    lda #1
    jsr set_backdrop
    lda wall_side
    eor #$FF
    sta wall_side
    jsr random
    and #63 / 4
    ldy zone
    clc
    adc wall_spans,y
    ldy #4
    jsr multiply_bytes
    eor wall_side
    sta across_low,x
    tya
    eor wall_side
    sta across_high,x
done:
    rts
.endproc

; Removes wall X once it has slid off the side of the view. The engine would go on working on it until
; the whole of its sphere had, and a thing so near is the slowest to draw. Keeps X.
.proc step_wall
    lda depth_high,x
    cmp #5
    bcc :+
    jmp grow_thing
    ; The view's side is half as far out as it is deep.
:   sec
    lda across_low,x
    sbc camera_across
    sta point_x
    lda across_high,x
    sbc camera_across+1
    bpl :+
    eor #$FF
    tay
    lda point_x
    eor #$FF
    sta point_x
    tya
:   sta point_x+1
    ldy kind,x
    sec
    lda point_x
    sbc half_widths,y
    tay
    lda point_x+1
    sbc #0
    sta point_x+1
    tya
    asl
    rol point_x+1
    cmp depth_low,x
    lda point_x+1
    sbc depth_high,x
    bmi :+
    jmp remove_thing
:   rts
.endproc
