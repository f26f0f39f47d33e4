/* The examples in plain CUDA: a thread for each row, on the same columns. */
#include "scalar_track.h"

namespace {

constexpr unsigned threads = 256;

__global__ void axpy_kernel(size_t count, double a, const double *__restrict__ x,
                            double *__restrict__ y) {
    size_t i = size_t{blockIdx.x} * threads + threadIdx.x;
    if (i < count)
        y[i] = a * x[i] + y[i];
}

__global__ void propagate_kernel(const __grid_constant__ propagate_args args) {
    size_t i = size_t{blockIdx.x} * threads + threadIdx.x;
    if (i >= args.table.rows)
        return;
    tracks_row track = tracks_get(args.table, i);
    bool escaped = propagate_one(&args, &track);
    for (int k = 0; k < 3; k++) {
        args.table.position[k][i] = track.position[k];
        args.table.direction[k][i] = track.direction[k];
    }
    args.table.path[i] = track.path;
    if (escaped)
        atomicAdd(args.table.escaped, 1);
}

void run_axpy(lanes_target, const void *job) {
    const axpy_args &args = *static_cast<const axpy_args *>(job);
    axpy_kernel<<<(args.count + threads - 1) / threads, threads>>>(args.count, args.a, args.x,
                                                                   args.y);
}

void run_propagate(lanes_target, const void *job) {
    const propagate_args &args = *static_cast<const propagate_args *>(job);
    propagate_kernel<<<(args.table.rows + threads - 1) / threads, threads>>>(args);
}

} // namespace

const rival plain_cuda = {"plain CUDA", run_axpy, run_propagate};
