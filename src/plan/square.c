#include "plan/square.h"

#include "plan/transform.h"

#include <limits.h>

enum { MAX_COLUMNS = 4, MAX_PAIRS = 32 };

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

/* Rows go in pairs. Of an odd number, the first is paired with nothing. */
static int next_pair(const ColourBlock *block, int row) {
    return row == 0 && block->size % 2 ? 1 : row + 2;
}

static int pair_length(const ColourBlock *block, int row, bool is_full) {
    return is_full ? block->size : next_pair(block, row);
}

/* Both forms count each product off the diagonal twice. */
static int matrix_offset(Squarer *squarer, int number, bool is_full) {
    Code *code = squarer->code;
    const ColourBlock *block = &squarer->plan->colour.blocks.items[number];
    int *offset = &squarer->matrix_offsets[number][is_full];
    if (*offset)
        return *offset - 1;
    *offset = (int)code->matrices.count + 1;
    for (int row = 0; row < block->size; row = next_pair(block, row))
        for (int j = 0; j < pair_length(block, row, is_full); j++)
            for (int i = row; i < row + 2; i++) {
                int times = i >= next_pair(block, row) ? 0 : is_full || j < i ? 2 : j == i;
                APPEND(code->arena, code->matrices,
                       times ? times * block->matrix[i * block->size + j] / squarer->unit : 0);
            }
    return *offset - 1;
}

/* One block of the product of two classes. */
typedef struct {
    int block;
    Ref left, right;
    IntArray columns;
    int width;
} Product;

/* Adds the pairs of rows in `terms` for each few columns: on a GPU as items of their own. */
static void add_pairs(Code *code, Total *total, Product product, const CodeTerm *terms,
                      size_t count) {
    for (int part = 0; part < product.width; part += MAX_COLUMNS)
        FOR_EACH (column, product.columns) {
            CodeTerm moved[MAX_PAIRS];
            for (size_t k = 0; k < count; k++) {
                moved[k] = terms[k];
                moved[k].x.offset += *column + part;
                moved[k].y.offset += *column + part;
            }
            if (code->recipe.is_parallel) {
                Ref out = code_add_partial(code, &total->terms);
                code_item(code, (CodeItem){out, WHEN_READY, .store = STEP_STORE(0, false)}, moved,
                          count);
            }
            for (size_t k = 0; !code->recipe.is_parallel && k < count; k++)
                APPEND(code->arena, total->terms, moved[k]);
        }
}

static void add_block(Squarer *squarer, Total *total, Product product) {
    const ColourBlock *block = &squarer->plan->colour.blocks.items[product.block];
    bool is_full = product.left.buffer != product.right.buffer;
    int matrix = matrix_offset(squarer, product.block, is_full);
    int op = OP_SQUARE(size_code(product.width < MAX_COLUMNS ? product.width : MAX_COLUMNS));
    int enough = squarer->code->recipe.is_parallel ? 8 : INT_MAX; /* rows j an item */
    CodeTerm terms[MAX_PAIRS];
    size_t count = 0;
    for (int row = 0, work = 0; row < block->size; row = next_pair(block, row)) {
        int length = pair_length(block, row, is_full);
        terms[count++] = (CodeTerm){
            ref_plus(product.right, row_offset(squarer, product.block, 0)),
            ref_plus(product.left, row_offset(squarer, product.block, row)), op,
            (uint32_t)length << STEP_LENGTH_SHIFT | (block->size == 1 ? STEP_ONE_ROW : 0),
            .matrix = matrix};
        matrix += 2 * length;
        work += length;
        if (count == MAX_PAIRS || work >= enough || next_pair(block, row) == block->size) {
            add_pairs(squarer->code, total, product, terms, count);
            count = 0;
            work = 0;
        }
    }
}

static void add_product(Squarer *squarer, Total *total, Product product) {
    const ColourBlock *block = &squarer->plan->colour.blocks.items[product.block];
    if (block->size > 1 || product.left.buffer != product.right.buffer) {
        add_block(squarer, total, product);
        return;
    }
    CodeTerms *terms =
        block->matrix[0] == squarer->unit ? &total->terms : &total->norms[product.block];
    FOR_EACH (column, product.columns)
        APPEND(
            squarer->code->arena, *terms,
            (CodeTerm){.x = ref_plus(product.left, row_offset(squarer, product.block, 0) + *column),
                       .op = OP_NORM(size_code(product.width))});
}

void square_add(Squarer *squarer, Total *total, const Ref *rows, IntArray columns, int width) {
    const Plan *plan = squarer->plan;
    for (int a = 0; a < plan->class_count; a++)
        for (int b = a; b < plan->class_count; b++)
            if (plan->products[a * plan->class_count + b] && rows[a].buffer && rows[b].buffer)
                for (int block = 0; block < (int)plan->colour.blocks.count; block++)
                    add_product(squarer, total, (Product){block, rows[a], rows[b], columns, width});
}

Ref square_settle(const Squarer *squarer, Total *total) {
    Code *code = squarer->code;
    for (size_t block = 0; block < COUNT_OF(total->norms); block++)
        if (total->norms[block].count) {
            double weight = squarer->plan->colour.blocks.items[block].matrix[0] / squarer->unit;
            Ref part = code_total(code, &total->norms[block], code_number(code, weight));
            code_add_scalar(code, &total->terms, part);
        }
    Ref sum = code_total(code, &total->terms, (Ref){0});
    code_add_scalar(code, &total->terms, sum);
    return sum;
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
