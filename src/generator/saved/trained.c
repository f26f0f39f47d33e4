/* A section that is added here later needs a value for the files that lack it. */
#include "generator/saved/trained.h"

/* Only channels that have a share keep their grids. */
static bool is_in_use(const Grids *grids, size_t axis) {
    return grids->channel_shares[grids->set.axis_channels.items[axis]] > 0;
}

static size_t count_hats(const Grids *grids) {
    size_t count = 0;
    for (size_t axis = 0; axis < grids->set.axes.count; axis++)
        count += is_in_use(grids, axis) ? (size_t)grids->set.axes.items[axis].count * KNOTS : 0;
    return count;
}

/* Between the grids and an array of those in use. */
static void copy_hats(const Grids *grids, double *used, bool is_into_grids) {
    for (size_t axis = 0; axis < grids->set.axes.count; axis++) {
        double *hats = grids->hat_shares + (size_t)grids->set.axes.items[axis].first * KNOTS;
        size_t count = (size_t)grids->set.axes.items[axis].count * KNOTS;
        if (!is_in_use(grids, axis))
            continue;
        memcpy(is_into_grids ? hats : used, is_into_grids ? used : hats, count * sizeof *hats);
        used += count;
    }
}

void trained_put(SectionWriter *writer, Arena *scratch, const Bundle *bundle) {
    const Grids *grids = &bundle->grids;
    double *hats = NEW(scratch, double, count_hats(grids));
    copy_hats(grids, hats, false);
    section_put_real(writer, "share", bundle->share);
    section_put(writer, "channel.share", SECTION_REALS, grids->channel_shares,
                grids->set.channels.count);
    section_put(writer, "hat.share", SECTION_REALS, hats, count_hats(grids));
    section_put_real(writer, "yield", bundle->yield);
    sieve_put(writer, scratch, bundle);
}

static void check_shares(const double *shares, size_t count) {
    double sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += shares[k] >= 0 ? shares[k] : NAN;
    expect_sound(fabs(sum - 1) < 1e-9, "shares do not add up to 1");
}

void trained_take(Bundle *bundle, Sections sections, Store *store, Arena *scratch) {
    Grids *grids = &bundle->grids;
    bundle->share = section_real(sections, "share");
    section_take(sections, "channel.share", SECTION_REALS, grids->channel_shares,
                 grids->set.channels.count);
    check_shares(grids->channel_shares, grids->set.channels.count);

    double *hats = NEW(scratch, double, count_hats(grids));
    section_take(sections, "hat.share", SECTION_REALS, hats, count_hats(grids));
    copy_hats(grids, hats, true);
    for (size_t axis = 0; axis < grids->set.axes.count; axis++)
        if (is_in_use(grids, axis))
            check_shares(grids->hat_shares + (size_t)grids->set.axes.items[axis].first * KNOTS,
                         (size_t)grids->set.axes.items[axis].count * KNOTS);
    grids_resume(grids, store, scratch);
    bundle->yield = section_find(sections, "yield") ? section_real(sections, "yield") : 0;
}
