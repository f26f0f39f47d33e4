#include "streams.h"

#include <lanes/kernel.h>
#include <lanes/random.h>

LANES_KERNEL(philox_blocks, philox_args) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_block block;
        for (int k = 0; k < 4; k++)
            block.word[k] = lanes_u32_load_rows(args.word[k], rows);
        block = lanes_philox(block, args.key);
        for (int k = 0; k < 4; k++)
            lanes_u32_store_rows(args.word[k], rows, block.word[k]);
    }
}

LANES_NOINLINE void draw(const stream_args *args, lanes_rows rows) {
    lanes_random random = lanes_random_from(args->seed, args->first + rows.first, args->stream);
    if (args->items)
        random =
            lanes_random_items(args->seed, lanes_u64_load_rows(args->items, rows), args->stream);
    lanes_u32_store_rows(args->words, rows, lanes_random_u32(&random));
    for (size_t turn = 0; turn < args->turns; turn++) {
        lanes_u64_store_rows(args->pairs + turn * args->count, rows, lanes_random_u64(&random));
        lanes_store_rows(args->reals + turn * args->count, rows, lanes_uniform(&random));
    }
}

LANES_KERNEL(draw_streams, stream_args) {
    LANES_FOR_ROWS (rows, team, args.count)
        draw(&args, rows);
    if (team.index == 0 && team.group == 0) {
        lanes_bits zeros = lanes_to_bits(lanes_zero());
        lanes_store_n(args.ends, 1, lanes_uniform_from_bits(zeros));
        lanes_store_n(args.ends + 1, 1, lanes_uniform_from_bits(~zeros));
    }
}
