#include "model/complex_mass.h"

#include "model/formula.h"
#include "text/decimal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { Z = 23, W = 24 };

/* The draft as it was, with fixed widths. */
typedef struct {
    Arena *arena;
    Draft *draft;
    Compiler *compiler;
    const double complex *values; /* of the gates: at the restriction, or else at the defaults */
} Conversion;

typedef enum { AT_DEFAULTS, AT_RESTRICTION, ANYWHERE } Whereat;

static const double complex *evaluate(const Conversion *c, Whereat whereat) {
    const Draft *draft = c->draft;
    double *inputs = NEW(c->arena, double, draft->parameters.count);
    for (size_t i = 0; i < draft->parameters.count; i++) {
        const DraftParameter *input = &draft->parameters.items[i];
        const bool is_restricted = draft->is_restricted && whereat != AT_DEFAULTS;
        inputs[i] = is_restricted ? input->restricted : input->value;
        const double shift = 0.01 * sin((double)i + 1);
        if (whereat == ANYWHERE && !(is_restricted && (inputs[i] == 0 || inputs[i] == 1)))
            inputs[i] += fabs(inputs[i]) > ALMOST_ZERO ? shift * inputs[i] : shift;
    }
    double complex *values = NEW(c->arena, double complex, c->compiler->circuit.gates.count);
    circuit_evaluate(&c->compiler->circuit, inputs, values);
    return values;
}

/* It is valid until a parameter is added. */
static DraftParameter *named(const Conversion *c, const char *name) {
    const int number = name ? compiler_find_parameter(c->compiler, name) : NO_PARAMETER;
    return number == NO_PARAMETER ? NULL : &c->draft->parameters.items[number];
}

static int gate_of(const Conversion *c, const DraftParameter *parameter) {
    return c->compiler->parameters[parameter - c->draft->parameters.items];
}

static const DraftParticle *particle_with(const Draft *draft, long pdg) {
    FOR_EACH (particle, draft->particles)
        if (labs(particle->pdg) == pdg)
            return particle;
    return NULL;
}

static bool can_be_nonzero(const Conversion *c, const char *name) {
    const DraftParameter *parameter = named(c, name);
    if (!parameter)
        return false;
    const int gate = gate_of(c, parameter);
    return c->values[gate] != 0 || (!c->draft->is_restricted &&
                                    c->compiler->circuit.gates.items[gate].kind != GATE_CONSTANT);
}

static bool is_unstable(const Conversion *c, const DraftParticle *particle) {
    return particle && can_be_nonzero(c, particle->mass) && can_be_nonzero(c, particle->width);
}

static void derive(DraftParameter *input, const char *formula) {
    input->former_entry = input->entry;
    input->entry = NULL;
    input->formula = formula;
    input->has_real_masses = true;
}

static DraftParameter *find_fermi_constant(const Draft *draft) {
    FOR_EACH (parameter, draft->parameters)
        if (parameter->entry && strcmp(parameter->entry, "sminputs 2") == 0)
            return parameter;
    return NULL;
}

/* Where the W's mass follows from α, G_F and M_Z, its width would follow from the Z's. So the mass
 * becomes the input, and G_F is derived. The relation is known by its values, however it is spelt.
 */
static void trade_fermi_constant(Conversion *c) {
    const DraftParticle *w = particle_with(c->draft, W), *z = particle_with(c->draft, Z);
    DraftParameter *fermi = find_fermi_constant(c->draft);
    if (!is_unstable(c, w) || named(c, w->mass)->entry || !z || !named(c, z->mass) || !fermi ||
        !named(c, "aEW"))
        return;
    DraftParameter *mass = named(c, w->mass);
    const char *formula = arena_format(
        c->arena, "cmath.pi*aEW/(cmath.sqrt(2)*%s**2*(1 - (%s/%s)**2))", w->mass, w->mass, z->mass);
    const int implied = compile_formula(c->compiler, formula, fermi->place);
    const double complex *values = evaluate(c, ANYWHERE);
    if (!(cabs(values[implied] / values[gate_of(c, fermi)] - 1) < 1e-9))
        return;

    mass->value = to_seven_digits(creal(evaluate(c, AT_DEFAULTS)[gate_of(c, mass)]));
    mass->restricted = creal(c->values[gate_of(c, mass)]);
    mass->entry = "mass 24";
    mass->formula = NULL;
    derive(fermi, formula);
    const DraftParameter twin = {.place = fermi->place,
                                 .name = arena_format(c->arena, "CMASS_%s", fermi->name),
                                 .formula = formula,
                                 .is_complex = true};
    fermi->complex_twin = twin.name;
    APPEND(c->arena, c->draft->parameters, twin);
}

/* Of particles with one mass and several widths, the first decides what formulas take. */
static const char *add_complex_mass(Conversion *c, const DraftParticle *particle) {
    Draft *draft = c->draft;
    const char *formula = arena_format(c->arena, "CMASS_(%s, %s)", particle->mass, particle->width);
    FOR_EACH (known, draft->parameters)
        if (known->formula && strcmp(known->formula, formula) == 0)
            return known->name;
    DraftParameter *mass = named(c, particle->mass);
    const char *name = mass->complex_twin
                           ? arena_format(c->arena, "%s_%s", mass->complex_twin, particle->width)
                           : arena_format(c->arena, "CMASS_%s", mass->name);
    if (!mass->complex_twin)
        mass->complex_twin = name;
    APPEND(c->arena, draft->parameters,
           (DraftParameter){.place = particle->place,
                            .name = name,
                            .formula = formula,
                            .is_complex = true,
                            .has_real_masses = true});
    return name;
}

/* A Yukawa coupling that differed from its fermion's mass would break gauge invariance. */
static void derive_yukawa_masses(const Conversion *c) {
    Draft *draft = c->draft;
    FOR_EACH (input, draft->parameters) {
        if (!input->entry || !starts_with(input->entry, "yukawa "))
            continue;
        char *end;
        const DraftParticle *fermion =
            particle_with(draft, strtol(strchr(input->entry, ' '), &end, 10));
        if (*end || !fermion || (fermion->mass && strcmp(fermion->mass, input->name) == 0))
            continue;
        const DraftParameter *mass = named(c, fermion->mass);
        if (!mass || mass->entry) /* a derived mass may come from this input */
            derive(input, mass ? mass->name : "0");
        input->complex_twin = draft->complex_masses[fermion - draft->particles.items];
    }
}

static bool is_derived_mass(const Conversion *c, const DraftParameter *parameter) {
    if (!parameter->complex_twin || !parameter->formula || parameter->former_entry)
        return false;
    while (parameter && parameter->formula) /* it may only rename an input */
        parameter = named(c, parameter->formula);
    return !parameter;
}

static void warn_of_derived_masses(const Conversion *c) {
    Text names = {0};
    FOR_EACH (parameter, c->draft->parameters)
        if (is_derived_mass(c, parameter))
            text_format(c->arena, &names, "%s%s", names.count ? ", " : "", parameter->name);
    if (names.count)
        APPEND(c->arena, c->draft->warnings,
               arena_format(c->arena,
                            "%s derives %s, whose widths are kept: the formulas hold for the real "
                            "masses alone, which can break gauge invariance (MadGraph would derive "
                            "the widths from them)",
                            c->draft->name, names.items));
}

void make_masses_complex(Arena *arena, Draft *draft) {
    Conversion c = {arena, draft, .compiler = compiler_create(arena, draft)};
    compile_parameters(c.compiler);
    c.values = evaluate(&c, AT_RESTRICTION);
    trade_fermi_constant(&c);

    /* A Majorana mass keeps its sign. */
    static const char *arguments[] = {"m", "w"};
    APPEND(
        arena, draft->functions,
        (DraftFunction){.name = "CMASS_",
                        .arguments = {arguments, 2, 2},
                        .formula = "(-1 if m < 0 else 1)*cmath.sqrt(m**2 - 1j*cmath.fabs(m*w))"});
    draft->complex_masses = NEW(arena, const char *, draft->particles.count);
    FOR_EACH (particle, draft->particles) {
        if (is_unstable(&c, particle))
            draft->complex_masses[particle - draft->particles.items] =
                add_complex_mass(&c, particle);
        DraftParameter *parts[] = {named(&c, particle->mass), named(&c, particle->width)};
        for (size_t k = 0; k < COUNT_OF(parts); k++)
            if (parts[k])
                parts[k]->has_real_masses = true;
    }
    derive_yukawa_masses(&c);
    warn_of_derived_masses(&c);
}
