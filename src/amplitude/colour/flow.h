/* A flow: a product of SU(3) generator strings and traces, which may end on epsilons.
 *
 * (T^a T^b)_ij has next[i] = a, next[a] = b and next[b] = j; a trace is a cycle. A sextet's index
 * is a pair of triplets', its label and that label's twin, and the flow stands for its average over
 * their two orders. An epsilon has three labels in a row: lines end on Epsilon, and start on
 * EpsilonBar. */
#ifndef AMPLANE_AMPLITUDE_COLOUR_FLOW_H
#define AMPLANE_AMPLITUDE_COLOUR_FLOW_H

#include "process/process.h"

#include <string.h>

/* External legs have their numbers for labels. Then come a current's open index, a vertex's slots,
 * a spare, the twins of all those, and the epsilons. */
enum {
    COLOURS = 3,
    OPEN_LABEL = MAX_LEGS,
    SLOT_LABELS = OPEN_LABEL + 1,
    SPARE_LABEL = SLOT_LABELS + MAX_VERTEX_LEGS,
    TWIN = SPARE_LABEL + 1, /* added to a label */
    EPSILON_LABELS = 2 * TWIN,
    MAX_EPSILONS = 5,
    LABEL_COUNT = 64,
    NO_LINK = 0xff
};

_Static_assert(EPSILON_LABELS + 3 * MAX_EPSILONS <= LABEL_COUNT, "too few labels");
_Static_assert(TWIN % 8 == 0 && LABEL_COUNT == 64, "flow_is_plain() relies on it");

typedef struct {
    uint8_t next[LABEL_COUNT];
} Flow;

/* The label that each label becomes. */
typedef struct {
    uint8_t of[LABEL_COUNT];
} Relabelling;

static inline Flow flow_empty(void) {
    Flow flow;
    memset(&flow, NO_LINK, sizeof flow);
    return flow;
}

static inline int flow_compare(const Flow *a, const Flow *b) {
    return memcmp(a, b, sizeof *a);
}

static inline bool is_epsilon_label(int label) {
    return label >= EPSILON_LABELS && label != NO_LINK;
}

/* Whether it has neither sextets nor epsilons, so no label from TWIN on. Planning asks this of
 * every term, so it looks at eight links at once: adding 64 - TWIN to such a label sets its bit 64.
 */
static inline bool flow_is_plain(const Flow *flow) {
    const uint64_t ones = UINT64_MAX / 0xff;
    uint64_t links[LABEL_COUNT / 8], found = 0;
    memcpy(links, flow, sizeof links);
    for (int k = 0; k < LABEL_COUNT / 8; k++)
        found |=
            ~links[k] &
            (k < TWIN / 8 ? ((links[k] & 63 * ones) + (64 - TWIN) * ones) & 64 * ones : UINT64_MAX);
    return !found;
}

/* For a flow whose epsilons have the first of their labels, as a normalised one's have. */
int flow_epsilon_count(const Flow *flow);

Relabelling relabelling_none(void);

/* `reverse` also turns every line round. Lines must start on the first `label_count` labels. */
Flow flow_relabelled(const Flow *flow, const Relabelling *image, bool reverse, int label_count);

/* Leads the line that ends at `end` on into the one that starts at `start`. Returns the factor for
 * a loop that this closes. */
double flow_splice(Flow *flow, int end, int start);

/* For flows that have no label in common, other than their epsilons'. */
Flow flow_times(const Flow *a, const Flow *b);

/* Gives one spelling to flows that differ only in the order of their sextets' and epsilons'
 * indices. Returns the sign that this takes, or 0 if the flow is its own negative. No line may run
 * straight from one epsilon to another. */
int flow_normalise(Flow *flow);

/* Sets the Les Houches tags, [legs][2] and zero before, of a flow on external legs alone. */
void flow_tags(const Flow *flow, int initial_count, int32_t *tags);

#endif
