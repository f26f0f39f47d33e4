/* The tests of kernels' operations. One program runs them all, and is built for each precision. */
#ifndef OPS_TESTS_H
#define OPS_TESTS_H

#include "harness.h"

#define OPS_TESTS(EACH_WIDTH, ONCE)                                                                \
    EACH_WIDTH(elementwise_operations)                                                             \
    ONCE(no_spurious_exceptions)                                                                   \
    EACH_WIDTH(integer_operations)                                                                 \
    EACH_WIDTH(integers_across_lanes)                                                              \
    EACH_WIDTH(philox_known_answers)                                                               \
    EACH_WIDTH(random_streams)                                                                     \
    EACH_WIDTH(operations_across_lanes)                                                            \
    EACH_WIDTH(partial_and_strided_access)                                                         \
    EACH_WIDTH(columns_of_every_type)                                                              \
    EACH_WIDTH(jagged_rows)                                                                        \
    EACH_WIDTH(sorted_tables_are_searched)                                                         \
    EACH_WIDTH(spans_are_gathered_from)                                                            \
    EACH_WIDTH(histograms_are_exact)                                                               \
    EACH_WIDTH(sums_are_correctly_rounded)                                                         \
    EACH_WIDTH(rows_are_visited_once)                                                              \
    EACH_WIDTH(break_leaves_the_row_loop)                                                          \
    EACH_WIDTH(teams_run_in_parallel)                                                              \
    EACH_WIDTH(scratch_is_shared_by_groups)                                                        \
    EACH_WIDTH(records_are_fetched)                                                                \
    EACH_WIDTH(matrix_product)                                                                     \
    EACH_WIDTH(whole_values_are_moved)                                                             \
    ONCE(bad_launches_are_refused)

#define DECLARE_TEST(name) void name(void);
OPS_TESTS(DECLARE_TEST, DECLARE_TEST)

#endif
