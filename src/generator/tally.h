/* What the weights of a bundle's points add up to. */
#ifndef AMPLANE_GENERATOR_TALLY_H
#define AMPLANE_GENERATOR_TALLY_H

#include "generator/kernels/arguments.h"
#include "generator/phase_space/adaptation.h"

/* A tally in the store, as one block. */
typedef struct {
    void *block;
    size_t channel_count, hat_count;
    double reference, power; /* for the weights that are added next */
} TallyBook;

TallyBook book_create(Store *store, const Grids *grids);
void book_clear(const TallyBook *book, const Store *store);

/* Its bytes on the host; and how another rank's are added to it. */
size_t book_size(const TallyBook *book);
void *book_copy(const TallyBook *book, const Store *store, Arena *arena);
void book_merge(const TallyBook *book, const Store *store, Arena *scratch, const void *other);

/* For tally_points. */
WeightTally book_tally(const TallyBook *book, bool is_training);

/* Of all that was added since the book was cleared. Means are over the trials. */
typedef struct {
    double trials, hits, not_finite;
    double mean, error;
    double mean_magnitude, mean_square;
    ChannelYield *channels;
    StressSample sample;
    WeightTally tally; /* on the host */
} Harvest;

Harvest book_read(const TallyBook *book, const Store *store, Arena *arena);

/* The mean of max(0, magnitude - threshold). */
double harvest_excess(const Harvest *harvest, double threshold);

/* The least threshold above which the harvests have `excess` in all, where that of harvest k is
 * scales[k] times it. */
double threshold_for_excess(const Harvest *harvests, const double *scales, size_t count,
                            double excess);

#endif
