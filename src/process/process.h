/* MadGraph's process syntax, parsed and with its multiparticle labels expanded. */
#ifndef AMPLANE_PROCESS_PROCESS_INTERNAL_H
#define AMPLANE_PROCESS_PROCESS_INTERNAL_H

#include "model/model.h"

enum { MAX_LEGS = 12, WEIGHTED_ORDER = -1, NO_DECAY = -1 };

/* A set of helicities has bit h + 3 for each, where a fermion's h is twice its helicity. The last
 * is the part along k of a vector's propagator. */
enum {
    LARGEST_HELICITY = 3,
    HELICITY_MINUS = 4,
    HELICITY_ZERO = 8,
    HELICITY_PLUS = 16,
    HELICITY_AUXILIARY = 128,
    HELICITY_TRANSVERSE = HELICITY_MINUS | HELICITY_PLUS,
    HELICITY_SETS = 256
};

/* The empty set for a number that is no helicity. */
static inline unsigned helicity_bit(int helicity) {
    return helicity < -LARGEST_HELICITY || helicity > LARGEST_HELICITY
               ? 0
               : 1u << (helicity + LARGEST_HELICITY);
}

typedef enum { AT_MOST, EXACTLY, MORE_THAN } OrderComparison;

typedef struct {
    int order; /* an index into the model's, or WEIGHTED_ORDER */
    OrderComparison comparison;
    int value;
    bool squared;
} Constraint;

typedef ARRAY(Constraint) Constraints;

/* Whether some coupling can lower the order, which may be WEIGHTED_ORDER. */
bool order_can_fall(const Model *model, int order);

/* Which diagrams one `a > b c ...` of a line keeps. All that is expanded from it shares one. */
typedef struct {
    Constraints constraints;      /* as written: the default orders are the planner's job */
    IntArray forbidden;           /* `/`: particles, of either charge */
    IntArray forbidden_s_channel; /* `$$` */
    IntArray forbidden_on_shell;  /* `$`: s-channel particles whose peak is vetoed */
    /* `> z >`: a diagram must have all the s-channel particles of one of these alternatives. */
    ARRAY(IntArray) required_s_channel;
    /* May be null. Is asked about each propagator, with the legs on one of its sides. */
    bool (*admits)(void *context, int particle, unsigned legs);
    void *context;
} Selection;

/* A particle of a reaction: an external leg, or a resonance that decays. */
typedef struct {
    int particle;
    int leg;             /* the index into Subprocess.legs, if it does not decay */
    int decay;           /* the index into Subprocess.reactions, or NO_DECAY */
    unsigned helicities; /* of a polarised resonance; 0 for the whole propagator */
} Participant;

/* The core of a subprocess, or one decay. A decay lists its products only, and its first initial
 * particle is the participant that points to it. */
typedef struct {
    ARRAY(Participant) participants;
    const Selection *selection;
} Reaction;

typedef struct {
    int particle;        /* as written: not crossed */
    unsigned helicities; /* those that are summed */
} Leg;

typedef struct {
    const char *name; /* "g g > t t~, t > b w+" */
    int leg_count, initial_count;
    Leg legs[MAX_LEGS];
    ARRAY(Reaction) reactions;     /* the core is first; a decay comes after its parent */
    Constraints chain_constraints; /* on all reactions together; none is squared */
    bool has_mirror;               /* its line has the other order of the initial legs too */
    double symmetry_factor;        /* |M|² is divided by it */
} Subprocess;

/* Candidates conserve charge, but need not have a diagram. None occurs twice in a line, counting
 * other orders of the initial or of the final legs as the same. */
typedef struct {
    const char *text;
    int label; /* after '@', or 0 */
    ARRAY(Subprocess) candidates;
    StringArray warnings;
} ProcessLine;

typedef ARRAY(ProcessLine) ProcessLines;

/* Tells whether a decay, given as a subprocess of one reaction, has a diagram. Only those that do
 * are assigned to particles. Without a function, all are that conserve the model's charges. */
typedef struct {
    bool (*has_diagram)(void *context, const Subprocess *decay);
    void *context;
} DecayTest;

/* Calls fail() on bad input. There is at least one line, each with at least one candidate. */
ProcessLines process_parse(Arena *arena, const Model *model, const char *text, DecayTest test);

#endif
