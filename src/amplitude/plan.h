/* A plan: the colour amplitudes of a subprocess as a graph, and their colour sum. It is immutable,
 * and serves every parameter point at which the same masses, widths and couplings vanish. */
#ifndef AMPLANE_AMPLITUDE_PLAN_H
#define AMPLANE_AMPLITUDE_PLAN_H

#include "amplitude/colour/interference.h"
#include "amplitude/graph.h"
#include "diagrams/diagrams.h"

typedef struct {
    bool zero_tchannel_widths;
    unsigned gauge_legs; /* take their momenta for polarisation vectors, for Ward identities */
    double bwcutoff;     /* as in amplane_options */
} PlanOptions;

typedef struct {
    int spin, colour; /* the colour as outgoing */
    int mass;         /* NO_PARAMETER if it vanishes */
    unsigned helicities;
    bool is_reversed; /* MadGraph lists its helicities from + to - */
} PlanLeg;

/* A value that planning asked about. */
typedef struct {
    Atom atom;
    bool is_zero;
} Assumption;

enum { MAX_OPEN_LEGS = 4 };

/* A real number that depends on the directions of the open legs. */
typedef enum {
    FACTOR_ONE,
    FACTOR_COSINE, /* of the sum of their azimuthal phases, each times its entry of `numbers` */
    FACTOR_SINE,
    FACTOR_POLARISATIONS /* two of the first one's reals, e1^μ and then e2^μ, multiplied */
} EventFactorKind;

typedef struct {
    EventFactorKind kind;
    int numbers[MAX_OPEN_LEGS];
} EventFactor;

/* Adds weight × factor × Re <first, bra|second, ket> to a form, where `first` and `second` are
 * classes, and `bra` and `ket` states of the open legs. Colours and the other legs' helicities are
 * summed, and the normalisation is the value's. */
typedef struct {
    int form, first, second;
    double weight;
    int bra, ket;
    bool is_imaginary; /* Im in place of Re; not with `colour` */
    int colour;        /* unless it is 0: with T_i·T_j of colour_pairs[colour - 1] in between */
    EventFactor factor;
} QuadraticTerm;

typedef struct {
    uint8_t of[MAX_OPEN_LEGS]; /* STATE_MINUS and so on */
} OpenState;

typedef ARRAY(OpenState) OpenStates;

/* Adds |factor × amplitude|² to a form, summed over helicities. Both are nodes. */
typedef struct {
    int form, amplitude, factor;
} Square;

typedef enum {
    FORMS_PRODUCTS,         /* are given by `terms` */
    FORMS_SQUARES,          /* by `squares`, in a plan without colour and `products` */
    FORMS_MOMENTUM_GRADIENT /* [leg][4] */
} FormsKind;

/* Real results beside the value. Without open legs or colour, the first two members suffice. */
typedef struct QuadraticForms {
    int count;
    ARRAY(QuadraticTerm) terms;
    int open_count, open_legs[MAX_OPEN_LEGS]; /* whose states are not summed over */
    OpenStates states;
    LegPairs colour_pairs;
    const double *matrices; /* their colour_correlators() */
    FormsKind kind;
    ARRAY(Square) squares;
} QuadraticForms;

static inline int open_state_count(const QuadraticForms *forms) {
    return forms && forms->open_count ? (int)forms->states.count : 1;
}

typedef struct {
    int leg_count, initial_count;
    PlanLeg legs[MAX_LEGS];
    PlanOptions options;

    Graph graph;
    ColourSum colour;
    ColourProbes probes;
    int class_count;
    const bool *products;
    int *amplitudes; /* [class][colour.count]: nodes, which `common` multiplies */
    Coefficient common;
    double average;       /* over initial spins and colours, with the symmetry factor */
    QuadraticForms terms; /* of a plan whose amplitudes carry labels */

    ARRAY(Assumption) assumptions;
    bool uses_gs;
    const char *cannot_run;   /* a coupling that is no power series in g_s, or null */
    const char *cannot_scale; /* a coupling or parameter that cannot follow MU_R, or null */
    bool runs;                /* it has a NODE_RUNNING */
} Plan;

/* The first scratch arena lasts for the call, and the second for one current. */
Plan *plan_build(Arena *arena, Arena scratch[2], const Diagrams *diagrams, const Point *point,
                 PlanOptions options);

bool plan_serves(const Plan *plan, const Point *point);

/* Whether it polarises a massive leg or resonance. */
bool plan_depends_on_frame(const Plan *plan);

/* Whether the product of two classes is part of the value. */
static inline bool plan_keeps_product(const Plan *plan, int a, int b) {
    return plan->products[a < b ? a * plan->class_count + b : b * plan->class_count + a];
}

/* Whether that product vanishes by colour, unless T_i·T_j comes in between. */
static inline bool plan_product_vanishes(const Plan *plan, int a, int b) {
    return probes_are_orthogonal(&plan->probes, a, b);
}

/* Whether the leg is a vector whose states are e1 and e2, rather than helicities. */
static inline bool leg_is_linear(const PlanLeg *leg) {
    return leg->spin == 3 && (leg->helicities & HELICITY_TRANSVERSE) == HELICITY_TRANSVERSE;
}

/* Helicities - and + are (e1 ± this × e2) / √2, up to a phase. */
static inline double complex helicity_phase(const Plan *plan, int leg) {
    return leg < plan->initial_count ? -I : I;
}

/* Whether a value vanishes at the point, which the plan will then assume. */
bool plan_assume_zero(Plan *plan, const Point *point, Atom atom);

/* The parameter, or NO_PARAMETER if the plan assumes that it vanishes. */
int plan_nonzero_parameter(Plan *plan, const Point *point, int parameter);

#endif
