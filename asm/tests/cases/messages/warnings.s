;--- a missing hash
LIVES = 3
table: lda LIVES        ;? is a `#` missing? this `lda` reads the address $03
    and %00001111       ;? is a `#` missing?
    cmp 'A'             ;? is a `#` missing?
    ldx >table          ;? is a `#` missing?
    sta $00,x
    ldy 0               ;? is a `#` missing?

;--- a constant that is an immediate elsewhere
SPEED = 2
    sta 2
    lda #SPEED
    adc SPEED           ;? is a `#` missing?

;--- zero page by number is not a missing hash
temp = 4
buffer = $20
named := $50
    sta 0
    lda 0
    sta temp
    lda temp + 1
    lda #temp
    sta buffer,x
    lda buffer + 20
    lda $22
    lda named
    lda z:$60
    bit $70
    lda $2002

;--- a pointer across a page
    jmp ($02FF)         ;? from $02FF and $0200, not $0300
    jmp ($02FE)

;--- zero page reached the long way
    lda late            ;? `late` is in zero page ... define it above this line
    sta late
    lda a:meant
    lda meant,y
.zeropage
late:  .res 1
meant: .res 1
early: .res 1
.code
.proc outer
    lda early
    .scope
        lda early       ;? a scope around this one has used the name too
    .endscope
.endproc

;--- values in RAM
.bss
    .byte 5             ;? these bytes are lost

;--- align after org
.org $C001
.align 4                ;? ignores `.org`, so the address is $C001
