/* Memory that a call needs for a while. It grows to the largest need and is then reused. */
#ifndef AMPLANE_BACKEND_WORKSPACE_H
#define AMPLANE_BACKEND_WORKSPACE_H

#include "kernels/task.h"

#include <lanes/buffer.h>

#include <stdatomic.h>

/* What one thread or one stream works in. */
typedef struct {
    lanes_buffer scratch, rescue;
    lanes_buffer pinned, staged; /* a chunk's arrays on their way to and from a GPU */
    lanes_stream stream;
    lanes_event idle; /* recorded after the last work that uses this station */
} Station;

enum { STATION_COUNT = 3 };

typedef struct {
    Station stations[STATION_COUNT]; /* a CPU thread uses the first */
    lanes_buffer sorted;             /* for a mixed batch */
} Workspace;

/* It takes no lock, so it is whole after a fork. */
typedef struct {
    _Atomic(Workspace *) *idle;
    size_t capacity;
} WorkspacePool;

bool pool_create(WorkspacePool *pool, size_t capacity);
void pool_destroy(WorkspacePool *pool);

/* Null if there is no memory. */
Workspace *pool_take(WorkspacePool *pool);
void pool_return(WorkspacePool *pool, Workspace *workspace);

/* Makes the buffer hold at least `size` bytes. Its contents are lost if it grows. */
lanes_status buffer_reserve(lanes_buffer *buffer, lanes_memory memory, size_t size);

/* An uninitialised list of `rows` events in the station's memory. */
lanes_status station_rescue_list(Station *station, lanes_memory memory, size_t rows,
                                 RescueList *list);

#endif
