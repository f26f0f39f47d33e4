#include "codegen/quadratic/squares.h"

#include "support/integers.h"

#include <string.h>

/* A GPU's groups share an amplitude's helicities. */
enum { CPU_NORMS_AN_ITEM = 32, GPU_NORMS_AN_ITEM = 4 };

SquareSums squares_create(States *states) {
    return (SquareSums){states, .pass_count = 1,
                        .squares = NEW(states->code->arena, Ref, states->plan->graph.nodes.count)};
}

static int size_of(const SquareSums *s, int node) {
    return node_size(&s->states->plan->graph.nodes.items[node]);
}

static void add_norms(SquareSums *s) {
    Code *code = s->states->code;
    if (!s->norms.count)
        return;
    if (s->pass_fill > 0 && s->pass_fill >= code->recipe.pass_size) {
        s->pass_count++;
        s->pass_fill = 0;
    }
    s->pass_fill += (int)s->norms.count * op_components(s->norms.items->op);
    s->largest_pass = larger(s->largest_pass, s->pass_fill);
    const CodeItem item = {code_buffer(code, 1), s->pass_count - 1, .form = FORM_REAL_1};
    code_item(code, item, s->norms.items, s->norms.count);
    code_add_scalar(code, &s->partials, item.out);
    s->norms.count = 0;
}

bool squares_begin(SquareSums *s, int amplitude) {
    s->amplitude = amplitude;
    return !s->squares[amplitude].buffer;
}

void squares_add_state(SquareSums *s) {
    Code *code = s->states->code;
    const InnerLegs inner = s->states->inner;
    const int width = size_of(s, s->amplitude) << inner.register_count;
    uint8_t state[MAX_LEGS];
    memcpy(state, s->states->state, sizeof state);
    for (int bank = 0; bank < 1 << inner.count; bank += 1 << inner.register_count) {
        for (int k = inner.register_count; k < inner.count; k++)
            state[inner.legs[k]] = bank >> k & 1;
        const Ref reals = states_value(s->states, s->amplitude, state);
        if (reals.buffer == VANISHING)
            return;
        APPEND(code->arena, s->norms, (CodeTerm){.x = reals, .op = OP(TERM_NORM, width, 0)});
        if (s->norms.count == (code->recipe.is_parallel ? GPU_NORMS_AN_ITEM : CPU_NORMS_AN_ITEM))
            add_norms(s);
    }
}

void squares_end(SquareSums *s) {
    Code *code = s->states->code;
    add_norms(s);
    s->squares[s->amplitude] =
        s->partials.count ? code_total(code, &s->partials, (Ref){0}) : code_zeros(code);
}

static CodeTerm term_of(SquareSums *s, Ref *factors, Square square) {
    Code *code = s->states->code;
    if (square.factor == s->states->plan->graph.one)
        return (CodeTerm){.x = s->squares[square.amplitude], .op = OP(TERM_ADD_R, 1, 0)};
    Ref *factor = &factors[square.factor];
    if (!factor->buffer) {
        CodeTerm norm = {.x = states_value(s->states, square.factor, (uint8_t[MAX_LEGS]){0}),
                         .op = OP(TERM_NORM, size_of(s, square.factor), 0)};
        *factor = code_buffer(code, 1);
        code_item(code, (CodeItem){*factor, WHEN_NEEDED, .form = FORM_REAL_1}, &norm, 1);
    }
    return (CodeTerm){*factor, s->squares[square.amplitude], .op = OP(TERM_MUL_RR, 1, 0)};
}

Ref *squares_finish(SquareSums *s, const QuadraticForms *forms, CodeTerms *total) {
    Code *code = s->states->code;
    Ref *results = NEW(code->arena, Ref, forms->count);
    Ref *factors = NEW(code->arena, Ref, s->states->plan->graph.nodes.count);
    CodeTerms *terms = NEW(code->arena, CodeTerms, forms->count);
    FOR_EACH (square, forms->squares)
        APPEND(code->arena, terms[square->form], term_of(s, factors, *square));
    for (int form = 0; form < forms->count; form++)
        if (terms[form].count) {
            results[form] = code_total(code, &terms[form], (Ref){0});
            code_add_scalar(code, total, results[form]);
        }
    return results;
}
