#include "process/tree.h"

#include "process/syntax.h"
#include "text/text.h"

unsigned branch_polarisation(const Model *model, const TreeBranch *branch) {
    const Particle *particle = &model->particles.items[branch->leg.particle];
    const unsigned all =
        branch->decay ? all_resonant_helicities(particle) : all_helicities(particle);
    return (branch->polarisation & all) == all ? 0 : branch->polarisation & all;
}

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

static bool are_identical(const Model *model, const TreeBranch *a, const TreeBranch *b) {
    return a->leg.particle == b->leg.particle &&
           branch_polarisation(model, a) == branch_polarisation(model, b) &&
           (!a->decay || a->decay->identity == b->decay->identity);
}

/* n! for each set of n identical branches, at every level. */
static double symmetry_factor(const Model *model, const Tree *tree) {
    double factor = 1;
    for (int i = tree->initial_count; i < tree->count; i++) {
        int copies = 1;
        for (int j = tree->initial_count; j < i; j++)
            copies += are_identical(model, &tree->branches[i], &tree->branches[j]);
        factor *= copies *
                  (tree->branches[i].decay ? symmetry_factor(model, tree->branches[i].decay) : 1);
    }
    return factor;
}

static void write_polarisation(Arena *arena, Text *text, int spin, unsigned helicities) {
    static const char *const letters[] = {"", "L", "0", "L0", "R", "T", "0R", "T0"};
    if (spin <= 3) {
        text_format(arena, text, "{%s%s}", letters[helicities / HELICITY_MINUS % 8],
                    helicities & HELICITY_AUXILIARY ? "A" : "");
        return;
    }
    text_format(arena, text, "{%s", helicities & HELICITY_ZERO ? "0" : "");
    for (int helicity = -LARGEST_HELICITY; helicity <= LARGEST_HELICITY; helicity++)
        if (helicity && helicities & helicity_bit(helicity))
            text_format(arena, text, "%+d", helicity);
    text_format(arena, text, "}");
}

static void write_name(Arena *arena, Text *text, const Model *model, const Tree *tree) {
    for (int i = 0; i < tree->count; i++) {
        const TreeBranch *branch = &tree->branches[i];
        text_format(arena, text, "%s%s",
                    i == 0                     ? ""
                    : i == tree->initial_count ? " > "
                                               : " ",
                    model->particles.items[branch->leg.particle].name);
        const unsigned polarisation = branch_polarisation(model, branch);
        if (polarisation)
            write_polarisation(arena, text, model->particles.items[branch->leg.particle].spin,
                               polarisation);
    }
    for (int i = 0; i < tree->count; i++) {
        const Tree *decay = tree->branches[i].decay;
        if (decay) {
            text_format(arena, text, ", %s", has_decays(decay) ? "(" : "");
            write_name(arena, text, model, decay);
            text_format(arena, text, "%s", has_decays(decay) ? ")" : "");
        }
    }
}

/* Returns the reaction's index. Products take the place of their parent among the legs. */
static int add_reaction(Arena *arena, const Model *model, Subprocess *subprocess,
                        const Tree *tree) {
    const int number = (int)subprocess->reactions.count;
    Reaction reaction = {.selection = tree->selection};
    APPEND(arena, subprocess->reactions, reaction);
    for (int i = number == 0 ? 0 : 1; i < tree->count; i++) {
        const TreeBranch *branch = &tree->branches[i];
        Participant participant = {branch->leg.particle, -1, NO_DECAY, 0};
        if (branch->decay) {
            participant.decay = add_reaction(arena, model, subprocess, branch->decay);
            participant.helicities = branch_polarisation(model, branch);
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
    Subprocess subprocess = {.name = name.items,
                             .initial_count = tree->initial_count,
                             .symmetry_factor = symmetry_factor(model, tree)};
    add_reaction(arena, model, &subprocess, tree);
    return subprocess;
}
