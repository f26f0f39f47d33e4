/* The kinds of final leg that the run card's cuts tell apart. A set has a bit for each leg. */
#ifndef AMPLANE_GENERATOR_RUN_CLASSES_H
#define AMPLANE_GENERATOR_RUN_CLASSES_H

#include "generator/run/card.h"

typedef struct {
    unsigned of[CLASS_COUNT];
    unsigned neutrinos, heavy;
    unsigned spared; /* products of a chain's decays, unless cut_decays is true */
    unsigned exempt; /* from the cuts on each leg and pair of a class; the spared are too */
} LegClasses;

LegClasses leg_classes(const RunCard *card, const Outline *outline);

/* CLASS_COUNT for a leg of no class. */
LegClass class_of(const LegClasses *classes, int leg);

static inline int leg_count(unsigned set) {
    return __builtin_popcount(set);
}

static inline int first_leg(unsigned set) {
    return __builtin_ctz(set);
}

#endif
