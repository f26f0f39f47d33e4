#include "process/expand.h"

#include "process/conservation.h"
#include "process/tree.h"
#include "support/index.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TREES = 100000, MAX_STEPS = 20000000 };

typedef ARRAY(const Tree *) Trees;

/* What the patterns of one line share. */
typedef struct {
    LabelExpander *expander;
    Index identities;
    ARRAY(const Selection *) selections; /* one of each kind */
} LineExpansion;

/* The expansion of one pattern. */
typedef struct {
    LineExpansion *line;
    const Pattern *pattern;
    bool is_decay;
    int selection_number;
    Trees *decays; /* for each of the pattern's */
    bool *decay_is_used;
    int twin[MAX_LEGS]; /* the last equal slot before each, on its side, or -1 */
    size_t choice[MAX_LEGS];
    Tree tree;                                             /* being filled in */
    bool conserves_electric_charge, conserves_all_charges; /* for some choice */
    Index found;
    Trees results;
} PatternExpansion;

static const Particle *particle_of(const PatternExpansion *search, int branch) {
    return &search->line->expander->model->particles
                .items[search->tree.branches[branch].leg.particle];
}

static void count_steps(LabelExpander *expander, double count) {
    expander->steps += count;
    if (expander->steps > MAX_STEPS)
        fail_in_line(expander->line, AMPLANE_ERROR_LIMIT,
                     "the labels give more than the limit of %d combinations", MAX_STEPS);
}

static void count_tree(LabelExpander *expander) {
    if (++expander->trees > MAX_TREES)
        fail_in_line(expander->line, AMPLANE_ERROR_LIMIT,
                     "the labels give more than the limit of %d subprocesses", MAX_TREES);
}

static bool same_set(IntArray a, IntArray b) {
    return a.count == b.count && (!a.count || memcmp(a.items, b.items, a.count * sizeof(int)) == 0);
}

static bool same_selection(const Selection *a, const Selection *b) {
    bool same = same_set(a->forbidden, b->forbidden) &&
                same_set(a->forbidden_s_channel, b->forbidden_s_channel) &&
                same_set(a->forbidden_on_shell, b->forbidden_on_shell) &&
                a->required_s_channel.count == b->required_s_channel.count &&
                a->constraints.count == b->constraints.count;
    for (size_t i = 0; same && i < a->required_s_channel.count; i++)
        same = same_set(a->required_s_channel.items[i], b->required_s_channel.items[i]);
    for (size_t i = 0; same && i < a->constraints.count; i++) {
        const Constraint x = a->constraints.items[i], y = b->constraints.items[i];
        same = x.order == y.order && x.comparison == y.comparison && x.value == y.value &&
               x.squared == y.squared;
    }
    return same;
}

static int number_selection(LineExpansion *line, const Selection *selection) {
    for (size_t i = 0; i < line->selections.count; i++)
        if (same_selection(selection, line->selections.items[i]))
            return (int)i;
    APPEND(line->expander->arena, line->selections, selection);
    return (int)line->selections.count - 1;
}

static int compare_integers(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

/* A two-body decay is one vertex, whatever selection is written with it. */
static int identify(PatternExpansion *search) {
    const Tree *tree = &search->tree;
    int key[2 + MAX_LEGS] = {tree->initial_count, tree->count == 3 ? 0 : search->selection_number};
    int *branches = key + 2;
    for (int i = 0; i < tree->count; i++) {
        const TreeBranch *branch = &tree->branches[i];
        branches[i] =
            HELICITY_SETS * (branch->decay ? -1 - branch->decay->identity : branch->leg.particle) +
            (int)branch_polarisation(search->line->expander->model, branch);
    }
    qsort(branches, (size_t)tree->initial_count, sizeof(int), compare_integers);
    qsort(branches + tree->initial_count, (size_t)(tree->count - tree->initial_count), sizeof(int),
          compare_integers);
    return index_insert(search->line->expander->arena, &search->line->identities, key,
                        (size_t)(2 + tree->count) * sizeof(int), NULL);
}

static void add_result(PatternExpansion *search) {
    LabelExpander *expander = search->line->expander;
    Tree *tree = &search->tree;
    count_tree(expander);
    const int leg_count = tree->initial_count + tree_final_count(tree);
    if (leg_count > MAX_LEGS)
        fail_in_line(expander->line, AMPLANE_ERROR_LIMIT, "more than the limit of %d legs",
                     MAX_LEGS);
    bool is_new;
    tree->identity = identify(search);
    index_insert(expander->arena, &search->found, &tree->identity, sizeof(int), &is_new);
    if (is_new)
        APPEND(expander->arena, search->results, COPY(expander->arena, tree, 1));
}

/* --- Decays --- */

static int parent_of(const Tree *decay) {
    return decay->branches[0].leg.particle;
}

static bool can_decay(const PatternExpansion *search, size_t decay, int branch) {
    FOR_EACH (option, search->decays[decay]) {
        count_steps(search->line->expander, 1);
        if (parent_of(*option) == search->tree.branches[branch].leg.particle)
            return true;
    }
    return false;
}

/* MadGraph's rule: if there are as many decays as particles that decay, each particle takes the
 * first one left that fits it. Otherwise each takes any. Gives one bit a decay for each branch. */
static void assign_decays(const PatternExpansion *search, uint64_t *allowed) {
    const size_t decay_count = search->pattern->decays.count;
    uint64_t own[MAX_LEGS] = {0}, taken = 0;
    bool is_one_to_one = true;
    for (int i = search->tree.initial_count; i < search->tree.count; i++) {
        for (size_t k = 0; k < decay_count; k++)
            allowed[i] |= (uint64_t)can_decay(search, k, i) << k;
        const uint64_t left = allowed[i] & ~taken;
        own[i] = left & (0 - left);
        taken |= own[i];
        is_one_to_one &= !allowed[i] || own[i];
    }
    if (is_one_to_one && (size_t)__builtin_popcountll(taken) == decay_count)
        memcpy(allowed, own, sizeof own);
}

static void choose_decays(PatternExpansion *search, const uint64_t *allowed, int position) {
    if (position == search->tree.count) {
        add_result(search);
        return;
    }
    TreeBranch *branch = &search->tree.branches[position];
    if (!allowed[position] && branch->polarisation & HELICITY_AUXILIARY)
        fail_in_line(search->line->expander->line, AMPLANE_ERROR_INPUT,
                     "%s does not decay, so it has no polarisation {A}",
                     particle_of(search, position)->name);
    if (!allowed[position])
        choose_decays(search, allowed, position + 1);
    for (size_t k = 0; k < search->pattern->decays.count; k++) {
        if (!(allowed[position] >> k & 1))
            continue;
        search->decay_is_used[k] = true;
        FOR_EACH (option, search->decays[k]) {
            count_steps(search->line->expander, 1);
            branch->decay = *option;
            if (parent_of(*option) == branch->leg.particle)
                choose_decays(search, allowed, position + 1);
        }
    }
    branch->decay = NULL;
}

/* --- Labels --- */

/* Of the reaction alone: no decay of a product is assigned yet. */
static bool may_have_diagram(const PatternExpansion *search) {
    const LabelExpander *expander = search->line->expander;
    if (!search->is_decay || !expander->test.has_diagram)
        return true;
    const Subprocess decay = tree_subprocess(expander->arena, expander->model, &search->tree);
    return expander->test.has_diagram(expander->test.context, &decay);
}

/* Equal slots take their particles in order, which leaves out mere permutations. */
static void choose_particles(PatternExpansion *search, int position, uint64_t charge,
                             double electric_charge) {
    LabelExpander *expander = search->line->expander;
    if (position == search->tree.count) {
        search->conserves_electric_charge |= fabs(electric_charge) < 1e-3;
        if (charge % CHARGE_MODULUS)
            return;
        search->conserves_all_charges = true;
        if (may_have_diagram(search)) {
            uint64_t allowed[MAX_LEGS] = {0};
            assign_decays(search, allowed);
            choose_decays(search, allowed, 0);
        } else {
            count_tree(expander);
        }
        return;
    }
    const Slot *slot = &search->pattern->slots.items[position];
    const int twin = search->twin[position];
    for (size_t i = twin < 0 ? 0 : search->choice[twin]; i < slot->particles.count; i++) {
        const int number = slot->particles.items[i];
        const Particle *particle = &expander->model->particles.items[number];
        const unsigned all = all_helicities(particle);
        const unsigned helicities = slot->helicities ? slot->helicities & all : all;
        search->choice[position] = i;
        search->tree.branches[position] =
            (TreeBranch){{number, helicities}, slot->helicities, NULL};
        const int outgoing =
            position < search->tree.initial_count ? particle->antiparticle : number;
        choose_particles(search, position + 1, charge + expander->charges[outgoing],
                         electric_charge + expander->model->particles.items[outgoing].charge);
    }
}

static void find_twins(PatternExpansion *search) {
    const Slot *slots = search->pattern->slots.items;
    const int initial_count = search->tree.initial_count;
    for (int i = 0; i < search->tree.count; i++) {
        search->twin[i] = -1;
        for (int j = i < initial_count ? 0 : initial_count; j < i; j++)
            if (slots[i].helicities == slots[j].helicities &&
                same_set(slots[i].particles, slots[j].particles))
                search->twin[i] = j;
    }
}

/* k equal slots of n particles give n (n + 1) ... (n + k - 1) / k! combinations. */
static double count_combinations(const PatternExpansion *search) {
    double count = 1;
    for (int i = 0; i < search->tree.count; i++) {
        int earlier = 0;
        for (int j = search->twin[i]; j >= 0; j = search->twin[j])
            earlier++;
        count *=
            ((double)search->pattern->slots.items[i].particles.count + earlier) / (earlier + 1);
    }
    return count;
}

static const char *charge_text(Arena *arena, double charge) {
    const double thirds = rint(3 * charge);
    if (fabs(3 * charge - thirds) > 1e-3)
        return arena_format(arena, "%g", charge);
    return fmod(thirds, 3) == 0 ? arena_format(arena, "%g", thirds / 3 + 0)
                                : arena_format(arena, "%g/3", thirds);
}

static _Noreturn void fail_without_result(const PatternExpansion *search) {
    const LabelExpander *expander = search->line->expander;
    const char *subject = search->is_decay ? arena_format(expander->arena, "the decay of %s",
                                                          particle_of(search, 0)->name)
                                           : "it";
    if (search->conserves_all_charges)
        fail_in_line(expander->line, AMPLANE_ERROR_INPUT, "%s has no tree diagram in the model %s",
                     subject, expander->model->name);
    if (search->conserves_electric_charge || !conserves_electric_charge(expander->model))
        fail_in_line(expander->line, AMPLANE_ERROR_INPUT,
                     "%s has no diagram: it changes a flavour, lepton or baryon number, or another "
                     "charge, that all vertices of %s conserve",
                     subject, expander->model->name);
    double charges[2] = {0, 0};
    for (int i = 0; i < search->tree.count; i++) {
        if (search->pattern->slots.items[i].particles.count > 1)
            fail_in_line(expander->line, AMPLANE_ERROR_INPUT,
                         "%s does not conserve electric charge, whatever its labels stand for",
                         subject);
        charges[i >= search->tree.initial_count] += particle_of(search, i)->charge;
    }
    fail_in_line(expander->line, AMPLANE_ERROR_INPUT,
                 "%s does not conserve electric charge: %s before, %s after", subject,
                 charge_text(expander->arena, charges[0]),
                 charge_text(expander->arena, charges[1]));
}

static Trees expand(LineExpansion *line, const Pattern *pattern, bool is_decay) {
    LabelExpander *expander = line->expander;
    const size_t decay_count = pattern->decays.count;
    PatternExpansion search = {.line = line,
                               .pattern = pattern,
                               .is_decay = is_decay,
                               .selection_number = number_selection(line, &pattern->selection),
                               .decays = NEW(expander->arena, Trees, decay_count),
                               .decay_is_used = NEW(expander->arena, bool, decay_count),
                               .tree = {.selection = &pattern->selection,
                                        .count = (int)pattern->slots.count,
                                        .initial_count = (int)pattern->initial_count}};
    for (size_t k = 0; k < decay_count; k++)
        search.decays[k] = expand(line, pattern->decays.items[k], true);
    find_twins(&search);
    count_steps(expander, count_combinations(&search));
    choose_particles(&search, 0, 0, 0);
    if (!search.results.count)
        fail_without_result(&search);
    for (size_t k = 0; k < decay_count; k++)
        if (!search.decay_is_used[k])
            fail_in_line(
                expander->line, AMPLANE_ERROR_INPUT,
                "there is a decay of %s, but no such final particle; a decay of a decay "
                "product goes in parentheses, as in (t > b w+, w+ > e+ ve)",
                expander->model->particles.items[parent_of(search.decays[k].items[0])].name);
    return search.results;
}

static bool has_mirror(const Pattern *pattern, const Subprocess *subprocess) {
    const Slot *slots = pattern->slots.items;
    const Leg *legs = subprocess->legs;
    return subprocess->initial_count == 2 && legs[0].particle != legs[1].particle &&
           slots[0].helicities == slots[1].helicities &&
           position_in(slots[0].particles, legs[1].particle) >= 0 &&
           position_in(slots[1].particles, legs[0].particle) >= 0;
}

void expand_line(LabelExpander *expander, const Pattern *pattern, ProcessLine *line) {
    expander->line = line->text;
    const Trees trees = expand(&(LineExpansion){.expander = expander}, pattern, false);
    /* MadGraph would take the leading order from whichever subprocess it meets first. */
    FOR_EACH (constraint, pattern->selection.constraints)
        if (constraint->squared && constraint->value < 0 && trees.count > 1)
            fail_in_line(line->text, AMPLANE_ERROR_UNSUPPORTED,
                         "a negative squared order counts from the leading one, which can differ "
                         "among the subprocesses: give the order itself");
    FOR_EACH (tree, trees) {
        Subprocess subprocess = tree_subprocess(expander->arena, expander->model, *tree);
        subprocess.chain_constraints = pattern->chain_constraints;
        subprocess.has_mirror = has_mirror(pattern, &subprocess);
        APPEND(expander->arena, line->candidates, subprocess);
    }
}
