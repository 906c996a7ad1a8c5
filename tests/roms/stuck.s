; Never shows a picture.

.zeropage
pictures_shown: .res 1

.code
reset: jmp reset
