/* A program: all that the planner and the back ends share.
 *
 * Each event has a scratch array of real numbers, and every operand is an offset into it. A page of
 * events goes through four phases: its momenta are loaded; the sources turn them into external
 * states and poles; each group of lanes runs its own stream of steps, with a barrier after each
 * level; and the results are read from their slots. A CPU has one group and one level.
 *
 * A complex number is two reals. A spinor is two complex numbers (one Weyl half), and a vector is
 * four real or four complex numbers with upper indices. */
#ifndef AMPLANE_PROGRAM_PROGRAM_H
#define AMPLANE_PROGRAM_PROGRAM_H

#include <stdbool.h>
#include <stdint.h>

enum { PROGRAM_MAX_LEGS = 12, PROGRAM_MAX_SCRATCH = 1 << 24 };

/* Always computed in double precision. External states are indexed by helicity: -, +, 0. */
typedef enum {

    SOURCE_MASSLESS_SPINOR, /* the left-handed half, then the right-handed */
    SOURCE_MASSIVE_SPINOR,  /* left(-), left(+), right(-), right(+) */
    SOURCE_MASSLESS_VECTOR, /* the real polarisations e1, e2, with e1 × e2 along the momentum */
    SOURCE_MASSIVE_VECTOR,  /* e1, e2, and the longitudinal one */
    SOURCE_MOMENTUM,        /* k: the momentum that `legs` bring in */
    SOURCE_REAL_POLE,       /* 1 / (k² - M²) */
    SOURCE_COMPLEX_POLE,    /* 1 / (k² - M² + iMΓ) */
    SOURCE_GS               /* the event's strong coupling */
} SourceKind;

typedef struct {
    uint32_t kind;
    uint32_t legs; /* a bit for each */
    uint32_t out;
    uint32_t mass; /* the index of M among the binding's numbers; MΓ follows it */
} Source;

/* A step does one operation on four complex accumulators, and may then negate or store them. Real
 * results use only the real parts.
 *
 * R and C say whether x and y are real or complex, and `size` that there are 2^size components. */
typedef enum { ADD_R, ADD_C, MUL_RR, MUL_RC, MUL_CR, MUL_CC, ELEMENTWISE_KINDS } Elementwise;

typedef enum {
    CONTRACT_SCALARS, /* both complex */
    CONTRACT_SPINORS, /* <x y> = x0 y1 - x1 y0 */
    CONTRACT_VECTORS_RR,
    CONTRACT_VECTORS_RC,
    CONTRACT_VECTORS_CC,
    CONTRACTION_KINDS
} Contraction;

/* Which operand of a slash has two states, side by side. The result then has two as well. */
typedef enum { TWIN_NEITHER, TWIN_X, TWIN_Y, TWIN_KINDS } Twin;

#define OP_NONE 0

/* Multiplies the accumulators by the scalar x. */
#define OP_SCALE(size, is_complex) (1 + 2 * (size) + (is_complex))

/* Adds x, or the scalar x times y. */
#define OP_ELEMENTWISE(size, kind) (OP_SCALE(3, 0) + ELEMENTWISE_KINDS * (size) + (kind))

/* Adds the scalars that x and y close into, for all 2^size states of `size` legs, the first leg
 * running fastest. `side` has a bit for each leg that x depends on, and y depends on the others.
 * The first leg is x's, except in CONTRACT_VECTORS_RC. */
#define OP_CONTRACT(contraction, size, side)                                                       \
    (OP_ELEMENTWISE(3, 0) + 7 * (contraction) + (1 << (size)) - 1 + (side))

/* Adds (x0 - x·σ) y, which is left-handed, or (x0 + x·σ) y, for a vector x and a spinor y. */
#define OP_SLASH(twin, makes_right, is_complex)                                                    \
    (OP_CONTRACT(CONTRACTION_KINDS, 0, 0) + 4 * (twin) + 2 * (makes_right) + (is_complex))

/* Adds the vector v with v·a = <x (a0 - a·σ) y>. */
#define OP_BILINEAR OP_SLASH(TWIN_KINDS, 0, 0)

/* Adds x0 y and x1 y, for two real scalars and a real vector, as eight reals in a row. */
#define OP_OUTER (OP_BILINEAR + 1)

/* Adds the squares of 2^size reals, up to 8. */
#define OP_NORM(size) (OP_OUTER + 1 + (size))

/* Adds `length` reals. */
#define OP_SUM OP_NORM(4)
#define LONGEST_SUM 16

/* Adds the three-gluon vertex (x·y)(q - p) + x (y·(2p + q)) - y (x·(p + 2q)) of real vectors with
 * the momenta p and q, whose slots are the low and the high half of `out`. A twin has two x, and
 * adds eight reals in a row. */
#define OP_GAUGE(is_twin) (OP_SUM + 1 + (is_twin))

/* Adds Σ y[i]·matrix[i][j] x[j] for two rows i and `length` rows j, over 2^size reals of each, up
 * to 4. `out` is the index of matrix[0][0], matrix[1][0], matrix[0][1], ... */
#define OP_SQUARE(size) (OP_GAUGE(2) + (size))

/* The Walsh-Hadamard transform, in place, of 2^size rows of `length` reals; size is 1, 2 or 3. Row
 * k lies at x + Program.offsets[y + k]. */
#define OP_HADAMARD(size) (OP_SQUARE(3) - 1 + (size))

#define OP_COUNT OP_HADAMARD(4)

#define STEP_STORE(size, is_complex) ((1 + (size) + 4 * (is_complex)) << 8)

enum {
    STEP_OP = 0xff,
    STEP_STORES = 7 << 8,
    STEP_COMPLEX = 4 << 8,  /* one of those bits */
    STEP_NEGATE = 1 << 11,  /* before any store. So a term needs no sign of its own */
    STEP_BARRIER = 1 << 12, /* with STEP_END: the last of its level */
    STEP_ONE_ROW = 1 << 13, /* in OP_SQUARE: y has no second row */
    STEP_END = 1 << 14,     /* of its item: the accumulators are stored if wanted, and cleared */
    STEP_PAUSE = 1 << 15,   /* some group of the warp has STEP_NEGATE or STEP_END here */
    STEP_LENGTH_SHIFT = 16
};

/* Operands are offsets in bytes. */
typedef struct {
    uint32_t control __attribute__((aligned(16)));
    uint32_t x, y, out;
} Step;

/* One row of the helicity table. */
typedef struct {
    uint64_t states; /* bit 3 × leg + helicity + 1, for each leg */
    uint32_t slot;   /* of its value, in a program that resolves helicities */
    uint32_t unused;
} HelicityRow;

/* All pointers are into one block, so that a program goes to a device in one copy. */
typedef struct {
    const void *block;
    uint64_t block_bytes;

    const Source *sources;
    const Step *steps;
    const uint32_t *streams; /* by group: its first step */
    const uint32_t *offsets; /* of OP_HADAMARD's rows */
    const void *matrices;    /* in the program's precision */
    const HelicityRow *helicities;
    const uint32_t *flow_slots;      /* Σ over helicities of |flow amplitude|² */
    const uint32_t *amplitude_slots; /* [helicity][flow], complex */
    const int32_t *colour_tags;      /* [flow][leg][2] */

    uint32_t source_count, step_count, level_count, helicity_count, flow_count;
    uint32_t step_stride; /* between the steps of one stream */
    uint32_t row_bytes;   /* between OP_SQUARE's rows */

    uint32_t leg_count, initial_count;
    uint32_t state_count; /* of the legs that have external states: all but scalars */
    uint32_t scratch_size;
    uint32_t constant_count; /* they fill the start of the scratch array */
    uint32_t momenta_slot;   /* [leg][4] doubles */
    uint32_t state_slot;     /* EVENT_STATE_SIZE doubles, for the kernels' own use */
    uint32_t sum_slot;
    uint32_t magnitude_slot; /* single precision: the sum, had nothing cancelled */
    int32_t gs_power;        /* of the amplitudes' common factor */

    double operations; /* an event */
} Program;

enum { EVENT_STATE_SIZE = 3 };

/* A binding is an array of doubles: one parameter point, as one program needs it. */
enum {
    NUMBER_NORMALISATION, /* |common factor|² without g_s, times the averages */
    NUMBER_FACTOR_RE,     /* the amplitudes' common factor, without g_s */
    NUMBER_FACTOR_IM,
    NUMBER_ALPHA_S,
    NUMBER_LEG_MASSES,
    NUMBER_CONSTANTS = NUMBER_LEG_MASSES + PROGRAM_MAX_LEGS /* and then the sources' masses */
};

#endif
