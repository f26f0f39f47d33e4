#include "resample/mover.h"

#include "resample/mass_tree.h"

#include <string.h>

/* Of the new cross section; and the events that tell. */
static const double most_shortfall = 1e-3;
enum { TESTED_EVENTS = 300 };

struct MovePlan {
    MassMap map;
    const ScaleRule *before, *after;
};

static bool has_other_masses(const amplane_model *own, const amplane_model *other) {
    for (size_t index = 0; index < amplane_model_particle_count(own); index++) {
        amplane_particle before = {.size = sizeof before}, after = {.size = sizeof after};
        amplane_model_particle(own, index, &before, NULL);
        if (amplane_model_find_particle(other, before.pdg, &after, NULL) == AMPLANE_OK &&
            (differs_beyond_rounding(before.mass, after.mass) ||
             differs_beyond_rounding(before.width, after.width)))
            return true;
    }
    return false;
}

void mover_create(Mover *mover, Weigher *weigher) {
    Sample *sample = weigher->sample;
    Evaluator *evaluator = &weigher->evaluator;
    *mover = (Mover){.weigher = weigher,
                     .targets = NEW(&sample->arena, MassTarget, weigher->hypotheses.count),
                     .in_lab.is_in_lab = true};
    for (size_t k = 0; k < weigher->hypotheses.count; k++) {
        Column *column = &evaluator->columns.items[k];
        if (!has_other_masses(sample->model, column->model))
            continue;
        mover->targets[k].events = NEW(&sample->arena, MovedEvent, evaluator->capacity);
        column->moved = mover->targets[k].prepared =
            NEW(&sample->arena, Prepared, evaluator->capacity);
        /* A map holds for one order of identical legs. */
        evaluator->channels.order_rule = weigher->card.order_rule = ORDERS_KEEP;
    }
}

void mover_close(Mover *mover) {
    collider_close(&mover->collider);
}

/* --- Plans --- */

typedef struct {
    Mover *mover;
    size_t target;
    const Event *event;
    MassChange change;
    MovePlan *plan;
} MovePlanning;

static void require(bool condition, const char *otherwise) {
    if (!condition)
        fail(AMPLANE_ERROR_UNSUPPORTED, "%s", otherwise);
}

static void check_record(const MovePlanning *planning) {
    const Sample *sample = planning->change.sample;
    const Channel *channel = planning->change.channel;
    const Entry *entries = sample->reader.block.entries.items + planning->event->first_entry;
    require(!sample->banner.is_nlo, "the sample is not of leading order");
    require(sample->process.lines.count > 0, "the file does not state its process");
    require(!planning->mover->weigher->hypotheses.items[planning->target].launch->model,
            "the launch changes the model too");
    for (int line = 0; line < (int)planning->event->entry_count; line++)
        require((legs_find(&channel->legs, line) >= 0) == (entries[line].status != RESONANCE),
                "the events have decays that the process lacks");
    const Route *second = channel->routes + 1;
    require(channel->route_count == 1 || second->theory != 0 || !second->is_own ||
                !strchr(channel->routes->group->subprocess.name, ','),
            "an event fits several decay chains");
}

static const RunCard *open_collider(Mover *mover, const amplane_process *process) {
    if (mover->collider.card)
        return mover->collider.card;
    Sample *sample = mover->weigher->sample;
    const RunCard *card = sample_run_card(sample, process);
    require(!card->ickkw && card->xqcut <= 0 && card->xmtcentral <= 0,
            "the sample is matched, and its cuts on the clustering would change");
    require(!card->lpp[0] == !card->lpp[1], "only one of the beams has PDFs");
    collider_close(&mover->collider);
    collider_open(&mover->collider, sample, card);
    return card;
}

static const ScaleRule *rule_at(Sample *sample, const RunCard *card, const amplane_model *model,
                                const amplane_process *process, const Group *group) {
    const Outline outline = outline_of(&sample->arena, model, process, (size_t)group->number);
    const ScaleRule rule = scale_rule(&sample->arena, &sample->scratch, card, &outline);
    return COPY(&sample->arena, &rule, 1);
}

static void make_plan(void *context) {
    MovePlanning *planning = context;
    const MassChange change = planning->change;
    Sample *sample = change.sample;
    check_record(planning);
    const Group *produced = change.channel->produced;
    const RunCard *card = open_collider(planning->mover, produced->plan->process);
    MovePlan plan = {.map = mass_tree(change, card)};
    bool changes = false;
    for (int k = 0; k < plan.map.count; k++)
        changes |= plan.map.nodes[k].changes;
    if (!changes)
        return;

    MassTarget *target = &planning->mover->targets[planning->target];
    if (!target->process) {
        amplane_process **process = sample_new_processes(sample, 1);
        if (amplane_process_rebind(produced->plan->process, change.model, process, &sample->error))
            rethrow(&sample->error);
        target->process = *process;
    }
    plan.before = rule_at(sample, card, sample->model, produced->plan->process, produced);
    plan.after = rule_at(sample, card, change.model, target->process, produced);
    planning->plan = COPY(&sample->arena, &plan, 1);
}

/* Null if the events stay as they are. */
static const MovePlan *plan_for(Mover *mover, size_t target, const Event *event,
                                const Channel *channel) {
    Sample *sample = mover->weigher->sample;
    const Column *column = &mover->weigher->evaluator.columns.items[target];
    MovePlanning planning = {mover, target, event, {sample, channel, column->model}, NULL};
    const char *name = mass_that_must_move(planning.change);
    amplane_error error;
    if ((name || has_moving_peak(planning.change)) && attempt(make_plan, &planning, &error) &&
        (name || error.status == AMPLANE_ERROR_INTERRUPTED))
        rethrow_in(&error, "%s changes the %s, but the events cannot follow", column->origin, name);
    arena_clear(&sample->scratch);
    return planning.plan;
}

/* Channels that differ only in their mothers are of one kind. */
static size_t kind_of_event(Mover *mover, const Event *event, const Channel *channel) {
    Arena *arena = &mover->weigher->sample->arena;
    uintptr_t key[3 + 2 * MAX_EVENT_LEGS] = {(uintptr_t)channel->routes->group,
                                             channel->has_other_decays, channel->route_count};
    for (int leg = 0; leg < channel->legs.count; leg++) {
        key[3 + 2 * leg] = (uint8_t)channel->routes->order[leg];
        key[4 + 2 * leg] = channel->process_legs[leg];
    }
    bool is_new;
    const int kind = index_insert(arena, &mover->kinds, key, sizeof key, &is_new);
    for (size_t k = 0; is_new && k < mover->weigher->hypotheses.count; k++)
        if (mover->targets[k].events)
            APPEND(arena, mover->targets[k].plans, plan_for(mover, k, event, channel));
    return (size_t)kind;
}

/* --- Events --- */

/* What all hypotheses start from. */
typedef struct {
    const Event *event;
    const Channel *channel;
    bool is_known; /* the rest */
    Momentum momenta[MAX_EVENT_LEGS];
    int diagram;
    Collision collision;
    double factor, alpha_s;
} Departure;

/* The legs of the process, before any decay by MadSpin. */
static void list_produced(const Channel *channel, Momentum *momenta, Momentum *produced) {
    for (int slot = 0; slot < channel->produced->subprocess.legs; slot++)
        add_up_set(channel->process_legs[slot], momenta, produced[slot]);
}

static void describe_departure(Mover *mover, Departure *from, const MovePlan *plan) {
    Sample *sample = mover->weigher->sample;
    Momentum produced[KINEMATICS_MAX_LEGS];
    prepare_momenta(sample, &mover->in_lab, from->event, from->channel, from->momenta);
    list_produced(from->channel, from->momenta, produced);
    from->diagram = find_diagram(plan->before, produced, from->event->scale);
    from->collision = collision_of(&mover->collider, from->channel->legs.pdg, from->momenta,
                                   hard_scales(plan->before, produced, from->diagram));
    from->factor = collider_factor(&mover->collider, &from->collision, &from->alpha_s);
    if (from->factor == 0)
        fail_event(&sample->reader, from->event,
                   "the run card's beams and PDFs could not have made it");
    from->is_known = true;
}

static void test_shortfall(const Mover *mover, MassTarget *target, const Collision *before,
                           const Collision *after) {
    if (target->tested == TESTED_EVENTS)
        return;
    target->tested++;
    target->shortfall += collider_shortfall(&mover->collider, before, after);
}

static MovedEvent move_event(Mover *mover, MassTarget *target, Departure *from,
                             const MovePlan *plan) {
    if (!from->is_known)
        describe_departure(mover, from, plan);
    const Channel *channel = from->channel;
    const Event *event = from->event;
    const MassMap *map = &plan->map;
    MovedEvent moved = {.has_moved = true};
    memcpy(moved.momenta, from->momenta, (size_t)map->legs * sizeof(Momentum));
    memcpy(moved.masses, channel->masses, (size_t)map->legs * sizeof(double));
    for (const MassNode *node = map->nodes; node < map->nodes + map->count; node++)
        if (!(node->legs & (node->legs - 1)))
            moved.masses[__builtin_ctz(node->legs)] = node->after.mass;
    moved.factor = mass_map_apply(map, moved.momenta);
    if (isnan(moved.factor))
        fail_event(&mover->weigher->sample->reader, event,
                   "a resonance of its decay chain lies outside the run card's bwcutoff");
    if (moved.factor == 0)
        return moved;
    if (map->initial_legs == 1) { /* the flux is 1 / 2M */
        moved.masses[0] = map->nodes->after.mass;
        moved.factor *= channel->masses[0] / moved.masses[0];
    }

    Momentum produced[KINEMATICS_MAX_LEGS];
    list_produced(channel, moved.momenta, produced);
    const Collision collision = collision_of(&mover->collider, channel->legs.pdg, moved.momenta,
                                             hard_scales(plan->after, produced, from->diagram));
    moved.factor *= collider_factor(&mover->collider, &collision, &moved.alpha_s) / from->factor;
    moved.alpha_s *= event->alpha_s / from->alpha_s;
    moved.scale =
        event->scale * shower_scale(collision.scales) / shower_scale(from->collision.scales);
    if (moved.factor != 0)
        test_shortfall(mover, target, &from->collision, &collision);
    return moved;
}

static void check_shortfalls(const Mover *mover) {
    for (size_t k = 0; k < mover->weigher->hypotheses.count; k++) {
        const MassTarget *target = &mover->targets[k];
        const double share = target->tested ? target->shortfall / (double)target->tested : 0;
        if (!(share <= most_shortfall))
            fail(AMPLANE_ERROR_UNSUPPORTED,
                 "%s makes the final state so much lighter that about %.2g%% of its cross section "
                 "lies at rapidities that the sample cannot reach: generate nearer to those masses",
                 mover->weigher->evaluator.columns.items[k].origin, 100 * share / (1 + share));
    }
}

void mover_move(Mover *mover) {
    Sample *sample = mover->weigher->sample;
    Evaluator *evaluator = &mover->weigher->evaluator;
    for (size_t index = 0; index < sample->reader.block.events.count; index++) {
        Departure from = {&sample->reader.block.events.items[index],
                          evaluator->prepared[index].channel, .is_known = false};
        const size_t kind = kind_of_event(mover, from.event, from.channel);
        for (size_t k = 0; k < mover->weigher->hypotheses.count; k++) {
            MassTarget *target = &mover->targets[k];
            if (!target->events)
                continue;
            const MovePlan *plan = target->plans.items[kind];
            MovedEvent *moved = &target->events[index];
            Prepared *prepared = &target->prepared[index];
            *moved = plan ? move_event(mover, target, &from, plan) : (MovedEvent){.factor = 1};
            *prepared = evaluator->prepared[index];
            if (!plan || moved->factor == 0)
                continue;
            prepared->alpha_s = moved->alpha_s;
            prepared->scale = moved->scale;
            memcpy(prepared->momenta, moved->momenta, sizeof moved->momenta);
            prepare_frame(sample, &evaluator->preparation, from.event, from.channel,
                          prepared->momenta);
        }
    }
    check_shortfalls(mover);
}
