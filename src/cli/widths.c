/* amplane widths */
#include "cli/job.h"
#include "text/escape.h"

#include <stdlib.h>

/* GeV × mm */
static const double hbar_c = 1.973269804e-13;

typedef struct {
    amplane_particle particle;
    amplane_decays decays;
} DecayTable;

typedef ARRAY(DecayTable) DecayTables;

static void add_table(CliJob *job, DecayTables *tables, amplane_particle particle) {
    FOR_EACH (table, *tables)
        if (table->particle.pdg == particle.pdg)
            return;
    APPEND(&job->arena, *tables, (DecayTable){particle, {.size = sizeof(amplane_decays)}});
}

/* By name, by PDG code, or `all` for the massive ones without their antiparticles. */
static void add_named(CliJob *job, DecayTables *tables, const char *word) {
    bool is_found = is_word(word, "all");
    for (size_t index = 0; index < amplane_model_particle_count(job->model); index++) {
        amplane_particle particle = {.size = sizeof particle};
        job_check(job, amplane_model_particle(job->model, index, &particle, &job->error));
        if (is_word(word, "all")
                ? particle.pdg > 0 && particle.mass != 0
                : is_word(word, particle.name) ||
                      is_word(word, arena_format(&job->arena, "%d", particle.pdg))) {
            add_table(job, tables, particle);
            is_found = true;
        }
    }
    if (!is_found)
        fail(AMPLANE_ERROR_INPUT, "the model %s has no particle '%s'",
             amplane_model_name(job->model), word);
}

/* Returns false where the model fixes the width, which then stays out of the card. */
static bool make_auto(CliJob *job, int32_t pdg) {
    return amplane_model_set_auto(job->model, arena_format(&job->arena, "decay %d", abs(pdg)),
                                  (int32_t)job->request.bodies, NULL) == AMPLANE_OK;
}

static const char *products_of(CliJob *job, const amplane_decay_channel *channel) {
    Text text = {0};
    for (int k = 0; k < channel->bodies; k++) {
        amplane_particle product = {.size = sizeof product};
        job_check(job,
                  amplane_model_find_particle(job->model, channel->pdg[k], &product, &job->error));
        text_format(&job->arena, &text, "%s%s", k ? " " : "", product.name);
    }
    return text.items;
}

static void print_text(CliJob *job, DecayTables tables) {
    FOR_EACH (table, tables) {
        const amplane_decays *decays = &table->decays;
        printf("%s%s (%d), mass %.7g GeV: ", table == tables.items ? "" : "\n",
               table->particle.name, table->particle.pdg, table->particle.mass);
        if (decays->channel_count == 0) {
            puts("stable");
            continue;
        }
        printf("width %.6e GeV, c tau %.3g mm\n  %12s  %12s  products\n", decays->width,
               hbar_c / decays->width, "ratio", "width / GeV");
        for (size_t k = 0; k < decays->channel_count; k++)
            printf("  %.6e  %.6e  %s\n", decays->channels[k].width / decays->width,
                   decays->channels[k].width, products_of(job, &decays->channels[k]));
    }
}

static void print_json(CliJob *job, DecayTables tables) {
    enum { DIGITS = 17 };
    Arena *arena = &job->arena;
    printf("{\n  \"particles\": [");
    FOR_EACH (table, tables) {
        const amplane_decays *decays = &table->decays;
        printf("%s\n    {\"name\": %s, \"pdg\": %d, \"mass\": %s, \"width\": %s, \"alpha_s\": %s, "
               "\"channels\": [",
               table == tables.items ? "" : ",", json_string(arena, table->particle.name),
               table->particle.pdg, json_number(arena, table->particle.mass, DIGITS),
               json_number(arena, decays->width, DIGITS),
               json_number(arena, decays->alpha_s, DIGITS));
        for (size_t k = 0; k < decays->channel_count; k++) {
            const amplane_decay_channel *channel = &decays->channels[k];
            printf("%s\n      {\"products\": %s, \"pdg\": [", k ? "," : "",
                   json_string(arena, products_of(job, channel)));
            for (int body = 0; body < channel->bodies; body++)
                printf("%s%d", body ? ", " : "", channel->pdg[body]);
            printf("], \"width\": %s, \"branching_ratio\": %s}",
                   json_number(arena, channel->width, DIGITS),
                   json_number(arena, channel->width / decays->width, DIGITS));
        }
        printf("]}");
    }
    puts("\n  ]\n}");
}

void run_widths(CliJob *job) {
    const CliRequest *request = &job->request;
    const bool prints_card = request->write_card && is_standard_output(request->write_card);
    if (request->operands.count == 0)
        fail(AMPLANE_ERROR_ARGUMENT, "widths needs particles, or 'all'");
    if (request->bodies == 1 || request->bodies > AMPLANE_MAX_BODIES)
        fail(AMPLANE_ERROR_ARGUMENT, "--bodies takes 2, 3 or 4");
    if (request->json && prints_card)
        fail(AMPLANE_ERROR_ARGUMENT, "with --json, --write-card needs a file");
    job_load_model(job);
    DecayTables tables = {0};
    FOR_EACH (operand, request->operands) {
        const StringArray words = split_words(&job->arena, *operand);
        FOR_EACH (word, words)
            add_named(job, &tables, *word);
    }

    bool *is_in_card = NEW(&job->arena, bool, tables.count);
    FOR_EACH (table, tables)
        is_in_card[table - tables.items] = make_auto(job, table->particle.pdg);
    FOR_EACH (table, tables) {
        job_check(job, amplane_model_decays(job->model, table->particle.pdg,
                                            (int32_t)request->bodies, &table->decays, &job->error));
        if (table->decays.warning)
            print_warning(table->decays.warning);
        if (request->write_card && !is_in_card[table - tables.items] && table->decays.width > 0)
            print_warning(arena_format(
                &job->arena, "the width of %s is no input of %s, so the card keeps %.7g for it",
                table->particle.name, amplane_model_name(job->model), table->particle.width));
    }
    if (request->write_card)
        job_write_card(job, request->write_card);
    if (!prints_card)
        (request->json ? print_json : print_text)(job, tables);
}
