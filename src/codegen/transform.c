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
    int count, stride; /* of the complex numbers from each column on */
    bool is_circular;
    CodeItem item;
} Round;

/* Transforms along the bits from `low` up to `high` of the rows' numbers. */
static void add_bits(Round *round, Transform transform, int low, int high) {
    int bits = (1 << high) - (1 << low);
    int length = round->code->recipe.is_parallel ? 1 : round->count;
    for (int first = 0; bits && first < 1 << transform.size; first++) {
        if (first & bits)
            continue;
        CodeTerm term = {
            .y = {NO_BUFFER, pattern_of(round->code, transform.rows + first, 1 << low, high - low)},
            .op = OP(TERM_HADAMARD, 1 << (high - low), round->is_circular),
            .control = (uint32_t)length << STEP_LENGTH_SHIFT};
        FOR_EACH (column, round->columns)
            for (int k = 0; k < round->count; k += length) {
                term.x =
                    ref_plus(round->item.out, transform.rows[first] + *column + k * round->stride);
                code_item(round->code, round->item, &term, 1);
                round->item.when = WITH_PREVIOUS;
            }
    }
}

static void add_rounds(Round round, Ref buffer, Transforms transforms) {
    int largest = 0;
    FOR_EACH (transform, transforms)
        largest = transform->size > largest ? transform->size : largest;
    int rounds = (largest + LARGEST_SIZE - 1) / LARGEST_SIZE;
    for (int k = 0; k < rounds; k++) {
        round.item = (CodeItem){buffer, .when = WHEN_READY, .form = FORM_IN_PLACE};
        FOR_EACH (transform, transforms)
            add_bits(&round, *transform, transform->size * k / rounds,
                     transform->size * (k + 1) / rounds);
    }
}

void transform_add(Code *code, Ref buffer, Transforms transforms, IntArray columns, int width) {
    add_rounds((Round){code, columns, width / 2, .stride = 2}, buffer, transforms);
}

void transform_add_circular(Code *code, Ref buffer, Transform transform, IntArray columns,
                            int count, int stride) {
    add_rounds((Round){code, columns, count, stride, .is_circular = true}, buffer,
               (Transforms){&transform, 1, 1});
}
