/* Calls what MadEvent calls, in its order, and prints the number of helicities. */
#include "bridge/fbridge.h"

#include <stdio.h>

int main(void) {
    const int32_t one = 1, legs = 5, components = 4, timer = 0;
    int32_t good, total;
    Bridge *bridge;
    ompnumthreads_not_set_means_one_thread_();
    counters_initialise_();
    fbridgecreate_(&bridge, &one, &legs, &components);
    counters_smatrix1multi_start_(&timer, &one);
    fbridgegetngoodhel_(&bridge, &good, &total);
    counters_smatrix1multi_stop_(&timer);
    printf("NCOMB = %d\n", total);
    fbridgedelete_(&bridge);
    counters_finalise_();
    return 0;
}
