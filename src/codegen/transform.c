#include "codegen/transform.h"

enum { LARGEST_SIZE = 3 };

/* The place in the program's table of the rows' offsets from the first. */
static int pattern_of(Code *code, const int *rows, int step, int size) {
    int pattern[1 << LARGEST_SIZE] = {0};
    for (int k = 0; k < 1 << size; k++)
        pattern[k] = rows[(ptrdiff_t)k * step] - rows[0];
    bool is_new;
    int number = index_insert(code->arena, &code->patterns, pattern, sizeof pattern, &is_new);
    for (size_t k = 0; is_new && k < COUNT_OF(pattern); k++)
        APPEND(code->arena, code->offsets, pattern[k]);
    return number << LARGEST_SIZE;
}

typedef struct {
    Code *code;
    IntArray columns;
    int width, length; /* the reals of a column, and of those the ones that a step takes */
    CodeItem item;
} Round;

/* Transforms along the bits from `low` up to `high` of the rows' numbers. */
static void add_bits(Round *round, Transform transform, int low, int high) {
    int bits = (1 << high) - (1 << low);
    for (int first = 0; bits && first < 1 << transform.size; first++) {
        if (first & bits)
            continue;
        CodeTerm term = {
            .y = {NO_BUFFER, pattern_of(round->code, transform.rows + first, 1 << low, high - low)},
            .op = OP(TERM_HADAMARD, 1 << (high - low), 0),
            .control = (uint32_t)round->length / 2 << STEP_LENGTH_SHIFT};
        FOR_EACH (column, round->columns)
            for (int k = 0; k < round->width; k += round->length) {
                term.x = ref_plus(round->item.out, transform.rows[first] + *column + k);
                code_item(round->code, round->item, &term, 1);
                round->item.when = WITH_PREVIOUS;
            }
    }
}

void transform_add(Code *code, Ref buffer, Transforms transforms, IntArray columns, int width) {
    int largest = 0;
    FOR_EACH (transform, transforms)
        largest = transform->size > largest ? transform->size : largest;
    int rounds = (largest + LARGEST_SIZE - 1) / LARGEST_SIZE;
    int length = code->recipe.is_parallel ? 2 : width;
    for (int k = 0; k < rounds; k++) {
        Round round = {
            code, columns, width, length, {buffer, .when = WHEN_READY, .form = FORM_IN_PLACE}};
        FOR_EACH (transform, transforms)
            add_bits(&round, *transform, transform->size * k / rounds,
                     transform->size * (k + 1) / rounds);
    }
}
