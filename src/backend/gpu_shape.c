/* Chooses a GPU's team for a program. Shared memory decides how many events a multiprocessor holds,
 * and its threads are then divided among them. Of the recipes tried, a model of the time picks one.
 */
#include "backend/targets.h"

#include <math.h>

enum {
    WARP = 32,
    MOST_TEAMS = 8,
    RESERVED_BYTES = 1024, /* of shared memory, for each team */
    BANK_BYTES = 128,      /* what all banks deliver at once */
    MOST_BANK_LEGS = 3,
    LARGEST_PASS = 3000
};

/* The weights of cycles_of(), fitted to an H100's speed, which they give to about 13%. */
static const double WORK = 0.1, WARP_OVERHEAD = 25, LATENCY = 1.3, BARRIER = 570;

lanes_config gpu_config(Recipe recipe, size_t scratch_size) {
    return (lanes_config){.target = LANES_CUDA,
                          .groups = (unsigned)(recipe.warps * recipe.groups_per_warp),
                          .width = (unsigned)(WARP / recipe.groups_per_warp),
                          .scratch_slots = scratch_size,
                          .scratch_spread = (unsigned)(2 * recipe.slot_bytes) << recipe.bank_legs};
}

/* As many as a multiprocessor's registers hold. */
static int warps_in_all(Recipe recipe) {
    return TEAM_THREADS(recipe.is_single) / WARP;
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
    while ((2 * recipe.slot_bytes * width << legs) < BANK_BYTES && legs < MOST_BANK_LEGS)
        legs++;
    return legs;
}

/* A multiprocessor's cycles for an event. Work is shared by a team's events, and waiting by those
 * of all teams, which also fill each other's barriers. Narrow groups get in each other's way in the
 * banks, and more so if they lack a bank leg. */
static double cycles_of(Recipe recipe, Effort effort, int width, int teams) {
    int wanted = bank_legs_wanted(recipe, width);
    double conflicts = 1 + 0.1 * wanted + 0.25 * (wanted - recipe.bank_legs);
    return (WORK * conflicts * effort.work + WARP_OVERHEAD * recipe.warps) / width +
           (LATENCY * effort.latency + BARRIER * (effort.levels + 2)) / (width * teams) *
               (teams > 1 ? 0.94 : 1);
}

typedef struct {
    const lanes_device_info *gpu;
    Gauge gauge;
    Recipe best;
    double cycles;
} ShapeSearch;

/* Tries the two widest teams that fit. Returns whether there is any. */
static bool try_teams(ShapeSearch *search, Recipe recipe, size_t scratch_size, int narrowest) {
    int tried = 0;
    for (int width = WARP; width >= narrowest && tried < 2; width /= 2) {
        recipe.groups_per_warp = WARP / width;
        int teams = teams_that_fit(search->gpu, recipe, scratch_size);
        if (!teams || bank_legs_wanted(recipe, width) < recipe.bank_legs)
            continue;
        tried++;
        recipe.warps = warps_in_all(recipe) / teams;
        Effort effort =
            search->gauge.effort(search->gauge.context, recipe.warps, recipe.groups_per_warp);
        double cycles = cycles_of(recipe, effort, width, teams);
        if (cycles < search->cycles) {
            search->best = recipe;
            search->cycles = cycles;
        }
    }
    return tried > 0;
}

/* Long passes keep all threads busy, and short ones let more events in. */
static void try_passes(ShapeSearch *search, Recipe recipe, int narrowest) {
    recipe.pass_size = LARGEST_PASS;
    for (int fitted = 0, before = 0; fitted < 3;) {
        Footprint footprint = search->gauge.footprint(search->gauge.context, recipe);
        if (footprint.pass_count == before)
            return;
        fitted += try_teams(search, recipe, footprint.scratch_size, narrowest);
        if (footprint.largest_pass >= 2 * recipe.pass_size)
            return;
        before = footprint.pass_count;
        recipe.pass_size = footprint.largest_pass / 2;
    }
}

Recipe gpu_shape(const lanes_device_info *gpu, Recipe recipe, Gauge gauge) {
    /* In global memory, with one event a team so that the caches hold what they can of it. */
    ShapeSearch search = {gpu, gauge, recipe, INFINITY};
    search.best.pass_size = 0;
    search.best.prefers_fermions = true;
    search.best.warps = warps_in_all(recipe);
    search.best.groups_per_warp = WARP;
    size_t least = gauge.footprint(gauge.context, search.best).scratch_size;
    size_t most_events = gpu->shared_per_team / (least * (size_t)recipe.slot_bytes + 1);

    /* Bank legs take memory, so each number of them is for the widths that want it. */
    for (int width = WARP, tried = 0; width > 0 && tried < 2; width /= 2) {
        recipe.bank_legs = bank_legs_wanted(recipe, width);
        bool is_last_of_kind = width == 1 || bank_legs_wanted(recipe, width / 2) > recipe.bank_legs;
        if ((size_t)width > most_events || !is_last_of_kind)
            continue;
        recipe.prefers_fermions = recipe.bank_legs > 1;
        try_passes(&search, recipe, width);
        tried += search.cycles < INFINITY;
    }

    /* Too large for that, it may still fit with fewer states at once. */
    recipe.register_legs = 2;
    recipe.prefers_fermions = true;
    for (recipe.bank_legs = 2;
         most_events > 0 && search.cycles == INFINITY && recipe.bank_legs >= 0; recipe.bank_legs--)
        try_passes(&search, recipe, 1);
    return search.best;
}
