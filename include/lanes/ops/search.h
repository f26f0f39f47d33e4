/* Searching a table of `count` < 2^31 entries in ascending order: each lane gives the number of
 * entries that are at most x. So x lies from table[i - 1] up to table[i], and 0 and `count` mean
 * below and above the table. NaN counts as above. All lanes take the same log2(count) steps. */
#define LANES_SEARCH_(table, count, x, gather, lt)                                                 \
    LANES_I low = LANES_(int_broadcast)(0);                                                        \
    for (uint32_t left = (uint32_t)(count); left > 0; left /= 2) {                                 \
        LANES_I next = low + (int32_t)((left + 1) / 2);                                            \
        low = LANES_(int_select)(lt(x, gather(table, next - 1)), low, next);                       \
    }                                                                                              \
    return low

LANES_INLINE LANES_I LANES_(search)(const LANES_S *table, size_t count, LANES_V x) {
    LANES_SEARCH_(table, count, x, LANES_(gather), LANES_(lt));
}

LANES_INLINE LANES_I LANES_(int_search)(const int32_t *table, size_t count, LANES_I x) {
    LANES_SEARCH_(table, count, x, LANES_(int_gather), LANES_(int_lt));
}

#undef LANES_SEARCH_
