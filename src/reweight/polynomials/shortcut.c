#include "reweight/polynomials/shortcut.h"

#include "reweight/offload.h"
#include "reweight/polynomials/coefficients.h"

#include <amplane/terms.h>
#include <math.h>

/* Terms cancel as the squares of amplitudes do, which loses twice the digits. A sum under this
 * share of its terms would keep fewer than the 11 that are written, and is evaluated directly. */
static const double least_remainder = 1e-3;

/* In a kernel's operations: what a term of a sum costs, and an evaluation besides its own. */
enum { TERM_COST = 8, CALL_COST = 500 };

typedef struct {
    size_t place; /* among the coefficients */
    double value;
} MonomialValue;

typedef ARRAY(MonomialValue) MonomialValues;

struct Shortcut {
    Monomials monomials;
    MonomialValues *points; /* for each column those that are not 0; none if it is not covered */
    const Column *first;    /* that is covered, or null. Only its settings are read */
};

typedef struct {
    Sample *sample;
    const Theory *theory;
    const Planned *plan;
    Columns columns;
    bool *is_candidate;
    size_t candidate_count;
} ShortcutSearch;

static double value_at(const amplane_model *model, int32_t input) {
    return parameter_at(model, (size_t)input).real;
}

static bool moves(const ShortcutSearch *search, size_t column, int32_t input) {
    return search->is_candidate[column] && value_at(search->columns.items[column].model, input) !=
                                               value_at(search->theory->model, input);
}

static bool is_moved(const ShortcutSearch *search, int32_t input) {
    for (size_t column = 0; column < search->columns.count; column++)
        if (moves(search, column, input))
            return true;
    return false;
}

static void drop_columns_that_move(ShortcutSearch *search, int32_t input) {
    for (size_t column = 0; column < search->columns.count; column++)
        if (moves(search, column, input)) {
            search->is_candidate[column] = false;
            search->candidate_count--;
        }
}

/* 0 if there is no polynomial, or none within the limits. */
static int32_t degree_in(const ShortcutSearch *search, const int32_t *inputs, size_t count) {
    amplane_error *error = &search->sample->error;
    int32_t degree;
    const amplane_status status = amplane_process_polynomial_degree(search->plan->source, inputs,
                                                                    (int32_t)count, &degree, error);
    if (status == AMPLANE_ERROR_INTERRUPTED)
        rethrow(error);
    return status == AMPLANE_OK ? degree : 0;
}

/* A polynomial costs at most about one evaluation for each monomial of the amplitude. */
static bool repays(size_t columns, const Monomials *monomials) {
    const int32_t count = (int32_t)monomials->inputs.count;
    return count > 0 && monomials->degree > 0 &&
           columns >= 2 * amplane_polynomial_size(count, (monomials->degree + 1) / 2);
}

static Monomials moved_inputs(const ShortcutSearch *search) {
    Monomials monomials = {.degree = 2};
    const int32_t count = (int32_t)amplane_model_parameter_count(search->theory->model);
    for (int32_t input = 0; input < count; input++)
        if (search->plan->dependencies[input] && is_moved(search, input))
            APPEND(&search->sample->arena, monomials.inputs, input);
    monomials.degree = repays(search->candidate_count, &monomials)
                           ? degree_in(search, monomials.inputs.items, monomials.inputs.count)
                           : -1;
    return monomials;
}

/* Columns that move a mass, say, are left to their own evaluation. */
static Monomials choose_monomials(ShortcutSearch *search) {
    const Monomials all = moved_inputs(search);
    if (all.degree != 0)
        return all;
    FOR_EACH (input, all.inputs)
        if (!degree_in(search, input, 1))
            drop_columns_that_move(search, *input);
    return moved_inputs(search);
}

/* Lists the products of `value` with `degree` more factors: 1, or one of the first `count`. */
static void list_values(Arena *arena, MonomialValues *list, const double *factors, int32_t count,
                        int32_t degree, MonomialValue first) {
    APPEND(arena, *list, first);
    for (int32_t k = 0; degree > 0 && k < count; k++)
        if (factors[k] != 0)
            list_values(arena, list, factors, k + 1, degree - 1,
                        (MonomialValue){first.place + amplane_polynomial_size(k, degree),
                                        first.value * factors[k]});
}

/* None if adding them up would cost more than an evaluation. */
static MonomialValues values_for(const ShortcutSearch *search, const Monomials *monomials,
                                 const amplane_model *model, double operations) {
    Arena *arena = &search->sample->arena;
    const int32_t count = (int32_t)monomials->inputs.count;
    double *factors = NEW(arena, double, (size_t)count);
    int32_t used = 0;
    for (int32_t k = 0; k < count; k++)
        used += (factors[k] = value_at(model, monomials->inputs.items[k])) != 0;
    MonomialValues list = {0};
    if (TERM_COST * (double)amplane_polynomial_size(used, monomials->degree) <=
        operations + CALL_COST)
        list_values(arena, &list, factors, count, monomials->degree, (MonomialValue){0, 1});
    return list;
}

const Shortcut *shortcut_find(Sample *sample, const Theory *theory, size_t number,
                              const Planned *plan, Columns columns) {
    Shortcut *shortcut = NEW(&sample->arena, Shortcut, 1);
    if (plan->depends_on_scale || sample->engine.precision == AMPLANE_PRECISION_SINGLE)
        return shortcut;
    ShortcutSearch search = {sample, theory, plan, columns,
                             .is_candidate = NEW(&sample->arena, bool, columns.count)};
    const double alpha_s = alpha_s_in(theory->model);
    FOR_EACH (column, columns)
        search.candidate_count += search.is_candidate[column - columns.items] =
            column->theory == number && column->rule == HELICITIES_SUMMED && !column->totals &&
            !column->monomials && !column->moved && !islessgreater(column->alpha_s, alpha_s);
    Monomials *monomials = &shortcut->monomials;
    *monomials = choose_monomials(&search);
    if (!repays(search.candidate_count, monomials))
        return shortcut;
    monomials->count = amplane_polynomial_size((int32_t)monomials->inputs.count, monomials->degree);

    const double operations = mean_operations(plan->bindings[0]);
    shortcut->points = NEW(&sample->arena, MonomialValues, columns.count);
    size_t covered = 0;
    for (size_t k = columns.count; k-- > 0;) {
        if (search.is_candidate[k])
            shortcut->points[k] =
                values_for(&search, monomials, columns.items[k].model, operations);
        if (shortcut->points[k].count > 0) {
            covered++;
            shortcut->first = &columns.items[k];
        }
    }
    if (!repays(covered, monomials))
        shortcut->first = NULL;
    return shortcut;
}

bool shortcut_covers(const Shortcut *shortcut, size_t column) {
    return shortcut->first && shortcut->points[column].count > 0;
}

static void add_column(Column *column, Staging *staging, const Group *group, MonomialValues point,
                       const double *coefficients, size_t stride) {
    Group doubtful = *group;
    doubtful.rows.items = staging->spare_rows;
    doubtful.rows.count = 0;
    FOR_EACH (row, group->rows) {
        double sum = 0, size = 0;
        FOR_EACH (monomial, point) {
            const double term = coefficients[monomial->place] * monomial->value;
            sum += term;
            size += fabs(term);
        }
        coefficients += stride;
        if (fabs(sum) >= least_remainder * size && isfinite(size))
            column_take(column, staging, row, sum);
        else
            doubtful.rows.items[doubtful.rows.count++] = *row;
    }
    if (doubtful.rows.count > 0) {
        staging_load(staging, &doubtful);
        column_add(column, staging, &doubtful);
    }
}

void shortcut_add(Columns columns, Staging *staging, const Theory *theory, const Group *group) {
    const Shortcut *shortcut = group->plan->shortcut;
    if (!shortcut->first)
        return;
    const size_t most = coefficients_most_rows(staging, &shortcut->monomials);
    for (size_t first = 0; first < group->rows.count; first += most) {
        const Group part = group_part(group, first, most);
        const double *coefficients =
            coefficients_evaluate(staging, theory, &part, shortcut->first, &shortcut->monomials);
        for (size_t k = 0; k < columns.count; k++)
            if (shortcut_covers(shortcut, k))
                add_column(&columns.items[k], staging, &part, shortcut->points[k], coefficients,
                           shortcut->monomials.count);
    }
}
