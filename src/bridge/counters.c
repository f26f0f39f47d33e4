/* MadEvent's timers. Its calls carry no handle, so they are global. */
#include "bridge/fbridge.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

/* MadEvent's numbers. Its third timer, for finding the good helicities, has nothing to measure. */
enum { FORTRAN = -1, LIBRARY = 0 };

typedef struct {
    double seconds;
    int64_t events;
} Timer;

static Timer program, fortran, library, unused;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static Timer *timer_numbered(int32_t number) {
    return number == FORTRAN ? &fortran : number == LIBRARY ? &library : &unused;
}

void counters_initialise_(void) {
    program.seconds = -now();
}

void counters_smatrix1multi_start_(const int32_t *timer, const int32_t *events) {
    timer_numbered(*timer)->events += *events;
    timer_numbered(*timer)->seconds -= now();
}

void counters_smatrix1multi_stop_(const int32_t *timer) {
    timer_numbered(*timer)->seconds += now();
}

static void print_timer(const char *name, Timer timer) {
    if (timer.events)
        printf(" [COUNTERS] %s : %9.4fs for %8" PRId64 " events\n", name, timer.seconds,
               timer.events);
}

void counters_finalise_(void) {
    const double total = program.seconds + now();
    printf(" [COUNTERS] PROGRAM TOTAL          : %9.4fs\n", total);
    printf(" [COUNTERS] Fortran Overhead ( 0 ) : %9.4fs\n",
           total - fortran.seconds - library.seconds);
    print_timer("Fortran MEs      ( 1 )", fortran);
    print_timer("Amplane MEs      ( 2 )", library);
}

/* The bridge runs on its caller's thread, whatever OpenMP is told. */
void ompnumthreads_not_set_means_one_thread_(void) {}
