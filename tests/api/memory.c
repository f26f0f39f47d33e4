/* Allocations, which the linker sends through this file so that they can be counted and refused. */
#include "harness.h"

#include <errno.h>
#include <stdatomic.h>

static atomic_long allocations, refused = -1;

static bool is_granted(void) {
    return allocations++ != refused;
}

#define WRAP(type, name, parameters, arguments, refusal)                                           \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return is_granted() ? __real_##name arguments : (refusal);                                 \
    }

WRAP(void *, malloc, (size_t size), (size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), NULL)
WRAP(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), NULL)
WRAP(int, posix_memalign, (void **to, size_t alignment, size_t size), (to, alignment, size), ENOMEM)

static const char TEXT[] = "g g > t t~";

/* A mixed batch with draws takes every kind of workspace. */
static amplane_batch demanding_batch(const amplane_process *process) {
    amplane_batch batch = batch_of(random_events(describe(process, 0), 1));
    batch.pdg = describe(process, 0).pdg;
    batch.legs = 4;
    batch.helicity_random = batch.flow_random = random_numbers(1);
    batch.drawn_helicity = ZEROS(int32_t, 1);
    batch.drawn_flow = ZEROS(int32_t, 1);
    return batch;
}

static void none_once_warm(void **state) {
    (void)state;
    FOR_EACH_PRECISION (precision) {
        const amplane_process *process = create(TEXT, precision);
        amplane_batch batches[] = {batch_of(random_events(describe(process, 0), 100)),
                                   demanding_batch(process)};
        long before = 0;
        for (size_t k = 0; k < 8; k++) {
            before = k == 4 ? allocations : before;
            assert_ok(amplane_evaluate(process, &batches[k % 2], &error));
        }
        assert_int_equal(allocations, before);
    }
}

/* An evaluation that fails must leave the process fit for the next. */
static amplane_status create_and_evaluate(const amplane_model *model, const amplane_batch *batch) {
    amplane_options options = {sizeof options, backend, .precision = AMPLANE_PRECISION_SINGLE};
    amplane_process *process;
    amplane_status status = amplane_process_create(model, TEXT, &options, &process, NULL);
    if (status != AMPLANE_OK)
        return status;
    status = amplane_evaluate(process, batch, NULL);
    if (status != AMPLANE_OK)
        assert_ok(amplane_evaluate(process, batch, &error));
    amplane_process_free(process);
    return status;
}

static void any_may_fail(void **state) {
    (void)state;
    const amplane_model *model = load("sm", NULL);
    amplane_batch batch = demanding_batch(create(TEXT, AMPLANE_PRECISION_DOUBLE));
    long before = allocations;
    assert_int_equal(create_and_evaluate(model, &batch), AMPLANE_OK);
    double expected = *batch.values;
    /* Under AddressSanitizer an arena makes thousands, so there a sample of them fails. */
    for (long k = 0, count = allocations - before; k < count; k += 1 + count / 300) {
        refused = allocations + k;
        assert_int_equal(create_and_evaluate(model, &batch), AMPLANE_ERROR_MEMORY);
        assert_true(*batch.values == expected);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(none_once_warm), TEST(any_may_fail)};
    return RUN_TESTS(argc, argv, tests);
}
