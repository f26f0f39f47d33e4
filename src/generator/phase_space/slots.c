#include "generator/phase_space/slots.h"

#include "support/index.h"

#include <string.h>

enum { MOST_SHARED_CURVES = 8 };

/* All that a variable's value, bounds and Jacobian depend on. The sets are of legs. */
typedef struct {
    uint32_t role, set, other_set, curve_count;
    double curves[MOST_SHARED_CURVES][3];
} VariableKey;

enum { ROOT_MASS, CHILD_MASS, FRACTION = CHILD_MASS + 2, AZIMUTH, PT, RAPIDITY, DIRECTION, ROLES };

typedef struct {
    Arena *arena;
    const ChannelSet *set;
    Index variables;
    int32_t *slots; /* at first the numbers of the variables */
    IntArray uses;
} SlotCensus;

static void note_axis(SlotCensus *census, MapAxis axis, int role, unsigned set, unsigned other) {
    if (axis.count == 0 || axis.count > MOST_SHARED_CURVES)
        return;
    VariableKey key = {(uint32_t)role, set, other, (uint32_t)axis.count, {{0}}};
    for (int k = 0; k < axis.count; k++) {
        const Curve *curve = &census->set->curves.items[axis.first + k];
        memcpy(key.curves[k], (double[]){curve->kind, curve->offset, curve->pole},
               sizeof *key.curves);
    }
    bool is_new;
    const int number = index_insert(census->arena, &census->variables, &key, sizeof key, &is_new);
    if (is_new)
        APPEND(census->arena, census->uses, 0);
    census->uses.items[number]++;
    census->slots[axis.first] = number;
}

static void note_channel(SlotCensus *census, const MapChannel *channel) {
    const MapNode *nodes = census->set->nodes.items + channel->first_node;
    unsigned sets[MAX_MAP_NODES] = {0};
    for (int place = channel->node_count; place-- > 0;) {
        const MapNode *node = &nodes[place];
        if (node->children[0] == NO_CHILD) {
            sets[place] = 1u << node->leg;
            continue;
        }
        const unsigned second = sets[node->children[1]];
        sets[place] = sets[node->children[0]] | second;
        for (int side = 0; side < 2; side++)
            note_axis(census, nodes[node->children[side]].mass, CHILD_MASS + side, sets[place],
                      second);
        note_axis(census, node->fraction, FRACTION + ROLES * node->is_exchange, sets[place],
                  second);
        note_axis(census, node->azimuth, AZIMUTH, sets[place], second);
    }
    for (int root = 0; root < channel->root_count; root++) {
        note_axis(census, nodes[root].mass, ROOT_MASS, sets[root], 0);
        note_axis(census, nodes[root].pt, PT, sets[root], 0);
        note_axis(census, nodes[root].rapidity, RAPIDITY, sets[root], 0);
        note_axis(census, nodes[root].direction, DIRECTION, sets[root], sets[0]);
    }
}

int32_t *slots_assign(Arena *arena, const ChannelSet *set, const double *channel_shares) {
    SlotCensus census = {arena, set, .slots = NEW(arena, int32_t, set->curves.count)};
    for (size_t curve = 0; curve < set->curves.count; curve++)
        census.slots[curve] = NO_SLOT;
    for (size_t channel = 0; channel < set->channels.count; channel++)
        if (channel_shares[channel] > 0)
            note_channel(&census, &set->channels.items[channel]);

    int32_t *ends = NEW(arena, int32_t, census.uses.count), filled = 0; /* 0 without slots */
    FOR_EACH (axis, set->axes) {
        const int32_t number = census.slots[axis->first];
        if (number == NO_SLOT)
            continue;
        if (!ends[number] && census.uses.items[number] > 1 && filled + axis->count <= MAP_SLOTS)
            ends[number] = filled += axis->count;
        census.slots[axis->first] = ends[number] ? ends[number] - axis->count : NO_SLOT;
    }
    return census.slots;
}
