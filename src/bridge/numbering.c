#include "bridge/numbering.h"

#include "support/index.h"

#include <string.h>

/* --- Helicities --- */

static Index index_helicities(Arena *arena, const amplane_subprocess *subprocess, IntRows rows) {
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

static int *number_helicities(Arena *arena, const amplane_subprocess *subprocess, IntRows rows) {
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
} FlowLinks;

static FlowLinks flow_from_tags(const amplane_subprocess *subprocess, const int32_t *tags) {
    FlowLinks flow;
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

static FlowLinks own_flow(const amplane_subprocess *subprocess, int index) {
    return flow_from_tags(subprocess,
                          subprocess->colour_tags + 2 * (size_t)index * (size_t)subprocess->legs);
}

/* The engine lists flows in MadGraph's order. One that `unpruned` lacks comes from a coupling that
 * is 0 by default, and then the subprocess's own list is the fuller one. */
static void number_flows_as_madgraph(Arena *arena, const amplane_subprocess *subprocess,
                                     const amplane_subprocess *unpruned, Numbering *numbering) {
    numbering->flow = NEW(arena, int, (size_t)subprocess->flow_count);
    numbering->flow_count = unpruned->flow_count;
    int own = 0;
    for (int number = 0; number < unpruned->flow_count && own < subprocess->flow_count; number++) {
        const FlowLinks wanted = own_flow(subprocess, own), listed = own_flow(unpruned, number);
        if (memcmp(&wanted, &listed, sizeof wanted) == 0)
            numbering->flow[own++] = number;
    }
    if (own == subprocess->flow_count)
        return;
    for (numbering->flow_count = own = 0; own < subprocess->flow_count; own++)
        numbering->flow[own] = numbering->flow_count++;
}

/* Either side may list a flow that the other has found to vanish. */
static int *number_flows(Arena *arena, const amplane_subprocess *subprocess, IntRows rows) {
    Index index = {0};
    FOR_EACH (row, rows) {
        const ptrdiff_t number = row - rows.items + 1;
        if (row->count != 2 * (size_t)subprocess->legs)
            fail(AMPLANE_ERROR_INPUT, "colour flow %td of %s has the wrong number of legs", number,
                 subprocess->name);
        const FlowLinks flow = flow_from_tags(subprocess, row->items);
        if (index_insert(arena, &index, &flow, sizeof flow, NULL) + 1 != number)
            fail(AMPLANE_ERROR_INPUT, "colour flow %td of %s is repeated", number,
                 subprocess->name);
    }
    int *numbers = NEW(arena, int, (size_t)subprocess->flow_count);
    bool has_match = false;
    for (int own = 0; own < subprocess->flow_count; own++) {
        const FlowLinks flow = own_flow(subprocess, own);
        numbers[own] = index_find(&index, &flow, sizeof flow);
        has_match |= numbers[own] != UNNUMBERED;
    }
    if (!has_match && subprocess->flow_count)
        fail(AMPLANE_ERROR_INPUT, "none of the colour flows listed is one of %s", subprocess->name);
    return numbers;
}

Numbering numbering_create(Arena *arena, const amplane_subprocess *subprocess,
                           const amplane_subprocess *unpruned, const Description *description) {
    const IntRows helicities = description->helicities, flows = description->flows;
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
