/* Running a program's items. */
#ifndef AMPLANE_KERNELS_ITEMS_H
#define AMPLANE_KERNELS_ITEMS_H

#include "kernels/terms.h"

/* What the inner loops need of a program, apart from it so that it stays in registers. */
typedef struct {
    Scratch scratch;
    const Term *terms;
    const lanes_scalar *matrices;
    unsigned term_stride;
} Machine;

LANES_INLINE Real *operand(Machine m, unsigned slot) {
    return &LANES_AT(m.scratch, slot);
}

LANES_INLINE void store_sum(Machine m, Item item, Complex *sum, int count) {
    const Real *scale = operand(m, item.flags_scale >> 8);
    Real *out = operand(m, item.kind_out >> 8);
    if (item.flags_scale & ITEM_REAL) {
        if (item.flags_scale & ITEM_SCALE_R) {
            LANES_UNROLL
            for (int k = 0; k < count; k++)
                sum[k].re *= *scale;
        }
        if (count == 1)
            *out = sum->re;
        LANES_UNROLL
        for (int k = 0; k < count / 2; k++)
            ((Complex *)out)[k] = lanes_cmake(sum[2 * k].re, sum[2 * k + 1].re);
        return;
    }
    if (item.flags_scale & ITEM_SCALE_R) {
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            sum[k] = lanes_cscale(*scale, sum[k]);
    } else if (item.flags_scale & ITEM_SCALE_C) {
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            sum[k] = lanes_cmul(complex_at(scale, 0), sum[k]);
    }
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        ((Complex *)out)[k] = sum[k];
}

LANES_INLINE void run_sum(Machine m, Item item, int count, bool is_tile) {
    Complex sum[4];
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        sum[k] = lanes_czero();
    const Term *next = m.terms + item.first_term;
    for (unsigned left = item.term_count; left > 0; left--, next += m.term_stride) {
        Term term = *next;
        const Real *x = operand(m, term.op_x >> 8), *y = operand(m, term.y);
        if (is_tile)
            add_tile_term(sum, count, term.op_x & TERM_OP, x, y);
        else
            add_term(sum, count, term.op_x & TERM_OP, x, y);
        if (term.op_x & TERM_NEGATE) {
            LANES_UNROLL
            for (int k = 0; k < count; k++)
                sum[k] = lanes_cneg(sum[k]);
        }
    }
    store_sum(m, item, sum, count);
}

LANES_INLINE void run_hadamard(Machine m, Item item, int count) {
    Term rows[8];
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        rows[k] = m.terms[item.first_term + (unsigned)k * m.term_stride];
    for (unsigned column = 0; column < item.width; column++) {
        Real values[8];
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            values[k] = *operand(m, (rows[k].op_x >> 8) + column);
        LANES_UNROLL
        for (int round = 0; round < 3; round++) {
            LANES_UNROLL
            for (int k = 0; k < count; k++) {
                int partner = k + (1 << round);
                if (!(k >> round & 1) && partner < count) {
                    Real difference = values[k] - values[partner];
                    values[k] += values[partner];
                    values[partner] = difference;
                }
            }
        }
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            *operand(m, rows[k].y + column) = values[k];
    }
}

LANES_INLINE void run_square(Machine m, Item item, int width) {
    Real totals[2] = {lanes_zero(), lanes_zero()};
    for (unsigned k = 0; k < item.term_count; k += 2) {
        Term rows = m.terms[item.first_term + k * m.term_stride];
        Term block = m.terms[item.first_term + (k + 1) * m.term_stride];
        const lanes_cscalar *weights = (const lanes_cscalar *)(m.matrices + block.y);
        Real sums[2][4];
        LANES_UNROLL
        for (int c = 0; c < width; c++)
            sums[0][c] = sums[1][c] = lanes_zero();
        for (unsigned j = 0; j < block.op_x >> 8; j++) {
            const Real *right = operand(m, rows.y + j * item.stride);
            Complex weight = lanes_cbroadcast(weights[j]); /* of the two rows */
            LANES_UNROLL
            for (int c = 0; c < width; c++) {
                sums[0][c] = lanes_mul_add(weight.re, real_at(right, c, width), sums[0][c]);
                sums[1][c] = lanes_mul_add(weight.im, real_at(right, c, width), sums[1][c]);
            }
        }
        LANES_UNROLL
        for (unsigned i = 0; i < 2; i++) {
            const Real *left = operand(m, (rows.op_x >> 8) + i * item.stride);
            LANES_UNROLL
            for (int c = 0; c < width; c++)
                totals[i] = lanes_mul_add(real_at(left, c, width), sums[i][c], totals[i]);
        }
    }
    *operand(m, item.kind_out >> 8) = totals[0] + totals[1];
}

LANES_INLINE void run_item(Machine m, Item item) {
    switch (item.kind_out & 0xff) {
    case ITEM_SCALAR: run_sum(m, item, 1, false); break;
    case ITEM_SPINOR: run_sum(m, item, 2, false); break;
    case ITEM_VECTOR: run_sum(m, item, 4, false); break;
    case ITEM_PAIR: run_sum(m, item, 2, true); break;
    case ITEM_QUAD: run_sum(m, item, 4, true); break;
    case ITEM_HADAMARD:
        switch (item.term_count) {
        case 1: run_hadamard(m, item, 1); break;
        case 2: run_hadamard(m, item, 2); break;
        case 4: run_hadamard(m, item, 4); break;
        default: run_hadamard(m, item, 8);
        }
        break;
    case ITEM_SQUARE:
        switch (item.width) {
        case 1: run_square(m, item, 1); break;
        case 2: run_square(m, item, 2); break;
        default: run_square(m, item, 4);
        }
        break;
    default: __builtin_unreachable();
    }
}

/* The team's groups share the items of each level. A lone group needs no levels. */
LANES_INLINE void run_items(const Program *program, Real *scratch, lanes_team team) {
    bool is_alone = !LANES_HAS_GROUPS;
    Machine m = {LANES_SPAN(Scratch, scratch, program->scratch_size), program->terms,
                 (const lanes_scalar *)program->matrices, is_alone ? 1 : program->term_stride};
    const Item *items = program->items;
    unsigned levels = is_alone ? 1 : program->level_count;
    for (unsigned level = 0, first = 0; level < levels; level++) {
        unsigned end = is_alone ? program->item_count : program->level_ends[level];
        for (unsigned k = first + team.group; k < end; k += team.groups)
            run_item(m, items[k]);
        first = end;
        lanes_barrier(team);
    }
}

#endif
