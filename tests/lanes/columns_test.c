#include "columns.h"
#include "ops_tests.h"

#include <string.h>

#define AS_ARRAY(name, T, lanes) T name[MOST_ITEMS];
static struct {
    NUMBER_TYPES(AS_ARRAY)
    bool bools[MOST_ITEMS];
} before, after;

#define IS_REAL(T) ((T)0.5 != 0)
#define CHOOSE(name, T, lanes)                                                                     \
    before.name[i] = IS_REAL(T) ? (T)random_unit() : (T)((uint64_t)(random_unit() * 0x1p53) * 2047);
#define UPLOAD(name, T, lanes) args.columns.name = upload(before.name, size * sizeof(T));
#define DOWNLOAD(name, T, lanes) download(after.name, args.columns.name, size * sizeof(T));
#define CHECK(name, T, lanes)                                                                      \
    EXPECT(after.name[i] == (i < first || i >= end ? before.name[i]                                \
                             : IS_REAL(T)          ? (T)((real)before.name[i] / 3)                 \
                                                   : before.name[i] / 3));

/* The columns have `size` elements, and those from `first` up to `end` are to change. */
static void check_columns(column_args args, size_t first, size_t end, size_t size) {
    for (size_t i = 0; i < size; i++) {
        NUMBER_TYPES(CHOOSE)
        before.bools[i] = random_unit() < 0.5;
    }
    NUMBER_TYPES(UPLOAD)
    UPLOAD(bools, bool, )
    RUN(change_columns, args, .teams = 2, .groups = 3);
    NUMBER_TYPES(DOWNLOAD)
    DOWNLOAD(bools, bool, )
    for (size_t i = 0; i < size; i++) {
        NUMBER_TYPES(CHECK)
        EXPECT(after.bools[i] == (before.bools[i] != (i >= first && i < end)));
    }
}

void columns_of_every_type(void) {
    for (unsigned k = 0; k <= EDGE_COUNTS; k++) {
        size_t count = k < EDGE_COUNTS ? edge_count(k, test_width(&change_columns)) : MOST_ROWS - 1;
        double precise[MOST_ROWS];
        int16_t narrow[MOST_ROWS][2] = {{0}};
        for (size_t i = 0; i < MOST_ROWS; i++)
            precise[i] = 1 + (double)i * 0x1p-50, narrow[i][0] = (int16_t)(-300 * (int)i);
        column_args args = {count, .precise = upload(precise, sizeof precise),
                            .narrow = upload(narrow, sizeof narrow)};
        check_columns(args, 0, count, count + k % 2);
        download(precise, args.precise, sizeof precise);
        download(narrow, args.narrow, sizeof narrow);
        for (size_t i = 0; i < MOST_ROWS; i++) {
            EXPECT(precise[i] == (i >= count) + (double)i * 0x1p-50);
            EXPECT(narrow[i][1] == (i < count ? narrow[i][0] + 1 : 0));
        }
        release_uploads();
    }
}

static void check_reductions(const uint32_t *offsets, size_t count) {
    static uint8_t digit[MOST_ITEMS];
    static size_t wide[MOST_ROWS + 1];
    static uint64_t number[MOST_ROWS];
    static real moment[MOST_ROWS], row_moment[MOST_ROWS];
    static int32_t pairs[MOST_ROWS], length[MOST_ROWS];
    for (size_t i = 0; i < offsets[count]; i++)
        digit[i] = (uint8_t)(1 + 9 * random_unit());
    for (size_t row = 0; row <= count; row++)
        wide[row] = offsets[row];
    jagged_args args = {count,
                        upload(offsets, (count + 1) * sizeof *offsets),
                        upload(wide, (count + 1) * sizeof *wide),
                        upload(digit, offsets[count]),
                        upload(number, sizeof number),
                        upload(moment, sizeof moment),
                        upload(moment, sizeof moment),
                        upload(pairs, sizeof pairs),
                        upload(length, sizeof length)};
    RUN(reduce_items, args, .teams = 2, .groups = 3);
    download(number, args.number, sizeof number);
    download(moment, args.moment, sizeof moment);
    download(row_moment, args.row_moment, sizeof moment);
    download(pairs, args.pairs, sizeof pairs);
    download(length, args.length, sizeof length);
    for (size_t row = 0; row < count; row++) {
        uint64_t wanted = 0;
        EXPECT(row_moment[row] == moment[row]);
        for (uint32_t i = offsets[row]; i < offsets[row + 1]; i++) {
            wanted = 10 * wanted + digit[i];
            moment[row] -= (real)(digit[i] * (i - offsets[row]));
            for (uint32_t j = offsets[row]; j < i; j++)
                pairs[row] -= digit[i] == digit[j];
        }
        EXPECT(number[row] == wanted && moment[row] == 0 && pairs[row] == 0);
        EXPECT(length[row] == (int32_t)(offsets[row + 1] - offsets[row]));
    }
}

/* Rows that are all empty, mostly empty and mostly full, in columns that end with the last item. */
void jagged_rows(void) {
    for (int trial = 0; trial < 12; trial++)
        for (unsigned k = 0; k <= EDGE_COUNTS; k++) {
            size_t count =
                k < EDGE_COUNTS ? edge_count(k, test_width(&reduce_items)) : MOST_ROWS - 1;
            uint32_t offsets[MOST_ROWS + 1] = {trial % 6 < 3 ? 0 : 5};
            for (size_t row = 0; row < count; row++)
                offsets[row + 1] =
                    offsets[row] +
                    (random_unit() < 0.4 * (trial % 3) ? (uint32_t)(20 * random_unit()) : 0);
            column_args args = {count, .offsets = upload(offsets, (count + 1) * sizeof *offsets)};
            args.row_by_row = trial >= 6;
            check_columns(args, offsets[0], offsets[count], offsets[count]);
            check_reductions(offsets, count);
            release_uploads();
        }
}
