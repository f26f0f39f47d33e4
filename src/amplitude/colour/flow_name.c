#include "amplitude/colour/flow_name.h"

#include <stdlib.h>
#include <string.h>

/* A factor, which has two legs or more, is its kind, its legs and END. */
enum { END = 1, STRING, TRACE, FIRST_LEG };

static int compare_names(const void *a, const void *b) {
    return strcmp(((const FlowName *)a)->text, ((const FlowName *)b)->text);
}

/* Names the factor that starts at `first`, and takes its legs out of the flow. */
static FlowName take_factor(Flow *flow, int first, char kind) {
    FlowName factor = {{kind}};
    char *next = factor.text + 1;
    int leg = first;
    while (flow->next[leg] != NO_LINK) {
        if (kind == TRACE || leg != first)
            *next++ = (char)(FIRST_LEG + leg);
        int following = flow->next[leg];
        flow->next[leg] = NO_LINK;
        leg = following;
    }
    if (kind == STRING) {
        *next++ = (char)(FIRST_LEG + first);
        *next++ = (char)(FIRST_LEG + leg);
    }
    *next = END;
    return factor;
}

FlowName flow_name(Flow flow) {
    if (!flow_is_plain(&flow))
        return (FlowName){{0}};
    unsigned followers = 0;
    for (int leg = 0; leg < MAX_LEGS; leg++)
        if (flow.next[leg] != NO_LINK)
            followers |= 1u << flow.next[leg];

    FlowName factors[MAX_LEGS], name = {{0}};
    size_t count = 0;
    for (int kind = STRING; kind <= TRACE; kind++)
        for (int leg = 0; leg < MAX_LEGS; leg++)
            if (flow.next[leg] != NO_LINK && (followers >> leg & 1) == (kind == TRACE))
                factors[count++] = take_factor(&flow, leg, (char)kind);
    qsort(factors, count, sizeof *factors, compare_names);
    for (size_t k = 0; k < count; k++)
        strcat(name.text, factors[k].text);
    return name;
}
