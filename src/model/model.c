#include "model/model.h"

#include "model/build.h"
#include "model/catalogue.h"

#include <stdatomic.h>

enum { MEMORY_LIMIT = 512 << 20 };

/* It lives in its own arena. */
typedef struct {
    Model model;
    Arena arena;
    atomic_int references;
} SharedModel;

typedef struct {
    const char *name;
    Arena arena, scratch;
    SharedModel *shared;
} Loading;

static void load(void *context) {
    Loading *loading = context;
    const Draft *draft = catalogue_draft(&loading->scratch, loading->name);
    loading->shared = NEW(&loading->arena, SharedModel, 1);
    loading->shared->model = model_build(&loading->arena, &loading->scratch, draft);
}

amplane_status model_load(const char *name, const Model **model, amplane_error *error) {
    const Arena empty = {.limit = MEMORY_LIMIT, .purpose = "the model"};
    Loading loading = {.name = name, .arena = empty, .scratch = empty};
    const amplane_status status = attempt(load, &loading, error);
    arena_clear(&loading.scratch);
    if (status) {
        arena_clear(&loading.arena);
        return status;
    }
    loading.shared->arena = loading.arena;
    atomic_init(&loading.shared->references, 1);
    *model = &loading.shared->model;
    return AMPLANE_OK;
}

void model_retain(const Model *model) {
    atomic_fetch_add(&((SharedModel *)model)->references, 1);
}

void model_release(const Model *model) {
    SharedModel *shared = (SharedModel *)model;
    if (shared && atomic_fetch_sub(&shared->references, 1) == 1) {
        Arena arena = shared->arena;
        arena_clear(&arena);
    }
}

int model_find_pdg(const Model *model, int pdg) {
    for (size_t i = 0; i < model->particles.count; i++)
        if (model->particles.items[i].pdg == pdg)
            return (int)i;
    return -1;
}
