#include "generator/surrogate/surrogate.h"

static void add_invariant(FeatureList *list, unsigned set, double real, double imaginary) {
    const PoleDistance invariant = {set, {(float)real, (float)imaginary}};
    for (const PoleDistance *other = list->invariants;
         other < list->invariants + list->invariant_count; other++)
        if (other->set == set && other->pole[0] == invariant.pole[0])
            return;
    if (list->invariant_count < MOST_INVARIANTS)
        list->invariants[list->invariant_count++] = invariant;
}

/* The legs of two resonances in a chain are told apart, even if they are the same particle. */
static bool are_identical(const Outline *outline, int a, int b) {
    FOR_EACH (line, outline->propagators)
        if (line->is_required && (line->legs >> a ^ line->legs >> b) & 1)
            return false;
    return outline->subprocess.pdg[a] == outline->subprocess.pdg[b];
}

static bool can_peak(const Outline *outline, const amplane_propagator *line) {
    double threshold = 0;
    for (int leg = 0; leg < outline->subprocess.legs; leg++)
        threshold += line->legs >> leg & 1 ? outline->subprocess.masses[leg] : 0;
    return line->is_s_channel && line->width > 0 && line->mass > threshold;
}

/* Amplitudes are nearly sums of products of powers of 2 p_i·p_j, and of the resonances' poles. */
FeatureList features_of_outline(const Outline *outline) {
    const amplane_subprocess *subprocess = &outline->subprocess;
    FeatureList list = {.legs = subprocess->legs, .initial_legs = subprocess->initial_legs};
    for (int leg = 0; leg < list.legs; leg++)
        list.masses[leg] =
            list.initial_legs == 2 && leg < 2 ? 0 : (float)fabs(subprocess->masses[leg]);
    for (int b = 1; b < list.legs; b++)
        for (int a = 0; a < b; a++)
            add_invariant(&list, 1u << a | 1u << b,
                          list.masses[a] * list.masses[a] + list.masses[b] * list.masses[b], 0);
    FOR_EACH (line, outline->propagators)
        if (can_peak(outline, line))
            add_invariant(&list, line->legs, line->mass * line->mass, line->mass * line->width);
    for (int a = list.initial_legs; a < list.legs; a++)
        for (int b = a + 1; b < list.legs; b++)
            if (are_identical(outline, a, b)) {
                list.swaps[list.swap_count][0] = (uint8_t)a;
                list.swaps[list.swap_count++][1] = (uint8_t)b;
            }
    return list;
}
