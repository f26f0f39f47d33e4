#include "plan/code.h"

/* Threads of a warp should agree in their operations; a CPU should change sign only once. */
Code code_create(Arena *arena, Recipe recipe) {
    Code code = {.arena = arena, .term_order = TERM_OP | (recipe.is_parallel ? 0 : TERM_NEGATIVE)};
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

Ref code_constant(Code *code, Coefficient value, bool is_real, int components, int index) {
    int parts = is_real ? 1 : 2, size = components * parts;
    struct {
        Coefficient value;
        int parts, components, index, unused;
    } key = {value, parts, components, index, 0};
    bool is_new;
    int at = index_insert(code->arena, &code->constant_keys, &key, sizeof key, &is_new);
    if (is_new) {
        if (size > 1 && code->constants.count % 2)
            APPEND(code->arena, code->constants, (Constant){0});
        APPEND(code->arena, code->constant_offsets, (int)code->constants.count);
        for (int k = 0; k < size; k++)
            APPEND(code->arena, code->constants,
                   k / parts == index ? (Constant){value, k % parts} : (Constant){0});
        code->buffer_sizes.items[CONSTANT_BUFFER] = (int)code->constants.count;
    }
    return (Ref){CONSTANT_BUFFER, code->constant_offsets.items[at]};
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

static void sort_terms(CodeTerm *terms, size_t count, int bits) {
    for (size_t k = 1; k < count; k++) {
        CodeTerm term = terms[k];
        size_t at = k;
        for (; at > 0 && (terms[at - 1].op & bits) < (term.op & bits); at--)
            terms[at] = terms[at - 1];
        terms[at] = term;
    }
}

void code_item(Code *code, CodeItem item, CodeTerm *terms, size_t count) {
    if (count > UINT16_MAX)
        fail(AMPLANE_ERROR_LIMIT, "a current has %zu terms; the limit is %d", count, UINT16_MAX);
    sort_terms(terms, count, code->term_order);
    item.first_term = (uint32_t)code->terms.count;
    item.term_count = (uint16_t)count;
    for (size_t k = 0; k < count; k++)
        APPEND(code->arena, code->terms, terms[k]);
    APPEND(code->arena, code->items, item);
}

static Ref add_up(Code *code, CodeTerm *terms, size_t count, Ref scale) {
    if (count == 1 && terms->op == OP_ADD_R && !scale.buffer)
        return terms->x;
    CodeItem item = {code_buffer(code, 1), scale, WHEN_READY, .kind = ITEM_SCALAR,
                     .flags = ITEM_REAL | (scale.buffer ? ITEM_SCALE_R : 0)};
    code_item(code, item, terms, count);
    return item.out;
}

/* A tree, so that a GPU's threads share the work. */
Ref code_total(Code *code, CodeTerms *terms, Ref scale) {
    enum { BRANCHES = 12 };
    while (terms->count > BRANCHES) {
        size_t count = 0;
        for (size_t first = 0; first < terms->count; first += BRANCHES) {
            size_t left = terms->count - first;
            Ref part =
                add_up(code, terms->items + first, left < BRANCHES ? left : BRANCHES, (Ref){0});
            terms->items[count++] = (CodeTerm){.x = part, .op = OP_ADD_R};
        }
        terms->count = count;
    }
    Ref total = add_up(code, terms->items, terms->count, scale);
    terms->count = 0;
    return total;
}

uint8_t kind_with_components(int components) {
    return components == 1 ? ITEM_SCALAR : components == 2 ? ITEM_SPINOR : ITEM_VECTOR;
}
