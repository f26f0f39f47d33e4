/* Which colour flows go with which propagators. */
#ifndef AMPLANE_GENERATOR_RECORD_FLOWS_H
#define AMPLANE_GENERATOR_RECORD_FLOWS_H

#include "generator/outline.h"

#include <amplane/generate.h>

/* Lines join nodes: the legs, and then the junctions, where an epsilon ends or starts three. An
 * initial leg counts as its outgoing antiparticle. A resonance may add three lines. */
enum {
    FIRST_JUNCTION = KINEMATICS_MAX_LEGS,
    NOWHERE = 63,
    MOST_LINES = 2 * KINEMATICS_MAX_LEGS + 3 * AMPLANE_MAX_RESONANCES
};

typedef uint64_t NodeSet;

typedef struct {
    uint8_t ends[2]; /* the nodes that have it as a colour, and as an anticolour */
    int32_t tag;
} ColourLine;

typedef struct {
    int count, node_count;
    ColourLine items[MOST_LINES]; /* by tag */
} ColourLines;

ColourLines colour_lines(const int32_t (*tags)[2], int legs, int initial_legs);

static inline bool has_node(NodeSet set, int node) {
    return set >> node & 1;
}

/* Whether `set` has the end `side` of the line, and not the other. */
static inline bool is_open(const ColourLine *line, NodeSet set, int side) {
    return has_node(set, line->ends[side]) && !has_node(set, line->ends[!side]);
}

int lines_between(const ColourLines *lines, int node, NodeSet set);

typedef struct {
    int of[2]; /* how many colours and anticolours */
} OpenLines;

OpenLines lines_of_colour(int colour);
OpenLines lines_leaving(const ColourLines *lines, NodeSet set);

/* Those that leave some legs, to which a junction belongs if two of its lines do. */
OpenLines lines_leaving_legs(const ColourLines *lines, unsigned legs);

/* Whether a particle has those lines. A flow does not show two epsilons that a line joins, so two
 * colours may stand for one anticolour, and vice versa. */
bool lines_fit(OpenLines open, int colour);

static inline bool colour_fits(const ColourLines *lines, unsigned legs, int colour) {
    return lines_fit(lines_leaving_legs(lines, legs), colour);
}

int colour_of_particle(const amplane_model *model, int32_t pdg);

/* Marks the flows that lead in 1/N for some diagram, for amplane_batch.flow_masks; null if all do.
 * They are those that fit every propagator of one of the fullest trees. */
const uint8_t *leading_flows(Arena *arena, const Outline *outline);

#endif
