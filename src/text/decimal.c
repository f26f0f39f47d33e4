/* 10^k = 5^k 2^k, and 5^k fits in 64 bits up to k = 27. Within that range one product or quotient
 * of 128 bits is exact, so there is a single rounding. The rest goes to the C library. */
#include "text/decimal.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 Wide;

enum { MAX_POWER = 27, MAX_DIGITS = 19, MAX_LENGTH = 400, MAX_EXPONENT = 100000 };

static const uint64_t power_of_five[MAX_POWER + 1] = {1u,
                                                      5u,
                                                      25u,
                                                      125u,
                                                      625u,
                                                      3125u,
                                                      15625u,
                                                      78125u,
                                                      390625u,
                                                      1953125u,
                                                      9765625u,
                                                      48828125u,
                                                      244140625u,
                                                      1220703125u,
                                                      6103515625u,
                                                      30517578125u,
                                                      152587890625u,
                                                      762939453125u,
                                                      3814697265625u,
                                                      19073486328125u,
                                                      95367431640625u,
                                                      476837158203125u,
                                                      2384185791015625u,
                                                      11920928955078125u,
                                                      59604644775390625u,
                                                      298023223876953125u,
                                                      1490116119384765625u,
                                                      7450580596923828125u};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* digits × 10^exponent, correctly rounded. */
static double scale(uint64_t digits, int exponent) {
    uint64_t five = power_of_five[abs(exponent)];
    if (exponent >= 0)
        return (double)((Wide)digits * five) * power_of_two(exponent);
    if ((digits | five) >> 53 == 0)
        return (double)digits / (double)five * power_of_two(exponent);
    /* A quotient of 62 or 63 bits, whose last bit records a remainder. */
    int shift = 62 + __builtin_clzll(digits | 1) - __builtin_clzll(five);
    Wide dividend = (Wide)digits << shift;
    uint64_t quotient = (uint64_t)(dividend / five);
    quotient |= (Wide)quotient * five != dividend;
    return (double)quotient * power_of_two(exponent - shift);
}

static const char *read_digits(const char *text, uint64_t *digits) {
    uint64_t sum = *digits;
    for (; is_digit(*text); text++)
        sum = 10 * sum + (uint64_t)(*text - '0');
    *digits = sum;
    return text;
}

/* Fortran drops the letter from an exponent of three digits. */
static const char *read_exponent(const char *text, bool has_point, int *exponent) {
    const char *at = text;
    bool has_letter = (*at | 0x20) == 'e' || (*at | 0x20) == 'd';
    at += has_letter;
    bool negative = *at == '-';
    at += negative || *at == '+';
    const char *first = at;
    int size = 0;
    for (; is_digit(*at); at++)
        size = size < MAX_EXPONENT ? 10 * size + (*at - '0') : size;
    if (at == first || (!has_letter && (!has_point || at - first != 3)))
        return text;
    *exponent = negative ? -size : size;
    return at;
}

const char *decimal_read(const char *text, double *value) {
    bool negative = *text == '-';
    const char *first = text + (negative || *text == '+'), *at = first;
    while (*at == '0')
        at++;
    const char *significant = at;
    uint64_t digits = 0;
    at = read_digits(at, &digits);
    long count = at - significant, decimals = 0;
    bool has_point = *at == '.';
    if (has_point) {
        const char *fraction = ++at;
        while (count == 0 && *at == '0')
            at++;
        significant = at;
        at = read_digits(at, &digits);
        count += at - significant;
        decimals = at - fraction;
    }
    long length = at - first;
    if (length == has_point || length > MAX_LENGTH)
        return NULL;

    int exponent = 0;
    at = read_exponent(at, has_point, &exponent);
    double size;
    if (count <= MAX_DIGITS && labs(exponent - decimals) <= MAX_POWER) {
        size = scale(digits, (int)(exponent - decimals));
    } else {
        char plain[MAX_LENGTH + 16];
        snprintf(plain, sizeof plain, "%.*se%d", (int)length, first, exponent);
        size = strtod(plain, NULL);
    }
    *value = negative ? -size : size;
    return at;
}

bool decimal_read_all(const char *text, double *value) {
    const char *end = decimal_read(text, value);
    return end && !*end && isfinite(*value);
}

/* mantissa × 2^twos × 10^tens to the nearest integer, ties to even; 0 if out of range. */
static uint64_t round_product(uint64_t mantissa, int twos, int tens) {
    if (abs(tens) > MAX_POWER)
        return 0;
    Wide dividend = mantissa, divisor = 1;
    *(tens >= 0 ? &dividend : &divisor) *= power_of_five[abs(tens)];
    int shift = twos + tens;
    *(shift >= 0 ? &dividend : &divisor) <<= abs(shift);
    uint64_t quotient =
        (uint64_t)(tens >= 0 && shift < 0 ? dividend >> -shift : dividend / divisor);
    Wide twice_remainder = 2 * (dividend - quotient * divisor);
    return quotient + (twice_remainder + (quotient & 1) > divisor);
}

char *decimal_write(char *text, double value, int digits) {
    uint64_t rounded = 0;
    int exponent = 0;
    if (isnormal(value)) {
        int twos;
        uint64_t mantissa = (uint64_t)(frexp(fabs(value), &twos) * 0x1p53);
        exponent = (int)floor((twos - 1) * 0.30102999566398120); /* log10(2); at most 1 too low */
        rounded = round_product(mantissa, twos - 53, digits - 1 - exponent);
        if (rounded >= power_of_five[digits] << digits)
            rounded = round_product(mantissa, twos - 53, digits - 1 - ++exponent);
    }
    if (!rounded)
        return text + snprintf(text, DECIMAL_CAPACITY, "%.*e", digits - 1, value);

    if (value < 0)
        *text++ = '-';
    for (int place = digits; place > 1; place--, rounded /= 10)
        text[place] = (char)('0' + rounded % 10);
    text[0] = (char)('0' + rounded);
    text[1] = '.';
    text += digits + 1;
    *text++ = 'e';
    *text++ = exponent < 0 ? '-' : '+';
    *text++ = (char)('0' + abs(exponent) / 10);
    *text++ = (char)('0' + abs(exponent) % 10);
    return text;
}

double to_seven_digits(double x) {
    if (fabs(x) < 1e7 && x == rint(x))
        return x;
    char digits[32];
    snprintf(digits, sizeof digits, "%.6e", x);
    return strtod(digits, NULL);
}
