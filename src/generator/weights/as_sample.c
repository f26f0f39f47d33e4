#include "generator/weights/as_sample.h"

#include "generator/weights/weights.h"
#include "kinematics/rambo.h"

#include <amplane/widths.h>
#include <string.h>

void describe_as_sample(Sample *sample, const Generation *generation) {
    const RunCard *card = generation->card;
    sample->options = (amplane_sample_options){
        .may_use_gpu = generation->options.may_use_gpu,
        .context = generation->options.context,
        .on_notice = generation->options.on_notice,
        .polynomial = *generation->polynomial ? generation->polynomial : NULL};
    sample->engine.size = sizeof sample->engine;
    amplane_process_options(generation->process, &sample->engine, NULL);
    sample->engine.backend = generation->engine.backend;
    sample->engine.bwcutoff = card->bwcutoff;
    sample->reader = (Reader){.arena = &sample->arena, .input.name = "the generator"};
    sample->most_events = WEIGHTS_BLOCK;

    sample->process = sample->banner.commands = generation->commands;
    sample->banner.maxjetflavor = card->maxjetflavor;
    sample->banner.mue_over_ref = card->mue_over_ref;
    sample->banner.mue_ref_fixed = card->mue_ref_fixed;
    sample->banner.fixed_extra_scale = card->fixed_extra_scale;
    for (int beam = 0; beam < 2; beam++)
        sample->banner.polarisations[beam] = card->polbeam[beam] / 100;
    for (int leg = 0; card->me_frame >> leg; leg++)
        if (card->me_frame >> leg & 1)
            APPEND(&sample->arena, sample->banner.frame_legs, leg + 1);

    sample->model = sample_copy_model(sample, generation->model);
    if (amplane_model_freeze_widths(sample->model, &sample->error)) /* a banner has numbers */
        rethrow(&sample->error);
    sample->options.widths = amplane_model_width_scheme(sample->model) == AMPLANE_WIDTHS_FIXED
                                 ? AMPLANE_SAMPLE_WIDTHS_FIXED
                                 : AMPLANE_SAMPLE_WIDTHS_COMPLEX_MASS;
    sample->model_name = amplane_model_name(sample->model);
    if (generation->pdf.alpha_s_mz > 0)
        amplane_model_set(sample->model, "aS", generation->pdf.alpha_s_mz, NULL);
}

static void add_line(Sample *sample, Entry entry, const Momentum p, double spin) {
    APPEND(&sample->arena, sample->reader.block.entries, entry);
    APPEND(&sample->arena, sample->reader.block.motions,
           (Motion){{p[0], p[1], p[2], p[3]}, mass_of(p), .spin = spin});
}

/* Its mother is the last of the first `count` resonances that holds `set`, or else the beams. */
static Entry final_entry(const Record *record, int initial_legs, Entry entry, unsigned set,
                         int count) {
    while (count > 0 && !(record->resonance_legs[count - 1] & set))
        count--;
    entry.mothers[0] = count ? initial_legs + count : 1;
    entry.mothers[1] = count ? initial_legs + count : 2 * (initial_legs - 1);
    return entry;
}

static void add_record(Sample *sample, const Record *record, int initial_legs) {
    Block *block = &sample->reader.block;
    Event event = {.number = ++sample->reader.event_count,
                   .process_id = record->label,
                   .scale = record->factorisation_scale,
                   .alpha_s = record->alpha_s,
                   .first_entry = block->entries.count};
    for (int leg = 0; leg < initial_legs; leg++)
        add_line(sample, (Entry){record->pdg[leg], INCOMING, {0, 0}}, record->momenta[leg],
                 record->helicities[leg]);
    int count = 0;
    for (; count < AMPLANE_MAX_RESONANCES && record->resonance_pdg[count]; count++) {
        const unsigned set = record->resonance_legs[count];
        const Entry entry = {record->resonance_pdg[count], RESONANCE, {0, 0}};
        Momentum sum;
        add_up_set(set, (Momentum *)record->momenta, sum);
        add_line(sample, final_entry(record, initial_legs, entry, set, count), sum, 0);
    }
    for (int leg = initial_legs; leg < KINEMATICS_MAX_LEGS && record->pdg[leg]; leg++) {
        const Entry entry = {record->pdg[leg], OUTGOING, {0, 0}};
        add_line(sample, final_entry(record, initial_legs, entry, 1u << leg, count),
                 record->momenta[leg], record->helicities[leg]);
    }
    event.entry_count = block->entries.count - event.first_entry;
    APPEND(&sample->arena, block->events, event);
}

static void empty_block(Block *block) {
    block->events.count = block->entries.count = block->motions.count = 0;
}

void fill_with_records(Sample *sample, const Record *const *records, size_t count,
                       int initial_legs) {
    empty_block(&sample->reader.block);
    for (size_t k = 0; k < count; k++)
        add_record(sample, records[k], initial_legs);
}

/* Larger resonances come first. */
static void add_required(Record *record, const Outline *outline) {
    int count = 0;
    for (int size = outline->subprocess.legs; size > 1; size--)
        FOR_EACH (line, outline->propagators)
            if (line->is_required && __builtin_popcount(line->legs) == size &&
                count < AMPLANE_MAX_RESONANCES) {
                record->resonance_pdg[count] = line->pdg;
                record->resonance_legs[count++] = line->legs;
            }
}

/* False if the subprocess has no events. */
static bool make_probe(Record *record, const Outline *outline) {
    const amplane_subprocess *subprocess = &outline->subprocess;
    const size_t legs = (size_t)subprocess->legs;
    const int lone = subprocess->initial_legs == 1 ? 0 : legs == 3 ? 2 : -1;
    double others = 0;
    for (int leg = 0; leg < subprocess->legs; leg++)
        others += leg == lone ? 0 : fabs(subprocess->masses[leg]);
    const double energy = lone < 0 ? 2 * others + 200 : fabs(subprocess->masses[lone]);
    if (subprocess->flow_count == 0 || energy <= others)
        return false;
    rambo_generate(&(Random){1}, outline_kinematics(outline), energy, record->momenta);
    memcpy(record->pdg, subprocess->pdg, legs * sizeof *record->pdg);
    memcpy(record->helicities, subprocess->helicities, legs);
    add_required(record, outline);
    return true;
}

bool fill_with_probes(Sample *sample, const Generation *generation, size_t *next, size_t capacity) {
    Block *block = &sample->reader.block;
    empty_block(block);
    for (; *next < amplane_process_subprocess_count(generation->process) &&
           block->events.count < capacity;
         ++*next) {
        const Outline outline =
            outline_of(&sample->scratch, generation->model, generation->process, *next);
        Record record = {.label = sample->process.lines.items[outline.subprocess.label].label,
                         .alpha_s = 0.118};
        if (make_probe(&record, &outline))
            add_record(sample, &record, outline.subprocess.initial_legs);
    }
    return block->events.count > 0;
}
