; Needed only by a later member.

.export first
.exportzp counter
.constructor first

.zeropage
counter: .res 1

.code
first:
    inc counter
    rts
