/* A member of a PDF set, whose header also gives alpha_s, is read or refused; and what was read can
 * be looked up anywhere. */
#include "fuzz.h"

#include "pdf/info.h"
#include "pdf/interpolate.h"
#include "text/lines.h"

static void read_and_look_up(void *context) {
    const char *text = ((const void **)context)[0];
    Store *store = ((void **)context)[1];
    Info info = {.arena = store->arena, .name = "fuzz"};
    PdfGrid grid = grid_parse(store->arena, &info, text_normalise(store->arena, text), "fuzz");
    IntArray flavours = grid.shape.flavours;
    PdfTable table = grid_table(store->arena, store, &grid);
    AlphaSTable alpha_s = alpha_s_of_set(store, &info);
    REQUIRE(flavours.count > 0 && flavours.count <= PDF_MAX_FLAVOURS);

    const double places[] = {0, 1e-300, 1e-9, 0.01, 0.5, 1, 2, 25, 1e4, 1e12, INFINITY, NAN, -1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        lanes_real q2 = lanes_broadcast(places[i]), xf[PDF_MAX_FLAVOURS];
        double value = lanes_get(alpha_s_at(&alpha_s, q2), 0);
        REQUIRE(value > 0 && value <= ALPHA_S_MOST);
        for (size_t j = 0; j < COUNT_OF(places); j++) {
            unsigned column = (unsigned)flavours.count - 1;
            pdf_evaluate(&table, lanes_broadcast(places[j]), q2, 1u << column, xf);
            bool is_inside = places[j] >= table.x.first && places[j] <= table.x.last &&
                             places[i] >= table.q2.first && places[i] <= table.q2.last;
            REQUIRE(!is_inside || lanes_all(lanes_is_finite(xf[column])));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Store store = {.arena = &arena, .target = LANES_SCALAR};
    char *text = strndup((const char *)data, size);
    REQUIRE(text);
    amplane_error error;
    if (attempt(read_and_look_up, (void *[]){text, &store}, &error) != AMPLANE_OK)
        REQUIRE(error.message[0] && !strchr(error.message, '\n'));
    store_close(&store);
    arena_clear(&arena);
    free(text);
    return 0;
}
