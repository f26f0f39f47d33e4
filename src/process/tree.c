#include "process/tree.h"

int tree_final_count(const Tree *tree) {
    int count = 0;
    for (int i = tree->initial_count; i < tree->count; i++)
        count += tree->branches[i].decay ? tree_final_count(tree->branches[i].decay) : 1;
    return count;
}

static bool has_decays(const Tree *tree) {
    for (int i = 0; i < tree->count; i++)
        if (tree->branches[i].decay)
            return true;
    return false;
}

/* Where some of a reaction's particles decay, MadGraph does not look at polarisations. */
static bool are_identical(const Tree *tree, const Branch *a, const Branch *b) {
    if (a->decay || b->decay)
        return a->decay && b->decay && a->decay->likeness == b->decay->likeness;
    return a->leg.particle == b->leg.particle &&
           (a->leg.helicities == b->leg.helicities || has_decays(tree));
}

/* n! for each set of n identical branches, at every level. */
static double symmetry_factor(const Tree *tree) {
    double factor = 1;
    for (int i = tree->initial_count; i < tree->count; i++) {
        int copies = 1;
        for (int j = tree->initial_count; j < i; j++)
            copies += are_identical(tree, &tree->branches[i], &tree->branches[j]);
        factor *= copies * (tree->branches[i].decay ? symmetry_factor(tree->branches[i].decay) : 1);
    }
    return factor;
}

typedef ARRAY(char) Text;

static void append(Arena *arena, Text *text, const char *part) {
    for (; *part; part++)
        APPEND(arena, *text, *part);
}

static void write_name(Arena *arena, Text *text, const Model *model, const Tree *tree) {
    static const char *const polarisations[] = {"",    "{L}", "{0}",  "{L0}",
                                                "{R}", "{T}", "{0R}", "{T0}"};
    for (int i = 0; i < tree->count; i++) {
        const Branch *branch = &tree->branches[i];
        append(arena, text, i == 0 ? "" : i == tree->initial_count ? " > " : " ");
        append(arena, text, model->particles.items[branch->leg.particle].name);
        append(arena, text, polarisations[branch->is_polarised ? branch->leg.helicities : 0]);
    }
    for (int i = 0; i < tree->count; i++) {
        const Tree *decay = tree->branches[i].decay;
        if (decay) {
            append(arena, text, has_decays(decay) ? ", (" : ", ");
            write_name(arena, text, model, decay);
            append(arena, text, has_decays(decay) ? ")" : "");
        }
    }
}

/* Returns the reaction's index. Products take the place of their parent among the legs. */
static int add_reaction(Arena *arena, Subprocess *subprocess, const Tree *tree) {
    const int number = (int)subprocess->reactions.count;
    Reaction reaction = {.selection = tree->selection};
    APPEND(arena, subprocess->reactions, reaction);
    for (int i = number == 0 ? 0 : 1; i < tree->count; i++) {
        const Branch *branch = &tree->branches[i];
        Participant participant = {branch->leg.particle, -1, NO_DECAY};
        if (branch->decay) {
            participant.decay = add_reaction(arena, subprocess, branch->decay);
        } else {
            participant.leg = subprocess->leg_count++;
            subprocess->legs[participant.leg] = branch->leg;
        }
        APPEND(arena, reaction.participants, participant);
    }
    subprocess->reactions.items[number] = reaction;
    return number;
}

Subprocess tree_subprocess(Arena *arena, const Model *model, const Tree *tree) {
    Text name = {0};
    write_name(arena, &name, model, tree);
    APPEND(arena, name, '\0');
    Subprocess subprocess = {.name = name.items,
                             .initial_count = tree->initial_count,
                             .symmetry_factor = symmetry_factor(tree)};
    add_reaction(arena, &subprocess, tree);
    return subprocess;
}
