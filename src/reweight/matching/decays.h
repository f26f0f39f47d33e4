/* The decays that an event's status-2 lines record, and the legs and process that they imply. */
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

/* Fails if the event is no collision or decay. */
void decays_read(Decays *decays, const Entry *entries, int count);

/* The legs in the event's order. False if there are too many. */
bool decays_legs(const Decays *decays, Legs *legs);

/* The process, with the decays as chains, and the legs in its order. Events that differ only in
 * the order of their lines give the same text. */
const char *decays_process(Arena *arena, const Decays *decays, const amplane_model *model,
                           Legs *legs);

/* "u u~ > t t~", with codes for particles that the model lacks. */
const char *legs_text(Arena *arena, const Legs *legs, const amplane_model *model);

/* Null if the model has no such particle. */
const char *particle_name(const amplane_model *model, int32_t pdg);

#endif
