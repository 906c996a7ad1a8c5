;--- loose syntax
.feature labels_without_colons, c_comments, underline_in_numbers
.feature pc_assignment, dollar_is_pc, loose_string_term
* = $C000
start /* a comment */ jmp start                 ;= 4C 00 C0
    .word $, %1_0000_0001                       ;= 03 C0 01 01
    .byte 'ab'                                  ;= 61 62

;--- more characters in names
.feature at_in_identifiers, dollar_in_identifiers, leading_dot_in_identifiers
a@b$c = 1
.loop = 2
    .byte a@b$c, .loop                          ;= 01 02

;--- brackets, escapes and ranges
.feature bracket_as_indirect, string_escapes, force_range
    lda [$10],y                                 ;= B1 10
    lda ($10),y                                 ;= B9 10 00
    .byte "\x41\n", 300                         ;= 41 0A 2C

;--- case and continued lines
.case -
.linecont +
Name = 1
    .byte NAME, \
        name                                    ;= 01 01

;--- unofficial instructions
.setcpu "6502X"
    lax $10                                     ;= A7 10
    axs #1                                      ;= CB 01
    dcp $1234,y                                 ;= DB 34 12

;--- with no processor, any name is free
.setcpu "none"
.macro lda value
    .byte value
.endmacro
    lda .cpu                                    ;= 01
