/* Calls each function of docs/art.md. */

#include <polycart.h>

static void picture(void)
{
    draw_metasprite(SPRITE_TILES, 40, 90);
    draw_text("HI", 9, 100);
}
ON_PICTURE(picture);

static void frame(void)
{
    frame_sprite_attributes = 0x40;
    show_metasprite(SPRITE_TILES, 200, 130);
}
ON_FRAME(frame);
