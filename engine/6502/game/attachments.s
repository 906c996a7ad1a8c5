; Attaching an object, the child, to another, its parent.
;
; A child has a link, which holds its pose relative to its parent. Its pose in the world is worked
; out from that afresh, so no rounding error builds up however long the two move:
;
;     position = parent's position + parent's axes * relative position
;     axes     = parent's axes * relative axes
;
; That takes many products, so it waits until something needs the result. A routine that changes a
; pose only marks the links that depend on it as stale. To change a child, its relative pose is
; put in its slot, where the usual routines work on it as on any other.

.export attach_object, detach_object

.bss
; Links are numbered from 1, and a set of them is a byte with a bit for each.
attachment_state:
object_link:      .res SLOTS    ; or 0
dependent_links:  .res SLOTS    ; the object's own link, and those of all that hangs from it
used_links:       .res 1
stale_links:      .res 1        ; the child's position in the world is out of date
stale_axes_links: .res 1        ; so are its axes
open_links:       .res 1        ; the relative pose is in the child's slot, and newer than the link's
ATTACHMENT_STATE_BYTES = * - attachment_state

; An array with `rows` entries for each link.
.macro LINK_ARRAY name, rows
    name = * - 1
    .res rows * MAX_ATTACHED
.endmacro

LINK_ARRAY link_child, 1
LINK_ARRAY link_parent, 1
LINK_ARRAY link_flags, 1        ; for OBJECT_IS_UNROTATED
LINK_ARRAY link_position, 9
LINK_ARRAY link_axes_low, 9
LINK_ARRAY link_axes_high, 9

; The link that is being worked on, and its two objects.
this_link:   .res 1
this_child:  .res 1
this_parent: .res 1

IN_BANK GAME_BANK

link_bits:
    .byte 0
    .repeat MAX_ATTACHED, index
        .byte 1 << index
    .endrepeat

; Takes link Y out of a set. Clobbers A.
.macro REMOVE_LINK set
    lda link_bits,y
    eor #$FF
    and set
    sta set
.endmacro

; Adds the links in A to a set.
.macro ADD_LINKS set
    ora set
    sta set
.endmacro

.macro PUSH_X_AND_Y
    txa
    pha
    tya
    pha
.endmacro

; Keeps the carry.
.macro PULL_X_AND_Y
    pla
    tay
    pla
    tax
.endmacro

; Makes object X a child of object Y, where it now is. Keeps X and Y.
; Out: carry clear if no link is free, or if Y is X or hangs from it. Then nothing has changed.
.proc attach_object
    PUSH_X_AND_Y
    stx this_child
    sty this_parent
next_ancestor:
    cpy this_child
    beq refuse
    ldx object_link,y
    ldy link_parent,x
    txa
    bne next_ancestor

    ldx this_child
    ldy object_link,x
    bne has_link
    ldy #MAX_ATTACHED
:   lda link_bits,y
    and used_links
    beq has_link
    dey
    bne :-
refuse:
    PULL_X_AND_Y
    clc
    rts

has_link:
    lda this_parent
    pha
    jsr find_world_pose
    pla
    sta link_parent,y
    txa
    sta link_child,y
    tya
    sta object_link,x
    lda link_bits,y
    ADD_LINKS used_links
    jsr settle_axes
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    pha
    jsr note_new_axes
    pla
    ora object_flags,x
    sta object_flags,x
    jsr list_dependent_links
    PULL_X_AND_Y
    jsr take_world_pose
    sec
    rts
.endproc

; Frees object X from its parent, if it has one, and leaves it where it is. Keeps X and Y.
.proc detach_object
    PUSH_X_AND_Y
    ldy object_link,x
    beq done
    jsr find_world_pose
    REMOVE_LINK used_links
    lda #0
    sta object_link,x
    jsr list_dependent_links
done:
    PULL_X_AND_Y
    rts
.endproc

; Frees object X from its parent, and its children from it. Keeps X and Y.
.proc cut_links
    lda dependent_links,x
    beq done
    PUSH_X_AND_Y
    ldy #MAX_ATTACHED
next_link:
    lda link_bits,y
    and used_links
    beq :+
    txa
    cmp link_parent,y
    bne :+
    ldx link_child,y
    jsr detach_object
    ldx link_parent,y
:   dey
    bne next_link
    PULL_X_AND_Y
    jmp detach_object
done:
    rts
.endproc

; For a new scene. Clobbers A and X.
.proc forget_links
    lda #0
    ldx #ATTACHMENT_STATE_BYTES - 1
:   sta attachment_state,x
    dex
    bpl :-
    rts
.endproc

; Fills dependent_links, by going up from each child. Clobbers A, X, Y and scratch.
.proc list_dependent_links
    OVERLAY scratch
    VARIABLE link
    VARIABLE link_bit

    lda #0
    ldx #SLOTS - 1
:   sta dependent_links,x
    dex
    bpl :-
    ldy #MAX_ATTACHED
next_link:
    lda link_bits,y
    and used_links
    beq listed
    sta link_bit
    sty link
    ldx link_child,y
next_ancestor:
    lda link_bit
    ADD_LINKS {dependent_links,x}
    ldy object_link,x
    ldx link_parent,y
    tya
    bne next_ancestor
    ldy link
listed:
    dey
    bne next_link
    rts
.endproc

; Goes before a change to the axes of object X. Keeps A, X and Y.
.proc begin_rotating
    pha
    lda dependent_links,x
    ADD_LINKS stale_axes_links
    pla
    FALLS_INTO begin_moving
.endproc

; Goes before a change to its position. The slot of a child then holds its relative pose.
; Keeps A, X and Y. 26 cycles for an object with no parent or child, and at most 420.
.proc begin_moving
    pha
    lda dependent_links,x
    beq done
    ADD_LINKS stale_links
    tya
    pha
    ldy object_link,x
    beq is_ready
    lda link_bits,y
    bit open_links
    bne is_ready
    ADD_LINKS open_links
    jsr load_relative_position
    jsr load_relative_axes
is_ready:
    pla
    tay
done:
    pla
    rts
.endproc

; Copies the nine rows of an array from link Y to slot X. Clobbers A.
.macro LOAD_FROM_LINK link_array, object_array
    .repeat 9, row
        lda link_array + row * MAX_ATTACHED,y
        sta object_array + row * SLOTS,x
    .endrepeat
.endmacro

.proc load_relative_position
    LOAD_FROM_LINK link_position, object_position
    rts
.endproc

.proc load_relative_axes
    LOAD_FROM_LINK link_axes_low, object_axes_low
    LOAD_FROM_LINK link_axes_high, object_axes_high
    lda object_flags,x
    eor link_flags,y
    and #<~OBJECT_IS_UNROTATED
    eor link_flags,y
    sta object_flags,x
    rts
.endproc

; Copies the pose in slot X to link Y. Clobbers A.
.proc save_relative_pose
    .repeat 9, row
        lda object_position + row * SLOTS,x
        sta link_position + row * MAX_ATTACHED,y
        lda object_axes_low + row * SLOTS,x
        sta link_axes_low + row * MAX_ATTACHED,y
        lda object_axes_high + row * SLOTS,x
        sta link_axes_high + row * MAX_ATTACHED,y
    .endrepeat
    lda object_flags,x
    sta link_flags,y
    rts
.endproc

; Marks what hangs from the objects that the manifest spins. Called before the hooks.
.proc follow_spins
    ldy #MAX_ATTACHED
next_link:
    lda link_bits,y
    and used_links
    beq passed
    ldx link_parent,y
.if CAMERA_SPINS
    cpx #CAMERA_SLOT
    beq spins
.endif
    lda object_flags,x
    and #OBJECT_SPINS
    beq passed
spins:
    jsr begin_rotating
passed:
    dey
    bne next_link
    rts
.endproc

; Puts every child in the world, to be drawn. Called after the hooks.
.proc find_all_world_poses
    ldy #MAX_ATTACHED
next_link:
    lda link_bits,y
    and stale_links
    beq :+
    ldx link_child,y
    jsr find_world_pose
:   dey
    bne next_link
    rts
.endproc

; As find_world_pose, for objects X and Y.
.proc find_both_world_poses
    lda dependent_links,y
    and stale_links
    beq find_world_pose
    txa
    pha
    tya
    tax
    jsr find_world_pose
    pla
    tax
    FALLS_INTO find_world_pose
.endproc

; Makes sure that slot X holds the object's pose in the world. Keeps X, Y and `point`.
; 23 cycles if it does already. Otherwise it clobbers scratch, `pointer` and the working vectors.
.proc find_world_pose
    lda dependent_links,x
    and stale_links
    bne :+
    rts

    ; A parent must go before its child, so each pass takes the highest stale link above the object.
:   tya
    pha
next_pass:
    ldy object_link,x
    lda link_bits,y
    and stale_links
    beq done
    txa
    pha
:   sty this_link
    ldx link_parent,y
    ldy object_link,x
    lda link_bits,y
    and stale_links
    bne :-
    jsr place_child
    pla
    tax
    bpl next_pass
done:
    pla
    tay
    rts
.endproc

; Sets this_child and this_parent from this_link, and settles the parent's axes if they are needed.
; Out: X = the child; Y = the link.
.proc take_up_link
    ldy this_link
    ldx link_parent,y
    stx this_parent
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne :+
    jsr settle_axes
    ldy this_link
:   ldx link_child,y
    stx this_child
    rts
.endproc

; Goes to `label` if this_parent is unrotated, as that spares every product. Out: Y = the parent.
.macro IF_PARENT_IS_UNROTATED label
    ldy this_parent
    lda object_flags,y
    and #OBJECT_IS_UNROTATED
    bne label
.endmacro

; The position of slot X = itself, plus or less that of slot Y. Clobbers A.
.macro COMBINE_POSITIONS set_carry, operation
    .repeat 9, row
        .if row .mod 3 = 0
            set_carry
        .endif
        lda object_position + row * SLOTS,x
        operation object_position + row * SLOTS,y
        sta object_position + row * SLOTS,x
    .endrepeat
.endmacro

; Which way rotate_offset goes.
TO_PARENT   = $80
FROM_PARENT = $00

OVERLAY_VECTORS vector_low, VIEWED, VIEWED
VARIABLE rotation_direction
VARIABLE position_halvings
VARIABLE rotated_axis           ; its index in object_axes

; Works out the world pose of the child of this_link, whose parent's is known.
.proc place_child
    jsr take_up_link
    lda #FROM_PARENT
    sta rotation_direction
    lda link_bits,y
    bit open_links
    beq :+
    jsr save_relative_pose
    jmp place_axes
:   and stale_axes_links
    php
    jsr load_relative_position
    plp
    beq place_position
    jsr load_relative_axes

place_axes:
    REMOVE_LINK open_links
    REMOVE_LINK stale_axes_links
    IF_PARENT_IS_UNROTATED place_position
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    beq :+
    eor object_flags,x
    sta object_flags,x
    jsr copy_axes
    jmp place_position
:   jsr rotate_child_axes

place_position:
    ldy this_link
    REMOVE_LINK stale_links
    IF_PARENT_IS_UNROTATED :+
    jsr rotate_child_position
:   ldx this_child
    ldy this_parent
    COMBINE_POSITIONS clc, adc
    rts
.endproc

; Gives object X the axes of object Y. Keeps both.
.proc copy_axes
    .repeat 9, row
        lda object_axes_low + row * SLOTS,y
        sta object_axes_low + row * SLOTS,x
        lda object_axes_high + row * SLOTS,y
        sta object_axes_high + row * SLOTS,x
    .endrepeat
    rts
.endproc

; Slot X has been given a pose in the world. If it is a child, this makes that its relative pose.
; Keeps X and Y.
.proc take_world_pose
    PUSH_X_AND_Y
    ldy object_link,x
    beq :+
    ldx link_parent,y
    jsr find_world_pose
    sty this_link
    lda link_bits,y
    ADD_LINKS open_links
    jsr relate_child
:   PULL_X_AND_Y
    jmp begin_rotating
.endproc

; The reverse of place_child: the slot goes from a world pose to a relative one.
.proc relate_child
    jsr take_up_link
    ldy this_parent
    COMBINE_POSITIONS sec, sbc
    IF_PARENT_IS_UNROTATED :+
    beq is_rotated
:   rts
is_rotated:
    lda #TO_PARENT
    sta rotation_direction
    jsr rotate_child_position

    ; A child with just its parent's axes is unrotated in it, which is both exact and quick.
    lda this_child
    clc
    adc #8 * SLOTS
    tax
    lda this_parent
    adc #8 * SLOTS
    tay
next_element:
    lda object_axes_low,x
    cmp object_axes_low,y
    bne differs
    lda object_axes_high,x
    cmp object_axes_high,y
    bne differs
    tya
    sbc #SLOTS
    tay
    txa
    axs #SLOTS
    bcs next_element
    ldx this_child
    lda object_flags,x
    ora #OBJECT_IS_UNROTATED
    sta object_flags,x
    RESET_AXES
    rts
differs:
    ldx this_child
    lda object_flags,x
    and #<~OBJECT_IS_UNROTATED
    sta object_flags,x
    jsr rotate_child_axes
    ; Rounding would otherwise build up in an object that is passed from parent to parent.
    ldx this_child
    stx slot
    .repeat 2
        inc object_rotations,x
    .endrepeat
    jmp mend_axes
.endproc

; Puts each axis of this_child through rotate_offset. Clobbers A, X and Y.
.proc rotate_child_axes
    ldx this_child
next_axis:
    stx rotated_axis
    .repeat 3, row
        lda object_axes_low + row * 3 * SLOTS,x
        sta vector_low + OFFSET + row
        lda object_axes_high + row * 3 * SLOTS,x
        sta vector_high + OFFSET + row
    .endrepeat
    jsr rotate_offset
    ldx #OFFSET
    jsr store_local
    ; Rounding can take an element past 1, where the tables that draw an object end.
    .repeat 3, row
        lda vector_high + OFFSET + row
        cmp #>(DIGITS_BIAS + ONE) + 1
        bcc :+
        dec vector_high + OFFSET + row
    :   cmp #>(DIGITS_BIAS - ONE)
        bcs :+
        inc vector_high + OFFSET + row
    :
    .endrepeat
    ldx rotated_axis
    ldy #OFFSET
    jsr store_axis
    txa
    axs #<-SLOTS
    cpx #3 * SLOTS
    bcc next_axis
    rts
.endproc

; Puts the position of this_child through rotate_offset. It is halved until it fits in a word, and
; doubled as often afterwards. Clobbers A, X, Y and scratch.
.proc rotate_child_position
    tops = scratch              ; the byte above each word

    ldx this_child
    .repeat 3, axis
        lda object_position + (axis * 3) * SLOTS,x
        sta vector_low + OFFSET + axis
        lda object_position + (axis * 3 + 1) * SLOTS,x
        sta vector_high + OFFSET + axis
        lda object_position + (axis * 3 + 2) * SLOTS,x
        sta tops + axis
    .endrepeat
    ldy #2                      ; rotate_offset divides by 4
    ldx #2
measure:
    ; The multiplier takes high bytes from -$78 to $77.
    clc
    lda vector_high + OFFSET,x
    adc #$78
    sta position_halvings
    lda tops,x
    adc #0
    bne halve
    lda position_halvings
    cmp #2 * $78
    bcc fits
halve:
    .repeat 3, axis
        lda tops + axis
        asl
        ror tops + axis
        ror vector_high + OFFSET + axis
        ror vector_low + OFFSET + axis
    .endrepeat
    iny
    bne measure
fits:
    dex
    bpl measure
    sty position_halvings
    .repeat 3, axis
        TO_DIGITS vector_low + OFFSET + axis, vector_high + OFFSET + axis, vector_low + OFFSET + axis, vector_high + OFFSET + axis
    .endrepeat
    jsr rotate_offset

    ldx this_child
    .repeat 3, axis
        lda vector_high + LOCAL + axis
        and #$80
        beq :+
        lda #$FF
    :   ldy position_halvings
    :   asl vector_low + LOCAL + axis
        rol vector_high + LOCAL + axis
        rol
        dey
        bne :-
        sta object_position + (axis * 3 + 2) * SLOTS,x
        lda vector_high + LOCAL + axis
        sta object_position + (axis * 3 + 1) * SLOTS,x
        lda vector_low + LOCAL + axis
        sta object_position + (axis * 3) * SLOTS,x
    .endrepeat
    rts
.endproc

; LOCAL = OFFSET over 4, taken from the world's axes to those of this_parent, or back, as
; rotation_direction says. Clobbers A, X, Y and `pointer`. Up to 950 cycles.
.proc rotate_offset
    ldx this_parent
    ldy #OFFSET
    bit rotation_direction
    bpl :+
    jmp to_own_axes
:   jmp from_own_axes
.endproc

; LOCAL = vector Y, which is along the axes of object X, in the world, over 4. It is the reverse of
; to_own_axes. Clobbers A, X, Y and `pointer`. About 300 cycles for each element that is not 0.
.proc from_own_axes
    ; An element that is no more than this from 0 would add less than a product's own error.
    NEGLIGIBLE = 4

    lda #0
    .repeat 3, row
        sta vector_low + LOCAL + row
        sta vector_high + LOCAL + row
    .endrepeat
next_axis:
    sty pointer
    lda vector_high,y
    cmp #>DIGITS_BIAS
    bne add_axis
    lda vector_low,y
    sbc #<DIGITS_BIAS - NEGLIGIBLE
    cmp #2 * NEGLIGIBLE + 1
    bcs :+
    jmp added
:   lda #>DIGITS_BIAS
add_axis:
    SET_HIGH_DIGIT
    sta by_high_coarse
    lda vector_low,y
    sta by_low_sum_high
    eor #$FF
    sta by_low_coarse
    .repeat 3, row
        ADD_PRODUCT {object_axes_low + row * 3 * SLOTS,x}, {object_axes_high + row * 3 * SLOTS,x}, vector_low + LOCAL + row, vector_high + LOCAL + row
    .endrepeat
added:
    ldy pointer
    iny
    txa
    axs #<-SLOTS
    cpx #3 * SLOTS
    bcs :+
    jmp next_axis
:   rts
.endproc

.if HAS_C
    .scope attachments_in_c
        ADAPT attach_object, c::take_bytes, c::give_carry
        ADAPT detach_object, c::take_object
    .endscope
.endif
