/* Events with the same particles, statuses and mothers, line by line, belong to one channel. How
 * they are evaluated is worked out once, for the first of them. */
#ifndef AMPLANE_REWEIGHT_MATCHING_CHANNEL_H
#define AMPLANE_REWEIGHT_MATCHING_CHANNEL_H

#include "reweight/card.h"
#include "reweight/matching/theory.h"

/* Leg source[k] takes the place of leg k. */
typedef struct {
    int8_t source[MAX_EVENT_LEGS];
} Permutation;

typedef struct {
    Legs legs;
    double masses[MAX_EVENT_LEGS];      /* in the sample's model */
    uint8_t helicities[MAX_EVENT_LEGS]; /* bit h + 1 is set if the leg has helicity h */
    bool has_undone_decays;
    /* The ways to share out identical legs of different mothers. More than one is an ambiguity. */
    ARRAY(Permutation) permutations;
    Route *routes; /* one for each theory */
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
