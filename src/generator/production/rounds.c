#include "generator/production/rounds.h"

#include "support/mix.h"

/* A page is of one channel, so a round needs many even for a few events. */
enum { FEWEST_TRIALS = 1 << 13 };

/* A round's records bound the memory. Its errands are best full, but ranks share whole rounds. */
enum { CPU_RECORDS = 1 << 12, GPU_RECORDS = 1 << 16, RECORDS_A_BUNDLE = 16, FEWEST_ERRANDS = 64 };

/* The events of one page come together. Where some rounds have no page of a bundle, a page may
 * yield so many, or that bundle's count would scatter visibly more than Poisson's. */
static const double most_clump = 0.125;

static double most_records(const Generation *generation) {
    double fewest = generation->store.target == LANES_CUDA ? GPU_RECORDS : CPU_RECORDS;
    return fmin(fmax(fewest, RECORDS_A_BUNDLE * (double)generation->bundles.count), GPU_RECORDS);
}

static double events_a_trial(const Generation *generation) {
    return generation->result.event_weight / generation->maximum;
}

double round_trials(const Generation *generation, double events) {
    double errand = 0;
    FOR_EACH (bundle, generation->bundles)
        errand = fmax(errand, (double)(errand_pages(generation, bundle) * PAGE_POINTS));
    double most = fmin(errand * fmax(2 * (double)generation->bundles.count, FEWEST_ERRANDS),
                       most_records(generation) / events_a_trial(generation));
    double all = with_margin(events) / events_a_trial(generation);
    return fmax(all / ceil(all / most), FEWEST_TRIALS);
}

/* Whole pages would give a small bundle too much, so its events are thinned. */
RoundPlan plan_events(Arena *arena, const Generation *generation, double trials) {
    Ration *rations = NEW(arena, Ration, generation->bundles.count);
    double dilution = fmax(PAGE_POINTS * events_a_trial(generation) / most_clump, 1);
    uint64_t key = mix(~generation->result.seed, STAGE_EVENTS);
    for (size_t index = 0; index < generation->bundles.count; index++) {
        double due = trials * generation->bundles.items[index].share / PAGE_POINTS;
        double pages = fmin(ceil(due), due * dilution);
        rations[index] = (Ration){pages, (double)(mix(key, index) >> 44) * 0x1p-20, due / pages};
    }
    return (RoundPlan){GOAL_EVENTS, STAGE_EVENTS, rations, trials,
                       trials * events_a_trial(generation)};
}

RoundPlan plan_points(Arena *arena, const Generation *generation, double trials, uint32_t stream,
                      uint64_t *rounds) {
    Ration *rations = NEW(arena, Ration, generation->bundles.count);
    double count = ceil(trials / fmax(most_records(generation), FEWEST_TRIALS));
    for (size_t index = 0; count > 0 && index < generation->bundles.count; index++) {
        double pages = ceil(trials / count * generation->bundles.items[index].share / PAGE_POINTS);
        rations[index] = (Ration){pages, 0, 1 / (count * pages * PAGE_POINTS)};
    }
    *rounds = (uint64_t)count;
    return (RoundPlan){
        .goal = GOAL_POINTS, .stage = STAGE_USERS_POINTS + stream, .rations = rations};
}
