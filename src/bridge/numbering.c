#include "bridge/numbering.h"

#include "support/index.h"

#include <stdlib.h>
#include <string.h>

/* --- Helicities --- */

static Index index_helicities(Arena *arena, const amplane_subprocess *subprocess, Rows rows) {
    Index index = {0};
    FOR_EACH (row, rows) {
        bool is_new;
        index_insert(arena, &index, row->items, row->count * sizeof(int), &is_new);
        if (row->count != (size_t)subprocess->legs || !is_new)
            fail(AMPLANE_ERROR_INPUT, "helicity %td of %s %s", row - rows.items + 1,
                 subprocess->name, is_new ? "has the wrong number of legs" : "is repeated");
    }
    return index;
}

static int *number_helicities(Arena *arena, const amplane_subprocess *subprocess, Rows rows) {
    const Index index = index_helicities(arena, subprocess, rows);
    const size_t legs = (size_t)subprocess->legs;
    int *numbers = NEW(arena, int, (size_t)subprocess->helicity_count);
    int *key = NEW(arena, int, legs);
    for (int row = 0; row < subprocess->helicity_count; row++) {
        for (size_t leg = 0; leg < legs; leg++)
            key[leg] = subprocess->helicities[(size_t)row * legs + leg];
        numbers[row] = rows.count ? index_find(&index, key, legs * sizeof *key) : row;
        if (numbers[row] == UNNUMBERED && subprocess->contributes[row])
            fail(AMPLANE_ERROR_INPUT, "the helicity table of %s lacks a row that contributes",
                 subprocess->name);
    }
    return numbers;
}

/* --- Flows --- */

enum { NO_LEG = -1 };

/* A flow without its arbitrary tags. With every leg read as outgoing, next[k] is the leg whose
 * anticolour meets the colour of leg k. */
typedef struct {
    int next[DESCRIPTION_MAX_LEGS];
} Flow;

static Flow flow_from_tags(const amplane_subprocess *subprocess, const int32_t *tags) {
    Flow flow;
    for (int leg = 0; leg < DESCRIPTION_MAX_LEGS; leg++)
        flow.next[leg] = NO_LEG;
    for (int leg = 0; leg < subprocess->legs; leg++) {
        const int32_t colour = tags[2 * leg + (leg < subprocess->initial_legs)];
        for (int other = 0; colour && other < subprocess->legs; other++)
            if (tags[2 * other + (other >= subprocess->initial_legs)] == colour)
                flow.next[leg] = other;
    }
    return flow;
}

static Flow own_flow(const amplane_subprocess *subprocess, int index) {
    return flow_from_tags(subprocess,
                          subprocess->colour_tags + 2 * (size_t)index * (size_t)subprocess->legs);
}

/* MadGraph writes a flow as factors T(octets..., triplet, antitriplet) and Tr(lowest leg, ...). It
 * sorts the factors, and then the flows, as tuples. Spelt as below, strcmp gives the same order. */
enum { END = 1, STRING, TRACE, FIRST_LEG };
enum { MAX_SPELLING = 3 * DESCRIPTION_MAX_LEGS + 1 };

typedef struct {
    char text[MAX_SPELLING];
    int index;
} Spelling;

static int compare_spellings(const void *a, const void *b) {
    return strcmp(((const Spelling *)a)->text, ((const Spelling *)b)->text);
}

/* Spells the factor that starts at `first`, and takes its legs out of the flow. */
static Spelling take_factor(Flow *flow, int first, char kind) {
    Spelling factor = {.text = {kind}};
    char *next = factor.text + 1;
    int leg = first;
    while (flow->next[leg] != NO_LEG) {
        if (kind == TRACE || leg != first)
            *next++ = (char)(FIRST_LEG + leg);
        const int following = flow->next[leg];
        flow->next[leg] = NO_LEG;
        leg = following;
    }
    if (kind == STRING) {
        *next++ = (char)(FIRST_LEG + first);
        *next++ = (char)(FIRST_LEG + leg);
    }
    *next = END;
    return factor;
}

static Spelling spell(Flow flow, int index) {
    bool has_anticolour[DESCRIPTION_MAX_LEGS] = {0};
    for (int leg = 0; leg < DESCRIPTION_MAX_LEGS; leg++)
        if (flow.next[leg] != NO_LEG)
            has_anticolour[flow.next[leg]] = true;

    Spelling factors[DESCRIPTION_MAX_LEGS];
    size_t count = 0;
    for (char kind = STRING; kind <= TRACE; kind++)
        for (int leg = 0; leg < DESCRIPTION_MAX_LEGS; leg++)
            if (flow.next[leg] != NO_LEG && has_anticolour[leg] == (kind == TRACE))
                factors[count++] = take_factor(&flow, leg, kind);
    qsort(factors, count, sizeof *factors, compare_spellings);

    Spelling whole = {.index = index};
    for (size_t k = 0; k < count; k++)
        strcat(whole.text, factors[k].text);
    return whole;
}

static void number_flows_as_madgraph(Arena *arena, const amplane_subprocess *subprocess,
                                     const amplane_subprocess *unpruned, Numbering *numbering) {
    Spelling *spellings =
        NEW(arena, Spelling, (size_t)(subprocess->flow_count + unpruned->flow_count));
    size_t count = 0;
    for (int index = 0; index < subprocess->flow_count; index++)
        spellings[count++] = spell(own_flow(subprocess, index), index);
    for (int index = 0; index < unpruned->flow_count; index++)
        spellings[count++] = spell(own_flow(unpruned, index), UNNUMBERED);
    qsort(spellings, count, sizeof *spellings, compare_spellings);

    numbering->flow = NEW(arena, int, (size_t)subprocess->flow_count);
    for (const Spelling *next = spellings; next < spellings + count; next++) {
        numbering->flow_count += next == spellings || compare_spellings(next - 1, next) != 0;
        if (next->index != UNNUMBERED)
            numbering->flow[next->index] = numbering->flow_count - 1;
    }
}

/* Either side may list a flow that the other has found to vanish. */
static int *number_flows(Arena *arena, const amplane_subprocess *subprocess, Rows rows) {
    Index index = {0};
    FOR_EACH (row, rows) {
        const ptrdiff_t number = row - rows.items + 1;
        if (row->count != 2 * (size_t)subprocess->legs)
            fail(AMPLANE_ERROR_INPUT, "colour flow %td of %s has the wrong number of legs", number,
                 subprocess->name);
        const Flow flow = flow_from_tags(subprocess, row->items);
        if (index_insert(arena, &index, &flow, sizeof flow, NULL) + 1 != number)
            fail(AMPLANE_ERROR_INPUT, "colour flow %td of %s is repeated", number,
                 subprocess->name);
    }
    int *numbers = NEW(arena, int, (size_t)subprocess->flow_count);
    bool has_match = false;
    for (int own = 0; own < subprocess->flow_count; own++) {
        const Flow flow = own_flow(subprocess, own);
        numbers[own] = index_find(&index, &flow, sizeof flow);
        has_match |= numbers[own] != UNNUMBERED;
    }
    if (!has_match && subprocess->flow_count)
        fail(AMPLANE_ERROR_INPUT, "none of the colour flows listed is one of %s", subprocess->name);
    return numbers;
}

Numbering numbering_create(Arena *arena, const amplane_subprocess *subprocess,
                           const amplane_subprocess *unpruned, const Description *description) {
    const Rows helicities = description->helicities, flows = description->flows;
    Numbering numbering = {.helicity_count = helicities.count ? (int)helicities.count
                                                              : subprocess->helicity_count,
                           .flow_count = (int)flows.count,
                           .helicity = number_helicities(arena, subprocess, helicities)};
    if (flows.count)
        numbering.flow = number_flows(arena, subprocess, flows);
    else
        number_flows_as_madgraph(arena, subprocess, unpruned, &numbering);
    return numbering;
}
