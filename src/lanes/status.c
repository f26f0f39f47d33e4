#include <lanes/status.h>

#include "runtime.h"

const char *lanes_status_message(lanes_status status) {
    switch (status) {
    case LANES_OK: return "no error";
    case LANES_ERROR_ARGUMENT: return "invalid argument";
    case LANES_ERROR_ALIGNMENT: return "invalid alignment or misaligned pointer";
    case LANES_ERROR_OVERFLOW: return "size too large to represent";
    case LANES_ERROR_SIZE: return "buffer too small or sizes that differ";
    case LANES_ERROR_MEMORY: return "out of memory";
    case LANES_ERROR_TARGET: return "target unknown, not built or not supported by this CPU";
    case LANES_ERROR_SHAPE: return "team shape or scratch beyond the kernel's or device's limits";
    case LANES_ERROR_NO_CUDA: return "built without CUDA";
    case LANES_ERROR_NO_DEVICE: return "no CUDA device, or no driver recent enough";
    case LANES_ERROR_NO_CODE:
        return "the GPU is below compute capability 7.5, or this build has no code for it (see "
               "CMAKE_CUDA_ARCHITECTURES)";
    default: break;
    }
    return status > LANES_ERROR_CUDA ? lanes_cuda_message(status - LANES_ERROR_CUDA)
                                     : "unknown status";
}
