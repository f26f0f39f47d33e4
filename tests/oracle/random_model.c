#include "random_model.h"

#include "random_structure.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PARTICLES, PARAMETERS, ORDERS, COUPLINGS, LORENTZ, VERTICES, FILE_COUNT };

static const char *const FILE_NAMES[FILE_COUNT] = {"particles", "parameters", "coupling_orders",
                                                   "couplings", "lorentz",    "vertices"};

enum { MOST_SPECIES = 6, MOST_VERTEX_LEGS = 5, INPUTS = 4, COUPLING_COUNT = 12 };

/* The oracle writes out every element of a vertex. */
enum { MOST_VERTEX_INDICES = 6 };

typedef struct {
    const char *name;
    int spin, colour;
} ToyParticle;

typedef struct {
    FILE *files[FILE_COUNT];
    ToyParticle particles[2 * MOST_SPECIES];
    int particle_count, lorentz_count, vertex_count;
    bool has_sextets, has_epsilons;
} Toy;

static double random_between(double low, double high) {
    return low + (high - low) * random_uniform(&generator);
}

static const char *write_input(Toy *toy, const char *name, const char *block, int code,
                               double value) {
    fprintf(toy->files[PARAMETERS],
            "%s = Parameter(name='%s', nature='external', type='real', value=%.4f, texname='', "
            "lhablock='%s', lhacode=[%d])\n",
            name, name, value, block, code);
    return name;
}

/* A few are heavy enough to decay. */
static void write_particle(Toy *toy, int pdg) {
    const int spin = chance(0.15) ? 4 + random_below(2) : (int[]){1, 2, 2, 3}[random_below(4)];
    const int colour = (int[]){1,
                               toy->has_sextets    ? 6
                               : toy->has_epsilons ? 3
                                                   : 1,
                               3, 8}[random_below(4)];
    const bool is_own_antiparticle = colour % 3 != 0 && chance(0.6);
    const char *mass = "ZERO", *width = "ZERO";
    if (chance(0.7)) {
        double size = chance(0.25) ? random_between(3, 5) : random_between(0.5, 1);
        bool is_negative = spin % 2 == 0 && is_own_antiparticle && chance(0.5);
        mass = write_input(toy, format("M%d", pdg), "MASS", pdg, is_negative ? -size : size);
        if (chance(0.6))
            width = write_input(toy, format("W%d", pdg), "DECAY", pdg, random_between(0.05, 0.5));
    }
    const char *name = format("%c%c", " sfvrt"[spin], 'a' + pdg % 100);
    fprintf(toy->files[PARTICLES],
            "%s = Particle(pdg_code=%d, name='%s', antiname='%s%s', spin=%d, color=%d, charge=0, "
            "mass=Param.%s, width=Param.%s, texname='', antitexname='')\n",
            name, pdg, name, name, is_own_antiparticle ? "" : "~", spin, colour, mass, width);
    toy->particles[toy->particle_count++] = (ToyParticle){name, spin, colour};
    if (is_own_antiparticle)
        return;
    fprintf(toy->files[PARTICLES], "%s_bar = %s.anti()\n", name, name);
    toy->particles[toy->particle_count++] =
        (ToyParticle){format("%s_bar", name), spin, colour % 3 ? colour : -colour};
}

/* The planner looks for couplings that are real, or equal up to a number or a power of g_s. */
static const char *random_coupling_part(void) {
    static const char *const numbers[] = {"1", "-1", "1j", "-1j", "0.5j", "2", "(0.6+0.7j)"};
    static const char *const powers[] = {"", "", "*G", "*G**2"};
    const char *number = numbers[random_below(COUNT_OF(numbers))];
    const char *power = powers[random_below(COUNT_OF(powers))];
    const int a = random_below(INPUTS), b = random_below(INPUTS);
    const char *factors[] = {"", format("*x%d", a), format("*(x%d+1j*x%d)", a, b)};
    return format("%s%s%s", number, power, factors[random_below(COUNT_OF(factors))]);
}

static void write_couplings(Toy *toy) {
    fputs(
        "ZERO = Parameter(name='ZERO', nature='internal', type='real', value='0.0', texname='')\n",
        toy->files[PARAMETERS]);
    write_input(toy, "aS", "SMINPUTS", 3, 0.1);
    fputs("G = Parameter(name='G', nature='internal', type='real', texname='', "
          "value='2*cmath.sqrt(aS)*cmath.sqrt(cmath.pi)')\n",
          toy->files[PARAMETERS]);
    for (int k = 0; k < INPUTS; k++)
        write_input(toy, format("x%d", k), "TOY", k + 1,
                    chance(0.05) ? 0 : random_between(0.4, 1.5));
    fprintf(toy->files[ORDERS],
            "A = CouplingOrder('A', 99, 1)\nB = CouplingOrder('B', 99, 2)\n"
            "C = CouplingOrder('C', %d, 1)\n",
            chance(0.5) ? 2 : 99);
    static const char *const orders[] = {"'A':1", "'A':1", "'A':1",        "'B':1",
                                         "'C':1", "'A':2", "'A':1, 'B':1", "'A':-1, 'B':1"};
    for (int k = 0; k < COUPLING_COUNT; k++) {
        const char *value = random_coupling_part();
        if (chance(0.2))
            value = format("%s + %s", value, random_coupling_part());
        fprintf(toy->files[COUPLINGS], "GC%d = Coupling(name='GC%d', value='%s', order={%s})\n", k,
                k, value, orders[random_below(COUNT_OF(orders))]);
    }
}

typedef struct {
    int count, particles[MOST_VERTEX_LEGS], spins[MOST_VERTEX_LEGS], colours[MOST_VERTEX_LEGS];
    const char *colour_list, *lorentz_list, *coupling_list;
    int term_count;
} ToyVertex;

/* With the fermions first. False unless they can make a scalar and a colour singlet. */
static bool draw_legs(const Toy *toy, int count, ToyVertex *vertex) {
    *vertex = (ToyVertex){count, .colour_list = "", .lorentz_list = "", .coupling_list = ""};
    int indices = 0, fermions = 0, bosons = 0, lines = 0, excess = 0, octets = 0;
    for (int k = 0; k < count; k++) {
        const int number = random_below(toy->particle_count);
        const ToyParticle *particle = &toy->particles[number];
        const int leg = particle->spin % 2 == 0 ? fermions++ : count - ++bosons;
        vertex->particles[leg] = number;
        vertex->spins[leg] = particle->spin;
        indices += (particle->spin > 1) + (particle->spin > 3);
        vertex->colours[leg] = particle->colour;
        lines += particle->colour % 3 == 0;
        excess += particle->colour % 3 ? 0 : particle->colour / 3;
        octets += particle->colour == 8;
    }
    return indices <= MOST_VERTEX_INDICES && fermions % 2 == 0 &&
           (excess == 0 || (toy->has_epsilons && abs(excess) == 3)) && (lines || octets != 1);
}

/* Fills `numbers` with the digits of `code`. True if they exchange only identical particles. */
static bool is_symmetry(const ToyVertex *vertex, int code, int *numbers) {
    unsigned seen = 0;
    for (int leg = 0; leg < vertex->count; leg++, code /= vertex->count) {
        int other = code % vertex->count;
        if (vertex->particles[other] != vertex->particles[leg])
            return false;
        seen |= 1u << other;
        numbers[leg] = other + 1;
    }
    return seen + 1 == 1u << vertex->count;
}

/* One colour structure times one Lorentz structure, summed over the vertex's symmetries. */
static bool add_terms(Toy *toy, ToyVertex *vertex) {
    const int coupling = random_below(COUPLING_COUNT);
    const Random start = generator;
    int numbers[MOST_VERTEX_LEGS];
    for (int code = 0; code < (int)pow(vertex->count, vertex->count); code++) {
        if (!is_symmetry(vertex, code, numbers))
            continue;
        generator = start;
        const char *colour =
            random_colour(vertex->count, vertex->colours, numbers, toy->has_epsilons);
        const char *lorentz = random_lorentz(vertex->count, vertex->spins, numbers);
        if (!lorentz)
            return false;
        const char *spins = "";
        for (int leg = 0; leg < vertex->count; leg++)
            spins = format("%s%d,", spins, vertex->spins[leg]);
        const int number = toy->lorentz_count++, term = vertex->term_count++;
        fprintf(toy->files[LORENTZ], "L%d = Lorentz(name='L%d', spins=[%s], structure='%s')\n",
                number, number, spins, lorentz);
        vertex->colour_list = format("%s'%s', ", vertex->colour_list, colour);
        vertex->lorentz_list = format("%sL.L%d, ", vertex->lorentz_list, number);
        vertex->coupling_list =
            format("%s(%d,%d):C.GC%d, ", vertex->coupling_list, term, term, coupling);
    }
    return true;
}

static void try_vertex(Toy *toy) {
    const int count = (int[]){3, 3, 3, 3, 4, 4, 4, 5}[random_below(8)];
    ToyVertex vertex;
    for (int tries = 1; !draw_legs(toy, count, &vertex); tries++)
        if (tries == 100)
            return;
    do {
        if (!add_terms(toy, &vertex) || vertex.term_count > 24)
            return;
    } while (vertex.term_count < 6 && chance(0.4));
    const char *particles = "";
    for (int leg = 0; leg < vertex.count; leg++)
        particles = format("%sP.%s, ", particles, toy->particles[vertex.particles[leg]].name);
    const int number = toy->vertex_count++;
    fprintf(toy->files[VERTICES],
            "V%d = Vertex(name='V%d', particles=[%s],\n  color=[%s],\n  lorentz=[%s],\n"
            "  couplings={%s})\n",
            number, number, particles, vertex.colour_list, vertex.lorentz_list,
            vertex.coupling_list);
}

void random_model_write(const char *folder) {
    Toy toy = {.has_sextets = chance(0.25)};
    toy.has_epsilons = chance(0.25);
    for (int k = 0; k < FILE_COUNT; k++)
        assert_non_null(toy.files[k] = fopen(format("%s/%s.py", folder, FILE_NAMES[k]), "w"));
    write_couplings(&toy);
    for (int k = 0, species = 3 + random_below(MOST_SPECIES - 2); k < species; k++)
        write_particle(&toy, 9000000 + k);
    for (int tries = 6 + 2 * toy.particle_count; tries > 0; tries--)
        try_vertex(&toy);
    for (int k = 0; k < FILE_COUNT; k++)
        assert_int_equal(fclose(toy.files[k]), 0);
}

void random_model_remove(const char *folder) {
    for (int k = 0; k < FILE_COUNT; k++)
        assert_int_equal(unlink(format("%s/%s.py", folder, FILE_NAMES[k])), 0);
    assert_int_equal(rmdir(folder), 0);
}
