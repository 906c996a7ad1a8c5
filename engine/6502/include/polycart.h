/* polycart's API for a game in C. docs/c.md and docs/api.md describe every name.
**
** Positions are in the manifest's units, and a step is 1/256 of one. An angle of 65536 is a full
** circle, and a fraction of 16384 is 1. An `object` is a slot below MAX_OBJECTS, or CAMERA.
*/

#ifndef POLYCART_H
#define POLYCART_H

#include <stdbool.h>
#include <stdint.h>

/* MODEL_..., BUTTON_..., MAX_OBJECTS and the other constants that the cart gives. */
#include "polycart-cart.h"

/* The camera's slot, for any function that places, rotates or moves an object. */
#define CAMERA MAX_OBJECTS
/* The model of an object that is not drawn. */
#define NO_MODEL 0xFF
/* What create_object gives if no slot is free. */
#define NO_OBJECT 0xFF
/* The unit of elapsed_ticks, in every region. */
#define TICKS_A_SECOND 300
/* The angle for a constant number of degrees. */
#define DEGREES(degrees) ((int16_t)((degrees) * 65536L / 360))

struct vector {
    int16_t x, y, z;
};

/* 16.8 fixed point. */
struct coordinate {
    uint8_t steps;
    int16_t units;
};

/* An entry of the PPU's OAM. */
struct sprite {
    uint8_t y, tile, attributes, x;
};

/* Hooks. Each goes outside any function, after the `void function(void)` that it names:
**
**     ON_PICTURE(fly);
*/
#define ON_START(function) \
    POLYCART_HOOK("rodata-name (push, \"CODE_ON_START\")", on_start_##function, function)
#define ON_SCENE(function) \
    POLYCART_HOOK("rodata-name (push, \"CODE_ON_SCENE\")", on_scene_##function, function)
#define ON_PICTURE(function) \
    POLYCART_HOOK("rodata-name (push, \"CODE_ON_PICTURE\")", on_picture_##function, function)
#define ON_FRAME(function) \
    POLYCART_HOOK("rodata-name (push, \"CODE_ON_FRAME\")", on_frame_##function, function)

/* A list of hooks is a segment of `jsr` instructions, and this is one. The `sizeof` keeps the
** compiler from calling it unused, and the last declaration takes the semicolon.
*/
struct polycart_hook {
    uint8_t jsr;
    void (*function)(void);
};
#define POLYCART_HOOK(choose_list, name, function)                                  \
    _Pragma(choose_list)                                                            \
    static const struct polycart_hook name = { 0x20 + 0 * sizeof(name), function }; \
    _Pragma("rodata-name (pop)")                                                    \
    extern uint8_t elapsed_ticks

/* Time and the pads */
extern uint8_t elapsed_ticks;
extern const uint8_t elapsed;
extern const volatile uint16_t clock;
extern const uint8_t region;
extern const uint8_t scene_index;
extern const volatile uint8_t pictures_shown;
extern const uint8_t pad_held[2];
extern const uint8_t pad_pressed[2];
extern const volatile uint8_t frame_pad_held[2];
extern const volatile uint8_t frame_pad_pressed[2];

/* Objects */
extern uint8_t object_model[MAX_OBJECTS];
uint8_t create_object(uint8_t model);
void remove_object(uint8_t object);
void set_radius(uint8_t object, uint16_t radius);
void set_scale(uint8_t object, uint16_t x, uint16_t y, uint16_t z);
void set_backdrop(uint8_t object, bool is_backdrop);
void set_position(uint8_t object, int16_t x, int16_t y, int16_t z);
void get_position(uint8_t object, struct vector *position);
void move_by(uint8_t object, int16_t x_steps, int16_t y_steps, int16_t z_steps);
void copy_pose(uint8_t object, uint8_t from);

/* Rotating and moving */
extern int16_t camera_theta;
extern int16_t camera_phi;
extern int16_t camera_roll;
extern struct coordinate camera_rho;
extern struct coordinate camera_target[3];
void set_angles(uint8_t object, int16_t about_x, int16_t about_y, int16_t about_z);
void pitch(uint8_t object, int16_t angle);
void roll(uint8_t object, int16_t angle);
void yaw(uint8_t object, int16_t angle);
void move_forward(uint8_t object, int16_t steps);
void move_right(uint8_t object, int16_t steps);
void move_up(uint8_t object, int16_t steps);
void jump_forward(uint8_t object, int16_t units);
void get_side(uint8_t object, struct vector *axis);
void get_roof(uint8_t object, struct vector *axis);
void get_nose(uint8_t object, struct vector *axis);
void orbit_camera(void);

/* Hit tests and projection */
void locate_object(uint8_t object, uint8_t other, struct vector *right_up_ahead);
bool test_spheres(uint8_t object, uint8_t other);
bool test_ray(uint8_t object, uint8_t other);
bool project_point(int16_t x, int16_t y, int16_t z, struct vector *pixel_and_depth);

/* Attaching, hiding and shading, and hit tests against a model */
bool attach_object(uint8_t child, uint8_t parent);
void detach_object(uint8_t child);
void set_hidden(uint8_t object, bool is_hidden);
void set_shade(uint8_t object, uint8_t shade);
bool test_box(uint8_t sphere, uint8_t object);
bool test_parts(uint8_t sphere, uint8_t object);

/* The ground */
void set_ground(int16_t height);
void remove_ground(void);
void set_marks(uint16_t spacing);

/* Drawing */
extern struct sprite sprites[64];
extern uint8_t sprite_attributes;
extern uint8_t frame_sprite_attributes;
void draw_point(uint8_t x, uint8_t y);
void draw_line(uint8_t from_x, uint8_t from_y, uint8_t to_x, uint8_t to_y);
void draw_sprite(uint8_t tile, uint8_t x, uint8_t y);
void draw_metasprite(uint8_t frame, uint8_t x, uint8_t y);
void show_metasprite(uint8_t frame, uint8_t x, uint8_t y);
void draw_text(const char *text, uint8_t column, uint8_t y);
void set_view_colour(uint8_t entry, uint8_t colour);
void set_colour(uint8_t entry, uint8_t colour);

/* Text */
void set_cursor(uint8_t column, uint8_t row);
void print_char(char character);
void print_text(const char *text);
void print_number(uint16_t number, uint8_t digits);
void clear_status(void);
uint8_t glyph_tile(char character);

/* Numbers and scenes */
extern uint16_t random_seed;
int16_t times_ticks(int16_t rate);
uint8_t random(void);
int8_t sine(uint8_t angle);
int8_t cosine(uint8_t angle);
uint16_t multiply_bytes(uint8_t first, uint8_t second);
int16_t multiply_fraction(int16_t number, int16_t fraction);
uint16_t divide_words(uint16_t dividend, uint16_t divisor);
void change_scene(uint8_t scene);

/* Saves */
bool load_save(void *to);
void store_save(const void *from);

#endif
