/* MadGraph's process syntax, parsed and with its multiparticle labels expanded. */
#ifndef AMPLANE_PROCESS_PROCESS_INTERNAL_H
#define AMPLANE_PROCESS_PROCESS_INTERNAL_H

#include "model/model.h"

enum { MAX_LEGS = 12, WEIGHTED_ORDER = -1, NO_DECAY = -1 };

typedef enum { AT_MOST, EXACTLY, MORE_THAN } Comparison;

typedef struct {
    int order; /* an index into the model's, or WEIGHTED_ORDER */
    Comparison comparison;
    int value;
    bool squared;
} Constraint;

typedef ARRAY(Constraint) Constraints;

/* Which diagrams one `a > b c ...` of a line keeps. All that is expanded from it shares one. */
typedef struct {
    Constraints constraints;      /* as written: the default orders are the planner's job */
    IntArray forbidden;           /* `/`: particles, of either charge */
    IntArray forbidden_s_channel; /* `$$` */
    /* `> z >`: a diagram must have all the s-channel particles of one of these alternatives. */
    ARRAY(IntArray) required_s_channel;
} Selection;

/* A particle of a reaction: an external leg, or a resonance that decays. */
typedef struct {
    int particle;
    int leg;   /* the index into Subprocess.legs, if it does not decay */
    int decay; /* the index into Subprocess.reactions, or NO_DECAY */
} Participant;

/* The core of a subprocess, or one decay. A decay lists its products only, and its first initial
 * particle is the participant that points to it. */
typedef struct {
    ARRAY(Participant) participants;
    const Selection *selection;
} Reaction;

typedef struct {
    int particle;        /* as written: not crossed */
    unsigned helicities; /* bit (h + 1) is set for each helicity h in {-1, 0, 1} that is summed */
} Leg;

typedef struct {
    const char *name; /* "g g > t t~, t > b w+" */
    int leg_count, initial_count;
    Leg legs[MAX_LEGS];
    ARRAY(Reaction) reactions; /* the core is first; a decay comes after its parent */
    double symmetry_factor;    /* |M|² is divided by it */
} Subprocess;

/* Candidates conserve charge, but need not have a diagram. None occurs twice in a line, counting
 * other orders of the initial or of the final legs as the same. */
typedef struct {
    const char *text;
    int label; /* after '@', or 0 */
    ARRAY(Subprocess) candidates;
} ProcessLine;

typedef ARRAY(ProcessLine) ProcessLines;

/* Calls fail() on bad input. There is at least one line, each with at least one candidate. */
ProcessLines process_parse(Arena *arena, const Model *model, const char *text);

#endif
