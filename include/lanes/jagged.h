/* Jagged rows: row r owns the items from offsets[r] up to offsets[r + 1], in columns of their own.
 *
 *     LANES_FOR_ROWS (rows, team, args.events) {
 *         lanes_real sum = lanes_zero();
 *         LANES_FOR_ITEMS (jets, args.offsets, rows)
 *             sum += lanes_load_items(args.pt, jets);
 *         lanes_store_rows(args.sum, rows, sum);
 *     }
 *
 * Each lane meets the items of its row in order, so its results are those of a scalar loop. The
 * loop takes as many turns as the longest row has items; in which of them a shorter row is active
 * depends on the target. Loops may be nested, as for pairs, and may hold any operation on lanes.
 *
 * LANES_FOR_ROW_ITEMS instead spreads the items of one row over the lanes, and leaves the reduction
 * to the caller. That is faster where rows are long or, on a CPU, where an item is costly. */
#ifndef LANES_JAGGED_H
#define LANES_JAGGED_H

#include "check.h"
#include "simd.h"

typedef struct {
    lanes_mask active;  /* the lanes that have an item in this turn: never a spare one */
    lanes_int position; /* of that item in its row, from 0 */
    lanes_int count;    /* the items in the row */
    size_t start_[LANES_OWN_LANES_], turn_, turns_, end_;
    bool in_one_row_;
} lanes_items;

/* Runs the statement with the lanes_items `items`. Offsets are integers of 32 or 64 bits that never
 * decrease, and a row has at most 2^30 items. */
#define LANES_FOR_ITEMS(items, offsets, rows)                                                      \
    for (lanes_items items =                                                                       \
             lanes_items_start_(offsets, LANES_OFFSET_SIZE_(offsets), rows, LANES_HERE_);          \
         lanes_items_has_(&items); items.turn_++, items.position += 1)

/* The same for the one row whose index is `row`, N items at a time. Which lane gets which item
 * depends on the target. A load may read, and discard, items before the row's. */
#define LANES_FOR_ROW_ITEMS(items, offsets, row)                                                   \
    for (lanes_items items =                                                                       \
             lanes_row_items_start_(offsets, LANES_OFFSET_SIZE_(offsets), row, LANES_HERE_);       \
         lanes_items_has_(&items);                                                                 \
         items.turn_ += lanes_width(), items.position += (int32_t)lanes_width())

/* The current items of a column of any type that lanes_load_rows takes. Lanes that are not active
 * load 0, and store nothing. */
#define lanes_load_items(column, items)                                                            \
    LANES_BY_TYPE_(LANES_COLUMN_TYPES_, load_items, column)(column, items)
#define lanes_store_items(column, ...)                                                             \
    LANES_BY_TYPE_(LANES_COLUMN_TYPES_, store_items, column)(column, __VA_ARGS__)

/* A lanes_items variable, checked against the rows of the items' table or view. */
#define LANES_ITEMS(table, items)                                                                  \
    (lanes_check_range_(0, (items).end_, (table).rows, LANES_HERE_), (items))

/* The rest is how these are made. */

#define LANES_FOR_OWN_(i) LANES_UNROLL for (int i = 0; i < LANES_OWN_LANES_; i++)

/* It refuses all but integers of at least 32 bits. */
#define LANES_OFFSET_SIZE_(offsets)                                                                \
    sizeof(char[sizeof(*(offsets) % 1) == sizeof *(offsets) ? (int)sizeof *(offsets) : -1])

LANES_INLINE size_t lanes_offset_(const void *offsets, size_t size, size_t row) {
    return size == 4 ? ((const uint32_t *)offsets)[row]
                     : (size_t)((const lanes_any_uint64_ *)offsets)[row];
}

/* The items of a row that lie from `first` up to `end`. */
LANES_INLINE int32_t lanes_row_length_(size_t first, size_t end, const char *file, int line) {
    if (LANES_VIOLATES_(end - first <= 1 << 30))
        lanes_violation_("row has", (long long)(end - first), "items, outside 0 to", 1 << 30, file,
                         line);
    return (int32_t)(end - first);
}

#if LANES_VECTOR_BYTES
#include "arch/vector_items.h"
#else
#include "arch/single_items.h"
#endif

#define LANES_ITEM_ACCESS_(op, T, name, plural, E, kind, prefix)                                   \
    LANES_INLINE lanes_##kind LANES_TYPED_(load_items, name)(const T *column, lanes_items items) { \
        lanes_##kind x = lanes_##prefix##broadcast(0);                                             \
        size_t first = items.start_[0] + items.turn_;                                              \
        if (LANES_VECTOR_BYTES && items.in_one_row_ && __builtin_expect((ptrdiff_t)first >= 0, 1)) \
            x = lanes_load_##plural((const E *)column + first, 1, LANES_OWN_LANES_);               \
        else                                                                                       \
            LANES_FOR_OWN_ (i)                                                                     \
                if ((LANES_VECTOR_BYTES && !items.in_one_row_) ||                                  \
                    LANES_OWN_(items.active.bits_, i))                                             \
                    LANES_OWN_(x, i) = column[items.start_[i] + items.turn_];                      \
        return lanes_##prefix##select(items.active, x, 0);                                         \
    }                                                                                              \
    LANES_INLINE void LANES_TYPED_(store_items, name)(T * column, lanes_items items,               \
                                                      lanes_##kind x) {                            \
        LANES_FOR_OWN_ (i)                                                                         \
            if (LANES_OWN_(items.active.bits_, i))                                                 \
                column[items.start_[i] + items.turn_] = (T)LANES_OWN_(x, i);                       \
    }

LANES_BEGIN_OVERLOADS_
LANES_NUMBER_TYPES_(LANES_ITEM_ACCESS_, )

LANES_INLINE lanes_mask LANES_TYPED_(load_items, truth)(const bool *column, lanes_items items) {
    return lanes_int_gt(LANES_TYPED_(load_items, uchar)((const uint8_t *)column, items), 0);
}

LANES_INLINE void LANES_TYPED_(store_items, truth)(bool *column, lanes_items items, lanes_mask m) {
    LANES_TYPED_(store_items, uchar)((uint8_t *)column, items, lanes_int_select(m, 1, 0));
}
LANES_END_OVERLOADS_

#endif
