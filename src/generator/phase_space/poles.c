#include "generator/phase_space/poles.h"

static double threshold_of(const Poles *poles, unsigned set) {
    double sum = 0;
    for (int leg = 0; set >> leg; leg++)
        sum += set >> leg & 1 ? poles->outline->subprocess.masses[leg] : 0;
    return sum;
}

Interval poles_mass_range(const Poles *poles, unsigned set) {
    double threshold = threshold_of(poles, set);
    if (is_single_leg(set))
        return (Interval){threshold, threshold};
    Interval range = cuts_mass(poles->cuts, set);
    double reach = sqrt(poles->beams.plus * poles->beams.minus);
    return (Interval){fmax(range.least, threshold),
                      fmin(range.most, reach - threshold_of(poles, poles->all & ~set))};
}

bool poles_is_peak(const Poles *poles, const amplane_propagator *propagator) {
    const double near = 5 * poles_peak_width(propagator);
    Interval range = poles_mass_range(poles, propagator->legs);
    return propagator->width > 0 &&
           (propagator->is_required ||
            (propagator->mass > threshold_of(poles, propagator->legs) &&
             propagator->mass + near > range.least && propagator->mass - near < range.most));
}

/* To the maps, a narrow window on a mass is a peak, with or without a propagator. */
static void add_windows(Arena *arena, Poles *poles) {
    const double narrow = 1.5;
    for (size_t k = 0; k < poles->cuts->mass2.count; k++) {
        const unsigned set = poles->cuts->mass2.items[k].set;
        const Interval range = poles_mass_range(poles, set);
        SetPoles *found = &poles->sets[set];
        if (is_single_leg(set) || found->has_peak || !(range.most < narrow * range.least))
            continue;
        if (found->s_channel.count == 0)
            APPEND(arena, poles->clusters, (int)set);
        found->has_peak = true;
    }
}

Poles poles_of(Arena *arena, const Outline *outline, const Cuts *cuts, BeamPair beams) {
    Poles poles = {outline, cuts, beams, .all = final_set(outline_kinematics(outline))};
    poles.sets = NEW(arena, SetPoles, poles.all + 1);
    for (int leg = outline->subprocess.initial_legs; leg < outline->subprocess.legs; leg++)
        APPEND(arena, poles.clusters, 1 << leg);
    APPEND(arena, poles.exchanges, 0);
    FOR_EACH (propagator, outline->propagators) {
        unsigned set = propagator->legs & poles.all;
        SetPoles *found = &poles.sets[set];
        if (propagator->is_s_channel) {
            if (found->s_channel.count == 0)
                APPEND(arena, poles.clusters, (int)set);
            APPEND(arena, found->s_channel, propagator);
            found->has_peak |= poles_is_peak(&poles, propagator);
        } else {
            if (found->t_channel.count == 0)
                APPEND(arena, poles.exchanges, (int)set);
            APPEND(arena, found->t_channel, propagator);
        }
    }
    add_windows(arena, &poles);
    return poles;
}
