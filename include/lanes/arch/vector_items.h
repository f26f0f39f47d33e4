/* The loops over jagged rows on vector targets. <lanes/jagged.h> includes this.
 *
 * Each lane reads a window of `turns_` consecutive items that holds its row. A window that would
 * pass the group's last item starts earlier instead, so a load needs no mask and no bound, and is N
 * scalar loads at one offset. That is twice as fast as a gather on Zen 3. */

LANES_INLINE lanes_items lanes_items_start_(const void *offsets, size_t size, lanes_rows rows,
                                            const char *file, int line) {
    lanes_items items;
    size_t first[LANES_OWN_LANES_ + 1];
    LANES_UNROLL
    for (size_t i = 0; i <= LANES_OWN_LANES_; i++)
        first[i] = lanes_offset_(offsets, size, rows.first + (i < rows.count ? i : rows.count));
    items.end_ = first[LANES_OWN_LANES_];
    lanes_int count = {0}, position = {0};
    LANES_FOR_OWN_ (i)
        count[i] = lanes_row_length_(first[i], first[i + 1], file, line);
    items.turn_ = 0;
    items.turns_ = (size_t)lanes_int_reduce_max(count);
    const size_t latest = items.end_ - items.turns_;
    LANES_FOR_OWN_ (i) {
        items.start_[i] = first[i] < latest ? first[i] : latest;
        position[i] = (int32_t)(items.start_[i] - first[i]);
    }
    items.count = count;
    items.position = position;
    items.in_one_row_ = false;
    return items;
}

/* The last vector ends with the row, so the first may start before it: even before the column, and
 * only then is it loaded lane by lane. */
LANES_INLINE lanes_items lanes_row_items_start_(const void *offsets, size_t size, size_t row,
                                                const char *file, int line) {
    lanes_items items;
    size_t first = lanes_offset_(offsets, size, row);
    items.end_ = lanes_offset_(offsets, size, row + 1);
    items.count = lanes_int_broadcast(lanes_row_length_(first, items.end_, file, line));
    items.turn_ = 0;
    items.turns_ = items.end_ - first;
    const size_t early = -items.turns_ % LANES_OWN_LANES_;
    items.position = lanes_index() - (int32_t)early;
    LANES_FOR_OWN_ (i)
        items.start_[i] = first - early + (size_t)i;
    /* From a table, because the first turn would wait longer for a comparison. */
    static const int32_t edge[32] = {0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,
                                     0,  0,  0,  0,  0,  -1, -1, -1, -1, -1, -1,
                                     -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    memcpy(&items.active.bits_, edge + 16 - early * (LANES_PRECISION / 32), LANES_VECTOR_BYTES);
    items.in_one_row_ = true;
    return items;
}

LANES_INLINE bool lanes_items_has_(lanes_items *items) {
    if (!items->in_one_row_) /* before its row, a position is negative, and so large if unsigned */
        items->active = lanes_u32_lt(LANES_VALUE_CAST(lanes_u32, items->position),
                                     LANES_VALUE_CAST(lanes_u32, items->count));
    else if (items->turn_ > 0)
        items->active = lanes_first_n(LANES_MAX_WIDTH);
    return items->turn_ < items->turns_;
}
