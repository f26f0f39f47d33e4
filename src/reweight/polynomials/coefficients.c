#include "reweight/polynomials/coefficients.h"

#include <string.h>

enum { MOST_COEFFICIENTS = 1 << 21 };

size_t coefficients_most_rows(const Staging *staging, const Monomials *monomials) {
    const size_t rows = MOST_COEFFICIENTS / monomials->count;
    return rows < staging->capacity ? rows : staging->capacity;
}

static void make_room(Staging *staging, size_t count) {
    if (count <= staging->coefficient_room)
        return;
    staging->coefficient_room = 2 * count < MOST_COEFFICIENTS ? 2 * count : MOST_COEFFICIENTS;
    staging->coefficients = NEW(&staging->sample->arena, double, 2 * staging->coefficient_room);
}

/* --- Polarised beams. A polynomial takes no helicities, so each pair of them is a process. --- */

static const char *with_beam_states(Arena *arena, const char *legs, const int states[2]) {
    const char *arrow = strchr(legs, '>');
    const StringArray beams = split_words(arena, trimmed(arena, legs, arrow));
    if (beams.count != 2)
        fail(AMPLANE_ERROR_UNSUPPORTED, "polarised beams need two words before the '>' of '%s'",
             legs);
    Text text = {0};
    for (int slot = 0; slot < 2; slot++)
        text_format(arena, &text, "%.*s{%c} ", (int)strcspn(beams.items[slot], "{"),
                    beams.items[slot], "-0+"[states[slot] + 1]);
    text_format(arena, &text, "%s", arrow);
    return text.items;
}

static const amplane_process *polarised_process(Sample *sample, const Theory *theory, Planned *plan,
                                                const int states[2]) {
    const amplane_process **known = &plan->polarised[states[0] + 1][states[1] + 1];
    if (*known)
        return *known;
    Commands commands = commands_of_process(&sample->arena, &(Commands){0}, plan->text);
    FOR_EACH (line, commands.lines)
        line->legs = with_beam_states(&sample->arena, line->legs, states);
    amplane_options options = {.size = sizeof options};
    amplane_process_options(plan->source, &options, NULL);
    amplane_process **process = sample_new_processes(sample, 1);
    if (amplane_process_create(theory->model, commands_process(&sample->arena, &commands, true),
                               &options, process, &sample->error))
        rethrow_in(&sample->error, "%s, with polarised beams", theory->origin);
    return *known = *process;
}

static int32_t find_polarised(const amplane_process *process, const amplane_subprocess *whole) {
    amplane_subprocess part = {.size = sizeof part};
    for (size_t index = 0; index < amplane_process_subprocess_count(process); index++) {
        amplane_process_subprocess(process, index, &part, NULL);
        if (part.label == whole->label && part.pdg[0] == whole->pdg[0] &&
            part.pdg[1] == whole->pdg[1] &&
            strcmp(strchr(part.name, '>'), strchr(whole->name, '>')) == 0)
            return (int32_t)index;
    }
    fail(AMPLANE_ERROR_UNSUPPORTED, "'%s' has no polynomial for polarised beams", whole->name);
}

/* The share of these states of the first two slots in a row's average. */
static double share_of(const Staging *staging, const Group *group, const Row *row,
                       const int states[2]) {
    const Banner *banner = &staging->sample->banner;
    const Prepared *event = &staging->events[row->event];
    double share = 1;
    for (int slot = 0; slot < 2; slot++) {
        const int leg = (uint8_t)row->order[slot], state = states[slot];
        share *= (group->helicities[slot] >> (state + 3) & 1) /
                 (double)__builtin_popcount(group->helicities[slot]);
        share *= beam_share(banner->polarisations[beam_of(&event->channel->legs, leg)], state);
        if (banner->has_polarised_pdfs && event->helicities[leg] != AMPLANE_HELICITY_SUM)
            share *= event->helicities[leg] == state;
    }
    return share;
}

static void sum_over_beams(Staging *staging, const Theory *theory, const Group *group,
                           const Column *column, amplane_batch batch, size_t count) {
    double *sums = staging->coefficients;
    memset(sums, 0, group->rows.count * count * sizeof *sums);
    batch.polynomial = sums + staging->coefficient_room;
    for (int pair = 0; pair < 9; pair++) {
        const int states[2] = {pair / 3 - 1, pair % 3 - 1};
        bool has_share = false;
        for (size_t row = 0; row < group->rows.count; row++) {
            staging->shares[row] = share_of(staging, group, &group->rows.items[row], states);
            has_share |= staging->shares[row] != 0;
        }
        if (!has_share)
            continue;
        const amplane_process *process =
            polarised_process(staging->sample, theory, group->plan, states);
        batch.subprocess = find_polarised(process, &group->subprocess);
        staging_evaluate(staging, group, column, process, &batch);
        for (size_t row = 0; row < group->rows.count; row++)
            for (size_t k = row * count; k < (row + 1) * count; k++)
                sums[k] += staging->shares[row] * batch.polynomial[k];
    }
}

const double *coefficients_evaluate(Staging *staging, const Theory *theory, const Group *group,
                                    const Column *column, const Monomials *monomials) {
    make_room(staging, group->rows.count * monomials->count);
    staging_load(staging, group);
    const amplane_batch batch = {.size = sizeof batch,
                                 .subprocess = group->number,
                                 .alpha_s = staging_alpha_s(staging, group, column),
                                 .inputs = monomials->inputs.items,
                                 .input_count = (int32_t)monomials->inputs.count,
                                 .polynomial_degree = monomials->degree,
                                 .polynomial = staging->coefficients};
    if (group->subprocess.initial_legs == 2 && has_polarised_beams(&staging->sample->banner))
        sum_over_beams(staging, theory, group, column, batch, monomials->count);
    else
        staging_evaluate(staging, group, column, group->plan->source, &batch);
    return staging->coefficients;
}

void coefficients_add(Column *columns, Staging *staging, const Theory *theory, const Group *group) {
    const Monomials *monomials = columns->monomials;
    const size_t most = coefficients_most_rows(staging, monomials);
    for (size_t first = 0; first < group->rows.count; first += most) {
        const Group part = group_part(group, first, most);
        const double *next = coefficients_evaluate(staging, theory, &part, columns, monomials);
        FOR_EACH (row, part.rows)
            for (size_t term = 0; term < monomials->count; term++, next++)
                if (row->is_own)
                    columns[term].values[row->event] += *next / row->orders;
    }
}
