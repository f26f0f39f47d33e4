#include "reweight/matching/decays.h"

#include <stdlib.h>
#include <string.h>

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

static bool add_leg(const Decays *decays, Legs *legs, int line) {
    if (legs->count == MAX_EVENT_LEGS)
        return false;
    legs->entries[legs->count] = line;
    legs->pdg[legs->count++] = decays->entries[line].pdg;
    return true;
}

static bool is_final(const Decays *decays, int line) {
    return decays->entries[line].status == OUTGOING || decays->is_undone[line];
}

/* The count of steps guards against mothers that form a ring. */
static bool is_hidden(const Decays *decays, int line) {
    for (int steps = 0; steps < decays->count && (line = decays->parents[line]) != NO_PARENT;
         steps++)
        if (decays->is_undone[line])
            return true;
    return false;
}

bool decays_legs(const Decays *decays, Legs *legs) {
    legs->count = 0;
    for (int line = 0; line < decays->count; line++)
        if (decays->entries[line].status == INCOMING)
            add_leg(decays, legs, line);
    legs->initial_count = legs->count;
    for (int line = 0; line < decays->count; line++)
        if (is_final(decays, line) && !is_hidden(decays, line) && !add_leg(decays, legs, line))
            return false;
    return true;
}

/* A particle of a reaction. */
typedef struct {
    int32_t pdg;
    const char *name;
    const char *decay; /* "t > b w+, (w+ > e+ ve)", or empty */
    Legs legs;         /* itself, or what it ends as */
} Branch;

typedef ARRAY(Branch) Branches;

typedef struct {
    Arena *arena;
    const Decays *decays;
    const amplane_model *model;
} Inference;

static int compare_branches(const void *first, const void *second) {
    const Branch *a = first, *b = second;
    if (!*a->decay != !*b->decay)
        return *a->decay ? -1 : 1;
    if (a->pdg != b->pdg)
        return a->pdg == -b->pdg ? (a->pdg > 0 ? -1 : 1) : labs(a->pdg) < labs(b->pdg) ? -1 : 1;
    int order = strcmp(a->decay, b->decay);
    return order ? order : a->legs.entries[0] - b->legs.entries[0];
}

/* The branches' names in a fixed order, then their decays. Their legs are added to `legs`. */
static const char *list_branches(Inference *inference, Branches branches, Legs *legs) {
    if (branches.count == 0)
        fail(AMPLANE_ERROR_INPUT, "the mothers of its particles contradict each other");
    qsort(branches.items, branches.count, sizeof(Branch), compare_branches);
    Text text = {0};
    FOR_EACH (branch, branches) {
        text_format(inference->arena, &text, "%s%s", text.count ? " " : "", branch->name);
        for (int leg = 0; leg < branch->legs.count; leg++)
            if (!add_leg(inference->decays, legs, branch->legs.entries[leg]))
                fail(AMPLANE_ERROR_LIMIT, "it has more than %d legs", MAX_EVENT_LEGS);
    }
    FOR_EACH (branch, branches)
        if (*branch->decay)
            text_format(inference->arena, &text, strchr(branch->decay, ',') ? ", (%s)" : ", %s",
                        branch->decay);
    return text.items;
}

/* A resonance with one product is only a copy. And the syntax cannot decay just some of several
 * identical particles. */
static bool makes_chain(const Decays *decays, int resonance) {
    for (int line = 0; line < decays->count; line++)
        if (is_final(decays, line) && decays->parents[line] == decays->parents[resonance] &&
            decays->entries[line].pdg == decays->entries[resonance].pdg)
            return false;
    return decays->child_counts[resonance] > 1;
}

static Branch make_branch(Inference *inference, int line);

static void collect_products(Inference *inference, int parent, Branches *branches) {
    const Decays *decays = inference->decays;
    for (int line = 0; line < decays->count; line++) {
        bool is_resonance = decays->entries[line].status == RESONANCE;
        if (decays->parents[line] != parent || (!is_resonance && !is_final(decays, line)))
            continue;
        if (is_final(decays, line) || makes_chain(decays, line)) {
            Branch branch = make_branch(inference, line);
            APPEND(inference->arena, *branches, branch);
        } else {
            collect_products(inference, line, branches);
        }
    }
}

static Branch make_branch(Inference *inference, int line) {
    const Decays *decays = inference->decays;
    const Entry *entry = &decays->entries[line];
    Branch branch = {entry->pdg, particle_name(inference->model, entry->pdg), "", {0}};
    if (!branch.name)
        fail_with((Fault){.remedy = AMPLANE_REMEDY_MODEL},
                  "the model has no particle with PDG code %d", entry->pdg);
    if (entry->status != RESONANCE || decays->is_undone[line]) {
        add_leg(decays, &branch.legs, line);
        return branch;
    }
    Branches products = {0};
    collect_products(inference, line, &products);
    branch.decay = arena_format(inference->arena, "%s > %s", branch.name,
                                list_branches(inference, products, &branch.legs));
    return branch;
}

const char *decays_process(Arena *arena, const Decays *decays, const amplane_model *model,
                           Legs *legs) {
    Inference inference = {arena, decays, model};
    Branches initial = {0}, final = {0};
    for (int line = 0; line < decays->count; line++) {
        if (decays->entries[line].status == INCOMING) {
            Branch branch = make_branch(&inference, line);
            APPEND(arena, initial, branch);
        }
    }
    collect_products(&inference, NO_PARENT, &final);
    legs->count = 0;
    const char *before = list_branches(&inference, initial, legs);
    legs->initial_count = legs->count;
    return arena_format(arena, "%s > %s", before, list_branches(&inference, final, legs));
}
