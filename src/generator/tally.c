#include "generator/tally.h"

#include <math.h>

static size_t sum_count(const TallyBook *book) {
    return book->channel_count * SUMS_A_CHANNEL;
}

size_t book_size(const TallyBook *book) {
    return sum_count(book) * sizeof(lanes_sum) +
           (book->channel_count * COUNTS_A_CHANNEL + SPECTRUM_BINS + 1 + book->hat_count) *
               sizeof(uint64_t);
}

static WeightTally lay_out(const TallyBook *book, void *block) {
    WeightTally tally = {.sums = block, .reference = book->reference, .power = book->power};
    tally.counts = (uint64_t *)(tally.sums + sum_count(book));
    tally.spectrum = tally.counts + book->channel_count * COUNTS_A_CHANNEL;
    tally.hat_stress = tally.spectrum + SPECTRUM_BINS + 1;
    return tally;
}

TallyBook book_create(Store *store, const Grids *grids) {
    TallyBook book = {NULL, grids->set.channels.count, grids->set.curves.count * KNOTS, 1, 1};
    book.block = store_allocate(store, book_size(&book));
    return book;
}

void book_clear(const TallyBook *book, const Store *store) {
    store_zero(store, book->block, book_size(book), NULL);
    store_wait(store, NULL);
}

void *book_copy(const TallyBook *book, const Store *store, Arena *arena) {
    void *copy = arena_allocate(arena, 1, book_size(book));
    store_transfer(store, copy, book->block, book_size(book), NULL);
    return copy;
}

/* All that follows the sums is counts. */
void book_merge(const TallyBook *book, const Store *store, Arena *scratch, const void *other) {
    lanes_sum *sums = book_copy(book, store, scratch);
    for (size_t k = 0; k < sum_count(book); k++)
        lanes_sum_merge(&sums[k], (const lanes_sum *)other + k);
    for (size_t k = sum_count(book) * sizeof *sums / sizeof(uint64_t);
         k < book_size(book) / sizeof(uint64_t); k++)
        ((uint64_t *)sums)[k] += ((const uint64_t *)other)[k];
    store_transfer(store, book->block, sums, book_size(book), NULL);
}

WeightTally book_tally(const TallyBook *book, bool is_training) {
    WeightTally tally = lay_out(book, book->block);
    tally.hat_stress = is_training ? tally.hat_stress : NULL;
    return tally;
}

/* The channels' counts are fixed to within three quarters of a page, rms. So the variance is that
 * within each channel, and what that much moves between them. */
static double error_of(const Harvest *harvest, size_t channel_count) {
    double variance = 0;
    for (size_t channel = 0; channel < channel_count; channel++) {
        const lanes_sum *sums = harvest->tally.sums + channel * SUMS_A_CHANNEL;
        double trials = harvest->channels[channel].trials;
        if (trials == 0)
            continue;
        double mean = lanes_sum_value(&sums[SUM_SIGNED]) / trials;
        double shift = (mean - harvest->mean) * PAGE_POINTS * 0.75;
        variance +=
            fmax(lanes_sum_value(&sums[SUM_SQUARE]) - trials * mean * mean, 0) + shift * shift;
    }
    return sqrt(variance) / harvest->trials;
}

Harvest book_read(const TallyBook *book, const Store *store, Arena *arena) {
    void *copy = book_copy(book, store, arena);
    Harvest harvest = {.channels = NEW(arena, ChannelYield, book->channel_count),
                       .tally = lay_out(book, copy)};
    double stress = 0, stress_square = 0;
    for (size_t channel = 0; channel < book->channel_count; channel++) {
        const lanes_sum *sums = harvest.tally.sums + channel * SUMS_A_CHANNEL;
        const uint64_t *counts = harvest.tally.counts + channel * COUNTS_A_CHANNEL;
        double magnitude = lanes_sum_value(&sums[SUM_MAGNITUDE]);
        double square = lanes_sum_value(&sums[SUM_SQUARE]);
        harvest.channels[channel] = (ChannelYield){
            .trials = (double)counts[COUNT_TRIALS],
            .hits = (double)counts[COUNT_HITS],
            .stress = (double)counts[COUNT_STRESS],
            .loss = (double)counts[COUNT_LOSS],
        };
        harvest.trials += (double)counts[COUNT_TRIALS];
        harvest.hits += (double)counts[COUNT_HITS];
        harvest.mean += lanes_sum_value(&sums[SUM_SIGNED]);
        harvest.mean_magnitude += magnitude;
        harvest.mean_square += square;
        stress += (double)counts[COUNT_STRESS];
        stress_square += lanes_sum_value(&sums[SUM_STRESS_SQUARE]);
    }
    harvest.sample = (StressSample){harvest.channels, harvest.tally.hat_stress, book->power,
                                    stress > 0 ? stress * stress / stress_square : 0};
    harvest.not_finite = (double)harvest.tally.spectrum[SPECTRUM_BINS];
    if (harvest.trials == 0)
        return harvest;
    harvest.mean /= harvest.trials;
    harvest.mean_magnitude /= harvest.trials;
    harvest.mean_square /= harvest.trials;
    harvest.error = error_of(&harvest, book->channel_count);
    return harvest;
}

static double bin_edge(const Harvest *harvest, int bin) {
    return harvest->tally.reference * exp2((double)(bin - REFERENCE_BIN) / BINS_AN_OCTAVE);
}

/* Weights count as spread evenly over their bins. */
double harvest_excess(const Harvest *harvest, double threshold) {
    double sum = 0;
    for (int bin = SPECTRUM_BINS - 1; bin >= 0; bin--) {
        if (harvest->tally.spectrum[bin] == 0)
            continue;
        double low = bin_edge(harvest, bin), high = bin_edge(harvest, bin + 1);
        if (high <= threshold)
            break;
        double from = fmax(low, threshold);
        sum += (double)harvest->tally.spectrum[bin] * (high - from) / (high - low) *
               ((high + from) / 2 - threshold);
    }
    return sum > 0 ? sum / harvest->trials : 0;
}

double threshold_for_excess(const Harvest *harvests, const double *scales, size_t count,
                            double excess) {
    double low = INFINITY, high = 0;
    for (size_t k = 0; k < count; k++) {
        if (harvests[k].hits == 0)
            continue;
        low = fmin(low, bin_edge(&harvests[k], 0) / scales[k]);
        high = fmax(high, bin_edge(&harvests[k], SPECTRUM_BINS) / scales[k]);
    }
    while (high > 1.001 * low) {
        double middle = sqrt(low) * sqrt(high), found = 0;
        for (size_t k = 0; k < count; k++)
            found += harvest_excess(&harvests[k], middle * scales[k]);
        *(found > excess ? &low : &high) = middle;
    }
    return high;
}
