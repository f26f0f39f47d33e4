#include "reweight/prepare.h"

#include <inttypes.h>
#include <string.h>

/* Errors of a momentum relative to its energy, as the rounding to so many digits explains them. */
static const double ten_digits = 1e-9, eight_digits = 2e-7, six_digits = 2e-5;

typedef struct {
    Sample *sample;
    const Event *event;
    const Channel *channel;
    const Motion *motions;
    int count, initial;
    Momentum *momenta;
} Kinematics;

static double imbalance(const Kinematics *k) {
    Momentum before, after;
    add_up(k->initial, k->momenta, before);
    add_up(k->count - k->initial, k->momenta + k->initial, after);
    double largest = 0;
    for (int mu = 0; mu < 4; mu++)
        largest = fmax(largest, fabs(after[mu] - before[mu]));
    return largest / before[0];
}

static double shell_error(const Kinematics *k, int leg) {
    const double *p = k->momenta[leg];
    double mass = k->channel->masses[leg];
    return fabs(sqrt(dot3(p, p) + mass * mass) - p[0]) / p[0];
}

/* Copies and checks the momenta. Returns whether they are to be projected. */
static bool take_momenta(const Kinematics *k) {
    const Legs *legs = &k->channel->legs;
    const Reader *reader = &k->sample->reader;
    amplane_sample_off_shell rule = k->sample->options.off_shell;
    double worst = 0;
    for (int leg = 0; leg < k->count; leg++) {
        memcpy(k->momenta[leg], k->motions[legs->entries[leg]].momentum, sizeof(Momentum));
        if (!(k->momenta[leg][0] > 0))
            fail_event(reader, k->event, "the energy of particle %d is not positive",
                       legs->entries[leg] + 1);
        double error = shell_error(k, leg);
        if (rule == AMPLANE_SAMPLE_OFF_SHELL_REFUSE && error > eight_digits)
            fail_event(reader, k->event,
                       "particle %d has a mass of %.8g GeV, and the model's is %.8g GeV",
                       legs->entries[leg] + 1, mass_of(k->momenta[leg]), k->channel->masses[leg]);
        worst = fmax(worst, error);
    }
    double lost = imbalance(k);
    if (!(lost <= six_digits))
        fail_event(reader, k->event, "momentum is not conserved, by %.2g of the energy", lost);
    return rule == AMPLANE_SAMPLE_OFF_SHELL_PROJECT && fmax(worst, lost) > ten_digits;
}

static void put_at_rest(Momentum p) {
    p[1] = p[2] = p[3] = 0;
}

/* In the partonic frame. A leg that is alone on its side sets the energy. */
static void project(const Kinematics *k, double energy) {
    const double *masses = k->channel->masses;
    const int firsts[] = {0, k->initial}, counts[] = {k->initial, k->count - k->initial};
    for (int side = 2; side-- > 0;)
        if (counts[side] == 1)
            energy = masses[firsts[side]];
    for (int side = 0; side < 2; side++) {
        Momentum *momenta = k->momenta + firsts[side];
        if (counts[side] == 1) {
            momenta[0][0] = energy;
            put_at_rest(momenta[0]);
            continue;
        }
        Momentum sum;
        add_up(counts[side], momenta, sum);
        put_at_rest(sum);
        balance(counts[side], momenta, sum);
        if (!scale_onto_shell(counts[side], momenta, masses + firsts[side], energy))
            fail_with(event_fault(&k->sample->reader, k->event, AMPLANE_REMEDY_PARAMETERS),
                      "%.8g GeV are too little for the model's masses", energy);
    }
}

static void count_projection(const Kinematics *k, Preparation *preparation) {
    preparation->projected_count++;
    for (int leg = 0; leg < k->count; leg++) {
        double from = fabs(k->motions[k->channel->legs.entries[leg]].mass);
        double to = k->channel->masses[leg];
        if (fabs(to - from) >
            fabs(preparation->largest_shift.to - preparation->largest_shift.from)) {
            preparation->largest_shift.pdg = k->channel->legs.pdg[leg];
            preparation->largest_shift.from = from;
            preparation->largest_shift.to = to;
        }
    }
}

static void boost_to_legs(const Kinematics *k, IntArray numbers) {
    const int8_t *order = k->channel->routes[0].order;
    Momentum frame = {0};
    FOR_EACH (number, numbers) {
        if (*number < 1 || *number > k->count)
            fail_event(&k->sample->reader, k->event, "it has no leg %d for the run card's me_frame",
                       *number);
        for (int mu = 0; mu < 4; mu++)
            frame[mu] += k->momenta[order[*number - 1]][mu];
    }
    if (!(mass_of(frame) > 1e-6 * frame[0]))
        fail_event(&k->sample->reader, k->event, "the run card's me_frame is no rest frame");
    boost_to_rest(frame, k->count, k->momenta);
    if (numbers.count == 1)
        put_at_rest(k->momenta[order[numbers.items[0] - 1]]);
}

void prepare_momenta(Sample *sample, Preparation *preparation, const Event *event,
                     const Channel *channel, Momentum *momenta) {
    const Kinematics k = {
        .sample = sample,
        .event = event,
        .channel = channel,
        .motions = sample->reader.block.motions.items + event->first_entry,
        .count = channel->legs.count,
        .initial = channel->legs.initial_count,
        .momenta = momenta,
    };
    bool is_projected = take_momenta(&k);
    Momentum total;
    add_up(k.initial, momenta, total);
    if (!(mass_of(total) > 0))
        fail_event(&sample->reader, event, "its incoming particles have no rest frame");

    if (is_projected || !preparation->is_in_lab) {
        boost_to_rest(total, k.count, momenta);
        /* Rounding must not give a direction, and so a helicity axis, to a leg at rest. */
        if (k.initial == 1 || k.count == 3)
            put_at_rest(momenta[k.initial == 1 ? 0 : 2]);
    }
    if (is_projected) {
        project(&k, mass_of(total));
        count_projection(&k, preparation);
        if (preparation->is_in_lab)
            boost_from_rest(total, k.count, momenta);
    }
    if (!preparation->is_in_lab && preparation->frame_legs.count > 0)
        boost_to_legs(&k, preparation->frame_legs);

    /* A boost magnifies rounding, up to where the library would refuse the event. */
    if (imbalance(&k) > 10 * ten_digits) {
        add_up(k.initial, momenta, total);
        balance(k.count - k.initial, momenta + k.initial, total);
    }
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
