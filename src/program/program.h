/* A program: all that the planner and the back ends share.
 *
 * Each event has a scratch array of real numbers, and every operand is an offset into it. A page of
 * events goes through four phases: its momenta are loaded; the sources turn them into external
 * states and poles; the items run, level by level; and the results are read from their slots.
 * Sources, and the items of one level, are independent of each other.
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
    SOURCE_SCALAR,          /* 1 */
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

/* What a term adds to its item's sum. R and C say whether x and y are real or complex. */
typedef enum {
    OP_ADD_R, /* x */
    OP_ADD_C,
    OP_MUL_RR, /* the scalar x times y */
    OP_MUL_RC,
    OP_MUL_CR,
    OP_MUL_CC,
    OP_DOT_RR, /* x·y */
    OP_DOT_RC,
    OP_DOT_CC,
    OP_PRODUCT,      /* <x y> = x0 y1 - x1 y0, of spinors of one chirality */
    OP_SLASH_LEFT_R, /* (x0 - x·σ) y: left-handed, from a vector and a right-handed spinor */
    OP_SLASH_LEFT_C,
    OP_SLASH_RIGHT_R, /* (x0 + x·σ) y */
    OP_SLASH_RIGHT_C,
    OP_BILINEAR, /* the vector v with v·a = <x (a0 - a·σ) y> */
    OP_NORM_1,   /* the sum of the squares of 1, 2, 4 or 8 reals */
    OP_NORM_2,
    OP_NORM_4,
    OP_NORM_8
} Op;

/* The terms of ITEM_PAIR and ITEM_QUAD close two tiles of currents into a tile of amplitudes. A
 * tile holds the helicity states of one or two inner legs, the first of them running fastest. The
 * operation is 4 × contraction + a bit for each inner leg that is on x's side. The first inner leg
 * always is, except in CONTRACT_VECTORS_RC. */
typedef enum {
    CONTRACT_SCALARS,
    CONTRACT_SPINORS,
    CONTRACT_VECTORS_RR,
    CONTRACT_VECTORS_RC,
    CONTRACT_VECTORS_CC
} Contraction;

/* Signs cost nothing a term: after one that is marked, the sum so far changes its sign. */
enum { TERM_NEGATE = 0x80, TERM_OP = 0x7f };

typedef struct {
    uint32_t op_x __attribute__((aligned(8))); /* x << 8 | TERM_NEGATE | operation */
    uint32_t y;
} Term;

typedef enum {
    ITEM_SCALAR, /* out = scale × the sum of the terms, with 1, 2 or 4 components */
    ITEM_SPINOR,
    ITEM_VECTOR,
    ITEM_PAIR, /* likewise, for 2 or 4 amplitudes */
    ITEM_QUAD,
    /* The Walsh-Hadamard transform of 1, 2, 4 or 8 rows of `width` reals: term k reads row k from
     * x, and writes row k of the result to y. */
    ITEM_HADAMARD,
    /* out = Σ left[i]·matrix[i][j] right[j], over rows of `width` reals that are `stride`
     * apart. Two terms give two rows i: {x = left, y = right} and {x = the number of j, y = the
     * offset of matrix[i][0], matrix[i + 1][0], matrix[i][1], ...}. */
    ITEM_SQUARE
} ItemKind;

enum { ITEM_REAL = 1, ITEM_SCALE_R = 2, ITEM_SCALE_C = 4 };

typedef struct {
    uint32_t kind_out __attribute__((aligned(16))); /* out << 8 | kind */
    uint32_t flags_scale;                           /* scale << 8 | flags */
    uint32_t first_term;
    uint16_t term_count;
    uint8_t width, stride;
} Item;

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
    const Item *items;
    const Term *terms;
    const uint32_t *level_ends; /* into `items` */
    const void *matrices;       /* in the program's precision */
    const HelicityRow *helicities;
    const uint32_t *flow_slots;      /* Σ over helicities of |flow amplitude|² */
    const uint32_t *amplitude_slots; /* [helicity][flow], complex */
    const int32_t *colour_tags;      /* [flow][leg][2] */

    uint32_t source_count, item_count, term_count, level_count, helicity_count, flow_count;
    uint32_t term_stride; /* between the terms of an item */

    uint32_t leg_count, initial_count;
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
