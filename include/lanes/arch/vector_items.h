/* The loop over jagged rows on vector targets. <lanes/jagged.h> includes this.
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
    return items;
}

/* Before its row, a lane's position is negative, and so large as an unsigned number. */
LANES_INLINE bool lanes_items_has_(lanes_items *items) {
    items->active = lanes_u32_lt(LANES_VALUE_CAST(lanes_u32, items->position),
                                 LANES_VALUE_CAST(lanes_u32, items->count));
    return items->turn_ < items->turns_;
}
