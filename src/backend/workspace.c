#include "backend/workspace.h"

#include <stdlib.h>

static void workspace_free(Workspace *workspace) {
    for (int k = 0; workspace && k < STATION_COUNT; k++) {
        Station *station = &workspace->stations[k];
        lanes_buffer_free(&station->scratch);
        lanes_buffer_free(&station->rescue);
        lanes_buffer_free(&station->pinned);
        lanes_buffer_free(&station->staged);
        lanes_stream_destroy(station->stream);
        lanes_event_destroy(station->idle);
    }
    if (workspace)
        lanes_buffer_free(&workspace->sorted);
    free(workspace);
}

bool pool_create(WorkspacePool *pool, size_t capacity) {
    pool->idle = calloc(capacity, sizeof *pool->idle);
    pool->capacity = pool->idle ? capacity : 0;
    return pool->idle != NULL;
}

void pool_destroy(WorkspacePool *pool) {
    for (size_t k = 0; k < pool->capacity; k++)
        workspace_free(atomic_load(&pool->idle[k]));
    free(pool->idle);
}

Workspace *pool_take(WorkspacePool *pool) {
    for (size_t k = 0; k < pool->capacity; k++)
        if (atomic_load_explicit(&pool->idle[k], memory_order_relaxed)) {
            Workspace *workspace = atomic_exchange(&pool->idle[k], NULL);
            if (workspace)
                return workspace;
        }
    return calloc(1, sizeof(Workspace));
}

void pool_return(WorkspacePool *pool, Workspace *workspace) {
    for (size_t k = 0; k < pool->capacity; k++) {
        Workspace *none = NULL;
        if (atomic_compare_exchange_strong(&pool->idle[k], &none, workspace))
            return;
    }
    workspace_free(workspace);
}

lanes_status buffer_reserve(lanes_buffer *buffer, lanes_memory memory, size_t size) {
    if (buffer->size >= size)
        return LANES_OK;
    lanes_buffer_free(buffer);
    return lanes_buffer_allocate(buffer, memory, size, 0);
}

lanes_status station_rescue_list(Station *station, lanes_memory memory, size_t rows,
                                 RescueList *list) {
    size_t bytes;
    lanes_status status = RescueList_size(rows, 0, &bytes);
    if (status == LANES_OK)
        status = buffer_reserve(&station->rescue, memory, bytes);
    return status == LANES_OK ? RescueList_bind(list, station->rescue, rows, 0) : status;
}
