/* Counts checks, and notes the line of the first that fails. One file of a game includes it. */

#include <polycart.h>

uint16_t checks;
uint16_t failed_line;

static void note_check(bool holds, uint16_t line)
{
    ++checks;
    if (!holds && failed_line == 0) {
        failed_line = line;
    }
}

#define CHECK(condition) note_check((condition) ? true : false, __LINE__)
