/* Any number of coupling orders, in a model and in a process. */
#include "support.h"

#include "text/text.h"

#include <amplane/process.h>

enum { ORDER_COUNT = 500 };

static const char *orders_in_use(Arena *arena, const amplane_model *model, const char *text) {
    amplane_process *process;
    amplane_error error;
    amplane_subprocess subprocess = {.size = sizeof subprocess};
    if (amplane_process_create(model, text, NULL, &process, &error) ||
        amplane_process_subprocess(process, 0, &subprocess, &error))
        fail_msg("%s", error.message);
    const char *orders = arena_format(arena, "%s", subprocess.orders);
    amplane_process_free(process);
    return orders;
}

/* Each order has a cubic vertex of its own, and all but two are forbidden. */
static void test_hundreds_of_orders(void **state) {
    (void)state;
    Arena arena = {0};
    Text couplings = {0}, vertices = {0}, bounds = {0};
    for (int k = 0; k < ORDER_COUNT; k++) {
        text_format(&arena, &couplings, "C%d = Coupling('C%d', '%dj', {'O%d': 1, 'QED': -1})\n", k,
                    k, k + 1, k);
        text_format(&arena, &vertices,
                    "V%d = Vertex('V%d', [P.s, P.s, P.s], ['1'], [L.One], {(0,0): C.C%d})\n", k, k,
                    k);
        text_format(&arena, &bounds, " O%d=%d", k, k == 7 ? 1 : k == ORDER_COUNT - 1 ? 2 : 0);
    }
    amplane_model *model =
        load_with((Additions){.couplings = couplings.items, .vertices = vertices.items});
    assert_string_equal(
        orders_in_use(&arena, model, arena_format(&arena, "s s > s s%s", bounds.items)),
        "QED=-2 O7<=1 O499<=2");
    assert_string_equal(
        orders_in_use(&arena, model, arena_format(&arena, "s s > s s s%s QED==-3", bounds.items)),
        "QED=-3 O7=1 O499=2");
    amplane_model_free(model);
    arena_clear(&arena);
}

/* The vertex x y y alone is past QED=0, but two x x x vertices make up for it. */
static void test_only_whole_diagrams_are_judged(void **state) {
    (void)state;
    Arena arena = {0};
    amplane_model *model = load(MODELS "toy_orders");
    assert_string_equal(orders_in_use(&arena, model, "y y > x x x QED=0 QCD=0"),
                        "QCD=0 QED=-1 NP<=2");
    amplane_model_free(model);
    arena_clear(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_hundreds_of_orders),
                                       cmocka_unit_test(test_only_whole_diagrams_are_judged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
