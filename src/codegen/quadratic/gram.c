#include "codegen/quadratic/gram.h"

#include <math.h>

/* More slices in an item save loads and stores of its sums, and take more memory. */
enum { SLICES_AN_ITEM = 4, TERMS_AN_ITEM = 32 };

static int tile_count(const Squarer *squarer) {
    return (squarer->plan->colour.count + 1) / 2;
}

/* The real `x` times a vector that has `value` in one component. */
static CodeTerm along(Code *code, Ref x, int component, double value) {
    return (CodeTerm){x, code_constant(code, coefficient_of(value), true, 4, component),
                      .op = OP(TERM_MUL_RR, 4, 0)};
}

static void add_vector(Code *code, Ref out, Ref reals, int width, bool is_lower) {
    CodeTerm terms[2] = {{.x = reals, .op = OP(TERM_ADD_R, 4, 0), .is_negative = is_lower}};
    if (width == 2)
        terms[0] = along(code, ref_plus(reals, 1), 1, is_lower ? -1 : 1);
    terms[1] = along(code, reals, 0, width == 2 ? 1 : 2);
    code_item(code, (CodeItem){out, WHEN_READY, .form = FORM_REAL_4}, terms,
              width == 2 || is_lower ? 2 : 1);
}

Slices gram_slices(const Squarer *squarer, Ref rows, IntArray columns, int width) {
    Code *code = squarer->code;
    int count = squarer->plan->colour.count, padded = 2 * tile_count(squarer);
    Slices slices = {0};
    FOR_EACH (column, columns)
        for (int first = 0; first < width; first += 4) {
            Slice slice = {code_buffer(code, 4 * padded), code_buffer(code, 4 * padded)};
            for (int k = 0; k < padded; k++) {
                Ref reals = k < count ? ref_plus(rows, squarer->rows[k] + *column + first)
                                      : code_zeros(code);
                add_vector(code, ref_plus(slice.upper, 4 * k), reals, width, false);
                add_vector(code, ref_plus(slice.lower, 4 * k), reals, width, true);
            }
            APPEND(code->arena, slices, slice);
        }
    return slices;
}

static void add_waiting(const Squarer *squarer, Gram *gram) {
    Code *code = squarer->code;
    int tiles = tile_count(squarer);
    if (!gram->waiting.count)
        return;
    if (!gram->tiles)
        gram->tiles = NEW(code->arena, Ref, (size_t)tiles * (size_t)tiles);
    for (int i = 0; i < tiles; i++)
        for (int j = gram->is_symmetric ? i : 0; j < tiles; j++) {
            Ref *tile = &gram->tiles[i * tiles + j];
            CodeTerm terms[SLICES_AN_ITEM + 1];
            size_t count = 0;
            FOR_EACH (slice, gram->waiting)
                terms[count++] =
                    (CodeTerm){ref_plus(slice->upper, 8 * i), ref_plus(slice->lower, 8 * j),
                               .op = OP(TERM_DOT_RR, 1, 1)};
            if (tile->buffer)
                terms[count++] = (CodeTerm){.x = *tile, .op = OP(TERM_ADD_R, 4, 0)};
            *tile = code_buffer(code, 4);
            code_item(code, (CodeItem){*tile, WHEN_READY, .form = FORM_REAL_4}, terms, count);
        }
    gram->waiting.count = 0;
}

void gram_add(const Squarer *squarer, Gram *gram, Slices x, Slices y) {
    for (size_t k = 0; k < x.count; k++) {
        APPEND(squarer->code->arena, gram->waiting, (Slice){x.items[k].upper, y.items[k].lower});
        if (gram->waiting.count == SLICES_AN_ITEM)
            add_waiting(squarer, gram);
    }
}

Ref gram_contract(const Squarer *squarer, Gram *gram, const double *matrix) {
    Code *code = squarer->code;
    int count = squarer->plan->colour.count, tiles = tile_count(squarer);
    add_waiting(squarer, gram);
    CodeTerms terms = {0}, total = {0};
    for (int i = 0; gram->tiles && i < count; i++)
        for (int j = gram->is_symmetric ? i : 0; j < count; j++) {
            double weight = matrix[i * count + j] / squarer->unit;
            if (fabs(weight) < 1e-12)
                continue;
            APPEND(code->arena, terms,
                   (CodeTerm){code_number(code, gram->is_symmetric && i == j ? weight : 2 * weight),
                              ref_plus(gram->tiles[i / 2 * tiles + j / 2], i % 2 + j % 2 * 2),
                              .op = OP(TERM_MUL_RR, 1, 0)});
            if (terms.count == TERMS_AN_ITEM)
                code_add_scalar(code, &total, code_sum(code, &terms, (Ref){0}));
        }
    if (terms.count)
        code_add_scalar(code, &total, code_sum(code, &terms, (Ref){0}));
    return total.count ? code_total(code, &total, (Ref){0}) : (Ref){0};
}
