#include "model/point/variation.h"

#include "model/point/values.h"

#include <math.h>
#include <stdlib.h>

/* A gate past these counts as no polynomial, which matters only if a process needs it. */
enum { MAX_GATE_DEGREE = MAX_DEGREE / 2, MAX_GATE_PRODUCTS = 100000 };

static const double ROUNDING = 1e-14;

typedef struct {
    Variation *variation;
    Arena *scratch;
    const Gate *gates;
    double complex *values;
    Varied *varied; /* by gate */
} Varier;

const InputProduct *variation_monomial(const Variation *variation, int label) {
    return variation->monomials.keys.items[label].bytes;
}

int variation_degree(const Variation *variation, int label) {
    const int *factors = variation_monomial(variation, label)->factors;
    int degree = 0;
    while (degree < MAX_DEGREE && factors[degree])
        degree++;
    return degree;
}

static int label_of(Variation *variation, InputProduct monomial) {
    return index_insert(variation->arena, &variation->monomials, &monomial, sizeof monomial, NULL);
}

int variation_product(Variation *variation, int a, int b) {
    if (!a || !b)
        return a + b;
    if (variation->is_first_order)
        return NO_LABEL;
    const int degree = variation_degree(variation, a) + variation_degree(variation, b);
    if (degree > MAX_DEGREE)
        fail(AMPLANE_ERROR_LIMIT, "the polynomial's degree is above the limit of %d", MAX_DEGREE);
    const int *x = variation_monomial(variation, a)->factors;
    const int *y = variation_monomial(variation, b)->factors;
    InputProduct product = {0};
    for (int k = 0; k < degree; k++)
        product.factors[k] = *x > *y ? *x++ : *y++;
    return label_of(variation, product);
}

const char *variation_name(const Variation *variation, int factor) {
    return point_parameter_name(variation->point, variation->inputs.items[factor - 1]);
}

int variation_cause(const Variation *variation, Varied varied) {
    FOR_EACH (term, varied.terms)
        if (term->label)
            return variation_monomial(variation, term->label)->factors[0];
    return varied.culprit;
}

Varied variation_of_parameter(const Variation *variation, int parameter) {
    return parameter == NO_PARAMETER ? (Varied){0} : variation->parameters[parameter];
}

double complex variation_slope(const Variation *variation, int parameter, int label) {
    const Varied varied = variation_of_parameter(variation, parameter);
    FOR_EACH (term, varied.terms)
        if (term->label == label)
            return model_is_complex_mass(variation->point->model, parameter) ? term->value
                                                                             : creal(term->value);
    return 0;
}

double complex varied_coefficient(Varied varied, int label) {
    FOR_EACH (term, varied.terms)
        if (term->label == label)
            return term->value;
    return 0;
}

int variation_alpha_s(const Variation *variation) {
    return position_in(variation->inputs, variation->point->model->parameters->alpha_s) + 1;
}

static void add_pattern(const Variation *variation, const Varied *all, size_t count, Arena *arena,
                        IntArray *pattern) {
    for (const Varied *varied = all; varied < all + count; varied++) {
        APPEND(arena, *pattern, -1 - varied->culprit);
        FOR_EACH (term, varied->terms) {
            APPEND(arena, *pattern, term->label);
            for (int k = 0; k < variation_degree(variation, term->label); k++)
                APPEND(arena, *pattern, variation_monomial(variation, term->label)->factors[k]);
            APPEND(arena, *pattern, 0);
        }
    }
}

void variation_add_pattern(const Variation *variation, Arena *arena, IntArray *pattern) {
    const Model *model = variation->point->model;
    add_pattern(variation, variation->couplings, model->couplings.count, arena, pattern);
    add_pattern(variation, variation->factors, model->factors.count, arena, pattern);
    add_pattern(variation, variation->parameters, model->parameters->list.count, arena, pattern);
    FOR_EACH (particle, model->particles)
        APPEND(arena, *pattern,
               point_parameter(variation->point, particle->mass) *
                       point_parameter(variation->point, particle->width) <
                   0);
}

static int compare_terms(const void *first, const void *second) {
    const VariedTerm *a = first, *b = second;
    return a->label != b->label ? a->label - b->label : a->gs_power - b->gs_power;
}

/* Adds up the terms that are alike, and drops those that cancel. */
static Varied collected(Varied sum) {
    if (sum.culprit || !sum.terms.count)
        return (Varied){.culprit = sum.culprit};
    VariedTerm *terms = sum.terms.items;
    qsort(terms, sum.terms.count, sizeof *terms, compare_terms);
    size_t kept = 0;
    for (size_t k = 0; k < sum.terms.count;) {
        VariedTerm total = terms[k++];
        const double size = cabs(total.value);
        for (; k < sum.terms.count && compare_terms(&total, &terms[k]) == 0; k++)
            total.value += terms[k].value;
        if (!isfinite(size) || !(cabs(total.value) <= ROUNDING * size))
            terms[kept++] = total;
    }
    sum.terms.count = kept;
    return sum;
}

static void add_times(Arena *arena, Varied *sum, Varied terms, double complex factor,
                      int gs_power) {
    sum->culprit = sum->culprit ? sum->culprit : terms.culprit;
    FOR_EACH (term, terms.terms)
        APPEND(arena, sum->terms, (VariedTerm){term->label, gs_power, factor * term->value});
}

static Varied constant(Arena *arena, double complex value) {
    Varied result = {0};
    if (value != 0)
        APPEND(arena, result.terms, (VariedTerm){.value = value});
    return result;
}

static Varied product(const Varier *v, Varied a, Varied b) {
    if ((!a.terms.count && !a.culprit) || (!b.terms.count && !b.culprit))
        return (Varied){0};
    Varied result = {.culprit = a.culprit ? a.culprit : b.culprit};
    const Varied too_large = {.culprit = variation_cause(v->variation, b)};
    if (too_large.culprit && a.terms.count * b.terms.count > MAX_GATE_PRODUCTS)
        return too_large;
    FOR_EACH (x, a.terms)
        FOR_EACH (y, b.terms) {
            const int label = variation_product(v->variation, x->label, y->label);
            if (label == NO_LABEL)
                continue;
            if (variation_degree(v->variation, label) > MAX_GATE_DEGREE)
                return too_large;
            APPEND(v->scratch, result.terms, (VariedTerm){label, 0, x->value * y->value});
        }
    return collected(result);
}

/* The inputs are real, so the conjugate and the two parts are taken term by term. */
static Varied part_of(const Varier *v, GateKind kind, Varied a) {
    Varied result = {0};
    add_times(v->scratch, &result, a, 1, 0);
    FOR_EACH (term, result.terms)
        term->value = kind == GATE_CONJUGATE ? conj(term->value)
                      : kind == GATE_REAL    ? creal(term->value)
                                             : cimag(term->value);
    return collected(result);
}

/* A function of `a` that is no polynomial, and has this value and slope. */
static Varied tangent(const Varier *v, Varied a, double complex value, double complex slope) {
    const int cause = variation_cause(v->variation, a);
    if (cause && (a.culprit || !v->variation->is_first_order || !isfinite(cabs(slope))))
        return (Varied){.culprit = cause};
    Varied result = constant(v->scratch, value);
    FOR_EACH (term, a.terms)
        if (term->label)
            APPEND(v->scratch, result.terms, (VariedTerm){term->label, 0, slope * term->value});
    return collected(result);
}

static Varied sum_of(const Varier *v, Varied a, Varied b) {
    Varied sum = {0};
    add_times(v->scratch, &sum, a, 1, 0);
    add_times(v->scratch, &sum, b, 1, 0);
    return collected(sum);
}

static Varied power(const Varier *v, const int operands[2], double complex value) {
    Varied base = v->varied[operands[0]];
    const Varied exponent = v->varied[operands[1]];
    const double complex x = v->values[operands[0]], y = v->values[operands[1]];
    double n = creal(y);
    if (variation_cause(v->variation, exponent) || y != rint(n) || n < 0 || n > MAX_DEGREE)
        return sum_of(v, tangent(v, base, value, y * value / x),
                      tangent(v, exponent, 0, value * clog(x)));
    if (v->gates[operands[0]].kind == GATE_ABS && fmod(n, 2) == 0) {
        const Varied inside = v->varied[v->gates[operands[0]].operands[0]];
        base = product(v, inside, part_of(v, GATE_CONJUGATE, inside));
        n /= 2;
    }
    Varied result = constant(v->scratch, 1);
    for (int k = 0; k < (int)n; k++)
        result = product(v, result, base);
    return result;
}

/* Of y = f(x). Inverse functions go by y, which knows the side of the branch cut. */
static double complex slope_of(GateKind kind, double complex x, double complex y) {
    switch (kind) {
    case GATE_SQRT: return 0.5 / y;
    case GATE_EXP: return y;
    case GATE_LOG: return 1 / x;
    case GATE_SIN: return ccos(x);
    case GATE_COS: return -csin(x);
    case GATE_TAN: return 1 + y * y;
    case GATE_ASIN: return 1 / ccos(y);
    case GATE_ACOS: return -1 / csin(y);
    case GATE_ATAN: return 1 / (1 + x * x);
    case GATE_SINH: return ccosh(x);
    case GATE_COSH: return csinh(x);
    case GATE_TANH: return 1 - y * y;
    case GATE_ASINH: return 1 / ccosh(y);
    case GATE_ACOSH: return 1 / csinh(y);
    case GATE_ATANH: return 1 / (1 - x * x);
    default: return NAN;
    }
}

static Varied vary_gate(const Varier *v, int number) {
    const Gate *gate = &v->gates[number];
    const double complex value = v->values[number];
    Varied operands[3] = {0};
    double complex x[3] = {0};
    bool varies = false;
    for (int k = 0; k < 3 && gate->operands[k] != NO_GATE; k++) {
        operands[k] = v->varied[gate->operands[k]];
        x[k] = v->values[gate->operands[k]];
        varies = varies || variation_cause(v->variation, operands[k]);
    }
    if (!varies)
        return constant(v->scratch, value);
    const Varied a = operands[0], b = operands[1];
    switch (gate->kind) {
    case GATE_NAMED: return a;
    case GATE_NEGATE: return product(v, a, constant(v->scratch, -1));
    case GATE_CONJUGATE:
    case GATE_REAL:
    case GATE_IMAGINARY: return part_of(v, gate->kind, a);
    case GATE_ABS: return part_of(v, GATE_REAL, tangent(v, a, value, value / x[0]));
    case GATE_ARG: return part_of(v, GATE_REAL, tangent(v, a, value, -I / x[0]));
    case GATE_ADD: return sum_of(v, a, b);
    case GATE_MULTIPLY: return product(v, a, b);
    case GATE_DIVIDE: return product(v, a, tangent(v, b, 1 / x[1], -1 / (x[1] * x[1])));
    case GATE_POWER: return power(v, gate->operands, value);
    case GATE_LESS:
    case GATE_EQUAL: { /* flat, but for the jump */
        const double slope = creal(x[0]) == creal(x[1]) ? (double)NAN : 0;
        return sum_of(v, tangent(v, a, value, slope), tangent(v, b, 0, slope));
    }
    case GATE_SELECT:
        return sum_of(v, tangent(v, a, 0, x[0] == 0 ? (double)NAN : 0),
                      x[0] != 0 ? b : operands[2]);
    default: return tangent(v, a, value, slope_of(gate->kind, x[0], value));
    }
}

static void vary_circuit(Varier *v) {
    Variation *variation = v->variation;
    const Parameters *parameters = variation->point->model->parameters;
    double *inputs = NEW(v->scratch, double, parameters->list.count);
    for (int k = 0; (size_t)k < parameters->list.count; k++)
        inputs[k] = point_parameter(variation->point, k);
    circuit_evaluate(&parameters->circuit, inputs, v->values);
    for (int k = 0; (size_t)k < parameters->circuit.gates.count; k++) {
        v->varied[k] = vary_gate(v, k);
        const int place = v->gates[k].kind == GATE_INPUT
                              ? position_in(variation->inputs, (int)creal(v->gates[k].constant))
                              : -1;
        if (place >= 0)
            APPEND(v->scratch, v->varied[k].terms, (VariedTerm){place + 1, 0, 1});
    }
}

/* Powers of g_s stay apart, since each event may bring its own: d g^n / d alpha_s = 2πn g^(n-2). */
static Varied vary_coupling(const Varier *v, const Coupling *coupling) {
    const Variation *variation = v->variation;
    const int alpha_s = variation_alpha_s(variation);
    Varied sum = {0};
    FOR_EACH (part, coupling->parts) {
        const Varied factor =
            part->factor == NO_FACTOR ? constant(v->scratch, 1) : variation->factors[part->factor];
        add_times(variation->arena, &sum, factor, part->constant, part->gs_power);
        if (!alpha_s || !part->gs_power)
            continue;
        if (!variation->is_first_order)
            return (Varied){.culprit = alpha_s};
        APPEND(variation->arena, sum.terms,
               (VariedTerm){alpha_s, part->gs_power - 2,
                            2 * M_PI * part->gs_power * part->constant *
                                point_factor(variation->point, part->factor)});
    }
    return collected(sum);
}

Variation *variation_create(Arena *arena, Arena *scratch, const Point *point, IntArray inputs,
                            bool is_first_order) {
    const Model *model = point->model;
    const Parameters *parameters = model->parameters;
    Variation *variation = NEW(arena, Variation, 1);
    *variation = (Variation){arena,
                             point,
                             inputs,
                             is_first_order,
                             .couplings = NEW(arena, Varied, model->couplings.count),
                             .factors = NEW(arena, Varied, model->factors.count),
                             .parameters = NEW(arena, Varied, parameters->list.count)};
    for (int k = 0; (size_t)k <= inputs.count; k++) /* input k has label k */
        label_of(variation, (InputProduct){{k}});

    const size_t gates = parameters->circuit.gates.count;
    Varier v = {variation, scratch, parameters->circuit.gates.items,
                NEW(scratch, double complex, gates), NEW(scratch, Varied, gates)};
    vary_circuit(&v);
    for (size_t k = 0; k < parameters->list.count; k++)
        add_times(arena, &variation->parameters[k], v.varied[parameters->list.items[k].gate], 1, 0);
    for (size_t k = 0; k < model->factors.count; k++)
        add_times(arena, &variation->factors[k], v.varied[parameters->factor_gates.items[k]], 1, 0);
    for (size_t k = 0; k < model->couplings.count; k++)
        variation->couplings[k] = vary_coupling(&v, &model->couplings.items[k]);
    return variation;
}
