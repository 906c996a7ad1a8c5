; Needs what nothing has, so a program that takes it cannot link.

.export unused
.import nowhere

unused:
    jmp nowhere
