/* A program: all that the planner and the back ends share.
 *
 * Each event has a scratch array of real numbers, and every operand is an offset into it. A page of
 * events goes through four phases: its momenta are loaded; the sources turn them into external
 * states and poles; each group of lanes runs its own stream of steps, with a barrier between
 * levels; and the results are read from their slots. A CPU has one group and one level.
 *
 * A complex number is two reals. A spinor is two complex numbers (one Weyl half), and a vector is
 * four real or four complex numbers with upper indices. */
#ifndef AMPLANE_PROGRAM_PROGRAM_H
#define AMPLANE_PROGRAM_PROGRAM_H

#include "program/formulas.h"
#include "program/steps.h"

enum { PROGRAM_MAX_LEGS = 12, PROGRAM_MAX_SCRATCH = 1 << 24 };

/* Always computed in double precision. External states are indexed by helicity: -, +, 0. */
typedef enum {
    SOURCE_MASSLESS_SPINOR, /* the left-handed half, then the right-handed */
    SOURCE_MASSIVE_SPINOR,  /* left(-), left(+), right(-), right(+) */
    SOURCE_MASSLESS_VECTOR, /* the real polarisations e1, e2, with e1 × e2 along the momentum */
    SOURCE_MASSIVE_VECTOR,  /* e1, e2, and the longitudinal one */
    SOURCE_SPINOR_AZIMUTH, /* z and its conjugate, where an amplitude times z^λ has the phase of */
    SOURCE_VECTOR_AZIMUTH, /* the state R(φ, θ, 0) |λ>, but for a factor common to all λ */
    SOURCE_COUPLING_SIGN, /* ±1, which ε(±) u(∓) lacks beside ε(0) u(±) in a state of spin 3/2 */
    SOURCE_RESONANT_SPINOR, /* as the massive ones, for outgoing legs together: the mass is √k², */
    SOURCE_RESONANT_VECTOR, /* with the sign of M */
    SOURCE_REAL_POLE,       /* 1 / (k² - M²) */
    SOURCE_COMPLEX_POLE,    /* 1 / (k² - M² + iMΓ) */
    SOURCE_VETO,            /* 0 if |√k² - M| < bwcutoff × Γ, otherwise 1 */
    SOURCE_GS,              /* the event's strong coupling */
    SOURCE_RUNNING,         /* a coupling factor: `mass` is the index of its RunningSeries */
    SOURCE_INVERSE_ENERGY,  /* 1 / |k⁰| */
    SOURCE_FORM_FACTOR,     /* a complex number, whose steps start at `mass` */
    SOURCE_MOMENTUM         /* k: the momentum that `legs` bring in */
} SourceKind;

/* Any source can store its legs' momentum too, and SOURCE_MOMENTUM stores nothing else. */
typedef struct {
    uint16_t kind __attribute__((aligned(16)));
    uint16_t legs; /* a bit for each */
    uint32_t out, momentum_out;
    uint32_t mass; /* the index of M among the binding's numbers; MΓ follows it */
} Source;

#define NO_SLOT UINT32_MAX

/* One row of the helicity table. */
typedef struct {
    uint64_t states; /* helicity + 3, in four bits for each leg */
    uint32_t slot;   /* of its value, in a program that resolves helicities */
    uint32_t row;
} HelicityRow;

/* All pointers are into one block, so that a program goes to a device in one copy. */
typedef struct {
    const void *block;
    uint64_t block_bytes;

    const Source *sources; /* source_count of other kinds, and then the form factors */
    const FormulaStep *formula_steps;
    const Step *steps;
    const uint32_t *offsets; /* of TERM_HADAMARD's rows */
    const void *matrices;    /* in the program's precision */
    const HelicityRow *helicities;
    const HelicityRow *live_rows;    /* those that are not known to vanish */
    const uint32_t *flow_slots;      /* Σ over helicities of |flow amplitude|² */
    const uint32_t *amplitude_slots; /* [helicity][flow], complex */
    const uint32_t *form_slots;      /* of the recipe's quadratic forms */
    const int32_t *colour_tags;      /* [flow][leg][2] */

    uint32_t source_count, step_count, level_count, helicity_count, flow_count, form_count;
    uint32_t form_factor_count, live_row_count;
    uint32_t step_stride; /* between the steps of one stream */
    uint32_t row_bytes;   /* between TERM_SQUARE's rows */

    uint32_t leg_count, initial_count;
    uint32_t state_count; /* the external spinors and vectors; spins 3/2 and 2 have two each */
    uint32_t scratch_size;
    uint32_t constant_count;      /* they fill the start of the scratch array */
    uint32_t momenta_slot;        /* [leg][4] doubles */
    uint32_t state_slot;          /* twice EVENT_STATE_SIZE doubles, for the kernels' own use */
    uint32_t sum_slot, sum_count; /* the sum is that of so many reals, up to LONGEST_SUM */
    uint32_t magnitude_slot;      /* single precision: the sum, had nothing cancelled */
    int32_t gs_power;             /* of the amplitudes' common factor */

    double operations; /* an event */
} Program;

enum { EVENT_STATE_SIZE = 3 };

/* So many groups, the last, load the next page before their first level. */
enum { LOADING_GROUPS = 4 };

/* A binding is an array of doubles: one parameter point, as one program needs it. */
enum {
    NUMBER_NORMALISATION, /* |common factor|² without g_s, times the averages */
    NUMBER_FACTOR_RE,     /* the amplitudes' common factor, without g_s */
    NUMBER_FACTOR_IM,
    NUMBER_ALPHA_S,
    NUMBER_BWCUTOFF,
    NUMBER_LEG_MASSES,
    NUMBER_CONSTANTS =
        NUMBER_LEG_MASSES + PROGRAM_MAX_LEGS /* then the running series and the masses */
};

#endif
