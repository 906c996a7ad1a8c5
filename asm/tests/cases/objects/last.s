.export last
.import first

last:
    jmp first
