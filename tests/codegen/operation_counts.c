/* What an event costs, pinned so that no change to the planner loses speed unseen. The scalar back
 * end has the same program on every machine. */
#include "api/harness.h"

typedef struct {
    const char *model, *process;
    double operations;
    size_t scratch_bytes;
} Pin;

static const Pin PINS[] = {
    {"sm", "e+ e- > mu+ mu-", 656, 1264},
    {"sm", "g g > t t~", 3768, 2160},
    {"sm", "g g > t t~ g g", 279567, 24016},
    {"sm", "g g > g g g g", 235415, 29712},
    {"sm", "u d~ > e+ ve g g", 1680, 1520},
    {"sm", "u u~ > u u~ u u~", 32934, 13360},
    {"sm", "w+ w- > w+ w- z", 114229, 22096},
    {"sm", "e+ e- > b b~ mu+ vm d u~ QED=6", 15632, 7200},
    {"sm", "g g > t t~, (t > b w+, w+ > e+ ve), (t~ > b~ w-, w- > d u~)", 4968, 3296},
    {"sm", "u d~ > w+{0} z{T} g", 1676, 1856},
    {"toy_susy", "u u~ > go go g", 14377, 5760},
    {"toy_susy", "e+ e- > n2 n2 z", 14880, 8032},
    {"toy_eft", "g g > t t~ g NP^2==1", 130575, 29232},
    {"toy_eft", "g g > h h g NP<=2", 45284, 30224},
    {"toy_eft", "u t > u t g NP<=1", 29886, 14784},
};

static void costs_are_as_pinned(void **state) {
    (void)state;
    int changed = 0;
    for (const Pin *pin = PINS; pin < PINS + COUNT_OF(PINS); pin++) {
        amplane_subprocess now =
            describe(create_with(load(pin->model, NULL), pin->process, (amplane_options){0}), 0);
        if (now.operations == pin->operations && now.scratch_bytes == pin->scratch_bytes)
            continue;
        changed++;
        print_error("    {\"%s\", \"%s\", %.0f, %zu}, /* operations %+.2f%%, scratch %+.2f%% */\n",
                    pin->model, pin->process, now.operations, now.scratch_bytes,
                    100 * (now.operations / pin->operations - 1),
                    100 * ((double)now.scratch_bytes / (double)pin->scratch_bytes - 1));
    }
    if (changed)
        fail_msg("%s",
                 "the costs above have changed. If they fell, or bench/run.py shows that a rise "
                 "pays, put these rows into PINS in tests/codegen/operation_counts.c");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(costs_are_as_pinned)};
    return RUN_TESTS(argc, argv, tests);
}
