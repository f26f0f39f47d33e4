#include "columns.h"

#include <lanes/jagged.h>
#include <lanes/kernel.h>

#define CHANGE_ROWS(name, T, lanes)                                                                \
    lanes name = lanes_load_rows((const T *)c->name, rows);                                        \
    lanes_store_rows(c->name, rows, name / 3);

LANES_NOINLINE void change_rows(const column_args *args, lanes_rows rows) {
    const column_set *c = &args->columns;
    NUMBER_TYPES(CHANGE_ROWS)
    lanes_store_rows(c->bools, rows, lanes_mask_not(lanes_load_rows(c->bools, rows)));

    lanes_f64 parts[LANES_PARTS];
    for (unsigned k = 0; k < LANES_PARTS; k++)
        parts[k] = lanes_load_part(args->precise, rows, k);
    for (unsigned k = 0; k < LANES_PARTS; k++)
        lanes_store_part(args->precise, rows, k, parts[k] - 1);

    int16_t *LANES_RESTRICT pair = args->narrow + 2 * rows.first;
    lanes_store_int16s(pair + 1, 2, rows.count, lanes_load_int16s(pair, 2, rows.count) + 0x10001);
}

#define CHANGE_ITEMS(name, T, lanes)                                                               \
    lanes name = lanes_load_items((const T *)c->name, items);                                      \
    lanes_store_items(c->name, items, name / 3);

LANES_NOINLINE void change_turn(const column_set *c, const lanes_items *turn) {
    const lanes_items items = *turn;
    NUMBER_TYPES(CHANGE_ITEMS)
    lanes_store_items(c->bools, items, lanes_mask_not(lanes_load_items(c->bools, items)));
}

LANES_NOINLINE void change_items(const column_args *args, lanes_rows rows) {
    if (args->row_by_row)
        for (size_t row = rows.first; row < rows.first + rows.count; row++)
            LANES_FOR_ROW_ITEMS (items, args->offsets, row)
                change_turn(&args->columns, &items);
    else
        LANES_FOR_ITEMS (items, args->offsets, rows)
            change_turn(&args->columns, &items);
}

LANES_KERNEL(change_columns, column_args) {
    LANES_FOR_ROWS (rows, team, args.count)
        if (args.offsets)
            change_items(&args, rows);
        else
            change_rows(&args, rows);
}

LANES_KERNEL(reduce_items, jagged_args) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_u64 number = lanes_u64_broadcast(0);
        lanes_real moment = lanes_zero();
        lanes_int pairs = lanes_int_broadcast(0), length = pairs;
        LANES_FOR_ITEMS (a, args.offsets, rows) {
            lanes_int digit = lanes_load_items(args.digit, a);
            number = lanes_u64_select(a.active, number * 10, number) +
                     LANES_VALUE_CAST(lanes_u64, digit);
            moment += lanes_from_int(digit * a.position);
            length = a.count;
            LANES_FOR_ITEMS (b, args.wide_offsets, rows) {
                lanes_mask both = lanes_mask_and(a.active, b.active);
                lanes_mask pair = lanes_mask_and(both, lanes_int_lt(a.position, b.position));
                lanes_mask equal = lanes_int_eq(digit, lanes_load_items(args.digit, b));
                pairs += lanes_int_select(lanes_mask_and(pair, equal), 1, 0);
            }
        }
        lanes_store_rows(args.number, rows, number);
        lanes_store_rows(args.moment, rows, moment);
        lanes_store_rows(args.pairs, rows, pairs);
        lanes_store_rows(args.length, rows, length);

        for (unsigned k = 0; k < rows.count; k++) {
            lanes_int terms = lanes_int_broadcast(0);
            LANES_FOR_ROW_ITEMS (items, args.wide_offsets, rows.first + k)
                terms += lanes_load_items(args.digit, items) * items.position;
            moment = lanes_set(moment, k, (real)lanes_int_reduce_sum(terms) + 1);
        }
        lanes_store_rows(args.row_moment, rows, moment - 1);
    }
}
