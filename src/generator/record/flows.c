#include "generator/record/flows.h"

#include "generator/record/trees.h"
#include "support/integers.h"

#include <stdlib.h>
#include <string.h>

static ColourLine *line_with_tag(ColourLines *lines, int32_t tag) {
    int at = lines->count;
    while (at > 0 && lines->items[at - 1].tag >= tag)
        at--;
    ColourLine *line = &lines->items[at];
    if (at == lines->count || line->tag != tag) {
        memmove(line + 1, line, (size_t)(lines->count++ - at) * sizeof *line);
        *line = (ColourLine){{NOWHERE, NOWHERE}, tag};
    }
    return line;
}

/* A negative tag is a sextet's second, which stands in the opposite's place. The three tags of a
 * junction follow each other. */
ColourLines colour_lines(const int32_t (*tags)[2], int legs, int initial_legs) {
    ColourLines lines = {.node_count = FIRST_JUNCTION};
    for (int leg = 0; leg < legs; leg++)
        for (int place = 0; place < 2; place++) {
            const int32_t tag = tags[leg][place];
            if (tag)
                line_with_tag(&lines, abs(tag))->ends[place ^ (leg < initial_legs) ^ (tag < 0)] =
                    (uint8_t)leg;
        }
    for (int k = 0, loose = 0; k < lines.count; k++)
        for (int side = 0; side < 2; side++)
            if (lines.items[k].ends[side] == NOWHERE) {
                lines.node_count += loose++ % 3 == 0;
                lines.items[k].ends[side] = (uint8_t)(lines.node_count - 1);
            }
    return lines;
}

int lines_between(const ColourLines *lines, int node, NodeSet set) {
    int count = 0;
    for (const ColourLine *line = lines->items; line < lines->items + lines->count; line++)
        for (int side = 0; side < 2; side++)
            count += line->ends[side] == node && has_node(set, line->ends[!side]);
    return count;
}

OpenLines lines_of_colour(int colour) {
    return colour == 8 ? (OpenLines){{1, 1}}
                       : (OpenLines){{larger(colour / 3, 0), larger(-colour / 3, 0)}};
}

OpenLines lines_leaving(const ColourLines *lines, NodeSet set) {
    OpenLines open = {{0}};
    for (int k = 0; k < lines->count; k++)
        for (int side = 0; side < 2; side++)
            open.of[side] += is_open(&lines->items[k], set, side);
    return open;
}

OpenLines lines_leaving_legs(const ColourLines *lines, unsigned legs) {
    NodeSet set = legs;
    for (int node = FIRST_JUNCTION; node < lines->node_count; node++)
        set |= (NodeSet)(lines_between(lines, node, legs) >= 2) << node;
    return lines_leaving(lines, set);
}

bool lines_fit(OpenLines open, int colour) {
    const OpenLines own = lines_of_colour(colour);
    const int colours = open.of[0] - own.of[0], anticolours = open.of[1] - own.of[1];
    return (colours == 0 && anticolours == 0) || (colours == 2 && anticolours == -1) ||
           (colours == -1 && anticolours == 2);
}

int colour_of_particle(const amplane_model *model, int32_t pdg) {
    amplane_particle particle = {.size = sizeof particle};
    amplane_model_find_particle(model, pdg, &particle, NULL);
    return particle.colour;
}

const uint8_t *leading_flows(Arena *arena, const Outline *outline) {
    const amplane_subprocess *subprocess = &outline->subprocess;
    const amplane_propagator *propagators = outline->propagators.items;
    int *colours = NEW(arena, int, outline->propagators.count);
    for (size_t k = 0; k < outline->propagators.count; k++)
        colours[k] = colour_of_particle(outline->model, propagators[k].pdg);

    Forest *forest = NEW(arena, Forest, 1);
    uint8_t *marks = NEW(arena, uint8_t, (size_t)subprocess->flow_count);
    const int32_t(*tags)[2] = (const int32_t(*)[2])subprocess->colour_tags;
    int least = KINEMATICS_MAX_LEGS, most = 0;
    for (int flow = 0; flow < subprocess->flow_count; flow++, tags += subprocess->legs) {
        ColourLines lines = colour_lines(tags, subprocess->legs, subprocess->initial_legs);
        unsigned root = forest_begin(forest, subprocess->legs);
        for (size_t k = 0; k < outline->propagators.count; k++)
            if (colour_fits(&lines, propagators[k].legs, colours[k]))
                forest_add(forest, propagators[k].legs);
        marks[flow] = (uint8_t)forest_depth(forest, root);
        least = smaller(least, marks[flow]);
        most = larger(most, marks[flow]);
    }
    for (int flow = 0; flow < subprocess->flow_count; flow++)
        marks[flow] = marks[flow] == most;
    return least < most ? marks : NULL;
}
