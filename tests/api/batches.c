/* A value depends on its event alone, however the batch is cut, laid out or placed. */
#include "harness.h"

#include <lanes/buffer.h>

/* They differ in the size of their programs, and so in how a GPU runs them. */
static const char *const PROCESSES[] = {"e+ e- > mu+ mu-", "g g > t t~ g", "u d~ > w+ z g",
                                        "g g > t t~ g g"};

typedef struct {
    size_t member, bytes; /* an event */
    bool is_output;
} Array;

enum { ARRAY_COUNT = 14 };

typedef struct {
    const amplane_process *process;
    amplane_batch batch;
    Array arrays[ARRAY_COUNT];
} Case;

typedef enum { VALUES, CHECKED, DRAWS, EVERYTHING, OUTPUT_CHOICES } Outputs;

static char *pointer_of(const amplane_batch *batch, Array array) {
    char *pointer;
    memcpy(&pointer, (const char *)batch + array.member, sizeof pointer);
    return pointer;
}

static void set_pointer(amplane_batch *batch, Array array, void *pointer) {
    memcpy((char *)batch + array.member, &pointer, sizeof pointer);
}

static void add_draws(amplane_batch *batch, amplane_subprocess s) {
    batch->helicity_random = random_numbers(batch->count);
    batch->flow_random = random_numbers(batch->count);
    batch->drawn_helicity = ZEROS(int32_t, batch->count);
    batch->drawn_flow = ZEROS(int32_t, batch->count);
    batch->drawn_colour_tags = ZEROS(int32_t, batch->count * 2 * (size_t)s.legs);
}

static void add_the_rest(amplane_batch *batch, amplane_subprocess s) {
    size_t count = batch->count, legs = (size_t)s.legs, flows = (size_t)s.flow_count;
    int8_t *helicities = ZEROS(int8_t, count * legs);
    int32_t *rows = ZEROS(int32_t, count);
    uint8_t *masks = ZEROS(uint8_t, 2 * flows);
    for (size_t k = 0; k < count; k++) {
        memset(helicities + k * legs, AMPLANE_HELICITY_SUM, legs);
        helicities[k * legs] = random_below(2) ? 1 : -1;
        rows[k] = random_below(3);
    }
    for (size_t k = 0; k < 2 * flows; k++)
        masks[k] = (uint8_t)random_below(2);
    batch->helicities = helicities;
    batch->flow_masks = masks;
    batch->flow_mask_row = rows;
    batch->flow_mask_count = 2;
    batch->helicity_values = ZEROS(double, count *(size_t)s.helicity_count);
    batch->flow_amplitudes = ZEROS(double, count *(size_t)s.helicity_count *flows * 2);
}

/* Random events, evaluated in one batch. */
static Case make_case(const amplane_process *process, size_t count, Outputs outputs) {
    amplane_subprocess s = describe(process, 0);
#define ARRAY_OF(member, count) offsetof(amplane_batch, member), sizeof *c.batch.member *(count)
    size_t legs = (size_t)s.legs, rows = (size_t)s.helicity_count;
    Case c = {process,
              batch_of(random_events(s, count)),
              {{offsetof(amplane_batch, momenta), legs * sizeof(Momentum), false},
               {ARRAY_OF(alpha_s, 1), false},
               {ARRAY_OF(helicities, legs), false},
               {ARRAY_OF(helicity_random, 1), false},
               {ARRAY_OF(flow_random, 1), false},
               {ARRAY_OF(flow_mask_row, 1), false},
               {ARRAY_OF(values, 1), true},
               {ARRAY_OF(event_status, 1), true},
               {ARRAY_OF(helicity_values, rows), true},
               {ARRAY_OF(drawn_helicity, 1), true},
               {ARRAY_OF(drawn_flow, 1), true},
               {ARRAY_OF(drawn_colour_tags, 2 * legs), true},
               {ARRAY_OF(flow_amplitudes, 2 * rows * (size_t)s.flow_count), true},
               {ARRAY_OF(recomputed, 1), true}}};
#undef ARRAY_OF
    if (outputs >= CHECKED) {
        c.batch.alpha_s = random_numbers(count);
        c.batch.event_status = ZEROS(int32_t, count);
        c.batch.recomputed = ZEROS(int32_t, count);
    }
    if (outputs >= DRAWS)
        add_draws(&c.batch, s);
    if (outputs >= EVERYTHING)
        add_the_rest(&c.batch, s);
    assert_ok(amplane_evaluate(process, &c.batch, &error));
    return c;
}

enum { GUARD = 64, UNWRITTEN = 0x5a };

/* Some of the case's events, with fresh outputs between guard bytes. */
static amplane_batch part_of(const Case *c, size_t first, size_t count) {
    amplane_batch part = c->batch;
    part.count = count;
    for (const Array *array = c->arrays; array < c->arrays + ARRAY_COUNT; array++) {
        char *whole = pointer_of(&c->batch, *array);
        size_t bytes = count * array->bytes + 2 * (size_t)GUARD;
        if (whole && array->is_output)
            set_pointer(&part, *array, (char *)memset(zeros(bytes), UNWRITTEN, bytes) + GUARD);
        else if (whole)
            set_pointer(&part, *array, whole + first * array->bytes);
    }
    return part;
}

static void assert_same_results(const Case *c, size_t first, const amplane_batch *part) {
    char guard[GUARD];
    memset(guard, UNWRITTEN, GUARD);
    for (const Array *array = c->arrays; array < c->arrays + ARRAY_COUNT; array++) {
        const char *results = pointer_of(part, *array);
        size_t bytes = part->count * array->bytes;
        if (!results || !array->is_output)
            continue;
        if (memcmp(results, pointer_of(&c->batch, *array) + first * array->bytes, bytes) != 0)
            fail_msg("%s: array %td differs for %zu events from %zu on",
                     describe(c->process, 0).name, array - c->arrays, part->count, first);
        assert_memory_equal(results - GUARD, guard, GUARD);
        assert_memory_equal(results + bytes, guard, GUARD);
    }
}

static void check_part(const Case *c, const amplane_process *process, size_t first, size_t count) {
    amplane_batch part = part_of(c, first, count);
    assert_ok(amplane_evaluate(process, &part, &error));
    assert_same_results(c, first, &part);
}

static void any_size_and_position(void **state) {
    (void)state;
    static const size_t counts[] = {0, 1, 2, 3, 5, 8, 15, 16, 17, 33, 47};
    for (size_t k = 0; k < COUNT_OF(PROCESSES); k++)
        FOR_EACH_PRECISION (precision) {
            const amplane_process *process = create(PROCESSES[k], precision);
            for (Outputs outputs = 0; outputs < OUTPUT_CHOICES; outputs++) {
                Case c = make_case(process, 47, outputs);
                for (size_t j = 0; j < COUNT_OF(counts); j++)
                    check_part(&c, process, (size_t)random_below(48 - (int)counts[j]), counts[j]);
            }
        }
}

static void any_thread_count(void **state) {
    (void)state;
    static const int32_t threads[] = {2, 7, AMPLANE_ALL_CORES};
    FOR_EACH_PRECISION (precision)
        for (Outputs outputs = 0; outputs <= DRAWS; outputs += DRAWS) {
            size_t count = backend == AMPLANE_BACKEND_CUDA ? 100001 : 3001;
            Case c = make_case(create("g g > t t~ g", precision), count, outputs);
            for (size_t k = 0; k < COUNT_OF(threads); k++) {
                amplane_options options = {.precision = precision, .threads = threads[k]};
                check_part(&c, create_with(NULL, "g g > t t~ g", options), 0, c.batch.count);
            }
        }
}

/* Helicities and flows take another order of operations, so there only the digits agree. */
static void other_outputs_leave_the_value(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(PROCESSES); k++)
        FOR_EACH_PRECISION (precision) {
            Case c = make_case(create(PROCESSES[k], precision), 20, CHECKED);
            amplane_batch part = part_of(&c, 0, 20);
            part.event_status = part.recomputed = NULL;
            assert_ok(amplane_evaluate(c.process, &part, &error));
            assert_same_results(&c, 0, &part);
            add_draws(&part, describe(c.process, 0));
            assert_ok(amplane_evaluate(c.process, &part, &error));
            for (size_t j = 0; j < part.count; j++)
                assert_close(part.values[j], c.batch.values[j], tolerance_of(precision));
        }
}

typedef struct {
    ptrdiff_t event, leg, component, start;
} Layout;

enum { LAYOUT_EVENTS = 37, LAYOUT_LEGS = 5, LAYOUT_SIZE = LAYOUT_EVENTS * LAYOUT_LEGS * 4 };

static const Layout LAYOUTS[] = {
    {20, 4, 1, 0},                            /* [event][leg][mu], or P(0:3, legs, events) */
    {20, 4, 1, 1},                            /* off the vector units' alignment */
    {20, 1, 5, 0},                            /* [event][mu][leg] */
    {1, 4 * LAYOUT_EVENTS, LAYOUT_EVENTS, 3}, /* [leg][mu][event] */
    {1, LAYOUT_EVENTS, 5 * LAYOUT_EVENTS, 0}, /* P(events, legs, 0:3) */
    {4, 4 * LAYOUT_EVENTS, 1, 0},             /* [leg][event][mu] */
    {27, 5, 1, 2},                            /* with a mass after each momentum */
    {71, 13, 3, 1},
    {-20, 4, 1, LAYOUT_SIZE - 20},
    {-20, -4, -1, LAYOUT_SIZE - 1},
};

/* The array ends at its last element, and holds NaN in the gaps. Returns its size in bytes. */
static size_t lay_out(amplane_batch *batch, Layout layout, amplane_precision type) {
    const double *dense = batch->momenta;
    ptrdiff_t places[LAYOUT_SIZE], last = 0;
    for (ptrdiff_t k = 0; k < LAYOUT_SIZE; k++) {
        places[k] = layout.start + k / 20 * layout.event + k / 4 % 5 * layout.leg +
                    k % 4 * layout.component;
        last = places[k] > last ? places[k] : last;
    }
    size_t element = type == AMPLANE_PRECISION_SINGLE ? sizeof(float) : sizeof(double);
    size_t bytes = ((size_t)last + 1) * element;
    char *array = memset(zeros(bytes), 0xff, bytes);
    for (size_t k = 0; k < LAYOUT_SIZE; k++) {
        float narrow = (float)dense[k];
        memcpy(array + (size_t)places[k] * element,
               type == AMPLANE_PRECISION_SINGLE ? (const void *)&narrow : &dense[k], element);
    }
    batch->momenta = array + (size_t)layout.start * element;
    batch->momenta_precision = type;
    batch->event_stride = layout.event;
    batch->leg_stride = layout.leg;
    batch->component_stride = layout.component;
    return bytes - (size_t)layout.start * element;
}

/* Its momenta are floats' values, and it has events that single precision computes again. */
static Case layout_case(amplane_precision precision) {
    Case c = make_case(create("u d~ > w+ z g", precision), LAYOUT_EVENTS, CHECKED);
    Events events = random_events_at(describe(c.process, 0), LAYOUT_EVENTS, 3e4);
    for (size_t k = 0; k < LAYOUT_SIZE; k++)
        events.momenta[k / 4][k % 4] = (float)events.momenta[k / 4][k % 4];
    c.batch.momenta = events.momenta;
    assert_ok(amplane_evaluate(c.process, &c.batch, &error));
    return c;
}

static void any_layout(void **state) {
    (void)state;
    FOR_EACH_PRECISION (precision) {
        Case c = layout_case(precision);
        for (size_t k = 0; k < COUNT_OF(LAYOUTS); k++)
            FOR_EACH_PRECISION (type) {
                amplane_batch part = part_of(&c, 0, LAYOUT_EVENTS);
                lay_out(&part, LAYOUTS[k], type);
                assert_ok(amplane_evaluate(c.process, &part, &error));
                assert_same_results(&c, 0, &part);
            }
    }
}

/* A stride of 0 scans alpha_s at one point. */
static void alpha_s_of_each_event(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"sm", "g g > t t~ g"},
                                           {"sm", "e+ e- > mu+ mu-"},
                                           {"sm", "u d > u d g QED<=2"},
                                           {"sm", "u u~ > u u~ QED^2==2"},
                                           {"toy_eft", "g g > t t~ g NP<=1"}};
    static const double alpha_s[] = {0.05, 0.118, 0.31, 1, 1e-6, 0};
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        FOR_EACH_PRECISION (precision) {
            amplane_model *model = load(cases[k][0], NULL);
            const amplane_process *process =
                create_with(model, cases[k][1], (amplane_options){.precision = precision});
            const amplane_process *exact = create_with(model, cases[k][1], (amplane_options){0});
            Events event = random_events(describe(process, 0), 1);
            amplane_batch batch = batch_of(repeat_event(event, 0, COUNT_OF(alpha_s)));
            batch.leg_stride = 4;
            batch.component_stride = 1;
            batch.alpha_s = alpha_s;
            assert_ok(amplane_evaluate(process, &batch, &error));
            for (size_t j = 0; j < COUNT_OF(alpha_s); j++) {
                set(model, "aS", alpha_s[j]);
                assert_close(batch.values[j], *values_of(rebind(exact, model), event),
                             tolerance_of(precision));
            }
        }
}

static void more_events_than_a_chunk(void **state) {
    (void)state;
    size_t count = backend == AMPLANE_BACKEND_CUDA ? 600001 : 20001;
    FOR_EACH_PRECISION (precision)
        for (Outputs outputs = 0; outputs <= DRAWS; outputs += DRAWS) {
            Case c = make_case(create("e+ e- > w+ w-", precision), count, outputs);
            for (size_t first = 0; first < count; first += 1999)
                check_part(&c, c.process, first, count - first < 1999 ? count - first : 1999);
        }
}

static void free_buffer(void *buffer) {
    lanes_buffer_free(buffer);
}

static void destroy_stream(void *stream) {
    lanes_stream_destroy(stream);
}

static lanes_stream new_stream(void) {
    lanes_stream stream;
    assert_int_equal(lanes_stream_create(&stream), LANES_OK);
    free_later(destroy_stream, stream);
    return stream;
}

static char *upload(const void *data, size_t bytes, lanes_stream stream) {
    lanes_buffer *buffer = ZEROS(lanes_buffer, 1);
    assert_int_equal(lanes_buffer_allocate(buffer, LANES_DEVICE, bytes, 0), LANES_OK);
    free_later(free_buffer, buffer);
    assert_int_equal(lanes_device_copy(buffer->data, data, bytes, stream), LANES_OK);
    return buffer->data;
}

/* Copies the batch to the device, with its guard bytes, and queues its evaluation. */
static amplane_batch start_on_device(const Case *c, const amplane_batch *host,
                                     lanes_stream stream) {
    amplane_batch device = *host;
    device.memory = AMPLANE_MEMORY_DEVICE;
    device.stream = stream;
    for (const Array *array = c->arrays; array < c->arrays + ARRAY_COUNT; array++) {
        const char *data = pointer_of(host, *array);
        size_t guard = array->is_output ? GUARD : 0;
        if (data)
            set_pointer(&device, *array,
                        upload(data - guard, host->count * array->bytes + 2 * guard, stream) +
                            guard);
    }
    if (host->flow_masks)
        device.flow_masks = (const uint8_t *)upload(
            host->flow_masks, host->flow_mask_count * (size_t)describe(c->process, 0).flow_count,
            stream);
    assert_ok(amplane_evaluate(c->process, &device, &error));
    return device;
}

static void finish_on_device(const Case *c, const amplane_batch *device, amplane_batch *host) {
    for (const Array *array = c->arrays; array < c->arrays + ARRAY_COUNT; array++)
        if (array->is_output && pointer_of(host, *array))
            assert_int_equal(lanes_device_copy(pointer_of(host, *array) - GUARD,
                                               pointer_of(device, *array) - GUARD,
                                               host->count * array->bytes + 2 * (size_t)GUARD,
                                               device->stream),
                             LANES_OK);
    assert_int_equal(lanes_stream_synchronize(device->stream), LANES_OK);
    assert_same_results(c, 0, host);
}

/* Three streams are in flight at once, and one of them is the default stream. */
static void check_device_arrays(const Case *c) {
    lanes_stream streams[] = {new_stream(), new_stream(), NULL};
    amplane_batch host[COUNT_OF(streams)], device[COUNT_OF(streams)];
    for (size_t k = 0; k < COUNT_OF(streams); k++) {
        host[k] = part_of(c, 0, c->batch.count / (k + 1));
        device[k] = start_on_device(c, &host[k], streams[k]);
    }
    for (size_t k = 0; k < COUNT_OF(streams); k++)
        finish_on_device(c, &device[k], &host[k]);
}

static void device_arrays(void **state) {
    (void)state;
    if (backend != AMPLANE_BACKEND_CUDA)
        skip();
    FOR_EACH_PRECISION (precision) {
        for (size_t k = 0; k < COUNT_OF(PROCESSES); k++) {
            const amplane_process *process = create(PROCESSES[k], precision);
            for (Outputs outputs = 0; outputs < OUTPUT_CHOICES; outputs++) {
                Case c = make_case(process, 1003, outputs);
                check_device_arrays(&c);
            }
        }
        Case large = make_case(create("g g > t t~ g g g", precision), 3001, CHECKED);
        check_device_arrays(&large);
    }
    Case long_batch = make_case(create("e+ e- > w+ w-", AMPLANE_PRECISION_SINGLE), 4300001, VALUES);
    check_device_arrays(&long_batch);
}

static void any_layout_on_the_device(void **state) {
    (void)state;
    if (backend != AMPLANE_BACKEND_CUDA)
        skip();
    FOR_EACH_PRECISION (precision) {
        Case c = layout_case(precision);
        for (size_t k = 0; k < COUNT_OF(LAYOUTS); k++)
            FOR_EACH_PRECISION (type) {
                amplane_batch host = part_of(&c, 0, LAYOUT_EVENTS), laid_out = host;
                amplane_batch device = start_on_device(&c, &host, NULL);
                size_t before = (size_t)LAYOUTS[k].start *
                                (type == AMPLANE_PRECISION_SINGLE ? sizeof(float) : sizeof(double));
                size_t bytes = before + lay_out(&laid_out, LAYOUTS[k], type);
                device.momenta =
                    upload((const char *)laid_out.momenta - before, bytes, NULL) + before;
                device.momenta_precision = type;
                device.event_stride = laid_out.event_stride;
                device.leg_stride = laid_out.leg_stride;
                device.component_stride = laid_out.component_stride;
                assert_int_equal(
                    lanes_device_fill(device.values, 0, LAYOUT_EVENTS * sizeof(double), NULL),
                    LANES_OK);
                assert_ok(amplane_evaluate(c.process, &device, &error));
                finish_on_device(&c, &device, &host);
            }
    }
}

static void out_of_device_memory(void **state) {
    (void)state;
    if (backend != AMPLANE_BACKEND_CUDA)
        skip();
    Case c = make_case(create("g g > t t~", AMPLANE_PRECISION_DOUBLE), 400000, VALUES);
    const amplane_process *cold = create("g g > t t~", AMPLANE_PRECISION_DOUBLE);
    amplane_batch batch = part_of(&c, 0, c.batch.count);
    enum { MOST_BLOCKS = 256 };
    lanes_buffer *blocks = ZEROS(lanes_buffer, MOST_BLOCKS);
    size_t count = 0;
    for (size_t size = (size_t)1 << 38; size >= 1 << 20 && count < MOST_BLOCKS;)
        if (lanes_buffer_allocate(&blocks[count], LANES_DEVICE, size, 0) == LANES_OK)
            free_later(free_buffer, &blocks[count++]);
        else
            size /= 2;
    assert_error(amplane_evaluate(cold, &batch, &error), AMPLANE_ERROR_MEMORY, "memory");
    for (size_t k = 0; k < count; k++)
        lanes_buffer_free(&blocks[k]);
    check_part(&c, cold, 0, c.batch.count);
}

static void absent_device(void **state) {
    (void)state;
    amplane_options options = {sizeof options, AMPLANE_BACKEND_CUDA, .device = 1000};
    amplane_process *process;
    bool has_gpu = lanes_device_count() > 0;
    assert_error(amplane_process_create(load("sm", NULL), "g g > g g", &options, &process, &error),
                 has_gpu ? AMPLANE_ERROR_ARGUMENT : AMPLANE_ERROR_UNSUPPORTED,
                 has_gpu ? "there is no CUDA device 1000" : "the cuda back end cannot run: ");
    assert_null(process);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(any_size_and_position),
                                       TEST(any_thread_count),
                                       TEST(other_outputs_leave_the_value),
                                       TEST(any_layout),
                                       TEST(alpha_s_of_each_event),
                                       TEST(more_events_than_a_chunk),
                                       TEST(device_arrays),
                                       TEST(any_layout_on_the_device),
                                       TEST(out_of_device_memory),
                                       TEST(absent_device)};
    return RUN_TESTS(argc, argv, tests);
}
