; The order of objects whose bounding spheres overlap, which their nearness cannot give.
;
; Of each such pair, the smaller object is the guest and the larger its host. If a face of either's
; bounding box parts the two, the one on the camera's side of it is drawn later (boxes.s). Otherwise
; the guest follows its host, which may draw it early, between two of its own faces (guests.s).
;
; It is always the guest that moves in the list, to just beside its host. It lies mostly within the
; host's sphere, so that keeps its order with objects that are apart from both.
;
; Parting two rotated objects can take 15,000 cycles, and a swarm has many pairs that only brush. So
; one that is also small on screen counts with about 2/3 of its radius.

; No vertex or line is in use yet, so these borrow their arrays, after the keys of geometry/order.s.
pair_guests = vertex_x + MAX_OBJECTS    ; with GOES_FIRST if the guest is drawn before the host
pair_hosts  = vertex_y + MAX_OBJECTS
GOES_FIRST  = $80
NO_VERDICT  = 1
.assert MAX_OBJECTS * (MAX_OBJECTS + 1) / 2 <= GUEST_COLUMNS, error, "the pairs do not fit"

OVERLAY pair_variables, PAIR_BYTES
VARIABLE starts_low, MAX_OBJECTS        ; where each sphere of the list starts and ends along Y
VARIABLE starts_high, MAX_OBJECTS
VARIABLE ends_low, MAX_OBJECTS
VARIABLE ends_high, MAX_OBJECTS
VARIABLE radii_low, MAX_OBJECTS         ; by slot, as they count here
VARIABLE radii_high, MAX_OBJECTS
VARIABLE first_index
VARIABLE second_index
VARIABLE pair_count
VARIABLE pair_guest
VARIABLE pair_host

; Puts object_order right for the objects whose spheres overlap, and marks hosts and guests.
; Clobbers A, X, Y, scratch, `pointer`, `object`, every working vector, the queue and the first vertices.
.proc order_overlapping_objects
    ldy objects_in_order
    cpy #2
    bcc done
    lda #0
    sta pair_count
    jsr list_pairs
    lda pair_count
    beq done
    jmp move_guests
done:
    rts

list_pairs:
    .if HAS_GAME
        jmp find_pairs
    .else
        jmp take_known_pairs
    .endif
.endproc

; Without a game nothing moves, so Rust has listed each scene's pairs: a guest, with ONLY_BRUSH if
; that is so, and then its host. Marks that the last picture left do no harm.
.proc take_known_pairs
    ldy #0
next_pair:
    ldx scene_index
    lda known_pairs_low,x
    sta pointer
    lda known_pairs_high,x
    sta pointer+1
next_at_pointer:
    lax (pointer),y
    bmi done
    iny
    lda (pointer),y
    sta pair_host
    iny
    sty first_index
    txa
    and #<~ONLY_BRUSH
    sta pair_guest
    cpx #ONLY_BRUSH
    bcc :+
    tax
    jsr is_small
    bcc :+
    ldx pair_host
    jsr is_small
    bcs next_at_pointer
:   jsr relate_pair
    ldy first_index
    bne next_pair
done:
    rts
.endproc

; A game's objects are first compared along Y. If all are apart, this takes 100 to 250 cycles for each
; object and 70 for each pair. In: Y = objects_in_order.
.proc find_pairs
next_sphere:
    ldx object_order - 1,y
    lda object_flags,x
    and #<~(OBJECT_IS_HOST | OBJECT_IS_GUEST)
    sta object_flags,x
    lda COARSE_RADIUS,x
    sta radii_low,x
    lda COARSE_RADIUS + SLOTS,x
    sta radii_high,x
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne :+
    jsr is_small
    bcc :+
    jsr take_two_thirds
:   lda COARSE_POSITION {1} + SLOTS,x
    eor #$80
    sta scratch
    clc
    lda COARSE_POSITION {1},x
    sbc radii_low,x
    sta starts_low - 1,y
    lda scratch
    sbc radii_high,x
    sta starts_high - 1,y
    lda COARSE_POSITION {1},x
    adc radii_low,x
    sta ends_low - 1,y
    lda scratch
    adc radii_high,x
    sta ends_high - 1,y
    dey
    bne next_sphere

    ldx #1
next_second:
    txa
    tay
next_first:
    dey
    bmi tested
    lda ends_low,x
    cmp starts_low,y
    lda ends_high,x
    sbc starts_high,y
    bcc next_first
    lda ends_low,y
    cmp starts_low,x
    lda ends_high,y
    sbc starts_high,x
    bcc next_first
    stx second_index
    sty first_index
    jsr test_pair
    ldx second_index
    ldy first_index
    bpl next_first
tested:
    inx
    cpx objects_in_order
    bcc next_second
    rts
.endproc

; Takes radii_low and radii_high of object X down by a quarter and a sixteenth.
; Keeps X and Y. Clobbers A and scratch.
.proc take_two_thirds
    lda radii_high,x
    sta scratch+1
    lda radii_low,x
    sta scratch
    jsr subtract_quarter
subtract_quarter:
    .repeat 2
        lsr scratch+1
        ror scratch
    .endrepeat
    sec
    lda radii_low,x
    sbc scratch
    sta radii_low,x
    lda radii_high,x
    sbc scratch+1
    sta radii_high,x
    rts
.endproc

; Relates the objects at indices X and Y of object_order, if their spheres overlap.
.proc test_pair
    lda object_order,x
    tax
    lda object_order,y
    tay
    SUM_RADII radii_low, radii_high
    jsr are_within_reach
    bcc done
    lda object_flags,x
    eor object_flags,y
    and #OBJECT_IS_BACKDROP
    bne done
    jsr spheres_overlap
    bcs :+
done:
    rts
:   stx pair_host
    sty pair_guest
    jsr is_guest
    bcs relate_pair
    sty pair_host
    stx pair_guest
    FALLS_INTO relate_pair
.endproc

; Lists pair_guest and pair_host, in the order in which they are to be drawn.
.proc relate_pair
    ldx pair_host
    ldy pair_guest
    ; One that is under a quarter of its host's size goes by its centre, and needs no box.
    lda COARSE_RADIUS + SLOTS,x
    sta scratch
    lda COARSE_RADIUS,x
    .repeat 2
        lsr scratch
        ror
    .endrepeat
    cmp COARSE_RADIUS,y
    lda scratch
    sbc COARSE_RADIUS + SLOTS,y
    bcs is_hosted

    lda key_mantissa,y
    cmp key_mantissa,x
    lda key_exponent,y
    sbc key_exponent,x
    lda #0
    ror
    sta verdict_by_nearness
    lda #NO_VERDICT
    sta verdict
    jsr update_own_axes
    ldx pair_guest
    jsr update_own_axes
    ldx pair_host
    ldy pair_guest
    lda #GOES_FIRST
    jsr try_sides
    bcs :+
    ldx pair_guest
    ldy pair_host
    lda #0
    jsr try_sides
:   lda verdict
    cmp #NO_VERDICT
    bne list

is_hosted:
    ldx pair_host
    lda object_flags,x
    ora #OBJECT_IS_HOST
    sta object_flags,x
    ldx pair_guest
    lda object_flags,x
    ora #OBJECT_IS_GUEST
    sta object_flags,x
    lda #0
list:
    ldy pair_count
    inc pair_count
    ora pair_guest
    sta pair_guests,y
    lda pair_host
    sta pair_hosts,y
    rts
.endproc

; Moves each guest that is on the wrong side of its host. A host may be a guest too, and so it goes
; round again, though not for ever, since three objects can each hide the next.
.proc move_guests
    OVERLAY scratch
    VARIABLE rounds_left
    VARIABLE has_moved
    VARIABLE pair
    VARIABLE guest
    VARIABLE step               ; along the list: 1 is toward its far end

    lda #4
    sta rounds_left
next_round:
    lda #0
    sta has_moved
    ldy pair_count
next_pair:
    sty pair
    ldx #0
    lda #1
    sta step
    lda pair_guests - 1,y
    bpl :+
    dec step
    dec step
    ldx objects_in_order
    dex
    eor #GOES_FIRST
:   sta guest

    ; All is well if the guest comes before the host, from the end at which it belongs.
next_entry:
    lda object_order,x
    cmp guest
    beq passed
    cmp pair_hosts - 1,y
    beq move
    txa
    clc
    adc step
    tax
    bpl next_entry
passed:
    ldy pair
    dey
    bne next_pair
    lda has_moved
    beq done
    ldy pair_count
    dey
    beq done
    dec rounds_left
    bne next_round
done:
    rts

    ; Other guests may have been moved beside this host, and it keeps its order with those.
move:
    inc has_moved
    stx pointer
    txa
    sec
    sbc step
    cmp objects_in_order
    bcs insert
    tax
    ldy object_order,x
    ldx guest
    lda key_mantissa,y
    cmp key_mantissa,x
    lda key_exponent,y
    sbc key_exponent,x
    ror
    eor step
    bpl insert
    lda pointer
    sec
    sbc step
    tax
    bpl move
insert:
    ldx pointer
    lda guest
:   ldy object_order,x
    sta object_order,x
    txa
    clc
    adc step
    tax
    tya
    cmp guest
    bne :-
    beq passed
.endproc
