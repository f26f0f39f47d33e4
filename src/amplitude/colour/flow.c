#include "amplitude/colour/flow.h"

Relabelling relabelling_none(void) {
    Relabelling image;
    for (int label = 0; label < LABEL_COUNT; label++)
        image.of[label] = (uint8_t)label;
    return image;
}

Flow flow_relabelled(const Flow *flow, const Relabelling *image, bool reverse, int label_count) {
    Flow result = flow_empty();
    for (int label = 0; label < label_count; label++)
        if (flow->next[label] != NO_LINK) {
            uint8_t from = image->of[label], to = image->of[flow->next[label]];
            result.next[reverse ? to : from] = reverse ? from : to;
        }
    return result;
}

double flow_splice(Flow *flow, int end, int start) {
    uint8_t *into = memchr(flow->next, end, sizeof flow->next);
    uint8_t onward = flow->next[start];
    bool closes = into == &flow->next[start];
    *into = onward;
    flow->next[start] = NO_LINK;
    return closes ? COLOURS : 1;
}

static bool has_label(const Flow *flow, int label) {
    return flow->next[label] != NO_LINK || memchr(flow->next, label, sizeof flow->next);
}

int flow_epsilon_count(const Flow *flow) {
    int count = 0;
    while (count < MAX_EPSILONS && has_label(flow, EPSILON_LABELS + 3 * count))
        count++;
    return count;
}

Flow flow_times(const Flow *a, const Flow *b) {
    Flow product = *b;
    int taken = flow_is_plain(a) ? 0 : flow_epsilon_count(a);
    if (taken) {
        if (taken + flow_epsilon_count(b) > MAX_EPSILONS)
            fail(AMPLANE_ERROR_LIMIT, "a colour flow has more than the limit of %d epsilons",
                 MAX_EPSILONS);
        Relabelling image = relabelling_none();
        for (int label = EPSILON_LABELS; label < LABEL_COUNT; label++)
            image.of[label] = (uint8_t)(label + 3 * taken);
        product = flow_relabelled(b, &image, false, LABEL_COUNT);
    }
    for (int label = 0; label < LABEL_COUNT; label++)
        product.next[label] &= a->next[label];
    return product;
}

/* Numbers the epsilons, and the indices of each, in the order of the labels that they link to.
 * Returns the sign. */
static int sort_epsilons(Flow *flow) {
    Relabelling image = relabelling_none();
    const Flow back = flow_relabelled(flow, &image, true, LABEL_COUNT);
    int count = 0, place[MAX_EPSILONS] = {0}, met[MAX_EPSILONS] = {0}, sign = 1;
    for (int label = 0; label < EPSILON_LABELS; label++)
        for (int side = 0; side < 2; side++) {
            int end = side ? back.next[label] : flow->next[label];
            if (!is_epsilon_label(end))
                continue;
            int epsilon = (end - EPSILON_LABELS) / 3;
            if (!met[epsilon])
                place[epsilon] = EPSILON_LABELS + 3 * count++;
            image.of[end] = (uint8_t)(place[epsilon] + met[epsilon]++);
        }
    for (int first = EPSILON_LABELS; first < EPSILON_LABELS + 3 * MAX_EPSILONS; first += 3)
        if ((image.of[first + 1] - image.of[first] + 3) % 3 != 1)
            sign = -sign;
    *flow = flow_relabelled(flow, &image, false, LABEL_COUNT);
    return sign;
}

/* The spelling is the least of those that exchanging labels with their twins gives. */
int flow_normalise(Flow *flow) {
    int sextets[TWIN], sextet_count = 0;
    for (int label = 0; label < TWIN; label++)
        if (has_label(flow, label + TWIN))
            sextets[sextet_count++] = label;

    const Flow given = *flow;
    Relabelling image = relabelling_none();
    int least_sign = sort_epsilons(flow);
    for (unsigned step = 1; step < 1u << sextet_count; step++) {
        int label = sextets[__builtin_ctz(step)]; /* a Gray code */
        uint8_t twin = image.of[label + TWIN];
        image.of[label + TWIN] = image.of[label];
        image.of[label] = twin;
        Flow other = flow_relabelled(&given, &image, false, LABEL_COUNT);
        int sign = sort_epsilons(&other), order = flow_compare(&other, flow);
        if (order == 0 && sign != least_sign)
            return 0;
        if (order < 0) {
            *flow = other;
            least_sign = sign;
        }
    }
    return least_sign;
}

/* A line starts at an outgoing colour or an incoming anticolour. A sextet's second colour is
 * written as a negative anticolour, and vice versa. */
static void set_tag(int32_t *tags, int initial_count, int label, bool is_start, int32_t tag) {
    int leg = label % TWIN, side = is_start == (leg < initial_count);
    if (label < TWIN)
        tags[2 * leg + side] = tag;
    else
        tags[2 * leg + !side] = -tag;
}

/* The three lines of an epsilon have tags in a row, and only one end each. */
void flow_tags(const Flow *flow, int initial_count, int32_t *tags) {
    int32_t tag = 501;
    for (int start = 0, last = flow_is_plain(flow) ? MAX_LEGS : EPSILON_LABELS; start < last;
         start++)
        if (flow->next[start] < EPSILON_LABELS) {
            set_tag(tags, initial_count, start, true, tag);
            set_tag(tags, initial_count, flow->next[start], false, tag++);
        }
    for (int label = EPSILON_LABELS; label < LABEL_COUNT && has_label(flow, label); label++) {
        const uint8_t *into = memchr(flow->next, label, sizeof flow->next);
        set_tag(tags, initial_count, into ? (int)(into - flow->next) : flow->next[label],
                into != NULL, tag++);
    }
}
