/* Uses each name of the API that only shows on the screen. draws.s does the same. */

#include <polycart.h>

static void set_up(void)
{
    set_scale(0, 40, 90, 160);
    set_backdrop(1, true);
    set_ground(-300);
    set_marks(512);
    set_view_colour(3, 0x2A);
    set_colour(19, 0x16);
    sprites[1].y = 100;
    sprites[1].tile = FIRST_GAME_TILE;
    sprites[1].x = 30;
    print_char('X');
    clear_status();
    set_cursor(3, 1);
    print_text("HI ");
    print_number(54321U, 4);
    print_char('!');
}
ON_SCENE(set_up);

static void draw(void)
{
    draw_point(20, 70);
    draw_line(10, 60, 200, 90);
    sprite_attributes = 0x40;
    draw_sprite(FIRST_GAME_TILE, 220, 80);
    if (pad_held[0] & BUTTON_A) {
        remove_ground();
    }
}
ON_PICTURE(draw);
