/* Philox4x32-10, of Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"
 * (SC11), and streams of numbers made from it. */

typedef struct {
    LANES_U32 word[4];
} LANES_(block);

/* A word as u32_spread_ gives it. A product is then one instruction, and is its own low word. */
typedef struct {
    lanes_f64_u64 part[LANES_SPREAD_];
} LANES_(word_);

LANES_INLINE LANES_(word_) LANES_(to_word_)(LANES_U32 x) {
    LANES_(word_) word;
    LANES_UNROLL
    for (int k = 0; k < LANES_SPREAD_; k++)
        word.part[k] = LANES_(u32_spread_)(x, k);
    return word;
}

LANES_INLINE void LANES_(philox_rounds_)(LANES_(word_) x[4], uint64_t key) {
    const lanes_f64_u64 multiplier_0 = lanes_f64_u64_broadcast(0xD2511F53);
    const lanes_f64_u64 multiplier_1 = lanes_f64_u64_broadcast(0xCD9E8D57);
    lanes_f64_u64 key_0 = lanes_f64_u64_broadcast(key), key_1 = key_0 >> 32;
    LANES_UNROLL
    for (int round = 0; round < 10; round++) {
        LANES_UNROLL
        for (int k = 0; k < LANES_SPREAD_; k++) {
            lanes_f64_u64 p = lanes_f64_u64_mul_32(x[0].part[k], multiplier_0);
            lanes_f64_u64 q = lanes_f64_u64_mul_32(x[2].part[k], multiplier_1);
            x[0].part[k] = q >> 32 ^ (x[1].part[k] ^ key_0);
            x[2].part[k] = p >> 32 ^ (x[3].part[k] ^ key_1);
            x[1].part[k] = q;
            x[3].part[k] = p;
        }
        key_0 += 0x9E3779B9;
        key_1 += 0xBB67AE85;
    }
}

/* The 128 random bits of each lane's counter. The low half of `key` is the key's first word. */
LANES_INLINE LANES_(block) LANES_(philox)(LANES_(block) counter, uint64_t key) {
    LANES_(word_) x[4];
    LANES_UNROLL
    for (int i = 0; i < 4; i++)
        x[i] = LANES_(to_word_)(counter.word[i]);
    LANES_(philox_rounds_)(x, key);
    LANES_UNROLL
    for (int i = 0; i < 4; i++)
        counter.word[i] = LANES_(u32_collect_)(x[i].part);
    return counter;
}

/* A stream for each lane: the words of the counters {0, 1, 2, ...; stream; item's low half; its
 * high half} in turn, with the seed as the key. It repeats after 2^34 words.
 *
 * All lanes draw together. After a loop whose length depends on other lanes, such as one that runs
 * while lanes_any() is rejected, their place depends on N: go on with another stream. */
typedef struct {
    LANES_(word_) item_[2], unread_[4];
    LANES_V spare_normal_;
    uint64_t seed_;
    uint32_t stream_, blocks_, left_;
    bool has_spare_;
} LANES_(random);

LANES_INLINE LANES_(random)
    LANES_(random_start_)(uint64_t seed, LANES_(word_) low, LANES_(word_) high, uint32_t stream) {
    LANES_(random)
    random = {{low, high}, {low, low, low, low}, LANES_(zero)(), seed, stream, 0, 0, false};
    return random;
}

LANES_INLINE LANES_(random) LANES_(random_items)(uint64_t seed, LANES_U64 item, uint32_t stream) {
    return LANES_(random_start_)(seed, LANES_(to_word_)(LANES_VALUE_CAST(LANES_U32, item)),
                                 LANES_(to_word_)(LANES_VALUE_CAST(LANES_U32, item >> 32)), stream);
}

/* The same for the items `first`, first + 1, ..., first + N - 1. */
LANES_INLINE LANES_(random) LANES_(random_from)(uint64_t seed, uint64_t first, uint32_t stream) {
    LANES_(word_) low = LANES_(to_word_)(LANES_VALUE_CAST(LANES_U32, LANES_(index)())), high;
    LANES_UNROLL
    for (int k = 0; k < LANES_SPREAD_; k++) {
        low.part[k] = (low.part[k] & UINT32_MAX) + first;
        high.part[k] = low.part[k] >> 32;
    }
    return LANES_(random_start_)(seed, low, high, stream);
}

LANES_INLINE LANES_(word_) LANES_(next_word_)(LANES_(random) * random) {
    LANES_(word_) *unread = random->unread_;
    if (random->left_ == 0) {
        LANES_UNROLL
        for (int k = 0; k < LANES_SPREAD_; k++) {
            unread[0].part[k] = lanes_f64_u64_broadcast(random->blocks_);
            unread[1].part[k] = lanes_f64_u64_broadcast(random->stream_);
        }
        unread[2] = random->item_[0], unread[3] = random->item_[1];
        LANES_(philox_rounds_)(unread, random->seed_);
        random->blocks_++;
        random->left_ = 4;
    }
    /* The words move up, since an index would keep them out of registers. */
    LANES_(word_) word = unread[0];
    unread[0] = unread[1], unread[1] = unread[2], unread[2] = unread[3];
    random->left_--;
    return word;
}

/* The next word. */
LANES_INLINE LANES_U32 LANES_(random_u32)(LANES_(random) * random) {
    LANES_(word_) word = LANES_(next_word_)(random);
    return LANES_(u32_collect_)(word.part);
}

/* The next two words, of which the first is the low half. */
LANES_INLINE LANES_U64 LANES_(random_u64)(LANES_(random) * random) {
#if LANES_BITS == 64
    LANES_(word_) first = LANES_(next_word_)(random), second = LANES_(next_word_)(random);
    LANES_U64 low = first.part[0] & UINT32_MAX, high = second.part[0];
#else
    LANES_U64 low = LANES_(u32_widen_)(LANES_(random_u32)(random));
    LANES_U64 high = LANES_(u32_widen_)(LANES_(random_u32)(random));
#endif
    return low | high << 32;
}

/* (k + 1/2) epsilon, where k is the top 52 or 23 of the bits. So it is never 0 or 1, and 1 - u is
 * exact and as likely as u. */
LANES_INLINE LANES_V LANES_(uniform_from_bits)(LANES_(bits) bits) {
    LANES_V from_one =
        LANES_(from_bits)(bits >> LANES_PICK_(12, 9) | LANES_(to_bits)(LANES_(broadcast)(1)));
    return from_one - (1 - LANES_PICK_(DBL_EPSILON, FLT_EPSILON) / 2);
}

/* Uniform in (0, 1). A double takes two words, and a float one. */
LANES_INLINE LANES_V LANES_(uniform)(LANES_(random) * random) {
    return LANES_(uniform_from_bits)(LANES_PICK_(LANES_(random_u64), LANES_(random_u32))(random));
}

#include "../math/box_muller.h"

/* Normal, with mean 0 and variance 1. Every other call draws two uniforms u and v, and returns
 * sqrt(-2 log u) cos(2 pi v); the next returns the sine's. So the tails end at 8.57 for doubles,
 * and at 5.77 for floats. */
LANES_INLINE LANES_V LANES_(normal)(LANES_(random) * random) {
    random->has_spare_ = !random->has_spare_;
    if (!random->has_spare_)
        return random->spare_normal_;
    LANES_V u = LANES_(uniform)(random), v = LANES_(uniform)(random);
    LANES_C point = LANES_(box_muller_)(u, v);
    random->spare_normal_ = point.im;
    return point.re;
}
