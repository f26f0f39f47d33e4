#include "reweight/matching/channel.h"

#include "reweight/matching/inference.h"
#include "reweight/matching/madspin.h"

#include <math.h>
#include <string.h>

enum { MAX_UNDONE = 10, MAX_PERMUTATIONS = 5040, MAX_CHANNELS = 1 << 19 };

typedef struct {
    Channels *channels;
    Sample *sample;
    const Event *event;
    Decays decays;
    Legs produced;   /* the legs of the process lines */
    bool is_decayed; /* by MadSpin, whose decays the channel's legs include */
    Routes routes;
    Channel *channel;
} Matching;

static Theory *theory_at(const Matching *matching, size_t index) {
    return &matching->channels->theories.items[index];
}

static Routes match_lines(Matching *matching, Theory *theory, const Legs *legs) {
    return routes_of_lines(matching->sample, theory, legs, matching->event->process_id);
}

static bool fits_process(Matching *matching) {
    return decays_legs(&matching->decays, &matching->produced) &&
           match_lines(matching, theory_at(matching, 0), &matching->produced).count > 0;
}

/* Tries the event with its decays undone: all of them, and then fewer. */
static bool fits_undecayed(Matching *matching, bool by_madspin) {
    Decays *decays = &matching->decays;
    int resonances[MAX_UNDONE], count = 0;
    for (int line = 0; line < decays->count && count < MAX_UNDONE; line++)
        if (decays->child_counts[line] > 0 &&
            (!by_madspin ||
             madspin_decays(matching->sample, theory_at(matching, 0), decays->entries[line].pdg)))
            resonances[count++] = line;
    for (unsigned undone = (1u << count) - 1;; undone--) {
        for (int bit = 0; bit < count; bit++)
            decays->is_undone[resonances[count - 1 - bit]] = undone >> bit & 1;
        if (undone == 0)
            return false;
        if (fits_process(matching))
            return matching->channel->has_other_decays = true;
    }
}

static void take_final_legs(Matching *matching, Legs *legs) {
    Decays whole = matching->decays;
    memset(whole.is_undone, 0, sizeof whole.is_undone);
    if (!decays_legs(&whole, legs))
        fail_with((Fault){.status = AMPLANE_ERROR_LIMIT, .remedy = AMPLANE_REMEDY_PROCESS},
                  "it has more than %d legs", MAX_EVENT_LEGS);
}

static void note_poles(Matching *matching) {
    Sample *sample = matching->sample;
    for (int leg = 0; leg < matching->produced.count; leg++) {
        amplane_particle particle = {.size = sizeof particle};
        amplane_model_find_particle(sample->model, matching->produced.pdg[leg], &particle, NULL);
        if (!matching->decays.is_undone[matching->produced.entries[leg]])
            continue;
        if (sample->banner.madspin.mode == DECAYS_UNCORRELATED && particle.spin > 1)
            fail_with(
                (Fault){.status = AMPLANE_ERROR_UNSUPPORTED, .remedy = AMPLANE_REMEDY_PROCESS},
                "MadSpin decayed the %s without its spin (spinmode none), so the event follows no "
                "decay chain: only the process without decays can be reweighted",
                particle.name);
        APPEND(&sample->arena, matching->channel->on_pole, particle.pdg);
    }
}

/* Finds which of the event's lines are legs. A given process takes the place of MadSpin's too. */
static void choose_legs(Matching *matching) {
    Sample *sample = matching->sample;
    Legs *legs = &matching->channel->legs;
    bool has_madspin = sample->banner.madspin.decays.count > 0;
    if (has_madspin && !sample->options.process && fits_undecayed(matching, true)) {
        matching->is_decayed = true;
        take_final_legs(matching, legs);
        if (sample->banner.madspin.mode != DECAYS_CORRELATED)
            note_poles(matching);
        return;
    }
    if (!fits_process(matching) && !fits_undecayed(matching, false)) {
        take_final_legs(matching, legs);
        fail(AMPLANE_ERROR_INPUT, "%s fits no subprocess of %s",
             legs_text(&sample->scratch, legs, sample->model),
             sample->options.process ? "the given process" : "the banner's process");
    }
    *legs = matching->produced;
    if (matching->channel->has_other_decays)
        notify(sample, AMPLANE_NOTICE_NOTE,
               "events have decays that the process lacks: they are evaluated at their status-2 "
               "parents, summed over helicities");
}

static void note_process_legs(Matching *matching, const Route *route) {
    matching->channel->produced = route->group;
    for (int slot = 0; slot < matching->produced.count; slot++)
        matching->channel->process_legs[slot] =
            decays_products(&matching->decays, &matching->channel->legs,
                            matching->produced.entries[route->order[slot]]);
}

/* Another process may have the decays written out, where MadSpin's card had them. */
static Routes find_routes(Matching *matching, Theory *theory) {
    Sample *sample = matching->sample;
    Legs *legs = &matching->channel->legs;
    Routes routes, decayed = {0};
    if (theory->process.lines.count > 0) {
        routes = match_lines(matching, theory, &matching->produced);
    } else {
        Planned *plan = infer_process(sample, theory, &matching->decays, legs);
        matching->produced = *legs;
        routes = routes_in(sample, plan, NULL, legs, 0);
    }
    if (theory == theory_at(matching, 0) && routes.count > 0)
        note_process_legs(matching, routes.items);
    if (!matching->is_decayed)
        return routes;
    FOR_EACH (route, routes) {
        Routes found =
            madspin_routes(sample, theory, &matching->decays, &matching->produced, route, legs);
        FOR_EACH (chain, found)
            APPEND(&sample->scratch, decayed, *chain);
    }
    return routes.count > 0 ? decayed : match_lines(matching, theory, legs);
}

static bool has_labels_of(Routes routes, Routes others) {
    FOR_EACH (other, others) {
        bool has_label = false;
        FOR_EACH (route, routes)
            has_label |= route->line && other->line && route->line->label == other->line->label;
        if (!has_label)
            return false;
    }
    return true;
}

static void add_routes(Matching *matching) {
    Sample *sample = matching->sample;
    Channel *channel = matching->channel;
    Routes own = {0};
    for (size_t index = 0; index < matching->channels->theories.count; index++) {
        Theory *theory = theory_at(matching, index);
        Routes routes = find_routes(matching, theory);
        if (routes.count == 0 && !theory->is_optional &&
            (index == 0 || !matching->channels->allows_missing_final_state))
            fail(AMPLANE_ERROR_INPUT, "%s fits no subprocess of %s%s",
                 legs_text(&sample->scratch, &channel->legs, sample->model), theory->origin,
                 index == 0 ? "" : " (see 'change allow_missing_finalstate True')");
        own = index == 0 ? routes : own;
        channel->sums_lines[index] =
            index > 0 && !(has_labels_of(routes, own) && has_labels_of(own, routes));
        FOR_EACH (route, routes) {
            Route added = *route;
            added.theory = index;
            added.is_own |= channel->sums_lines[index];
            APPEND(&sample->scratch, matching->routes, added);
        }
    }
    FOR_EACH (route, matching->routes)
        route->line = NULL;
    channel->route_count = matching->routes.count;
    channel->routes = COPY(&sample->arena, matching->routes.items, channel->route_count);
}

static void list_helicities(Group *group) {
    const amplane_subprocess *subprocess = &group->subprocess;
    for (int entry = 0; entry < subprocess->helicity_count * subprocess->legs; entry++)
        group->helicities[entry % subprocess->legs] |=
            (uint8_t)(1 << (subprocess->helicities[entry] + 3));
}

/* The sample's own routes come first, and tell the masses that the others must have. */
static void describe_legs(Matching *matching) {
    Channel *channel = matching->channel;
    FOR_EACH (route, matching->routes) {
        Group *group = route->group;
        if (!group->helicities[0])
            list_helicities(group);
        for (int slot = 0; slot < channel->legs.count; slot++) {
            int leg = (uint8_t)route->order[slot];
            if (route->theory == 0) {
                channel->masses[leg] = fabs(group->subprocess.masses[slot]);
                channel->helicities[leg] |= group->helicities[slot];
            }
            group->masses[slot] = channel->masses[leg];
        }
    }
}

static bool are_siblings(const Matching *matching, int leg, int other) {
    const Entry *a = &matching->decays.entries[matching->channel->legs.entries[leg]];
    const Entry *b = &matching->decays.entries[matching->channel->legs.entries[other]];
    return a->pdg == b->pdg && a->mothers[0] == b->mothers[0] && a->mothers[1] == b->mothers[1];
}

/* Fills the places from `place` on in every way in which siblings keep their order. */
static void permute(Matching *matching, Permutation permutation, int place, unsigned taken) {
    Channel *channel = matching->channel;
    const Legs *legs = &channel->legs;
    if (place == legs->count) {
        if (channel->permutations.count == MAX_PERMUTATIONS)
            fail(AMPLANE_ERROR_LIMIT,
                 "its identical legs have over %d orders (see 'change keep_ordering True')",
                 MAX_PERMUTATIONS);
        APPEND(&matching->sample->arena, channel->permutations, permutation);
        return;
    }
    for (int leg = legs->initial_count; leg < legs->count; leg++) {
        bool is_next = !(taken >> leg & 1) && legs->pdg[leg] == legs->pdg[place];
        for (int earlier = legs->initial_count; is_next && earlier < leg; earlier++)
            is_next = taken >> earlier & 1 || !are_siblings(matching, earlier, leg);
        if (is_next) {
            permutation.source[place] = (int8_t)leg;
            permute(matching, permutation, place + 1, taken | 1u << leg);
        }
    }
}

static void list_permutations(Matching *matching, bool keeps_order) {
    const Legs *legs = &matching->channel->legs;
    Permutation identity;
    for (int leg = 0; leg < MAX_EVENT_LEGS; leg++)
        identity.source[leg] = (int8_t)leg;
    permute(matching, identity, keeps_order ? legs->count : legs->initial_count, 0);
    if (matching->channel->permutations.count > 1 &&
        matching->channels->order_rule == ORDERS_REFUSE)
        fail(AMPLANE_ERROR_INPUT, "identical legs have different mothers, and the reweight card "
                                  "says identical_particle_in_prod_and_decay crash");
}

static void build_channel(void *context) {
    Matching *matching = context;
    Sample *sample = matching->sample;
    Channel *channel = matching->channel;
    channel->sums_lines = NEW(&sample->arena, bool, matching->channels->theories.count);
    decays_read(&matching->decays,
                sample->reader.block.entries.items + matching->event->first_entry,
                (int)matching->event->entry_count);

    bool is_inferred = sample->process.lines.count == 0;
    if (!is_inferred)
        choose_legs(matching);
    add_routes(matching);
    describe_legs(matching);
    list_permutations(matching, is_inferred || matching->is_decayed ||
                                    matching->channels->order_rule == ORDERS_KEEP);
}

const Channel *channel_of(Channels *channels, const Event *event) {
    Sample *sample = channels->sample;
    Entry key[1 + MAX_ENTRIES];
    size_t size = (1 + event->entry_count) * sizeof *key;
    key[0] = (Entry){.pdg = event->process_id};
    memcpy(key + 1, sample->reader.block.entries.items + event->first_entry, size - sizeof *key);
    int known = index_find(&channels->keys, key, size);
    if (known >= 0)
        return channels->all.items[known];

    /* A file with ever new channels must not fill the memory. */
    if (channels->all.count == MAX_CHANNELS)
        fail_event(&sample->reader, event, "the file has over %d kinds of event", MAX_CHANNELS);
    Matching matching = {.channels = channels, .sample = sample, .event = event};
    matching.channel = NEW(&sample->arena, Channel, 1);
    amplane_error cause;
    if (attempt(build_channel, &matching, &cause) != AMPLANE_OK)
        rethrow_with(event_fault(&sample->reader, event, AMPLANE_REMEDY_NONE), &cause);
    arena_clear(&sample->scratch);
    index_insert(&sample->arena, &channels->keys, key, size, NULL);
    APPEND(&sample->arena, channels->all, matching.channel);
    return matching.channel;
}
