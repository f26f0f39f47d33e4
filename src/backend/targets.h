/* What the CPU and the GPU each supply to backend.c, and what they share. */
#ifndef AMPLANE_BACKEND_TARGETS_H
#define AMPLANE_BACKEND_TARGETS_H

#include "backend/arrays.h"
#include "backend/backend.h"

/* A status beside those of lanes. */
enum { RUN_INTERRUPTED = -1 };

/* Fills in the task of one of the routines, but for its range of events and its rescue list. */
void task_start(Task *task, const Backend *backend, Routines routines, const Routine *routine,
                const amplane_batch *batch);

lanes_status cpu_run(Backend *backend, Routines routines, const amplane_batch *batch);

/* Completes the recipe with the team that suits the program and the device. */
Recipe gpu_shape(const lanes_device_info *gpu, Recipe recipe, Gauge gauge);

/* The launch's shape for a recipe, without its number of teams. */
lanes_config gpu_config(Recipe recipe, size_t scratch_size);

lanes_status gpu_run_on_host_arrays(Backend *backend, Routines routines,
                                    const amplane_batch *batch);
lanes_status gpu_ship(Backend *backend, const Shipment *shipment);

/* row_bytes() of an array of a batch that the program runs. */
size_t staged_row_bytes(const Program *program, const amplane_batch *batch,
                        const BatchArray *array);

/* These need the back end's device to be current. */
lanes_status gpu_load(const Backend *backend, Loaded *loaded);
lanes_status gpu_upload(const void *data, size_t bytes, lanes_buffer *copy);
lanes_status gpu_run_on_device_arrays(Backend *backend, Routines routines,
                                      const amplane_batch *batch);

/* Queues the routines for a batch in device memory, with the station's scratch. */
lanes_status gpu_launch(const Backend *backend, Routines routines, const amplane_batch *batch,
                        Station *station, lanes_stream stream);

#endif
