/* Events with the same particles, statuses and mothers, line by line, belong to one channel. How
 * they are evaluated is worked out once, for the first of them. */
#ifndef AMPLANE_REWEIGHT_MATCHING_CHANNEL_H
#define AMPLANE_REWEIGHT_MATCHING_CHANNEL_H

#include "reweight/card.h"
#include "reweight/matching/routes.h"

/* Leg source[k] takes the place of leg k. */
typedef struct {
    int8_t source[MAX_EVENT_LEGS];
} Permutation;

typedef struct {
    Legs legs;
    double masses[MAX_EVENT_LEGS];         /* in the sample's model */
    uint8_t helicities[MAX_EVENT_LEGS];    /* bit h + 3 is set if the leg has helicity h */
    bool has_other_decays;                 /* than the process: the spin column is of no use */
    unsigned process_legs[MAX_EVENT_LEGS]; /* the set of legs that each of the process's became */
    const Group *produced;                 /* that process's subprocess */
    IntArray on_pole; /* the PDG codes of resonances that have been given their pole's mass */

    /* The ways to share out identical legs of different mothers. More than one is an ambiguity. */
    ARRAY(Permutation) permutations;

    /* By theory, so that the first is of the sample's own. The values of a theory's routes add up.
     */
    Route *routes;
    size_t route_count;

    /* For each theory: its lines are not the sample's, so that no process id tells which of them an
     * event stands for. Its weights are then ratios of sums over all lines. */
    bool *sums_lines;
} Channel;

typedef struct {
    Sample *sample;
    ARRAY(Theory) theories; /* the sample's own is first */
    OrderRule order_rule;
    bool allows_missing_final_state;
    Index keys;
    ARRAY(const Channel *) all;
} Channels;

/* For an event of the sample's present block. Fails, naming the event, if it fits no process. */
const Channel *channel_of(Channels *channels, const Event *event);

#endif
