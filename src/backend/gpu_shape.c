/* Chooses a GPU's team for a program. Shared memory decides how many events a multiprocessor holds,
 * and its threads are then divided among them. The weights are fitted to an H100's speed. */
#include "backend/targets.h"

#include <math.h>

enum {
    WARP = 32,
    WARPS = TEAM_THREADS / WARP, /* as many as a multiprocessor's registers hold */
    MOST_TEAMS = 8,
    RESERVED_BYTES = 1024, /* of shared memory, for each team */
    BANK_BYTES = 128,      /* what all banks deliver at once */
    MOST_BANK_LEGS = 3,
    LARGEST_PASS = 3000
};

lanes_config gpu_config(Recipe recipe, size_t scratch_size) {
    return (lanes_config){.target = LANES_CUDA,
                          .groups = (unsigned)(recipe.warps * recipe.groups_per_warp),
                          .width = (unsigned)(WARP / recipe.groups_per_warp),
                          .scratch_slots = scratch_size,
                          .scratch_spread = (unsigned)(2 * recipe.slot_bytes) << recipe.bank_legs};
}

static int teams_that_fit(const lanes_device_info *gpu, Recipe recipe, size_t scratch_size) {
    lanes_config config = gpu_config(recipe, scratch_size);
    size_t bytes = 0;
    lanes_status status =
        lanes_scratch_size(recipe.is_single ? &evaluate_single : &evaluate_double, &config, &bytes);
    if (status != LANES_OK || bytes > gpu->shared_per_team)
        return 0;
    size_t teams = gpu->shared_per_multiprocessor / (bytes + RESERVED_BYTES);
    return teams > MOST_TEAMS ? MOST_TEAMS : teams ? (int)teams : 1;
}

/* The legs it takes for the lanes of neighbouring groups to fill all banks. */
static int bank_legs_wanted(Recipe recipe, int width) {
    int legs = 0;
    while ((2 * recipe.slot_bytes * width << legs) < BANK_BYTES)
        legs++;
    return legs;
}

/* More events hide more latency, a second team fills the first one's barriers, and wide groups
 * waste least in bundles and in banks. */
static double merit(Recipe recipe, int width, int teams) {
    int lacking = bank_legs_wanted(recipe, width) - recipe.bank_legs;
    double of_width = width >= 8 ? 1 : 0.78 + 0.02 * width;
    return sqrt(width * teams) * of_width * (teams > 1 ? 1 : 0.92) * pow(0.9, lacking);
}

typedef struct {
    Recipe recipe;
    double merit;
} Choice;

static void try_widths(const lanes_device_info *gpu, Recipe recipe, size_t scratch_size,
                       Choice *best) {
    for (int width = 1; width <= WARP && bank_legs_wanted(recipe, width) >= recipe.bank_legs;
         width *= 2) {
        recipe.groups_per_warp = WARP / width;
        recipe.warps = 1;
        int teams = teams_that_fit(gpu, recipe, scratch_size);
        if (teams && merit(recipe, width, teams) > best->merit) {
            recipe.warps = WARPS / teams;
            *best = (Choice){recipe, merit(recipe, width, teams)};
        }
    }
}

Recipe gpu_shape(const lanes_device_info *gpu, Recipe recipe, Gauge gauge) {
    recipe.pass_size = 0;
    size_t least = gauge.scratch_size(gauge.context, recipe);

    /* In global memory, with one event a team so that the caches hold what they can of it. */
    Choice best = {recipe, 0};
    best.recipe.warps = WARPS;
    best.recipe.groups_per_warp = WARP;
    best.recipe.bank_legs = 2;
    if (least * (size_t)recipe.slot_bytes > gpu->shared_per_team)
        return best.recipe;

    /* A long pass keeps all threads busy. */
    for (size_t pass = least / 2 < LARGEST_PASS ? least / 2 : LARGEST_PASS;
         best.merit == 0 && pass > 4; pass /= 2) {
        recipe.pass_size = (int)pass;
        for (recipe.bank_legs = 0; recipe.bank_legs <= MOST_BANK_LEGS; recipe.bank_legs++)
            try_widths(gpu, recipe, gauge.scratch_size(gauge.context, recipe), &best);
    }
    return best.recipe;
}
