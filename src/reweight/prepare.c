#include "reweight/prepare.h"

#include "kinematics/projection.h"

#include <inttypes.h>
#include <string.h>

/* Errors of a momentum relative to its energy, as the rounding to so many digits explains them. */
static const double ten_digits = 1e-9, eight_digits = 2e-7, six_digits = 2e-5;

/* An event on its way into the library. */
typedef struct {
    Sample *sample;
    const Event *event;
    const Channel *channel;
    const Motion *motions;
    Kinematics kinematics;
    Momentum *momenta;
} Intake;

static double imbalance(const Intake *in) {
    Momentum total;
    add_up(in->kinematics.initial_legs, in->momenta, total);
    int mu;
    return fabs(imbalance_of(in->kinematics, in->momenta, &mu)) / total[0];
}

/* Copies and checks the momenta. Returns their largest relative error. */
static double take_momenta(const Intake *in) {
    const Legs *legs = &in->channel->legs;
    const Reader *reader = &in->sample->reader;
    double worst = 0;
    for (int leg = 0; leg < legs->count; leg++) {
        double *p = in->momenta[leg], mass = in->channel->masses[leg];
        memcpy(p, in->motions[legs->entries[leg]].momentum, sizeof(Momentum));
        if (!(p[0] > 0))
            fail_event(reader, in->event, "the energy of particle %d is not positive",
                       legs->entries[leg] + 1);
        double error = fabs(energy_on_shell(p, mass) - p[0]) / p[0];
        if (in->sample->options.off_shell == AMPLANE_SAMPLE_OFF_SHELL_REFUSE &&
            error > eight_digits)
            fail_event(reader, in->event,
                       "particle %d has a mass of %.8g GeV, and the model's is %.8g GeV",
                       legs->entries[leg] + 1, mass_of(p), mass);
        worst = fmax(worst, error);
    }
    double lost = imbalance(in);
    if (!(lost <= six_digits))
        fail_event(reader, in->event, "momentum is not conserved, by %.2g of the energy", lost);
    Momentum total;
    add_up(legs->initial_count, in->momenta, total);
    if (!(mass_of(total) > 0))
        fail_event(reader, in->event, "its incoming particles have no rest frame");
    return fmax(worst, lost);
}

/* The status-2 lines. The count of steps guards against mothers that form a ring. */
static void add_recorded(const Intake *in, Arena *arena, ResonanceArray *resonances) {
    const Legs *legs = &in->channel->legs;
    Decays decays;
    decays_read(&decays, in->sample->reader.block.entries.items + in->event->first_entry,
                (int)in->event->entry_count);
    unsigned products[MAX_ENTRIES] = {0};
    for (int leg = legs->initial_count; leg < legs->count; leg++)
        for (int line = decays.parents[legs->entries[leg]], steps = 0;
             line != NO_PARENT && steps < decays.count; line = decays.parents[line], steps++)
            products[line] |= 1u << leg;
    for (int line = 0; line < decays.count; line++) {
        if (is_one_leg(products[line]))
            continue;
        amplane_particle particle = {.size = sizeof particle};
        amplane_model_find_particle(in->sample->model, decays.entries[line].pdg, &particle, NULL);
        APPEND(arena, *resonances,
               (Resonance){products[line], true, fabs(particle.mass), fabs(particle.width)});
    }
}

/* The poles of the sample's own subprocess, so that no weight depends on which others there are. */
static void add_poles(const Intake *in, Arena *arena, ResonanceArray *resonances) {
    const Route *route = &in->channel->routes[0];
    const Group *group = route->group;
    for (size_t index = 0; index < group->subprocess.propagator_count; index++) {
        amplane_propagator pole = {.size = sizeof pole};
        amplane_process_propagator(group->plan->process, (size_t)group->number, index, &pole, NULL);
        if (!pole.is_s_channel || !(pole.is_required || pole.width > 0))
            continue;
        Resonance resonance = {0, (uint32_t)pole.is_required, pole.mass, pole.width};
        for (int slot = 0; slot < group->subprocess.legs; slot++)
            resonance.legs |= (pole.legs >> slot & 1) << route->order[slot];
        APPEND(arena, *resonances, resonance);
    }
}

/* Whether the mass column has the model's masses, to the 7 digits of a card. */
static bool has_same_masses(const Intake *in) {
    for (int leg = 0; leg < in->kinematics.legs; leg++) {
        double written = fabs(in->motions[in->channel->legs.entries[leg]].mass);
        if (!(fabs(written - in->channel->masses[leg]) <= 1e-6 * written))
            return false;
    }
    return true;
}

static void project(const Intake *in, Preparation *preparation, double error) {
    bool masses_may_differ = error > (has_same_masses(in) ? eight_digits : ten_digits);
    ResonanceArray *resonances = &preparation->resonances;
    resonances->count = 0;
    if (masses_may_differ) {
        add_recorded(in, &in->sample->arena, resonances);
        add_poles(in, &in->sample->arena, resonances);
    }
    Momentum total;
    add_up(in->kinematics.initial_legs, in->momenta, total);
    if (!project_event(in->kinematics, (Resonances){resonances->items, (int)resonances->count},
                       masses_may_differ, in->momenta))
        fail_with(event_fault(&in->sample->reader, in->event, AMPLANE_REMEDY_PARAMETERS),
                  "%.8g GeV are too little for the model's masses", mass_of(total));
}

static void count_projection(const Intake *in, Preparation *preparation) {
    preparation->projected_count++;
    for (int leg = 0; leg < in->kinematics.legs; leg++) {
        double from = fabs(in->motions[in->channel->legs.entries[leg]].mass);
        double to = in->channel->masses[leg];
        if (fabs(to - from) >
            fabs(preparation->largest_shift.to - preparation->largest_shift.from)) {
            preparation->largest_shift.pdg = in->channel->legs.pdg[leg];
            preparation->largest_shift.from = from;
            preparation->largest_shift.to = to;
        }
    }
}

/* The numbers are those of the process line, before any decay by MadSpin. */
static void boost_to_legs(const Intake *in, IntArray numbers) {
    unsigned set = 0;
    FOR_EACH (number, numbers) {
        if (*number < 1 || *number > MAX_EVENT_LEGS || !in->channel->process_legs[*number - 1])
            fail_event(&in->sample->reader, in->event,
                       "it has no leg %d for the run card's me_frame", *number);
        set |= in->channel->process_legs[*number - 1];
    }
    Momentum frame;
    add_up_set(set, in->momenta, frame);
    if (!(mass_of(frame) > 1e-6 * frame[0]))
        fail_event(&in->sample->reader, in->event, "the run card's me_frame is no rest frame");
    bring_to_rest(set, in->kinematics.legs, in->momenta);
}

static void change_frame(const Intake *in, const Preparation *preparation) {
    if (preparation->is_in_lab)
        return;
    bring_to_rest(initial_set(in->kinematics), in->kinematics.legs, in->momenta);
    if (preparation->frame_legs.count > 0)
        boost_to_legs(in, preparation->frame_legs);
}

/* Shares out the imbalance among the final legs, in proportion to their energies. */
static void balance(const Intake *in) {
    Momentum before, after;
    add_up_set(initial_set(in->kinematics), in->momenta, before);
    add_up_set(final_set(in->kinematics), in->momenta, after);
    for (int leg = in->kinematics.initial_legs; leg < in->kinematics.legs; leg++) {
        double share = in->momenta[leg][0] / after[0];
        for (int mu = 0; mu < 4; mu++)
            in->momenta[leg][mu] += share * (before[mu] - after[mu]);
    }
}

void prepare_momenta(Sample *sample, Preparation *preparation, const Event *event,
                     const Channel *channel, Momentum *momenta) {
    const Intake in = {
        .sample = sample,
        .event = event,
        .channel = channel,
        .motions = sample->reader.block.motions.items + event->first_entry,
        .kinematics = {channel->legs.count, channel->legs.initial_count, channel->masses},
        .momenta = momenta,
    };
    amplane_sample_off_shell rule = sample->options.off_shell;
    double error = take_momenta(&in);
    if (rule != AMPLANE_SAMPLE_OFF_SHELL_KEEP && error > EXACT_TOLERANCE)
        project(&in, preparation, error);
    if (rule == AMPLANE_SAMPLE_OFF_SHELL_PROJECT && error > ten_digits)
        count_projection(&in, preparation);
    change_frame(&in, preparation);

    /* A boost magnifies the rounding of kept momenta, up to where the library would refuse them. */
    if (imbalance(&in) > 10 * ten_digits) {
        balance(&in);
        if (!preparation->is_in_lab && preparation->frame_legs.count > 0)
            boost_to_legs(&in, preparation->frame_legs);
    }
}

void prepare_frame(Sample *sample, const Preparation *preparation, const Event *event,
                   const Channel *channel, Momentum *momenta) {
    const Kinematics kinematics = {channel->legs.count, channel->legs.initial_count, NULL};
    change_frame(&(Intake){sample, event, channel, NULL, kinematics, momenta}, preparation);
}

void notify_projections(Sample *sample, const Preparation *preparation) {
    if (preparation->projected_count == 0)
        return;
    double from = preparation->largest_shift.from, to = preparation->largest_shift.to;
    const char *shift =
        fabs(to - from) < 1e-5
            ? ""
            : arena_format(&sample->arena, "; the largest change of mass is from %g to %g GeV (%s)",
                           from, to, particle_name(sample->model, preparation->largest_shift.pdg));
    notify(sample, AMPLANE_NOTICE_NOTE,
           "%s: %" PRIu64 " of %" PRIu64 " events were projected onto the model's mass shell%s",
           sample->reader.input.name, preparation->projected_count, sample->reader.event_count,
           shift);
}
