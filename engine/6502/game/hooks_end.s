; Linked after the game's own files, to end each list of calls that hooks.s starts.

; So that a test script can name the API's constants, even if the game is all C.
.include "polycart.inc"

.segment "CODE_ON_START"
    rts
.segment "CODE_ON_SCENE"
    rts
.segment "CODE_ON_PICTURE"
    rts
.segment "CODE_ON_FRAME"
    rts
