/* The subprocesses of a process text that have diagrams. Those whose diagrams differ only in the
 * names of their particles share one set of diagrams, and so one plan. */
#ifndef AMPLANE_DIAGRAMS_PROCESS_SET_H
#define AMPLANE_DIAGRAMS_PROCESS_SET_H

#include "diagrams/propagators.h"

typedef struct {
    const Subprocess *subprocess;
    int32_t pdg[MAX_LEGS];
    int label;
    int diagrams;
    const char *orders; /* "QCD=2 QED<=2" */
    InternalLines propagators;
    int next_alike; /* the next member with the same legs in any order, or 0 */
    int original;   /* the first of those that has the same |M|², which may be itself */
    int overlaps;   /* an earlier one that has only some of its diagrams; or NO_MEMBER */
} Member;

typedef struct {
    ARRAY(Member) members;
    ARRAY(Diagrams) diagrams;
    int initial_count, most_legs;
    Index sorted_legs;
    IntArray member_of_legs;
    StringArray warnings;
} ProcessSet;

/* Clears `scratch` as it goes. */
ProcessSet process_set_create(Arena *arena, Arena scratch[2], const Model *model, const char *text);

enum { NO_MEMBER = -1 };

typedef struct {
    int member;
    int rival; /* one that fits as well, and has other values */
} Match;

/* As amplane_process_match. If `chosen` is not null, only that member is tried. */
Match process_set_match(const ProcessSet *set, const int32_t *pdg, int legs, const int32_t *chosen,
                        int32_t *order);

static inline bool is_settled(Match match) {
    return match.member != NO_MEMBER && match.rival == NO_MEMBER;
}

#endif
