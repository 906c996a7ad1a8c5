; Linked after the game's own files, to end each list of calls that hooks.s starts.

.segment "CODE_ON_START"
    rts
.segment "CODE_ON_SCENE"
    rts
.segment "CODE_ON_PICTURE"
    rts
.segment "CODE_ON_FRAME"
    rts
