/* With the one-loop dg / d ln μ = -β₀ g³ / 16π², the terms of running.py integrate to
 *
 *     C(g) = exp[16π² / β₀ × (Γ₂ ln(g₀ / g) + Γ₁ (1/g - 1/g₀))] C(g₀),
 *
 * where Γₙ has those with gⁿ, and g₀ is the coupling at the block's scale. MadGraph solves them so.
 */
#include "model/running/evolution.h"

#include "model/point/values.h"

#include <float.h>
#include <math.h>
#include <string.h>

struct Evolution {
    const Point *point;
    const Parameters *parameters;
    IntArray gates; /* that run, and that the factors need */
    double complex *values;
    double *initial_gs;             /* by parameter: g₀, for a block's scale */
    double *coefficients, *weights; /* by term; the second is its entry in the exponent */
    double *inputs, *latest, *next; /* by parameter */
};

/* At `ratio` times the scale, for two loops and five flavours, as MadGraph has it without a PDF.
 * It integrates d(1/α) / d ln μ² = b₀ + b₁ α by Runge and Kutta. NaN beyond the Landau pole. */
static double run_alpha_s(double alpha_s, double ratio) {
    enum { STEPS = 32 };
    const double b0 = 23 / (12 * M_PI), b1 = 29 / (12 * M_PI * M_PI), h = 2 * log(ratio) / STEPS;
    double y = 1 / alpha_s;
    for (int step = 0; step < STEPS && ratio != 1 && y > 0; step++) {
        const double k1 = b0 + b1 / y, k2 = b0 + b1 / (y + h / 2 * k1);
        const double k3 = b0 + b1 / (y + h / 2 * k2), k4 = b0 + b1 / (y + h * k3);
        y += h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
    }
    return y > 0 ? 1 / y : (double)NAN;
}

static double gs_at(const Point *point, double scale) {
    return sqrt(4 * M_PI * run_alpha_s(point_alpha_s(point), scale / ALPHA_S_SCALE));
}

static double setting(const Evolution *e, int which) {
    return point_parameter(e->point, e->parameters->settings + which);
}

static void take_inputs(Evolution *e) {
    for (size_t k = 0; k < e->parameters->list.count; k++)
        e->inputs[k] = creal(e->point->parameters[k]);
}

Evolution *evolution_create(Arena *arena, const Point *point, IntArray factors) {
    const Parameters *parameters = point->model->parameters;
    const Circuit *circuit = &parameters->circuit;
    const size_t count = parameters->list.count;
    Evolution *e = NEW(arena, Evolution, 1);
    *e = (Evolution){point,
                     parameters,
                     .values = NEW(arena, double complex, circuit->gates.count),
                     .initial_gs = NEW(arena, double, count),
                     .weights = NEW(arena, double, parameters->running.count),
                     .inputs = NEW(arena, double, count),
                     .latest = NEW(arena, double, count),
                     .next = NEW(arena, double, count)};
    take_inputs(e);
    circuit_evaluate(circuit, e->inputs, e->values);
    for (int k = parameters->settings + SETTING_COUNT;
         parameters->running.count && (size_t)k < count; k++)
        e->initial_gs[k] = gs_at(point, e->inputs[k]);

    bool *is_needed = NEW(arena, bool, circuit->gates.count);
    FOR_EACH (factor, factors)
        is_needed[parameters->factor_gates.items[*factor]] = true;
    circuit_mark_operands(circuit, is_needed);
    for (int k = 0; (size_t)k < circuit->gates.count; k++)
        if (is_needed[k] && parameters->gate_runs[k])
            APPEND(arena, e->gates, k);
    e->coefficients = NEW(arena, double, parameters->running.count);
    for (size_t k = 0; k < parameters->running.count; k++)
        if (parameters->running.items[k].is_solved)
            e->coefficients[k] = creal(e->values[parameters->running.items[k].coefficient_gate]);
    return e;
}

/* Returns the exponent's largest sum of sizes in a row. */
static double weigh_terms(Evolution *e, double gs) {
    const Parameters *parameters = e->parameters;
    const double unit = 16 * M_PI * M_PI / (11 - 2 * setting(e, SETTING_FLAVOURS) / 3);
    memset(e->next, 0, parameters->list.count * sizeof *e->next);
    double norm = 0;
    for (size_t k = 0; k < parameters->running.count; k++) {
        const RunningTerm *term = &parameters->running.items[k];
        const int target = term->members.items[0];
        const double initial = e->initial_gs[parameters->list.items[target].block_scale];
        e->weights[k] = e->coefficients[k] * unit *
                        (term->gs_power == 2 ? log(initial / gs) : 1 / gs - 1 / initial);
        norm = fmax(norm, e->next[target] += fabs(e->weights[k]));
    }
    return norm;
}

/* Applies the exponential as a power of Taylor series, each with a norm of at most 1. */
static void run_inputs(Evolution *e, double gs) {
    enum { ORDERS = 19, MOST_STEPS = 1000 };
    const Parameters *parameters = e->parameters;
    const size_t count = parameters->list.count;
    const double norm = weigh_terms(e, gs);
    const int steps = 1 + (int)fmin(norm, MOST_STEPS);
    for (int step = 0; step < steps; step++) {
        memcpy(e->latest, e->inputs, count * sizeof *e->latest);
        for (int order = 1; order < ORDERS; order++) {
            memset(e->next, 0, count * sizeof *e->next);
            for (size_t k = 0; k < parameters->running.count; k++) {
                const RunningTerm *term = &parameters->running.items[k];
                if (term->is_solved)
                    e->next[term->members.items[0]] +=
                        norm < MOST_STEPS
                            ? e->weights[k] * e->latest[term->source] / (order * steps)
                            : (double)NAN;
            }
            for (size_t k = 0; k < count; k++)
                e->inputs[k] += e->latest[k] = e->next[k];
        }
    }
}

void evolution_move(Evolution *e, double alpha_s, double scale) {
    const Parameters *parameters = e->parameters;
    take_inputs(e);
    if (parameters->scale != NO_PARAMETER && !isnan(scale))
        e->inputs[parameters->scale] = scale;
    if (parameters->settings != NO_PARAMETER) {
        const double fixed = setting(e, SETTING_FIXED_SCALE), ratio = setting(e, SETTING_RATIO);
        if (parameters->extra_scale != NO_PARAMETER && (fixed > 0 || !isnan(scale)))
            e->inputs[parameters->extra_scale] = fixed > 0 ? fixed : ratio * scale;
        alpha_s = isnan(alpha_s) ? point_alpha_s(e->point) : alpha_s;
        run_inputs(e, fixed > 0 ? gs_at(e->point, fixed)
                                : sqrt(4 * M_PI * run_alpha_s(alpha_s, ratio)));
    }
    circuit_update(&parameters->circuit, e->gates, e->inputs, e->values);
}

double complex evolution_factor(const Evolution *e, int factor) {
    return e->values[e->parameters->factor_gates.items[factor]];
}

IntArray running_factors(Arena *arena, const Model *model) {
    IntArray factors = {0};
    for (int k = 0; (size_t)k < model->factors.count; k++)
        if (model->factors.items[k].runs)
            APPEND(arena, factors, k);
    return factors;
}

void evolve_point(Point *point, Arena *scratch) {
    const IntArray factors = running_factors(scratch, point->model);
    if (!factors.count)
        return;
    Evolution *e = evolution_create(scratch, point, factors);
    evolution_move(e, NAN, NAN);
    FOR_EACH (factor, factors)
        point->factors[*factor] = evolution_factor(e, *factor);
    static const double elsewhere[][2] = {{0.2123, 3.456}, {0.0678, 7890}};
    for (size_t k = 0; k < COUNT_OF(elsewhere); k++) {
        evolution_move(e, elsewhere[k][0], elsewhere[k][1]);
        FOR_EACH (factor, factors)
            if (point->factors[*factor] == 0 && evolution_factor(e, *factor) != 0)
                point->factors[*factor] = DBL_MIN;
    }
}
