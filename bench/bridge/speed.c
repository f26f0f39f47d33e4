/* The speed of fbridgesequence, which also draws a helicity and a colour flow and weighs by a
 * channel, beside that of |M|² alone. Both go from host memory to host memory.
 *
 * Usage, in a P directory that `amplane madevent` has prepared:
 *
 *     amplane eval PROCESS --random EVENTS --write-points points.txt > /dev/null
 *     bench_bridge < points.txt */
#include "bridge/bound_process.h"
#include "bridge/fbridge.h"
#include "bridge/locate.h"

#include <stdlib.h>
#include <time.h>

enum { WARP = 32, ROUNDS = 40 };

typedef struct {
    BoundProcess bound;
    Bridge *bridge;
    int32_t events;
    double *momenta, *g_s, *random, *values;
    int32_t *diagram, *graph, *helicity, *flow;
} Bench;

static void prepare(void *context) {
    Bench *bench = context;
    Arena *arena = &bench->bound.arena;
    Description description = locate_description(arena);
    if (!description.channels.count)
        fail(AMPLANE_ERROR_INPUT, "this is not a prepared P directory");
    read_backend_variable(&description);
    bound_load_model(&bench->bound, &description);
    bound_read_card(&bench->bound, locate_card(arena));
    bound_plan(&bench->bound, &description);

    const int32_t legs = bench->bound.flavours.items->subprocess.legs;
    ARRAY(double) momenta = {0};
    for (char word[64]; scanf("%63s", word) == 1;)
        APPEND(arena, momenta, strtod(word, NULL));
    const size_t events = momenta.count / (4 * (size_t)legs);
    bench->events = (int32_t)events;
    bench->momenta = momenta.items;
    bench->g_s = NEW(arena, double, events);
    bench->random = NEW(arena, double, events);
    bench->values = NEW(arena, double, events);
    bench->diagram = NEW(arena, int32_t, events);
    bench->graph = NEW(arena, int32_t, events);
    bench->helicity = NEW(arena, int32_t, events);
    bench->flow = NEW(arena, int32_t, events);
    for (size_t event = 0; event < events; event++) {
        bench->g_s[event] = 1 + drand48() / 4;
        bench->random[event] = drand48();
        bench->diagram[event] =
            description.channels.items[event / WARP % description.channels.count].diagram;
    }
    fbridgecreate_(&bench->bridge, &bench->events, &legs, &(int32_t){4});
    const int32_t sde_strategy = 2;
    amplane_follow_run_card_(&bench->bridge, (double[]){1, 1}, &(double){0}, &sde_strategy,
                             &(double){15}, &(double){-1}, &(double){0});
}

static void run_plain(Bench *bench) {
    const amplane_batch batch = {.size = sizeof batch,
                                 .count = (size_t)bench->events,
                                 .momenta = bench->momenta,
                                 .values = bench->values};
    if (amplane_evaluate(bench->bound.process, &batch, NULL) != AMPLANE_OK)
        exit(EXIT_FAILURE);
}

static void run_bridge(Bench *bench) {
    fbridgesequence_(&bench->bridge, bench->momenta, bench->g_s, bench->random, bench->random,
                     bench->diagram, bench->graph, bench->values, bench->helicity, bench->flow,
                     &(uint8_t){0});
}

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(void) {
    Bench bench = {0};
    amplane_error error;
    if (attempt(prepare, &bench, &error) != AMPLANE_OK) {
        fprintf(stderr, "bench_bridge: %s\n", error.message);
        return EXIT_FAILURE;
    }

    /* The two take turns, so that they meet the same load. The first round warms up. */
    struct {
        const char *name;
        void (*run)(Bench *bench);
        double wall, processor;
    } ways[] = {{"plain", run_plain, 0, 0}, {"bridge", run_bridge, 0, 0}};
    for (int round = 0; round <= ROUNDS; round++)
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            const double wall = now(CLOCK_MONOTONIC), processor = now(CLOCK_PROCESS_CPUTIME_ID);
            ways[way].run(&bench);
            ways[way].wall += round ? now(CLOCK_MONOTONIC) - wall : 0;
            ways[way].processor += round ? now(CLOCK_PROCESS_CPUTIME_ID) - processor : 0;
        }
    const double events = (double)ROUNDS * bench.events;
    for (size_t way = 0; way < COUNT_OF(ways); way++)
        printf("%-6s  %.3g events a second, %.3g a second of CPU time\n", ways[way].name,
               events / ways[way].wall, events / ways[way].processor);
    fbridgedelete_(&bench.bridge);
    bound_free(&bench.bound);
    return EXIT_SUCCESS;
}
