/* The distributions that suit a process, and their values for an event. */
#ifndef AMPLANE_GENERATOR_PAGE_OBSERVABLES_H
#define AMPLANE_GENERATOR_PAGE_OBSERVABLES_H

#include "generator/generation.h"
#include "generator/records.h"

typedef enum { QUANTITY_PT, QUANTITY_RAPIDITY, QUANTITY_MASS, QUANTITY_COUNT } Observable;

/* Some final legs of an event, whose momenta are added. */
typedef struct {
    const char *name;
    IntArray codes;
    int skipped, fewest, most; /* of the legs with those codes, from the hardest on */
    unsigned quantities;       /* a bit for each that is drawn */
} LegChoice;

typedef ARRAY(LegChoice) LegChoices;

LegChoices observables_choose(Arena *arena, const Generation *generation);

/* An event's final legs, in falling order of their transverse momenta. */
typedef struct {
    const Record *record;
    int count, legs[KINEMATICS_MAX_LEGS];
} RankedLegs;

RankedLegs rank_legs(const Record *record, int initial_legs);

/* In the laboratory. False if the event lacks the legs. */
bool observables_measure(const LegChoice *choice, const RankedLegs *ranked,
                         double values[QUANTITY_COUNT]);

#endif
