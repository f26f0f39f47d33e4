/* Checks and projection of one event's momenta, in scalar code for the host and the device. */
#ifndef AMPLANE_KINEMATICS_EVENT_H
#define AMPLANE_KINEMATICS_EVENT_H

#include <amplane/evaluate.h>
#include <lanes/base.h>

#include <math.h>

typedef struct {
    double *values;
    ptrdiff_t stride; /* between components; legs follow each other */
    int legs, initial_legs;
    const double *masses;
} Event;

typedef struct {
    amplane_event_status status;
    int where;    /* a leg, or the component that is not conserved */
    double found; /* the component, the imbalance or the squared mass */
} Finding;

/* Eight digits leave a component wrong by up to 5e-8 of itself, and so p² by 2e-7 E². */
#define CONSERVATION_TOLERANCE 1e-7
#define MASS_TOLERANCE 4e-7
#define LARGEST_COMPONENT 1e12

LANES_HOST_DEVICE double *component(Event event, int leg, int mu) {
    return event.values + (4 * leg + mu) * event.stride;
}

LANES_HOST_DEVICE double squared_length(Event event, int leg) {
    double sum = 0;
    for (int mu = 1; mu < 4; mu++)
        sum += *component(event, leg, mu) * *component(event, leg, mu);
    return sum;
}

LANES_HOST_DEVICE double total_component(Event event, int first, int end, int mu) {
    double sum = 0;
    for (int leg = first; leg < end; leg++)
        sum += *component(event, leg, mu);
    return sum;
}

LANES_HOST_DEVICE Finding finding(amplane_event_status status, int where, double found) {
    Finding result = {status, where, found};
    return result;
}

LANES_HOST_DEVICE Finding check_event(Event event, bool check_masses) {
    for (int k = 0; k < 4 * event.legs; k++) {
        double value = event.values[k * event.stride];
        if (!(fabs(value) <= LARGEST_COMPONENT))
            return finding(AMPLANE_EVENT_NOT_FINITE, k / 4, value);
        if (k % 4 == 0 && value <= 0)
            return finding(AMPLANE_EVENT_BAD_ENERGY, k / 4, value);
    }
    double allowed = CONSERVATION_TOLERANCE * total_component(event, 0, event.legs, 0);
    for (int mu = 0; mu < 4; mu++) {
        double excess = total_component(event, event.initial_legs, event.legs, mu) -
                        total_component(event, 0, event.initial_legs, mu);
        if (fabs(excess) > allowed)
            return finding(AMPLANE_EVENT_NOT_CONSERVED, mu, excess);
    }
    for (int leg = 0; check_masses && leg < event.legs; leg++) {
        double energy = *component(event, leg, 0), mass = event.masses[leg];
        double square = energy * energy - squared_length(event, leg);
        if (fabs(square - mass * mass) > MASS_TOLERANCE * energy * energy)
            return finding(AMPLANE_EVENT_OFF_SHELL, leg, square);
    }
    return finding(AMPLANE_EVENT_OK, 0, 0);
}

/* The boost that takes a particle at rest to the four-velocity (u0, direction × u). */
LANES_HOST_DEVICE void boost_event(Event event, const double u[4], double direction) {
    for (int leg = 0; leg < event.legs; leg++) {
        double along = 0, energy = *component(event, leg, 0);
        for (int mu = 1; mu < 4; mu++)
            along += direction * u[mu] * *component(event, leg, mu);
        *component(event, leg, 0) = u[0] * energy + along;
        for (int mu = 1; mu < 4; mu++)
            *component(event, leg, mu) += direction * u[mu] * (energy + along / (u[0] + 1));
    }
}

/* Scales the momenta of some legs so that their on-shell energies add up to `energy`. The sum is
 * convex in the factor, so Newton's method descends to the root once it is above it. */
LANES_HOST_DEVICE bool rescale_legs(Event event, int first, int end, double energy) {
    double threshold = 0, factor = end - first > 1 ? 1 : 0;
    for (int leg = first; leg < end; leg++)
        threshold += event.masses[leg];
    if (factor > 0 && !(threshold < energy))
        return false;
    for (int step = 0; factor > 0 && step < 100; step++) {
        double excess = -energy, slope = 0;
        for (int leg = first; leg < end; leg++) {
            double square = squared_length(event, leg), mass = event.masses[leg];
            double own = sqrt(mass * mass + factor * factor * square);
            excess += own;
            slope += own > 0 ? factor * square / own : 0;
        }
        if (!(slope > 0))
            return false;
        factor -= excess / slope;
        if (fabs(excess) < 1e-14 * energy)
            break;
    }
    for (int leg = first; leg < end; leg++) {
        for (int mu = 1; mu < 4; mu++)
            *component(event, leg, mu) *= factor;
        *component(event, leg, 0) =
            sqrt(event.masses[leg] * event.masses[leg] + squared_length(event, leg));
    }
    return true;
}

/* Where one leg is the whole initial or final state, √s becomes its mass. */
LANES_HOST_DEVICE Finding project_event(Event event) {
    double u[4], square = 0;
    for (int mu = 0; mu < 4; mu++) {
        u[mu] = total_component(event, 0, event.initial_legs, mu);
        square += mu ? -u[mu] * u[mu] : u[mu] * u[mu];
    }
    Finding refusal = finding(AMPLANE_EVENT_OFF_SHELL, -1, square);
    if (!(square > 0))
        return refusal;
    double energy = sqrt(square);
    for (int mu = 0; mu < 4; mu++)
        u[mu] /= energy;
    if (event.initial_legs == 1 || event.legs == event.initial_legs + 1)
        energy = event.masses[event.initial_legs == 1 ? 0 : event.legs - 1];

    boost_event(event, u, -1);
    if (!rescale_legs(event, 0, event.initial_legs, energy) ||
        !rescale_legs(event, event.initial_legs, event.legs, energy))
        return refusal;
    boost_event(event, u, 1);
    return finding(AMPLANE_EVENT_OK, 0, 0);
}

/* What `off_shell` asks for, after the other checks if they are wanted. */
LANES_HOST_DEVICE Finding prepare_event(Event event, amplane_off_shell off_shell, bool check) {
    Finding result = finding(AMPLANE_EVENT_OK, 0, 0);
    if (check)
        result = check_event(event, off_shell == AMPLANE_OFF_SHELL_REFUSE);
    if (result.status == AMPLANE_EVENT_OK && off_shell == AMPLANE_OFF_SHELL_PROJECT)
        result = project_event(event);
    return result;
}

#endif
