/* The colour tags that a file shows: those of the flow, made such that a shower can follow them
 * from one vertex of the record to the next. A vertex is the collision, or a resonance's decay.
 *
 * A shower takes three tags that find no partner at a vertex for a junction. So a resonance that
 * an epsilon ties to two lines gets a line of its own, between a junction and an antijunction. And
 * two such at one vertex, where a shower cannot tell them, give way to three lines. */
#ifndef AMPLANE_GENERATOR_RECORD_JUNCTIONS_H
#define AMPLANE_GENERATOR_RECORD_JUNCTIONS_H

#include "generator/record/flows.h"

typedef struct {
    int legs, initial_legs, resonances;
    int32_t leg_tags[KINEMATICS_MAX_LEGS][2];
    const uint32_t *resonance_legs;
    int resonance_colours[AMPLANE_MAX_RESONANCES];
    int32_t resonance_tags[AMPLANE_MAX_RESONANCES][2];
} EventColours;

/* Sets the resonances' tags, and may change the legs'. Each resonance must fit the flow. */
void event_colours_complete(EventColours *event);

#endif
