/* A process, as the oracle reads it. */
#ifndef AMPLANE_TESTS_ORACLE_QUESTION_H
#define AMPLANE_TESTS_ORACLE_QUESTION_H

#include "model/point/point.h"

enum { ORACLE_LEGS = 8, ORACLE_STATES = 5, WEIGHTED = -1, NO_PARTICLE = -1 };

/* Bit n stands for leg n. */
typedef unsigned LegBits;

/* Holds if the power of an order lies from `least` to `most`. */
typedef struct {
    int order; /* an index into the model's, or WEIGHTED */
    int least, most;
    bool is_squared; /* the power in a product of two diagrams */
} Condition;

/* The core of a process, or one of its decays. */
typedef struct {
    int parent;    /* the stage that makes the resonance; -1 for the core */
    int resonance; /* the particle that decays */
    LegBits legs;  /* all that descend from it */
    ARRAY(Condition) conditions;
    IntArray absent, absent_in_s_channel;
    int present_in_s_channel; /* or NO_PARTICLE */
} Stage;

typedef struct {
    int particle; /* as written */
    int stage;
    int state_count, helicities[ORACLE_STATES];
} ExternalLeg;

typedef struct {
    const Model *model;
    const Point *point;
    int leg_count, initial_count;
    ExternalLeg legs[ORACLE_LEGS];
    ARRAY(Stage) stages;
} Question;

/* Takes one subprocess with blanks between its words: polarised legs, orders, `/`, `$$`, one
 * particle between two `>`, and decays. False for the rarer syntax, and for a decay that could
 * be of several particles. */
bool question_read(const Point *point, const char *text, Question *question);

#endif
