/* A diagram's hash is the product of an odd number for each line and vertex, so it does not depend
 * on where the recursion has met. Sums of such products follow the recursion too. */
#include "diagrams/overlap.h"

#include "support/mix.h"

#include <stdlib.h>

typedef struct {
    uint64_t sum;
    double count;
    ARRAY(uint64_t) each; /* unless there are too many */
} Hashes;

typedef struct {
    Arena *arena;
    const Model *model;
    const Subprocess *subprocess;
    Hashes *lines;
} Hasher;

static void add_one(Arena *arena, Hashes *sum, uint64_t hash) {
    sum->sum += hash | 1;
    sum->count++;
    APPEND(arena, sum->each, hash | 1);
}

static void add_product(Arena *arena, Hashes *sum, Hashes a, Hashes b) {
    sum->sum += a.sum * b.sum;
    sum->count += a.count * b.count;
    if (sum->count <= MAX_COMPARED_DIAGRAMS)
        FOR_EACH (x, a.each)
            FOR_EACH (y, b.each)
                APPEND(arena, sum->each, *x * *y);
}

static uint64_t hash_of_legs(const Hasher *h, unsigned legs) {
    uint64_t sum = 0;
    for (int k = 0; k < h->subprocess->leg_count; k++) {
        const Leg leg = h->subprocess->legs[k];
        if (legs >> k & 1)
            sum += mix(2 * (uint64_t)leg.particle + (k < h->subprocess->initial_count),
                       leg.helicities);
    }
    return sum;
}

/* The same from either end. */
static uint64_t hash_of_line(const Hasher *h, unsigned legs, int particle) {
    return mix(hash_of_legs(h, legs), (uint64_t)particle) +
           mix(hash_of_legs(h, ~legs), (uint64_t)h->model->particles.items[particle].antiparticle);
}

/* One for each set of coupling orders, since a process keeps or drops such terms together. */
static Hashes hash_vertex(const Hasher *h, const Join *join) {
    Hashes result = {0};
    FOR_EACH (term, join->terms) {
        const int coupling = h->model->vertices.items[join->vertex].terms.items[*term].coupling;
        uint64_t hash = mix(0, (uint64_t)join->vertex);
        FOR_EACH (power, h->model->couplings.items[coupling].powers)
            hash += mix((uint64_t)power->order + 1, (uint64_t)power->power);
        bool is_new = true;
        FOR_EACH (known, result.each)
            is_new &= *known != (hash | 1);
        if (is_new)
            add_one(h->arena, &result, hash);
    }
    return result;
}

static Hashes hash_subdiagrams(const Hasher *h, const Line *line) {
    Hashes own = {0}, sum = {0};
    add_one(h->arena, &own,
            line->kind == LINE_PROPAGATED ? mix(hash_of_line(h, line->legs, line->particle),
                                                2 * (uint64_t)line->helicities + line->is_vetoed)
                                          : 1);
    FOR_EACH (join, line->joins) {
        Hashes product = hash_vertex(h, join);
        for (int slot = 0; slot < h->model->vertices.items[join->vertex].leg_count; slot++) {
            if (join->lines[slot] == OPEN_SLOT)
                continue;
            const Hashes before = product;
            product = (Hashes){0};
            add_product(h->arena, &product, before, h->lines[join->lines[slot]]);
        }
        add_product(h->arena, &sum, product, own);
    }
    return line->kind == LINE_EXTERNAL ? own : sum;
}

static int compare_hashes(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

Fingerprint fingerprint_of(Arena *arena, const Model *model, const Diagrams *diagrams,
                           InternalLines propagators) {
    const Hasher h = {arena, model, diagrams->subprocess,
                      NEW(arena, Hashes, diagrams->lines.count)};
    for (size_t k = 0; k < diagrams->lines.count; k++)
        h.lines[k] = hash_subdiagrams(&h, &diagrams->lines.items[k]);
    uint64_t chain = 1; /* a decay chain is another process than its diagrams among others */
    FOR_EACH (line, propagators)
        chain *= line->is_required ? hash_of_line(&h, line->legs, line->particle) | 1 : 1;

    const int classes = diagrams->class_count;
    uint64_t *sums = NEW(arena, uint64_t, classes);
    Hashes all = {0};
    FOR_EACH (closing, diagrams->closings) {
        const Hashes a = h.lines[closing->amputated], b = h.lines[closing->line];
        sums[closing->order_class] += chain * a.sum * b.sum;
        add_product(arena, &all, a, b);
    }
    Fingerprint result = {.keeps_all_products = true};
    for (int k = 0; k < classes * classes; k++) {
        result.square += diagrams->products[k] ? sums[k / classes] * sums[k % classes] : 0;
        result.keeps_all_products &= diagrams->products[k];
    }
    if (all.count > MAX_COMPARED_DIAGRAMS)
        return result;
    FOR_EACH (hash, all.each)
        APPEND(arena, result.diagrams, chain * *hash);
    qsort(result.diagrams.items, result.diagrams.count, sizeof(uint64_t), compare_hashes);
    return result;
}

bool share_a_diagram(const Fingerprint *a, const Fingerprint *b) {
    if (!a->keeps_all_products || !b->keeps_all_products || !b->diagrams.count)
        return false;
    FOR_EACH (hash, a->diagrams)
        if (bsearch(hash, b->diagrams.items, b->diagrams.count, sizeof *hash, compare_hashes))
            return true;
    return false;
}
