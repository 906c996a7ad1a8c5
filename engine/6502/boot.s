; From power-on or Reset to the first scene.

.code

; The board's own start-up comes here.
.proc boot
    cld
    ldx #$FF
    txs
    inx
    stx PPU_CTRL
    stx PPU_MASK
    stx DMC_CONTROL
    stx APU_STATUS
    lda #$40                    ; no IRQ from the APU
    sta APU_FRAME

    ; The PPU takes writes only after a whole frame, which lies between two vblanks.
    bit PPU_STATUS
:   bit PPU_STATUS
    bpl :-

    txa
:   sta $00,x
    .repeat 7, page
        sta $100 + page * 256,x
    .endrepeat
    .repeat 32, page
        .if SAVE_BYTES = 0 || page >= 16
            sta work_ram + page * 256,x
        .endif
    .endrepeat
    inx
    bne :-
.if SAVE_BYTES
    ldx #SAVE_END_TILE
:   .repeat 16, page
        sta work_ram + page * 256,x
    .endrepeat
    inx
    cpx #FIXED_TILES
    bne :-
.endif

:   bit PPU_STATUS
    bpl :-

    jsr start_multiplier
    jsr start_byte_dots
    lda #CTRL_NMI | CTRL_SPRITES
    sta ppu_ctrl
    sta PPU_CTRL
    jsr detect_region
    cli
    jmp main_loop
.endproc

; Counts the cycles in a frame, since some emulators ignore the header and a cartridge has none.
.align 32
.proc detect_region
    jsr wait_for_frame
    ldx #0
    ldy #0
    lda clock
    ; 11 cycles a turn: Y ends at 10 on NTSC, 11 on PAL and 12 on Dendy.
count:
    inx
    bne :+
    iny
:   cmp clock
    beq count
    .assert >count = >*, error, "a page crossing would change the count"
    ldx #0
    cpy #11
    bcc known
    inx
    cpy #12
    bcc known
    inx
known:
    stx region
    rts
.endproc

; Returns just after the next NMI. Clobbers A.
.proc wait_for_frame
    STAGE wait
    lda clock
:   cmp clock
    beq :-
    rts
.endproc
