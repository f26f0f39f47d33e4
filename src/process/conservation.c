#include "process/conservation.h"

#include <math.h>

/* A basis of the assignments of charges that the vertices so far conserve. */
typedef struct {
    uint32_t **vectors;
    size_t count, length;
} Basis;

static uint32_t sum_over(const uint32_t *charges, const int *particles, int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += charges[particles[i]];
    return (uint32_t)(sum % CHARGE_MODULUS);
}

/* x = a x + b y */
static void mix(size_t length, uint64_t a, uint32_t *x, uint64_t b, const uint32_t *y) {
    for (size_t i = 0; i < length; i++)
        x[i] = (uint32_t)((a * x[i] + b * y[i]) % CHARGE_MODULUS);
}

/* One step of Gaussian elimination: the first vector that the vertex violates cancels the others'
 * violations, and is dropped. */
static void impose(Basis *basis, const Vertex *vertex) {
    const uint32_t *pivot = NULL;
    uint32_t pivot_sum = 0;
    size_t kept = 0;
    for (size_t k = 0; k < basis->count; k++) {
        uint32_t *vector = basis->vectors[k];
        const uint32_t sum = sum_over(vector, vertex->particles, vertex->leg_count);
        if (sum && !pivot) {
            pivot = vector;
            pivot_sum = sum;
            continue;
        }
        if (sum)
            mix(basis->length, pivot_sum, vector, CHARGE_MODULUS - sum, pivot);
        basis->vectors[kept++] = vector;
    }
    basis->count = kept;
}

const uint32_t *conserved_charges(Arena *arena, const Model *model) {
    const size_t count = model->particles.count;
    Basis basis = {NEW(arena, uint32_t *, count), 0, count};
    for (size_t i = 0; i < count; i++) {
        const size_t antiparticle = (size_t)model->particles.items[i].antiparticle;
        if (antiparticle > i) {
            uint32_t *vector = basis.vectors[basis.count++] = NEW(arena, uint32_t, count);
            vector[i] = 1;
            vector[antiparticle] = CHARGE_MODULUS - 1;
        }
    }
    FOR_EACH (vertex, model->vertices)
        impose(&basis, vertex);

    /* Any large multiplier will do: a sum that vanishes by chance only keeps a needless candidate.
     */
    uint32_t *charges = NEW(arena, uint32_t, count);
    for (size_t k = 0; k < basis.count; k++)
        mix(count, 48271, charges, 1, basis.vectors[k]);
    return charges;
}

bool conserves_electric_charge(const Model *model) {
    FOR_EACH (vertex, model->vertices) {
        double charge = 0;
        for (int i = 0; i < vertex->leg_count; i++)
            charge += model->particles.items[vertex->particles[i]].charge;
        if (fabs(charge) > 1e-3)
            return false;
    }
    return true;
}
