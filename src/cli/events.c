#include "cli/events.h"

#include <math.h>

static const double default_energy = 1500, max_energy = 1e12;

EventArrays events_create(CliJob *job, Subprocesses subprocesses, size_t capacity,
                          bool are_random) {
    size_t legs = (size_t)subprocesses.max_legs;
    return (EventArrays){
        .capacity = capacity,
        .legs = subprocesses.max_legs,
        .momenta = arena_allocate(&job->arena, capacity, legs * sizeof(double[4])),
        .pdg = arena_allocate(&job->arena, capacity, legs * sizeof(int32_t)),
        .subprocesses = are_random ? NEW(&job->arena, int32_t, capacity) : NULL,
        .values = NEW(&job->arena, double, capacity),
        .is_mixed = subprocesses.count > 1,
    };
}

amplane_batch events_batch(const EventArrays *events) {
    return (amplane_batch){
        .size = sizeof(amplane_batch),
        .count = events->count,
        .momenta = events->momenta,
        .pdg = events->is_mixed ? events->pdg : NULL,
        .subprocesses = events->is_mixed ? events->subprocesses : NULL,
        .legs = events->legs,
        .values = events->values,
    };
}

static Kinematics kinematics_of(const amplane_subprocess *subprocess) {
    return (Kinematics){subprocess->legs, subprocess->initial_legs, subprocess->masses};
}

/* The leg that is alone on its side, and so fixes the energy; or -1. */
static int lone_leg(const amplane_subprocess *subprocess) {
    return subprocess->initial_legs == 1 ? 0 : subprocess->legs == 3 ? 2 : -1;
}

static double fixed_energy(const amplane_subprocess *subprocess) {
    int lone = lone_leg(subprocess);
    double energy = fabs(subprocess->masses[lone]), others = 0;
    for (int leg = 0; leg < subprocess->legs; leg++)
        others += leg == lone ? 0 : fabs(subprocess->masses[leg]);
    if (energy <= others)
        fail(AMPLANE_ERROR_INPUT,
             "%s has no phase space: the masses add up to %g GeV, and only %g GeV are available",
             subprocess->name, others, energy);
    return energy;
}

static double collision_energy(const CliRequest *request, Subprocesses subprocesses) {
    const amplane_subprocess *heaviest = NULL;
    double threshold = 0;
    FOR_EACH (subprocess, subprocesses) {
        if (lone_leg(subprocess) < 0 && rambo_threshold(kinematics_of(subprocess)) >= threshold) {
            heaviest = subprocess;
            threshold = rambo_threshold(kinematics_of(subprocess));
        }
    }
    if (request->energy == 0)
        return fmax(default_energy, 1.25 * threshold);
    if (request->energy > max_energy)
        fail(AMPLANE_ERROR_LIMIT, "--energy is above the limit of %g GeV", max_energy);
    if (!heaviest)
        print_warning("--energy has no effect: a mass fixes the energy of this process");
    else if (request->energy <= threshold)
        fail(AMPLANE_ERROR_INPUT, "--energy %g is not above the threshold of %s, %g GeV",
             request->energy, heaviest->name, threshold);
    return request->energy;
}

RandomEvents random_events_create(CliJob *job, Subprocesses subprocesses) {
    double *energies = NEW(&job->arena, double, subprocesses.count);
    double energy = collision_energy(&job->request, subprocesses);
    for (size_t index = 0; index < subprocesses.count; index++) {
        const amplane_subprocess *subprocess = &subprocesses.items[index];
        energies[index] = lone_leg(subprocess) < 0 ? energy : fixed_energy(subprocess);
    }
    return (RandomEvents){subprocesses, energies, {job->request.seed}, 0};
}

void random_events_fill(RandomEvents *generator, EventArrays *events, size_t count) {
    size_t legs = (size_t)events->legs;
    events->count = count;
    for (size_t event = 0; event < count; event++) {
        size_t index = generator->next_subprocess;
        generator->next_subprocess = (index + 1) % generator->subprocesses.count;
        const amplane_subprocess *subprocess = &generator->subprocesses.items[index];
        events->subprocesses[event] = (int32_t)index;
        rambo_generate(&generator->random, kinematics_of(subprocess), generator->energies[index],
                       (double(*)[4])events->momenta + event * legs);
        for (int leg = 0; events->is_mixed && leg < events->legs; leg++)
            events->pdg[event * legs + (size_t)leg] =
                leg < subprocess->legs ? subprocess->pdg[leg] : 0;
    }
}
