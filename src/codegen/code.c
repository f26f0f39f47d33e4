#include "codegen/code.h"

Code code_create(Arena *arena, Recipe recipe) {
    Code code = {.arena = arena, .recipe = recipe};
    APPEND(arena, code.buffer_sizes, 0);
    APPEND(arena, code.buffer_sizes, 0);
    return code;
}

Ref code_buffer(Code *code, int size) {
    APPEND(code->arena, code->buffer_sizes, size);
    return (Ref){(int)code->buffer_sizes.count - 1, 0};
}

Ref ref_plus(Ref ref, int offset) {
    return (Ref){ref.buffer, ref.offset + offset};
}

static Ref add_constant(Code *code, Coefficient value, int node, bool is_real, int components,
                        int index) {
    int parts = is_real ? 1 : 2, size = components * parts;
    struct {
        Coefficient value;
        int parts, components, index, node;
    } key = {value, parts, components, index, node};
    bool is_new;
    int at = index_insert(code->arena, &code->constant_keys, &key, sizeof key, &is_new);
    if (is_new) {
        if (size > 1 && code->constants.count % 2)
            APPEND(code->arena, code->constants, (CodeConstant){0});
        APPEND(code->arena, code->constant_offsets, (int)code->constants.count);
        for (int k = 0; k < size; k++)
            APPEND(code->arena, code->constants,
                   k / parts == index ? (CodeConstant){value, node, k % parts} : (CodeConstant){0});
        code->buffer_sizes.items[CONSTANT_BUFFER] = (int)code->constants.count;
    }
    return (Ref){CONSTANT_BUFFER, code->constant_offsets.items[at]};
}

Ref code_constant(Code *code, Coefficient value, bool is_real, int components, int index) {
    return add_constant(code, value, 0, is_real, components, index);
}

Ref code_node_constant(Code *code, int node, double factor, bool is_real, int components,
                       int index) {
    return add_constant(code, coefficient_of(factor), node, is_real, components, index);
}

Ref code_number(Code *code, double value) {
    return code_constant(code, coefficient_of(value), true, 1, 0);
}

Ref code_zeros(Code *code) {
    return code_constant(code, coefficient_of(0), false, 4, 0);
}

Ref code_source(Code *code, CodeSource source, int size) {
    source.out = code_buffer(code, size);
    APPEND(code->arena, code->sources, source);
    return source.out;
}

/* Threads of a warp should agree in their operations, and a CPU should change sign only once.
 * Either way the finish comes last. */
static int place_of(const Code *code, const CodeTerm *term) {
    return term->op | (term->is_negative && !code->recipe.is_parallel) << 16;
}

static void sort_terms(const Code *code, CodeTerm *terms, size_t count) {
    for (size_t k = 1; k < count; k++) {
        CodeTerm term = terms[k];
        size_t at = k;
        for (; at > 0 && place_of(code, &terms[at - 1]) < place_of(code, &term); at--)
            terms[at] = terms[at - 1];
        terms[at] = term;
    }
}

void code_item(Code *code, CodeItem item, CodeTerm *terms, size_t count) {
    sort_terms(code, terms, count);
    item.first_term = (uint32_t)code->terms.count;
    item.term_count = (uint32_t)count;
    for (size_t k = 0; k < count; k++)
        APPEND(code->arena, code->terms, terms[k]);
    APPEND(code->arena, code->items, item);
}

static Ref add_up(Code *code, Ref out, CodeTerm *terms, size_t count) {
    code_item(code, (CodeItem){out, WHEN_READY, .form = FORM_REAL_1}, terms, count);
    return out;
}

enum { OP_ADD = OP(TERM_ADD_R, 1, 0), OP_SUM = OP(TERM_SUM, 1, 0) };

void code_add_scalar(Code *code, CodeTerms *terms, Ref scalar) {
    APPEND(code->arena, *terms, (CodeTerm){.x = scalar, .op = OP_ADD});
}

CodeTerm code_scale(Ref scalar, bool is_complex) {
    return (CodeTerm){.x = scalar,
                      .op = OP_FINISH,
                      .control = is_complex ? FINISH_COMPLEX_SCALE : FINISH_REAL_SCALE};
}

Ref code_add_partial(Code *code, CodeTerms *terms) {
    CodeTerm *last = terms->count ? &terms->items[terms->count - 1] : NULL;
    if (!last || last->op != OP_SUM || code->buffer_sizes.items[last->x.buffer] == LONGEST_SUM) {
        APPEND(code->arena, *terms, (CodeTerm){.x = code_buffer(code, 0), .op = OP_SUM});
        last = &terms->items[terms->count - 1];
    }
    last->control += 1 << STEP_LENGTH_SHIFT;
    return ref_plus(last->x, code->buffer_sizes.items[last->x.buffer]++);
}

/* Sums are trees, so that a GPU's groups share the work and a CPU's additions overlap. */
static void add_branches(Code *code, CodeTerms *terms, size_t branch) {
    CodeTerms partials = {0};
    for (size_t first = 0; first < terms->count; first += branch) {
        size_t left = terms->count - first;
        add_up(code, code_add_partial(code, &partials), terms->items + first,
               left < branch ? left : branch);
    }
    *terms = partials;
}

Ref code_sum(Code *code, CodeTerms *terms, Ref scale) {
    if (scale.buffer)
        APPEND(code->arena, *terms, code_scale(scale, false));
    size_t count = terms->count;
    terms->count = 0;
    if (count == 1 && terms->items->op == OP_ADD && !terms->items->is_negative)
        return terms->items->x;
    return add_up(code, code_buffer(code, 1), terms->items, count);
}

Ref code_total(Code *code, CodeTerms *terms, Ref scale) {
    size_t branch = code->recipe.is_parallel ? 3 : 16;
    while (terms->count > branch + 1)
        add_branches(code, terms, branch);
    return code_sum(code, terms, scale);
}

int code_partial_total(Code *code, CodeTerms *terms, Ref *partials) {
    if (!code->recipe.is_parallel || terms->count == 0) {
        *partials = code_total(code, terms, (Ref){0});
        return 1;
    }
    CodeTerms sums = {0};
    FOR_EACH (term, *terms)
        if (term->op == OP_SUM)
            APPEND(code->arena, sums, *term);
    FOR_EACH (term, *terms)
        if (term->op != OP_SUM)
            add_up(code, code_add_partial(code, &sums), term, 1);
    *terms = sums;
    while (terms->count > 1)
        add_branches(code, terms, 1);
    *partials = terms->items->x;
    return code->buffer_sizes.items[partials->buffer];
}

int size_code(int components) {
    return __builtin_ctz((unsigned)components);
}
