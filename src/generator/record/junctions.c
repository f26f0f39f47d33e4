#include "generator/record/junctions.h"

#include <stdlib.h>

typedef struct {
    EventColours *event;
    ColourLines lines;
    int32_t last_tag;
    NodeSet inside[AMPLANE_MAX_RESONANCES]; /* of each resonance; empty until it is enclosed */
} Painter;

/* --- Resonances --- */

static void new_line(Painter *painter, int start, int end) {
    painter->lines.items[painter->lines.count++] =
        (ColourLine){{(uint8_t)start, (uint8_t)end}, ++painter->last_tag};
}

/* The lines that have only their end `side` in `set`. Returns how many. */
static int list_open(const ColourLines *lines, NodeSet set, int side, int *numbers) {
    int count = 0;
    for (int k = 0; k < lines->count; k++)
        if (is_open(&lines->items[k], set, side))
            numbers[count++] = k;
    return count;
}

static bool share_other_resonance(const Painter *painter, NodeSet set, int a, int b) {
    for (int k = 0; k < painter->event->resonances; k++) {
        NodeSet other = painter->inside[k] | painter->event->resonance_legs[k];
        if (!(other & set) && has_node(other, a) && has_node(other, b))
            return true;
    }
    return false;
}

/* Ties two open lines into one that runs the other way, and returns the junction inside. Of three,
 * it takes those that lead into another resonance, which can then have the junction outside. */
static int tie_lines(Painter *painter, NodeSet set, int side) {
    ColourLine *lines = painter->lines.items;
    int open[MOST_LINES], count = list_open(&painter->lines, set, side, open), first = 0;
    for (int k = 0; k < count; k++)
        if (share_other_resonance(painter, set, lines[open[k]].ends[!side],
                                  lines[open[(k + 1) % count]].ends[!side]))
            first = k;
    const int inner = painter->lines.node_count++, outer = painter->lines.node_count++;
    for (int k = 0; k < 3; k++) {
        int near = outer;
        if (k < 2) {
            uint8_t *end = &lines[open[(first + k) % count]].ends[side];
            near = *end;
            *end = (uint8_t)outer;
        }
        new_line(painter, side ? inner : near, side ? near : inner);
    }
    return inner;
}

/* A junction that no resonance has yet, with at least so many lines into `set`; or NOWHERE. */
static int free_junction(const Painter *painter, NodeSet set, int least) {
    NodeSet taken = set;
    for (int k = 0; k < painter->event->resonances; k++)
        taken |= painter->inside[k];
    for (int node = FIRST_JUNCTION; node < painter->lines.node_count; node++)
        if (!has_node(taken, node) && lines_between(&painter->lines, node, set) >= least)
            return node;
    return NOWHERE;
}

/* Finds the junctions of a resonance's decay, once those that it decays into have theirs. */
static void enclose(Painter *painter, int resonance) {
    const OpenLines wanted = lines_of_colour(painter->event->resonance_colours[resonance]);
    NodeSet set = painter->event->resonance_legs[resonance];
    for (int k = 0; k < painter->event->resonances; k++)
        if (painter->inside[k] & set)
            set |= painter->inside[k];
    for (bool may_tie = true;;) {
        const OpenLines open = lines_leaving(&painter->lines, set);
        if (open.of[0] == wanted.of[0] && open.of[1] == wanted.of[1])
            break;
        int junction = free_junction(painter, set, 2);
        if (junction == NOWHERE && may_tie &&
            lines_fit(open, painter->event->resonance_colours[resonance])) {
            junction = tie_lines(painter, set, open.of[1] > wanted.of[1]);
            may_tie = false;
        }
        if (junction == NOWHERE) /* a sextet, whose two lines a decay product has tied */
            junction = free_junction(painter, set, 1);
        if (junction == NOWHERE)
            break;
        set |= (NodeSet)1 << junction;
    }
    painter->inside[resonance] = set;
}

/* --- A junction and an antijunction at one vertex --- */

/* Whether some resonance parts the junction from both nodes. */
static bool is_parted(const Painter *painter, int junction, int a, int b) {
    for (int k = 0; k < painter->event->resonances; k++) {
        bool is_inside = has_node(painter->inside[k], junction);
        if (has_node(painter->inside[k], a) != is_inside &&
            has_node(painter->inside[k], b) != is_inside)
            return true;
    }
    return false;
}

/* A line between the two junctions can only drop out, and an octet's must not return to it. */
static bool may_join(const Painter *painter, const ColourLine *in, const ColourLine *out) {
    const int sink = in->ends[1], source = out->ends[0], start = in->ends[0], end = out->ends[1];
    if (start == source || end == sink)
        return in == out;
    return start != end && !is_parted(painter, sink, start, end);
}

/* Their product is a sum of δδδ over six orders, of which this takes the first that will do. */
static void cancel(Painter *painter, int sink, int source) {
    ColourLine *lines = painter->lines.items;
    int in[MOST_LINES], out[MOST_LINES];
    if (list_open(&painter->lines, (NodeSet)1 << sink, 1, in) != 3 ||
        list_open(&painter->lines, (NodeSet)1 << source, 0, out) != 3 ||
        is_parted(painter, sink, source, source))
        return;
    for (int order = 0; order < 6; order++) {
        bool will_do = true;
        for (int k = 0; k < 3; k++)
            will_do &= may_join(painter, &lines[in[k]], &lines[out[k]]);
        for (int k = 0; will_do && k < 3; k++) {
            lines[in[k]].ends[1] = lines[out[k]].ends[1];
            lines[out[k]].ends[0] = lines[out[k]].ends[1] = NOWHERE;
        }
        if (will_do)
            return;
        const int first = out[order % 2];
        out[order % 2] = out[order % 2 + 1];
        out[order % 2 + 1] = first;
    }
}

/* --- Tags --- */

/* As if `set` were one particle, incoming or outgoing. */
static void write_tags(const ColourLines *lines, NodeSet set, bool is_initial, int32_t tags[2]) {
    tags[0] = tags[1] = 0;
    for (const ColourLine *line = lines->items; line < lines->items + lines->count; line++)
        for (int side = 0; side < 2; side++) {
            const int place = side != is_initial;
            if (is_open(line, set, side) && tags[place])
                tags[!place] = -line->tag;
            else if (is_open(line, set, side))
                tags[place] = line->tag;
        }
}

/* A junction's tags occur once, and all others twice. */
static bool has_junctions(const EventColours *event) {
    uint64_t odd = 0;
    for (int leg = 0; leg < event->legs; leg++)
        for (int side = 0; side < 2; side++)
            odd ^= (uint64_t)(event->leg_tags[leg][side] != 0)
                   << abs(event->leg_tags[leg][side]) % 64;
    return odd != 0;
}

void event_colours_complete(EventColours *event) {
    if (event->resonances == 0 && !has_junctions(event))
        return;
    Painter painter = {event, .lines = colour_lines((const int32_t(*)[2])event->leg_tags,
                                                    event->legs, event->initial_legs)};
    const ColourLines *lines = &painter.lines;
    painter.last_tag = lines->count ? lines->items[lines->count - 1].tag : 0;
    for (int size = 1; size <= event->legs; size++)
        for (int k = 0; k < event->resonances; k++)
            if (__builtin_popcount(event->resonance_legs[k]) == size)
                enclose(&painter, k);
    for (int sink = FIRST_JUNCTION; sink < lines->node_count; sink++)
        for (int source = FIRST_JUNCTION; source < lines->node_count; source++)
            cancel(&painter, sink, source);

    for (int k = 0; k < event->resonances; k++)
        write_tags(lines, painter.inside[k], false, event->resonance_tags[k]);
    for (int leg = 0; lines->node_count > FIRST_JUNCTION && leg < event->legs; leg++)
        write_tags(lines, (NodeSet)1 << leg, leg < event->initial_legs, event->leg_tags[leg]);
}
