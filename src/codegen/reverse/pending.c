#include "codegen/reverse/pending.h"

#include "support/integers.h"

#include <stdlib.h>

/* Longer items save stores. But they keep their operands in memory for longer, and a GPU's other
 * groups waiting. */
enum { CPU_TERMS_AN_ITEM = 128, GPU_TERMS_AN_ITEM = 24 };

/* From so many terms on, two states at once are worth a copy of an operand. */
enum { TERMS_FOR_COPIES = 4 };

typedef struct {
    CodeTerm term;
    int stage, number;
} StagedTerm;

typedef ARRAY(StagedTerm) StagedTerms;

static int size_of(Quantity x) {
    return components_of((Shape)x.shape) * (1 + x.is_complex);
}

void pending_add(Summer *summer, PendingSum *sum, Operation operation, Quantity x, Quantity y) {
    if (x.ref.buffer && (y.ref.buffer || operation == ADD))
        APPEND(summer->code->arena, *sum, (PendingTerm){x, y, .operation = operation});
}

static bool are_adjacent(Quantity first, Quantity second) {
    return first.ref.offset % 2 == 0 && refs_equal(ref_plus(first.ref, size_of(first)), second.ref);
}

static Ref side_by_side(Summer *summer, Quantity first, Quantity second) {
    if (are_adjacent(first, second))
        return first.ref;
    Code *code = summer->code;
    const int count = components_of((Shape)first.shape);
    const struct {
        Ref refs[2];
        int count, is_complex;
    } key = {{first.ref, second.ref}, count, first.is_complex};
    bool is_new;
    const int at = index_insert(code->arena, &summer->pair_keys, &key, sizeof key, &is_new);
    if (is_new)
        APPEND(code->arena, summer->pairs, code_buffer(code, 2 * size_of(first)));
    for (int k = 0; is_new && k < 2; k++)
        code_item(code,
                  (CodeItem){ref_plus(summer->pairs.items[at], k * size_of(first)), WHEN_NEEDED,
                             .form = form_with(count, first.is_complex)},
                  &(CodeTerm){.x = key.refs[k], .op = OP(TERM_ADD_R + first.is_complex, count, 0)},
                  1);
    return summer->pairs.items[at];
}

static Operand operand_of(Quantity x, Quantity in_second_state) {
    return (Operand){(Shape)x.shape, x.is_complex, !refs_equal(x.ref, in_second_state.ref)};
}

/* `second` is the term in the item's second state, or else `first` again. */
static Choice choice_for(Form form, Shape shape, const PendingTerm *first,
                         const PendingTerm *second) {
    return select_operation(form, shape, first->operation, operand_of(first->x, second->x),
                            operand_of(first->y, second->y));
}

static bool is_negative(const PendingTerm *term) {
    return term->x.is_negated != term->y.is_negated;
}

static StagedTerm staged(Summer *summer, Form form, Shape shape, const PendingTerm *first,
                         const PendingTerm *second) {
    const Choice choice = choice_for(form, shape, first, second);
    const int turn = choice.exchanges_operands;
    Ref refs[] = {first->x.ref, first->y.ref};
    if (!refs_equal(first->x.ref, second->x.ref))
        refs[0] = side_by_side(summer, first->x, second->x);
    if (!refs_equal(first->y.ref, second->y.ref))
        refs[1] = side_by_side(summer, first->y, second->y);
    return (StagedTerm){
        {refs[turn], refs[!turn], choice.op, .extra = {first->momenta[turn], first->momenta[!turn]},
         .is_negative = is_negative(first) != (turn && is_antisymmetric((int)first->operation))},
        .stage = larger(larger(first->x.stage, first->y.stage),
                        larger(second->x.stage, second->y.stage))};
}

static int compare_stages(const void *first, const void *second) {
    const StagedTerm *a = first, *b = second;
    return a->stage != b->stage ? a->stage - b->stage : a->number - b->number;
}

/* Each item takes the terms that are ready first. A CPU adds its sum in the very next item, and a
 * GPU after all other terms, so that those items can run side by side. */
static Ref add_items(Code *code, StagedTerms terms, Form form, Quantity scale) {
    const FormShape sums = form_shape(form);
    const size_t most = code->recipe.is_parallel ? GPU_TERMS_AN_ITEM : CPU_TERMS_AN_ITEM;
    for (size_t first = 0;;) {
        CodeTerm own[CPU_TERMS_AN_ITEM + 1];
        size_t count = 0;
        while (count < most && first < terms.count)
            own[count++] = terms.items[first++].term;
        const bool is_last = first == terms.count;
        if (is_last && scale.ref.buffer)
            own[count++] = code_scale(scale.ref, scale.is_complex);
        const Ref out = code_buffer(code, sums.count * (1 + sums.is_complex));
        code_item(code, (CodeItem){out, WHEN_READY, .form = form}, own, count);
        if (is_last)
            return out;
        const StagedTerm partial = {
            .term = {.x = out, .op = OP(TERM_ADD_R + sums.is_complex, sums.count, 0)}};
        if (code->recipe.is_parallel)
            APPEND(code->arena, terms, partial);
        else
            terms.items[--first] = partial;
    }
}

static Form form_of(PendingSum sum, Shape shape, Quantity scale, int states) {
    bool is_complex = scale.is_complex;
    FOR_EACH (term, sum)
        is_complex |= term->x.is_complex || term->y.is_complex;
    return form_with(states * components_of(shape), is_complex);
}

static void finish_states(Summer *summer, const PendingSum *sums, int states, Shape shape,
                          Quantity scale, Quantity *results) {
    Code *code = summer->code;
    const Form form = form_of(*sums, shape, scale, states);
    StagedTerms terms = {NEW(code->arena, StagedTerm, sums->count), sums->count, sums->count};
    for (size_t k = 0; k < terms.count; k++) {
        terms.items[k] = staged(summer, form, shape, &sums->items[k], &sums[states - 1].items[k]);
        terms.items[k].number = (int)k;
    }
    qsort(terms.items, terms.count, sizeof *terms.items, compare_stages);
    const int stage = terms.items[terms.count - 1].stage;
    const Ref out = add_items(code, terms, form, scale);
    for (int state = 0; state < states; state++) {
        results[state] = (Quantity){out, stage, (uint8_t)shape, form_shape(form).is_complex,
                                    .is_negated = scale.is_negated};
        results[state].ref.offset += state * size_of(results[state]);
    }
}

static bool is_copy(PendingSum sum, Quantity scale) {
    return sum.count == 1 && sum.items->operation == ADD && !scale.ref.buffer;
}

Quantity pending_finish(Summer *summer, PendingSum sum, Shape shape, Quantity scale) {
    Quantity result = {.shape = (uint8_t)shape};
    if (is_copy(sum, scale))
        return sum.items->x;
    if (sum.count)
        finish_states(summer, &sum, 1, shape, scale, &result);
    return result;
}

static bool are_of_one_kind(Quantity a, Quantity b) {
    return a.shape == b.shape && a.is_complex == b.is_complex;
}

/* Whether an item can take both, with one operand for the two. */
static bool are_twins(Form form, Shape shape, const PendingTerm *a, const PendingTerm *b) {
    return a->operation == b->operation && is_negative(a) == is_negative(b) &&
           are_of_one_kind(a->x, b->x) && are_of_one_kind(a->y, b->y) &&
           refs_equal(a->x.ref, b->x.ref) != refs_equal(a->y.ref, b->y.ref) &&
           refs_equal(a->momenta[0], b->momenta[0]) && choice_for(form, shape, a, b).op;
}

static bool suit_one_item(const Summer *summer, const PendingSum sums[2], Shape shape,
                          Quantity scale) {
    if (!sums->count || sums[0].count != sums[1].count || is_copy(*sums, scale))
        return false;
    const Form form = form_of(*sums, shape, scale, 2);
    const FormShape size = form_shape(form);
    bool suit = size.count * (1 + size.is_complex) <= 2 * summer->code->recipe.accumulators;
    for (size_t k = 0; suit && k < sums->count; k++) {
        const PendingTerm *a = &sums[0].items[k], *b = &sums[1].items[k];
        suit =
            are_twins(form, shape, a, b) && (sums->count >= TERMS_FOR_COPIES ||
                                             are_adjacent(a->x, b->x) || are_adjacent(a->y, b->y));
    }
    return suit;
}

void pending_finish_pair(Summer *summer, const PendingSum sums[2], Shape shape, Quantity scale,
                         Quantity results[2]) {
    if (suit_one_item(summer, sums, shape, scale))
        finish_states(summer, sums, 2, shape, scale, results);
    else
        for (int state = 0; state < 2; state++)
            results[state] = pending_finish(summer, sums[state], shape, scale);
}

Quantity quantity_real_part(Summer *summer, Quantity x) {
    Code *code = summer->code;
    if (x.ref.buffer && x.is_complex && x.shape == VECTOR) {
        CodeTerm terms[4];
        for (int mu = 0; mu < 4; mu++)
            terms[mu] = (CodeTerm){ref_plus(x.ref, 2 * mu),
                                   code_constant(code, coefficient_of(1), true, 4, mu),
                                   .op = OP(TERM_MUL_RR, 4, 0)};
        x.ref = code_buffer(code, 4);
        code_item(code, (CodeItem){x.ref, WHEN_READY, .form = FORM_REAL_4}, terms, 4);
    }
    x.is_complex = false;
    return x;
}
