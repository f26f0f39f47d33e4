#include "plan/observables.h"

#include "plan/helicities.h"
#include "plan/square.h"
#include "plan/states.h"

#include <math.h>

typedef struct {
    Code *code;
    const Plan *plan;
    Recipe recipe;
    States states;
    Squarer squarer;
    unsigned inner;
    unsigned rotated; /* linear legs whose amplitudes are turned into helicity amplitudes */
    bool is_real;
    int tile, pass, pass_fill;
    Total total;
    CodeTerms *flow_terms;
    Ref *rows; /* by class */
    Observables result;
} Builder;

/* On a GPU, neighbouring threads should meet the inner legs on the same sides of their terms, which
 * the ends of a fermion line give. On a CPU, real vectors save more loads. */
static unsigned choose_inner_legs(const Plan *plan, Recipe recipe) {
    unsigned fermions = 0, vectors = 0, inner = 0;
    for (int number = 0; number < plan->leg_count; number++) {
        const PlanLeg *leg = &plan->legs[number];
        if (leg->helicities != 5 || (plan->gauge_legs >> number & 1))
            continue;
        fermions |= (unsigned)(leg->spin == 2 && leg->mass != NO_PARAMETER) << number;
        vectors |= (unsigned)(leg->spin == 3 && !(recipe.wanted & WANT_HELICITIES)) << number;
    }
    for (int k = 0; k < 2 && (fermions | vectors); k++) {
        unsigned *from = (recipe.is_parallel && fermions) || !vectors ? &fermions : &vectors;
        inner |= *from & -*from;
        *from &= *from - 1;
    }
    return inner;
}

static bool amplitudes_are_real(const Plan *plan) {
    for (int k = 0; k < plan->class_count * plan->colour.count; k++)
        if (!plan->graph.nodes.items[plan->amplitudes[k]].leaf.is_real)
            return false;
    return true;
}

/* The tiles of all amplitudes in the present state, as [class][amplitude]. Those that are their own
 * orbit go straight into `rows`, if that is not null. */
static bool compute_tiles(Builder *b, CodeItem item, Ref *tiles, const Ref *rows) {
    const Plan *plan = b->plan;
    bool any = false;
    item.when = b->pass;
    item.flags |= b->is_real ? ITEM_REAL : 0;
    for (int c = 0; c < plan->class_count; c++)
        FOR_EACH (orbit, plan->colour.orbits)
            for (int s = 0; s < orbit->size; s++) {
                int k = c * plan->colour.count + orbit->first + s;
                item.out = rows && orbit->size == 1 ? square_row_of(&b->squarer, rows[c], orbit)
                                                    : (Ref){0};
                tiles[k] = states_amplitude(&b->states, plan->amplitudes[k], item);
                any |= tiles[k].buffer != NO_BUFFER;
            }
    return any;
}

static Ref flow_tile(Builder *b, const Ref *tiles, int flow, CodeTerms *terms) {
    Code *code = b->code;
    terms->count = 0;
    for (int c = 0; c < b->plan->class_count; c++)
        FOR_EACH (entry, b->plan->colour.flow_amplitudes[flow]) {
            Ref tile = tiles[c * b->plan->colour.count + entry->index];
            CodeTerm term = {.x = tile, .op = OP_ADD_R + !b->is_real};
            if (tile.buffer && fabs(entry->weight) != 1)
                term = (CodeTerm){code_number(code, fabs(entry->weight)), tile,
                                  OP_MUL_RR + !b->is_real};
            term.op |= entry->weight < 0 ? TERM_NEGATIVE : 0;
            if (tile.buffer)
                APPEND(code->arena, *terms, term);
        }
    if (terms->count == 0)
        return (Ref){0};
    int sign_matters = b->recipe.wanted & WANT_AMPLITUDES ? 0xff : TERM_OP;
    if (terms->count == 1 && (terms->items->op & sign_matters) <= OP_ADD_C)
        return terms->items->x;
    CodeItem item = {code_buffer(code, b->squarer.width), .when = WHEN_READY,
                     .kind = kind_with_components(b->tile), .flags = b->is_real ? ITEM_REAL : 0};
    code_item(code, item, terms->items, terms->count);
    return item.out;
}

/* The row of the helicity table for entry `inner` of a tile in the present state. */
static int row_in_tile(const Builder *b, int inner) {
    int helicities[MAX_LEGS];
    for (int leg = 0; leg < b->plan->leg_count; leg++) {
        int state = b->states.state[leg];
        for (int k = 0; k < b->states.inner_count; k++)
            state = b->states.inner[k] == leg ? inner >> k & 1 : state;
        helicities[leg] = b->plan->legs[leg].spin == 1 || state == STATE_ZERO ? 0 : 2 * state - 1;
    }
    return helicity_row(b->plan, helicities);
}

static void add_flows(Builder *b, const Ref *tiles) {
    int flow_count = b->plan->colour.flow_count;
    CodeTerms terms = {0};
    for (int flow = 0; flow < flow_count; flow++) {
        Ref tile = flow_tile(b, tiles, flow, &terms);
        if (tile.buffer && (b->recipe.wanted & WANT_FLOWS))
            APPEND(b->code->arena, b->flow_terms[flow],
                   (CodeTerm){.x = tile, .op = norm_op(b->squarer.width)});
        for (int k = 0; tile.buffer && (b->recipe.wanted & WANT_AMPLITUDES) && k < b->tile; k++)
            b->result.amplitudes[(size_t)row_in_tile(b, k) * (size_t)flow_count + (size_t)flow] =
                ref_plus(tile, 2 * k);
    }
}

static void add_squares(Builder *b, const Ref *tiles) {
    const Plan *plan = b->plan;
    for (int c = 0; c < plan->class_count; c++) {
        const Ref *of_class = tiles + (size_t)c * (size_t)plan->colour.count;
        bool any = false;
        for (int k = 0; k < plan->colour.count; k++)
            any |= of_class[k].buffer != NO_BUFFER;
        if (any)
            square_fill_rows(&b->squarer, of_class, b->rows[c]);
        else
            b->rows[c] = (Ref){0};
    }
    if (b->recipe.wanted & (WANT_FLOWS | WANT_AMPLITUDES))
        add_flows(b, tiles);
    if (!(b->recipe.wanted & WANT_HELICITIES))
        square_add(&b->squarer, &b->total, b->rows, 0, b->squarer.width);
    for (int k = 0; k < b->tile; k++) {
        int row = row_in_tile(b, k);
        b->result.contributes[row] = true;
        if (b->recipe.wanted & WANT_HELICITIES) {
            Total own = {0};
            square_add(&b->squarer, &own, b->rows, 2 * k, 2);
            b->result.helicities[row] = square_settle(&b->squarer, &own);
            APPEND(b->code->arena, b->total.terms, own.terms.items[0]);
        }
    }
    b->pass_fill += plan->class_count * plan->colour.count * b->squarer.width;
}

static void allocate_rows(Builder *b) {
    for (int c = 0; c < b->plan->class_count; c++)
        b->rows[c] = square_rows(&b->squarer);
}

static void set_states(Builder *b, unsigned legs, int bits) {
    for (; legs; legs &= legs - 1, bits >>= 1)
        b->states.state[__builtin_ctz(legs)] = bits & 1;
}

/* With e2 given its phase, helicity amplitudes are the Walsh-Hadamard transform of linear ones. */
static void add_rotated(Builder *b, unsigned legs) {
    Code *code = b->code;
    int size = 1 << __builtin_popcount(legs), count = b->plan->class_count * b->plan->colour.count;
    Ref *tiles = NEW(code->arena, Ref, (size_t)size * (size_t)count);
    bool any = false;
    for (int bits = 0; bits < size; bits++) {
        set_states(b, legs, bits);
        double complex phase = 1 / sqrt(size);
        for (int leg = 0; leg < b->plan->leg_count; leg++)
            if ((legs >> leg & 1) && b->states.state[leg])
                phase *= helicity_phase(b->plan, leg);
        CodeItem item = {.scale = code_constant(code, coefficient_of(phase), false, 1, 0),
                         .flags = ITEM_SCALE_C};
        any |= compute_tiles(b, item, tiles + (size_t)bits * (size_t)count, NULL);
    }
    Ref *in = NEW(code->arena, Ref, size), *out = NEW(code->arena, Ref, size);
    for (int k = 0; any && k < count; k++) {
        for (int bits = 0; bits < size; bits++) {
            in[bits] = tiles[bits * count + k];
            out[bits] = tiles[bits * count + k] = code_buffer(code, b->squarer.width);
        }
        square_transform(&b->squarer, in, out, size);
    }
    for (int bits = 0; any && bits < size; bits++) {
        set_states(b, legs, bits);
        allocate_rows(b);
        add_squares(b, tiles + (size_t)bits * (size_t)count);
    }
    set_states(b, legs, 0);
}

static void end_pass(Builder *b) {
    b->result.sum = square_settle(&b->squarer, &b->total);
    for (int flow = 0; (b->recipe.wanted & WANT_FLOWS) && flow < b->plan->colour.flow_count;
         flow++) {
        CodeTerms *terms = &b->flow_terms[flow];
        b->result.flows[flow] = code_total(b->code, terms, (Ref){0});
        APPEND(b->code->arena, *terms, (CodeTerm){.x = b->result.flows[flow], .op = OP_ADD_R});
    }
    b->pass++;
    b->pass_fill = 0;
}

static void add_state(Builder *b, Ref *tiles) {
    unsigned transverse = 0;
    for (int leg = 0; leg < b->plan->leg_count; leg++)
        transverse |= (unsigned)(b->states.state[leg] != STATE_ZERO) << leg;
    if (b->rotated & transverse) {
        add_rotated(b, b->rotated & transverse);
    } else {
        allocate_rows(b);
        if (compute_tiles(b, (CodeItem){0}, tiles, b->rows))
            add_squares(b, tiles);
    }
    if (b->pass_fill >= b->recipe.pass_size)
        end_pass(b);
}

/* The first leg changes slowest. A state is dropped once its legs' helicities will not recur. */
static void add_states(Builder *b, int leg, Ref *tiles) {
    if (leg == b->plan->leg_count) {
        add_state(b, tiles);
        return;
    }
    for (int state = STATE_MINUS; state <= STATE_ZERO; state++) {
        bool is_covered = (state == STATE_PLUS && ((b->inner | b->rotated) >> leg & 1)) ||
                          (state != STATE_MINUS && (b->plan->gauge_legs >> leg & 1));
        if (leg_has_state(&b->plan->legs[leg], state) && !is_covered) {
            b->states.state[leg] = (uint8_t)state;
            add_states(b, leg + 1, tiles);
        }
    }
    b->states.state[leg] = STATE_MINUS;
}

static Ref total_magnitude(Builder *b) {
    const Plan *plan = b->plan;
    CodeTerms terms = {0};
    for (int k = 0; k < plan->class_count * plan->colour.count; k++)
        if (plan->amplitudes[k])
            APPEND(
                b->code->arena, terms,
                (CodeTerm){.x = states_magnitude(&b->states, plan->amplitudes[k]), .op = OP_ADD_R});
    return code_total(b->code, &terms, code_number(b->code, square_mean_weight(&b->squarer)));
}

Observables observables_build(Code *code, const Plan *plan, Recipe recipe) {
    Arena *arena = code->arena;
    size_t rows = (size_t)helicity_count(plan), flows = (size_t)plan->colour.flow_count;
    Builder b = {.code = code,
                 .plan = plan,
                 .recipe = recipe,
                 .inner = choose_inner_legs(plan, recipe),
                 .flow_terms = NEW(arena, CodeTerms, flows),
                 .rows = NEW(arena, Ref, plan->class_count)};
    b.states = states_create(code, plan, b.inner);
    b.tile = 1 << b.states.inner_count;
    b.is_real = !(recipe.wanted & WANT_HELICITIES) && b.tile != 2 && amplitudes_are_real(plan);
    for (int leg = 0; (recipe.wanted & WANT_HELICITIES) && leg < plan->leg_count; leg++)
        b.rotated |= (unsigned)leg_is_linear(&plan->legs[leg]) << leg;
    int width = b.tile * (b.is_real ? 1 : 2);
    b.squarer = squarer_create(code, plan, width, width, recipe.is_parallel ? 2 : 64);
    b.result = (Observables){
        .unit = b.squarer.unit,
        .helicities = NEW(arena, Ref, rows),
        .flows = NEW(arena, Ref, flows),
        .amplitudes = NEW(arena, Ref, recipe.wanted & WANT_AMPLITUDES ? rows * flows : 0),
        .contributes = NEW(arena, uint8_t, rows)};

    if (plan->colour.count)
        add_states(&b, 0, NEW(arena, Ref, (size_t)plan->class_count * (size_t)plan->colour.count));
    end_pass(&b);
    if (recipe.is_single)
        b.result.magnitude = total_magnitude(&b);
    return b.result;
}
