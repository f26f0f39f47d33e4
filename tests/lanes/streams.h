/* Philox and the streams that are made from it. */
#ifndef STREAMS_H
#define STREAMS_H

#include "precision.h"

#include <lanes/launch.h>

/* Replaces each row's counter by its random bits. */
typedef struct {
    size_t count;
    uint64_t key;
    uint32_t *word[4];
} philox_args;

/* Each row draws a word, then `turns` times two words and a real. Row i is the item first + i,
 * which is read from `items` if that is given. */
typedef struct {
    size_t count, turns;
    uint64_t seed, first;
    uint32_t stream;
    const uint64_t *items;
    uint32_t *words;
    uint64_t *pairs;
    real *reals, *ends;
} stream_args;

LANES_DECLARE_KERNEL(philox_blocks);
LANES_DECLARE_KERNEL(draw_streams);

#endif
