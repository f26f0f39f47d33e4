#include "diagrams/size.h"

#include <math.h>
#include <stdlib.h>

/* Nine massive vectors. Time and memory grow with the product of flows and helicities. */
enum { MAX_HELICITIES = 20000, MAX_AMPLITUDES = 2600000 };

typedef struct {
    int octets, triplets, sextets;
} ColourCount;

static void count_colour(ColourCount *count, const Particle *particle) {
    count->octets += particle->colour == 8;
    count->triplets += abs(particle->colour) == 3;
    count->sextets += abs(particle->colour) == 6;
}

/* The ways to link each colour to an anticolour with no closed string of octets. A sextet is two
 * triplets in either order, and an odd number of those needs an epsilon, which is three more. */
static double flows_among(ColourCount count) {
    const int ends = count.triplets + 2 * count.sextets, epsilons = ends % 2;
    const int pairs = (ends + 3 * epsilons) / 2;
    double flows = pairs ? pairs : 1;
    for (int k = 2; k < count.octets + pairs; k++)
        flows *= k;
    return ceil(ldexp(flows, -count.sextets) / (epsilons ? 6 : 1));
}

/* Colour passes between the reactions of a chain only through the resonances, and through an octet
 * in two ways. `count` has the reaction's parent. */
static double flows_of_chain(const Model *model, const Subprocess *subprocess, int reaction,
                             ColourCount count) {
    double flows = 1;
    FOR_EACH (participant, subprocess->reactions.items[reaction].participants) {
        const Particle *particle = &model->particles.items[participant->particle];
        count_colour(&count, particle);
        if (participant->decay == NO_DECAY)
            continue;
        ColourCount parent = {0};
        count_colour(&parent, particle);
        flows *=
            (1 + parent.octets) * flows_of_chain(model, subprocess, participant->decay, parent);
    }
    return flows * flows_among(count);
}

amplane_status size_check(const Model *model, const Subprocess *subprocess, amplane_error *error) {
    ColourCount count = {0};
    double helicities = 1;
    for (int leg = 0; leg < subprocess->leg_count; leg++) {
        const Particle *particle = &model->particles.items[subprocess->legs[leg].particle];
        if (particle->unsupported)
            return report(error, AMPLANE_ERROR_UNSUPPORTED,
                          "'%s' needs the particle %s, and %s is not supported", subprocess->name,
                          particle->name, particle->unsupported);
        count_colour(&count, particle);
        helicities *= __builtin_popcount(subprocess->legs[leg].helicities);
    }
    const double flows =
        fmin(flows_among(count), flows_of_chain(model, subprocess, 0, (ColourCount){0}));
    if (flows > MAX_FLOWS)
        return report(error, AMPLANE_ERROR_LIMIT, "'%s' has %.0f colour flows; the limit is %d",
                      subprocess->name, flows, MAX_FLOWS);
    if (helicities > MAX_HELICITIES)
        return report(error, AMPLANE_ERROR_LIMIT,
                      "'%s' has %.0f helicity configurations; the limit is %d", subprocess->name,
                      helicities, MAX_HELICITIES);
    if (flows * helicities > MAX_AMPLITUDES)
        return report(
            error, AMPLANE_ERROR_LIMIT,
            "'%s' has %.0f colour flows for each of %.0f helicities; the limit is %d in all",
            subprocess->name, flows, helicities, MAX_AMPLITUDES);
    return AMPLANE_OK;
}
