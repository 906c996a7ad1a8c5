; The NMI: upload, flip, and turn rendering on.
;
; When an upload runs past vblank, rendering stays off into the blank border above the view. It
; then has to start in the middle of a line, with the scroll set by hand for that line. That can be
; in the middle of a fetch, which then brings a stray tile, so the borders have a palette of their
; own in which nothing shows.

CTRL_FLIP = CTRL_NAMETABLE | CTRL_TILE_TABLE | CTRL_SPRITE_TABLE

MASK_SHOWN = MASK_BACKGROUND | MASK_SPRITES * HAS_SPRITES

.if HAS_GAME
    .zeropage
    row_lines: .res 1
.endif

; Sends the sprites, except on PAL, where that was done first. Clobbers A and X.
.macro SEND_SPRITES_LATE
    .if HAS_SPRITES
        lda region
        lsr
        .assume not_taken
        bcs :+++
        ; On a Dendy, tetanes-core's transfer is 100 dots short. This puts both it and a console
        ; in the part of the line where rendering may start.
        .assume taken
        beq :++
        ldx #3
    :   dex
        bne :-
    :   SEND_SPRITES
    :
    .endif
.endmacro

; Turns rendering on in line A, in constant time. Uploads clock the IRQ's counter too, so it is
; armed only now. Clobbers A.
.macro START_RENDERING mask
    ARM_BORDER_IRQ
    lda #mask
    sta PPU_MASK
.endmacro

; Follows a late start. The PPU missed part of that line's search for sprites, so the next line could
; have stray ones. They are shown only once it is over. Clobbers A and X.
.macro SHOW_SPRITES_LATE
    .local wait
    .if HAS_SPRITES
        ldx #(341 + 256) / 3 / 5
    wait:
        dex
        bne wait
        lda #MASK_SHOWN
        sta PPU_MASK
    .endif
.endmacro

.code

; Keeps every register.
;
; The "nmi" block is what the upload's schedule allows for before any job. Its assumptions pick the
; path that is timed: on NTSC, with a picture waiting, no row to send, and rendering starting late.
.align 256
.proc nmi
    STAGE upload
    OVERLAY upload_lines, 1
    VARIABLE flipped

    .cycles "nmi"
    .cycles "nmi_entry"
    pha
    txa
    pha
    tya
    pha
    lda display_on
    .assume taken
    bne :+
    jmp dark
:
.if HAS_STILLS
    .assume taken
    bpl :+
    jmp still
:
.endif
    lda #0
    sta PPU_MASK
.if USES_TILES && USES_BLOCKS
    lda style
    lsr
    .endcycles
    .assume taken
    bcc :+
    jmp blocks::finish_frame
:
.else
    .endcycles
    .if USES_BLOCKS
        .assume cycles 3
        jmp blocks::finish_frame
    .endif
.endif
.if HAS_SPRITES
    ; A PAL console takes sprites only early in vblank. Others forget them if rendering stays off.
    lda region
    lsr
    .assume taken
    bcc :+
    SEND_SPRITES
:
.endif
.if HAS_GAME
    jsr send_changed_row
    ldx picture_waiting
    .assume taken
    bne :+
    jmp idle
:   sta row_lines
    ; A sample steals up to 1% of the cycles, which can only make the start of rendering later.
    ; So while one plays, that is aimed at the first dots of the line, and the upload is shorter.
    ldy sample_top_lines
    lda APU_STATUS
    and #SAMPLE_PLAYS
    .assume not_taken
    bne sample_plays
    ldx #6
aim_later:
    dex
    .loop 6
    bne aim_later
    ldy top_lines
sample_plays:
    tya
    sec
    sbc row_lines
    ldx top_columns
    jsr upload
    lda upload_time+1
    clc
    adc row_lines
    sta upload_time+1
.else
    ldx picture_waiting
    .assume not_taken
    beq idle
    lda top_lines
    ldx top_columns
    jsr upload
.endif
    .cycles "sprites"
    SEND_SPRITES_LATE
    .endcycles

    ; Flip if all has been sent and the sprites are in place, in the same time either way.
    lda columns_left
    ora pairs_left
.if HAS_SPRITES
    ora waiting_sprites
.endif
    cmp #1
    lda #$FF
    adc #0
    and #CTRL_FLIP
    sta flipped
    eor ppu_ctrl
    sta ppu_ctrl
    sta PPU_CTRL
    lda upload_time+1
    sec
    sbc vblank_lines
    .assume not_taken
    bcc on_time

    ; A = the line that is about to start. Wait out the rest of this one: 11 / 256 of it a turn.
    tay
    lda upload_time
    clc
pad:
    adc #11
    .assume not_taken
    bcc pad
    .assert >pad = >*, error, "a page crossing would change the time"
    lda ppu_ctrl
    asl
    asl
    and #CTRL_NAMETABLE << 2
    sta PPU_ADDRESS
    tya
    clc
    adc view_scroll
    sta PPU_SCROLL
    ldx #0
    stx PPU_SCROLL
    and #%00111000
    asl
    asl
    sta PPU_ADDRESS
    tya
    START_RENDERING MASK_BACKGROUND
    .endcycles
    SHOW_SPRITES_LATE
    jmp rendering

dark:
    sta PPU_MASK
    beq count_frame

idle:
    stx flipped
    SEND_SPRITES_LATE
on_time:
    lda ppu_ctrl
    sta PPU_CTRL
    lda #0
    sta PPU_SCROLL
    lda view_scroll
    sta PPU_SCROLL
    lda #<-1                    ; the line before the first
    START_RENDERING MASK_SHOWN

rendering:
    lda flipped
    beq :+
    jsr note_flip
:
.if HAS_SPRITES
    lda waiting_sprites
    beq picture_is_settled
    FAR_CALL TILES_BANK, show_sprites_if_due
.endif
picture_is_settled:
.if !HAS_GAME
    jsr obey_pad
.endif

count_frame:
    inc clock
    bne :+
    inc clock+1
:
.if HAS_GAME
    jsr read_both_pads
    jsr run_frame_hooks
.endif
    pla
    tay
    pla
    tax
    pla
    rti

.if HAS_STILLS
still:
    FAR_CALL GAME_BANK, refresh_still
    jmp count_frame
.endif
.endproc

; Records that the waiting picture is on the screen. Clobbers A.
.proc note_flip
    lda waiting_time
    sta shown_time
    lda waiting_time+1
    sta shown_time+1
    lda waiting_is_coarse
    sta shown_is_coarse
    beq :+
    inc coarse_pictures
:   inc pictures_shown
    dec picture_waiting
    rts
.endproc
