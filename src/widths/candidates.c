#include "widths/candidates.h"

#include "support/index.h"

#include <stdlib.h>

/* A vertex, read as the decay of one of its legs. */
typedef struct {
    DecayProducts products;
    double strength; /* with every momentum the parent's mass, and every spinor its root */
} Splitting;

typedef ARRAY(Splitting) Splittings;

/* A line of the diagram that is being grown. The first is the parent. */
typedef struct {
    int particle, mother;
    bool is_final;
} Twig;

typedef struct {
    Arena *arena;
    const Point *point;
    const Model *model;
    int parent, bodies;
    double *masses;         /* by particle */
    Splittings *splittings; /* likewise */
    Twig twigs[2 * AMPLANE_MAX_BODIES];
    Index seen;
    DecayCandidates found; /* until the end, an estimate is the sum of the amplitudes' sizes */
} DiagramGrowth;

static double coupling_size(const Point *point, const Coupling *coupling) {
    FOR_EACH (entry, coupling->powers)
        if (entry->power > 0 && point_model(point)->orders.items[entry->order].is_auxiliary)
            return 0;
    double complex sum = 0;
    FOR_EACH (part, coupling->parts)
        sum += part->constant * point_factor(point, part->factor) *
               pow(4 * M_PI * point_alpha_s(point), part->gs_power / 2.0);
    return cabs(sum);
}

/* One that cannot be expressed counts, so that a decay which needs it is refused. */
static double structure_size(const Structure *structure, double momentum) {
    double largest = structure->monomials.count ? 0 : 1;
    FOR_EACH (monomial, structure->monomials) {
        double size = cabs(monomial->coefficient);
        FOR_EACH (symbol, monomial->symbols)
            size *= symbol->kind == SYMBOL_MOMENTUM ? momentum : 1;
        largest = fmax(largest, size);
    }
    return largest;
}

static double vertex_strength(const DiagramGrowth *growth, const Vertex *vertex) {
    const Model *model = growth->model;
    const double mass = growth->masses[growth->parent];
    double strength = 0;
    FOR_EACH (term, vertex->terms)
        strength += coupling_size(growth->point, &model->couplings.items[term->coupling]) *
                    structure_size(&model->lorentz.items[term->lorentz], mass);
    for (int leg = 0; leg < vertex->leg_count; leg++)
        if (model->particles.items[vertex->particles[leg]].spin % 2 == 0)
            strength *= sqrt(mass);
    return isnan(strength) ? INFINITY : strength;
}

static void list_splittings(DiagramGrowth *growth) {
    FOR_EACH (vertex, growth->model->vertices) {
        if (vertex->leg_count < 3 || vertex->leg_count > growth->bodies + 1)
            continue;
        const double strength = vertex_strength(growth, vertex);
        for (int slot = 0; strength > 0 && slot < vertex->leg_count; slot++) {
            Splitting splitting = {.strength = strength};
            bool is_repeated = false;
            for (int leg = 0; leg < vertex->leg_count; leg++) {
                is_repeated |= leg < slot && vertex->particles[leg] == vertex->particles[slot];
                if (leg != slot)
                    splitting.products.items[splitting.products.count++] = vertex->particles[leg];
            }
            const int incoming =
                growth->model->particles.items[vertex->particles[slot]].antiparticle;
            if (!is_repeated && growth->masses[incoming] > 0)
                APPEND(growth->arena, growth->splittings[incoming], splitting);
        }
    }
}

static void insert_product(const DiagramGrowth *growth, DecayProducts *products, int particle) {
    const double mass = growth->masses[particle];
    int at = products->count++;
    for (; at > 0; at--) {
        const int other = products->items[at - 1];
        if (growth->masses[other] != mass ? growth->masses[other] > mass : other < particle)
            break;
        products->items[at] = other;
    }
    products->items[at] = particle;
}

/* Each propagator's square is averaged over the range of its s. */
static void add_diagram(DiagramGrowth *growth, int count, double strength, double final_mass) {
    const double mass = growth->masses[growth->parent];
    double below[COUNT_OF(growth->twigs)] = {0};
    DecayProducts products = {0};
    for (int k = count - 1; k > 0; k--) {
        const Twig twig = growth->twigs[k];
        const double own = growth->masses[twig.particle], others = final_mass - below[k];
        below[twig.mother] += twig.is_final ? own : below[k];
        if (twig.is_final) {
            insert_product(growth, &products, twig.particle);
            continue;
        }
        if (!is_virtual(growth->point, growth->parent, twig.particle, others))
            return;
        strength /= sqrt((own + others - mass) * (own - others + mass) * (own - below[k]) *
                         (own + below[k]));
        if (growth->model->particles.items[twig.particle].spin % 2 == 0)
            strength *= 1 + own / mass;
    }
    bool is_new;
    const int at = index_insert(growth->arena, &growth->seen, &products, sizeof products, &is_new);
    if (is_new)
        APPEND(growth->arena, growth->found, (DecayCandidate){products, 0});
    growth->found.items[at].estimate += strength;
}

/* Twig number `next` of `count` either ends or splits. `spare` more bodies are still needed. */
static void grow(DiagramGrowth *growth, int next, int count, int spare, double strength,
                 double final_mass) {
    if (next == count) {
        if (spare == 0)
            add_diagram(growth, count, strength, final_mass);
        return;
    }
    Twig *twig = &growth->twigs[next];
    const double with_it = final_mass + growth->masses[twig->particle];
    twig->is_final = true;
    if (with_it < growth->masses[growth->parent])
        grow(growth, next + 1, count, spare, strength, with_it);
    twig->is_final = false;
    if (spare == 0)
        return;
    FOR_EACH (splitting, growth->splittings[twig->particle]) {
        const int bodies = splitting->products.count;
        if (bodies - 1 > spare)
            continue;
        for (int k = 0; k < bodies; k++)
            growth->twigs[count + k] = (Twig){splitting->products.items[k], next, false};
        grow(growth, next + 1, count + bodies, spare - (bodies - 1), strength * splitting->strength,
             final_mass);
    }
}

/* Γ = |M|² Φ / 2M. Φ is that of massless bodies, and falls as that of slow ones at threshold. */
static double width_of_amplitude(const DiagramGrowth *growth, DecayProducts products,
                                 double amplitude) {
    const double mass = growth->masses[growth->parent];
    const int n = products.count;
    double released = mass;
    for (int k = 0; k < n; k++)
        released -= growth->masses[products.items[k]];
    double square = amplitude * amplitude;
    for (int k = 0; k < n; k++) {
        const Particle *product = &growth->model->particles.items[products.items[k]];
        const double own = growth->masses[products.items[k]];
        const int longitudinal_indices = own > 0 ? (product->spin - 1) / 2 : 0;
        square *= sqrt(abs(product->colour));
        for (int index = 0; index < longitudinal_indices; index++)
            square *= 1 + pow(released / own, 2);
    }
    const double volume =
        pow(mass, 2 * n - 4) / (2 * pow(4 * M_PI, 2 * n - 3) * tgamma(n) * tgamma(n - 1));
    return square * volume * pow(fmin(1, 2 * released / mass), (3 * n - 5) / 2.0) / (2 * mass);
}

static int compare_estimates(const void *first, const void *second) {
    const DecayCandidate *a = first, *b = second;
    if (a->estimate != b->estimate)
        return a->estimate > b->estimate ? -1 : 1;
    int k = 0;
    while (k + 1 < a->products.count && a->products.items[k] == b->products.items[k])
        k++;
    return a->products.items[k] - b->products.items[k];
}

DecayCandidates candidates_find(Arena *arena, const Point *point, int parent, int bodies) {
    const Model *model = point_model(point);
    DiagramGrowth growth = {arena,
                            point,
                            model,
                            parent,
                            bodies,
                            .masses = NEW(arena, double, model->particles.count),
                            .splittings = NEW(arena, Splittings, model->particles.count),
                            .twigs = {{.particle = parent}}};
    for (int k = 0; (size_t)k < model->particles.count; k++)
        growth.masses[k] = particle_mass(point, k);
    list_splittings(&growth);
    grow(&growth, 0, 1, bodies - 1, 1, 0);
    FOR_EACH (candidate, growth.found)
        candidate->estimate = width_of_amplitude(&growth, candidate->products, candidate->estimate);
    if (growth.found.count)
        qsort(growth.found.items, growth.found.count, sizeof(DecayCandidate), compare_estimates);
    return growth.found;
}
