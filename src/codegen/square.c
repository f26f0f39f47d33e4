#include "codegen/square.h"

#include "codegen/transform.h"

/* The columns that a step takes at once, and the bytes of each row in a GPU's item: with more, its
 * neighbours' loads would scatter. */
enum { MOST_COLUMNS = 4, ITEM_BYTES = 32 };

static int row_offset(const Squarer *squarer, int block, int row) {
    return (squarer->first_row[block] + row) * squarer->row_size;
}

/* An orbit's member s is put where its transform s belongs. */
Squarer squarer_create(Code *code, const Plan *plan, int row_size) {
    const ColourSum *colour = &plan->colour;
    Squarer squarer = {code, plan, row_size, NEW(code->arena, int, colour->count), .unit = 1};
    for (size_t block = 1; block < colour->blocks.count; block++)
        squarer.first_row[block] =
            squarer.first_row[block - 1] + colour->blocks.items[block - 1].size;
    FOR_EACH (orbit, colour->orbits)
        for (int s = 0; s < orbit->size; s++)
            squarer.rows[orbit->first + s] = row_offset(&squarer, orbit->block[s], orbit->row[s]);
    if (colour->blocks.count && colour->blocks.items->matrix[0] > 1e-9)
        squarer.unit = colour->blocks.items->matrix[0];
    return squarer;
}

void square_transform(const Squarer *squarer, Ref rows, IntArray columns, int width) {
    Transforms transforms = {0};
    FOR_EACH (orbit, squarer->plan->colour.orbits)
        APPEND(squarer->code->arena, transforms,
               (Transform){size_code(orbit->size), squarer->rows + orbit->first});
    transform_add(squarer->code, rows, transforms, columns, width);
}

/* A step takes a few rows, with all the rows before them. Those that are left over come first. A
 * single helicity has only two columns, which leaves registers for four rows. */
static int rows_from(const Squarer *squarer, const ColourBlock *block, int row) {
    const Recipe *recipe = &squarer->code->recipe;
    int left = block->size - row,
        most = recipe->wanted & WANT_HELICITIES ? 4 : recipe->accumulators / 2;
    return left % most ? left & -left : most;
}

/* Both forms count each product off the diagonal twice. The full one, for two different classes,
 * has no products among the step's own rows. */
static double weight_at(const ColourBlock *block, int row, int i, int j, bool is_full) {
    int length = is_full ? block->size : row, other = j < length ? j : row + j - length;
    int times = j < length ? 2 : is_full || other > i ? 0 : other == i ? 1 : 2;
    return times * block->matrix[i * block->size + other];
}

static int matrix_offset(Squarer *squarer, int number, bool is_full) {
    Code *code = squarer->code;
    const ColourBlock *block = &squarer->plan->colour.blocks.items[number];
    int *offset = &squarer->matrix_offsets[number][is_full];
    if (*offset)
        return *offset - 1;
    *offset = (int)code->matrices.count + 1;
    for (int row = 0, rows; row < block->size; row += rows) {
        rows = rows_from(squarer, block, row);
        for (int j = 0; j < (is_full ? block->size : row) + rows; j++)
            for (int i = row; i < row + rows; i++)
                APPEND(code->arena, code->matrices,
                       weight_at(block, row, i, j, is_full) / squarer->unit);
        if (code->matrices.count % 2)
            APPEND(code->arena, code->matrices, 0);
    }
    return *offset - 1;
}

/* Adds the terms of one block of the product of two classes, for the first `width` reals. */
static void add_block(Squarer *squarer, CodeTerms *terms, int number, const Ref classes[2],
                      int width) {
    Arena *arena = squarer->code->arena;
    const ColourBlock *block = &squarer->plan->colour.blocks.items[number];
    bool is_full = classes[0].buffer != classes[1].buffer;
    Ref first = ref_plus(classes[1], row_offset(squarer, number, 0));
    if (block->size == 1 && !is_full && block->matrix[0] == squarer->unit) {
        APPEND(arena, *terms, (CodeTerm){first, first, .op = OP(TERM_NORM, width, 0)});
        return;
    }
    int matrix = matrix_offset(squarer, number, is_full);
    int columns = width < MOST_COLUMNS ? width : MOST_COLUMNS;
    for (int row = 0, rows; row < block->size; row += rows) {
        rows = rows_from(squarer, block, row);
        int length = is_full ? block->size : row;
        APPEND(arena, *terms,
               (CodeTerm){
                   first, ref_plus(classes[0], row_offset(squarer, number, row)),
                   OP(TERM_SQUARE, columns, rows),
                   (uint32_t)(length << STEP_LENGTH_SHIFT | width / columns << STEP_TURNS_SHIFT),
                   .extra = {{NO_BUFFER, matrix}}});
        matrix += ((length + rows) * rows + 1) & ~1;
    }
}

/* The term for the reals at each of `starts`: on a GPU as items of their own. */
static void add_everywhere(Code *code, CodeTerms *total, CodeTerm term, IntArray starts) {
    FOR_EACH (start, starts) {
        CodeTerm moved = term;
        moved.x.offset += *start;
        moved.y.offset += *start;
        if (code->recipe.is_parallel)
            code_item(code,
                      (CodeItem){code_add_partial(code, total), WHEN_READY, .form = FORM_REAL_1},
                      &moved, 1);
        else
            APPEND(code->arena, *total, moved);
    }
}

void square_add_product(Squarer *squarer, CodeTerms *total, const Ref pair[2], IntArray columns,
                        int width) {
    Code *code = squarer->code;
    int most = code->recipe.is_parallel ? ITEM_BYTES / code->recipe.slot_bytes : width;
    int part = width < most ? width : most;
    IntArray starts = {0};
    for (int first = 0; first < width; first += part)
        FOR_EACH (column, columns)
            APPEND(code->arena, starts, *column + first);

    CodeTerms terms = {0};
    for (int block = 0; block < (int)squarer->plan->colour.blocks.count; block++)
        add_block(squarer, &terms, block, pair, part);
    FOR_EACH (term, terms)
        add_everywhere(code, total, *term, starts);
}

void square_add(Squarer *squarer, CodeTerms *total, const Ref *rows, IntArray columns, int width) {
    const Plan *plan = squarer->plan;
    for (int a = 0; a < plan->class_count; a++)
        for (int b = a; b < plan->class_count; b++)
            if (plan_keeps_product(plan, a, b) && rows[a].buffer && rows[b].buffer &&
                !plan_product_vanishes(plan, a, b))
                square_add_product(squarer, total, (Ref[]){rows[a], rows[b]}, columns, width);
}

double square_mean_weight(const Squarer *squarer) {
    const ColourSum *colour = &squarer->plan->colour;
    double sum = 0;
    FOR_EACH (orbit, colour->orbits)
        for (int t = 0; t < orbit->size; t++) {
            const ColourBlock *block = &colour->blocks.items[orbit->block[t]];
            sum += orbit->size * block->matrix[(size_t)orbit->row[t] * (size_t)(block->size + 1)];
        }
    return colour->count ? sum / colour->count / squarer->unit : 0;
}
