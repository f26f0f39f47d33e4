#include "plan/compile.h"

#include "plan/helicities.h"
#include "plan/observables.h"
#include "plan/schedule.h"

#include <math.h>
#include <string.h>

_Static_assert((int)PROGRAM_MAX_LEGS == (int)MAX_LEGS, "one limit on legs");

typedef struct {
    Arena *arena;
    Code code;
    Recipe recipe;
    Observables observables;
    Schedule schedule;
    Compiled *compiled;
    char *block; /* null while only sizes are added up */
    size_t used;
} Writer;

static uint32_t slot_of(const Writer *w, Ref ref) {
    return (uint32_t)(w->schedule.places[ref.buffer] + ref.offset);
}

static void *reserve(Writer *w, size_t count, size_t size) {
    size_t start = w->used;
    w->used += (count * size + 15) & ~(size_t)15;
    return w->block ? w->block + start : NULL;
}

static uint32_t mass_index(Writer *w, MassPair pair) {
    Compiled *compiled = w->compiled;
    size_t at = 0;
    while (at < compiled->masses.count &&
           memcmp(&compiled->masses.items[at], &pair, sizeof pair) != 0)
        at++;
    if (at == compiled->masses.count)
        APPEND(w->arena, compiled->masses, pair);
    return (uint32_t)(NUMBER_CONSTANTS + w->code.constants.count + 2 * at);
}

static void write_sources(Writer *w, Program *program) {
    Source *sources = reserve(w, w->code.sources.count, sizeof *sources);
    program->sources = sources;
    program->source_count = 0;
    for (SourceKind kind = SOURCE_SCALAR; sources && kind <= SOURCE_GS; kind++)
        FOR_EACH (source, w->code.sources)
            if (source->kind == kind && w->schedule.places[source->out.buffer] >= 0)
                sources[program->source_count++] =
                    (Source){kind, source->legs, slot_of(w, source->out),
                             mass_index(w, (MassPair){source->mass, source->width})};
}

static void write_item(const Writer *w, const CodeItem *from, Item *item, Term *terms,
                       size_t first) {
    *item = (Item){slot_of(w, from->out) << 8 | from->kind,
                   slot_of(w, from->scale) << 8 | from->flags,
                   (uint32_t)first,
                   from->term_count,
                   from->width,
                   from->stride};
    for (size_t k = 0; k < from->term_count; k++) {
        const CodeTerm *term = &w->code.terms.items[from->first_term + k];
        int next = k + 1 < from->term_count ? term[1].op : 0;
        int op = (term->op & TERM_OP) | ((term->op ^ next) & TERM_NEGATIVE ? TERM_NEGATE : 0);
        terms[first + k * (size_t)w->recipe.term_stride] =
            (Term){slot_of(w, term->x) << 8 | (uint32_t)op, slot_of(w, term->y)};
    }
}

/* The terms of `term_stride` neighbouring items are interleaved, for the threads of one warp. */
static void write_items(Writer *w, Program *program) {
    const Schedule *schedule = &w->schedule;
    size_t stride = (size_t)w->recipe.term_stride, first = 0, at = 0;
    uint32_t *level_ends = reserve(w, schedule->level_ends.count, sizeof *level_ends);
    Item *items = reserve(w, schedule->order.count, sizeof *items);
    Term *terms = reserve(w, 0, sizeof *terms);
    program->operations = 0;
    for (size_t level = 0; level < schedule->level_ends.count; level++) {
        size_t end = (size_t)schedule->level_ends.items[level];
        while (at < end) {
            size_t longest = 0;
            for (size_t k = 0; k < stride && at < end; k++, at++) {
                const CodeItem *item = &w->code.items.items[schedule->order.items[at]];
                longest = item->term_count > longest ? item->term_count : longest;
                program->operations += item_operations(&w->code, item);
                if (items)
                    write_item(w, item, &items[at], terms, first + k);
            }
            first += longest * stride;
        }
        if (level_ends)
            level_ends[level] = (uint32_t)end;
    }
    reserve(w, first + stride, sizeof *terms); /* a kernel may fetch one term ahead */
    program->level_ends = level_ends;
    program->items = items;
    program->terms = terms;
    program->level_count = (uint32_t)schedule->level_ends.count;
    program->item_count = (uint32_t)at;
    program->term_count = (uint32_t)first;
    program->term_stride = (uint32_t)stride;
}

static void write_matrices(Writer *w, Program *program) {
    size_t count = w->code.matrices.count;
    void *matrices = reserve(w, count, w->recipe.is_single ? sizeof(float) : sizeof(double));
    for (size_t k = 0; matrices && k < count; k++)
        if (w->recipe.is_single)
            ((float *)matrices)[k] = (float)w->code.matrices.items[k];
        else
            ((double *)matrices)[k] = w->code.matrices.items[k];
    program->matrices = matrices;
}

static const uint32_t *write_slots(Writer *w, const Ref *refs, size_t count, unsigned if_wanted) {
    count = w->recipe.wanted & if_wanted ? count : 0;
    uint32_t *slots = reserve(w, count, sizeof *slots);
    for (size_t k = 0; slots && k < count; k++)
        slots[k] = slot_of(w, refs[k]);
    return slots;
}

static void write_helicities(Writer *w, const Plan *plan, Program *program) {
    HelicityRow *rows = reserve(w, program->helicity_count, sizeof *rows);
    for (uint32_t row = 0; rows && row < program->helicity_count; row++) {
        int8_t helicities[MAX_LEGS];
        helicities_of_row(plan, (int)row, helicities);
        for (int leg = 0; leg < plan->leg_count; leg++)
            rows[row].states |= UINT64_C(1) << (3 * leg + helicities[leg] + 1);
        rows[row].slot = slot_of(w, w->observables.helicities[row]);
    }
    program->helicities = rows;
}

/* A line starts at an outgoing colour or an incoming anticolour. */
static void write_colour_tags(Writer *w, const Plan *plan, Program *program) {
    size_t legs = (size_t)plan->leg_count;
    int32_t *tags = reserve(w, program->flow_count * legs * 2, sizeof *tags);
    program->colour_tags = tags;
    for (uint32_t flow = 0; tags && flow < program->flow_count; flow++, tags += legs * 2) {
        int32_t tag = 501;
        for (int start = 0; start < plan->leg_count; start++) {
            int end = plan->colour.flows[flow].next[start];
            if (end != NO_LINK) {
                tags[2 * start + (start < plan->initial_count)] = tag;
                tags[2 * end + (end >= plan->initial_count)] = tag++;
            }
        }
    }
}

static void write_block(Writer *w, const Plan *plan, Program *program) {
    w->used = 0;
    write_sources(w, program);
    write_items(w, program);
    write_matrices(w, program);
    write_helicities(w, plan, program);
    write_colour_tags(w, plan, program);
    program->flow_slots = write_slots(w, w->observables.flows, program->flow_count, WANT_FLOWS);
    program->amplitude_slots =
        write_slots(w, w->observables.amplitudes,
                    (size_t)program->helicity_count * program->flow_count, WANT_AMPLITUDES);
}

static void keep_results(Code *code, Ref *refs, size_t count) {
    for (size_t k = 0; k < count; k++) {
        refs[k] = refs[k].buffer ? refs[k] : code_zeros(code);
        APPEND(code->arena, code->results, refs[k]);
    }
}

Compiled *compile(Arena *arena, Arena *scratch, const Plan *plan, Recipe recipe) {
    Writer w = {arena, code_create(scratch, recipe), recipe, .compiled = NEW(arena, Compiled, 1)};
    Code *code = &w.code;
    Observables *results = &w.observables;
    size_t rows = (size_t)helicity_count(plan), flows = (size_t)plan->colour.flow_count;
    int reals_per_double = recipe.is_single ? 2 : 1;
    Ref momenta = code_buffer(code, 4 * plan->leg_count * reals_per_double);
    Ref state = code_buffer(code, EVENT_STATE_SIZE * reals_per_double);

    *results = observables_build(code, plan, recipe);
    keep_results(code, &state, 1);
    keep_results(code, &results->sum, 1);
    keep_results(code, &results->magnitude, recipe.is_single);
    keep_results(code, results->helicities, recipe.wanted & WANT_HELICITIES ? rows : 0);
    keep_results(code, results->flows, recipe.wanted & WANT_FLOWS ? flows : 0);
    keep_results(code, results->amplitudes, recipe.wanted & WANT_AMPLITUDES ? rows * flows : 0);
    w.schedule = schedule_build(code, momenta, recipe);

    Compiled *compiled = w.compiled;
    *compiled = (Compiled){.program = {.helicity_count = (uint32_t)rows,
                                       .flow_count = (uint32_t)flows,
                                       .leg_count = (uint32_t)plan->leg_count,
                                       .initial_count = (uint32_t)plan->initial_count,
                                       .scratch_size = (uint32_t)w.schedule.scratch_size,
                                       .constant_count = (uint32_t)code->constants.count,
                                       .momenta_slot = slot_of(&w, momenta),
                                       .state_slot = slot_of(&w, state),
                                       .sum_slot = slot_of(&w, results->sum),
                                       .magnitude_slot = slot_of(&w, results->magnitude),
                                       .gs_power = plan->common.gs_power},
                           .plan = plan,
                           .unit = results->unit,
                           .contributes = COPY(arena, results->contributes, rows),
                           .constants = COPY(arena, code->constants.items, code->constants.count)};
    write_block(&w, plan, &compiled->program);
    w.block = arena_allocate(arena, w.used, 1);
    write_block(&w, plan, &compiled->program);
    compiled->program.block = w.block;
    compiled->program.block_bytes = w.used;
    return compiled;
}

size_t binding_size(const Compiled *compiled) {
    return NUMBER_CONSTANTS + compiled->program.constant_count + 2 * compiled->masses.count;
}

void binding_fill(const Compiled *compiled, const Point *point, double *numbers) {
    const Plan *plan = compiled->plan;
    double complex common = coefficient_value(&plan->graph.atoms, plan->common, point);
    numbers[NUMBER_NORMALISATION] = creal(common * conj(common)) * plan->average * compiled->unit;
    numbers[NUMBER_FACTOR_RE] = creal(common);
    numbers[NUMBER_FACTOR_IM] = cimag(common);
    numbers[NUMBER_ALPHA_S] = point_alpha_s(point);
    for (int leg = 0; leg < MAX_LEGS; leg++)
        numbers[NUMBER_LEG_MASSES + leg] =
            leg < plan->leg_count ? fabs(point_parameter(point, plan->legs[leg].mass)) : 0;

    numbers += NUMBER_CONSTANTS;
    for (uint32_t k = 0; k < compiled->program.constant_count; k++) {
        Constant constant = compiled->constants[k];
        double complex value = coefficient_value(&plan->graph.atoms, constant.value, point);
        *numbers++ = constant.is_imaginary_part ? cimag(value) : creal(value);
    }
    FOR_EACH (pair, compiled->masses) {
        double mass = point_parameter(point, pair->mass);
        *numbers++ = mass;
        *numbers++ = fabs(mass * point_parameter(point, pair->width));
    }
}
