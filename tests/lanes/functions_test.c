#include "functions.h"
#include "harness.h"

#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AS_DESCRIPTION(name, ulp, ...) {#name, ulp},
static const struct {
    const char *name;
    int ulp;
} functions[] = {FUNCTIONS(AS_DESCRIPTION)};

#define AS_CASE(name, ulp, lanes, scalars)                                                         \
    case FUNCTION_##name: return scalars;
static long double reference(function which, long double x, long double y) {
    switch (which) {
        FUNCTIONS(AS_CASE)
    default: abort();
    }
}

typedef enum {
    SPECIAL,  /* every pair of special values */
    ANY,      /* of any exponent */
    ALIKE,    /* the same, but x and y within a factor of 8 */
    MODERATE, /* from 2^-60 to 2^40 */
    BELOW_ONE,
    BELOW_EIGHT,
    NEAR_ONE,
    EXP_RANGE,    /* up to where exp(x) is out of range, and a little beyond */
    EXP_ENDS,     /* only there */
    RIGHT_ANGLES, /* the nearest numbers to multiples of pi/2 */
    LARGE_POWERS, /* x near 1, and x^y anywhere in the range */
    WHOLE_POWERS,
    KINDS
} kind;

enum { EACH = 1024, ROWS = KINDS * EACH, DIGITS = REAL_LIMIT(MANT_DIG) };

typedef struct {
    real x[ROWS], factor[ROWS], y[ROWS];
} arguments;

/* The arguments must be the same on every machine. So they take no inexact function of the C
 * library, and no sum of an inexact product. */
static double signed_unit(void) {
    return 2 * random_unit() - 1;
}

static int whole(int least, int most) {
    return least + (int)(random_unit() * (most - least + 1));
}

static real with_exponent(int least, int most) {
    double fraction = signed_unit();
    return (real)ldexp(fraction + copysign(1, fraction), whole(least, most));
}

static real special(size_t i) {
    const real tiny = REAL_LIMIT(MIN), epsilon = REAL_LIMIT(EPSILON);
    /* The last two are the reals that come nearest to a multiple of pi/2: of all, and of small
     * ones. */
    const real values[] = {0,
                           1,
                           2,
                           3,
                           0.5f,
                           1000,
                           1 - epsilon / 2,
                           1 + epsilon,
                           1 / epsilon + 1,
                           tiny,
                           tiny * epsilon,
                           REAL_LIMIT(MAX),
                           INFINITY,
                           NAN,
                           (real)(DIGITS == 53 ? 0x1.6ac5b262ca1ffp+849 : 0x1.f37c8ap+95),
                           (real)(DIGITS == 53 ? 0x1.6c6cbc45dc8dep+5 : 0x1.f9cbe2p+7)};
    _Static_assert(4 * COUNT_OF(values) * COUNT_OF(values) == EACH, "a row for each signed pair");
    return i % 2 ? -values[i / 2 % COUNT_OF(values)] : values[i / 2 % COUNT_OF(values)];
}

static void choose_row(arguments *in, size_t row) {
    const int least = REAL_LIMIT(MIN_EXP) - DIGITS, most = REAL_LIMIT(MAX_EXP) - 1;
    const double range = 0.7 * (1 - least);
    real x = (real)signed_unit(), y = (real)signed_unit(), factor = 1;
    switch ((kind)(row / EACH)) {
    case SPECIAL: x = special(row), y = special(row / 32); break;
    case ANY: x = with_exponent(least, most), y = with_exponent(least, most); break;
    case ALIKE:
        x = row % 2 ? with_exponent(least, least + 3 * DIGITS) : with_exponent(most - 80, most);
        y = x * with_exponent(-3, 2);
        break;
    case MODERATE: x = with_exponent(-60, 40), factor = y, y = with_exponent(-8, 4); break;
    case BELOW_ONE: break;
    case BELOW_EIGHT: factor = (real)(8 * random_unit()), y *= 8; break;
    case NEAR_ONE:
        x = (real)copysign(1 + with_exponent(-DIGITS, -2), x), y = with_exponent(0, DIGITS + 9);
        break;
    case EXP_RANGE: x *= (real)range; break;
    case EXP_ENDS: x = (real)(range * (x / 16 + copysign(0.95, x))); break;
    case RIGHT_ANGLES: x = (real)(M_PI_2 * trunc(with_exponent(0, DIGITS / 2 + 8))); break;
    case LARGE_POWERS: x = 1 + x / 2, y = (real)(range * y * sqrt(x) / (x - 1)); break;
    default: x *= 16, y = (real)whole(least / 3, most / 3); break;
    }
    in->x[row] = x, in->factor[row] = factor, in->y[row] = y;
}

static const arguments *choose_arguments(void) {
    static arguments in;
    for (size_t row = 0; row < ROWS; row++)
        choose_row(&in, row);
    return &in;
}

static void run(function which, const arguments *in, real result[ROWS]) {
    evaluate_args args = {which,
                          ROWS,
                          upload(in->x, sizeof in->x),
                          upload(in->factor, sizeof in->factor),
                          upload(in->y, sizeof in->y),
                          upload(result, sizeof in->x)};
    RUN(evaluate, args, .teams = 3);
    download(result, args.result, sizeof in->x);
    release_uploads();
}

/* In units of the last place of the true value. It is infinite for a wrong sign, or if only one of
 * the two is NaN or overflows. */
static long double error_of(real got, long double wanted) {
    if (isnan(wanted) || isnan(got))
        return isnan(wanted) && isnan(got) ? 0 : INFINITY;
    if (!signbit(got) != !signbit(wanted))
        return INFINITY;
    if (isinf((real)wanted) || wanted == 0)
        return got == (real)wanted ? 0 : INFINITY;
    return fabsl(got - wanted) /
           ldexpl(REAL_LIMIT(EPSILON), ilogbl(fmaxl(fabsl(wanted), REAL_LIMIT(MIN))));
}

static void errors_are_within_bounds(void) {
    static real result[ROWS];
    const arguments *in = choose_arguments();
    for (function f = 0; f < FUNCTION_COUNT; f++) {
        run(f, in, result);
        for (size_t row = 0; row < ROWS; row++) {
            real x = in->x[row] * in->factor[row], y = in->y[row];
            long double error = error_of(result[row], reference(f, x, y));
            EXPECT_THAT(error < functions[f].ulp, "%s(%a, %a) = %a is %.2Lf ulp out",
                        functions[f].name, x, y, result[row], error);
        }
    }
}

static uint64_t bits_of(real x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof x);
    return isnan(x) ? 1 : bits;
}

/* In the second run each lane's neighbours are of other kinds, so that hardly a group takes a short
 * cut. */
static void neighbours_do_not_matter(void) {
    static arguments mixed;
    static real result[ROWS], mixed_result[ROWS];
    const arguments *in = choose_arguments();
    for (size_t row = 0; row < ROWS; row++) {
        size_t to = row % EACH * KINDS + row / EACH;
        mixed.x[to] = in->x[row], mixed.factor[to] = in->factor[row], mixed.y[to] = in->y[row];
    }
    for (function f = 0; f < FUNCTION_COUNT; f++) {
        run(f, in, result);
        run(f, &mixed, mixed_result);
        for (size_t row = 0; row < ROWS; row++)
            EXPECT_THAT(bits_of(result[row]) ==
                            bits_of(mixed_result[row % EACH * KINDS + row / EACH]),
                        "%s, row %zu", functions[f].name, row);
    }
}

static uint64_t add_to_hash(uint64_t hash, const real values[ROWS]) {
    for (size_t row = 0; row < ROWS; row++)
        hash = (hash ^ hash >> 32 ^ bits_of(values[row])) * 0x9e3779b97f4a7c15;
    return hash;
}

static bool target_fuses(void) {
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA) || defined(FP_FAST_FMA)
    return test_target() != LANES_SSE2;
#else
    return test_target() != LANES_SSE2 && test_target() != LANES_SCALAR;
#endif
}

/* Targets that run on different machines meet in a hash. It changes with any formula, as do the
 * results that users get from a seed. */
static void bits_are_the_same_on_every_target(void) {
    static const uint64_t hashes[2][2] = {{0x645069ff4a2aaca7, 0x20edf39bf281bea8},
                                          {0x9646582cc03dddb3, 0x376c04bda0c76215}};
    static real result[ROWS];
    const arguments *in = choose_arguments();
    uint64_t hash = 0;
    for (function f = 0; f < FUNCTION_COUNT; f++) {
        run(f, in, result);
        hash = add_to_hash(hash, result);
    }
    EXPECT_THAT(hash == hashes[DIGITS == 53][target_fuses()], "the hash is %#" PRIx64, hash);
}

/* A GPU has no exception flags, so there this passes trivially. */
static void ordinary_arguments_raise_nothing(void) {
    static arguments in;
    static real result[ROWS];
    for (size_t row = 0; row < ROWS; row++)
        in.x[row] = (real)(row % 7 ? random_unit() : 0), in.factor[row] = 1,
        in.y[row] = (real)(row % 5);
    for (function f = 0; f < FUNCTION_COUNT; f++) {
        feclearexcept(FE_ALL_EXCEPT);
        run(f, &in, result);
        EXPECT_THAT(!fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), "%s",
                    functions[f].name);
    }
}

typedef struct {
    real normal[3][ROWS], uniform[3][ROWS];
} draws;

static const draws *draw(void) {
    static draws out;
    draws *on_target = upload(&out, sizeof out);
    draw_normals_args args = {.count = ROWS};
    for (int k = 0; k < 3; k++)
        args.normal[k] = on_target->normal[k], args.uniform[k] = on_target->uniform[k];
    RUN(draw_normals, args, .teams = 3);
    download(&out, on_target, sizeof out);
    return &out;
}

static void normals_follow_box_and_muller(void) {
    const draws *d = draw();
    for (size_t row = 0; row < ROWS; row++) {
        long double radius = sqrtl(-2 * logl(d->uniform[0][row]));
        long double angle = 2 * acosl(-1) * d->uniform[1][row];
        const long double wanted[] = {radius * cosl(angle), radius * sinl(angle)};
        for (int k = 0; k < 2; k++) /* the last term is for the rounding of `angle` */
            EXPECT(fabsl(d->normal[k][row] - wanted[k]) <=
                   4 * REAL_LIMIT(EPSILON) * fabsl(wanted[k]) + 8 * LDBL_EPSILON * radius);
        EXPECT(d->normal[2][row] == d->uniform[2][row]);
    }
}

/* Pearson's test on 8 x 8 equally likely cells. With 63 degrees of freedom, 99.9% fall below 103.
 */
static void normals_are_normal_and_independent(void) {
    const draws *d = draw();
    const double expected = ROWS / 64.0;
    double cells[64] = {0}, chi_square = 0;
    for (size_t row = 0; row < ROWS; row++)
        cells[8 * (int)(4 * erfc(d->normal[0][row] / M_SQRT2)) +
              (int)(4 * erfc(d->normal[1][row] / M_SQRT2))]++;
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        chi_square += (cells[i] - expected) * (cells[i] - expected) / expected;
    EXPECT_THAT(chi_square < 103, "chi^2 = %g", chi_square);
}

static void normals_are_the_same_on_every_target(void) {
    const draws *d = draw();
    uint64_t hash = add_to_hash(add_to_hash(0, d->normal[0]), d->normal[1]);
    EXPECT_THAT(hash == (DIGITS == 53 ? 0xc1bfb3c9ea2ee594 : 0xaa6811d5fcfcb779),
                "the hash is %#" PRIx64, hash);
}

int main(int argc, char **argv) {
    const test_case tests[] = {TEST(errors_are_within_bounds),
                               TEST(neighbours_do_not_matter),
                               TEST_EACH_WIDTH(bits_are_the_same_on_every_target),
                               TEST(ordinary_arguments_raise_nothing),
                               TEST(normals_follow_box_and_muller),
                               TEST(normals_are_normal_and_independent),
                               TEST_EACH_WIDTH(normals_are_the_same_on_every_target)};
    return run_tests(argc, argv, tests, COUNT_OF(tests));
}
