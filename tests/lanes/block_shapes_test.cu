/* With LANES_CUDA_WIDTH, lanes work in the caller's own kernels, in blocks of any shape. Here too
 * are the conversions from the complex types of C++ and CUDA. */
#include <lanes/device.h>
#include <lanes/simd.h>

#include <complex>
#include <cstdio>
#include <cuComplex.h>

constexpr int N = LANES_CUDA_WIDTH;

/* Each group has its own mask and values. Every third group stays out. */
__global__ void count_errors(int *errors) {
    int thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    int group = thread / N, lane = thread % N, chosen = group % N;
    if (group % 3 == 2)
        return;
    lanes_real x = lanes_from_int(lanes_index() + group);
    bool right = lanes_index() == lane;
    right &= lanes_mask_bits(lanes_eq(x, group + chosen)) == 1u << chosen;
    right &= lanes_all(lanes_ge(x, group));
    right &= lanes_reduce_sum(x) == N * group + N * (N - 1) / 2;
    right &= lanes_shuffle(x, ~lanes_index()) == group + N - 1 - lane;
    if (!right)
        atomicAdd(errors, 1);
}

static bool complex_types_convert() {
    const std::complex<double> standard(1, 2);
    lanes_cdouble aligned;
    cuDoubleComplex cuda;
    lanes_cdouble_import(&aligned, &standard, 1);
    lanes_cdouble_export(&cuda, &aligned, 1);
    return cuCreal(cuda) == 1 && cuCimag(cuda) == 2;
}

int main() {
    if (!complex_types_convert())
        return 1;
    if (lanes_device_count() == 0)
        return 77;
    const dim3 shapes[] = {{N}, {1, N}, {1, 1, N}, {3 * N}, {3, 5, N}, {6, 16, 3}, {1024}};
    int *errors, failures = 0;
    cudaMalloc(&errors, sizeof *errors);
    for (dim3 shape : shapes) {
        int count = -1;
        cudaMemset(errors, 0, sizeof *errors);
        count_errors<<<2, shape>>>(errors);
        cudaMemcpy(&count, errors, sizeof count, cudaMemcpyDeviceToHost);
        if (cudaGetLastError() != cudaSuccess || count != 0) {
            std::printf("%u x %u x %u: %d wrong\n", shape.x, shape.y, shape.z, count);
            failures++;
        }
    }
    cudaFree(errors);
    return failures != 0;
}
