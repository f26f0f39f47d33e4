#include "generator/saved/resuming.h"

#include "generator/integration.h"
#include "generator/production/crew.h"
#include "generator/saved/channel_tables.h"
#include "generator/saved/envelope.h"
#include "generator/saved/saving.h"
#include "generator/saved/trained.h"
#include "text/lines.h"

#include <stdarg.h>
#include <stdio.h>

PRINTF_LIKE(1, 2) static _Noreturn void refuse_other(const char *format, ...) {
    char difference[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(difference, sizeof difference, format, arguments);
    va_end(arguments);
    fail(AMPLANE_ERROR_INPUT, "the grids were trained for another %s", difference);
}

/* --- The model and the process --- */

static void load_model(SavedGrids *saved) {
    Arena *arena = &saved->arena;
    StringArray names = {0}, texts = {0};
    SectionGroups files = sections_group(arena, saved->sections, "model.file");
    FOR_EACH (file, files) {
        APPEND(arena, names, section_text(arena, *file, "model.file"));
        APPEND(arena, texts, section_text(arena, *file, "model.text"));
    }
    uint64_t scheme = section_integer(saved->sections, "model.width_scheme");
    expect_sound(scheme <= AMPLANE_WIDTHS_COMPLEX_MASS, "their scheme of widths is unknown");
    amplane_model_source source = {.size = sizeof source,
                                   .name = section_text(arena, saved->sections, "model.name"),
                                   .scheme = (amplane_width_scheme)scheme,
                                   .file_count = files.count,
                                   .file_names = names.items,
                                   .file_texts = texts.items};
    const char *card = section_text(arena, saved->sections, "param_card");
    amplane_error error;
    if (amplane_model_load_source(&source, &saved->model, &error) ||
        amplane_model_parse_card(saved->model, card, "param_card", &error))
        rethrow(&error);
}

static void compare_models(const amplane_model *given, const amplane_model *stored) {
    if (amplane_model_width_scheme(given) != amplane_model_width_scheme(stored))
        refuse_other("width scheme: %s", amplane_model_width_scheme(stored) == AMPLANE_WIDTHS_FIXED
                                             ? "fixed"
                                             : "complex-mass");
    if (amplane_model_checksum(given) != amplane_model_checksum(stored))
        refuse_other("model: %s as it was then", amplane_model_name(stored));
}

/* After the set-up, which gives some models the beams' alpha_s and the run card's settings. */
static void compare_inputs(const amplane_model *given, const amplane_model *stored) {
    for (size_t index = 0; index < amplane_model_parameter_count(stored); index++) {
        amplane_parameter now = {.size = sizeof now}, then = now;
        amplane_model_parameter(given, index, &now, NULL);
        amplane_model_parameter(stored, index, &then, NULL);
        if (then.kind == AMPLANE_PARAMETER_INPUT && now.real != then.real)
            refuse_other("parameter card: %s is %.10g there, and not %.10g", then.name, then.real,
                         now.real);
    }
}

/* Without the labels that were not needed, and with those that were left out. */
static const char *plain_process(Arena *arena, const char *process) {
    Commands commands = commands_of_process(arena, &(Commands){0}, process);
    Text text = {0};
    text_format(arena, &text, "%s", commands_process(arena, &commands, true));
    FOR_EACH (line, commands.lines)
        text_format(arena, &text, " %d",
                    line->label == NO_LABEL ? (int)(line - commands.lines.items) + 1 : line->label);
    return text_lower(arena, text.items);
}

static void take_options(Sections sections, amplane_generator_options *options, bool has_process) {
    double overweight = section_real(sections, "asked.overweight");
    double accuracy = section_real(sections, "asked.accuracy");
    bool keeps_widths = section_integer(sections, "keeps_tchannel_widths") != 0;
    if (options->overweight != 0 && options->overweight != overweight)
        refuse_other("overweight: %g", overweight);
    if (options->accuracy != 0 && options->accuracy < accuracy)
        refuse_other("accuracy: %g", accuracy);
    if ((has_process || options->keeps_tchannel_widths) &&
        keeps_widths != (options->keeps_tchannel_widths != 0))
        refuse_other("choice of widths in t-channels: they are %s", keeps_widths ? "kept" : "zero");
    if ((section_integer(sections, "has_cut") != 0) != (options->cut != NULL))
        refuse_other("cut: %s", options->cut
                                    ? "none but the run card's"
                                    : "a function of the user's, which must be given again");
    options->overweight = overweight;
    options->accuracy = accuracy;
    options->keeps_tchannel_widths = keeps_widths;
}

static void index_members(SavedGrids *saved) {
    Arena *arena = &saved->arena;
    saved->bundles = sections_group(arena, saved->sections, "bundle");
    FOR_EACH (bundle, saved->bundles)
        for (const char *line = section_text(arena, *bundle, "bundle"); *line;) {
            size_t length = strcspn(line, "\n");
            bool is_new;
            index_insert(arena, &saved->members, line, length, &is_new);
            if (is_new)
                APPEND(arena, saved->bundle_of_member, (int)(bundle - saved->bundles.items));
            line += length + (line[length] != '\0');
        }
}

const char *saved_open(SavedGrids *saved, Generation *generation, const char *process) {
    Arena *arena = &saved->arena;
    amplane_generator_options *options = &generation->options;
    Text file = options->grids ? envelope_read(arena, options->grids) : (Text){0};
    saved->sections = options->grids
                          ? envelope_open(arena, file.items, file.count)
                          : envelope_open(arena, options->grids_bytes, options->grids_size);
    index_members(saved);
    generation->saved = saved;

    const char *stored = section_text(arena, saved->sections, "process");
    if (process && strcmp(plain_process(arena, process), plain_process(arena, stored)) != 0)
        refuse_other("process: %s",
                     commands_of_process(arena, &(Commands){0}, stored).lines.items->legs);
    load_model(saved);
    amplane_error error;
    if (generation->model)
        compare_models(generation->model, saved->model);
    else if (amplane_model_copy(saved->model, &generation->model, &error))
        rethrow(&error);
    bool is_fixed = amplane_model_width_scheme(saved->model) == AMPLANE_WIDTHS_FIXED;
    take_options(saved->sections, options, process && is_fixed);
    return stored;
}

void saved_close(SavedGrids *saved) {
    amplane_model_free(saved->model);
    arena_clear(&saved->arena);
}

/* --- The run card --- */

/* Entries that change no point's weight. */
static bool is_up_to_the_job(const char *name) {
    static const char *const starts[] = {"nevents",    "iseed",    "gseed", "grid",
                                         "event_norm", "use_syst", "sys"};
    for (size_t k = 0; k < COUNT_OF(starts); k++)
        if (starts_with(name, starts[k]))
            return true;
    return false;
}

/* Both have the same entries, each on a line "VALUE = NAME". */
static void compare_cards(Arena *arena, const char *now, const char *then) {
    for (const char *end, *then_end; *now && *then; now = end + 1, then = then_end + 1) {
        end = strchr(now, '\n');
        then_end = strchr(then, '\n');
        const char *sign = memrchr(now, '=', (size_t)(end - now));
        const char *name = trimmed(arena, sign + 1, end), *value = trimmed(arena, now, sign);
        const char *stored = trimmed(arena, then, memrchr(then, '=', (size_t)(then_end - then)));
        if (strcmp(value, stored) != 0 && !is_up_to_the_job(name))
            refuse_other("run card: %s is %s there, and not %s", name, stored, value);
    }
}

RunCard *saved_run_card(Generation *generation, const char *const *settings, Outlines outlines,
                        StringArray *warnings) {
    Arena *arena = &generation->arena, *scratch = &generation->saved->arena;
    const char *path = generation->options.run_card, *name = "run_card";
    const char *text =
        text_normalise(scratch, section_text(scratch, generation->saved->sections, name));
    const RunCard *stored = run_card_parse(scratch, name, text, NULL, outlines, &(StringArray){0});
    RunCard *card = path ? run_card_read(arena, path, settings, outlines, warnings)
                         : run_card_parse(arena, name, text, settings, outlines, warnings);
    compare_cards(scratch, run_card_text(scratch, card), run_card_text(scratch, stored));
    card->gridpack = false;
    return card;
}

/* --- The bundles --- */

/* Or null. */
static const Sections *stored_bundle(Generation *generation, const BundleMember *member) {
    const SavedGrids *saved = generation->saved;
    const char *name = member_name(&generation->scratch, member);
    int number = index_find(&saved->members, name, strlen(name));
    return number < 0 ? NULL : &saved->bundles.items[saved->bundle_of_member.items[number]];
}

bool saved_channels(Generation *generation, const BundleMember *member, const Poles *poles,
                    ChannelSet *set) {
    const Sections *stored = stored_bundle(generation, member);
    if (stored)
        *set = channels_take(&generation->arena, &generation->scratch, *stored, poles);
    return stored != NULL;
}

static void compare_densities(Arena *arena, const Pdf *pdf, Sections sections) {
    if (pdf->checksum != section_integer(sections, "pdf.crc32") ||
        fabs(pdf->alpha_s_mz - section_real(sections, "pdf.alpha_s")) > 1e-9)
        refuse_other("PDF set: their %.80s has other values than the one that is installed here",
                     section_text(arena, sections, "pdf.name"));
}

typedef struct {
    Generation *generation;
    const Sections **stored; /* for each bundle */
} BundleMatch;

/* False unless each bundle has just the members of one that is stored. */
static bool match_bundles(BundleMatch match) {
    Generation *generation = match.generation;
    size_t members = 0;
    for (size_t index = 0; index < generation->bundles.count; index++) {
        const Bundle *bundle = &generation->bundles.items[index];
        match.stored[index] = stored_bundle(generation, bundle->flavours.items);
        FOR_EACH (member, bundle->flavours)
            if (!match.stored[index] || stored_bundle(generation, member) != match.stored[index])
                return false;
        members += bundle->flavours.count;
    }
    return members == generation->saved->members.keys.count &&
           generation->bundles.count == generation->saved->bundles.count;
}

static void resume_bundle(void *context, size_t index, Hand *hand, Arena *scratch) {
    (void)hand;
    const BundleMatch *match = context;
    trained_take(&match->generation->bundles.items[index], *match->stored[index],
                 &match->generation->store, scratch);
}

static void take_integral(BundleMatch match, Sections sections) {
    Generation *generation = match.generation;
    amplane_generator_result *result = &generation->result;
    Harvest *parts = NEW(&generation->scratch, Harvest, generation->bundles.count);
    double shares = 0;
    for (size_t index = 0; index < generation->bundles.count; index++) {
        double share = generation->bundles.items[index].share;
        shares += share > 0 ? share : NAN;
        parts[index] = (Harvest){.mean = section_real(*match.stored[index], "cross_section"),
                                 .error = section_real(*match.stored[index], "error")};
    }
    list_contributions(generation, parts);
    result->cross_section = section_real(sections, "total.cross_section");
    result->error = section_real(sections, "total.error");
    generation->maximum = section_real(sections, "maximum");
    result->event_weight = section_real(sections, "event_weight");
    result->overweight = section_real(sections, "overweight");
    result->efficiency = section_real(sections, "efficiency");
    result->training_points = section_integer(sections, "training_points");
    result->integration_points = section_integer(sections, "integration_points");
    double events_a_trial = result->event_weight / generation->maximum;
    expect_sound(fabs(shares - 1) < 1e-6 && generation->maximum > 0 && events_a_trial > 1e-15 &&
                     events_a_trial < 2,
                 "their shares or their maximum make no sense");
}

void saved_resume(Generation *generation) {
    Sections sections = generation->saved->sections;
    compare_densities(&generation->scratch, &generation->pdf, sections);
    compare_inputs(generation->model, generation->saved->model);
    BundleMatch match = {generation,
                         NEW(&generation->scratch, const Sections *, generation->bundles.count)};
    if (!match_bundles(match)) {
        generation_warn(generation, "this release groups the subprocesses otherwise than the grids "
                                    "do, so it trains again: save them anew to spare that");
        return;
    }
    crew_for_each(generation->crew, generation->bundles.count, resume_bundle, &match);
    for (size_t index = 0; index < generation->bundles.count; index++)
        sieve_take(&generation->bundles.items[index], *match.stored[index], &generation->store,
                   &generation->scratch);
    take_integral(match, sections);
    generation->is_trained = generation->is_integrated = true;
}
