#include "generator/sampling.h"

#include "generator/integration.h"
#include "generator/production/crew.h"
#include "generator/production/shared_rounds.h"
#include "generator/training.h"

/* A sample in the making. */
typedef struct {
    Generation *generation;
    Recipient recipient;
    RecordArrays arrays;
    const char **weight_ids;

    uint64_t rounds, accepted, passed;
    ParcelCounts counts;
    double *sums;
} Sampling;

static Sampling sampling_for(Generation *generation, Recipient recipient) {
    Arena *arena = &generation->scratch;
    Sampling sampling = {generation, recipient,
                         .sums = NEW(arena, double, weights_sum_words(generation->weights))};
    if (recipient.file)
        return sampling;
    sampling.arrays = arrays_create(arena, WEIGHTS_BLOCK, most_legs(generation),
                                    generation->result.is_width ? 1 : 2);
    sampling.weight_ids = NEW(arena, const char *, weights_count(generation->weights));
    for (size_t column = 0; column < weights_count(generation->weights); column++)
        sampling.weight_ids[column] = weights_id(generation->weights, column);
    return sampling;
}

static void hand_on(const Sampling *sampling, const Parcel *parcel, Detail detail) {
    const Record *records = (const Record *)parcel->bytes.items;
    size_t count = parcel->counts.events;
    if (count == 0)
        return;
    for (size_t row = 0; row < count; row++)
        arrays_put(&sampling->arrays, row, &records[row]);
    amplane_events events = arrays_view(&sampling->arrays, count, detail);
    if (detail == DETAIL_EVENT && weights_count(sampling->generation->weights) > 0) {
        events.weight_count = weights_count(sampling->generation->weights);
        events.weight_ids = sampling->weight_ids;
        events.weights = (const double *)(records + count);
    }
    if (sampling->recipient.handler(sampling->recipient.context, &events) != 0)
        fail(AMPLANE_ERROR_INPUT, "a callback stopped the work");
}

static bool take_points(void *sampling, const Delivery *delivery) {
    hand_on(sampling, delivery->parcel, DETAIL_POINT);
    return true;
}

static bool take_events(void *context, const Delivery *delivery) {
    Sampling *sampling = context;
    const Generation *generation = sampling->generation;
    const Parcel *parcel = delivery->parcel;
    if (!sampling->recipient.file)
        hand_on(sampling, parcel, DETAIL_EVENT);
    else if (parcel->bytes.count > 0)
        output_write_ready(sampling->recipient.file, parcel->bytes.items, parcel->bytes.count);

    sampling->counts.events += parcel->counts.events;
    sampling->counts.negative += parcel->counts.negative;
    sampling->counts.overweight += parcel->counts.overweight;
    sampling->counts.excess += parcel->counts.excess;
    for (size_t word = weights_sum_words(generation->weights); word-- > 0;)
        sampling->sums[word] += parcel->sums[word];
    if (delivery->is_last) {
        sampling->rounds++;
        sampling->accepted += delivery->accepted;
        sampling->passed += delivery->passed;
    }
    generation_report(generation, AMPLANE_PHASE_GENERATING,
                      (double)sampling->counts.events / (double)generation->result.wanted_events);
    if (generation_is_stopped(sampling->generation))
        fail(AMPLANE_ERROR_INTERRUPTED, "interrupted");
    return true;
}

static void conclude(const Sampling *sampling) {
    amplane_generator_result *result = &sampling->generation->result;
    const ParcelCounts *counts = &sampling->counts;
    result->events = counts->events;
    result->negative_events = counts->negative;
    result->overweight_events = counts->overweight;
    if (counts->events > 0) {
        result->efficiency = (double)sampling->accepted / (double)sampling->passed;
        result->overweight = counts->excess / ((double)counts->events + counts->excess);
    }
    weights_conclude(sampling->generation, sampling->sums);
}

void sample_events(Generation *generation, Recipient recipient) {
    enum { MOST_EVENTS_MISSED = 1000 };
    generation_integrate(generation);
    Sampling sampling = sampling_for(generation, recipient);
    uint64_t wanted = generation->result.wanted_events;
    double trials = round_trials(generation, fmax((double)wanted, 1));
    RoundPlan plan = plan_events(&generation->scratch, generation, trials);
    Campaign campaign = {.stride = 1,
                         .form = !recipient.file             ? FORM_RECORDS
                                 : recipient.file->is_packed ? FORM_PACKED
                                                             : FORM_TEXT,
                         .weight_factor = recipient.weight_factor};
    for (bool has_advanced = true; sampling.counts.events < wanted;) {
        if (sampling.counts.events == 0 &&
            (double)sampling.rounds * plan.events > MOST_EVENTS_MISSED)
            fail(AMPLANE_ERROR_INPUT, "no point becomes an event, though the integral found some");
        campaign.first = sampling.rounds;
        campaign.most_events = wanted - sampling.counts.events;
        double left = (double)campaign.most_events;
        campaign.count = (uint64_t)fmax((2 * left - with_margin(left)) / plan.events, 0);
        if (generation->post && campaign.count > 1 && has_advanced) {
            rounds_lead(generation, &plan, campaign, take_events, &sampling);
            has_advanced = sampling.rounds > campaign.first;
        } else { /* only one rank can tell where to cut the last round */
            campaign.count = rounds_for(&plan, with_margin(left));
            pipeline_run(generation, &plan, campaign, take_events, &sampling);
        }
    }
    conclude(&sampling);
}

void sample_points(Generation *generation, uint64_t trials, uint32_t stream, Recipient recipient) {
    generation_train(generation);
    Sampling sampling = sampling_for(generation, recipient);
    Campaign campaign = {.stride = 1, .most_events = UINT64_MAX, .form = FORM_POINTS};
    RoundPlan plan =
        plan_points(&generation->scratch, generation, (double)trials, stream, &campaign.count);
    pipeline_run(generation, &plan, campaign, take_points, &sampling);
}
