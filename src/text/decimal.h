/* Decimal numbers, read and written exactly as the C library does, but several times faster for
 * the magnitudes that event files hold. To be called in the C locale. */
#ifndef AMPLANE_TEXT_DECIMAL_H
#define AMPLANE_TEXT_DECIMAL_H

#include <stdbool.h>

/* Reads the number at `text` and returns its end, or null if none starts there. Fortran's
 * exponents (1.5D3, 1.5-100) are understood; "nan" and "inf" are not numbers, but a number that
 * is too large becomes infinite. */
const char *decimal_read(const char *text, double *value);

/* Whether all of `text` is one finite number. */
bool decimal_read_all(const char *text, double *value);

enum { DECIMAL_CAPACITY = 32 };

/* Writes `value` as "%.*e" does, with 2 to 17 significant digits, and returns the end. `text` needs
 * DECIMAL_CAPACITY bytes, and is not terminated. */
char *decimal_write(char *text, double value, int digits);

/* The number as MadGraph writes it into its default cards and its Fortran. */
double to_seven_digits(double x);

#endif
