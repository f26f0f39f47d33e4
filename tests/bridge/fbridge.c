/* MadEvent's interface, in a prepared mock directory. The build compiles it for both versions. */
#include "bridge/fbridge.h"

#include "bridge/support.h"

#include <amplane/terms.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LEGS = 5, HELICITIES = 8, FLOWS = 6, CHANNELS = 4, EVENTS = 3001 };

/* The mock's tables. A flow is the order of the gluons from the squark to the antisquark. */
static const int32_t diagrams[CHANNELS] = {1, 3, 4, 9};
static const char *const allowed[CHANNELS] = {"1245", "14", "3", "1"};
static const char *const gluon_orders[FLOWS] = {"512", "215", "152", "521", "125", "251"};

static Reference reference;

static struct {
    double momenta[EVENTS][LEGS][4];
    double g_s[EVENTS], helicity_random[EVENTS], flow_random[EVENTS], values[EVENTS];
    int32_t diagram[EVENTS], graph[EVENTS], helicity[EVENTS], flow[EVENTS];
} page;

#ifdef FBRIDGE_3_6
#define GRAPH
#else
#define GRAPH page.graph,
#endif

/* The events cycle through the first `points` reference points, with evenly spread random numbers.
 */
static void fill_page(int points, int32_t diagram) {
    memset(&page, 0, sizeof page);
    for (int event = 0; event < EVENTS; event++) {
        memcpy(page.momenta[event], reference.momenta + event % points * LEGS * 4,
               sizeof page.momenta[event]);
        page.g_s[event] = sqrt(4 * M_PI * 0.118);
        page.helicity_random[event] = page.flow_random[event] = (event + 0.5) / EVENTS;
        page.diagram[event] = diagram;
    }
}

static Bridge *create(void) {
    Bridge *bridge;
    fbridgecreate_(&bridge, &(int32_t){EVENTS}, &(int32_t){LEGS}, &(int32_t){4});
    return bridge;
}

static void sequence(Bridge *bridge, bool has_channels, uint8_t helicities_only) {
    if (has_channels)
        fbridgesequence_(&bridge, **page.momenta, page.g_s, page.helicity_random, page.flow_random,
                         page.diagram, GRAPH page.values, page.helicity, page.flow,
                         &helicities_only);
    else
        fbridgesequence_nomultichannel_(&bridge, **page.momenta, page.g_s, page.helicity_random,
                                        page.flow_random, GRAPH page.values, page.helicity,
                                        page.flow, &helicities_only);
}

static void run_page(bool has_channels) {
    Bridge *bridge = create();
    sequence(bridge, has_channels, false);
    fbridgedelete_(&bridge);
}

static void follows_madevents_sequence(void **state) {
    (void)state;
    fill_page(POINTS, 0);
    Bridge *bridge = create();
    int32_t good, total;
    fbridgegetngoodhel_(&bridge, &good, &total);
    assert_int_equal(good, -1);
    sequence(bridge, false, true);
    assert_true(page.values[0] == 0 && page.helicity[0] == 0);
    fbridgegetngoodhel_(&bridge, &good, &total);
    assert_true(good == HELICITIES && total == HELICITIES);

    sequence(bridge, false, false);
    for (int event = 0; event < EVENTS; event++) {
        assert_near(page.values[event], reference.values[event % POINTS], 1e-10);
        assert_int_equal(page.flow[event], 0);
    }
    fbridgedelete_(&bridge);
    assert_null(bridge);
}

/* --- Channel weights --- */

static const double COLLIDER_S = 3e6;
static double least_t; /* tmin_for_channel */

/* For the legs a and b, from 1, of which a may be incoming. */
static double factor(int event, int a, int b, double mass, double width) {
    double square = 0;
    for (int mu = 0; mu < 4; mu++) {
        const double sum = page.momenta[event][b - 1][mu] +
                           (a <= 2 && b > 2 ? -1 : 1) * page.momenta[event][a - 1][mu];
        square += mu ? -sum * sum : sum * sum;
    }
    const double x = square / COLLIDER_S;
    const double damping = a <= 2 && b > 2 && x < least_t ? exp((x - least_t) / (x + 1)) : 1;
    return damping / (pow(square - mass * mass, 2) + pow(mass * width, 2));
}

static double propagator_weight(int event, int channel) {
    const double mass = 520, width = 5.5;
    const double weights[CHANNELS] = {factor(event, 3, 4, 0, 0) * factor(event, 1, 2, 0, 0),
                                      factor(event, 3, 5, mass, width) * factor(event, 1, 2, 0, 0),
                                      factor(event, 1, 3, mass, 0) * factor(event, 2, 4, mass, 0),
                                      factor(event, 3, 5, mass, width) *
                                          factor(event, 2, 4, mass, 0)};
    return weights[channel] / (weights[0] + weights[1] + weights[2] + weights[3]);
}

/* The mock's channels are four of the diagrams, which their propagators' legs tell apart. */
static double diagram_weight(int point, int channel) {
    enum { MOST = 64 };
    static const uint32_t topologies[CHANNELS][2] = {
        {0x1c, 0x0c}, {0x1c, 0x14}, {0x1a, 0x0a}, {0x14, 0x0a}};
    amplane_process *process =
        create_process(DATA "/models/toy_susy", "toy_susy.dat", "g g > ul ul~ g");
    uint32_t legs[MOST][2];
    size_t count;
    assert_int_equal(amplane_process_diagrams(process, 0, &count, *legs, MOST, NULL), AMPLANE_OK);
    assert_true(count <= MOST);
    double squares[MOST], own = 0, total = 0;
    const amplane_batch batch = {.size = sizeof batch,
                                 .count = 1,
                                 .momenta = reference.momenta + point * LEGS * 4,
                                 .diagram_values = squares};
    assert_int_equal(amplane_evaluate(process, &batch, NULL), AMPLANE_OK);
    amplane_process_free(process);
    for (size_t diagram = 0; diagram < count; diagram++)
        for (int k = 0; k < CHANNELS; k++)
            if (legs[diagram][0] == topologies[k][0] && legs[diagram][1] == topologies[k][1]) {
                total += squares[diagram];
                own += k == channel ? squares[diagram] : 0;
            }
    assert_true(own > 0);
    return own / total;
}

static void assert_weights_on_every_back_end(int32_t strategy, double (*weight)(int, int)) {
    double expected[POINTS][CHANNELS];
    fill_page(POINTS, 0);
    for (int point = 0; point < POINTS; point++)
        for (int channel = 0; channel < CHANNELS; channel++)
            expected[point][channel] = reference.values[point] * weight(point, channel);
    for (amplane_backend backend = 0; amplane_backend_name(backend); backend++) {
        if (amplane_backend_check(backend, NULL) != AMPLANE_OK)
            continue;
        setenv("AMPLANE_BACKEND", amplane_backend_name(backend), 1);
        fill_page(POINTS, 0);
        for (int event = 0; event < EVENTS; event++)
            page.diagram[event] = diagrams[event / 3 % CHANNELS];
        Bridge *bridge = create();
        amplane_follow_run_card_(&bridge, (double[]){1, 1}, &(double){0}, &strategy, &(double){15},
                                 &least_t, &COLLIDER_S);
        sequence(bridge, true, false);
        fbridgedelete_(&bridge);
        for (int event = 0; event < EVENTS; event++)
            assert_near(page.values[event], expected[event % POINTS][event / 3 % CHANNELS], 1e-10);
    }
    unsetenv("AMPLANE_BACKEND");
}

static void weighs_as_the_strategy_says(void **state) {
    (void)state;
    least_t = -1;
    assert_weights_on_every_back_end(1, diagram_weight);
    assert_weights_on_every_back_end(2, propagator_weight);
    const double undamped = propagator_weight(0, 2);
    least_t = -0.01;
    assert_weights_on_every_back_end(2, propagator_weight);
    assert_true(propagator_weight(0, 2) < 0.99 * undamped);
}

/* --- Draws --- */

static int flow_number(const int32_t *tags) {
    char order[4] = "";
    int32_t colour = tags[2 * 2];
    for (int place = 0; place < 3; place++) {
        int leg = 0;
        while (tags[2 * leg + (leg >= 2)] != colour)
            leg++;
        order[place] = (char)('1' + leg);
        colour = tags[2 * leg + (leg < 2)];
    }
    int number = 0;
    while (strcmp(gluon_orders[number], order) != 0)
        number++;
    return number;
}

/* The first point's weights, in the mock's orders. */
static void find_weights(double helicities[HELICITIES], double flows[FLOWS]) {
    amplane_process *process =
        create_process(DATA "/models/toy_susy", "toy_susy.dat", "g g > ul ul~ g");
    const amplane_subprocess subprocess = first_subprocess(process);
    double parts[HELICITIES], amplitudes[HELICITIES][FLOWS][2];
    const amplane_batch batch = {.size = sizeof batch,
                                 .count = 1,
                                 .momenta = reference.momenta,
                                 .helicity_values = parts,
                                 .flow_amplitudes = **amplitudes};
    assert_int_equal(amplane_evaluate(process, &batch, NULL), AMPLANE_OK);
    memset(flows, 0, FLOWS * sizeof *flows);
    for (int row = 0; row < HELICITIES; row++) {
        const int8_t *states = subprocess.helicities + row * LEGS;
        helicities[(states[0] < 0) + 2 * (states[1] < 0) + 4 * (states[4] < 0)] = parts[row];
        for (int flow = 0; flow < FLOWS; flow++)
            flows[flow_number(subprocess.colour_tags + flow * LEGS * 2)] +=
                pow(amplitudes[row][flow][0], 2) + pow(amplitudes[row][flow][1], 2);
    }
    amplane_process_free(process);
}

/* Evenly spread random numbers give each choice its share to within one event. */
static void assert_drawn(const int32_t *drawn, const double *weights, const char *choices) {
    double total = 0;
    for (const char *choice = choices; *choice; choice++)
        total += weights[*choice - '1'];
    int left = EVENTS;
    for (const char *choice = choices; *choice; choice++) {
        int count = 0;
        for (int event = 0; event < EVENTS; event++)
            count += drawn[event] == *choice - '0';
        assert_true(fabs(count - EVENTS * weights[*choice - '1'] / total) <= 1);
        left -= count;
    }
    assert_int_equal(left, 0);
}

static void draws_in_madevents_numbering(void **state) {
    (void)state;
    double helicities[HELICITIES], flows[FLOWS];
    find_weights(helicities, flows);
    for (int channel = 0; channel < CHANNELS; channel++) {
        fill_page(1, diagrams[channel]);
        run_page(true);
        assert_drawn(page.helicity, helicities, "12345678");
        assert_drawn(page.flow, flows, allowed[channel]);
    }
#ifndef FBRIDGE_3_6
    for (int has_channels = 0; has_channels <= 1; has_channels++) {
        fill_page(1, diagrams[3]);
        for (int event = 0; event < EVENTS; event++)
            page.graph[event] = 2;
        run_page(has_channels);
        assert_drawn(page.flow, flows, allowed[1]);
        assert_near(page.values[0], reference.values[0] * (has_channels ? diagram_weight(0, 3) : 1),
                    1e-10);
    }
#endif
}

/* --- Cards and errors --- */

static void rereads_the_card_at_each_creation(void **state) {
    (void)state;
    fill_page(1, 0);
    succeed("mkdir ../Cards && sed 's/DECAY 1000002 5.5/DECAY 1000002 99.5/' "
            "../../../Cards/param_card.dat > ../Cards/param_card.dat");
    run_page(false);
    succeed("rm -r ../Cards");
    assert_true(fabs(page.values[0] / reference.values[0] - 1) > 1e-4);
    run_page(false);
    assert_near(page.values[0], reference.values[0], 1e-10);
}

static void reads_the_first_releases_description(void **state) {
    (void)state;
    fill_page(POINTS, diagrams[1]);
    run_page(true);
    double values[POINTS];
    memcpy(values, page.values, sizeof values);
    succeed("mv ../process.amplane ../new.amplane && cp \"$DATA/release/process.amplane\" ..");
    run_page(true);
    succeed("mv -f ../new.amplane ../process.amplane");
    assert_memory_equal(page.values, values, sizeof values);
}

/* Runs the page in a child, after a shell command and with one variable set. */
static void assert_stops(const char *command, const char *name, const char *value,
                         const char *cause) {
    succeed("cp ../process.amplane saved");
    succeed(command);
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        setenv(name, value, 1);
        if (freopen("stderr.txt", "w", stderr))
            run_page(true);
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    succeed("mv saved ../process.amplane");
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    assert_holds(succeed("cat stderr.txt").out, cause);
}

static void stops_with_the_cause(void **state) {
    (void)state;
    const char *const lose = "rm ../process.amplane", *const process = "AMPLANE_PROCESS";
    fill_page(1, diagrams[0]);
    assert_stops(lose, process, "", "AMPLANE_PROCESS is not set");
    assert_stops(lose, process, "g g > g g", "was given 5 particles");
    assert_stops(lose, process, "g g > j j j", "a bridge serves one");
    assert_stops(lose, process, "g g > g g g", "channel weights need the description");
    assert_stops("true", "AMPLANE_BACKEND", "hip", "AMPLANE_BACKEND: unknown back end 'hip'");
    assert_stops("sed -i '1s/1/2/' ../process.amplane", process, "", "has version 2");
    assert_stops("echo channel 2 : 6 : >> ../process.amplane", process, "",
                 "process.amplane:30: expected a number from 1 to 5, not '6'");
    assert_stops("echo channel 2 : 1 2 : : 21 >> ../process.amplane", process, "",
                 "a PDG code for each");
    assert_stops("echo propagator 0 0 6 >> ../process.amplane", process, "", "names a leg");
    for (int32_t diagram = -2; diagram <= 10; diagram += 2 + 2 * (diagram == 2)) {
        page.diagram[EVENTS - 1] = diagram;
        assert_stops("true", process, "", text_of("given the channel %d,", diagram));
    }
#ifndef FBRIDGE_3_6
    fill_page(1, diagrams[0]);
    page.graph[0] = CHANNELS + 1;
    assert_stops("true", process, "", "given the graph 5");
#endif
}

static int enter_mock(void **state) {
    (void)state;
    reference = read_reference("ufo/susy_gg_ululxg", LEGS);
    make_mock();
    succeed("amplane madevent mock-dir");
    return chdir(MOCK_P "/G1");
}

int main(int count, char **arguments) {
    (void)count;

    const struct CMUnitTest tests[] = {cmocka_unit_test(stops_with_the_cause),
                                       cmocka_unit_test(follows_madevents_sequence),
                                       cmocka_unit_test(weighs_as_the_strategy_says),
                                       cmocka_unit_test(draws_in_madevents_numbering),
                                       cmocka_unit_test(reads_the_first_releases_description),
                                       cmocka_unit_test(rereads_the_card_at_each_creation)};
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, enter_mock, NULL));
}
