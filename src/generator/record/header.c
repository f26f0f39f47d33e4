#include "generator/record/header.h"

#include "text/escape.h"
#include "text/text.h"

#include <amplane/widths.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double weight_factor(const RunRecord *run) {
    const amplane_generator_result *result = run->result;
    if (run->event_norm == NORM_SUM && result->wanted_events > 0)
        return 1 / (double)result->wanted_events;
    return run->event_norm == NORM_UNITY && result->event_weight > 0 ? 1 / result->event_weight : 1;
}

static bool is_standard(int32_t pdg) {
    return pdg <= 6 || (pdg >= 11 && pdg <= 16) || (pdg >= 21 && pdg <= 25);
}

/* Declares new particles to a shower (arXiv:0712.3311), unless the card does. */
static const char *quantum_numbers(Arena *arena, const amplane_model *model, const char *card) {
    IntArray declared = {0};
    for (char *rest = text_lower(arena, card), *line; (line = strsep(&rest, "\n"));) {
        int pdg;
        if (sscanf(line, " block qnumbers %9d", &pdg) == 1)
            APPEND(arena, declared, abs(pdg));
    }
    Text text = {0};
    text_format(arena, &text, "\n");
    for (size_t index = 0; index < amplane_model_particle_count(model); index++) {
        amplane_particle particle = {.size = sizeof particle};
        amplane_model_particle(model, index, &particle, NULL);
        if (is_standard(particle.pdg) || position_in(declared, particle.pdg) >= 0)
            continue;
        bool has_antiparticle = strcmp(particle.name, particle.antiname) != 0;
        text_format(arena, &text,
                    "Block QNUMBERS %d # %s %s\n"
                    "  1 %g # three times the charge\n"
                    "  2 %d # 2s + 1\n"
                    "  3 %d # colour\n"
                    "  4 %d # 1 if the antiparticle differs\n",
                    particle.pdg, particle.name, has_antiparticle ? particle.antiname : "",
                    3 * particle.charge, particle.spin, particle.colour, has_antiparticle);
    }
    return text.items;
}

const char *slha_element(Arena *arena, const amplane_model *model) {
    const size_t size = amplane_model_write_card(model, NULL, 0) + 1;
    char *card = NEW(arena, char, size);
    amplane_model_write_card(model, card, size);
    return arena_format(arena, "<slha>\n%s%s</slha>\n", xml_escaped(arena, card),
                        xml_escaped(arena, quantum_numbers(arena, model, card)));
}

typedef struct {
    Arena *arena;
    amplane_model *model;
    const char *text;
} CardWriting;

static void write_card(void *context) {
    CardWriting *card = context;
    card->text = slha_element(card->arena, card->model);
}

static const char *parameter_card(Arena *arena, const RunRecord *run) {
    CardWriting card = {.arena = arena};
    amplane_error error;
    if (amplane_model_copy(run->model, &card.model, &error))
        rethrow(&error);
    amplane_model_freeze_widths(card.model, NULL); /* at the values that the events have */
    if (run->alpha_s_mz > 0)
        amplane_model_set(card.model, "aS", run->alpha_s_mz, NULL); /* a model may have none */
    amplane_status status = attempt(write_card, &card, &error);
    amplane_model_free(card.model);
    if (status != AMPLANE_OK)
        rethrow(&error);
    return card.text;
}

static void add_card(Arena *arena, Text *text, const char *element, const char *card) {
    text_format(arena, text, "%s", card_element(arena, element, card));
}

static void add_banner(Arena *arena, Text *text, const RunRecord *run) {
    const amplane_generator_result *result = run->result;
    text_format(arena, text, "<header>\n<Amplane>\nversion %s\nseed %" PRIu64 "\n</Amplane>\n",
                amplane_version(), result->seed);
    add_card(arena, text, "MG5ProcCard",
             arena_format(arena, "%sset zerowidth_tchannel %s\nimport model %s\n%s",
                          amplane_model_width_scheme(run->model) == AMPLANE_WIDTHS_COMPLEX_MASS
                              ? "set complex_mass_scheme True\n"
                              : "",
                          run->keeps_tchannel_widths ? "False" : "True", run->model_name,
                          run->process));
    add_card(arena, text, "MGRunCard", run->run_card);
    text_format(arena, text, "%s", parameter_card(arena, run));
    text_format(arena, text,
                "<MGGenerationInfo>\n"
                "#  Number of Events        : %" PRIu64 "\n"
                "#  Integrated weight (%s)  : %.7e\n"
                "</MGGenerationInfo>\n%s</header>\n",
                result->wanted_events, result->is_width ? "GeV" : "pb", result->cross_section,
                run->weights ? run->weights : "");
}

static void add_init(Arena *arena, Text *text, const RunRecord *run) {
    const amplane_generator_result *result = run->result;
    text_format(arena, text, "<init>\n%d %d %.10e %.10e 0 0 %d %d %d %zu\n", run->beam_pdg[0],
                run->beam_pdg[1], run->beam_energy[0], run->beam_energy[1], run->pdf_id[0],
                run->pdf_id[1], run->event_norm == NORM_AVERAGE ? -4 : -3, result->line_count);
    for (size_t k = 0; k < result->line_count; k++)
        text_format(arena, text, "%.7e %.7e %.7e %d\n", result->lines[k].cross_section,
                    result->lines[k].error, result->event_weight * weight_factor(run),
                    result->lines[k].label);
    text_format(arena, text, "<generator name=\"Amplane\" version=\"%s\"></generator>\n</init>\n",
                amplane_version());
}

const char *header_text(Arena *arena, const RunRecord *run) {
    if (strpbrk(run->model_name, "\r\n"))
        fail(AMPLANE_ERROR_INPUT, "a banner cannot name a model whose path has a line break");
    Text text = {0};
    text_format(arena, &text, "<LesHouchesEvents version=\"3.0\">\n");
    add_banner(arena, &text, run);
    add_init(arena, &text, run);
    return text.items;
}
