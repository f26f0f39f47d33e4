/* A model's structure as the planner sees it: immutable, with the restriction applied. */
#ifndef AMPLANE_MODEL_MODEL_INTERNAL_H
#define AMPLANE_MODEL_MODEL_INTERNAL_H

#include "model/circuit.h"

#include <amplane/model.h>
#include <complex.h>
#include <stdbool.h>

enum { MAX_PARTICLES = 2000, MAX_VERTEX_LEGS = 10, NO_PARAMETER = -1, NO_FACTOR = -1 };
enum { NO_FORM_FACTOR = -1, VANISHING_STRUCTURE = -1 };

typedef struct {
    const char *name;     /* in lower case, as MadGraph spells it in a process */
    const char *own_name; /* as the model spells it */
    int pdg;
    int antiparticle; /* its index; the particle's own if it is self-conjugate */
    int spin;         /* 2s + 1 */
    int colour;       /* as in UFO: 1, 3, -3, 8, 6 or -6 */
    int mass, width;  /* parameters, or NO_PARAMETER where the model fixes them to zero */
    int complex_mass; /* the parameter √(M² - iMΓ) in that scheme, otherwise NO_PARAMETER */
    double charge;
    const char *unsupported; /* what keeps it from being used ("spin 3"), or null */
    bool has_propagator;     /* of its own */
    int propagators[2];
} Particle;

/* Its numerator over its denominator, as a Lorentz structure or VANISHING_STRUCTURE. The particle
 * enters by the first leg and leaves by the second. */
static inline int custom_propagator(const Particle *particle, bool without_width) {
    return particle->propagators[without_width];
}

static inline bool is_supported_colour(int colour) {
    return colour == 1 || colour == 8 || colour == 3 || colour == -3 || colour == 6 || colour == -6;
}

/* A vertex's leg n of spin 2 has the indices 1000 + n and 2000 + n. One of spin 3/2 has a vector
 * index and a spinor index, which are both n. */
enum { SPIN_THREE_HALVES = 4, SPIN_TWO = 5, TENSOR_INDEX = 1000 };

static inline bool is_fermionic(int spin) {
    return spin % 2 == 0;
}

/* A massless particle has this helicity and its opposite. A fermion's is doubled. */
static inline int highest_helicity(int spin) {
    return is_fermionic(spin) ? spin - 1 : spin / 2;
}

typedef enum {
    /* Lorentz structures */
    SYMBOL_METRIC,   /* (mu, nu) */
    SYMBOL_MOMENTUM, /* (mu, leg) */
    SYMBOL_EPSILON,  /* (mu, nu, rho, sigma) */
    SYMBOL_GAMMA,    /* (mu, row, column) */
    SYMBOL_IDENTITY, /* (row, column) */
    SYMBOL_LEFT,     /* (row, column): ProjM */
    SYMBOL_RIGHT,    /* (row, column): ProjP */
    SYMBOL_C,        /* (row, column) */
    /* colour structures */
    SYMBOL_DELTA,             /* (leg, leg): Identity, of any colour, in the order written */
    SYMBOL_T,                 /* (a, i, j) */
    SYMBOL_F,                 /* (a, b, c) */
    SYMBOL_D,                 /* (a, b, c) */
    SYMBOL_T6,                /* (a, sextet, antisextet) */
    SYMBOL_K6,                /* (sextet, antitriplet, antitriplet) */
    SYMBOL_K6_BAR,            /* (antisextet, triplet, triplet) */
    SYMBOL_COLOUR_EPSILON,    /* of three triplets */
    SYMBOL_COLOUR_EPSILON_BAR /* of three antitriplets */
} SymbolKind;

/* Indices are UFO's: a leg of the vertex from 1, or negative if summed. */
typedef struct {
    SymbolKind kind;
    int index[4];
} Symbol;

enum { MAX_FORM_STEPS = 10000, FORM_STACK = 16 };

/* A gate whose operands are the last numbers on a stack. GATE_CONSTANT adds number × factor, and
 * GATE_INPUT the product of the momenta in two slots of the vertex. GATE_POWER has an integer
 * `number` for its exponent. */
typedef struct {
    GateKind kind;
    int factor, slots[2];
    double complex number;
} FormStep;

typedef struct {
    ARRAY(FormStep) steps;
    bool is_real;
} FormFactor;

typedef ARRAY(FormFactor) FormFactors;

/* A coupling factor or NO_FACTOR, times a form factor or NO_FORM_FACTOR, times a power of g_s. */
typedef struct {
    int factor, form_factor, gs_power;
} MonomialScalar;

typedef struct {
    double complex coefficient;
    ARRAY(Symbol) symbols;
    const MonomialScalar *scalar; /* or null */
} Monomial;

typedef ARRAY(Monomial) MonomialSum;

/* A colour or Lorentz structure, multiplied out. Gamma5, Sigma, PSlash and powers are rewritten in
 * the symbols above. Every summed index occurs exactly twice in its monomial, and every index of a
 * leg once. */
typedef struct {
    const char *name;
    MonomialSum monomials;
    const char *unsupported;    /* what could not be expressed ("the form factor F1"), or null */
    const amplane_error *fault; /* the model's mistake, which only a process that needs it meets */
    IntArray factors, inner_factors; /* all that it has, and those within form factors */
    bool has_gs;
} Structure;

typedef ARRAY(Structure) Structures;

/* What a value follows from event to event: alpha_s through running.py, or the scale as MU_R. */
enum { RUNS_WITH_ALPHA_S = 1, RUNS_WITH_SCALE = 2 };

/* A number that depends on the parameter values, but not on alpha_s unless it says so. */
typedef struct {
    bool is_real;            /* for all parameter values */
    bool depends_on_alpha_s; /* other than by a power of g_s, so that it cannot run */
    unsigned runs;
} CouplingFactor;

/* constant × g_s^gs_power × factor. Parts that are equal up to the constant and the power share
 * their factor, so the planner can see that -G, iG and iG² need no multiplication apart. */
typedef struct {
    double complex constant;
    int gs_power;
    int factor; /* or NO_FACTOR for 1 */
} CouplingPart;

typedef struct {
    int order, power;
} OrderPower;

typedef struct {
    const char *name;
    ARRAY(OrderPower) powers;  /* those that are not 0; they may be negative */
    int weighted;              /* the sum of hierarchy × power */
    ARRAY(CouplingPart) parts; /* their sum */
} Coupling;

static inline int coupling_power(const Coupling *coupling, int order) {
    FOR_EACH (entry, coupling->powers)
        if (entry->order == order)
            return entry->power;
    return 0;
}

typedef struct {
    int colour, lorentz, coupling; /* indices into the model's arrays */
} VertexTerm;

typedef struct {
    const char *name;
    int leg_count;
    int particles[MAX_VERTEX_LEGS]; /* in UFO's order */
    ARRAY(VertexTerm) terms;
} Vertex;

typedef struct {
    const char *name;
    int hierarchy;
    int limit;               /* the expansion order if it applies, otherwise -1 */
    bool is_auxiliary;       /* its expansion order is 0 */
    bool has_loops;          /* the model has counterterms for it */
    bool has_negative_power; /* in some coupling */
} Order;

typedef struct Parameters Parameters;

/* Ghosts, Goldstone bosons, counterterms and whatever the restriction removes are left out. Equal
 * structures and equal couplings have one index each. */
typedef struct {
    const char *name;
    amplane_width_scheme scheme;
    ARRAY(Particle) particles;
    ARRAY(Vertex) vertices;
    Structures colours, lorentz;
    ARRAY(Coupling) couplings;
    ARRAY(CouplingFactor) factors;
    FormFactors form_factors;
    ARRAY(Order) orders;
    StringArray files, texts; /* that it was read from */
    const Parameters *parameters;
    StringArray warnings; /* from loading */
    uint32_t checksum;    /* of all that its source states */
} Model;

/* Takes a name as amplane_model_load does. The caller holds the one reference. */
amplane_status model_load(const char *name, amplane_width_scheme scheme, const Model **model,
                          amplane_error *error);
amplane_status model_load_source(const amplane_model_source *source, const Model **model,
                                 amplane_error *error);

/* A model is freed with its last reference. Any thread may take or drop one. */
void model_retain(const Model *model);
void model_release(const Model *model);

bool model_is_complex_mass(const Model *model, int parameter);

/* The particle with this PDG code, or -1. */
int model_find_pdg(const Model *model, int pdg);

#endif
