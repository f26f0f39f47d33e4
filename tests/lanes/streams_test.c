#include "ops_tests.h"
#include "streams.h"

#include <float.h>
#include <string.h>

enum { ROWS = 77, TURNS = 5 };

/* From kat_vectors of Random123, by D. E. Shaw Research. */
static const struct {
    uint32_t counter[4];
    uint64_t key;
    uint32_t bits[4];
} answers[] = {{{0, 0, 0, 0}, 0, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
               {{~0u, ~0u, ~0u, ~0u}, UINT64_MAX, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
               {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
                0x299f31d0a4093822,
                {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}};

/* Word k of the counter's bits, as the paper defines them. */
static uint32_t philox_word(const uint32_t counter[4], uint64_t key, size_t k) {
    uint32_t x[4], keys[2] = {(uint32_t)key, (uint32_t)(key >> 32)};
    memcpy(x, counter, sizeof x);
    for (int round = 0; round < 10; round++) {
        uint64_t p = 0xD2511F53ull * x[0], q = 0xCD9E8D57ull * x[2];
        uint32_t next[4] = {(uint32_t)(q >> 32) ^ x[1] ^ keys[0], (uint32_t)q,
                            (uint32_t)(p >> 32) ^ x[3] ^ keys[1], (uint32_t)p};
        memcpy(x, next, sizeof x);
        keys[0] += 0x9E3779B9, keys[1] += 0xBB67AE85;
    }
    return x[k];
}

/* Every third row has the published counter, so that each lane gets it. */
void philox_known_answers(void) {
    for (size_t which = 0; which < COUNT_OF(answers); which++) {
        uint32_t counters[ROWS][4], words[ROWS];
        philox_args args = {.count = ROWS, .key = answers[which].key};
        for (size_t k = 0; k < 4; k++) {
            for (size_t row = 0; row < ROWS; row++)
                words[row] = counters[row][k] =
                    row % 3 ? (uint32_t)(random_unit() * 0x1p32) : answers[which].counter[k];
            args.word[k] = upload(words, sizeof words);
        }
        RUN(philox_blocks, args, .teams = 2, .groups = 3);
        for (size_t k = 0; k < 4; k++) {
            download(words, args.word[k], sizeof words);
            for (size_t row = 0; row < ROWS; row++) {
                EXPECT(words[row] == philox_word(counters[row], args.key, k));
                EXPECT(row % 3 || words[row] == answers[which].bits[k]);
            }
        }
    }
}

/* The next one or two words of a row's stream, of which `*used` have been drawn. */
static uint64_t next_words(const stream_args *args, size_t row, uint32_t *used, unsigned count) {
    uint64_t item = args->first + row, bits = 0;
    for (unsigned k = 0; k < count; k++, ++*used) {
        uint32_t counter[4] = {*used / 4, args->stream, (uint32_t)item, (uint32_t)(item >> 32)};
        bits |= (uint64_t)philox_word(counter, args->seed, *used % 4) << 32 * k;
    }
    return bits;
}

static void check_streams(stream_args args) {
    static uint32_t words[ROWS];
    static uint64_t pairs[TURNS][ROWS];
    static real reals[TURNS][ROWS], ends[2];
    args.words = upload(words, sizeof words);
    args.pairs = upload(pairs, sizeof pairs);
    args.reals = upload(reals, sizeof reals);
    args.ends = upload(ends, sizeof ends);
    RUN(draw_streams, args, .teams = 2, .groups = 3);
    download(words, args.words, sizeof words);
    download(pairs, args.pairs, sizeof pairs);
    download(reals, args.reals, sizeof reals);
    download(ends, args.ends, sizeof ends);
    const unsigned dropped = 8 * sizeof(real) - REAL_LIMIT(MANT_DIG) + 1;
    for (size_t row = 0; row < ROWS; row++) {
        uint32_t used = 0;
        EXPECT(words[row] == next_words(&args, row, &used, 1));
        for (size_t turn = 0; turn < TURNS; turn++) {
            EXPECT(pairs[turn][row] == next_words(&args, row, &used, 2));
            uint64_t k = next_words(&args, row, &used, sizeof(real) / 4) >> dropped;
            EXPECT(reals[turn][row] == ((double)k + 0.5) * REAL_LIMIT(EPSILON));
        }
    }
    EXPECT(ends[0] == REAL_LIMIT(EPSILON) / 2 && ends[1] == 1 - ends[0]);
}

void random_streams(void) {
    /* The items' low half wraps within a group. */
    stream_args args = {ROWS, TURNS, .seed = 0xfedcba9876543210, .first = 0x7ffffffed, .stream = 9};
    check_streams(args);
    uint64_t items[ROWS];
    args.first = UINT64_MAX - 40;
    for (size_t row = 0; row < ROWS; row++)
        items[row] = args.first + row;
    check_streams(args);
    args.items = upload(items, sizeof items);
    check_streams(args);
}
