#include "generator/record/flows.h"

#include "generator/record/trees.h"
#include "support/integers.h"

ColourLines colour_lines(const int32_t (*tags)[2], int legs, int initial_legs) {
    ColourLines lines = {0};
    for (int start = 0; start < legs; start++) {
        int32_t tag = tags[start][start < initial_legs];
        for (int end = 0; tag && end < legs; end++)
            if (tags[end][end >= initial_legs] == tag) {
                lines.colours[lines.count] = 1u << start;
                lines.anticolours[lines.count++] = 1u << end;
                break;
            }
    }
    return lines;
}

int colour_of_set(const ColourLines *lines, unsigned set) {
    static const int representations[2][2] = {{1, -3}, {3, 8}};
    int colours = 0, anticolours = 0;
    for (int line = 0; line < lines->count; line++) {
        bool has_colour = set & lines->colours[line];
        bool has_anticolour = set & lines->anticolours[line];
        colours += has_colour > has_anticolour;
        anticolours += has_anticolour > has_colour;
    }
    return colours > 1 || anticolours > 1 ? 0 : representations[colours][anticolours];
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
            if (colour_of_set(&lines, propagators[k].legs) == colours[k])
                forest_add(forest, propagators[k].legs);
        marks[flow] = (uint8_t)forest_depth(forest, root);
        least = smaller(least, marks[flow]);
        most = larger(most, marks[flow]);
    }
    for (int flow = 0; flow < subprocess->flow_count; flow++)
        marks[flow] = marks[flow] == most;
    return least < most ? marks : NULL;
}
