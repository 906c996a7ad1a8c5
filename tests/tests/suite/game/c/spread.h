/* What near.c, far.c and the test's assembly share. */

#include <stdint.h>

typedef int16_t (*operation)(int16_t first, int16_t second);

extern const char far_text[];
operation far_operation(void);
int32_t far_product(int32_t first, int16_t second);
uint8_t far_length(const char *text);
uint8_t far_api_call(void);

int32_t near_double(int32_t number);

/* Adds 2. It is in a bank that has no C. */
uint8_t in_assembly(uint8_t number);
