/* What the library needs of CUDA beyond <lanes/device.h>. cuda.c or no_cuda.c supplies both. */
#ifndef LANES_RUNTIME_H
#define LANES_RUNTIME_H

#include <lanes/buffer.h>
#include <lanes/launch.h>

/* A launch's configuration, checked and with its defaults filled in. */
typedef struct {
    const lanes_variant *variant;
    unsigned groups, width;
    unsigned pitch;      /* CUDA only: bytes of scratch a lane */
    size_t scratch_size; /* bytes of scratch a team */
} lanes_shape;

/* Whether code for `architectures`, a list like "75-real,90" in CMake's words, runs on a device of
 * this compute capability, as in 86. */
bool lanes_has_code_for(int capability, const char *architectures);

const char *lanes_cuda_message(int error);
lanes_status lanes_cuda_allocate(lanes_memory memory, size_t size, void **allocation);
void lanes_cuda_free(lanes_memory memory, void *allocation);
lanes_status lanes_cuda_launch(const lanes_shape *shape, const lanes_config *config,
                               const void *args);
lanes_status lanes_cuda_occupancy(const lanes_shape *shape, const lanes_config *config, int *teams);

#endif
