/* What a program is to compute, and the shape that suits the back end that will run it. */
#ifndef AMPLANE_PROGRAM_RECIPE_H
#define AMPLANE_PROGRAM_RECIPE_H

#include <stdbool.h>
#include <stddef.h>

/* Results beside the sum. Flow amplitudes need helicities too. */
enum { WANT_HELICITIES = 1, WANT_FLOWS = 2, WANT_AMPLITUDES = 4, WANT_COMBINATIONS = 8 };

/* The results that are lists of quadratic forms. */
typedef enum {
    NO_INQUIRY,
    INQUIRY_COLOUR,
    INQUIRY_SPIN_DENSITY,
    INQUIRY_TENSOR,
    INQUIRY_COLOUR_TENSOR,
    INQUIRY_PAIR,
    INQUIRY_POLYNOMIAL, /* from here on each has a plan of its own */
    INQUIRY_GRADIENT,
    INQUIRY_DIAGRAMS,
    INQUIRY_MOMENTUM_GRADIENT
} InquiryKind;

typedef struct {
    unsigned wanted;
    const struct QuadraticForms *forms; /* or null; only in double, and with nothing `wanted` */
    bool is_single;
    int slot_bytes;   /* of a real number in scratch memory */
    int accumulators; /* the complex numbers that the registers can hold beside operands: 4 or 8 */
    int pass_size;    /* a pass takes helicities until it has this many reals of amplitudes */

    /* An item computes the states of up to so many legs, as the accumulators allow. Vectors save
     * the most loads, and massive fermions the most memory. */
    int register_legs;
    bool prefers_fermions;

    /* A GPU's team: warps whose groups run in lockstep. A CPU has one warp of one group. */
    bool is_parallel;
    int warps, groups_per_warp;

    /* So many legs' states go to neighbouring groups, and to different banks of shared memory. */
    int bank_legs;
} Recipe;

/* The memory that a recipe takes, in reals. It does not depend on the team. */
typedef struct {
    size_t scratch_size;
    int largest_pass, pass_count;
} Footprint;

/* The time that a team takes for a page, roughly in cycles. */
typedef struct {
    double work;    /* of all warps together */
    double latency; /* of the slowest warp in each level */
    int levels;
} Effort;

#endif
