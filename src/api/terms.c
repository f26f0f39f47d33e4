#include "api/terms.h"

#include "amplitude/squares.h"
#include "api/dependencies.h"
#include "diagrams/monomials.h"
#include "diagrams/one_by_one.h"
#include "model/point/settings.h"
#include "support/integers.h"

enum { MAX_POLYNOMIAL_SIZE = 100000 };

size_t amplane_polynomial_size(int32_t input_count, int32_t degree) {
    if (input_count < 0 || degree < 0)
        return 0;
    const uint64_t fewer = (uint64_t)(input_count < degree ? input_count : degree);
    const uint64_t more = (uint64_t)input_count + (uint64_t)degree - fewer;
    uint64_t size = 1;
    for (uint64_t k = 1; k <= fewer && size <= MAX_POLYNOMIAL_SIZE; k++)
        size = size * (more + k) / k;
    return size <= MAX_POLYNOMIAL_SIZE ? (size_t)size : 0;
}

/* Before a monomial come all whose first factor is lower, then those whose second is, and so on. */
static int place_of(const InputProduct *monomial, int degree) {
    size_t place = 0;
    for (int k = 0; k < MAX_DEGREE && monomial->factors[k]; k++)
        place += amplane_polynomial_size(monomial->factors[k] - 1, degree - k);
    return (int)place;
}

static IntArray checked_inputs(Arena *arena, const Point *point, const int32_t *inputs, int count) {
    if (count < 1 || !inputs)
        fail(AMPLANE_ERROR_ARGUMENT, "no inputs are given to vary");
    IntArray list = {0};
    for (const int32_t *input = inputs; input < inputs + count; input++) {
        if ((size_t)*input >= point_parameter_count(point) ||
            point_describe(point, *input).kind != AMPLANE_PARAMETER_INPUT)
            fail(AMPLANE_ERROR_ARGUMENT, "parameter number %d is no input of the model", *input);
        if (position_in(list, *input) >= 0)
            fail(AMPLANE_ERROR_ARGUMENT, "the inputs to vary have %s twice",
                 point_parameter_name(point, *input));
        APPEND(arena, list, *input);
    }
    return list;
}

/* An automatic width is no polynomial in anything, and its derivatives are not computed. */
static void refuse_moving_widths(Arena *scratch, const Point *point, IntArray inputs,
                                 bool is_first_order) {
    const double share = is_first_order ? 1e-3 : 1;
    const int width = widths_find_moved(scratch, point, inputs, share);
    if (width == NO_PARAMETER)
        return;
    while (inputs.count > 1 &&
           widths_find_moved(scratch, point, (IntArray){inputs.items, .count = inputs.count - 1},
                             share) == width)
        inputs.count--;
    fail(AMPLANE_ERROR_UNSUPPORTED,
         "%s moves the automatic width %s, which %s cannot follow: give the width a number",
         point_parameter_name(point, inputs.items[inputs.count - 1]),
         point_parameter_name(point, width), is_first_order ? "a gradient" : "a polynomial");
}

Variation *terms_vary(const amplane_process *process, Arena *arena, const int32_t *inputs,
                      int count, bool is_first_order) {
    Arena *scratch = process->family->scratch;
    const Point *point = process->point;
    const IntArray list = checked_inputs(arena, point, inputs, count);
    refuse_running(scratch, process->family, point_with(scratch, scratch, point, list, 1), true);
    refuse_moving_widths(scratch, point, list, is_first_order);
    if (!is_first_order)
        point = point_with(arena, scratch, point, list, 0);
    return variation_create(arena, scratch, point, list, is_first_order);
}

static Diagrams split(Family *family, Arena *arena, size_t diagrams, Variation *variation) {
    return diagrams_by_monomial(arena, arena, &family->set.diagrams.items[diagrams], variation,
                                family->plan_options.zero_tchannel_widths);
}

static int degree_of(const Diagrams *diagrams) {
    int degree = 0;
    FOR_EACH (product, diagrams->term_products)
        degree = larger(degree, variation_degree(diagrams->variation, product->term));
    return degree;
}

static int checked_size(int count, int degree) {
    const size_t size = amplane_polynomial_size(count, degree);
    if (!size)
        fail(AMPLANE_ERROR_LIMIT,
             "a polynomial of degree %d in %d inputs has more than the limit of %d coefficients",
             degree, count, MAX_POLYNOMIAL_SIZE);
    return (int)size;
}

static const Plan *plan_terms(Family *family, Diagrams diagrams) {
    Arena *arena = &family->arena;
    diagrams.products = arena_copy(arena, diagrams.products,
                                   (size_t)diagrams.class_count * (size_t)diagrams.class_count, 1);
    Plan *plan = plan_build(arena, family->scratch, &diagrams, diagrams.variation->point,
                            family->plan_options);
    plan->terms.count = diagrams.term_count;
    FOR_EACH (product, diagrams.term_products)
        if (product->term >= 0)
            APPEND(arena, plan->terms.terms,
                   (QuadraticTerm){.form = product->term,
                                   .first = product->a,
                                   .second = product->b,
                                   .weight = product->a == product->b ? 1 : 2});
    return plan;
}

const Plan *plan_polynomial(Family *family, size_t number, Variation *variation, int degree) {
    Diagrams diagrams = split(family, family->scratch, number, variation);
    if (degree_of(&diagrams) > degree)
        fail(AMPLANE_ERROR_ARGUMENT, "the polynomial of '%s' has degree %d, not %d",
             diagrams.subprocess->name, degree_of(&diagrams), degree);
    diagrams.term_count = checked_size((int)variation->inputs.count, degree);
    FOR_EACH (product, diagrams.term_products)
        product->term = place_of(variation_monomial(variation, product->term), degree);
    return plan_terms(family, diagrams);
}

const Plan *plan_gradient(Family *family, size_t number, Variation *variation) {
    Diagrams diagrams = split(family, family->scratch, number, variation);
    diagrams.term_count = (int)variation->inputs.count;
    FOR_EACH (product, diagrams.term_products)
        product->term--; /* input k has label k + 1 */
    return plan_terms(family, diagrams);
}

const Plan *plan_diagram_values(Family *family, size_t number, const Point *point,
                                IntArray groups) {
    Diagrams diagrams = diagrams_one_by_one(family->scratch, family->scratch, family->model,
                                            &family->set.diagrams.items[number]);
    if (groups.count)
        diagrams = diagrams_in_groups(family->scratch, &diagrams, groups);
    Plan *plan =
        plan_build(&family->arena, family->scratch, &diagrams, point, family->plan_options);
    plan_list_squares(plan, family->scratch, &diagrams);
    return plan;
}

typedef struct {
    const amplane_process *process;
    const char *name;
    int32_t *input;
} InputSearch;

static void find_input(void *context) {
    const InputSearch *search = context;
    *search->input =
        point_find_input(search->process->point, search->process->family->scratch, search->name);
}

amplane_status amplane_process_find_input(const amplane_process *process, const char *name,
                                          int32_t *input, amplane_error *error) {
    if (!process || !name || !input)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process, the name or the result is null");
    return family_attempt(process->family, find_input, &(InputSearch){process, name, input}, error);
}

typedef struct {
    const amplane_process *process;
    const int32_t *inputs;
    int32_t count, *degree;
} DegreeSearch;

static void find_degree(void *context) {
    const DegreeSearch *search = context;
    Family *family = search->process->family;
    Variation *variation =
        terms_vary(search->process, family->scratch, search->inputs, search->count, false);
    *search->degree = 2;
    for (size_t k = 0; k < family->set.diagrams.count; k++) {
        const Diagrams diagrams = split(family, &family->scratch[1], k, variation);
        *search->degree = larger(*search->degree, degree_of(&diagrams));
        arena_clear(&family->scratch[1]);
    }
    checked_size(search->count, *search->degree);
}

amplane_status amplane_process_polynomial_degree(const amplane_process *process,
                                                 const int32_t *inputs, int32_t input_count,
                                                 int32_t *degree, amplane_error *error) {
    if (!process || !degree)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process or the result is null");
    return family_attempt(process->family, find_degree,
                          &(DegreeSearch){process, inputs, input_count, degree}, error);
}
