/* Diagrams multiply factorially, so they are drawn at random, in a fixed sequence: a small process
 * soon shows all of its own, and a large one a fair sample. */
#include "generator/phase_space/topologies.h"

#include "support/index.h"
#include "support/mix.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WITH_CHILI = 48,
    MOST_WITHOUT = 160,
    MOST_DRAWS = 3000,
    FRUITLESS_DRAWS = 150,
    PEAK_PREFERENCE = 4
};

typedef struct {
    const Poles *poles;
    uint64_t state;
    Topology topology;
} TopologySearch;

static unsigned random_below(TopologySearch *search, unsigned count) {
    return (unsigned)(mix(++search->state, 0) % count);
}

/* Of drawing a set as a cluster: 0 if it is none. */
static unsigned preference(const Poles *poles, unsigned set) {
    const SetPoles *found = &poles->sets[set];
    return found->has_peak ? PEAK_PREFERENCE : is_single_leg(set) || found->s_channel.count > 0;
}

/* Reservoir sampling: whether the latest candidate takes the place of the earlier ones. */
static bool wins(TopologySearch *search, unsigned weight, unsigned *total) {
    *total += weight;
    return weight > 0 && random_below(search, *total) < weight;
}

/* At a contact vertex no two clusters make up the set, and the largest is split off. */
static void split(TopologySearch *search, unsigned set) {
    if (is_single_leg(set))
        return;
    const Poles *poles = search->poles;
    unsigned chosen = 0, largest = 0, total = 0;
    FOR_EACH (cluster, poles->clusters) {
        unsigned part = (unsigned)*cluster;
        if (part & ~set || part == set)
            continue;
        if (__builtin_popcount(part) > __builtin_popcount(largest))
            largest = part;
        if (part < (set ^ part) &&
            wins(search, preference(poles, part) * preference(poles, set ^ part), &total))
            chosen = part;
    }
    chosen = chosen ? chosen : largest;
    Topology *topology = &search->topology;
    topology->rank += !poles->sets[set].has_peak;
    topology->clusters[topology->cluster_count] = (uint16_t)set;
    topology->parts[topology->cluster_count++] = (uint16_t)chosen;
    split(search, chosen);
    split(search, set ^ chosen);
}

static void draw_roots(TopologySearch *search) {
    const Poles *poles = search->poles;
    Topology *topology = &search->topology;
    for (unsigned left = poles->all, rest; left; left = rest) {
        unsigned total = 0;
        rest = 0;
        FOR_EACH (exchange, poles->exchanges) {
            unsigned next = (unsigned)*exchange;
            if (!(next & ~left) && next != left &&
                wins(search, preference(poles, left ^ next), &total))
                rest = next;
        }
        topology->roots[topology->root_count++] = (uint16_t)(left ^ rest);
    }
}

static int compare_sets(const void *a, const void *b) {
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

/* One Chili map stands for every order of its roots along the t-channel. */
static void choose_kind(TopologySearch *search) {
    const BeamPair *beams = &search->poles->beams;
    Topology *topology = &search->topology;
    unsigned count = topology->root_count;
    if (!beams->has_pdf[0] || !beams->has_pdf[1] || count == 1)
        return;
    topology->is_chili = count > 3 || random_below(search, count) > 0;
    topology->rank += count == 3 && !topology->is_chili;
    if (!topology->is_chili)
        return;
    uint16_t *last = &topology->roots[count - 1], *recoil = last - random_below(search, count);
    uint16_t set = *recoil;
    *recoil = *last;
    *last = set;
    qsort(topology->roots, count - 1, sizeof *topology->roots, compare_sets);
}

static Topologies draw_topologies(Arena *arena, const Poles *poles) {
    TopologySearch search = {.poles = poles};
    Topologies found = {0};
    Index seen = {0};
    for (int draw = 0, latest = 0; draw < MOST_DRAWS && draw < 2 * latest + FRUITLESS_DRAWS;
         draw++) {
        memset(&search.topology, 0, sizeof search.topology);
        draw_roots(&search);
        choose_kind(&search);
        for (int root = 0; root < search.topology.root_count; root++)
            split(&search, search.topology.roots[root]);
        bool is_new;
        index_insert(arena, &seen, &search.topology, sizeof search.topology, &is_new);
        if (is_new) {
            APPEND(arena, found, search.topology);
            latest = draw;
        }
    }
    return found;
}

/* No grid can find a narrow peak off its axes, so each gets a channel whatever the rank. */
Topologies topologies_find(Arena *arena, const Poles *poles) {
    Topologies found = draw_topologies(arena, poles), kept = {0};
    size_t most =
        poles->beams.has_pdf[0] && poles->beams.has_pdf[1] ? MOST_WITH_CHILI : MOST_WITHOUT;
    bool *is_covered = NEW(arena, bool, poles->all + 1);
    for (int rank = 0; rank <= KINEMATICS_MAX_LEGS; rank++)
        FOR_EACH (topology, found) {
            bool is_wanted = kept.count < most;
            for (int k = 0; k < topology->cluster_count; k++)
                is_wanted |= poles->sets[topology->clusters[k]].has_peak &&
                             !is_covered[topology->clusters[k]];
            if (topology->rank != rank || !is_wanted)
                continue;
            for (int k = 0; k < topology->cluster_count; k++)
                is_covered[topology->clusters[k]] = true;
            APPEND(arena, kept, *topology);
        }
    return kept;
}
