/* From a subprocess's helicities and colour flows to the caller's, matched by content. */
#ifndef AMPLANE_BRIDGE_NUMBERING_H
#define AMPLANE_BRIDGE_NUMBERING_H

#include "bridge/description.h"

enum { UNNUMBERED = -1 };

typedef struct {
    int helicity_count, flow_count; /* the caller's */
    /* For each of the subprocess's rows the caller's index, or UNNUMBERED. */
    int *helicity, *flow;
    /* For each flow of the description, the first with the same lines. MadGraph can list one with
     * sextets or epsilons several times. */
    int *first_alike;
} Numbering;

/* Looks up what was drawn. An event whose weights all vanish has drawn nothing. */
static inline int number_of(const int *numbers, int32_t drawn) {
    return drawn < 0 ? UNNUMBERED : numbers[drawn];
}

/* Fails if the description's tables do not fit the subprocess. Where it lists no flows, those of
 * `unpruned` are counted too: the same subprocess before a card set couplings to 0, which
 * MadGraph's numbers do not follow. Runs inside attempt(). */
Numbering numbering_create(Arena *arena, const amplane_subprocess *subprocess,
                           const amplane_subprocess *unpruned, const Description *description);

#endif
