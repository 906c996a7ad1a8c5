; The notation that sound.s plays. A *part* is a list of these bytes, for one channel.

; A note plays for the present length. C2 is the lowest and B7 the highest, and S is for sharp. The
; triangle sounds an octave lower. On the noise channel a note is a period, from 0 to 15.
NOTE_COUNT = 72
.repeat 6, index
    .ident(.sprintf("C%d", index + 2))  = index * 12
    .ident(.sprintf("CS%d", index + 2)) = index * 12 + 1
    .ident(.sprintf("D%d", index + 2))  = index * 12 + 2
    .ident(.sprintf("DS%d", index + 2)) = index * 12 + 3
    .ident(.sprintf("E%d", index + 2))  = index * 12 + 4
    .ident(.sprintf("F%d", index + 2))  = index * 12 + 5
    .ident(.sprintf("FS%d", index + 2)) = index * 12 + 6
    .ident(.sprintf("G%d", index + 2))  = index * 12 + 7
    .ident(.sprintf("GS%d", index + 2)) = index * 12 + 8
    .ident(.sprintf("A%d", index + 2))  = index * 12 + 9
    .ident(.sprintf("AS%d", index + 2)) = index * 12 + 10
    .ident(.sprintf("B%d", index + 2))  = index * 12 + 11
.endrepeat

.enum Command
    REST = NOTE_COUNT
    TIMBRE
    PHRASE
    RETURN
    REPEAT_FROM
    STOP
.endenum

REST   = Command::REST          ; lets the last note ring on
RETURN = Command::RETURN        ; ends a phrase
STOP   = Command::STOP
LENGTH = $80                    ; plus a number of beats, up to 127

; Sets the channel's first two registers for the notes that follow.
.macro TIMBRE first, second
    .byte Command::TIMBRE, first, second
.endmacro

; For a pulse. `duty` is from 0 to 2, and a note fades out in `decay` + 1 sixteenths of a second.
.macro PULSE duty, decay, sweep
    .ifblank sweep
        TIMBRE duty << 6 | decay, $08
    .else
        TIMBRE duty << 6 | decay, sweep
    .endif
.endmacro

; For the triangle. A note sounds for this many beats, up to 31.
.macro TRIANGLE held
    TIMBRE held * 4, 0
.endmacro

.macro NOISE decay
    TIMBRE decay, 0
.endmacro

; Plays a phrase, some semitones higher. A phrase cannot hold another.
.macro PHRASE address, semitones
    .byte Command::PHRASE
    .word address
    .byte <(semitones)
.endmacro

.macro REPEAT_FROM address
    .byte Command::REPEAT_FROM
    .word address
.endmacro
