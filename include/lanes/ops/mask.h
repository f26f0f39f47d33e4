/* Masks: a truth value for each lane. */

/* N, the number of lanes: a constant on a CPU, and the launch's choice on CUDA. */
LANES_INLINE unsigned LANES_(width)(void);

LANES_INLINE LANES_M LANES_(mask_and)(LANES_M a, LANES_M b);
LANES_INLINE LANES_M LANES_(mask_or)(LANES_M a, LANES_M b);
LANES_INLINE LANES_M LANES_(mask_xor)(LANES_M a, LANES_M b);
LANES_INLINE LANES_M LANES_(mask_not)(LANES_M a);

/* True in the first `count` lanes, which may be more than N. */
LANES_INLINE LANES_M LANES_(first_n)(size_t count);

/* Bit i is lane i, and the bits from N up are 0. */
LANES_INLINE uint32_t LANES_(mask_bits)(LANES_M m);

/* How many lanes are true. */
LANES_INLINE unsigned LANES_(count_true)(LANES_M m);

LANES_INLINE bool LANES_(any)(LANES_M m) {
    return LANES_(mask_bits)(m) != 0;
}

LANES_INLINE bool LANES_(all)(LANES_M m) {
    return LANES_(mask_bits)(m) == UINT32_MAX >> (32 - LANES_(width)());
}
