/* The decays that an event's status-2 lines record, and the legs that they imply. */
#ifndef AMPLANE_REWEIGHT_MATCHING_DECAYS_H
#define AMPLANE_REWEIGHT_MATCHING_DECAYS_H

#include "lhe/reader.h"

#include <amplane/model.h>

enum { MAX_EVENT_LEGS = 16, NO_PARENT = -1 };

/* Incoming ones come first. */
typedef struct {
    int count, initial_count;
    int entries[MAX_EVENT_LEGS]; /* the event's lines, from 0 */
    int32_t pdg[MAX_EVENT_LEGS];
} Legs;

typedef struct {
    const Entry *entries;
    int count;
    int parents[MAX_ENTRIES]; /* the resonance that each line came from */
    int child_counts[MAX_ENTRIES];
    bool is_undone[MAX_ENTRIES]; /* set by the caller: the resonance is a leg, its products not */
} Decays;

/* Fails if the event is no collision or decay, or if mothers form a ring. */
void decays_read(Decays *decays, const Entry *entries, int count);

/* The legs in the event's order. False if there are too many. */
bool decays_legs(const Decays *decays, Legs *legs);

/* The set of legs that are line `ancestor` or came from it. */
unsigned decays_products(const Decays *decays, const Legs *legs, int ancestor);

/* False if there is no room. */
bool legs_add(Legs *legs, const Decays *decays, int line);

/* The leg that is this line of the event, or -1. */
int legs_find(const Legs *legs, int line);

/* "u u~ > t t~", with codes for particles that the model lacks. */
const char *legs_text(Arena *arena, const Legs *legs, const amplane_model *model);

/* Null if the model has no such particle. */
const char *particle_name(const amplane_model *model, int32_t pdg);

#endif
