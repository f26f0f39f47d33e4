/* What libamplane_madevent exports: CUDACPP's interface to MadEvent, in which every argument comes
 * by address and every index counts from 1.
 *
 * With FBRIDGE_3_6 the two sequence calls lack `graph`, as they do before MadGraph 3.7.1. */
#ifndef AMPLANE_BRIDGE_FBRIDGE_H
#define AMPLANE_BRIDGE_FBRIDGE_H

#include <amplane/status.h>

typedef struct Bridge Bridge;

#ifdef FBRIDGE_3_6
#define FBRIDGE_GRAPH
#else
#define FBRIDGE_GRAPH const int32_t *graph,
#endif

AMPLANE_API void fbridgecreate_(Bridge **bridge, const int32_t *events, const int32_t *legs,
                                const int32_t *components);
AMPLANE_API void fbridgedelete_(Bridge **bridge);

/* `diagram` chooses each event's channel, for its weight and its colour flows. Where `graph` is not
 * 0, that channel gives the flows instead. Either may be null. `helicities_only` is a LOGICAL, of
 * which CUDACPP reads one byte; if it is true nothing is written. */
AMPLANE_API void fbridgesequence_(Bridge **bridge, const double *momenta, const double *g_s,
                                  const double *helicity_random, const double *flow_random,
                                  const int32_t *diagram, FBRIDGE_GRAPH double *values,
                                  int32_t *helicity, int32_t *flow, const uint8_t *helicities_only);
AMPLANE_API void fbridgesequence_nomultichannel_(Bridge **bridge, const double *momenta,
                                                 const double *g_s, const double *helicity_random,
                                                 const double *flow_random,
                                                 FBRIDGE_GRAPH double *values, int32_t *helicity,
                                                 int32_t *flow, const uint8_t *helicities_only);

/* `good` is -1 before the first sequence call. */
AMPLANE_API void fbridgegetngoodhel_(Bridge **bridge, int32_t *good, int32_t *total);

/* Amplane's own addition, for setup/pages.f: from now on gives what MadEvent's own matrix element
 * does under its run card. The arguments are its POL, SMALL_WIDTH_TREATMENT, SDE_STRAT,
 * BWCUTOFF, TMIN_FOR_CHANNEL and STOT. */
AMPLANE_API void amplane_follow_run_card_(Bridge **bridge, const double polarisation[2],
                                          const double *small_width, const int32_t *strategy,
                                          const double *bwcutoff, const double *least_t,
                                          const double *s);

/* MadEvent's timers and OpenMP hook, which CUDACPP has in C++. */
AMPLANE_API void counters_initialise_(void);
AMPLANE_API void counters_smatrix1multi_start_(const int32_t *timer, const int32_t *events);
AMPLANE_API void counters_smatrix1multi_stop_(const int32_t *timer);
AMPLANE_API void counters_finalise_(void);
AMPLANE_API void ompnumthreads_not_set_means_one_thread_(void);

#endif
