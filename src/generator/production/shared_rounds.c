#include "generator/production/shared_rounds.h"

#include "generator/saved/trained.h"

/* What travels of a delivery, beside its parcel's sums and bytes. */
typedef struct {
    uint64_t accepted, passed;
    ParcelCounts counts;
} Waybill;

/* --- A servant --- */

typedef struct {
    Generation *generation;
    SectionWriter reply;
    Sections order; /* the latest */
} Service;

static bool send_round(void *context, const Delivery *delivery) {
    Service *service = context;
    Generation *generation = service->generation;
    const Parcel *parcel = delivery->parcel;
    if (delivery->is_first)
        service->reply = post_begin(generation);
    section_put(&service->reply, "parcel", SECTION_BYTES,
                &(Waybill){delivery->accepted, delivery->passed, parcel->counts}, sizeof(Waybill));
    section_put(&service->reply, "sums", SECTION_REALS, parcel->sums,
                weights_sum_words(generation->weights));
    section_put(&service->reply, "events", SECTION_BYTES, parcel->bytes.items, parcel->bytes.count);
    if (!delivery->is_last)
        return true;
    post_reply(generation, &service->reply);
    service->order = post_next_order(generation);
    return section_integer(service->order, "order") == ORDER_NEXT_ROUND;
}

Sections rounds_serve(Generation *generation, Sections order) {
    Arena *scratch = &generation->scratch;
    Campaign campaign;
    section_take(order, "campaign", SECTION_BYTES, &campaign, sizeof campaign);
    generation->maximum = section_real(order, "maximum");
    generation->result.event_weight = section_real(order, "event_weight");
    SectionGroups groups = sections_group(scratch, order, "bundle");
    expect_sound(groups.count == generation->bundles.count, "a bundle is missing");
    for (size_t index = 0; index < groups.count; index++) {
        Bundle *bundle = &generation->bundles.items[index];
        trained_take(bundle, groups.items[index], &generation->store, scratch);
        sieve_take(bundle, groups.items[index], &generation->store, scratch);
    }
    RoundPlan plan = plan_events(scratch, generation, section_real(order, "trials"));
    Service service = {.generation = generation};
    pipeline_run(generation, &plan, campaign, send_round, &service);
    return service.order;
}

/* --- The leader --- */

typedef struct {
    Generation *generation;
    IntArray ranks;
    uint64_t end; /* of the rounds */
    uint64_t events_left;
    Deliver deliver;
    void *context;
} Relay;

static bool pass_on(Relay *relay, const Delivery *delivery) {
    if (delivery->is_first && (delivery->accepted > relay->events_left || relay->events_left == 0))
        return false;
    relay->events_left -= delivery->parcel->counts.events;
    return relay->deliver(relay->context, delivery);
}

static bool fetch_round(Relay *relay, int rank, uint64_t round) {
    Generation *generation = relay->generation;
    Sections reply;
    if (!post_await(generation, rank, &reply))
        return false;
    if (round + relay->ranks.count < relay->end) {
        SectionWriter order = post_begin_order(generation, ORDER_NEXT_ROUND);
        post_order(generation, rank, &order);
    }
    Arena *arena = &generation->post->incoming;
    size_t words = weights_sum_words(generation->weights);
    SectionGroups groups = sections_group(arena, reply, "parcel");
    for (size_t index = 0; index < groups.count; index++) {
        const NamedArray *events = section_need(groups.items[index], "events", SECTION_BYTES);
        Waybill bill;
        section_take(groups.items[index], "parcel", SECTION_BYTES, &bill, sizeof bill);
        Parcel parcel = {
            .counts = bill.counts,
            .sums = NEW(arena, double, words),
            .bytes = {arena_copy(arena, events->bytes, events->count, 1), events->count, 0}};
        section_take(groups.items[index], "sums", SECTION_REALS, parcel.sums, words);
        if (!pass_on(relay, &(Delivery){round, bill.accepted, bill.passed, index == 0,
                                        index + 1 == groups.count, &parcel}))
            return false;
    }
    return true;
}

/* After each round of the leader's own come those of the others. */
static bool take_turn(void *context, const Delivery *delivery) {
    Relay *relay = context;
    bool goes_on = pass_on(relay, delivery);
    for (size_t place = 1; goes_on && delivery->is_last && place < relay->ranks.count &&
                           delivery->round + place < relay->end;
         place++)
        goes_on = fetch_round(relay, relay->ranks.items[place], delivery->round + place);
    return goes_on;
}

static Campaign turns_of(Campaign campaign, size_t place, size_t ranks) {
    campaign.first += place;
    campaign.stride = ranks;
    campaign.count = (campaign.count - place + ranks - 1) / ranks;
    campaign.most_events = UINT64_MAX;
    return campaign;
}

void rounds_lead(Generation *generation, const RoundPlan *plan, Campaign campaign, Deliver deliver,
                 void *context) {
    Relay relay = {generation,
                   ranks_at_hand(generation, (double)campaign.count),
                   campaign.first + campaign.count,
                   campaign.most_events,
                   deliver,
                   context};
    SectionWriter order = post_begin_order(generation, ORDER_ROUNDS);
    section_put_real(&order, "maximum", generation->maximum);
    section_put_real(&order, "event_weight", generation->result.event_weight);
    section_put_real(&order, "trials", plan->trials);
    FOR_EACH (bundle, generation->bundles) {
        section_put_text(&order, "bundle", "");
        trained_put(&order, order.arena, bundle);
    }
    size_t common = order.text.count;
    for (size_t place = 1; place < relay.ranks.count; place++) {
        Campaign turns = turns_of(campaign, place, relay.ranks.count);
        order.text.count = common;
        section_put(&order, "campaign", SECTION_BYTES, &turns, sizeof turns);
        post_order(generation, relay.ranks.items[place], &order);
    }
    pipeline_run(generation, plan, turns_of(campaign, 0, relay.ranks.count), take_turn, &relay);
    post_settle(generation);
}
