#include "generator/phase_space/kinship.h"

#include "support/mix.h"

#include <stdlib.h>

typedef struct {
    const ChannelSet *set;
    const MapNode *nodes; /* of one channel */
    uint64_t legs[KINEMATICS_MAX_LEGS];
    KinKeys keys;
} Genealogy;

static uint64_t leg_key(const amplane_subprocess *subprocess, int leg, KinDegree degree) {
    enum { TOP = 6, GLUON = 21 };
    const int code = subprocess->pdg[leg];
    const bool is_jet = abs(code) < TOP && subprocess->masses[leg] == 0;
    return scramble((uint64_t)(degree == KIN_COUSINS && is_jet ? GLUON : code));
}

static uint64_t tree_key(const Genealogy *genealogy, int number) {
    const MapNode *node = &genealogy->nodes[number];
    if (node->children[0] == NO_CHILD)
        return genealogy->legs[node->leg];
    return mix(tree_key(genealogy, node->children[0]) + node->is_exchange,
               tree_key(genealogy, node->children[1]));
}

static void name_axes(Genealogy *genealogy, int number, uint64_t place) {
    const MapNode *node = &genealogy->nodes[number];
    const MapAxis axes[] = {node->mass, node->fraction, node->azimuth,
                            node->pt,   node->rapidity, node->direction};
    for (size_t k = 0; k < COUNT_OF(axes); k++) {
        uint64_t key = mix(place, k);
        for (int curve = 0; curve < axes[k].count; curve++)
            key = mix(key, genealogy->set->curves.items[axes[k].first + curve].kind);
        if (axes[k].count)
            genealogy->keys.axes[axes[k].first] = key;
    }
    for (size_t side = 0; side < 2 && node->children[0] != NO_CHILD; side++)
        name_axes(genealogy, node->children[side], mix(place, COUNT_OF(axes) + side));
}

/* Sums make a key the same for any order of the legs, and of the roots before the recoil. */
KinKeys kin_keys(Arena *arena, const ChannelSet *set, const amplane_subprocess *subprocess,
                 KinDegree degree) {
    Genealogy genealogy = {set, .keys = {NEW(arena, uint64_t, set->channels.count),
                                         NEW(arena, uint64_t, set->curves.count)}};
    uint64_t process = 0;
    for (int leg = 0; leg < subprocess->legs; leg++)
        process += mix(genealogy.legs[leg] = leg_key(subprocess, leg, degree),
                       leg < subprocess->initial_legs);
    for (size_t number = 0; number < set->channels.count; number++) {
        const MapChannel *channel = &set->channels.items[number];
        genealogy.nodes = set->nodes.items + channel->first_node;
        uint64_t roots[KINEMATICS_MAX_LEGS], whole = process;
        for (int root = 0; root < channel->root_count; root++)
            whole += roots[root] = mix(tree_key(&genealogy, root), root == channel->root_count - 1);
        genealogy.keys.channels[number] = whole;
        for (int root = 0; root < channel->root_count; root++)
            name_axes(&genealogy, root, mix(degree == KIN_TWINS ? whole : process, roots[root]));
    }
    return genealogy.keys;
}
