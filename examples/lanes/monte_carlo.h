/* Each row draws `points` points, and sums their weights and the squares of those. */
#include <lanes/launch.h>

typedef struct {
    size_t rows;
    int points;
    uint64_t seed;
    double *sums, *squares;
} integrate_args;

LANES_DECLARE_KERNEL(integrate);
