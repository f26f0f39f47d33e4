/* The loops over jagged rows where a thread holds one lane. <lanes/jagged.h> includes this. */

LANES_INLINE lanes_items lanes_items_start_(const void *offsets, size_t size, lanes_rows rows,
                                            const char *file, int line) {
    lanes_items items;
    size_t lane = lanes_lane_(), row = rows.first + (lane < rows.count ? lane : rows.count);
    items.start_[0] = lanes_offset_(offsets, size, row);
    items.end_ = lanes_offset_(offsets, size, row + (lane < rows.count));
    items.count = lanes_row_length_(items.start_[0], items.end_, file, line);
    items.position = 0;
    items.turn_ = 0;
    items.in_one_row_ = false;
#if defined(LANES_ARCH_CUDA) && __CUDA_ARCH__ >= 800
    items.turns_ = lanes_width() == 32 ? __reduce_max_sync(UINT32_MAX, items.count)
                                       : __reduce_max_sync(lanes_cuda_members_(), items.count);
#else
    items.turns_ = (size_t)lanes_int_reduce_max(items.count);
#endif
    return items;
}

LANES_INLINE lanes_items lanes_row_items_start_(const void *offsets, size_t size, size_t row,
                                                const char *file, int line) {
    lanes_items items;
    size_t first = lanes_offset_(offsets, size, row);
    items.start_[0] = first + lanes_lane_();
    items.end_ = lanes_offset_(offsets, size, row + 1);
    items.count = lanes_row_length_(first, items.end_, file, line);
    items.position = lanes_index();
    items.turn_ = 0;
    items.turns_ = (size_t)items.count;
    items.in_one_row_ = true;
    return items;
}

LANES_INLINE bool lanes_items_has_(lanes_items *items) {
    items->active = lanes_int_lt(items->position, items->count);
    return (int32_t)items->turn_ < (int32_t)items->turns_;
}
