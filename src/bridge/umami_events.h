/* Evaluating one UMAMI call, whose events may mix flavours. */
#ifndef AMPLANE_BRIDGE_UMAMI_EVENTS_H
#define AMPLANE_BRIDGE_UMAMI_EVENTS_H

#include "bridge/diagram_weights.h"
#include "bridge/umami.h"

/* The caller's arrays by key, null where it gave none. */
typedef struct {
    size_t count, stride, offset;
    const void *inputs[UMAMI_INPUT_COUNT];
    void *outputs[UMAMI_OUTPUT_COUNT];
} UmamiCall;

/* Events of one flavour, gathered. */
typedef struct UmamiPage UmamiPage;

/* For the process, and in its arena. Runs inside attempt(). */
UmamiPage *umami_page_create(BoundProcess *bound, const Description *description);

/* The rows of DIAGRAM_AMP2, or 0 if a flavour has no diagram weights. Runs inside attempt(). */
size_t umami_diagram_count(BoundProcess *bound, UmamiPage *page);

/* Runs inside attempt(). */
void umami_evaluate(BoundProcess *bound, UmamiPage *page, const UmamiCall *call);

#endif
