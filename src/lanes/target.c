#include <lanes/device.h>
#include <lanes/target.h>

#include "runtime.h"

#include <stdlib.h>
#include <string.h>

static const char names[LANES_TARGET_COUNT][8] = {"scalar", "sse2", "avx2",
                                                  "avx512", "neon", "cuda"};

static bool is_target(lanes_target target) {
    return (unsigned)target < LANES_TARGET_COUNT;
}

const char *lanes_target_name(lanes_target target) {
    return is_target(target) ? names[target] : "unknown";
}

lanes_status lanes_target_parse(const char *name, lanes_target *target) {
    if (!name || !target)
        return LANES_ERROR_ARGUMENT;
    if (strcmp(name, "auto") == 0) {
        *target = lanes_target_best();
        return LANES_OK;
    }
    for (lanes_target known = 0; known < LANES_TARGET_COUNT; known++)
        if (strcmp(name, names[known]) == 0) {
            *target = known;
            return LANES_OK;
        }
    return LANES_ERROR_TARGET;
}

bool lanes_target_is_built(lanes_target target) {
    switch (target) {
    case LANES_SCALAR:
#ifdef LANES_WITH_SSE2
    case LANES_SSE2:
#endif
#ifdef LANES_WITH_AVX2
    case LANES_AVX2:
#endif
#ifdef LANES_WITH_AVX512
    case LANES_AVX512:
#endif
#ifdef LANES_WITH_NEON
    case LANES_NEON:
#endif
#ifdef LANES_WITH_CUDA
    case LANES_CUDA:
#endif
        return true;
    default: return false;
    }
}

/* Machine code runs on later chips of its major version, and PTX on all later ones. The suffix "f"
 * holds PTX to that version too, and "a" holds both to the one chip. */
bool lanes_has_code_for(int capability, const char *architectures) {
    enum { OLDEST = 75 };
    for (const char *at = architectures; capability >= OLDEST && *at; at += *at == ',') {
        char *suffix;
        long built = strtol(at, &suffix, 10);
        bool is_portable = *suffix != 'f' && strncmp(suffix, "-real", strlen("-real")) != 0;
        if (*suffix == 'a' ? built == capability
                           : built <= capability && (is_portable || built / 10 == capability / 10))
            return true;
        at += strcspn(at, ",");
    }
    return false;
}

static bool has_usable_device(void) {
    for (int device = lanes_device_count(); device-- > 0;)
        if (lanes_device_check(device) == LANES_OK)
            return true;
    return false;
}

/* Features are tested singly because clang 14 does not know the x86-64-v4 level. The builtin also
 * checks that the operating system saves the registers. */
static bool machine_has(lanes_target target) {
    switch (target) {
#ifdef __x86_64__
    case LANES_AVX2: return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    case LANES_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
#endif
    case LANES_CUDA: return has_usable_device();
    default: return true;
    }
}

bool lanes_target_is_usable(lanes_target target) {
    return lanes_target_is_built(target) && machine_has(target);
}

lanes_target lanes_target_best(void) {
    lanes_target target = LANES_CUDA - 1;
    while (!lanes_target_is_usable(target))
        target--;
    return target;
}
