/* A plan: the colour amplitudes of a subprocess as a graph, and their colour sum. It is immutable,
 * and serves every parameter point at which the same masses, widths and couplings vanish. */
#ifndef AMPLANE_AMPLITUDE_PLAN_H
#define AMPLANE_AMPLITUDE_PLAN_H

#include "amplitude/colour_sum.h"
#include "amplitude/graph.h"
#include "diagrams/diagrams.h"

typedef struct {
    bool zero_tchannel_widths;
    unsigned gauge_legs; /* take their momenta for polarisation vectors, for Ward identities */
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

typedef struct {
    int leg_count, initial_count;
    PlanLeg legs[MAX_LEGS];
    PlanOptions options;

    Graph graph;
    ColourSum colour;
    int class_count;
    const bool *products;
    int *amplitudes; /* [class][colour.count]: nodes, which `common` multiplies */
    Coefficient common;
    double average; /* over initial spins and colours, with the symmetry factor */

    ARRAY(Assumption) assumptions;
    bool uses_gs;
    const char *cannot_run; /* a coupling that is no power series in g_s, or null */
} Plan;

/* The first scratch arena lasts for the call, and the second for one current. */
Plan *plan_build(Arena *arena, Arena scratch[2], const Diagrams *diagrams, const Point *point,
                 PlanOptions options);

bool plan_serves(const Plan *plan, const Point *point);

/* Whether a value vanishes at the point, which the plan will then assume. */
bool plan_assume_zero(Plan *plan, const Point *point, Atom atom);

/* The parameter, or NO_PARAMETER if the plan assumes that it vanishes. */
int plan_nonzero_parameter(Plan *plan, const Point *point, int parameter);

#endif
