#include "codegen/observables.h"

#include "amplitude/helicities.h"
#include "codegen/magnitude.h"
#include "codegen/quadratic/products.h"
#include "codegen/quadratic/squares.h"
#include "codegen/reverse/momentum_gradient.h"
#include "codegen/square.h"
#include "codegen/states.h"
#include "codegen/transform.h"
#include "support/integers.h"

#include <math.h>

/* A pass starts once the one before has been transformed and squared, which saves memory. */
enum { LEVELS_PER_PASS = 3 };

typedef struct {
    Code *code;
    const Plan *plan;
    unsigned wanted;
    States states;
    Squarer squarer;
    unsigned inner;        /* legs */
    unsigned rotated;      /* linear legs whose amplitudes are turned into helicity amplitudes */
    unsigned open;         /* legs whose states the recipe's forms tell apart */
    ProductSums *products; /* of those forms, or null */
    MomentumGradient *gradient; /* if the forms are that */
    SquareSums *squares;        /* or, in place of both, if they are squares */
    bool is_complex;
    Form form;      /* of an amplitude */
    int width;      /* of the register legs' states in a row */
    IntArray banks; /* where each state of the bank legs starts in a row */
    int pass_fill;
    CodeTerms total;
    Observables result;
} ObservablesBuilder;

/* The amplitudes for one state of all legs that are neither inner nor rotated. Each class has a set
 * of rows for each state of `outer`, the rotated legs that are transverse and not inner. */
typedef struct {
    unsigned outer;
    Ref *rows; /* [state of the open legs][class] */
    IntArray
        columns; /* where each state of `outer` and of the bank legs starts; those run fastest */
} AmplitudeGroup;

static void take_legs(InnerLegs *inner, int until, unsigned *legs) {
    for (; inner->count < until && *legs; *legs &= ~(1u << inner->legs[inner->count++]))
        inner->legs[inner->count] = 31 - __builtin_clz(*legs);
}

static unsigned open_legs(Recipe recipe) {
    unsigned legs = 0;
    for (int k = 0; recipe.forms && k < recipe.forms->open_count; k++)
        legs |= 1u << recipe.forms->open_legs[k];
    return legs;
}

/* The last legs are taken, since the first change slowest. */
static InnerLegs choose_inner_legs(const Plan *plan, Recipe recipe) {
    unsigned fermions = 0, vectors = 0;
    for (int number = 0; number < plan->leg_count; number++) {
        const PlanLeg *leg = &plan->legs[number];
        if (leg->helicities != HELICITY_TRANSVERSE ||
            ((plan->options.gauge_legs | open_legs(recipe)) >> number & 1))
            continue;
        fermions |= (unsigned)(leg->spin == 2 && leg->mass != NO_PARAMETER) << number;
        vectors |= (unsigned)(leg->spin == 3) << number;
    }
    InnerLegs inner = {0};
    int most = recipe.register_legs;
    take_legs(&inner, recipe.prefers_fermions ? 2 : 0, &fermions);
    take_legs(&inner, most, &vectors);
    take_legs(&inner, most, &fermions);
    inner.register_count = inner.count;
    take_legs(&inner, inner.register_count + recipe.bank_legs, &vectors);
    take_legs(&inner, inner.register_count + recipe.bank_legs, &fermions);
    return inner;
}

static bool has_complex_amplitude(const Plan *plan) {
    for (int k = 0; k < plan->class_count * plan->colour.count; k++)
        if (!plan->graph.nodes.items[plan->amplitudes[k]].leaf.is_real)
            return true;
    return false;
}

/* The legs that are in their second state in a column of the group. */
static unsigned raised_legs(const ObservablesBuilder *b, const AmplitudeGroup *group, size_t column,
                            int in_registers) {
    InnerLegs inner = b->states.inner;
    size_t bits = column << inner.register_count | (size_t)in_registers;
    unsigned legs = 0;
    for (int k = 0; k < inner.count; k++, bits >>= 1)
        legs |= (unsigned)(bits & 1) << inner.legs[k];
    for (unsigned left = group->outer; left; left &= left - 1, bits >>= 1)
        legs |= bits & 1 ? left & -left : 0;
    return legs;
}

static unsigned rotated_legs(const ObservablesBuilder *b, const AmplitudeGroup *group) {
    return group->outer | (b->rotated & b->inner);
}

/* The transform gives e1 + i e2 and then e1 - i e2, which for an initial leg are + and -. */
static int row_of(const ObservablesBuilder *b, const AmplitudeGroup *group, size_t column,
                  int in_registers) {
    unsigned initial = (1u << b->plan->initial_count) - 1;
    unsigned raised =
        raised_legs(b, group, column, in_registers) ^ (rotated_legs(b, group) & initial);
    int helicities[MAX_LEGS];
    for (int leg = 0; leg < b->plan->leg_count; leg++) {
        int state = raised >> leg & 1 ? STATE_PLUS : b->states.state[leg];
        helicities[leg] = helicity_of_state(&b->plan->legs[leg], state);
    }
    return helicity_row(b->plan, helicities);
}

static void set_states(ObservablesBuilder *b, unsigned legs, unsigned raised) {
    for (; legs; legs &= legs - 1)
        b->states.state[__builtin_ctz(legs)] = raised & legs & -legs ? STATE_PLUS : STATE_MINUS;
}

/* Fills one set of a class's rows. Returns false, and adds nothing, if they all vanish. */
static bool add_amplitudes(ObservablesBuilder *b, const AmplitudeGroup *group, int list,
                           size_t column) {
    const Plan *plan = b->plan;
    int order_class = list % plan->class_count;
    int rotated = __builtin_popcount(rotated_legs(b, group));
    Ref scale = rotated ? code_number(b->code, 1 / sqrt(1 << rotated)) : (Ref){0};
    Ref rows = ref_plus(group->rows[list], group->columns.items[column]);
    CodeItem item = {.when = LEVELS_PER_PASS * (b->result.pass_count - 1), .form = b->form};
    IntArray vanishing = {0};
    set_states(b, group->outer, raised_legs(b, group, column, 0));
    for (int k = 0; k < plan->colour.count; k++) {
        item.out = ref_plus(rows, b->squarer.rows[k]);
        if (!states_amplitude(&b->states, plan->amplitudes[order_class * plan->colour.count + k],
                              item, scale))
            APPEND(b->code->arena, vanishing, k);
    }
    set_states(b, group->outer, 0);
    if ((int)vanishing.count == plan->colour.count)
        return false;
    FOR_EACH (k, vanishing)
        FOR_EACH (bank, b->banks) {
            item.out = ref_plus(rows, b->squarer.rows[*k] + *bank);
            code_item(b->code, item, NULL, 0);
        }
    return true;
}

static void rotate(ObservablesBuilder *b, const AmplitudeGroup *group, Ref rows) {
    Arena *arena = b->code->arena;
    unsigned rotated = rotated_legs(b, group);
    IntArray states = {0}, columns = {0};
    for (size_t column = 0; column < group->columns.count; column++)
        for (int k = 0; k < 1 << b->states.inner.register_count; k++) {
            unsigned raised = raised_legs(b, group, column, k);
            if (!(raised & ~rotated))
                APPEND(arena, states, group->columns.items[column] + 2 * k);
            if (!(raised & rotated))
                APPEND(arena, columns, group->columns.items[column] + 2 * k);
        }
    transform_add_circular(b->code, rows, (Transform){__builtin_popcount(rotated), states.items},
                           columns, b->plan->colour.count, b->squarer.row_size);
}

/* A flow's amplitudes in one column. They outlast the colour transform only if they are wanted. */
static Ref flow_tile(ObservablesBuilder *b, const AmplitudeGroup *group, int column, int flow,
                     CodeTerms *terms) {
    Code *code = b->code;
    int states = 1 << b->states.inner.register_count,
        add = OP(TERM_ADD_R + b->is_complex, states, 0);
    terms->count = 0;
    for (int c = 0; c < b->plan->class_count; c++)
        FOR_EACH (entry, b->plan->colour.flow_amplitudes[flow]) {
            Ref tile = ref_plus(group->rows[c], b->squarer.rows[entry->index] + column);
            CodeTerm term = {.x = tile, .op = add};
            if (fabs(entry->weight) != 1)
                term = (CodeTerm){code_number(code, fabs(entry->weight)), tile,
                                  .op = OP(TERM_MUL_RR + b->is_complex, states, 0)};
            term.is_negative = entry->weight < 0;
            if (tile.buffer)
                APPEND(code->arena, *terms, term);
        }
    if (terms->count == 1 && terms->items->op == add && !(b->wanted & WANT_AMPLITUDES))
        return terms->items->x;
    CodeItem item = {code_buffer(code, b->width), WHEN_READY, .form = b->form};
    code_item(code, item, terms->items, terms->count);
    return item.out;
}

static void add_flows(ObservablesBuilder *b, const AmplitudeGroup *group) {
    size_t flow_count = (size_t)b->plan->colour.flow_count;
    CodeTerms terms = {0}, norms = {0};
    for (size_t flow = 0; flow < flow_count; flow++) {
        for (size_t column = 0; column < group->columns.count; column++) {
            Ref tile = flow_tile(b, group, group->columns.items[column], (int)flow, &terms);
            APPEND(b->code->arena, norms, (CodeTerm){.x = tile, .op = OP(TERM_NORM, b->width, 0)});
            for (int k = 0; (b->wanted & WANT_AMPLITUDES) && 2 * k < b->width; k++)
                b->result.amplitudes[(size_t)row_of(b, group, column, k) * flow_count + flow] =
                    ref_plus(tile, 2 * k);
        }
        if (b->result.flows[flow].buffer)
            code_add_scalar(b->code, &norms, b->result.flows[flow]);
        b->result.flows[flow] = code_total(b->code, &norms, (Ref){0});
    }
}

static void add_squares(ObservablesBuilder *b, const AmplitudeGroup *group) {
    if (!(b->wanted & WANT_HELICITIES))
        square_add(&b->squarer, &b->total, group->rows, group->columns, b->width);
    for (size_t column = 0; column < group->columns.count; column++)
        for (int k = 0; k < 1 << b->states.inner.register_count; k++) {
            int row = row_of(b, group, column, k), start = group->columns.items[column] + 2 * k;
            b->result.contributes[row] = true;
            if (b->wanted & WANT_HELICITIES) {
                CodeTerms own = {0};
                square_add(&b->squarer, &own, group->rows, (IntArray){&start, 1, 1}, 2);
                b->result.helicities[row] = code_total(b->code, &own, (Ref){0});
                code_add_scalar(b->code, &b->total, b->result.helicities[row]);
            }
        }
}

static void end_pass(ObservablesBuilder *b) {
    if (b->products)
        products_end_pass(b->products);
    else
        code_add_scalar(b->code, &b->total, code_total(b->code, &b->total, (Ref){0}));
    b->result.pass_count++;
    b->pass_fill = 0;
}

static void set_open_state(ObservablesBuilder *b, int state) {
    const QuadraticForms *forms = b->code->recipe.forms;
    for (int k = 0; forms && k < forms->open_count; k++)
        b->states.state[forms->open_legs[k]] = forms->states.items[state].of[k];
}

static void add_results(ObservablesBuilder *b, const AmplitudeGroup *group) {
    if (b->products) {
        products_add(b->products, group->rows, group->columns);
        if (b->gradient)
            momentum_gradient_add(b->gradient, group->rows, group->columns);
        return;
    }
    if (b->wanted & (WANT_FLOWS | WANT_AMPLITUDES))
        add_flows(b, group);
    for (int c = 0; c < b->plan->class_count; c++)
        if (group->rows[c].buffer)
            square_transform(&b->squarer, group->rows[c], group->columns, b->width);
    add_squares(b, group);
}

static void add_group(ObservablesBuilder *b) {
    const Plan *plan = b->plan;
    Arena *arena = b->code->arena;
    if (b->pass_fill > 0 && b->pass_fill >= b->code->recipe.pass_size)
        end_pass(b);
    int lists = plan->class_count * open_state_count(b->code->recipe.forms);
    AmplitudeGroup group = {.rows = NEW(arena, Ref, lists)};
    for (int leg = 0; leg < plan->leg_count; leg++)
        group.outer |= b->states.state[leg] == STATE_ZERO ? 0 : b->rotated & ~b->inner & 1u << leg;
    int sets = 1 << __builtin_popcount(group.outer),
        set_size = plan->colour.count * b->squarer.row_size;
    for (int set = 0; set < sets; set++)
        FOR_EACH (bank, b->banks)
            APPEND(arena, group.columns, set * set_size + *bank);

    int classes = 0;
    for (int c = 0; c < lists; c++) {
        set_open_state(b, c / plan->class_count);
        group.rows[c] = code_buffer(b->code, sets * set_size);
        for (size_t column = 0; group.rows[c].buffer && column < group.columns.count;
             column += b->banks.count)
            if (!add_amplitudes(b, &group, c, column))
                group.rows[c] = (Ref){0};
        if (group.rows[c].buffer && rotated_legs(b, &group))
            rotate(b, &group, group.rows[c]);
        classes += group.rows[c].buffer != NO_BUFFER;
    }
    if (classes == 0)
        return;
    add_results(b, &group);
    b->pass_fill += classes * sets * set_size;
    b->result.largest_pass = larger(b->result.largest_pass, b->pass_fill);
}

/* The first leg changes slowest. A state is dropped once its legs' helicities will not recur. */
static void add_states(ObservablesBuilder *b, int leg) {
    if (leg == b->plan->leg_count) {
        if (b->squares)
            squares_add_state(b->squares);
        else
            add_group(b);
        return;
    }
    if (b->open >> leg & 1) {
        add_states(b, leg + 1);
        return;
    }
    for (int state = STATE_MINUS; state < STATE_COUNT; state++) {
        bool is_covered = (state == STATE_PLUS && ((b->inner | b->rotated) >> leg & 1)) ||
                          (state != STATE_MINUS && (b->plan->options.gauge_legs >> leg & 1));
        if (leg_has_state(&b->plan->legs[leg], state) && !is_covered) {
            b->states.state[leg] = (uint8_t)state;
            add_states(b, leg + 1);
        }
    }
    b->states.state[leg] = STATE_MINUS;
}

static void lay_out_rows(ObservablesBuilder *b) {
    InnerLegs inner = b->states.inner;
    int size = b->is_complex ? 2 : 1, all = (1 << inner.count) - 1;
    for (int k = 0; k < inner.count; k++)
        b->inner |= 1u << inner.legs[k];
    b->form = form_with(1 << inner.register_count, b->is_complex);
    b->width = size << inner.register_count;
    for (int state = 0; state <= all; state += 1 << inner.register_count)
        APPEND(b->code->arena, b->banks, tile_offset(inner, size, all, state));
    b->squarer = squarer_create(b->code, b->plan, tile_offset(inner, size, all, all) + size);
}

static void build_squares(ObservablesBuilder *b, const QuadraticForms *forms) {
    SquareSums sums = squares_create(&b->states);
    b->squares = &sums;
    FOR_EACH (square, forms->squares)
        if (squares_begin(&sums, square->amplitude)) {
            add_states(b, 0);
            squares_end(&sums);
        }
    b->squares = NULL;
    b->result.forms = squares_finish(&sums, forms, &b->total);
    b->result.pass_count = sums.pass_count;
    b->result.largest_pass = sums.largest_pass;
}

static void build_products(ObservablesBuilder *b, const QuadraticForms *forms) {
    if (forms)
        b->products = products_create(&b->squarer, forms, b->form, b->width);
    if (forms && forms->kind == FORMS_MOMENTUM_GRADIENT)
        b->gradient = momentum_gradient_create(&b->states, &b->squarer, b->form);
    if (b->plan->colour.count)
        add_states(b, 0);
    if (b->products)
        b->result.forms = products_finish(b->products, &b->states.leaves, &b->total);
    if (b->gradient)
        b->result.forms = momentum_gradient_finish(b->gradient);
}

Observables observables_build(Code *code, const Plan *plan) {
    Arena *arena = code->arena;
    size_t rows = (size_t)helicity_count(plan), flows = (size_t)plan->colour.flow_count;
    ObservablesBuilder b = {.code = code,
                            .plan = plan,
                            .wanted = code->recipe.wanted,
                            .open = open_legs(code->recipe),
                            .states =
                                states_create(code, plan, choose_inner_legs(plan, code->recipe))};
    /* The colour sum takes reals in pairs. */
    b.is_complex = (b.wanted & WANT_HELICITIES) || b.states.inner.register_count == 0 ||
                   has_complex_amplitude(plan);
    for (int leg = 0; (b.wanted & WANT_HELICITIES) && leg < plan->leg_count; leg++)
        b.rotated |= (unsigned)leg_is_linear(&plan->legs[leg]) << leg;
    lay_out_rows(&b);
    b.result =
        (Observables){.unit = b.squarer.unit,
                      .row_size = b.squarer.row_size,
                      .pass_count = 1,
                      .helicities = NEW(arena, Ref, rows),
                      .flows = NEW(arena, Ref, flows),
                      .amplitudes = NEW(arena, Ref, b.wanted & WANT_AMPLITUDES ? rows * flows : 0),
                      .contributes = NEW(arena, uint8_t, rows)};

    if (code->recipe.forms && code->recipe.forms->kind == FORMS_SQUARES)
        build_squares(&b, code->recipe.forms);
    else
        build_products(&b, code->recipe.forms);
    b.result.sum_count = code_partial_total(code, &b.total, &b.result.sum);
    if (code->recipe.is_single)
        b.result.magnitude = magnitude_of_amplitudes(&b.states, square_mean_weight(&b.squarer));
    return b.result;
}
