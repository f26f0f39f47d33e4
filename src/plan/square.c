#include "plan/square.h"

enum { MAX_TRANSFORM = 8, MAX_COLUMNS = 4 };

Squarer squarer_create(Code *code, const Plan *plan, int width, int stride, int terms_per_item) {
    Squarer squarer = {code, plan, width, stride, terms_per_item, .unit = 1};
    const ColourSum *colour = &plan->colour;
    for (size_t block = 1; block < colour->blocks.count; block++)
        squarer.first_row[block] =
            squarer.first_row[block - 1] + colour->blocks.items[block - 1].size;
    if (colour->blocks.count && colour->blocks.items->matrix[0] > 1e-9)
        squarer.unit = colour->blocks.items->matrix[0];
    return squarer;
}

static void add_hadamard(const Squarer *squarer, const Ref *in, const Ref *out, int count,
                         int step) {
    CodeTerm terms[MAX_TRANSFORM];
    for (int k = 0; k < count; k++) {
        Ref row = in[(size_t)k * (size_t)step];
        terms[k] = (CodeTerm){row.buffer ? row : code_zeros(squarer->code),
                              out[(size_t)k * (size_t)step], 0};
    }
    code_item(
        squarer->code,
        (CodeItem){.when = WHEN_READY, .kind = ITEM_HADAMARD, .width = (uint8_t)squarer->width},
        terms, (size_t)count);
}

void square_transform(const Squarer *squarer, const Ref *in, const Ref *out, int count) {
    if (count <= MAX_TRANSFORM) {
        add_hadamard(squarer, in, out, count, 1);
        return;
    }
    int rounds = count == 2 * MAX_TRANSFORM ? MAX_TRANSFORM / 2 : MAX_TRANSFORM;
    int part = count / rounds;
    Ref *between = NEW(squarer->code->arena, Ref, count);
    for (int k = 0; k < count; k++)
        between[k] = code_buffer(squarer->code, squarer->width);
    for (int first = 0; first < count; first += part)
        square_transform(squarer, in + first, between + first, part);
    for (int first = 0; first < part; first++)
        add_hadamard(squarer, between + first, out + first, rounds, part);
}

Ref square_rows(const Squarer *squarer) {
    return code_buffer(squarer->code,
                       (squarer->plan->colour.count - 1) * squarer->stride + squarer->width);
}

static Ref row_at(const Squarer *squarer, Ref rows, int block, int row) {
    return ref_plus(rows, (squarer->first_row[block] + row) * squarer->stride);
}

Ref square_row_of(const Squarer *squarer, Ref rows, const Orbit *orbit) {
    return row_at(squarer, rows, orbit->block[0], orbit->row[0]);
}

void square_fill_rows(const Squarer *squarer, const Ref *amplitudes, Ref rows) {
    FOR_EACH (orbit, squarer->plan->colour.orbits) {
        Ref out[1 << MAX_INVOLUTIONS];
        for (int t = 0; t < orbit->size; t++)
            out[t] = row_at(squarer, rows, orbit->block[t], orbit->row[t]);
        if (amplitudes[orbit->first].buffer != rows.buffer)
            square_transform(squarer, amplitudes + orbit->first, out, orbit->size);
    }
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

static void add_block(Squarer *squarer, Total *total, int number, Ref left, Ref right, int width) {
    Code *code = squarer->code;
    const ColourBlock *block = &squarer->plan->colour.blocks.items[number];
    bool is_full = left.buffer != right.buffer;
    int offset = matrix_offset(squarer, number, is_full);
    CodeTerm terms[64];
    size_t count = 0;
    for (int row = 0; row < block->size; row = next_pair(block, row)) {
        int length = pair_length(block, row, is_full);
        terms[count++] =
            (CodeTerm){row_at(squarer, left, number, row), row_at(squarer, right, number, 0), 0};
        terms[count++] = (CodeTerm){{NO_BUFFER, length}, {NO_BUFFER, offset}, 0};
        offset += 2 * length;
        if (count == COUNT_OF(terms) || (int)count >= squarer->terms_per_item ||
            next_pair(block, row) == block->size) {
            CodeItem item = {code_buffer(code, 1), .when = WHEN_READY, .kind = ITEM_SQUARE,
                             .width = (uint8_t)width,
                             .stride = (uint8_t)(block->size > 1 ? squarer->stride : 0)};
            code_item(code, item, terms, count);
            APPEND(code->arena, total->terms, (CodeTerm){.x = item.out, .op = OP_ADD_R});
            count = 0;
        }
    }
}

int norm_op(int width) {
    return OP_NORM_1 + __builtin_ctz((unsigned)width);
}

static void add_product(Squarer *squarer, Total *total, Ref left, Ref right, int width) {
    const ColourSum *colour = &squarer->plan->colour;
    for (int number = 0; number < (int)colour->blocks.count; number++) {
        const ColourBlock *block = &colour->blocks.items[number];
        if (block->size == 1 && left.buffer == right.buffer) {
            CodeTerms *terms =
                block->matrix[0] == squarer->unit ? &total->terms : &total->norms[number];
            APPEND(squarer->code->arena, *terms,
                   (CodeTerm){.x = row_at(squarer, left, number, 0), .op = norm_op(width)});
        } else {
            for (int column = 0; column < width; column += MAX_COLUMNS)
                add_block(squarer, total, number, ref_plus(left, column), ref_plus(right, column),
                          width < MAX_COLUMNS ? width : MAX_COLUMNS);
        }
    }
}

void square_add(Squarer *squarer, Total *total, const Ref *rows, int column, int width) {
    int classes = squarer->plan->class_count;
    for (int a = 0; a < classes; a++)
        for (int b = a; b < classes; b++)
            if (squarer->plan->products[a * classes + b] && rows[a].buffer && rows[b].buffer)
                add_product(squarer, total, ref_plus(rows[a], column), ref_plus(rows[b], column),
                            width);
}

Ref square_settle(const Squarer *squarer, Total *total) {
    Code *code = squarer->code;
    for (size_t block = 0; block < COUNT_OF(total->norms); block++)
        if (total->norms[block].count) {
            double weight = squarer->plan->colour.blocks.items[block].matrix[0] / squarer->unit;
            Ref part = code_total(code, &total->norms[block], code_number(code, weight));
            APPEND(code->arena, total->terms, (CodeTerm){.x = part, .op = OP_ADD_R});
        }
    Ref sum = code_total(code, &total->terms, (Ref){0});
    APPEND(code->arena, total->terms, (CodeTerm){.x = sum, .op = OP_ADD_R});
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
