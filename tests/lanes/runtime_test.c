/* Targets, statuses, buffers, streams and events. */
#include "harness.h"

#include <string.h>

static void targets_have_names(void) {
    lanes_target parsed = LANES_TARGET_COUNT, best = lanes_target_best();
    for (lanes_target target = 0; target < LANES_TARGET_COUNT; target++) {
        EXPECT(lanes_target_parse(lanes_target_name(target), &parsed) == LANES_OK &&
               parsed == target);
        EXPECT(lanes_target_is_built(target) || !lanes_target_is_usable(target));
        EXPECT(target <= best || target == LANES_CUDA || !lanes_target_is_usable(target));
    }
    EXPECT(lanes_target_is_usable(best) && best != LANES_CUDA);
    EXPECT(lanes_target_parse("auto", &parsed) == LANES_OK && parsed == best);
    EXPECT_STATUS(lanes_target_parse("avx", &parsed), LANES_ERROR_TARGET);
    EXPECT_STATUS(lanes_target_parse(NULL, &parsed), LANES_ERROR_ARGUMENT);
    EXPECT(!strcmp(lanes_target_name(LANES_TARGET_COUNT), "unknown"));
}

static void statuses_have_messages(void) {
    for (lanes_status status = LANES_OK; status <= LANES_ERROR_NO_DEVICE; status++)
        EXPECT(strcmp(lanes_status_message(status), lanes_status_message(-1)) != 0);
    EXPECT(strlen(lanes_status_message(LANES_ERROR_CUDA + 1)) > 0);
}

static void check_allocation(lanes_memory memory) {
    lanes_buffer buffer;
    for (size_t alignment = 1; alignment <= 1 << 16; alignment *= 4) {
        EXPECT_OK(lanes_buffer_allocate(&buffer, memory, 1000, alignment));
        EXPECT(buffer.data && (uintptr_t)buffer.data % alignment == 0 && buffer.size == 1000);
        char out[1000] = {[999] = 42}, back[1000] = {0};
        EXPECT_OK(lanes_buffer_copy(buffer, (lanes_buffer){.data = out, .size = 1000}, NULL));
        EXPECT_OK(lanes_buffer_copy((lanes_buffer){.data = back, .size = 1000}, buffer, NULL));
        synchronize();
        EXPECT(back[999] == 42);
        EXPECT_STATUS(lanes_buffer_copy((lanes_buffer){.data = back, .size = 999}, buffer, NULL),
                      LANES_ERROR_SIZE);
        lanes_buffer_free(&buffer);
        lanes_buffer_free(&buffer);
    }
    EXPECT(lanes_buffer_allocate(&buffer, memory, 0, 0) == LANES_OK && !buffer.data);
    EXPECT_STATUS(lanes_buffer_allocate(&buffer, memory, 8, 96), LANES_ERROR_ALIGNMENT);
    EXPECT_STATUS(lanes_buffer_allocate(&buffer, memory, SIZE_MAX - 8, 0), LANES_ERROR_OVERFLOW);
}

static void buffers_are_aligned(void) {
    check_allocation(LANES_HOST);
    if (test_target() != LANES_CUDA)
        return;
    check_allocation(LANES_PINNED);
    check_allocation(LANES_DEVICE);
    lanes_buffer buffer;
    EXPECT_STATUS(lanes_buffer_allocate(&buffer, LANES_DEVICE, (size_t)1 << 50, 0),
                  LANES_ERROR_MEMORY);
}

static void check_absent_device(void) {
    lanes_status absent =
        lanes_target_is_built(LANES_CUDA) ? LANES_ERROR_NO_DEVICE : LANES_ERROR_NO_CUDA;
    lanes_device_info info;
    lanes_buffer buffer;
    lanes_stream stream;
    EXPECT_STATUS(lanes_device_query(0, &info), absent);
    EXPECT_STATUS(lanes_buffer_allocate(&buffer, LANES_PINNED, 8, 0), absent);
    EXPECT_STATUS(lanes_stream_create(&stream), absent);
    EXPECT(!buffer.data && !stream);
}

static void check_streams(void) {
    enum { BYTES = 1 << 24 };
    lanes_stream filling, copying;
    lanes_event start, filled;
    lanes_buffer device, pinned;
    double seconds = -1;
    EXPECT_OK(lanes_stream_create(&filling));
    EXPECT_OK(lanes_stream_create(&copying));
    EXPECT_OK(lanes_event_create(&start, true));
    EXPECT_OK(lanes_event_create(&filled, true));
    EXPECT_OK(lanes_buffer_allocate(&device, LANES_DEVICE, BYTES, 0));
    EXPECT_OK(lanes_buffer_allocate(&pinned, LANES_PINNED, BYTES, 0));

    EXPECT_OK(lanes_event_record(start, filling));
    for (unsigned char value = 1; value <= 100; value++)
        EXPECT_OK(lanes_device_fill(device.data, value, BYTES, filling));
    EXPECT_OK(lanes_event_record(filled, filling));
    EXPECT_OK(lanes_stream_wait(copying, filled));
    EXPECT_OK(lanes_buffer_copy(pinned, device, copying));
    EXPECT_OK(lanes_stream_synchronize(copying));
    EXPECT(((char *)pinned.data)[0] == 100 && ((char *)pinned.data)[BYTES - 1] == 100);
    EXPECT_OK(lanes_event_synchronize(filled));
    EXPECT(lanes_event_elapsed(start, filled, &seconds) == LANES_OK && seconds >= 0);

    lanes_buffer_free(&device), lanes_buffer_free(&pinned);
    lanes_event_destroy(start), lanes_event_destroy(filled);
    lanes_stream_destroy(filling), lanes_stream_destroy(copying);
}

static void devices_work_or_say_why_not(void) {
    if (lanes_device_count() == 0) {
        check_absent_device();
        return;
    }
    int device = -1;
    lanes_device_info info;
    EXPECT(lanes_device_set(0) == LANES_OK && lanes_device_get(&device) == LANES_OK && device == 0);
    EXPECT(lanes_device_set(lanes_device_count()) > LANES_ERROR_CUDA);
    EXPECT_OK(lanes_device_query(0, &info));
    EXPECT(info.name[0] && info.major >= 7 && info.multiprocessors > 0);
    EXPECT(info.shared_per_team >= 48 * 1024 &&
           info.shared_per_team <= info.shared_per_multiprocessor);
    check_streams();
}

int main(int argc, char **argv) {
    const test_case tests[] = {TEST(targets_have_names), TEST(statuses_have_messages),
                               TEST(buffers_are_aligned), TEST(devices_work_or_say_why_not)};
    return run_tests(argc, argv, tests, COUNT_OF(tests));
}
