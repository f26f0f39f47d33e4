#ifndef AMPLANE_API_DESCRIBE_H
#define AMPLANE_API_DESCRIBE_H

#include "api/process.h"

amplane_status find_member(const amplane_process *process, size_t index, const Member **member,
                           amplane_error *error);

amplane_propagator describe_propagator(const amplane_process *process, const Member *member,
                                       InternalLine propagator);

/* The number of codes before the zeros that pad them. */
int unpadded_legs(const int32_t *pdg, int legs);

amplane_status report_no_match(const ProcessSet *set, Match match, const int32_t *pdg, int legs,
                               amplane_status status, amplane_error *error);

#endif
