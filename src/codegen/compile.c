#include "codegen/compile.h"

#include "amplitude/helicities.h"
#include "codegen/observables.h"
#include "codegen/running.h"
#include "codegen/streams.h"

#include <math.h>
#include <string.h>

_Static_assert((int)PROGRAM_MAX_LEGS == (int)MAX_LEGS, "one limit on legs");

typedef ARRAY(Source) Sources;

typedef struct ProgramWriter {
    Arena *arena;
    Code code;
    Recipe recipe;
    Observables observables;
    Ref momenta, state;
    Schedule schedule;
    Sources sources;
    Streams streams;
    Compiled *compiled;
    char *block; /* null while only sizes are added up */
    size_t used;
} ProgramWriter;

static uint32_t slot_of(const ProgramWriter *w, Ref ref) {
    return (uint32_t)(w->schedule.places[ref.buffer] + ref.offset);
}

static void *reserve(ProgramWriter *w, size_t count, size_t size) {
    size_t start = w->used;
    w->used += (count * size + 15) & ~(size_t)15;
    return w->block ? w->block + start : NULL;
}

static uint32_t mass_index(ProgramWriter *w, MassPair pair) {
    Compiled *compiled = w->compiled;
    size_t at = 0;
    while (at < compiled->masses.count &&
           memcmp(&compiled->masses.items[at], &pair, sizeof pair) != 0)
        at++;
    if (at == compiled->masses.count)
        APPEND(w->arena, compiled->masses, pair);
    return (uint32_t)(NUMBER_CONSTANTS + w->code.constants.count +
                      SERIES_NUMBERS * compiled->running.count + 2 * at);
}

static void list_running(ProgramWriter *w) {
    FOR_EACH (source, w->code.sources)
        if (source->kind == SOURCE_RUNNING && position_in(w->compiled->running, source->mass) < 0)
            APPEND(w->arena, w->compiled->running, source->mass);
}

static uint32_t numbers_of(ProgramWriter *w, const CodeSource *source) {
    if (source->kind != SOURCE_RUNNING)
        return mass_index(w, (MassPair){source->mass, source->width});
    return (uint32_t)(NUMBER_CONSTANTS + w->code.constants.count +
                      SERIES_NUMBERS * (size_t)position_in(w->compiled->running, source->mass));
}

static Source source_of(ProgramWriter *w, const CodeSource *source) {
    uint32_t slot = slot_of(w, source->out);
    return (Source){(uint16_t)source->kind, (uint16_t)source->legs, slot,
                    source->kind == SOURCE_MOMENTUM ? slot : NO_SLOT, numbers_of(w, source)};
}

/* Gives a momentum to a source that adds up the same legs anyway. */
static bool share_momentum(Sources sources, Source momentum) {
    FOR_EACH (source, sources)
        if (source->legs == momentum.legs && source->momentum_out == NO_SLOT) {
            source->momentum_out = momentum.momentum_out;
            return true;
        }
    return false;
}

/* A warp runs the kinds of its sources one after the other, so each kind starts a new warp if the
 * team has enough. */
static Sources list_sources(ProgramWriter *w) {
    Sources needed = {0}, padded = {0};
    for (SourceKind kind = SOURCE_MASSLESS_SPINOR; kind <= SOURCE_MOMENTUM; kind++)
        FOR_EACH (source, w->code.sources)
            if (source->kind == kind && kind != SOURCE_FORM_FACTOR &&
                w->schedule.places[source->out.buffer] >= 0 &&
                !(kind == SOURCE_MOMENTUM && share_momentum(needed, source_of(w, source))))
                APPEND(w->code.arena, needed, source_of(w, source));
    size_t warp = (size_t)w->recipe.groups_per_warp, team = warp * (size_t)w->recipe.warps;
    size_t spare = (team - needed.count % team) % team;
    FOR_EACH (source, needed) {
        size_t gap = (warp - padded.count % warp) % warp;
        if (source != needed.items && source->kind != source[-1].kind && gap <= spare)
            for (spare -= gap; gap > 0; gap--)
                APPEND(w->code.arena, padded, (Source){SOURCE_MOMENTUM, .momentum_out = NO_SLOT});
        APPEND(w->code.arena, padded, *source);
    }
    w->compiled->program.source_count = (uint32_t)padded.count;
    FOR_EACH (source, w->code.sources)
        if (source->kind == SOURCE_FORM_FACTOR && w->schedule.places[source->out.buffer] >= 0)
            APPEND(w->code.arena, padded,
                   (Source){SOURCE_FORM_FACTOR, 0, slot_of(w, source->out), NO_SLOT,
                            (uint32_t)source->mass});
    return padded;
}

static void write_sources(ProgramWriter *w, Program *program) {
    Source *sources = reserve(w, w->sources.count, sizeof *sources);
    program->sources = sources;
    program->form_factor_count = (uint32_t)w->sources.count - program->source_count;
    for (size_t k = 0; sources && k < w->sources.count; k++)
        sources[k] = w->sources.items[k];
    FormulaStep *steps = reserve(w, w->code.formula_steps.count, sizeof *steps);
    program->formula_steps = steps;
    for (size_t k = 0; steps && k < w->code.formula_steps.count; k++)
        steps[k] = w->code.formula_steps.items[k];
}

static void write_steps(ProgramWriter *w, Program *program) {
    const Streams *streams = &w->streams;
    Step *steps = reserve(w, streams->step_count, sizeof *steps);
    uint32_t *offsets = reserve(w, w->code.offsets.count, sizeof *offsets);
    if (steps)
        streams_write(streams, steps);
    for (size_t k = 0; offsets && k < w->code.offsets.count; k++)
        offsets[k] = (uint32_t)(w->code.offsets.items[k] * w->recipe.slot_bytes);
    program->steps = steps;
    program->offsets = offsets;
}

static void write_matrices(ProgramWriter *w, Program *program) {
    size_t count = w->code.matrices.count;
    void *matrices = reserve(w, count, w->recipe.is_single ? sizeof(float) : sizeof(double));
    for (size_t k = 0; matrices && k < count; k++)
        if (w->recipe.is_single)
            ((float *)matrices)[k] = (float)w->code.matrices.items[k];
        else
            ((double *)matrices)[k] = w->code.matrices.items[k];
    program->matrices = matrices;
}

static const uint32_t *write_slots(ProgramWriter *w, const Ref *refs, size_t count) {
    uint32_t *slots = reserve(w, count, sizeof *slots);
    for (size_t k = 0; slots && k < count; k++)
        slots[k] = slot_of(w, refs[k]);
    return slots;
}

static void write_helicities(ProgramWriter *w, const Plan *plan, Program *program) {
    HelicityRow *rows = reserve(w, program->helicity_count, sizeof *rows);
    HelicityRow *live = reserve(w, program->live_row_count, sizeof *live);
    program->live_rows = live;
    for (uint32_t row = 0; rows && row < program->helicity_count; row++) {
        int8_t helicities[MAX_LEGS];
        helicities_of_row(plan, (int)row, helicities);
        for (int leg = 0; leg < plan->leg_count; leg++)
            rows[row].states |= (uint64_t)(helicities[leg] + LARGEST_HELICITY) << 4 * leg;
        rows[row].slot = slot_of(w, w->observables.helicities[row]);
        rows[row].row = row;
        if (program->live_row_count && w->observables.contributes[row])
            *live++ = rows[row];
    }
    program->helicities = rows;
}

static void write_colour_tags(ProgramWriter *w, const Plan *plan, Program *program) {
    size_t legs = (size_t)plan->leg_count;
    int32_t *tags = reserve(w, program->flow_count * legs * 2, sizeof *tags);
    program->colour_tags = tags;
    for (uint32_t flow = 0; tags && flow < program->flow_count; flow++, tags += legs * 2)
        flow_tags(&plan->colour.flows[flow], plan->initial_count, tags);
}

static void write_block(ProgramWriter *w, const Plan *plan, Program *program) {
    w->used = 0;
    write_sources(w, program);
    write_steps(w, program);
    write_matrices(w, program);
    write_helicities(w, plan, program);
    write_colour_tags(w, plan, program);
    unsigned wanted = w->recipe.wanted;
    size_t flows = program->flow_count, amplitudes = program->helicity_count * flows;
    program->flow_slots = write_slots(w, w->observables.flows, wanted & WANT_FLOWS ? flows : 0);
    program->amplitude_slots =
        write_slots(w, w->observables.amplitudes, wanted & WANT_AMPLITUDES ? amplitudes : 0);
    program->form_slots = write_slots(w, w->observables.forms, program->form_count);
}

static void keep_results(Code *code, Ref *refs, size_t count) {
    for (size_t k = 0; k < count; k++) {
        refs[k] = refs[k].buffer ? refs[k] : code_zeros(code);
        APPEND(code->arena, code->results, refs[k]);
    }
}

static void write_and_schedule(ProgramWriter *w, Arena *scratch, const Plan *plan) {
    Recipe recipe = w->recipe;
    Code *code = &w->code;
    *code = code_create(scratch, recipe);
    Observables *results = &w->observables;
    size_t rows = (size_t)helicity_count(plan), flows = (size_t)plan->colour.flow_count;
    int reals_per_double = recipe.is_single ? 2 : 1;
    w->momenta = code_buffer(code, 4 * plan->leg_count * reals_per_double);
    w->state = code_buffer(code, 2 * EVENT_STATE_SIZE * reals_per_double);

    *results = observables_build(code, plan);
    keep_results(code, &w->momenta, 1);
    keep_results(code, &w->state, 1);
    keep_results(code, &results->sum, 1);
    keep_results(code, &results->magnitude, recipe.is_single);
    keep_results(code, results->helicities, recipe.wanted & WANT_HELICITIES ? rows : 0);
    keep_results(code, results->flows, recipe.wanted & WANT_FLOWS ? flows : 0);
    keep_results(code, results->amplitudes, recipe.wanted & WANT_AMPLITUDES ? rows * flows : 0);
    keep_results(code, results->forms, recipe.forms ? (size_t)recipe.forms->count : 0);
    w->schedule = schedule_build(code);
}

Sketch *compile_sketch(Arena *scratch, const Plan *plan, Recipe recipe) {
    ProgramWriter *w = NEW(scratch, ProgramWriter, 1);
    w->recipe = recipe;
    write_and_schedule(w, scratch, plan);
    return w;
}

Footprint sketch_footprint(const Sketch *sketch) {
    return (Footprint){(size_t)sketch->schedule.scratch_size, sketch->observables.largest_pass,
                       sketch->observables.pass_count};
}

Effort sketch_effort(Sketch *sketch, int warps, int groups_per_warp) {
    sketch->code.recipe.warps = warps;
    sketch->code.recipe.groups_per_warp = groups_per_warp;
    return streams_build(&sketch->code, &sketch->schedule).effort;
}

Compiled *compile(Arena *arena, Arena *scratch, const Plan *plan, Recipe recipe) {
    ProgramWriter w = {arena, .recipe = recipe, .compiled = NEW(arena, Compiled, 1)};
    write_and_schedule(&w, scratch, plan);
    const Code *code = &w.code;
    const Observables *results = &w.observables;
    size_t rows = (size_t)helicity_count(plan), flows = (size_t)plan->colour.flow_count;
    w.streams = streams_build(code, &w.schedule);

    Compiled *compiled = w.compiled;
    *compiled =
        (Compiled){.program = {.helicity_count = (uint32_t)rows,
                               .flow_count = (uint32_t)flows,
                               .form_count = recipe.forms ? (uint32_t)recipe.forms->count : 0,
                               .leg_count = (uint32_t)plan->leg_count,
                               .initial_count = (uint32_t)plan->initial_count,
                               .scratch_size = (uint32_t)w.schedule.scratch_size,
                               .constant_count = (uint32_t)code->constants.count,
                               .momenta_slot = slot_of(&w, w.momenta),
                               .state_slot = slot_of(&w, w.state),
                               .sum_slot = slot_of(&w, results->sum),
                               .sum_count = (uint32_t)results->sum_count,
                               .magnitude_slot = slot_of(&w, results->magnitude),
                               .gs_power = plan->common.gs_power,
                               .step_count = (uint32_t)w.streams.step_count,
                               .level_count = (uint32_t)w.streams.effort.levels,
                               .step_stride = (uint32_t)recipe.groups_per_warp,
                               .row_bytes = (uint32_t)(results->row_size * recipe.slot_bytes),
                               .operations = w.streams.operations},
                   .plan = plan,
                   .unit = results->unit,
                   .contributes = COPY(arena, results->contributes, rows),
                   .constants = COPY(arena, code->constants.items, code->constants.count)};
    for (int leg = 0; leg < plan->leg_count; leg++)
        compiled->program.state_count += (plan->legs[leg].spin > 1) + (plan->legs[leg].spin > 3);
    for (size_t row = 0; (recipe.wanted & WANT_HELICITIES) && row < rows; row++)
        compiled->program.live_row_count += results->contributes[row];
    list_running(&w);
    w.sources = list_sources(&w);
    write_block(&w, plan, &compiled->program);
    w.block = arena_allocate(arena, w.used, 1);
    write_block(&w, plan, &compiled->program);
    compiled->program.block = w.block;
    compiled->program.block_bytes = w.used;
    return compiled;
}

size_t binding_size(const Compiled *compiled) {
    return NUMBER_CONSTANTS + compiled->program.constant_count +
           SERIES_NUMBERS * compiled->running.count + 2 * compiled->masses.count;
}

void binding_fill(Arena *scratch, const Compiled *compiled, const Point *point,
                  const Variation *variation, double *numbers) {
    const Plan *plan = compiled->plan;
    double complex common = coefficient_value(&plan->graph.atoms, plan->common, point, variation);
    numbers[NUMBER_NORMALISATION] = creal(common * conj(common)) * plan->average * compiled->unit;
    numbers[NUMBER_FACTOR_RE] = creal(common);
    numbers[NUMBER_FACTOR_IM] = cimag(common);
    numbers[NUMBER_ALPHA_S] = point_alpha_s(point);
    numbers[NUMBER_BWCUTOFF] = plan->options.bwcutoff;
    for (int leg = 0; leg < MAX_LEGS; leg++)
        numbers[NUMBER_LEG_MASSES + leg] =
            leg < plan->leg_count ? fabs(point_parameter(point, plan->legs[leg].mass)) : 0;

    numbers += NUMBER_CONSTANTS;
    for (uint32_t k = 0; k < compiled->program.constant_count; k++) {
        CodeConstant constant = compiled->constants[k];
        if (constant.node)
            constant.value = coefficient_scaled(plan->graph.nodes.items[constant.node].leaf.value,
                                                constant.value.number);
        double complex value =
            coefficient_value(&plan->graph.atoms, constant.value, point, variation);
        *numbers++ = constant.is_imaginary_part ? cimag(value) : creal(value);
    }
    running_fit(scratch, point, compiled->running, (RunningSeries *)numbers);
    numbers += SERIES_NUMBERS * compiled->running.count;
    FOR_EACH (pair, compiled->masses) {
        double mass = point_parameter(point, pair->mass);
        *numbers++ = mass;
        *numbers++ = fabs(mass * point_parameter(point, pair->width));
    }
}
