; Switchable banks are 16 KiB at $8000 on every board. Interrupts run from the fixed bank.

.macro IN_BANK number
    .segment .sprintf("BANK%d", number)
.endmacro

; In a scene of blocks, jumps to that style's own version of a routine. Clobbers A.
.macro IN_BLOCKS routine
    .local other_style
    .if !USES_TILES
        jmp routine
    .elseif USES_BLOCKS
        lda style
        lsr
        .assume taken
        bcc other_style
        jmp routine
    other_style:
    .endif
.endmacro

; Returns at once in a scene that is a still picture, which has no view to draw in.
.macro UNLESS_STILL
    .if HAS_STILLS
        bit scene_is_still
        bpl :+
        rts
    :
    .endif
.endmacro

; In such a scene, jumps to its own version of a routine. Keeps A, X and Y.
.macro IN_STILL routine
    .if HAS_STILLS
        bit scene_is_still
        bpl :+
        jmp routine
    :
    .endif
.endmacro

; As switch_bank, in 20 cycles less on MMC3. Clobbers A.
.macro MAP_NOTED_BANK number
    .if !(HAS_GAME || USES_BLOCKS)
        lda #number
        sta current_bank
    .endif
    MAP_BANK number
.endmacro

; Calls a routine in a switchable bank from the fixed one, and maps the earlier bank again.
; X and Y go in and come out; A and the flags do neither.
.macro FAR_CALL bank, routine
    lda current_bank
    pha
    lda #bank
    jsr switch_bank
    jsr routine
    pla
    jsr switch_bank
.endmacro

; The same from any bank, in about 140 cycles. Carry comes out too, and `pointer` is lost.
.macro CALL_IN_BANK bank, routine
    lda #<routine
    sta pointer
    lda #>routine
    sta pointer+1
    lda #bank
    jsr call_in_bank
.endmacro
