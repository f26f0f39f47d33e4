#include "codegen/quadratic/products.h"

#include "codegen/quadratic/gram.h"

#include <math.h>
#include <stdlib.h>

enum { PART_REAL, PART_IMAGINARY, PART_GRAM };

/* Of the lists x ≤ y. Two different ones count twice, as in square.h. */
typedef struct {
    int x, y, part;
} ProductKey;

typedef struct {
    ProductKey key;
    CodeTerms terms; /* yet to be added up */
    Gram gram;
} ProductSum;

/* Scalars, by whatever describes them. */
typedef struct {
    Index keys;
    ARRAY(Ref) refs;
} RefCache;

struct ProductSums {
    Code *code;
    Squarer *squarer;
    const QuadraticForms *forms;
    Form form;
    int width, classes, states;
    Index keys;
    ARRAY(ProductSum) sums;

    Leaves *leaves;
    RefCache products, factors, phases, scaled, results;
};

/* The place of a scalar, which is yet to be set if `is_new`. It moves with the next call. */
static Ref *cached(Code *code, RefCache *cache, const void *key, size_t size, bool *is_new) {
    int at = index_insert(code->arena, &cache->keys, key, size, is_new);
    if (*is_new)
        APPEND(code->arena, cache->refs, (Ref){0});
    return &cache->refs.items[at];
}

/* The sum that a term needs, or null if it vanishes. `weight` is what multiplies it. */
static ProductSum *sum_for(ProductSums *p, const QuadraticTerm *term, double *weight) {
    int x = term->bra * p->classes + term->first, y = term->ket * p->classes + term->second;
    if (term->is_imaginary && (x == y || !form_shape(p->form).is_complex))
        return NULL;
    if (!term->colour && plan_product_vanishes(p->squarer->plan, term->first, term->second))
        return NULL;
    *weight = term->weight * (x == y ? 1 : term->is_imaginary && x > y ? -0.5 : 0.5);
    ProductKey key = {x < y ? x : y, x < y ? y : x, term->colour ? PART_GRAM : term->is_imaginary};
    bool is_new;
    int at = index_insert(p->code->arena, &p->keys, &key, sizeof key, &is_new);
    if (is_new)
        APPEND(p->code->arena, p->sums, (ProductSum){key, .gram = {.is_symmetric = x == y}});
    return &p->sums.items[at];
}

typedef ARRAY(QuadraticTerm) QuadraticTerms;

static QuadraticTerms terms_of_value(const ProductSums *p) {
    QuadraticTerms terms = {0};
    for (int a = 0; a < p->classes; a++)
        for (int b = a; b < p->classes; b++)
            for (int s = 0; s < p->states && plan_keeps_product(p->squarer->plan, a, b); s++)
                APPEND(p->code->arena, terms,
                       (QuadraticTerm){0, a, b, a == b ? 1 : 2, .bra = s, .ket = s});
    return terms;
}

ProductSums *products_create(Squarer *squarer, const QuadraticForms *forms, Form form, int width) {
    ProductSums *p = NEW(squarer->code->arena, ProductSums, 1);
    *p = (ProductSums){squarer->code,
                       squarer,
                       forms,
                       form,
                       width,
                       squarer->plan->class_count,
                       .states = open_state_count(forms)};
    double weight;
    QuadraticTerms of_value = terms_of_value(p);
    FOR_EACH (term, of_value)
        sum_for(p, term, &weight);
    FOR_EACH (term, forms->terms)
        sum_for(p, term, &weight);
    return p;
}

/* Im(x* y) = Re(x* (-i y)) */
static Ref times_minus_i(const ProductSums *p, Ref rows, IntArray columns) {
    Code *code = p->code;
    Ref turned = code_buffer(code, code->buffer_sizes.items[rows.buffer]);
    Ref minus_i = code_constant(code, coefficient_of(-I), false, 1, 0);
    for (int k = 0; k < p->squarer->plan->colour.count; k++)
        FOR_EACH (column, columns) {
            int at = p->squarer->rows[k] + *column;
            CodeTerm term = {minus_i, ref_plus(rows, at), .op = OP(TERM_MUL_CC, p->width / 2, 0)};
            code_item(code, (CodeItem){ref_plus(turned, at), WHEN_READY, .form = p->form}, &term,
                      1);
        }
    return turned;
}

static void add_grams(ProductSums *p, const Ref *rows, IntArray columns) {
    Slices *slices = NEW(p->code->arena, Slices, (size_t)p->classes * (size_t)p->states);
    FOR_EACH (sum, p->sums) {
        int lists[] = {sum->key.x, sum->key.y};
        if (sum->key.part != PART_GRAM || !rows[lists[0]].buffer || !rows[lists[1]].buffer)
            continue;
        for (int k = 0; k < 2; k++)
            if (!slices[lists[k]].count)
                slices[lists[k]] = gram_slices(p->squarer, rows[lists[k]], columns, p->width);
        gram_add(p->squarer, &sum->gram, slices[lists[0]], slices[lists[1]]);
    }
}

void products_add(ProductSums *p, const Ref *rows, IntArray columns) {
    int lists = p->classes * p->states;
    add_grams(p, rows, columns);
    for (int list = 0; list < lists; list++)
        if (rows[list].buffer)
            square_transform(p->squarer, rows[list], columns, p->width);
    Ref *turned = NEW(p->code->arena, Ref, lists);
    FOR_EACH (sum, p->sums) {
        Ref pair[] = {rows[sum->key.x], rows[sum->key.y]};
        if (sum->key.part == PART_GRAM || !pair[0].buffer || !pair[1].buffer)
            continue;
        if (sum->key.part == PART_IMAGINARY) {
            if (!turned[sum->key.y].buffer)
                turned[sum->key.y] = times_minus_i(p, pair[1], columns);
            pair[1] = turned[sum->key.y];
        }
        square_add_product(p->squarer, &sum->terms, pair, columns, p->width);
    }
}

void products_end_pass(ProductSums *p) {
    FOR_EACH (sum, p->sums)
        if (sum->terms.count)
            code_add_scalar(p->code, &sum->terms, code_total(p->code, &sum->terms, (Ref){0}));
}

static Ref product_of(ProductSums *p, ProductSum *sum, int colour) {
    if (!colour)
        return sum->terms.count ? sum->terms.items->x : (Ref){0};
    int key[] = {sum->key.x, sum->key.y, colour};
    size_t count = (size_t)p->squarer->plan->colour.count;
    bool is_new;
    Ref *product = cached(p->code, &p->products, key, sizeof key, &is_new);
    if (is_new)
        *product = gram_contract(p->squarer, &sum->gram,
                                 p->forms->matrices + (size_t)(colour - 1) * count * count);
    return *product;
}

static Ref multiply(Code *code, RefCache *cache, Ref x, Ref y, bool is_complex) {
    Ref key[] = {x, y};
    bool is_new;
    Ref *product = cached(code, cache, key, sizeof key, &is_new);
    if (is_new) {
        *product = code_buffer(code, 1 + is_complex);
        code_item(code, (CodeItem){*product, WHEN_NEEDED, .form = form_with(1, is_complex)},
                  &(CodeTerm){x, y, .op = OP(is_complex ? TERM_MUL_CC : TERM_MUL_RR, 1, 0)}, 1);
    }
    return *product;
}

/* Has no buffer if it is 1. */
static Ref factor_of(ProductSums *p, EventFactor factor) {
    const int *legs = p->forms->open_legs, *numbers = factor.numbers;
    if (factor.kind == FACTOR_POLARISATIONS) {
        Ref vectors = leaves_external(p->leaves, legs[0]);
        return multiply(p->code, &p->factors, ref_plus(vectors, numbers[0]),
                        ref_plus(vectors, numbers[1]), false);
    }
    Ref phase = {0};
    for (int k = 0; k < p->forms->open_count; k++)
        for (int turn = 0; turn < abs(numbers[k]); turn++) {
            Ref step = ref_plus(leaves_azimuth(p->leaves, legs[k]), numbers[k] < 0 ? 2 : 0);
            phase = phase.buffer ? multiply(p->code, &p->phases, phase, step, true) : step;
        }
    return ref_plus(phase, factor.kind == FACTOR_SINE);
}

/* weight × factor × product */
typedef struct {
    Ref factor, product;
    double weight;
} Summand;

typedef ARRAY(Summand) Summands;

/* Merges it with a like one among the last few, where a form's like terms lie. */
static void add_summand(ProductSums *p, Summands *summands, const QuadraticTerm *term) {
    enum { MOST_SEARCHED = 256 };
    Summand summand = {0};
    ProductSum *sum = sum_for(p, term, &summand.weight);
    if (sum)
        summand.product = product_of(p, sum, term->colour);
    if (!summand.product.buffer)
        return;
    summand.factor = factor_of(p, term->factor);
    for (size_t back = 1; back <= summands->count && back <= MOST_SEARCHED; back++) {
        Summand *other = &summands->items[summands->count - back];
        if (refs_equal(other->factor, summand.factor) &&
            refs_equal(other->product, summand.product)) {
            other->weight += summand.weight;
            return;
        }
    }
    APPEND(p->code->arena, *summands, summand);
}

static CodeTerm term_of(ProductSums *p, Summand summand) {
    Ref scale = summand.factor;
    if (fabs(summand.weight) != 1) {
        Ref size = code_number(p->code, fabs(summand.weight));
        scale = scale.buffer ? multiply(p->code, &p->scaled, size, scale, false) : size;
    }
    CodeTerm term = {scale, summand.product, .op = OP(TERM_MUL_RR, 1, 0)};
    if (!scale.buffer)
        term = (CodeTerm){.x = summand.product, .op = OP(TERM_ADD_R, 1, 0)};
    term.is_negative = summand.weight < 0;
    return term;
}

/* Equal forms, as on both sides of a diagonal, are one scalar. */
static Ref combine(ProductSums *p, Summands summands) {
    Code *code = p->code;
    if (!summands.count)
        return (Ref){0};
    bool is_new;
    Ref *result =
        cached(code, &p->results, summands.items, summands.count * sizeof(Summand), &is_new);
    CodeTerms terms = {0};
    FOR_EACH (summand, summands)
        if (is_new && summand->weight != 0)
            APPEND(code->arena, terms, term_of(p, *summand));
    if (terms.count)
        *result = code_total(code, &terms, (Ref){0});
    return *result;
}

/* The sum tells whether an event is on a pole. So it gets 0 times one product of each class that
 * has no part in the value. */
static void add_unused_classes(ProductSums *p, CodeTerms *total) {
    const Plan *plan = p->squarer->plan;
    bool *is_seen = NEW(p->code->arena, bool, p->classes);
    FOR_EACH (sum, p->sums) {
        const int a = sum->key.x % p->classes, b = sum->key.y % p->classes;
        if (!sum->terms.count || (is_seen[a] && is_seen[b]) || plan_keeps_product(plan, a, b))
            continue;
        is_seen[a] = is_seen[b] = true;
        APPEND(p->code->arena, *total,
               (CodeTerm){code_zeros(p->code), sum->terms.items->x, .op = OP(TERM_MUL_RR, 1, 0)});
    }
}

Ref *products_finish(ProductSums *p, Leaves *leaves, CodeTerms *total) {
    Arena *arena = p->code->arena;
    int count = p->forms->count;
    p->leaves = leaves;
    products_end_pass(p);
    Summands *summands = NEW(arena, Summands, count), of_value = {0};
    Ref *results = NEW(arena, Ref, count);
    FOR_EACH (term, p->forms->terms)
        add_summand(p, &summands[term->form], term);
    for (int form = 0; form < count; form++)
        results[form] = combine(p, summands[form]);

    QuadraticTerms terms = terms_of_value(p);
    FOR_EACH (term, terms)
        add_summand(p, &of_value, term);
    Ref value = combine(p, of_value);
    if (value.buffer)
        code_add_scalar(p->code, total, value);
    add_unused_classes(p, total);
    return results;
}
