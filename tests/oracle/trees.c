#include "trees.h"

#include "sparse.h"

typedef struct {
    const Question *question;
    const Model *model;
    Branches **known; /* [legs][particle] */
    int branch_count, most;
} Grower;

bool terms_are_alike(const Model *model, const VertexTerm *a, const VertexTerm *b) {
    for (int order = 0; order < (int)model->orders.count; order++)
        if (coupling_power(&model->couplings.items[a->coupling], order) !=
            coupling_power(&model->couplings.items[b->coupling], order))
            return false;
    return a->colour == b->colour;
}

int outgoing_particle(const Question *question, int leg) {
    int particle = question->legs[leg].particle;
    return leg < question->initial_count ? question->model->particles.items[particle].antiparticle
                                         : particle;
}

static void add_branch(Grower *grower, Branch branch, Branches *found) {
    branch.number = grower->branch_count++;
    const Branch *copy = COPY(&oracle_memory, &branch, 1);
    APPEND(&oracle_memory, *found, copy);
}

static void add_each_term(Grower *grower, Branch branch, Branches *found) {
    FOR_EACH (term, branch.vertex->terms) {
        branch.term = branch.vertex->terms.items;
        while (!terms_are_alike(grower->model, branch.term, term))
            branch.term++;
        if (branch.term == term)
            add_branch(grower, branch, found);
    }
}

/* A vertex is already symmetric in its identical particles, so only one order of theirs counts. */
static bool is_in_order(const Branch *branch, int position, LegBits legs) {
    const int *particles = branch->vertex->particles;
    for (int k = 0; k < position; k++)
        if (particles[k] == particles[position] && branch->beyond[k] &&
            branch->beyond[k]->legs > legs)
            return false;
    return true;
}

static Branches branches_of(Grower *grower, int particle, LegBits legs);

/* Shares out `left` among the vertex's legs from `position` on, other than `entry`. */
static void attach(Grower *grower, Branch branch, int entry, int position, LegBits left,
                   Branches *found) {
    if (position == entry)
        position++;
    if (position == branch.vertex->leg_count) {
        if (!left)
            add_each_term(grower, branch, found);
        return;
    }
    for (LegBits legs = left; legs; legs = (legs - 1) & left) {
        if (legs == branch.legs || !is_in_order(&branch, position, legs))
            continue;
        const Branches choices = branches_of(grower, branch.vertex->particles[position], legs);
        for (size_t k = 0; k < choices.count && grower->branch_count <= grower->most; k++) {
            branch.beyond[position] = choices.items[k];
            attach(grower, branch, entry, position + 1, left & ~legs, found);
        }
    }
}

/* Every way in which a particle becomes these external legs. */
static Branches branches_of(Grower *grower, int particle, LegBits legs) {
    const Model *model = grower->model;
    Branches **known = &grower->known[legs * model->particles.count + (size_t)particle];
    if (*known)
        return **known;
    Branches *found = *known = NEW(&oracle_memory, Branches, 1);
    Branch branch = {.particle = particle, .legs = legs};
    if (__builtin_popcount(legs) == 1) {
        if (particle == outgoing_particle(grower->question, __builtin_ctz(legs)))
            add_branch(grower, branch, found);
        return *found;
    }
    const int entering = model->particles.items[particle].antiparticle;
    FOR_EACH (vertex, model->vertices) {
        int entry = 0;
        while (entry < vertex->leg_count && vertex->particles[entry] != entering)
            entry++;
        branch.vertex = vertex;
        if (entry < vertex->leg_count)
            attach(grower, branch, entry, 0, legs, found);
    }
    return *found;
}

bool trees_grow(const Question *question, int most, Forest *forest) {
    const Model *model = question->model;
    Grower grower = {question, model,
                     NEW(&oracle_memory, Branches *, model->particles.count << question->leg_count),
                     0, most};
    const int root = model->particles.items[outgoing_particle(question, 0)].antiparticle;
    forest->trees = branches_of(&grower, root, (1u << question->leg_count) - 2);
    forest->branch_count = grower.branch_count;
    return grower.branch_count <= most;
}
