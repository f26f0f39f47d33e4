/* With weights w (the events' own) and v (a new one) in pb, scaled so that their means over the N
 * events, or Sherpa's N trials, are cross sections:
 *
 *     σ = Σv / N      δσ² = (Σv² / N - σ²) / N + (R δ)²      δ: the generator's error on Σw / N
 *     R = Σv / Σw     δR² = Σ(v - R w)² / (Σw)² */
#include "reweight/tally.h"

#include "support/sized.h"

#include <math.h>
#include <stdlib.h>

enum { SUM_W, SUM_WW, SUM_V, SUM_VV, SUM_VW, SUM_DELTA, SUM_COUNT };

static const double collapsed_share = 0.1;

Tally tally_create(Arena *arena, size_t new_weight_count) {
    return (Tally){NEW(arena, Moments, 1 + new_weight_count), 1 + new_weight_count, 0, 0};
}

static void settle(Tally *tally) {
    double own = tally->weights[0].pending;
    for (Moments *weight = tally->weights; weight < tally->weights + tally->count; weight++) {
        weight->sum += weight->pending;
        weight->squares += weight->pending * weight->pending;
        weight->products += weight->pending * own;
        weight->pending = 0;
    }
}

void tally_add(Tally *tally, const Event *event, const double *new_weights) {
    if (!event->continues_group) {
        settle(tally);
        tally->events++;
        tally->trials += event->trials;
    }
    tally->weights[0].pending += event->weight;
    for (size_t index = 1; index < tally->count; index++)
        tally->weights[index].pending += new_weights[index - 1];
}

static double quotient(double dividend, double divisor) {
    return divisor != 0 ? dividend / divisor : 0;
}

/* A difference of sums that is within their rounding is 0. */
static double excess(double larger, double smaller) {
    return larger - smaller > 1e-12 * larger ? larger - smaller : 0;
}

static void derive(amplane_weight_summary *summary) {
    const double *sums = summary->sums;
    double count = summary->trials;
    double ratio = summary->ratio = quotient(sums[SUM_V], sums[SUM_W]);
    double mean = summary->cross_section = quotient(sums[SUM_V], count);
    double variance = excess(quotient(sums[SUM_VV], count), mean * mean);
    summary->cross_section_error =
        hypot(sqrt(quotient(variance, count)), ratio * quotient(sums[SUM_DELTA], count));
    double scatter = excess(sums[SUM_VV] + ratio * ratio * sums[SUM_WW], 2 * ratio * sums[SUM_VW]);
    summary->ratio_error = quotient(sqrt(scatter), fabs(sums[SUM_W]));
    summary->effective_events = quotient(sums[SUM_V] * sums[SUM_V], sums[SUM_VV]);
    summary->is_collapsed = summary->effective_events <
                            collapsed_share * quotient(sums[SUM_W] * sums[SUM_W], sums[SUM_WW]);
}

/* Strategies 1 and 4 give weights in pb, and so does Sherpa. The others leave the cross section to
 * <init>. */
static double scale_to_pb(const Tally *tally, const Sample *sample) {
    const Reader *reader = &sample->reader;
    int32_t strategy = abs(reader->weight_strategy);
    bool is_in_pb = (strategy == 1 || strategy == 4) && !sample->banner.weights_are_not_averaged;
    return is_in_pb || tally->trials > 0 || reader->cross_section == 0
               ? 1
               : quotient(reader->cross_section * (double)tally->events, tally->weights[0].sum);
}

static double trials_of(const Tally *tally) {
    return tally->trials > 0 ? tally->trials : (double)tally->events;
}

double tally_share_in_pb(Tally *tally, const Sample *sample) {
    settle(tally);
    return scale_to_pb(tally, sample) / trials_of(tally);
}

amplane_weight_summary tally_summary(Tally *tally, size_t weight, const Sample *sample) {
    settle(tally);
    double scale = scale_to_pb(tally, sample);
    const Moments *w = &tally->weights[0], *v = &tally->weights[weight];
    double trials = trials_of(tally);
    amplane_weight_summary summary = {
        .size = sizeof summary,
        .events = tally->events,
        .sums = {[SUM_W] = scale * w->sum,
                 [SUM_WW] = scale * scale * w->squares,
                 [SUM_V] = scale * v->sum,
                 [SUM_VV] = scale * scale * v->squares,
                 [SUM_VW] = scale * scale * v->products,
                 [SUM_DELTA] = trials * sample->reader.cross_section_error},
        .trials = trials,
    };
    derive(&summary);
    return summary;
}

/* The generator's errors are averaged too: the files of one run repeat the same integration. */
amplane_status amplane_weight_summary_add(amplane_weight_summary *total,
                                          const amplane_weight_summary *part,
                                          amplane_error *error) {
    amplane_weight_summary sum, addend;
    amplane_status status = sized_read(&sum, sizeof sum, total, "weight summary", error);
    if (status == AMPLANE_OK)
        status = sized_read(&addend, sizeof addend, part, "weight summary", error);
    if (status != AMPLANE_OK)
        return status;
    sum.is_reused = addend.is_reused && (sum.is_reused || sum.events == 0);
    sum.trials = fmax(sum.trials, (double)sum.events) + fmax(addend.trials, (double)addend.events);
    sum.events += addend.events;
    for (int index = 0; index < SUM_COUNT; index++)
        sum.sums[index] += addend.sums[index];
    derive(&sum);
    return sized_write(total, &sum, sizeof sum, "weight summary", error);
}
