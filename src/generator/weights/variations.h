/* The scales and PDF members that each event gets a weight for, in MadGraph's order and with its
 * ids. Faults call fail(). */
#ifndef AMPLANE_GENERATOR_WEIGHTS_VARIATIONS_H
#define AMPLANE_GENERATOR_WEIGHTS_VARIATIONS_H

#include "generator/generation.h"
#include "pdf/set.h"
#include "text/text.h"

enum { MOST_VARIATIONS = 5000 };

typedef struct {
    PdfFiles files;
    const PdfSet *set;
    bool is_of_whole_set; /* its set was asked for as one */
} VariedMember;

typedef struct {
    double mur, muf, alps; /* factors */
    int32_t dyn;           /* -1 for the run's scale, or else a dynamical_scale_choice */
    int32_t member;        /* among Variations.members */
    const char *id, *info;
} EventVariation;

#define NOMINAL_VARIATION ((EventVariation){.mur = 1, .muf = 1, .alps = 1, .dyn = -1})

typedef struct {
    ARRAY(EventVariation) list;
    ARRAY(VariedMember) members; /* the run's own is the first; without PDFs it has no files */
} Variations;

static inline bool has_unit_factors(const EventVariation *variation) {
    return variation->mur == 1 && variation->muf == 1 && variation->alps == 1;
}

/* LHAPDF's number, or that within its set if the set has none. */
static inline int32_t member_id(const VariedMember *member) {
    return member->set->first_id + member->files.member;
}

/* Those that the run card asks for. Sets that are not installed are left out, with a warning. */
Variations variations_list(Generation *generation);

/* The eight with mur and muf halved or doubled, whatever the run card asks for. They have no ids.
 */
Variations variations_of_band(Generation *generation);

/* Adds their <weightgroup> and <weight> elements. */
void variations_declare(Arena *arena, Text *text, const Variations *variations);

#endif
