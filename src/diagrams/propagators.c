#include "diagrams/propagators.h"

#include "support/index.h"

static unsigned legs_of(const Subprocess *subprocess, size_t reaction) {
    unsigned legs = 0;
    FOR_EACH (participant, subprocess->reactions.items[reaction].participants)
        legs |= participant->decay == NO_DECAY ? 1u << participant->leg
                                               : legs_of(subprocess, (size_t)participant->decay);
    return legs;
}

InternalLines propagators_list(Arena *arena, Arena *scratch, const Model *model,
                               const Diagrams *diagrams, int *places) {
    const Subprocess *subprocess = diagrams->subprocess;
    InternalLines found = {0};
    Index seen = {0};
    FOR_EACH (line, diagrams->lines) {
        if (line->kind != LINE_PROPAGATED)
            continue;
        InternalLine one = {line->legs, line->particle, .is_vetoed = line->is_vetoed};
        if (line->legs & 1) {
            one.legs ^= (1u << subprocess->leg_count) - 1;
            one.particle = model->particles.items[one.particle].antiparticle;
        }
        for (size_t decay = 1; decay < subprocess->reactions.count; decay++)
            one.is_required |= legs_of(subprocess, decay) == one.legs;
        const int key[] = {(int)one.legs, one.particle};
        bool is_new;
        const int place = index_insert(scratch, &seen, key, sizeof key, &is_new);
        if (places)
            places[line - diagrams->lines.items] = place;
        if (is_new)
            APPEND(arena, found, one);
    }
    return found;
}
