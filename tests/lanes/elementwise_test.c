#include "elementwise.h"
#include "ops_tests.h"

#include <fenv.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <tgmath.h>

typedef enum {
    MODEST,  /* within 4 of zero */
    WIDE,    /* so large or so small that their squares are out of range */
    EXTREME, /* at the very ends of the range */
    ANY      /* every pair of special values, then modest ones */
} operand_kind;

typedef enum {
    EXACT,         /* with the sign of a zero */
    EQUAL,         /* without it */
    TWO_ROUNDINGS, /* the rest are bounds on the modulus of the error: see allowed_error */
    ONE_ULP,
    TWO_ULPS,
    COMPOUND,
    SUM,
    POWER
} error_kind;

#define AS_DESCRIPTION(name, operands, error, lanes, scalars) {#name, operands, error},
static const struct {
    const char *name;
    operand_kind operands;
    error_kind error;
} operations[] = {ALL_OPS(AS_DESCRIPTION)};

enum { MOST = 600, UNTOUCHED = -77 };

typedef struct {
    real a[MOST], b[MOST], c[MOST], d[MOST];
    int32_t i[MOST], j[MOST];
} operands;

typedef long double complex exact;

static exact make_complex(long double re, long double im) {
    union {
        long double parts[2];
        exact whole;
    } z = {{re, im}};
    return z.whole;
}

static real power_of_two_below(real x) {
    if (!isfinite(x))
        return INFINITY;
    return isnormal(x) ? ldexp((real)1, ilogb(x)) : 0;
}

#define AS_CASE(name, operands, error, lanes, scalars)                                             \
    case OP_##name: return scalars;
static exact reference(operation op, const operands *in, size_t row) {
    real a = in->a[row], b = in->b[row], c = in->c[row], d = in->d[row];
    int32_t i = in->i[row], j = in->j[row];
    bool p = i < 0, q = j < 0;
    exact z = make_complex(a, b), w = make_complex(c, d);
    switch (op) {
        ALL_OPS(AS_CASE)
    default: abort();
    }
}

/* In turn: a quotient near the largest number, a modulus above it, and subnormal numbers. */
static void make_extreme(operands *in, size_t row) {
    real *reals[] = {in->a + row, in->b + row, in->c + row, in->d + row};
    const real most = REAL_LIMIT(MAX), least = REAL_LIMIT(MIN) * REAL_LIMIT(EPSILON);
    const real scales[3][4] = {{most * 0.85f, 1, 0.99f, 0.1f},
                               {most, most, 3, 1},
                               {3 * least, least, 70 * least, 500 * least}};
    for (size_t k = 0; k < COUNT_OF(reals); k++)
        *reals[k] = copysign((real)(1 - random_unit() / 10) * scales[row % 3][k], *reals[k]);
}

static void choose_operands(operands *in, operand_kind kind) {
    const real integral = 1 / REAL_LIMIT(EPSILON), tiny = REAL_LIMIT(MIN);
    const real special[] = {0,
                            -0.0f,
                            1,
                            -1,
                            2,
                            -3,
                            0.5f,
                            -0.5f,
                            2.5f,
                            INFINITY,
                            -INFINITY,
                            NAN,
                            tiny,
                            -tiny / 8,
                            integral - 0.5f,
                            -integral - 1,
                            3 * integral,
                            1e6f};
    const size_t specials = COUNT_OF(special);
    for (size_t row = 0; row < MOST; row++) {
        real scale = kind != WIDE ? 1 : row % 2 ? REAL_LIMIT(MAX) / 64 : tiny * 4096;
        real *reals[] = {in->a, in->b, in->c, in->d};
        for (size_t k = 0; k < COUNT_OF(reals); k++)
            reals[k][row] = (real)(8 * random_unit() - 4) * scale;
        in->i[row] = (int32_t)(16 * random_unit()) - 8;
        in->j[row] = (int32_t)(16 * random_unit()) - 8;
        if (kind == EXTREME)
            make_extreme(in, row);
        if (kind == ANY && row < specials * specials)
            in->a[row] = special[row % specials], in->b[row] = special[row / specials];
    }
}

static long double allowed_error(error_kind kind, long double modulus) {
    const long double epsilon = REAL_LIMIT(EPSILON);
    long double ulp = epsilon * fmax(power_of_two_below((real)modulus), REAL_LIMIT(MIN));
    switch (kind) {
    case TWO_ROUNDINGS: return epsilon * modulus;
    case ONE_ULP: return ulp;
    case TWO_ULPS: return 2 * ulp;
    case COMPOUND: return 4 * epsilon * modulus;
    case SUM: return 2 * epsilon * 32;             /* terms that may cancel, each below 32 */
    case POWER: return 4 * epsilon * 32 * modulus; /* exp magnifies the error of w log z, < 32 */
    default: return 0;
    }
}

static bool is_same(real got, long double wanted, bool with_sign) {
    if (isnan(wanted))
        return isnan(got);
    return got == (real)wanted && (!with_sign || !signbit(got) == !signbit(wanted));
}

static bool agrees(error_kind kind, real re, real im, exact wanted) {
    bool with_sign = kind == EXACT || kind == ONE_ULP || kind == TWO_ULPS;
    if (is_same(re, creall(wanted), with_sign) && is_same(im, cimagl(wanted), with_sign))
        return true;
    return kind > EQUAL && wanted != 0 && isfinite((real)cabsl(wanted)) &&
           cabsl(make_complex(re, im) - wanted) <= allowed_error(kind, cabsl(wanted));
}

static elementwise_args upload_operands(const operands *in, size_t count) {
    static real untouched[MOST + 1];
    for (size_t row = 0; row <= count; row++)
        untouched[row] = UNTOUCHED;
    size_t reals = count * sizeof(real), ints = count * sizeof(int32_t);
    return (elementwise_args){.count = count,
                              .a = upload(in->a, reals),
                              .b = upload(in->b, reals),
                              .c = upload(in->c, reals),
                              .d = upload(in->d, reals),
                              .i = upload(in->i, ints),
                              .j = upload(in->j, ints),
                              .re = upload(untouched, reals + sizeof(real)),
                              .im = upload(untouched, reals + sizeof(real))};
}

static void check_operation(elementwise_args args, const operands *in) {
    static real re[MOST + 1], im[MOST + 1];
    RUN(elementwise, args, .teams = 2, .groups = 5);
    download(re, args.re, (args.count + 1) * sizeof(real));
    download(im, args.im, (args.count + 1) * sizeof(real));
    EXPECT(re[args.count] == UNTOUCHED && im[args.count] == UNTOUCHED);
    for (size_t row = 0; row < args.count; row++) {
        exact wanted = reference(args.op, in, row);
        EXPECT_THAT(agrees(operations[args.op].error, re[row], im[row], wanted),
                    "%s, row %zu of %zu, a = %a, b = %a: got %a %+ai, expected %a %+ai",
                    operations[args.op].name, row, args.count, in->a[row], in->b[row], re[row],
                    im[row], (double)creall(wanted), (double)cimagl(wanted));
    }
}

void elementwise_operations(void) {
    static operands in;
    for (operand_kind kind = MODEST; kind <= ANY; kind++) {
        choose_operands(&in, kind);
        for (unsigned k = 0; k <= EDGE_COUNTS; k++) {
            size_t count = k < EDGE_COUNTS ? edge_count(k, test_width(&elementwise)) : MOST;
            elementwise_args args = upload_operands(&in, count);
            for (args.op = 0; args.op < OP_COUNT; args.op++)
                if (operations[args.op].operands == kind)
                    check_operation(args, &in);
            release_uploads();
        }
    }
}

static bool raises(operation op, const operands *in, size_t count) {
    elementwise_args args = upload_operands(in, count);
    args.op = op;
    feclearexcept(FE_ALL_EXCEPT);
    RUN(elementwise, args, .teams = 1);
    bool raised = fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    release_uploads();
    return raised;
}

/* A GPU has no exception flags, so there this passes trivially. */
void no_spurious_exceptions(void) {
    static operands in;
    choose_operands(&in, MODEST);
    EXPECT(!raises(OP_div, &in, 1)); /* zeros in the spare lanes would give 0 / 0 */

    choose_operands(&in, WIDE);
    EXPECT(!raises(OP_cdiv, &in, MOST));
    EXPECT(!raises(OP_csqrt, &in, MOST));

    choose_operands(&in, ANY);
    EXPECT(!raises(OP_csqrt, &in, 2)); /* at the origin */
    memset(&in.a[0], 0xff, sizeof(real));
    ((unsigned char *)&in.a[0])[sizeof(real) - 2] =
        sizeof(real) == 8 ? 0xf7 : 0xbf; /* signalling */
    EXPECT(!raises(OP_is_finite, &in, MOST));
    EXPECT(raises(OP_add, &in, 1) || test_target() == LANES_CUDA);
}
