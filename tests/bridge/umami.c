/* Copies of the UMAMI shim, loaded as madspace loads them. */
#include "bridge/umami.h"

#include "bridge/support.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CARD DATA "/reference/cards/sm.dat"

/* More events than the shim gathers at once. */
enum { LEGS = 4, OFFSET = 3, COUNT = 33001, STRIDE = OFFSET + COUNT + 2 };

typedef struct {
    void *library;
    Umami *handle;
    __typeof__(umami_get_meta) *get_meta;
    __typeof__(umami_supported_outputs) *supported_outputs;
    __typeof__(umami_initialize) *initialize;
    __typeof__(umami_set_parameter) *set_parameter;
    __typeof__(umami_get_parameter) *get_parameter;
    __typeof__(umami_matrix_element) *matrix_element;
    __typeof__(umami_free) *free;
} Shim;

static struct {
    double momenta[4][LEGS][STRIDE], alpha_s[STRIDE], random[STRIDE], values[STRIDE];
    int32_t flavour[STRIDE], given[STRIDE], helicity[STRIDE], flow[STRIDE];
} page;

static Shim load(const char *name, const char *description) {
    succeed(text_of("cp '" SHIM "' %s.so", name));
    if (description)
        write_file(text_of("%s.amplane", name), description);
    Shim shim = {.library = dlopen(text_of("./%s.so", name), RTLD_NOW)};
    load_symbol(shim.library, "umami_get_meta", &shim.get_meta);
    load_symbol(shim.library, "umami_supported_outputs", &shim.supported_outputs);
    load_symbol(shim.library, "umami_initialize", &shim.initialize);
    load_symbol(shim.library, "umami_set_parameter", &shim.set_parameter);
    load_symbol(shim.library, "umami_get_parameter", &shim.get_parameter);
    load_symbol(shim.library, "umami_matrix_element", &shim.matrix_element);
    load_symbol(shim.library, "umami_free", &shim.free);
    return shim;
}

static Shim open_shim(const char *name, const char *process) {
    Shim shim = load(name, text_of("amplane-description 1\nprocess %s\n", process));
    assert_int_equal(shim.initialize(&shim.handle, CARD), UMAMI_SUCCESS);
    return shim;
}

static void close_shim(Shim shim) {
    assert_int_equal(shim.free(shim.handle), UMAMI_SUCCESS);
    dlclose(shim.library);
}

static int meta(Shim shim, int key) {
    int value = -1;
    assert_int_equal(shim.get_meta(key, &value), UMAMI_SUCCESS);
    return value;
}

static void put_event(int place, const Reference *reference, int point) {
    for (int leg = 0; leg < LEGS; leg++)
        for (int mu = 0; mu < 4; mu++)
            page.momenta[mu][leg][place] = reference->momenta[(point * LEGS + leg) * 4 + mu];
}

/* With the momenta and one more input. */
static UmamiStatus call(Shim shim, size_t count, int input_key, const void *input, int output_key,
                        void *output) {
    return shim.matrix_element(
        shim.handle, count, STRIDE, OFFSET, 2, (int[]){UMAMI_IN_MOMENTA, input_key},
        (const void *[]){page.momenta, input}, 2, (int[]){UMAMI_OUT_MATRIX_ELEMENT, output_key},
        (void *[]){page.values, output});
}

static void each_copy_has_its_own_process(void **state) {
    (void)state;
    const Shim first = open_shim("first", "g g > t t~ g");
    const Shim second = load("lib.second", "\xEF\xBB\xBF# Tops\r\n\r\nAmplane-Description\t1\r\n"
                                           "  PROCESS  t > b w+ \r\nBackend SCALAR");
    assert_int_equal(meta(first, UMAMI_META_DEVICE), UMAMI_DEVICE_CPU);
    assert_int_equal(meta(first, UMAMI_META_PARTICLE_COUNT), 5);
    assert_int_equal(meta(first, UMAMI_META_HELICITY_COUNT), 32);
    assert_int_equal(meta(first, UMAMI_META_COLOR_COUNT), 6);
    assert_int_equal(meta(first, UMAMI_META_DIAGRAM_COUNT), 16);
    assert_int_equal(meta(second, UMAMI_META_PARTICLE_COUNT), 3);
    assert_int_equal(meta(second, UMAMI_META_HELICITY_COUNT), 12);
    close_shim(first);
    close_shim(second);
}

static void evaluates_mixed_flavours_in_place(void **state) {
    (void)state;
    const Reference references[] = {read_reference("sm/gg_ttx", LEGS),
                                    read_reference("sm/uux_ttx", LEGS)};
    const Shim shim = open_shim("mixed", "g g > t t~; u u~ > t t~");
    memset(&page, 0, sizeof page);
    for (int place = OFFSET; place < OFFSET + COUNT; place++) {
        page.flavour[place] = place % 3 == 0;
        page.alpha_s[place] = 0.1 + 1e-6 * place;
        put_event(place, &references[page.flavour[place]], place % POINTS);
    }
    assert_int_equal(
        shim.matrix_element(shim.handle, COUNT, STRIDE, OFFSET, 3,
                            (int[]){UMAMI_IN_ALPHA_S, UMAMI_IN_FLAVOR_INDEX, UMAMI_IN_MOMENTA},
                            (const void *[]){page.alpha_s, page.flavour, page.momenta}, 1,
                            (int[]){UMAMI_OUT_MATRIX_ELEMENT}, (void *[]){page.values}),
        UMAMI_SUCCESS);
    for (int place = 0; place < STRIDE; place++)
        assert_near(page.values[place],
                    references[page.flavour[place]].values[place % POINTS] *
                        pow(page.alpha_s[place] / 0.118, 2),
                    1e-10);
    page.flavour[OFFSET] = 2;
    assert_int_equal(
        call(shim, 1, UMAMI_IN_FLAVOR_INDEX, page.flavour, UMAMI_OUT_COLOR_INDEX, page.flow),
        UMAMI_ERROR);
    close_shim(shim);
}

static void helicities_add_up_and_are_drawn_in_order(void **state) {
    (void)state;
    enum { ROWS = 16 };
    const Reference reference = read_reference("sm/gg_ttx", LEGS);
    const Shim shim = open_shim("helicities", "g g > t t~");
    for (int row = 0; row < ROWS; row++) {
        put_event(OFFSET + row, &reference, 0);
        page.given[OFFSET + row] = row;
    }
    assert_int_equal(call(shim, ROWS, UMAMI_IN_HELICITY_INDEX, page.given, UMAMI_OUT_HELICITY_INDEX,
                          page.helicity),
                     UMAMI_SUCCESS);
    double sum = 0;
    for (int place = OFFSET; place < OFFSET + ROWS; sum += page.values[place++])
        page.random[place] = (sum + page.values[place] / 2) / reference.values[0];
    assert_near(sum, reference.values[0], 1e-10);

    memset(page.helicity, 0, sizeof page.helicity);
    assert_int_equal(call(shim, ROWS, UMAMI_IN_RANDOM_HELICITY, page.random,
                          UMAMI_OUT_HELICITY_INDEX, page.helicity),
                     UMAMI_SUCCESS);
    assert_memory_equal(page.helicity + OFFSET, page.given + OFFSET, ROWS * sizeof *page.given);

    page.given[OFFSET] = ROWS;
    assert_int_equal(
        call(shim, 1, UMAMI_IN_HELICITY_INDEX, page.given, UMAMI_OUT_COLOR_INDEX, page.flow),
        UMAMI_ERROR);
    close_shim(shim);
}

/* A top that follows the first gluon takes its colour from it, which is MadGraph's first flow. */
static void draws_madgraphs_flow(void **state) {
    (void)state;
    const Shim shim = open_shim("flows", "g g > t t~");
    const double energy = 5000, pz = sqrt(energy * energy - 173 * 173 - 100 * 100);
    for (int event = 0; event < 2; event++) {
        const double z = event ? -pz : pz;
        const Reference forward = {.momenta = {energy, 0, 0, energy, energy, 0, 0, -energy, //
                                               energy, 100, 0, z, energy, -100, 0, -z}};
        put_event(OFFSET + event, &forward, 0);
        page.random[OFFSET + event] = 0.5;
    }
    assert_int_equal(
        call(shim, 2, UMAMI_IN_RANDOM_COLOR, page.random, UMAMI_OUT_COLOR_INDEX, page.flow),
        UMAMI_SUCCESS);
    assert_true(page.flow[OFFSET] == 0 && page.flow[OFFSET + 1] == 1);
    close_shim(shim);
}

static void a_vanishing_event_gets_valid_indices(void **state) {
    (void)state;
    const Shim shim = open_shim("vanishing", "b b~ > ta+ ta- / a z");
    const Reference reference = read_reference("sm/bbx_taptam", LEGS);
    put_event(OFFSET, &reference, 0);
    assert_int_equal(shim.set_parameter(shim.handle, "ymtau", 0, 0), UMAMI_SUCCESS);
    for (int key = UMAMI_OUT_COLOR_INDEX; key <= UMAMI_OUT_HELICITY_INDEX; key++) {
        page.flow[OFFSET] = -1;
        assert_int_equal(call(shim, 1, UMAMI_IN_FLAVOR_INDEX, page.flavour, key, page.flow),
                         UMAMI_SUCCESS);
        assert_true(page.values[OFFSET] == 0 && page.flow[OFFSET] == 0);
    }
    close_shim(shim);
}

static void an_automatic_width_follows_the_parameters(void **state) {
    (void)state;
    write_file("auto.dat", "DECAY 6 Auto\n");
    Shim shim = load("auto", "amplane-description 1\nprocess g g > t t~\n");
    assert_int_equal(shim.initialize(&shim.handle, "auto.dat"), UMAMI_SUCCESS);
    double before, after;
    assert_int_equal(shim.get_parameter(shim.handle, "WT", &before, NULL), UMAMI_SUCCESS);
    assert_int_equal(shim.set_parameter(shim.handle, "MT", 180, 0), UMAMI_SUCCESS);
    assert_int_equal(shim.get_parameter(shim.handle, "WT", &after, NULL), UMAMI_SUCCESS);
    assert_near(before, 1.49147214391139, 1e-12);
    assert_true(after > 1.1 * before);
    close_shim(shim);
}

static void handles_keep_their_own_parameters(void **state) {
    (void)state;
    const Reference reference = read_reference("sm/gg_ttx", LEGS);
    const Shim shim = open_shim("parameters", "g g > t t~");
    Shim other = shim;
    assert_int_equal(shim.initialize(&other.handle, CARD), UMAMI_SUCCESS);
    assert_int_equal(shim.set_parameter(other.handle, "aS", 0.236, 0), UMAMI_SUCCESS);
    assert_int_equal(shim.set_parameter(other.handle, "MW", 80, 0), UMAMI_ERROR);
    double value;
    assert_int_equal(shim.get_parameter(other.handle, "G", &value, NULL), UMAMI_SUCCESS);
    assert_near(value, sqrt(4 * M_PI * 0.236), 1e-14);
    assert_int_equal(shim.get_parameter(other.handle, "none", &value, NULL), UMAMI_ERROR);

    put_event(OFFSET, &reference, 0);
    for (int scale = 1; scale <= 4; scale += 3) {
        assert_int_equal(call(scale == 1 ? shim : other, 1, UMAMI_IN_FLAVOR_INDEX, page.flavour,
                              UMAMI_OUT_COLOR_INDEX, page.flow),
                         UMAMI_SUCCESS);
        assert_near(page.values[OFFSET], scale * reference.values[0], 1e-10);
    }
    shim.free(other.handle);
    close_shim(shim);
}

/* A gluon and a photon have one propagator, and squares in the ratio of their couplings'. */
static void diagrams_follow_their_channels(void **state) {
    (void)state;
    enum { ROWS = 4 };
    static double amp2[ROWS][STRIDE];
    const double ratio = pow(4.0 / 9 / 132.507 / 0.118, 2), photon = ratio / (1 + ratio);
    const struct {
        const char *channels;
        double shares[ROWS];
    } cases[] = {{"channel 2 : 1 : : 22\nchannel 4 : 1 : : 21", {0, photon, 0, 1 - photon}},
                 {"channel 2 : 1 :\nchannel 4 : 1 :", {0, 0.5, 0, 0.5}}};
    const Reference reference = read_reference("sm/uux_ttx", LEGS);
    for (int index = 0; index < 2; index++) {
        const Shim shim = open_shim(
            text_of("channels%d", index),
            text_of("u u~ > t t~ / z QED<=2\npropagator 0 0 1 2\n%s", cases[index].channels));
        assert_int_equal(meta(shim, UMAMI_META_DIAGRAM_COUNT), ROWS);
        const double *shares = cases[index].shares;
        memset(amp2, 1, sizeof amp2);
        for (int place = OFFSET; place < OFFSET + COUNT; place++) {
            put_event(place, &reference, place % POINTS);
            page.random[place] = shares[1] * (place % 2 ? 1.001 : 0.999);
        }
        assert_int_equal(
            call(shim, COUNT, UMAMI_IN_FLAVOR_INDEX, page.flavour, UMAMI_OUT_DIAGRAM_AMP2, amp2),
            UMAMI_SUCCESS);
        assert_int_equal(call(shim, COUNT, UMAMI_IN_RANDOM_DIAGRAM, page.random,
                              UMAMI_OUT_DIAGRAM_INDEX, page.flow),
                         UMAMI_SUCCESS);
        for (int place = OFFSET; place < OFFSET + COUNT; place++) {
            for (int row = 0; row < ROWS; row++)
                assert_near(amp2[row][place], shares[row], 1e-10);
            assert_int_equal(page.flow[place], place % 2 ? 3 : 1);
        }
        close_shim(shim);
    }
}

static double value_of(const char *text, const Reference *reference) {
    amplane_process *process = create_process("sm", "sm.dat", text);
    double value;
    const amplane_batch batch = {
        .size = sizeof batch, .count = 1, .momenta = reference->momenta, .values = &value};
    assert_int_equal(amplane_evaluate(process, &batch, NULL), AMPLANE_OK);
    amplane_process_free(process);
    return value;
}

/* MadEvent has one configuration for the t-channel photon and Z of Bhabha scattering, and squares
 * their sum. */
static void a_tchannel_z_joins_the_photon(void **state) {
    (void)state;
    static double amp2[2][4][STRIDE];
    const Reference reference = read_reference("sm/epem_epem", LEGS);
    put_event(OFFSET, &reference, 0);
    for (int has_own = 0; has_own <= 1; has_own++) {
        const Shim shim =
            open_shim(text_of("bhabha%d", has_own),
                      text_of("e+ e- > e+ e-\npropagator 0 0 3 4\npropagator MZ WZ 3 4\n"
                              "propagator 0 0 1 3\npropagator MZ 0 1 3\nchannel 1 : 1 : : 22\n"
                              "channel 2 : 2 : : 23\nchannel 3 : 3 : : 22\n%s",
                              has_own ? "channel 4 : 4 : : 23" : ""));
        assert_int_equal(call(shim, 1, UMAMI_IN_FLAVOR_INDEX, page.flavour, UMAMI_OUT_DIAGRAM_AMP2,
                              amp2[has_own]),
                         UMAMI_SUCCESS);
        close_shim(shim);
    }
    assert_true(amp2[1][3][OFFSET] > 1e-6);
    assert_near(amp2[0][2][OFFSET] / amp2[0][0][OFFSET],
                value_of("e+ mu- > e+ mu-", &reference) /
                    value_of("e+ e- > mu+ mu- / z", &reference),
                1e-12);
}

static void contact_diagrams_have_a_share_only_if_all_are_such(void **state) {
    (void)state;
    static double amp2[4][STRIDE];
    const Reference reference = read_reference("sm/hh_hh", LEGS);
    put_event(OFFSET, &reference, 0);
    for (int is_alone = 0; is_alone <= 1; is_alone++) {
        const Shim shim =
            open_shim(text_of("contact%d", is_alone), is_alone ? "h h > h h / h" : "h h > h h");
        const int count = meta(shim, UMAMI_META_DIAGRAM_COUNT);
        assert_int_equal(count, is_alone ? 1 : 4);
        assert_int_equal(
            call(shim, 1, UMAMI_IN_FLAVOR_INDEX, page.flavour, UMAMI_OUT_DIAGRAM_AMP2, amp2),
            UMAMI_SUCCESS);
        double sum = 0;
        int zeros = 0;
        for (int row = 0; row < count; row++) {
            sum += amp2[row][OFFSET];
            zeros += amp2[row][OFFSET] == 0;
        }
        assert_near(sum, 1, 1e-14);
        assert_int_equal(zeros, !is_alone);
        close_shim(shim);
    }
}

static void answers_what_it_cannot_do(void **state) {
    (void)state;
    const Shim shim = open_shim("limits", "g g > t t~");
    const int inputs[] = {UMAMI_IN_DIAGRAM_INDEX, UMAMI_INPUT_COUNT};
    const int outputs[] = {-1, UMAMI_OUTPUT_COUNT};
    const bool *is_supported;
    int count;
    assert_int_equal(shim.supported_outputs(&is_supported, &count), UMAMI_SUCCESS);
    for (int index = 0; index < 2; index++) {
        assert_int_equal(call(shim, 1, inputs[index], page.given, UMAMI_OUT_COLOR_INDEX, page.flow),
                         UMAMI_ERROR_UNSUPPORTED_INPUT);
        assert_int_equal(call(shim, 1, UMAMI_IN_ALPHA_S, page.alpha_s, outputs[index], page.flow),
                         UMAMI_ERROR_UNSUPPORTED_OUTPUT);
    }
    assert_true(count == UMAMI_OUTPUT_COUNT && is_supported[UMAMI_OUT_DIAGRAM_AMP2]);
    assert_int_equal(shim.get_meta(5, &count), UMAMI_ERROR_NOT_IMPLEMENTED);
    Umami *handle;
    assert_int_equal(shim.initialize(&handle, "no_card.dat"), UMAMI_ERROR);
    close_shim(shim);

    const char *const faulty[] = {NULL, "process g g > t t~\n", "amplane-description 1\n",
                                  "amplane-description 1\nprocess g g > t t~; g g > t t~ g\n",
                                  "amplane-description 1\nprocess g g > t t~\nhelicity 1 1 1 1\n"};
    for (size_t index = 0; index < sizeof faulty / sizeof *faulty; index++) {
        const Shim broken = load(text_of("broken%zu", index), faulty[index]);
        assert_int_equal(broken.get_meta(UMAMI_META_DEVICE, &count), UMAMI_ERROR);
        assert_int_equal(broken.initialize(&handle, CARD), UMAMI_ERROR);
        close_shim(broken);
    }
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_copy_has_its_own_process),
        cmocka_unit_test(evaluates_mixed_flavours_in_place),
        cmocka_unit_test(helicities_add_up_and_are_drawn_in_order),
        cmocka_unit_test(draws_madgraphs_flow),
        cmocka_unit_test(a_vanishing_event_gets_valid_indices),
        cmocka_unit_test(an_automatic_width_follows_the_parameters),
        cmocka_unit_test(handles_keep_their_own_parameters),
        cmocka_unit_test(diagrams_follow_their_channels),
        cmocka_unit_test(contact_diagrams_have_a_share_only_if_all_are_such),
        cmocka_unit_test(a_tchannel_z_joins_the_photon),
        cmocka_unit_test(answers_what_it_cannot_do)};
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}
