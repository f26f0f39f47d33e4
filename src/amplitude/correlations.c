#include "amplitude/correlations.h"

#include "amplitude/helicities.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Arena *arena;
    const Plan *plan;
    QuadraticForms forms;
} Correlator;

/* Opens the legs. Their states are numbered with the first leg slowest, from + to -. */
static Correlator correlator(Arena *arena, const Plan *plan, const int *legs, int count) {
    static const uint8_t descending[] = {STATE_PLUS, STATE_LOW_PLUS, STATE_ZERO, STATE_LOW_MINUS,
                                         STATE_MINUS};
    Correlator c = {arena, plan, {.open_count = count}};
    APPEND(arena, c.forms.states, (OpenState){{0}});
    for (int k = 0; k < count; k++) {
        const PlanLeg *leg = &plan->legs[c.forms.open_legs[k] = legs[k]];
        OpenStates longer = {0};
        FOR_EACH (state, c.forms.states)
            for (int n = 0; n < STATE_COUNT; n++) {
                state->of[k] = descending[n];
                if (leg_has_state(leg, descending[n]))
                    APPEND(arena, longer, *state);
            }
        c.forms.states = longer;
    }
    return c;
}

/* Adds the term for each product of order classes that the process keeps. */
static void add_term(Correlator *c, QuadraticTerm term) {
    int classes = c->plan->class_count;
    for (term.first = 0; term.first < classes; term.first++)
        for (term.second = 0; term.second < classes; term.second++)
            if (term.weight != 0 && plan_keeps_product(c->plan, term.first, term.second))
                APPEND(c->arena, c->forms.terms, term);
}

/* Adds Re(weight × <bra|ket>). */
static void add_real_part(Correlator *c, QuadraticTerm term, double complex weight) {
    term.weight = creal(weight);
    add_term(c, term);
    term.weight = -cimag(weight);
    term.is_imaginary = true;
    add_term(c, term);
}

/* T·T of a coloured representation. */
static double casimir(int colour) {
    const double n = COLOURS;
    return colour == 8 ? n : abs(colour) == 6 ? (n - 1) * (n + 2) / n : (n * n - 1) / (2 * n);
}

/* Makes the term that of T_i·T_j, with the weight 0 unless both legs have colour. */
static QuadraticTerm colour_term(Correlator *c, int i, int j) {
    const Plan *plan = c->plan;
    int colour = plan->legs[i].colour;
    if (colour == 1 || plan->legs[j].colour == 1)
        return (QuadraticTerm){0};
    if (i == j)
        return (QuadraticTerm){.weight = casimir(colour)};
    APPEND(c->arena, c->forms.colour_pairs, (LegPair){i, j});
    return (QuadraticTerm){.weight = 1, .colour = (int)c->forms.colour_pairs.count};
}

static QuadraticForms with_matrices(Correlator *c) {
    int colours[MAX_LEGS];
    for (int leg = 0; leg < c->plan->leg_count; leg++)
        colours[leg] = c->plan->legs[leg].colour;
    c->forms.matrices = colour_correlators(c->arena, &c->plan->colour, colours, c->plan->leg_count,
                                           c->forms.colour_pairs);
    return c->forms;
}

QuadraticForms colour_correlation_forms(Arena *arena, const Plan *plan) {
    Correlator c = correlator(arena, plan, NULL, 0);
    int legs = plan->leg_count;
    c.forms.count = legs * legs;
    for (int i = 0; i < legs; i++)
        for (int j = i; j < legs; j++) {
            QuadraticTerm term = colour_term(&c, i, j);
            term.form = i * legs + j;
            add_term(&c, term);
            term.form = j * legs + i;
            if (i != j)
                add_term(&c, term);
        }
    return with_matrices(&c);
}

/* The amplitude of a helicity state is the sum of these times those of the program's states. A
 * vector has ε(±) = ∓(e1 ± i e2) / √2, and its conjugate if it is outgoing. */
static double complex overlap(const Correlator *c, int helicity_state, int own_state) {
    double complex product = 1;
    for (int k = 0; k < c->forms.open_count; k++) {
        int number = c->forms.open_legs[k];
        const PlanLeg *leg = &c->plan->legs[number];
        int helicity = c->forms.states.items[helicity_state].of[k];
        int own = c->forms.states.items[own_state].of[k];
        double sign = leg->spin == 3 && helicity == STATE_PLUS ? -1 : 1;
        if (!leg_is_linear(leg) || helicity == STATE_ZERO || own == STATE_ZERO)
            product *= own == helicity ? sign : 0;
        else
            product *= M_SQRT1_2 * (own == STATE_MINUS ? sign : helicity_phase(c->plan, number));
    }
    return product;
}

/* Adds Re(weight × M(row) M*(column)). */
static void add_element(Correlator *c, QuadraticTerm term, double complex weight, int row,
                        int column) {
    int states = (int)c->forms.states.count;
    for (term.ket = 0; term.ket < states; term.ket++) {
        double complex of_ket = weight * overlap(c, row, term.ket);
        for (term.bra = 0; of_ket != 0 && term.bra < states; term.bra++)
            add_real_part(c, term, of_ket * conj(overlap(c, column, term.bra)));
    }
}

static int twice_helicity(const Correlator *c, int state, int k) {
    const PlanLeg *leg = &c->plan->legs[c->forms.open_legs[k]];
    return helicity_of_state(leg, c->forms.states.items[state].of[k]) *
           (is_fermionic(leg->spin) ? 1 : 2);
}

/* Adds Re(weight × ρ[row][column]), turned from the program's phases to those of the azimuth. */
static void add_turned_element(Correlator *c, int form, double complex weight, int row,
                               int column) {
    QuadraticTerm term = {.form = form};
    if (row != column)
        term.factor.kind = FACTOR_COSINE;
    for (int k = 0; k < c->forms.open_count; k++)
        term.factor.numbers[k] = (twice_helicity(c, row, k) - twice_helicity(c, column, k)) / 2;
    add_element(c, term, weight, row, column);
    term.factor.kind = FACTOR_SINE;
    if (row != column)
        add_element(c, term, I * weight, row, column);
}

QuadraticForms spin_density_forms(Arena *arena, const Plan *plan, const int *legs, int count) {
    Correlator c = correlator(arena, plan, legs, count);
    int states = (int)c.forms.states.count;
    c.forms.count = 2 * states * states;
    for (int row = 0; row < states; row++)
        for (int column = row; column < states; column++) {
            int upper = 2 * (row * states + column), lower = 2 * (column * states + row);
            add_turned_element(&c, upper, 1, row, column);
            if (row == column)
                continue;
            add_turned_element(&c, lower, 1, row, column);
            add_turned_element(&c, upper + 1, -I, row, column);
            add_turned_element(&c, lower + 1, I, row, column);
        }
    return c.forms;
}

/* Tr(ρ σ_μ ⊗ σ_ν) along each leg's own axes. Initial legs are measured by the transpose of ρ. */
QuadraticForms pair_spin_forms(Arena *arena, const Plan *plan, const int legs[2]) {
    const double complex up = *legs < plan->initial_count ? I : -I;
    const double complex pauli[4][2][2] = {
        {{1, 0}, {0, 1}}, {{0, 1}, {1, 0}}, {{0, up}, {-up, 0}}, {{1, 0}, {0, -1}}};
    Correlator c = correlator(arena, plan, legs, 2);
    c.forms.count = 16;
    for (int form = 0; form < 16; form++)
        for (int row = 0; row < 4; row++)
            for (int column = row; column < 4; column++)
                add_turned_element(&c, form,
                                   (row == column ? 1 : 2) * pauli[form / 4][column / 2][row / 2] *
                                       pauli[form % 4][column % 2][row % 2],
                                   row, column);
    return c.forms;
}

/* Σ e_a^μ e_b^ν Re <a|b> over the two real polarisations, which have no time component. */
static void add_tensor(Correlator *c, QuadraticTerm term, int first_form) {
    term.factor.kind = FACTOR_POLARISATIONS;
    for (int mu = 1; mu < 4; mu++)
        for (int nu = 1; nu < 4; nu++)
            for (term.bra = 0; term.bra < 2; term.bra++)
                for (term.ket = 0; term.ket < 2; term.ket++) {
                    const OpenState *states = c->forms.states.items;
                    term.form = first_form + 4 * mu + nu;
                    term.factor.numbers[0] = 4 * states[term.bra].of[0] + (mu < nu ? mu : nu);
                    term.factor.numbers[1] = 4 * states[term.ket].of[0] + (mu < nu ? nu : mu);
                    add_term(c, term);
                }
}

QuadraticForms spin_tensor_forms(Arena *arena, const Plan *plan, int leg, bool with_colour) {
    Correlator c = correlator(arena, plan, &leg, 1);
    c.forms.count = 16 * (with_colour ? plan->leg_count : 1);
    for (int other = 0; 16 * other < c.forms.count; other++)
        add_tensor(&c, with_colour ? colour_term(&c, leg, other) : (QuadraticTerm){.weight = 1},
                   16 * other);
    return with_matrices(&c);
}
