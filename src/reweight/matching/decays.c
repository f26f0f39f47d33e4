#include "reweight/matching/decays.h"

const char *particle_name(const amplane_model *model, int32_t pdg) {
    amplane_particle particle = {.size = sizeof particle};
    return amplane_model_find_particle(model, pdg, &particle, NULL) == AMPLANE_OK ? particle.name
                                                                                  : NULL;
}

const char *legs_text(Arena *arena, const Legs *legs, const amplane_model *model) {
    Text text = {0};
    for (int leg = 0; leg < legs->count; leg++) {
        const char *name = particle_name(model, legs->pdg[leg]);
        text_format(arena, &text, "%s%s",
                    leg == 0                     ? ""
                    : leg == legs->initial_count ? " > "
                                                 : " ",
                    name ? name : arena_format(arena, "%d", legs->pdg[leg]));
    }
    return text.items;
}

static int parent_of(const Decays *decays, const Entry *entry) {
    int32_t mother = entry->mothers[0];
    bool has_one = mother >= 1 && mother <= decays->count &&
                   (entry->mothers[1] == 0 || entry->mothers[1] == mother);
    return has_one && decays->entries[mother - 1].status == RESONANCE ? mother - 1 : NO_PARENT;
}

void decays_read(Decays *decays, const Entry *entries, int count) {
    *decays = (Decays){.entries = entries, .count = count};
    int incoming = 0, outgoing = 0, unmarked = 0;
    for (int line = 0; line < count; line++) {
        int32_t status = entries[line].status;
        incoming += status == INCOMING;
        outgoing += status == OUTGOING;
        unmarked += status == 0;
        bool is_product = status == OUTGOING || status == RESONANCE;
        decays->parents[line] = is_product ? parent_of(decays, &entries[line]) : NO_PARENT;
        if (decays->parents[line] != NO_PARENT)
            decays->child_counts[decays->parents[line]]++;
    }
    for (int line = 0; line < count; line++)
        for (int ancestor = line, steps = 0; ancestor != NO_PARENT;
             ancestor = decays->parents[ancestor])
            if (steps++ > count)
                fail(AMPLANE_ERROR_INPUT, "the mothers of its particles contradict each other");
    if (incoming == 0)
        fail(AMPLANE_ERROR_INPUT,
             "it has no incoming particle (status -1)%s, so it records no hard process",
             unmarked == count ? ": every status is 0" : "");
    if (incoming > 2 || outgoing == 0)
        fail(AMPLANE_ERROR_INPUT,
             "it has %d incoming (status -1) and %d outgoing (status 1) particles, so it is "
             "neither a collision nor a decay",
             incoming, outgoing);
}

bool legs_add(Legs *legs, const Decays *decays, int line) {
    if (legs->count == MAX_EVENT_LEGS)
        return false;
    legs->entries[legs->count] = line;
    legs->pdg[legs->count++] = decays->entries[line].pdg;
    return true;
}

int legs_find(const Legs *legs, int line) {
    int leg = legs->count - 1;
    while (leg >= 0 && legs->entries[leg] != line)
        leg--;
    return leg;
}

static bool is_final(const Decays *decays, int line) {
    return decays->entries[line].status == OUTGOING || decays->is_undone[line];
}

static bool is_hidden(const Decays *decays, int line) {
    while ((line = decays->parents[line]) != NO_PARENT)
        if (decays->is_undone[line])
            return true;
    return false;
}

bool decays_legs(const Decays *decays, Legs *legs) {
    legs->count = 0;
    for (int line = 0; line < decays->count; line++)
        if (decays->entries[line].status == INCOMING)
            legs_add(legs, decays, line);
    legs->initial_count = legs->count;
    for (int line = 0; line < decays->count; line++)
        if (is_final(decays, line) && !is_hidden(decays, line) && !legs_add(legs, decays, line))
            return false;
    return true;
}

unsigned decays_products(const Decays *decays, const Legs *legs, int ancestor) {
    unsigned set = 0;
    for (int leg = 0; leg < legs->count; leg++)
        for (int line = legs->entries[leg]; line != NO_PARENT; line = decays->parents[line])
            set |= (unsigned)(line == ancestor) << leg;
    return set;
}
