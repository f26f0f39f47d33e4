#include "generator/saved/sieves.h"

#include "generator/surrogate/schooling.h"

#include <float.h>

enum { MOST_WEIGHTS = sizeof(NetworkWeights) / sizeof(float) };

/* Between the network and a list of the weights in use. Returns its length. */
static size_t copy_weights(Surrogate *surrogate, double *list, bool is_into_network) {
    NetworkWeights *weights = &surrogate->weights;
    const size_t features = (size_t)surrogate->features.invariant_count + OTHER_FEATURES;
    float *const parts[] = {weights->first, weights->second, weights->last, weights->direct};
    const size_t sizes[] = {features * HIDDEN_UNITS, (size_t)HIDDEN_UNITS * HIDDEN_UNITS,
                            HIDDEN_UNITS, features};
    size_t count = 0;
    for (size_t part = 0; part < COUNT_OF(parts); part++)
        for (float *weight = parts[part]; weight < parts[part] + sizes[part]; weight++, count++) {
            if (is_into_network)
                *weight = (float)fmax(fmin(list[count], FLT_MAX), -FLT_MAX);
            else
                list[count] = *weight;
        }
    return count;
}

void sieve_put(SectionWriter *writer, Arena *scratch, const Bundle *bundle) {
    if (bundle->sieve.threshold == 0)
        return;
    const FeatureList *list = &bundle->surrogate->features;
    int64_t swaps[MOST_SWAPS][2], sets[MOST_INVARIANTS];
    double poles[MOST_INVARIANTS][2], *weights = NEW(scratch, double, MOST_WEIGHTS);
    const size_t swap_count = (size_t)list->swap_count, count = (size_t)list->invariant_count;
    for (size_t k = 0; k < 2 * swap_count; k++)
        swaps[k / 2][k % 2] = list->swaps[k / 2][k % 2];
    for (size_t k = 0; k < 2 * count; k++) {
        sets[k / 2] = list->invariants[k / 2].set;
        poles[k / 2][k % 2] = list->invariants[k / 2].pole[k % 2];
    }
    section_put_real(writer, "sieve.threshold", bundle->sieve.threshold);
    section_put_real(writer, "sieve.least_chance", bundle->sieve.least_chance);
    section_put(writer, "sieve.swaps", SECTION_INTEGERS, swaps, 2 * swap_count);
    section_put(writer, "sieve.sets", SECTION_INTEGERS, sets, count);
    section_put(writer, "sieve.poles", SECTION_REALS, poles, 2 * count);
    section_put(writer, "sieve.weights", SECTION_REALS, weights,
                copy_weights(bundle->surrogate, weights, false));
}

static void take_features(FeatureList *list, Sections sections) {
    int64_t swaps[MOST_SWAPS][2], sets[MOST_INVARIANTS];
    double poles[MOST_INVARIANTS][2];
    const size_t swap_count = section_need(sections, "sieve.swaps", SECTION_INTEGERS)->count / 2;
    const size_t count = section_need(sections, "sieve.sets", SECTION_INTEGERS)->count;
    expect_sound(swap_count <= MOST_SWAPS && count <= MOST_INVARIANTS, "a sieve is too large");
    section_take(sections, "sieve.swaps", SECTION_INTEGERS, swaps, 2 * swap_count);
    section_take(sections, "sieve.sets", SECTION_INTEGERS, sets, count);
    section_take(sections, "sieve.poles", SECTION_REALS, poles, 2 * count);
    list->swap_count = (int32_t)swap_count;
    list->invariant_count = (int32_t)count;
    for (size_t k = 0; k < 2 * swap_count; k++) {
        const int64_t leg = swaps[k / 2][k % 2];
        expect_sound(leg >= list->initial_legs && leg < list->legs, "a sieve has no such leg");
        list->swaps[k / 2][k % 2] = (uint8_t)leg;
    }
    for (size_t k = 0; k < count; k++) {
        expect_sound(sets[k] > 0 && sets[k] >> list->legs == 0 && fabs(poles[k][0]) < FLT_MAX &&
                         fabs(poles[k][1]) < FLT_MAX,
                     "a sieve has no such invariant");
        list->invariants[k] =
            (PoleDistance){(uint32_t)sets[k], {(float)poles[k][0], (float)poles[k][1]}};
    }
}

void sieve_take(Bundle *bundle, Sections sections, Store *store, Arena *scratch) {
    bundle->sieve = (Sieve){0};
    if (!section_find(sections, "sieve.threshold"))
        return;
    const Sieve sieve = {section_real(sections, "sieve.threshold"),
                         section_real(sections, "sieve.least_chance")};
    expect_sound(sieve.threshold > 0 && sieve.least_chance > 0 && sieve.least_chance <= 1,
                 "a sieve lets nothing through");
    Surrogate *surrogate = NEW(scratch, Surrogate, 1);
    surrogate->features = features_of_outline(bundle_outline(bundle));
    take_features(&surrogate->features, sections);
    double *weights = NEW(scratch, double, MOST_WEIGHTS);
    section_take(sections, "sieve.weights", SECTION_REALS, weights,
                 copy_weights(surrogate, weights, false));
    copy_weights(surrogate, weights, true);
    surrogate_install(bundle, store, surrogate);
    bundle->sieve = sieve;
}
