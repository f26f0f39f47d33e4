/* Failure, arenas, the index and sized structs. */
#include "support/index.h"
#include "support/sized.h"

#include <fenv.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#undef fail /* cmocka has a macro of this name */

static void fail_with_number(void *number) {
    fail(AMPLANE_ERROR_INPUT, "line %d", *(int *)number);
}

static void recover_and_fail(void *inner) {
    assert_int_equal(attempt(fail_with_number, &(int){1}, inner), AMPLANE_ERROR_INPUT);
    fail(AMPLANE_ERROR_LIMIT, "%2000s", "long");
}

static void attempts_nest(void **state) {
    (void)state;
    amplane_error inner, outer;
    assert_int_equal(attempt(recover_and_fail, &inner, &outer), AMPLANE_ERROR_LIMIT);
    assert_int_equal(inner.status, AMPLANE_ERROR_INPUT);
    assert_string_equal(inner.message, "line 1");
    assert_int_equal(outer.status, AMPLANE_ERROR_LIMIT);
    assert_int_equal(strlen(outer.message), sizeof outer.message - 1);
    assert_int_equal(attempt(fail_with_number, &(int){2}, NULL), AMPLANE_ERROR_INPUT);
    assert_int_equal(report(NULL, AMPLANE_ERROR_DEVICE, "unseen"), AMPLANE_ERROR_DEVICE);
}

static void divide_by_zero(void *result) {
    volatile double zero = 0;
    *(double *)result = 1 / zero;
}

static void success_leaves_no_trace(void **state) {
    (void)state;
    amplane_error error = {.status = AMPLANE_ERROR_EVENT, .message = "earlier"};
    double result = 0;
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_DIVBYZERO);
    amplane_status status = attempt(divide_by_zero, &result, &error);
    fedisableexcept(FE_DIVBYZERO);
    assert_int_equal(status, AMPLANE_OK);
    assert_true(result > 1e308);
    assert_false(fetestexcept(FE_DIVBYZERO));
    assert_string_equal(error.message, "earlier");
}

static void in_arena(void (*work)(void *arena)) {
    Arena arena = {0};
    assert_int_equal(attempt(work, &arena, NULL), AMPLANE_OK);
    arena_clear(&arena);
    assert_int_equal(arena.size, 0);
}

static void allocate_many(void *arena) {
    enum { COUNT = 200, STEP = 23 };
    unsigned char *blocks[COUNT];
    for (size_t k = 0; k < COUNT; k++) {
        blocks[k] = NEW(arena, unsigned char, k *STEP);
        assert_int_equal((uintptr_t)blocks[k] % alignof(max_align_t), 0);
        for (size_t at = 0; at < k * STEP; at++)
            blocks[k][at] += (unsigned char)k;
    }
    for (size_t k = 0; k < COUNT; k++)
        for (size_t at = 0; at < k * STEP; at++)
            assert_int_equal(blocks[k][at], k);
    assert_string_equal(arena_format(arena, "%s=%d", "QED", 2), "QED=2");
}

static void blocks_are_zeroed_aligned_and_apart(void **state) {
    (void)state;
    in_arena(allocate_many);
}

/* Growing in turn, they move between shared blocks and their own. */
static void grow_arrays(void *arena) {
    enum { COUNT = 20000 };
    IntArray arrays[3] = {0};
    FOR_EACH (item, arrays[0])
        assert_null(item);
    for (int k = 0; k < 3 * COUNT; k++)
        APPEND(arena, arrays[k % 3], k);
    for (int k = 0; k < 3; k++) {
        int expected = k;
        FOR_EACH (item, arrays[k]) {
            assert_int_equal(*item, expected);
            expected += 3;
        }
        assert_int_equal(expected, 3 * COUNT + k);
    }
    assert_int_equal(position_in(arrays[1], 7), 2);
    assert_int_equal(position_in(arrays[1], 8), -1);
}

static void arrays_keep_their_items(void **state) {
    (void)state;
    in_arena(grow_arrays);
}

static void grow_without_end(void *arena) {
    for (IntArray array = {0};;)
        APPEND(arena, array, 0);
}

static void allocate_too_much(void *arena) {
    NEW(arena, double, SIZE_MAX / 4);
}

static void limits_hold(void **state) {
    (void)state;
    Arena arena = {.limit = 1 << 20, .purpose = "the test"};
    amplane_error error;
    for (int round = 0; round < 2; round++) {
        assert_int_equal(attempt(grow_without_end, &arena, &error), AMPLANE_ERROR_LIMIT);
        assert_string_equal(error.message, "the test needs more than the limit of 1 MB");
        assert_in_range(arena.size, arena.limit / 2, arena.limit);
        arena_clear(&arena);
    }
    assert_int_equal(attempt(allocate_too_much, &arena, &error), AMPLANE_ERROR_MEMORY);
}

static void number_keys(void *arena) {
    enum { COUNT = 5000 };
    Index index = {0};
    assert_int_equal(index_find(&index, "", 0), -1);
    for (int round = 0; round < 2; round++)
        for (int k = 0; k < COUNT; k++) {
            int key[3] = {k % 7, 0, k / 7};
            bool is_new;
            assert_int_equal(index_find(&index, key, sizeof key), round ? k : -1);
            assert_int_equal(index_insert(arena, &index, key, sizeof key, &is_new), k);
            assert_int_equal(is_new, !round);
        }
    /* Keys of zeros differ in their length alone. */
    static const char zeros[11];
    for (size_t size = 0; size <= sizeof zeros; size++)
        assert_int_equal(index_insert(arena, &index, zeros, size, NULL), COUNT + size);
}

static void keys_are_numbered_in_order(void **state) {
    (void)state;
    in_arena(number_keys);
}

typedef struct {
    size_t size;
    int64_t members[3];
} Sized;

/* The library's struct has two members, an older caller's one and a newer caller's three. */
enum { OLDER = offsetof(Sized, members[1]), OURS = offsetof(Sized, members[2]) };

static void structs_are_read_at_any_size(void **state) {
    (void)state;
    Sized ours = {0, {7, 7, 7}};
    amplane_error error;
    assert_int_equal(sized_read(&ours, OURS, &(Sized){OLDER, {1, 2, 3}}, "", NULL), AMPLANE_OK);
    assert_memory_equal(ours.members, ((int64_t[]){1, 0, 7}), sizeof ours.members);
    assert_int_equal(sized_read(&ours, OURS, &(Sized){sizeof ours, {4, 5}}, "", NULL), AMPLANE_OK);
    assert_memory_equal(ours.members, ((int64_t[]){4, 5, 7}), sizeof ours.members);
    assert_int_equal(sized_read(&ours, OURS, &(Sized){sizeof ours, {4, 5, 6}}, "", NULL),
                     AMPLANE_ERROR_UNSUPPORTED);
    assert_int_equal(sized_read(&ours, OURS, &(Sized){.size = SIZE_MAX}, "", NULL),
                     AMPLANE_ERROR_ARGUMENT);
    assert_int_equal(sized_read(&ours, OURS, NULL, "batch", &error), AMPLANE_ERROR_ARGUMENT);
    assert_string_equal(error.message, "the batch is null");
}

static void structs_are_written_at_any_size(void **state) {
    (void)state;
    const Sized ours = {0, {1, 2, 3}};
    Sized older = {OLDER, {7, 7, 7}}, newer = {sizeof newer, {7, 7, 7}};
    assert_int_equal(sized_write(&older, &ours, OURS, "", NULL), AMPLANE_OK);
    assert_memory_equal(&older, (&(Sized){OLDER, {1, 7, 7}}), sizeof older);
    assert_int_equal(sized_write(&newer, &ours, OURS, "", NULL), AMPLANE_OK);
    assert_memory_equal(&newer, (&(Sized){sizeof newer, {1, 2, 0}}), sizeof newer);
    assert_int_equal(sized_write(&(Sized){0}, &ours, OURS, "", NULL), AMPLANE_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(attempts_nest),
                                       cmocka_unit_test(success_leaves_no_trace),
                                       cmocka_unit_test(blocks_are_zeroed_aligned_and_apart),
                                       cmocka_unit_test(arrays_keep_their_items),
                                       cmocka_unit_test(limits_hold),
                                       cmocka_unit_test(keys_are_numbered_in_order),
                                       cmocka_unit_test(structs_are_read_at_any_size),
                                       cmocka_unit_test(structs_are_written_at_any_size)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
