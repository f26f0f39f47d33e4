#include "reweight/matching/channel.h"

#include <math.h>
#include <string.h>

enum { MAX_UNDONE = 10, MAX_PERMUTATIONS = 5040, MAX_CHANNELS = 1 << 19 };

typedef struct {
    Channels *channels;
    Sample *sample;
    const Event *event;
    Decays decays;
    Channel *channel;
} Builder;

static Route match(Builder *builder, size_t theory, const char *inferred) {
    return theory_match(builder->sample, &builder->channels->theories.items[theory],
                        &builder->channel->legs, builder->event->process_id, inferred);
}

static bool fits_process(Builder *builder) {
    Channel *channel = builder->channel;
    if (decays_legs(&builder->decays, &channel->legs))
        channel->routes[0] = match(builder, 0, NULL);
    return channel->routes[0].group != NULL;
}

/* Tries the event with its decays undone: all of them, and then fewer. */
static bool fits_undecayed(Builder *builder) {
    Decays *decays = &builder->decays;
    int resonances[MAX_UNDONE], count = 0;
    for (int line = 0; line < decays->count && count < MAX_UNDONE; line++)
        if (decays->child_counts[line] > 0)
            resonances[count++] = line;
    for (unsigned undone = (1u << count) - 1;; undone--) {
        for (int bit = 0; bit < count; bit++)
            decays->is_undone[resonances[count - 1 - bit]] = undone >> bit & 1;
        if (undone == 0)
            return false;
        if (fits_process(builder))
            return builder->channel->has_undone_decays = true;
    }
}

static void match_given_process(Builder *builder) {
    Sample *sample = builder->sample;
    bool has_madspin = sample->banner.has_madspin;
    if ((has_madspin && fits_undecayed(builder)) || fits_process(builder) ||
        (!has_madspin && fits_undecayed(builder)))
        return;
    if (!decays_legs(&builder->decays, &builder->channel->legs))
        fail(AMPLANE_ERROR_LIMIT, "it has more than %d legs", MAX_EVENT_LEGS);
    fail(AMPLANE_ERROR_INPUT, "%s fits no subprocess of %s",
         legs_text(&sample->arena, &builder->channel->legs, sample->model),
         sample->options.process ? "the given process" : "the banner's process");
}

static const char *infer_process(Builder *builder) {
    Sample *sample = builder->sample;
    Decays *decays = &builder->decays;
    for (int line = 0; line < decays->count; line++) {
        const char *name = particle_name(sample->model, decays->entries[line].pdg);
        FOR_EACH (decayed, sample->banner.decayed)
            if (name && decays->child_counts[line] > 0 && is_word(*decayed, name))
                builder->channel->has_undone_decays = decays->is_undone[line] = true;
    }
    const char *text =
        decays_process(&sample->arena, decays, sample->model, &builder->channel->legs);
    const char *orders = sample->banner.nlo_orders;
    if (sample->banner.nlo_process)
        notify(sample, AMPLANE_NOTICE_NOTE,
               "the banner's '%s' is an NLO process, so subprocesses are inferred, with %s%s",
               sample->banner.nlo_process, orders ? "the orders" : "default orders",
               orders ? orders : "");
    int core = (int)strcspn(text, ",");
    return orders ? arena_format(&sample->arena, "%.*s%s%s", core, text, orders, text + core)
                  : text;
}

static void describe_legs(Channel *channel) {
    const Route *route = &channel->routes[0];
    const amplane_subprocess *subprocess = &route->group->subprocess;
    for (int slot = 0; slot < subprocess->legs; slot++) {
        int leg = (uint8_t)route->order[slot];
        channel->masses[leg] = fabs(subprocess->masses[slot]);
        for (int row = 0; row < subprocess->helicity_count; row++)
            channel->helicities[leg] |=
                (uint8_t)(1 << (subprocess->helicities[row * subprocess->legs + slot] + 1));
    }
}

static bool are_siblings(const Builder *builder, int leg, int other) {
    const Entry *a = &builder->decays.entries[builder->channel->legs.entries[leg]];
    const Entry *b = &builder->decays.entries[builder->channel->legs.entries[other]];
    return a->pdg == b->pdg && a->mothers[0] == b->mothers[0] && a->mothers[1] == b->mothers[1];
}

/* Fills the places from `place` on in every way in which siblings keep their order. */
static void permute(Builder *builder, Permutation permutation, int place, unsigned taken) {
    Channel *channel = builder->channel;
    const Legs *legs = &channel->legs;
    if (place == legs->count) {
        if (channel->permutations.count == MAX_PERMUTATIONS)
            fail(AMPLANE_ERROR_LIMIT,
                 "its identical legs have over %d orders (see 'change keep_ordering True')",
                 MAX_PERMUTATIONS);
        APPEND(&builder->sample->arena, channel->permutations, permutation);
        return;
    }
    for (int leg = legs->initial_count; leg < legs->count; leg++) {
        bool is_next = !(taken >> leg & 1) && legs->pdg[leg] == legs->pdg[place];
        for (int earlier = legs->initial_count; is_next && earlier < leg; earlier++)
            is_next = taken >> earlier & 1 || !are_siblings(builder, earlier, leg);
        if (is_next) {
            permutation.source[place] = (int8_t)leg;
            permute(builder, permutation, place + 1, taken | 1u << leg);
        }
    }
}

static void list_permutations(Builder *builder, bool keeps_order) {
    const Legs *legs = &builder->channel->legs;
    Permutation identity;
    for (int leg = 0; leg < MAX_EVENT_LEGS; leg++)
        identity.source[leg] = (int8_t)leg;
    permute(builder, identity, keeps_order ? legs->count : legs->initial_count, 0);
    if (builder->channel->permutations.count > 1 && builder->channels->order_rule == ORDERS_REFUSE)
        fail(AMPLANE_ERROR_INPUT, "identical legs have different mothers, and the reweight card "
                                  "says identical_particle_in_prod_and_decay crash");
}

static void build_channel(void *context) {
    Builder *builder = context;
    Channels *channels = builder->channels;
    Sample *sample = builder->sample;
    Channel *channel = builder->channel;
    channel->routes = NEW(&sample->arena, Route, channels->theories.count);
    decays_read(&builder->decays, sample->reader.block.entries.items + builder->event->first_entry,
                (int)builder->event->entry_count);

    const char *inferred = sample->process ? NULL : infer_process(builder);
    if (!inferred)
        match_given_process(builder);
    for (size_t theory = !inferred; theory < channels->theories.count; theory++) {
        channel->routes[theory] = match(builder, theory, inferred);
        if (!channel->routes[theory].group &&
            (theory == 0 || !channels->allows_missing_final_state))
            fail(AMPLANE_ERROR_INPUT,
                 "%s fits no subprocess of %s (see 'change allow_missing_finalstate True')",
                 legs_text(&sample->arena, &channel->legs, sample->model),
                 channels->theories.items[theory].origin);
    }
    describe_legs(channel);
    list_permutations(builder, inferred || channels->order_rule == ORDERS_KEEP);

    for (Route *route = channel->routes; route < channel->routes + channels->theories.count;
         route++)
        for (int slot = 0; route->group && slot < channel->legs.count; slot++)
            route->group->masses[slot] = channel->masses[route->order[slot]];
    if (channel->has_undone_decays)
        notify(sample, AMPLANE_NOTICE_NOTE,
               "%s: they are evaluated at their status-2 parents, summed over helicities",
               sample->banner.has_madspin ? "MadSpin decayed the events"
                                          : "events have decays that the process lacks");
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
    Builder builder = {.channels = channels, .sample = sample, .event = event};
    builder.channel = NEW(&sample->arena, Channel, 1);
    amplane_error cause;
    if (attempt(build_channel, &builder, &cause) != AMPLANE_OK)
        rethrow_with(event_fault(&sample->reader, event, AMPLANE_REMEDY_NONE), &cause);
    index_insert(&sample->arena, &channels->keys, key, size, NULL);
    APPEND(&sample->arena, channels->all, builder.channel);
    return builder.channel;
}
