#include "generator/record/trees.h"

#include "support/integers.h"

#include <string.h>

unsigned forest_begin(Forest *forest, int legs) {
    memset(forest->has, 0, sizeof *forest->has << legs);
    memset(forest->depths, -1, sizeof *forest->depths << legs);
    forest->count = 0;
    for (int leg = 1; leg < legs; leg++) {
        forest->sets[forest->count++] = (uint16_t)(1u << leg);
        forest->depths[1u << leg] = 0;
    }
    return (1u << legs) - 2;
}

void forest_add(Forest *forest, unsigned set) {
    if (!forest->has[set])
        forest->sets[forest->count++] = (uint16_t)set;
    forest->has[set] = true;
}

/* With `part` as the branch that has the first leg; -1 if it cannot be that. */
static int depth_with(Forest *forest, unsigned set, unsigned part) {
    if (part == set || part & ~set || !(part & set & -set))
        return -1;
    return forest->has[set] + forest_depth(forest, part) + forest_depth(forest, set ^ part);
}

int forest_depth(Forest *forest, unsigned set) {
    if (forest->depths[set] < 0) {
        int depth = 0, most = forest->has[set] + __builtin_popcount(set) - 2;
        for (int k = 0; k < forest->count && depth < most; k++)
            depth = larger(depth, depth_with(forest, set, forest->sets[k]));
        forest->depths[set] = (int8_t)depth;
    }
    return forest->depths[set];
}

bool is_first_branch(Forest *forest, unsigned set, unsigned part) {
    return depth_with(forest, set, part) == forest_depth(forest, set);
}
