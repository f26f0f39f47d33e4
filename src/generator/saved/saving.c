#include "generator/saved/saving.h"

#include "generator/saved/channel_tables.h"
#include "generator/saved/envelope.h"
#include "generator/saved/trained.h"

enum { USUAL_EVENTS = 10000 };

const char *member_name(Arena *arena, const BundleMember *member) {
    const amplane_subprocess *subprocess = &member->outline->subprocess;
    return arena_format(arena, "%d %d %s", subprocess->label, member->is_mirrored,
                        subprocess->name);
}

/* Jobs that took its seed would all make the same events. */
static const char *card_for_jobs(Arena *arena, const RunCard *card) {
    RunCard copy = *card;
    copy.iseed = copy.gseed = 0;
    copy.gridpack = false;
    copy.nevents = card->nevents ? card->nevents : USUAL_EVENTS;
    return run_card_text(arena, &copy);
}

void inputs_put(SectionWriter *writer, Arena *scratch, const Generation *generation) {
    size_t size = amplane_model_write_card(generation->model, NULL, 0) + 1;
    char *parameters = NEW(scratch, char, size);
    amplane_model_write_card(generation->model, parameters, size);
    section_put_text(writer, "written_by", amplane_version());
    section_put_text(writer, "process", commands_card(scratch, &generation->commands));
    section_put_text(writer, "run_card", card_for_jobs(scratch, generation->card));
    section_put_text(writer, "param_card", parameters);
    section_put_text(writer, "reweight_card", generation->reweight_text);
    section_put_text(writer, "polynomial", generation->polynomial);
    section_put_integer(writer, "keeps_tchannel_widths",
                        generation->options.keeps_tchannel_widths != 0);
    section_put_integer(writer, "has_cut", generation->options.cut != NULL);
    section_put_text(writer, "pdf.name", generation->pdf.name ? generation->pdf.name : "");
    section_put_integer(writer, "pdf.crc32", generation->pdf.checksum);
    section_put_real(writer, "pdf.alpha_s", generation->pdf.alpha_s_mz);
}

static void put_model(SectionWriter *writer, Arena *scratch, const amplane_model *model) {
    amplane_model_source source = {.size = sizeof source};
    amplane_model_get_source(model, &source, NULL);
    section_put_text(writer, "model.name", source.name);
    section_put_integer(writer, "model.width_scheme", source.scheme);
    for (size_t index = 0; index < source.file_count; index++) {
        section_put_text(writer, "model.file", base_name(scratch, source.file_names[index]));
        section_put_text(writer, "model.text", source.file_texts[index]);
    }
}

static void put_integral(SectionWriter *writer, const Generation *generation) {
    const amplane_generator_result *result = &generation->result;
    section_put_real(writer, "asked.overweight", generation->options.overweight);
    section_put_real(writer, "asked.accuracy", generation->options.accuracy);
    section_put_real(writer, "total.cross_section", result->cross_section);
    section_put_real(writer, "total.error", result->error);
    section_put_real(writer, "maximum", generation->maximum);
    section_put_real(writer, "event_weight", result->event_weight);
    section_put_real(writer, "overweight", result->overweight);
    section_put_real(writer, "efficiency", result->efficiency);
    section_put_integer(writer, "training_points", result->training_points);
    section_put_integer(writer, "integration_points", result->integration_points);
}

static void put_bundle(SectionWriter *writer, Arena *scratch, const Bundle *bundle,
                       const amplane_contribution *part) {
    Text members = {0};
    FOR_EACH (member, bundle->flavours)
        text_format(scratch, &members, "%s\n", member_name(scratch, member));
    section_put(writer, "bundle", SECTION_BYTES, members.items, members.count);
    section_put_real(writer, "cross_section", part->cross_section);
    section_put_real(writer, "error", part->error);
    channels_put(writer, scratch, &bundle->grids.set);
    trained_put(writer, scratch, bundle);
}

Text grids_text(Arena *arena, Generation *generation) {
    SectionWriter writer = {.arena = arena};
    Arena *scratch = &generation->scratch;
    envelope_begin(&writer);
    inputs_put(&writer, scratch, generation);
    put_integral(&writer, generation);
    put_model(&writer, scratch, generation->model);
    for (size_t index = 0; index < generation->bundles.count; index++) {
        put_bundle(&writer, scratch, &generation->bundles.items[index],
                   &generation->result.parts[index]);
        arena_clear(scratch);
    }
    envelope_seal(&writer);
    return writer.text;
}
