;--- numbers and characters
    .byte 10, $1f, %101, 12h, 'A'               ;= 0A 1F 05 12 41
    .word $1234                                 ;= 34 12
    .dbyt $1234                                 ;= 12 34
    .faraddr $123456                            ;= 56 34 12
    .dword $12345678                            ;= 78 56 34 12
    .asciiz "a", "b"                            ;= 61 62 00
    .res 2, 7                                   ;= 07 07

;--- precedence is not C's
    .byte 1 + 2 << 3, 1 | 2 + 1, 6 & 3 + 1      ;= 11 04 03
    .byte 7 .mod 4, 7 / 2, 5 ^ 1                ;= 03 03 04
    .byte <$1234 + 1, >$1234, ^$123456          ;= 35 12 12
    .byte !0 && 0, 1 .xor 1, 2 > 1, 2 <> 2      ;= 01 00 01 00

;--- functions
    .byte .lobyte($1234), .hibyte($1234)        ;= 34 12
    .word .hiword($12345678)                    ;= 34 12
    .byte .min(3, 4), .max(3, 4)                ;= 03 04
    .byte .strlen("abc"), .strat("abc", 1)      ;= 03 62
    .byte .sprintf("%02X%2s%x", 10, "x", -1)    ;= 30 41 78 20 2D 31
    .byte .concat("a", .string(1 + 1))          ;= 61 32
here:
    .byte <.bank(here), .const(here), .const(* - here) ;= 07 00 01
    .byte .defined(here), .defined(later)       ;= 01 00
later:
    .lobytes $1234, $5678                       ;= 34 78
    .hibytes $1234, here                        ;= 12 80

;--- character maps
.charmap 'a', 1
    .byte "ab", 'a'                             ;= 01 62 01

;--- a variable that is used before it is set has its first value
    .byte count                                 ;= 01
count .set 1
count .set count + 1
    .byte count                                 ;= 02
