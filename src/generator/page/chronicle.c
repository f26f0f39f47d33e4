#include "generator/page/chronicle.h"

#include <math.h>

double share_bin_edge(int bin) {
    return exp2((bin - SHARE_BINS_BELOW_MAXIMUM) / 2.0);
}

void chronicle_add_pass(Generation *generation, const Harvest *harvests) {
    Chronicle *chronicle = generation->chronicle;
    if (!chronicle)
        return;
    const amplane_generator_result *result = &generation->result;
    Milestone reached = {.points = (double)(generation->is_trained ? result->integration_points
                                                                   : result->training_points)};
    double magnitude = 0, hits = 0;
    for (size_t index = 0; index < generation->bundles.count; index++) {
        reached.estimate += harvests[index].mean;
        reached.error = hypot(reached.error, harvests[index].error);
        magnitude += harvests[index].mean_magnitude;
        hits += harvests[index].hits;
    }
    reached.spread = reached.error * sqrt(hits) / magnitude;

    /* A phase that was interrupted starts afresh. */
    Milestones *list = generation->is_trained ? &chronicle->integration : &chronicle->training;
    while (list->count > 0 && list->items[list->count - 1].points >= reached.points)
        list->count--;
    if (magnitude > 0)
        APPEND(&generation->arena, *list, reached);
}

/* The mean of the magnitudes above a threshold t is E - t dE/dt, where E is their excess over t. */
static double mean_above(const Harvest *harvest, double threshold) {
    const double step = 1e-3;
    double excess = harvest_excess(harvest, threshold);
    return excess + (excess - harvest_excess(harvest, threshold * (1 + step))) / step;
}

void chronicle_add_spectrum(Generation *generation, const Harvest *harvests) {
    if (!generation->chronicle)
        return;
    double above[SHARE_BINS + 1] = {0}, magnitude = 0;
    for (size_t index = 0; index < generation->bundles.count; index++) {
        double maximum = generation->maximum * generation->bundles.items[index].share;
        magnitude += harvests[index].mean_magnitude;
        for (int edge = 0; edge <= SHARE_BINS; edge++)
            above[edge] += mean_above(&harvests[index], maximum * share_bin_edge(edge));
    }
    for (int bin = 0; bin < SHARE_BINS; bin++)
        generation->chronicle->shares[bin] = fmax(above[bin] - above[bin + 1], 0) / magnitude;
}
