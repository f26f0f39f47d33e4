/* The subprocesses of a theory that give an event's legs. They are in the sample's scratch. */
#ifndef AMPLANE_REWEIGHT_MATCHING_ROUTES_H
#define AMPLANE_REWEIGHT_MATCHING_ROUTES_H

#include "reweight/matching/theory.h"

/* Leg k of the subprocess is leg order[k] of the event. */
typedef struct {
    Group *group;
    int8_t order[MAX_EVENT_LEGS];
    const ProcessCommand *line; /* null for an inferred subprocess, and in a finished channel */
    size_t theory;              /* for the caller to fill in */
    bool is_own;                /* the event's process id names its line, or names none that fits */
} Route;

typedef ARRAY(Route) Routes;

/* Those of one plan. Of chains that differ only in the order of their legs, the nearest. `lines`
 * are those that the subprocesses' labels count, or null. */
Routes routes_in(Sample *sample, Planned *plan, const ProcessCommand *lines, const Legs *legs,
                 int32_t process_id);

/* Those of the theory's lines, own ones first. An NLO line also gives events of one more parton. */
Routes routes_of_lines(Sample *sample, Theory *theory, const Legs *legs, int32_t process_id);

#endif
