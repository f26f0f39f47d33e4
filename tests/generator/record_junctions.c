/* The tags of a file can be followed from vertex to vertex, as a shower does it. */
#include "run_harness.h"

#include "generator/record/junctions.h"

enum { COLLISION = -1, FIRST_TAG = 501, MOST_TAGS = 64 };

/* The smallest resonance, other than `own`, that holds `set`. */
static int mother_of(const EventColours *event, unsigned set, int own) {
    int mother = COLLISION;
    for (int k = 0; k < event->resonances; k++)
        if (k != own && (event->resonance_legs[k] & set) == set)
            mother = k;
    return mother;
}

static void count_ends(int ends[MOST_TAGS][2], const int32_t tags[2], bool is_incoming) {
    assert_true(tags[0] == 0 || abs(tags[0]) != abs(tags[1]));
    for (int place = 0; place < 2; place++)
        if (tags[place])
            ends[abs(tags[place]) - FIRST_TAG][place ^ is_incoming ^ (tags[place] < 0)]++;
}

/* For the collision and then each resonance: + for a junction, - for an antijunction, or 0. */
static const char *junctions_of(const EventColours *event) {
    char *signs = ZEROS(char, event->resonances + 2);
    for (int vertex = COLLISION; vertex < event->resonances; vertex++) {
        int ends[MOST_TAGS][2] = {{0}}, loose[2] = {0};
        for (int leg = 0; leg < event->legs; leg++)
            if (mother_of(event, 1u << leg, COLLISION) == vertex)
                count_ends(ends, event->leg_tags[leg], leg < event->initial_legs);
        for (int k = 0; k < event->resonances; k++)
            if (k == vertex || mother_of(event, event->resonance_legs[k], k) == vertex)
                count_ends(ends, event->resonance_tags[k], k == vertex);
        for (int tag = 0; tag < MOST_TAGS; tag++)
            for (int side = 0; side < 2; side++) {
                assert_true(ends[tag][side] <= 1);
                loose[side] += ends[tag][side] > ends[tag][!side];
            }
        assert_true(loose[0] * loose[1] == 0 && (loose[0] + loose[1]) % 3 == 0);
        signs[vertex + 1] = (char)(loose[0] ? '+' : loose[1] ? '-' : '0');
    }
    return signs;
}

static const char *completed(EventColours event) {
    event_colours_complete(&event);
    for (int k = 0; k < event.resonances; k++) {
        const int32_t *tags = event.resonance_tags[k];
        const int colour = event.resonance_colours[k];
        const OpenLines wanted = lines_of_colour(colour);
        assert_int_equal((tags[0] > 0) + (tags[1] < 0), wanted.of[0]);
        assert_int_equal((tags[1] > 0) + (tags[0] < 0), wanted.of[1]);
    }
    return junctions_of(&event);
}

#define SETS(...) ((const uint32_t[]){__VA_ARGS__})

static void two_colours_make_a_sextet_or_an_antitriplet(void **state) {
    (void)state;
    EventColours event = {
        4, 2, 1, {{501}, {502}, {501}, {502}}, SETS(0xC), .resonance_colours = {6}};
    assert_string_equal(completed(event), "00");
    event.resonance_colours[0] = -3;
    assert_string_equal(completed(event), "-+");
}

static void a_pair_from_a_singlet_shares_one_line(void **state) {
    (void)state;
    const EventColours event = {6,
                                2,
                                2,
                                {{0}, {0}, {501}, {502}, {0, 501}, {0, 502}},
                                SETS(0xC, 0x30),
                                .resonance_colours = {-3, 3}};
    assert_string_equal(completed(event), "0+-");
}

/* Of each octet's three quarks, two are joined to the other's and one to the beams. */
static void octets_tie_the_lines_that_they_share(void **state) {
    (void)state;
    for (int free = 0; free < 3; free++) {
        EventColours event = {
            8,
            2,
            2,
            {{501 + free}, {0, 504}, {501}, {502}, {503}, {0, 501}, {0, 502}, {0, 503}},
            SETS(0x1C, 0xE0),
            .resonance_colours = {8, 8}};
        event.leg_tags[5 + free][1] = 504;
        assert_string_equal(completed(event), "0+-");
    }
}

/* u u~ > d d~ g, where the gluon lies between the two. */
static void a_junction_and_an_antijunction_at_one_vertex_cancel(void **state) {
    (void)state;
    const EventColours event = {5, 2, 0,
                                .leg_tags = {{501}, {0, 504}, {505}, {0, 502}, {506, 503}}};
    assert_string_equal(completed(event), "0");
}

/* With each set of legs that the subprocess has a propagator for, if it fits the flow. */
static void every_flow_can_be_followed(void **state) {
    (void)state;
    static const char *const texts[] = {"u g > u d d~ g QED=2", "g g > u d u~ d~ QED=2",
                                        "u u > u u g g QED=2", "u g > six trip d g QED=2",
                                        "u d > trip~ g g"};
    const amplane_model *model = load(source_path("tests/data/models/toy_diquarks"), NULL);
    int checked = 0;
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        const Outline *outline = planned_run(model, texts[k]).outlines.items;
        const amplane_subprocess *s = &outline->subprocess;
        for (int flow = 0; flow < s->flow_count; flow++) {
            EventColours event = {s->legs, 2, .resonances = 0};
            memcpy(event.leg_tags, s->colour_tags + 2 * s->legs * flow,
                   (size_t)s->legs * sizeof *event.leg_tags);
            completed(event);
            const ColourLines lines = colour_lines((const int32_t(*)[2])event.leg_tags, s->legs, 2);
            event.resonances = 1;
            FOR_EACH (propagator, outline->propagators) {
                event.resonance_legs = &propagator->legs;
                event.resonance_colours[0] = colour_of_particle(model, propagator->pdg);
                if (propagator->is_s_channel &&
                    colour_fits(&lines, propagator->legs, event.resonance_colours[0]))
                    checked += *completed(event) != 0;
            }
        }
    }
    assert_true(checked > 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(two_colours_make_a_sextet_or_an_antitriplet),
                                       TEST(a_pair_from_a_singlet_shares_one_line),
                                       TEST(octets_tie_the_lines_that_they_share),
                                       TEST(a_junction_and_an_antijunction_at_one_vertex_cancel),
                                       TEST(every_flow_can_be_followed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
