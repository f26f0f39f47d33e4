#include "random_process.h"

#include "random_structure.h"

enum { MOST_RANDOM_LEGS = 7 };

/* All are outgoing. */
typedef struct {
    int count, particles[MOST_RANDOM_LEGS + MAX_VERTEX_LEGS];
} Outgoing;

static const Particle *particle_of(const Point *point, int particle) {
    return &point_model(point)->particles.items[particle];
}

static double mass_of_particle(const Point *point, int particle) {
    return fabs(point_parameter(point, particle_of(point, particle)->mass));
}

static const Vertex *random_vertex(const Point *point) {
    const Model *model = point_model(point);
    return &model->vertices.items[random_below((int)model->vertices.count)];
}

/* What the particle becomes at a random vertex; nothing if that vertex does not take it. */
static Outgoing try_splitting(const Point *point, int particle) {
    const Vertex *vertex = random_vertex(point);
    const int entry = random_below(vertex->leg_count);
    Outgoing products = {0};
    for (int leg = 0; leg < vertex->leg_count; leg++)
        if (leg != entry && vertex->particles[entry] == particle_of(point, particle)->antiparticle)
            products.particles[products.count++] = vertex->particles[leg];
    return products;
}

static Outgoing random_tree(const Point *point, int wanted) {
    const Vertex *first = random_vertex(point);
    Outgoing legs = {.count = first->leg_count};
    memcpy(legs.particles, first->particles, sizeof first->particles);
    for (int tries = 0; tries < 200 && legs.count < wanted; tries++) {
        shuffle_numbers(legs.particles, legs.count);
        Outgoing products = try_splitting(point, legs.particles[legs.count - 1]);
        if (!products.count || legs.count - 1 + products.count > wanted)
            continue;
        legs.count--;
        for (int k = 0; k < products.count; k++)
            legs.particles[legs.count++] = products.particles[k];
    }
    shuffle_numbers(legs.particles, legs.count);
    return legs;
}

/* Moves a leg that can decay to the others to the front. */
static bool find_parent(const Point *point, Outgoing *legs) {
    double sum = 0;
    for (int k = 0; k < legs->count; k++)
        sum += mass_of_particle(point, legs->particles[k]);
    for (int k = 0; k < legs->count; k++) {
        const int particle = legs->particles[k];
        if (mass_of_particle(point, particle) > 0.55 * sum) {
            legs->particles[k] = legs->particles[0];
            legs->particles[0] = particle;
            return true;
        }
    }
    return false;
}

static const char *random_name(const Point *point) {
    return particle_of(point, random_below((int)point_model(point)->particles.count))->name;
}

static const char *random_polarisation(const Point *point, int particle) {
    static const char *const choices[] = {"{L}", "{R}", "{T}", "{0}", "{0R}"};
    const int spin = particle_of(point, particle)->spin;
    static const char *const higher[2][4] = {{"{-3}", "{+3}", "{-1+3}", "{+1}"},
                                             {"{-2}", "{+2}", "{0+1}", "{-1-2}"}};
    if (spin > 3)
        return higher[spin - 4][random_below(mass_of_particle(point, particle) ? 4 : 2)];
    return spin == 1
               ? ""
               : choices[random_below(spin == 3 && mass_of_particle(point, particle) ? 5 : 2)];
}

static const char *random_orders(bool can_square) {
    static const char *const plain[] = {"A<=99", "A<=99", "A<=99", "A<=2",        "B=1",
                                        "B==1",  "A>1",   "C=0",   "WEIGHTED<=5", ""};
    static const char *const squared[] = {"B^2==1", "A^2<=3", "C^2==2", "B^2>1 A<=2",
                                          "A^2==3 B^2<=2"};
    return can_square && chance(0.15) ? squared[random_below(COUNT_OF(squared))]
                                      : plain[random_below(COUNT_OF(plain))];
}

static const char *random_decay(const Point *point, int particle) {
    for (int tries = 0; tries < 50; tries++) {
        Outgoing products = try_splitting(point, particle);
        if (products.count != 2)
            continue;
        return format(", %s > %s %s", particle_of(point, particle)->name,
                      particle_of(point, products.particles[0])->name,
                      particle_of(point, products.particles[1])->name);
    }
    return "";
}

const char *random_process(const Point *point) {
    if (!point_model(point)->vertices.count)
        return NULL;
    Outgoing legs = random_tree(point, (int[]){3, 4, 4, 4, 5, 5, 5, 6, 6, 7}[random_below(10)]);
    const int initial = (legs.count == 3 || chance(0.5)) && find_parent(point, &legs) ? 1 : 2;
    if (legs.count == 3 && initial == 2)
        return NULL;
    const bool has_decay = initial == 2 && legs.count < 6 && chance(0.15);
    const bool is_polarised = !has_decay && chance(0.15);
    const char *orders = random_orders(!has_decay), *text = "";
    for (int leg = 0; leg < legs.count; leg++) {
        int particle = legs.particles[leg];
        particle = leg < initial ? particle_of(point, particle)->antiparticle : particle;
        if (leg == initial)
            text = *orders && chance(0.04) ? format("%s> %s > ", text, random_name(point))
                                           : format("%s> ", text);
        text = format("%s%s%s ", text, particle_of(point, particle)->name,
                      is_polarised && chance(0.5) ? random_polarisation(point, particle) : "");
    }
    if (chance(0.1)) {
        const char *mark = chance(0.5) ? "/" : "$$";
        text = format("%s%s %s ", text, mark, random_name(point));
    }
    text = format("%s%s", text, orders);
    return has_decay ? format("%s%s", text, random_decay(point, legs.particles[2])) : text;
}
