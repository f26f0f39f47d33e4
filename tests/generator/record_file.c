#include "generator/record/file.h"
#include "lhe/banner.h"
#include "lhe/reader.h"

#include "api/harness.h"

#include <stdio.h>
#include <unistd.h>

enum { WIDEST = 6 };

typedef struct {
    int32_t pdg[WIDEST], tags[WIDEST][2], resonance_pdg[AMPLANE_MAX_RESONANCES];
    uint32_t resonance_legs[AMPLANE_MAX_RESONANCES];
    Momentum momenta[WIDEST];
    int8_t helicities[WIDEST];
} GivenEvent;

/* The writer does not mind that these are off their shells. */
static const GivenEvent top_pair = {.pdg = {21, 21, 5, -11, 12, -6},
                                    .tags = {{501, 502}, {502, 503}, {501, 0}, {0}, {0}, {0, 503}},
                                    .resonance_pdg = {6, 24},
                                    .resonance_legs = {0x1C, 0x18},
                                    .momenta = {{300, 0, -0., 300},
                                                {200, 0, 0, -200},
                                                {90, 30, 0, 0},
                                                {40, 0, 40, 0},
                                                {40, 0, -40, 0},
                                                {330, -30, 1 / 3e5, 100}},
                                    .helicities = {1, -1, -1, 1, -1, 1}};

static const GivenEvent one_w = {.pdg = {2, -1, 24},
                                 .tags = {{501, 0}, {0, 501}},
                                 .momenta = {{40, 0, 0, 40}, {40, 0, 0, -40}, {80}},
                                 .helicities = {-1, 1, 0}};

static const GivenEvent top_decay = {.pdg = {6, 5, -11, 12},
                                     .tags = {{501, 0}, {501, 0}},
                                     .resonance_pdg = {24},
                                     .resonance_legs = {0x0C},
                                     .momenta = {{173}, {93}, {40, 40}, {40, -40}},
                                     .helicities = {1, -1, 1, -1}};

typedef struct {
    Arena arena;
    char folder[32];
    const char *path;
    amplane_contribution lines[2];
    amplane_generator_result result;
    RunRecord run;
    const GivenEvent *event;
    int initial_legs;
    size_t count; /* copies of the event, with the weights 8, -8, 24, 8, ... */
    bool is_abandoned;
    Output file;

    Reader reader;
    Text text; /* of the whole file */
} Trip;

static void end_trip(void *context) {
    Trip *trip = context;
    unlink(trip->path);
    assert_int_equal(rmdir(trip->folder), 0);
    arena_clear(&trip->arena);
    free(trip);
}

static Trip *trip_to(const char *name, const GivenEvent *event, size_t count) {
    Trip *trip = calloc(1, sizeof *trip);
    *trip = (Trip){.folder = "/tmp/amplane-record-XXXXXX",
                   .lines = {{.cross_section = 5, .error = 0.03, .label = 1},
                             {.cross_section = 2.5, .error = 0.04, .label = 7}},
                   .result = {.cross_section = 7.5,
                              .seed = UINT64_MAX,
                              .wanted_events = count,
                              .lines = trip->lines,
                              .line_count = 2,
                              .event_weight = 8},
                   .run = {.model = load("sm", NULL),
                           .model_name = "sm",
                           .process = "define q = u d\n"
                                      "generate g g > t t~ QED<=2 @1\n"
                                      "add process q g > t t~ q @7\n",
                           .run_card = "50 = polbeam1\n",
                           .beam_pdg = {2212, -2212},
                           .beam_energy = {6500, 980},
                           .pdf_id = {247000, 247000},
                           .result = &trip->result},
                   .event = event,
                   .initial_legs = 2,
                   .count = count};
    assert_non_null(mkdtemp(trip->folder));
    trip->path = arena_format(&trip->arena, "%s/%s", trip->folder, name);
    free_later(end_trip, trip);
    return trip;
}

static void write_events(void *context) {
    Trip *trip = context;
    Record record = {.label = 7, .alpha_s = 0.125, .factorisation_scale = 250};
#define TAKE(to, from) memcpy(record.to, trip->event->from, sizeof trip->event->from)
    TAKE(pdg, pdg), TAKE(momenta, momenta), TAKE(helicities, helicities), TAKE(colour_tags, tags);
    TAKE(resonance_pdg, resonance_pdg), TAKE(resonance_legs, resonance_legs);
    output_open(&trip->file, &trip->arena, trip->path);
    event_file_begin(&trip->file, &trip->run);
    EventFormat style =
        event_format(trip->run.model, trip->initial_legs, weight_factor(&trip->run));
    for (size_t k = 0; k < trip->count; k++) {
        char text[MOST_EVENT_BYTES];
        record.weight = (double[]){8, -8, 24}[k % 3];
        const char *end = event_put_end(event_put(text, &style, &record));
        output_write(&trip->file, text, (size_t)(end - text));
    }
    if (!trip->is_abandoned)
        event_file_commit(&trip->file);
}

static amplane_status try_to_write(Trip *trip, amplane_error *error) {
    amplane_status status = attempt(write_events, trip, error);
    output_discard(&trip->file);
    return status;
}

static void read_events(void *context) {
    Trip *trip = context;
    Reader *reader = &trip->reader;
    reader_open(reader, &trip->arena, trip->path);
    text_format(&trip->arena, &trip->text, "%s", reader->header);
    while (!reader->is_finished) {
        reader_read_block(reader, 100);
        const char *text = reader->block.text.items;
        text_add(&trip->arena, &trip->text, text, text + reader->block.length);
    }
    input_close(&reader->input);
}

/* Writes the file, reads it back, and returns its text. */
static const char *travel(Trip *trip) {
    assert_ok(try_to_write(trip, &error));
    assert_ok(attempt(read_events, trip, &error));
    assert_int_equal(trip->reader.event_count, trip->count);
    return trip->text.items;
}

static void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("no '%s' in:\n%s", part, text);
}

static void resonances_have_mothers_colours_and_masses(void **state) {
    (void)state;
    assert_string_equal(
        strstr(travel(trip_to("a.lhe", &top_pair, 1)), "<event>"),
        "<event>\n"
        " 8 7 8.0000000e+00 2.5000000e+02 7.5467711e-03 1.2500000e-01\n"
        " 21 -1 0 0 501 502 0 0 3.0000000000e+02 3.0000000000e+02 0 0 1\n"
        " 21 -1 0 0 502 503 0 0 -2.0000000000e+02 2.0000000000e+02 0 0 -1\n"
        " 6 2 1 2 501 0 3.0000000000e+01 0 0 1.7000000000e+02 1.6733200531e+02 0 0\n"
        " 24 2 3 3 0 0 0 0 0 8.0000000000e+01 8.0000000000e+01 0 0\n"
        " 5 1 3 3 501 0 3.0000000000e+01 0 0 9.0000000000e+01 4.7000000000e+00 0 -1\n"
        " -11 1 4 4 0 0 0 4.0000000000e+01 0 4.0000000000e+01 0 0 1\n"
        " 12 1 4 4 0 0 0 -4.0000000000e+01 0 4.0000000000e+01 0 0 -1\n"
        " -6 1 1 2 0 503 -3.0000000000e+01 3.3333333333e-06 1.0000000000e+02 3.3000000000e+02"
        " 1.7300000000e+02 0 1\n"
        "</event>\n</LesHouchesEvents>\n");
}

static void lines_within_a_resonance_stay_there(void **state) {
    (void)state;
    GivenEvent event = top_pair;
    memcpy(event.tags + 2, (int32_t[][2]){{504, 0}, {501, 504}, {505, 0}, {0, 505}},
           4 * sizeof *event.tags);
    event.resonance_legs[0] = 0x0C;
    event.resonance_legs[1] = 0x30;
    const char *text = travel(trip_to("a.lhe", &event, 1));
    assert_holds(text, "\n 6 2 1 2 501 0 ");
    assert_holds(text, "\n 24 2 1 2 0 0 ");
}

static void a_single_particle_and_a_decay_are_as_madevents(void **state) {
    (void)state;
    const char *text = travel(trip_to("a.lhe", &one_w, 1));
    assert_holds(text, "<event>\n 3 7 ");
    assert_holds(text, "\n 24 1 1 2 0 0 0 0 0 8.0000000000e+01 8.0419002446e+01 0 0\n</event>");

    Trip *trip = trip_to("a.lhe", &top_decay, 1);
    trip->initial_legs = 1;
    travel(trip);
    const Entry entries[] = {{6, INCOMING, {0, 0}},
                             {24, RESONANCE, {1, 0}},
                             {5, OUTGOING, {1, 0}},
                             {-11, OUTGOING, {2, 2}},
                             {12, OUTGOING, {2, 2}}};
    assert_int_equal(trip->reader.block.entries.count, COUNT_OF(entries));
    assert_memory_equal(trip->reader.block.entries.items, entries, sizeof entries);
}

static void weights_follow_event_norm(void **state) {
    (void)state;
    const double weights[] = {[NORM_AVERAGE] = 8, [NORM_SUM] = 2, [NORM_UNITY] = 1};
    for (EventNorm norm = NORM_AVERAGE; norm <= NORM_UNITY; norm++) {
        Trip *trip = trip_to("a.lhe", &one_w, 4);
        trip->run.event_norm = norm;
        assert_holds(travel(trip),
                     format("<init>\n2212 -2212 6.5000000000e+03 9.8000000000e+02 0 0 247000 247000"
                            " %d 2\n5.0000000e+00 3.0000000e-02 %.7e 1\n"
                            "2.5000000e+00 4.0000000e-02 %.7e 7\n",
                            norm == NORM_AVERAGE ? -4 : -3, weights[norm], weights[norm]));
        assert_close(trip->reader.cross_section_error, 0.05, 1e-12);
        const Event *events = trip->reader.block.events.items;
        assert_true(events[0].weight == weights[norm] && events[1].weight == -weights[norm] &&
                    events[2].weight == 3 * weights[norm]);
    }
}

static void the_banner_gives_the_run_back(void **state) {
    (void)state;
    Trip *trip = trip_to("a.lhe", &one_w, 1);
    amplane_model *model = load("sm", NULL), *read = load("sm", NULL);
    set(model, "MT", 170 + 1 / 3.);
    trip->run.model = model;
    trip->run.alpha_s_mz = 0.13;
    const char *text = travel(trip);
    assert_holds(text, format("version %s\nseed 18446744073709551615\n", amplane_version()));
    assert_holds(text, "set zerowidth_tchannel True\n");
    assert_null(strstr(text, "QNUMBERS"));

    Banner banner = banner_parse(&trip->arena, trip->reader.header);
    assert_string_equal(banner.commands.model, "sm");
    assert_int_equal(banner.commands.definitions.count, 1);
    assert_int_equal(banner.commands.lines.count, 2);
    assert_string_equal(banner.commands.lines.items[0].options, "QED<=2");
    assert_int_equal(banner.commands.lines.items[1].label, 7);
    assert_true(banner.polarisations[0] == 0.5);

    amplane_parameter parameter = {.size = sizeof parameter};
    assert_ok(amplane_model_parse_card(read, banner.card, "slha", &error));
    assert_ok(amplane_model_find_parameter(read, "MT", &parameter, &error));
    assert_true(parameter.real == 170 + 1 / 3.);
    assert_ok(amplane_model_find_parameter(read, "aS", &parameter, &error));
    assert_true(parameter.real == 0.13);
    assert_ok(amplane_model_find_parameter(model, "aS", &parameter, &error));
    assert_true(parameter.real == 0.118);
}

static void a_cards_decay_tables_reach_the_shower(void **state) {
    (void)state;
    Trip *trip = trip_to("a.lhe", &one_w, 1);
    amplane_model *model = load("sm", NULL);
    assert_ok(
        amplane_model_parse_card(model,
                                 "DECAY 6 1.5\n#  BR NDA\n 0.75 2 5 24 # b W\n\n 2.5E-1\t2 3 24\n"
                                 "DECAY 99 1\n 1 2 22 22\n"
                                 "DECAY 6 1.5\n 1 2 5 24\n"
                                 "DECAY 23 2.5\nBLOCK mass\n 6 170\n",
                                 "card", &error));
    trip->run.model = model;
    const char *text = travel(trip);
    assert_holds(text, " 6 1.500000e+00 # WT\n  0.75  2  5  24\n  2.5e-1  2  3  24\nDECAY");
    assert_null(strstr(text, "22  22"));
    assert_holds(text, " 23 2.500000e+00 # WZ\nDECAY");
}

static void new_particles_are_declared(void **state) {
    (void)state;
    Trip *trip = trip_to("a.lhe", &one_w, 1);
    amplane_model *model = load(source_path("tests/data/models/toy_susy"), NULL);
    trip->run.model = model;
    assert_holds(travel(trip), "Block QNUMBERS 1000021 # go \n"
                               "  1 0 # three times the charge\n"
                               "  2 2 # 2s + 1\n"
                               "  3 8 # colour\n"
                               "  4 0 # 1 if the antiparticle differs\n");
    Banner banner = banner_parse(&trip->arena, trip->reader.header);
    assert_ok(amplane_model_parse_card(model, banner.card, "slha", &error));
    assert_null(amplane_model_warning(model, 0));
}

/* Pythia skips CDATA sections, and MadGraph's Fortran reads 20 characters of a number. */
static void the_cards_suit_their_readers(void **state) {
    (void)state;
    Trip *trip = trip_to("readers.lhe", &one_w, 1);
    trip->run.alpha_s_mz = 0.13000271085472231;
    const char *text = travel(trip);
    assert_holds(text, "<MGRunCard>\n50 = polbeam1\n</MGRunCard>");
    assert_holds(text, " 0.13000271085472231 # aS");
}

static void users_text_stays_text(void **state) {
    (void)state;
    Trip *trip = trip_to("a.lhe", &one_w, 1);
    trip->run.model_name = "R&D/<init>]]>";
    trip->run.run_card = "</MGRunCard><event>\x01\xFF = run_tag";
    const char *text = travel(trip);
    assert_holds(text, "import model R&D/< init>] ]>\n");
    assert_holds(text, "\n< /MGRunCard>< event> \xEF\xBF\xBD = run_tag\n]]>\n</MGRunCard>");

    trip->run.model_name = "sm\ngenerate";
    assert_error(try_to_write(trip, &error), AMPLANE_ERROR_INPUT, "line break");
}

static void many_events_are_the_same_when_compressed(void **state) {
    (void)state;
    assert_string_equal(travel(trip_to("a.lhe", &top_pair, 2000)),
                        travel(trip_to("a.lhe.gz", &top_pair, 2000)));
}

static void without_events_the_header_stands_alone(void **state) {
    (void)state;
    Trip *trip = trip_to("a.lhe", &one_w, 0);
    trip->run.event_norm = NORM_SUM;
    assert_ok(try_to_write(trip, &error));
    char text[1 << 14] = "";
    FILE *file = fopen(trip->path, "r");
    assert_in_range(fread(text, 1, sizeof text, file), 1, sizeof text - 1);
    fclose(file);
    assert_holds(text, "\n5.0000000e+00 3.0000000e-02 8.0000000e+00 1\n");
    assert_string_equal(strstr(text, "</init>"), "</init>\n</LesHouchesEvents>\n");
}

static void an_unfinished_file_is_absent(void **state) {
    (void)state;
    Trip *trip = trip_to("a.lhe", &top_pair, 2000);
    trip->is_abandoned = true;
    assert_ok(try_to_write(trip, &error));
    assert_int_equal(access(trip->path, F_OK), -1);
    assert_error(try_to_write(trip_to("no/folder.lhe", &one_w, 1), &error), AMPLANE_ERROR_INPUT,
                 "cannot write");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(resonances_have_mothers_colours_and_masses),
                                       TEST(lines_within_a_resonance_stay_there),
                                       TEST(a_single_particle_and_a_decay_are_as_madevents),
                                       TEST(weights_follow_event_norm),
                                       TEST(the_banner_gives_the_run_back),
                                       TEST(a_cards_decay_tables_reach_the_shower),
                                       TEST(new_particles_are_declared),
                                       TEST(the_cards_suit_their_readers),
                                       TEST(users_text_stays_text),
                                       TEST(many_events_are_the_same_when_compressed),
                                       TEST(without_events_the_header_stands_alone),
                                       TEST(an_unfinished_file_is_absent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
