; Giving out tiles.
;
; The tiles from FIRST_TILE to END_TILE are a ring buffer. A picture takes the run that follows the
; last picture's, so it can be drawn while that one is still being uploaded.
;
; Lines take a tile without a test, by following tile_links from next_tile. The links are in one of
; two states:
;
;     in order    Each tile links to the next in the ring. `wire` and `outline` start this way.
;     listed      next_tile heads a free list, which 0 ends, and ring_tile is the ring's next tile.
;                 This starts when a picture first gives a tile back. `solid` is always so.

RING_TILES = END_TILE - FIRST_TILE

tile_links = tile_rows + PLANE  ; lines have no use for plane 1

; A tile of the picture has its age here, by which evict.s chooses. One that is in several cells has
; SHARED plus the number of other cells. While a layer is filled, see fill/edges.s.
SHARED = $80
.bss
tile_notes_start: .res 256 - FIRST_TILE
tile_notes = tile_notes_start - FIRST_TILE

picture_first:      .res 1      ; the picture's first tile
ring_limit:         .res 1      ; the tiles from ring_tile up to this are known to be free
tiles_are_listed:   .res 1
tiles_wanted:       .res 1
ring_position:      .res 1      ; for count_ring_tiles
pairs_to_upload:    .res 1      ; pairs_left, when the free tiles were last counted
picture_is_coarse:  .res 1
picture_is_claimed: .res 1      ; the picture map has been cleared, and belongs to this picture

; Puts tile X on the free list. Clobbers A.
.macro RELEASE_TILE
    lda next_tile
    sta tile_links,x
    stx next_tile
.endmacro

.code

; Gets the ring ready for a picture that starts at ring_tile.
.proc begin_picture
    IN_BLOCKS blocks::begin_picture
    ldx #0
    stx picture_is_coarse
    stx picture_is_claimed
    stx tile_limit
    stx ring_limit
    stx next_tile
    ldy picture_first
    lda ring_tile
    sta picture_first
.if USES_SOLID
    bit style
    bmi linked
.endif
    sta next_tile
    ; The limit while all of the last picture is still to be sent.
    cpy picture_first
    beq has_limit
    bcs :+
    ldy #END_TILE
:   .repeat RING_GAP
        dey
    .endrepeat
    sty tile_limit
has_limit:
    lda tiles_are_listed
    beq linked
    stx tiles_are_listed
    lda #FIRST_TILE
    ldx #END_TILE
:   sta tile_links - 1,x
    dex
    txa
    cpx #FIRST_TILE
    bne :-
linked:
    jmp empty_layer_bounds
.endproc

; Starts the free list, unless the picture has one already. Clobbers A.
.proc list_tiles
    lda tiles_are_listed
    bne done
    inc tiles_are_listed
    lda next_tile
    sta ring_tile
    lda #0
    sta next_tile
    sta tile_limit              ; so that every line asks for its tiles
done:
    rts
.endproc

; Returns when a line may take A tiles. Clobbers all that merge_lines does.
.proc make_room
    jsr reserve_tiles
    bcs :+
    rts
:   FAR_CALL TILES_BANK, evict_for_lines
    lda tiles_wanted
    bne make_room
.endproc

; Makes sure that a line may take A tiles, and waits for the upload if need be.
; Out: carry set if the picture has too many already. Clobbers A and X.
.proc reserve_tiles
    sta tiles_wanted
    lda tiles_are_listed
    bne listed
look:
    lda next_tile
    jsr count_ring_tiles
    cmp tiles_wanted
    bcc too_few
    ; tile_limit means nothing once next_tile has wrapped, so the next line must ask again.
    lda next_tile
    adc tiles_wanted
    bcs may_wrap
    cmp #END_TILE
    bcc :+
may_wrap:
    ldx #0
:   stx tile_limit
    clc
    rts
too_few:
    jsr wait_for_upload
    bcc look
    jsr list_tiles

listed:
    tya
    pha
    ldy tiles_wanted
    ldx next_tile
    beq top_up
count:
    dey
    beq enough
    lda tile_links,x
    tax
    bne count
top_up:
    jsr take_ring_tile
    bcs done
    RELEASE_TILE
    dey
    bne top_up
enough:
    clc
done:
    pla
    tay
    rts
.endproc

; X = a tile with undefined rows, or carry set if the picture has them all. Tiles must be listed.
; Clobbers A.
.proc take_spare_tile
    ldx next_tile
    beq take_ring_tile
    lda tile_links,x
    sta next_tile
    clc
    rts
.endproc

; The same, from the ring alone.
.proc take_ring_tile
    ldx ring_tile
    cpx ring_limit
    bcc :+
    jsr extend_ring
    bcs done
    ldx ring_tile
:   inc ring_tile
done:
    rts
.endproc

; Raises ring_limit above ring_tile, and waits for the upload if need be.
; Out: carry set if the picture has the whole ring. Clobbers A and X.
.proc extend_ring
    lda ring_tile
    cmp #END_TILE
    bcc :+
    lda #FIRST_TILE
    sta ring_tile
:   jsr count_ring_tiles
    stx ring_limit
    tax
    clc
    bne done
    jsr wait_for_upload
    bcc extend_ring
done:
    rts
.endproc

; Counts the free tiles from tile A on. Out: A = how many; X = where they end, or the ring does.
.proc count_ring_tiles
    sta ring_position
    ; In this order, an upload between the two reads can only make the count too low.
    ldx upload_tile
    lda pairs_left
    sta pairs_to_upload
    bne :+
    ldx picture_first
:   txa
    clc
    sbc ring_position           ; and 1 more, so that an empty ring wraps too
    bcs :+
    adc #RING_TILES
:   sbc #RING_GAP - 1           ; carry is set either way
    pha
    clc
    adc ring_position
    bcs at_end
    cmp #END_TILE
    bcc :+
at_end:
    lda #END_TILE
:   tax
    pla
    rts
.endproc

; Waits until more tiles have been uploaded than when they were last counted.
; Out: carry set if none was left to upload. Clobbers A.
.proc wait_for_upload
    STAGE wait
    lda pairs_to_upload
    sec
    beq done
:   cmp pairs_left
    beq :-
    clc
done:
    rts
.endproc
