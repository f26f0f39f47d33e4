#include "model/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What would pass one of these stays a single atom, which is still exact. */
enum { MAX_ATOMS = 12, MAX_EXPONENT = 64 };

/* A power of a gate that is not looked into: a parameter, a sum or a function's value. */
typedef struct {
    int gate, exponent;
} GatePower;

typedef struct {
    double complex constant;
    int gs_power;
    int atom_count;
    const GatePower *atoms; /* sorted by gate, which makes their product canonical */
} Term;

typedef ARRAY(Term) PowerSeries; /* no two terms have the same power of g_s */

struct Expansion {
    Circuit *circuit;
    Arena *arena;
    int alpha_s, one; /* gates */
    ARRAY(PowerSeries) polynomials;
    ARRAY(bool) depends_on_alpha_s;
};

static bool depends_on_alpha_s(Expansion *expansion, int gate) {
    for (int i = (int)expansion->depends_on_alpha_s.count; i <= gate; i++) {
        const int *operands = expansion->circuit->gates.items[i].operands;
        bool depends = i == expansion->alpha_s;
        for (int k = 0; k < 3 && operands[k] != NO_GATE; k++)
            depends |= expansion->depends_on_alpha_s.items[operands[k]];
        APPEND(expansion->arena, expansion->depends_on_alpha_s, depends);
    }
    return expansion->depends_on_alpha_s.items[gate];
}

static int product_gate(Expansion *expansion, double complex constant, const Term *term) {
    Circuit *circuit = expansion->circuit;
    int product = constant == 1 ? expansion->one : circuit_constant(circuit, constant);
    for (int i = 0; i < term->atom_count; i++) {
        const GatePower atom = term->atoms[i];
        int power = atom.gate;
        if (abs(atom.exponent) > 1)
            power = circuit_binary(circuit, GATE_POWER, power,
                                   circuit_constant(circuit, abs(atom.exponent)));
        product = circuit_binary(circuit, atom.exponent > 0 ? GATE_MULTIPLY : GATE_DIVIDE, product,
                                 power);
    }
    return product;
}

static Term term_of_gate(Expansion *expansion, int gate, int gs_power) {
    const Gate *definition = &expansion->circuit->gates.items[gate];
    if (definition->kind == GATE_CONSTANT)
        return (Term){definition->constant, gs_power, 0, NULL};
    const GatePower atom = {gate, 1};
    return (Term){1, gs_power, 1, COPY(expansion->arena, &atom, 1)};
}

/* The first constant is taken out of the sum, so that i a + i b becomes i times a real factor. */
static Term add_terms(Expansion *expansion, Term a, Term b) {
    if (a.atom_count == b.atom_count &&
        (!a.atom_count ||
         memcmp(a.atoms, b.atoms, (size_t)a.atom_count * sizeof(GatePower)) == 0)) {
        a.constant += b.constant;
        return a;
    }
    const int first = product_gate(expansion, 1, &a);
    const int second = product_gate(expansion, b.constant / a.constant, &b);
    Term sum = term_of_gate(expansion, circuit_binary(expansion->circuit, GATE_ADD, first, second),
                            a.gs_power);
    sum.constant *= a.constant;
    return sum;
}

static void accumulate(Expansion *expansion, PowerSeries *sum, Term term) {
    if (term.constant == 0)
        return;
    FOR_EACH (old, *sum) {
        if (old->gs_power == term.gs_power) {
            *old = add_terms(expansion, *old, term);
            if (old->constant == 0)
                *old = sum->items[--sum->count];
            return;
        }
    }
    APPEND(expansion->arena, *sum, term);
}

/* a × b^exponent. Returns false if that is past the limits. */
static bool multiply_terms(Expansion *expansion, Term a, Term b, int exponent, Term *product) {
    GatePower atoms[2 * MAX_ATOMS];
    int count = 0;
    for (int i = 0, j = 0; i < a.atom_count || j < b.atom_count;) {
        const bool from_a =
            j == b.atom_count || (i < a.atom_count && a.atoms[i].gate <= b.atoms[j].gate);
        GatePower atom = from_a ? a.atoms[i++] : (GatePower){b.atoms[j].gate, 0};
        if (j < b.atom_count && b.atoms[j].gate == atom.gate)
            atom.exponent += exponent * b.atoms[j++].exponent;
        if (abs(atom.exponent) > MAX_EXPONENT)
            return false;
        if (atom.exponent)
            atoms[count++] = atom;
    }
    for (int n = abs(exponent); n > 0; n--)
        a.constant = exponent > 0 ? a.constant * b.constant : a.constant / b.constant;
    *product = (Term){a.constant, a.gs_power + exponent * b.gs_power, count,
                      COPY(expansion->arena, atoms, (size_t)count)};
    return count <= MAX_ATOMS && abs(product->gs_power) <= MAX_EXPONENT;
}

static bool multiply(Expansion *expansion, PowerSeries a, PowerSeries b, int exponent,
                     PowerSeries *product) {
    if (b.count != 1 && exponent != 1)
        return exponent > 1 && multiply(expansion, a, b, exponent - 1, &a) &&
               multiply(expansion, a, b, 1, product);
    *product = (PowerSeries){0};
    FOR_EACH (x, a) {
        FOR_EACH (y, b) {
            Term term;
            if (!multiply_terms(expansion, *x, *y, exponent, &term))
                return false;
            accumulate(expansion, product, term);
        }
    }
    return true;
}

/* (g_s^n x)^p = g_s^(np) x^p, since g_s is positive. `like` is a power or a square root. */
static bool take_root(Expansion *expansion, PowerSeries base, Gate like, double exponent,
                      PowerSeries *result) {
    const double gs_power = base.count == 1 ? base.items[0].gs_power * exponent : NAN;
    if (!(fabs(gs_power) <= MAX_EXPONENT) || gs_power != rint(gs_power))
        return false;
    const int rest = product_gate(expansion, base.items[0].constant, &base.items[0]);
    const int root = like.kind == GATE_SQRT
                         ? circuit_unary(expansion->circuit, GATE_SQRT, rest)
                         : circuit_binary(expansion->circuit, GATE_POWER, rest, like.operands[1]);
    accumulate(expansion, result, term_of_gate(expansion, root, (int)gs_power));
    return true;
}

static bool raise_to_power(Expansion *expansion, Gate gate, PowerSeries *result) {
    const Gate exponent = expansion->circuit->gates.items[gate.operands[1]];
    const PowerSeries base = expansion->polynomials.items[gate.operands[0]];
    const double n = creal(exponent.constant);
    if (exponent.kind != GATE_CONSTANT || cimag(exponent.constant) != 0 ||
        !(fabs(n) <= MAX_EXPONENT))
        return false;
    if (n != rint(n))
        return take_root(expansion, base, gate, n, result);
    Term one = {.constant = 1};
    return multiply(expansion, (PowerSeries){&one, 1, 1}, base, (int)n, result);
}

/* For the real part, the imaginary part and the conjugate, which act term by term. */
static void map_terms(Expansion *expansion, GateKind kind, PowerSeries operand,
                      PowerSeries *result) {
    Circuit *circuit = expansion->circuit;
    FOR_EACH (term, operand) {
        Term mapped = *term;
        const int product = product_gate(expansion, 1, term);
        if (circuit->is_real.items[product]) {
            const int constant =
                circuit_unary(circuit, kind, circuit_constant(circuit, term->constant));
            mapped.constant = circuit->gates.items[constant].constant;
        } else {
            const int whole = product_gate(expansion, term->constant, term);
            mapped = term_of_gate(expansion, circuit_unary(circuit, kind, whole), term->gs_power);
        }
        accumulate(expansion, result, mapped);
    }
}

/* Returns false if the gate is to be an atom. */
static bool look_into(Expansion *expansion, int number, PowerSeries *result) {
    const Gate gate = expansion->circuit->gates.items[number];
    if (gate.operands[0] == NO_GATE)
        return false;
    const PowerSeries a = expansion->polynomials.items[gate.operands[0]];
    const PowerSeries b = gate.operands[1] == NO_GATE
                              ? (PowerSeries){0}
                              : expansion->polynomials.items[gate.operands[1]];
    const bool runs = depends_on_alpha_s(expansion, number);
    switch (gate.kind) {
    case GATE_NAMED: *result = a; return runs;
    case GATE_NEGATE:
    case GATE_ADD:
        FOR_EACH (term, a) {
            Term copy = *term;
            copy.constant *= gate.kind == GATE_NEGATE ? -1 : 1;
            accumulate(expansion, result, copy);
        }
        FOR_EACH (term, b)
            accumulate(expansion, result, *term);
        return true;
    case GATE_MULTIPLY: return multiply(expansion, a, b, 1, result);
    case GATE_DIVIDE: return multiply(expansion, a, b, -1, result);
    case GATE_POWER: return raise_to_power(expansion, gate, result);
    case GATE_SQRT: return runs && take_root(expansion, a, gate, 0.5, result);
    case GATE_REAL:
    case GATE_IMAGINARY:
    case GATE_CONJUGATE: map_terms(expansion, gate.kind, a, result); return true;
    default: return false;
    }
}

static void expand_up_to(Expansion *expansion, int last) {
    for (int gate = (int)expansion->polynomials.count; gate <= last; gate++) {
        PowerSeries result = {0};
        if (gate == expansion->alpha_s) {
            accumulate(expansion, &result, (Term){.constant = 1 / (4 * M_PI), .gs_power = 2});
        } else if (!look_into(expansion, gate, &result)) {
            result = (PowerSeries){0};
            accumulate(expansion, &result, term_of_gate(expansion, gate, 0));
        }
        APPEND(expansion->arena, expansion->polynomials, result);
    }
}

Expansion *series_expand(Circuit *circuit, int alpha_s) {
    const int count = (int)circuit->gates.count;
    if (alpha_s != NO_GATE && circuit->gates.items[alpha_s].kind == GATE_CONSTANT)
        alpha_s = NO_GATE;
    Expansion *expansion = NEW(circuit->arena, Expansion, 1);
    *expansion = (Expansion){.circuit = circuit,
                             .arena = circuit->arena,
                             .alpha_s = alpha_s,
                             .one = circuit_constant(circuit, 1)};
    expand_up_to(expansion, count - 1);
    return expansion;
}

/* G = 2 √aS √π comes out as g_s times 1 to within rounding; the planner looks for exactly 1. */
static double nearest_integer_if_close(double x) {
    return fabs(x - rint(x)) < 2e-15 * fabs(x) ? rint(x) : x;
}

Series series_of(Expansion *expansion, int gate) {
    Series series = {0};
    expand_up_to(expansion, gate);
    FOR_EACH (term, expansion->polynomials.items[gate]) {
        SeriesTerm result = {.constant = nearest_integer_if_close(creal(term->constant)) +
                                         nearest_integer_if_close(cimag(term->constant)) * I,
                             .gs_power = term->gs_power,
                             .factor = NO_GATE};
        if (term->atom_count) {
            result.factor = product_gate(expansion, 1, term);
            result.depends_on_alpha_s = depends_on_alpha_s(expansion, result.factor);
        }
        APPEND(expansion->arena, series, result);
    }
    return series;
}
