/* Evaluating one UMAMI call, whose events may mix flavours. */
#ifndef AMPLANE_BRIDGE_UMAMI_EVENTS_H
#define AMPLANE_BRIDGE_UMAMI_EVENTS_H

#include "bridge/bound_process.h"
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
UmamiPage *umami_page_create(BoundProcess *bound);

/* Runs inside attempt(). */
void umami_evaluate(const BoundProcess *bound, UmamiPage *page, const UmamiCall *call);

#endif
