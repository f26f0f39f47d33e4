#include "generator/pass.h"

#include "generator/production/shared_pass.h"

static void begin_bundle(void *context, size_t index, Hand *hand, Arena *scratch) {
    (void)hand, (void)scratch;
    Generation *generation = context;
    generation->bundles.items[index].next_page = 0;
    book_clear(&generation->bundles.items[index].book, &generation->store);
}

void stage_begin(Generation *generation) {
    crew_for_each(generation->crew, generation->bundles.count, begin_bundle, generation);
}

void pass_run(Generation *generation, const Pass *pass) {
    Stints stints = {0};
    for (size_t index = 0; index < generation->bundles.count; index++)
        if (pass->quotas[index].pages > 0)
            APPEND(&generation->scratch, stints,
                   (Stint){index, generation->bundles.items[index].next_page,
                           pass->quotas[index].pages, 0});
    stints = pass_lead(generation, pass, stints);
    FOR_EACH (stint, stints) {
        pass->quotas[stint->bundle].passed += stint->passed;
        generation->bundles.items[stint->bundle].next_page += stint->pages;
    }
}
