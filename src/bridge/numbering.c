#include "bridge/numbering.h"

#include "support/index.h"

#include <stdlib.h>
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

/* A flow without its arbitrary tags, with every leg read as outgoing. Each line, and each junction
 * of three, has a bit for every leg that gives it a colour, and ANTICOLOUR places higher for every
 * anticolour. They are sorted. */
typedef struct {
    uint64_t links[2 * DESCRIPTION_MAX_LEGS];
} FlowLinks;

enum { ANTICOLOUR = DESCRIPTION_MAX_LEGS };
_Static_assert(2 * ANTICOLOUR <= 64, "a bit for each end");

static int compare_links(const void *a, const void *b) {
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

/* The least tag above `last`, whatever its sign; or 0. */
static int32_t next_tag(const amplane_subprocess *subprocess, const int32_t *tags, int32_t last) {
    int32_t least = 0;
    for (int k = 0; k < 2 * subprocess->legs; k++)
        if (abs(tags[k]) > last && (!least || abs(tags[k]) < least))
            least = abs(tags[k]);
    return least;
}

/* A negative tag is a sextet's second, which stands in the opposite's place. A junction's three
 * tags have one end each, and follow each other. */
static FlowLinks flow_from_tags(const amplane_subprocess *subprocess, const int32_t *tags) {
    FlowLinks flow = {{0}};
    int count = 0, loose = 0;
    for (int32_t tag = 0; (tag = next_tag(subprocess, tags, tag));) {
        uint64_t link = 0;
        for (int k = 0; k < 2 * subprocess->legs; k++) {
            const int leg = k / 2,
                      is_anti = k % 2 ^ (leg < subprocess->initial_legs) ^ (tags[k] < 0);
            link |= (uint64_t)(abs(tags[k]) == tag) << (leg + is_anti * ANTICOLOUR);
        }
        const bool continues_junction = __builtin_popcountll(link) == 1 && loose++ % 3 != 0;
        count += !continues_junction;
        flow.links[count - 1] |= link;
    }
    qsort(flow.links, COUNT_OF(flow.links), sizeof *flow.links, compare_links);
    return flow;
}

/* Whether each line joins two legs, and no leg has two colours or two anticolours. */
static bool is_plain(const FlowLinks *flow) {
    uint64_t seen = 0;
    for (size_t k = 0; k < COUNT_OF(flow->links); k++) {
        if (flow->links[k] & seen || __builtin_popcountll(flow->links[k]) % 2)
            return false;
        seen |= flow->links[k];
    }
    return true;
}

static FlowLinks own_flow(const amplane_subprocess *subprocess, int index) {
    return flow_from_tags(subprocess,
                          subprocess->colour_tags + 2 * (size_t)index * (size_t)subprocess->legs);
}

/* The engine lists plain flows in MadGraph's order. One that `unpruned` lacks comes from a coupling
 * that is 0 by default, and then the subprocess's own list is the fuller one. */
static void number_flows_as_madgraph(Arena *arena, const amplane_subprocess *subprocess,
                                     const amplane_subprocess *unpruned, Numbering *numbering) {
    const FlowLinks first = unpruned->flow_count > 1 ? own_flow(unpruned, 0) : (FlowLinks){{0}};
    if (!is_plain(&first)) /* such flows come first */
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "MadGraph's numbers for the colour flows of %s, which have sextets or epsilons, are "
             "unknown: list the flows in a description",
             subprocess->name);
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
static void number_flows(Arena *arena, const amplane_subprocess *subprocess, IntRows rows,
                         Numbering *numbering) {
    Index index = {0};
    IntArray first_rows = {0};
    numbering->first_alike = NEW(arena, int, rows.count);
    FOR_EACH (row, rows) {
        const ptrdiff_t number = row - rows.items + 1;
        if (row->count != 2 * (size_t)subprocess->legs)
            fail(AMPLANE_ERROR_INPUT, "colour flow %td of %s has the wrong number of legs", number,
                 subprocess->name);
        const FlowLinks flow = flow_from_tags(subprocess, row->items);
        bool is_new;
        const int distinct = index_insert(arena, &index, &flow, sizeof flow, &is_new);
        if (is_new)
            APPEND(arena, first_rows, (int)number - 1);
        else if (is_plain(&flow))
            fail(AMPLANE_ERROR_INPUT, "colour flow %td of %s is repeated", number,
                 subprocess->name);
        numbering->first_alike[number - 1] = first_rows.items[distinct];
    }
    numbering->flow = NEW(arena, int, (size_t)subprocess->flow_count);
    bool has_match = false;
    for (int own = 0; own < subprocess->flow_count; own++) {
        const FlowLinks flow = own_flow(subprocess, own);
        const int distinct = index_find(&index, &flow, sizeof flow);
        numbering->flow[own] = distinct < 0 ? UNNUMBERED : first_rows.items[distinct];
        has_match |= distinct >= 0;
    }
    if (!has_match && subprocess->flow_count)
        fail(AMPLANE_ERROR_INPUT, "none of the colour flows listed is one of %s", subprocess->name);
}

Numbering numbering_create(Arena *arena, const amplane_subprocess *subprocess,
                           const amplane_subprocess *unpruned, const Description *description) {
    const IntRows helicities = description->helicities, flows = description->flows;
    Numbering numbering = {.helicity_count = helicities.count ? (int)helicities.count
                                                              : subprocess->helicity_count,
                           .flow_count = (int)flows.count,
                           .helicity = number_helicities(arena, subprocess, helicities)};
    if (flows.count)
        number_flows(arena, subprocess, flows, &numbering);
    else
        number_flows_as_madgraph(arena, subprocess, unpruned, &numbering);
    return numbering;
}
