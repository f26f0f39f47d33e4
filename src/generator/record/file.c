/* Fields have one blank between them and zero is "0": compressing the file takes longer than
 * writing it, and goes by its length. */
#include "generator/record/file.h"

#include "generator/record/junctions.h"
#include "support/mix.h"

#include <string.h>

enum { MOMENTUM_DIGITS = 11, OTHER_DIGITS = 8 };

#define HBAR_C 1.973269804e-13 /* GeV mm */

/* --- Fields. Each has a blank before it, and returns its end. --- */

static char *put_text(char *at, const char *text) {
    return mempcpy(at, text, strlen(text));
}

static char *put_integer(char *at, int32_t value) {
    uint32_t size = value < 0 ? -(uint32_t)value : (uint32_t)value;
    *at++ = ' ';
    *at = '-';
    at += value < 0;
    for (uint32_t rest = size; rest > 9; rest /= 10)
        at++;
    char *end = at + 1;
    do
        *at-- = (char)('0' + size % 10);
    while (size /= 10);
    return end;
}

static char *put_real(char *at, double value, int digits) {
    *at++ = ' ';
    return value == 0 ? put_text(at, "0") : decimal_write(at, value, digits);
}

static void spell(Spelt *spelt, double value, int digits) {
    spelt->value = value;
    spelt->length = (size_t)(put_real(spelt->text, value, digits) - spelt->text);
}

static char *put_spelt(char *at, const Spelt *spelt) {
    memcpy(at, spelt->text, sizeof spelt->text);
    return at + spelt->length;
}

static const KnownParticle *particle_of_code(EventFormat *format, int32_t pdg) {
    KnownParticle *slot = &format->particles[(uint32_t)pdg % REMEMBERED_MASSES];
    if (slot->pdg != pdg) {
        amplane_particle particle = {.size = sizeof particle};
        amplane_model_find_particle(format->model, pdg, &particle, NULL);
        slot->pdg = pdg;
        slot->colour = particle.colour;
        slot->decay_length = particle.width == 0 ? 0 : HBAR_C / fabs(particle.width);
        spell(&slot->mass, fabs(particle.mass), MOMENTUM_DIGITS);
    }
    return slot;
}

/* --- Events --- */

/* A record, with its counts. */
typedef struct {
    uint64_t order;
    int legs, initial_legs, resonances;
    const int32_t *pdg, *resonance_pdg;
    const double (*momenta)[4];
    const int8_t *helicities;
    const uint32_t *resonance_legs;
    EventColours colours;
} EventRow;

static EventRow row_of(EventFormat *format, const Record *record) {
    EventRow row = {.order = record->order,
                    .initial_legs = format->initial_legs,
                    .pdg = record->pdg,
                    .resonance_pdg = record->resonance_pdg,
                    .momenta = record->momenta,
                    .helicities = record->helicities,
                    .resonance_legs = record->resonance_legs};
    while (row.legs < KINEMATICS_MAX_LEGS && row.pdg[row.legs])
        row.legs++;
    while (row.resonances < AMPLANE_MAX_RESONANCES && row.resonance_pdg[row.resonances])
        row.resonances++;
    row.colours = (EventColours){row.legs, row.initial_legs, row.resonances,
                                 .resonance_legs = row.resonance_legs};
    memcpy(row.colours.leg_tags, record->colour_tags, sizeof record->colour_tags);
    for (int k = 0; k < row.resonances; k++)
        row.colours.resonance_colours[k] = particle_of_code(format, row.resonance_pdg[k])->colour;
    event_colours_complete(&row.colours);
    return row;
}

/* The last of the first `count` resonances that holds `set`, or else the initial legs. */
static char *put_mothers(char *at, const EventRow *row, unsigned set, int count) {
    while (count > 0 && !(row->resonance_legs[count - 1] & set))
        count--;
    if (count == 0)
        return put_text(at, row->initial_legs == 2 ? " 1 2" : " 1 0");
    return put_integer(put_integer(at, row->initial_legs + count), row->initial_legs + count);
}

static char *put_motion(char *at, const int32_t tags[2], const Momentum p) {
    at = put_integer(put_integer(at, tags[0]), tags[1]);
    for (int mu = 1; mu <= 4; mu++)
        at = put_real(at, p[mu % 4], MOMENTUM_DIGITS);
    return at;
}

/* The proper lifetime in mm / c. The legs have the first places, and the resonances the next. */
static char *put_lifetime(char *at, EventFormat *format, const EventRow *row, int32_t pdg,
                          int place) {
    if (format->time_of_flight < 0 || place < row->initial_legs)
        return put_text(at, " 0");
    uint64_t bits = mix(~row->order, (uint64_t)place);
    double length =
        -log((double)((bits >> 11) + 1) * 0x1p-53) * particle_of_code(format, pdg)->decay_length;
    return put_real(at, length > format->time_of_flight ? length : 0, OTHER_DIGITS);
}

static char *put_leg(char *at, EventFormat *format, const EventRow *row, int leg) {
    at = put_integer(at, row->pdg[leg]);
    at = leg < row->initial_legs ? put_text(at, " -1 0 0")
                                 : put_mothers(put_text(at, " 1"), row, 1u << leg, row->resonances);
    at = put_motion(at, row->colours.leg_tags[leg], row->momenta[leg]);
    at = put_spelt(at, &particle_of_code(format, row->pdg[leg])->mass);
    at = put_lifetime(at, format, row, row->pdg[leg], leg);
    return put_text(put_integer(at, row->helicities[leg]), "\n");
}

static char *put_resonance(char *at, EventFormat *format, const EventRow *row, int number) {
    unsigned set = row->resonance_legs[number];
    Momentum sum;
    add_up_set(set, (Momentum *)row->momenta, sum);
    at = put_text(put_integer(at, row->resonance_pdg[number]), " 2");
    at = put_mothers(at, row, set, number);
    at = put_motion(at, row->colours.resonance_tags[number], sum);
    at = put_real(at, mass_of(sum), MOMENTUM_DIGITS);
    at = put_lifetime(at, format, row, row->resonance_pdg[number], row->legs + number);
    return put_text(at, " 0\n");
}

char *event_put(char *at, EventFormat *format, const Record *record) {
    EventRow row = row_of(format, record);
    double weight = record->weight * format->weight_factor;
    if (weight != format->weight.value)
        spell(&format->weight, weight, OTHER_DIGITS);
    at = put_integer(put_text(at, "<event>\n"), row.legs + row.resonances);
    at = put_spelt(put_integer(at, record->label), &format->weight);
    at = put_spelt(put_real(at, record->factorisation_scale, OTHER_DIGITS), &format->alpha_qed);
    at = put_text(put_real(at, record->alpha_s, OTHER_DIGITS), "\n");
    for (int leg = 0; leg < row.initial_legs; leg++)
        at = put_leg(at, format, &row, leg);
    for (int number = 0; number < row.resonances; number++)
        at = put_resonance(at, format, &row, number);
    for (int leg = row.initial_legs; leg < row.legs; leg++)
        at = put_leg(at, format, &row, leg);
    return at;
}

char *event_put_end(char *at) {
    return put_text(at, "</event>\n");
}

/* --- The file --- */

/* 0 if the model has none. */
static double value_of(const amplane_model *model, const char *name) {
    amplane_parameter parameter = {.size = sizeof parameter};
    amplane_model_find_parameter(model, name, &parameter, NULL);
    return parameter.real;
}

static double alpha_qed_of(const amplane_model *model) {
    double charge = value_of(model, "ee"), inverse = value_of(model, "aEWM1");
    return charge != 0    ? charge * charge / (4 * M_PI)
           : inverse != 0 ? 1 / inverse
                          : value_of(model, "aEW");
}

static void write_text(Output *output, const char *text) {
    output_write(output, text, strlen(text));
}

EventFormat event_format(const amplane_model *model, int initial_legs, double weight_factor) {
    EventFormat format = {model, initial_legs, .weight_factor = weight_factor,
                          .time_of_flight = -1};
    spell(&format.weight, 0, OTHER_DIGITS);
    spell(&format.alpha_qed, alpha_qed_of(model), OTHER_DIGITS);
    return format;
}

void event_file_begin(Output *output, const RunRecord *run) {
    write_text(output, header_text(output->arena, run));
}

void event_file_commit(Output *output) {
    write_text(output, "</LesHouchesEvents>\n");
    output_commit(output);
}
