/* Propagates a table of tracks, and checks what the field's symmetry conserves.
 * Usage: tracks [auto|scalar|sse2|avx2|avx512|neon|cuda] */
#include "tracks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 2001 };

static const solenoid detector = {.radius = 1.1, .half_length = 2.8, .field = 3.8, .falloff = 0.02};

static void check(lanes_status status) {
    if (status == LANES_OK)
        return;
    fprintf(stderr, "tracks: %s\n", lanes_status_message(status));
    exit(EXIT_FAILURE);
}

/* From the origin, in directions spread evenly over the sphere, with 0.5 to 10 GeV. */
static tracks_row initial_track(size_t i) {
    const double golden_angle = 2.399963229728653;
    double z = (2 * (double)i + 1) / COUNT - 1, r = sqrt(1 - z * z), phi = golden_angle * (double)i;
    return (tracks_row){.direction = {r * cos(phi), r * sin(phi), z},
                        .charge_over_momentum = (i % 2 ? 2.0 : -2.0) / (double)(1 + i % 20)};
}

/* The canonical angular momentum about the axis, over the momentum. It starts at zero. */
static double angular_momentum(tracks_row track) {
    const double *x = track.position, *u = track.direction;
    double field = detector.field * (1 - detector.falloff * x[2] * x[2]);
    double bend = CURVATURE_UNIT * track.charge_over_momentum * field;
    return x[0] * u[1] - x[1] * u[0] + bend * (x[0] * x[0] + x[1] * x[1]) / 2;
}

int main(int argc, char **argv) {
    lanes_target target = lanes_kernel_best_target(&propagate);
    if (argc > 1)
        check(lanes_target_parse(argv[1], &target));

    tracks host, work;
    check(tracks_allocate(&host, LANES_HOST, COUNT, 0));
    check(tracks_allocate(&work, lanes_target_memory(target), COUNT, 0));
    for (size_t i = 0; i < host.rows; i++)
        tracks_set(host, i, initial_track(i));

    propagate_args args = {.table = work, .detector = detector, .step = 0.02, .max_steps = 500};
    check(tracks_copy(&work, host, NULL));
    check(lanes_launch_rows(&propagate, target, work.rows, &args, sizeof args, NULL));
    check(tracks_copy(&host, work, NULL));
    if (target == LANES_CUDA)
        check(lanes_stream_synchronize(NULL));

    double path = 0, drift = 0;
    for (size_t i = 0; i < host.rows; i++) {
        path += host.path[i];
        drift += fabs(angular_momentum(tracks_get(host, i)));
    }
    printf("%s: %d of %d tracks escaped, mean path %.4f m, mean drift of angular momentum %.0e m\n",
           lanes_target_name(target), *host.escaped, COUNT, path / COUNT, drift / COUNT);
    tracks_free(&host);
    tracks_free(&work);
    return drift / COUNT < 1e-7 ? EXIT_SUCCESS : EXIT_FAILURE;
}
