#include "generator/production/post.h"

#include "generator/production/crew.h"
#include "generator/saved/saving.h"
#include "generator/weights/weights.h"
#include "support/sized.h"

#include <stdlib.h>

/* So that a size fits the int of MPI's calls. */
enum { MOST_BYTES_A_CALL = 1 << 30 };

Post *post_create(const amplane_ranks *given) {
    amplane_ranks ranks = {0};
    amplane_error error;
    if (!given)
        return NULL;
    if (sized_read(&ranks, sizeof ranks, given, "ranks", &error))
        rethrow(&error);
    if (ranks.rank < 0 || ranks.rank >= ranks.count || !ranks.send || !ranks.receive)
        fail(AMPLANE_ERROR_ARGUMENT, "the ranks need a rank below their count, and both functions");
    if (ranks.count == 1)
        return NULL;
    Post *post = calloc(1, sizeof *post + (size_t)ranks.count * sizeof *post->states);
    if (!post)
        fail(AMPLANE_ERROR_MEMORY, "out of memory");
    post->ranks = ranks;
    return post;
}

void post_free(Post *post) {
    if (!post)
        return;
    arena_clear(&post->outgoing);
    arena_clear(&post->incoming);
    free(post);
}

IntArray ranks_at_hand(Generation *generation, double most) {
    const Post *post = generation->post;
    IntArray ranks = {0};
    APPEND(&generation->scratch, ranks, 0);
    for (int rank = 1; post && rank < post->ranks.count && (double)ranks.count + 1 <= most; rank++)
        if (post->states[rank] != RANK_LOST)
            APPEND(&generation->scratch, ranks, rank);
    return ranks;
}

SectionWriter post_begin(Generation *generation) {
    arena_clear(&generation->post->outgoing);
    return (SectionWriter){.arena = &generation->post->outgoing};
}

/* --- A message is its size, and then its sections --- */

static size_t next_part(uint64_t left) {
    return left < MOST_BYTES_A_CALL ? left : MOST_BYTES_A_CALL;
}

static bool send_message(const Post *post, int rank, Text text) {
    const amplane_ranks *ranks = &post->ranks;
    uint64_t size = text.count;
    if (post->states[rank] == RANK_LOST || ranks->send(ranks->context, rank, &size, sizeof size))
        return false;
    for (uint64_t at = 0; at < size; at += next_part(size - at))
        if (ranks->send(ranks->context, rank, text.items + at, next_part(size - at)))
            return false;
    return true;
}

static bool receive_message(Post *post, int rank, Sections *sections) {
    const amplane_ranks *ranks = &post->ranks;
    uint64_t size;
    if (post->states[rank] == RANK_LOST || ranks->receive(ranks->context, rank, &size, sizeof size))
        return false;
    arena_clear(&post->incoming);
    char *bytes = NEW(&post->incoming, char, size);
    for (uint64_t at = 0; at < size; at += next_part(size - at))
        if (ranks->receive(ranks->context, rank, bytes + at, next_part(size - at)))
            return false;
    *sections = sections_read(&post->incoming, bytes, size);
    return true;
}

static void put_error(SectionWriter *writer, const amplane_error *error) {
    if (error)
        section_put(writer, "error", SECTION_BYTES, error, sizeof *error);
}

static bool take_error(Sections sections, amplane_error *error) {
    if (section_find(sections, "error"))
        section_take(sections, "error", SECTION_BYTES, error, sizeof *error);
    return section_find(sections, "error") != NULL;
}

/* --- The leader --- */

static bool lose(Generation *generation, int rank, const char *cause) {
    Post *post = generation->post;
    if (post->states[rank] != RANK_LOST && !generation_is_stopped(generation))
        generation_warn(generation, arena_format(&post->incoming,
                                                 "rank %d is lost, and the others do its work: %s",
                                                 rank, cause));
    post->states[rank] = RANK_LOST;
    return false;
}

SectionWriter post_begin_order(Generation *generation, OrderKind kind) {
    SectionWriter order = post_begin(generation);
    section_put_integer(&order, "order", kind);
    section_put_integer(&order, "seed", generation->result.seed);
    return order;
}

bool post_order(Generation *generation, int rank, const SectionWriter *order) {
    if (!send_message(generation->post, rank, order->text))
        return lose(generation, rank, "it cannot be reached");
    generation->post->states[rank] = RANK_BUSY;
    return true;
}

bool post_await(Generation *generation, int rank, Sections *reply) {
    amplane_error error;
    if (!receive_message(generation->post, rank, reply))
        return lose(generation, rank, "it has ended");
    if (take_error(*reply, &error))
        return lose(generation, rank, error.message);
    generation->post->states[rank] = RANK_IDLE;
    return true;
}

void post_settle(Generation *generation) {
    for (int rank = 1; rank < generation->post->ranks.count; rank++)
        if (generation->post->states[rank] == RANK_BUSY)
            post_await(generation, rank, &(Sections){0});
}

void post_end_call(Generation *generation, const amplane_error *error) {
    post_settle(generation);
    SectionWriter order = post_begin_order(generation, ORDER_END);
    put_error(&order, error);
    for (int rank = 1; rank < generation->post->ranks.count; rank++)
        if (!send_message(generation->post, rank, order.text))
            generation->post->states[rank] = RANK_LOST;
}

/* --- A servant --- */

static _Noreturn void fail_without_leader(Generation *generation) {
    generation->post->states[0] = RANK_LOST;
    if (generation_is_stopped(generation))
        fail(AMPLANE_ERROR_INTERRUPTED, "interrupted");
    fail(AMPLANE_ERROR_INPUT, "rank %d has lost touch with rank 0", generation->post->ranks.rank);
}

Sections post_next_order(Generation *generation) {
    Sections order;
    if (!receive_message(generation->post, 0, &order))
        fail_without_leader(generation);
    generation->result.seed = section_integer(order, "seed");
    generation->post->states[0] =
        section_integer(order, "order") == ORDER_END ? RANK_IDLE : RANK_BUSY;
    amplane_error error;
    if (take_error(order, &error))
        rethrow_in(&error, "rank 0");
    return order;
}

void post_reply(Generation *generation, const SectionWriter *reply) {
    if (!send_message(generation->post, 0, reply->text))
        fail_without_leader(generation);
    generation->post->states[0] = RANK_IDLE;
}

void post_give_up(Generation *generation, const amplane_error *error) {
    if (generation->post->states[0] != RANK_BUSY)
        return;
    SectionWriter reply = post_begin(generation);
    put_error(&reply, error);
    post_reply(generation, &reply);
    generation->post->states[0] = RANK_LOST;
}

/* --- The set-up --- */

static SectionWriter describe_job(Generation *generation) {
    SectionWriter job = {.arena = &generation->scratch};
    inputs_put(&job, job.arena, generation);
    section_put_integer(&job, "model", amplane_model_checksum(generation->model));
    section_put_text(&job, "weights", weights_header(job.arena, generation->weights));
    FOR_EACH (bundle, generation->bundles)
        section_put_integer(&job, "curves", bundle->grids.set.curves.count);
    return job;
}

typedef struct {
    Generation *generation;
    const amplane_error *error;
} RollCall;

static void hear_servants(void *context) {
    const RollCall *meeting = context;
    Generation *generation = meeting->generation;
    if (meeting->error)
        rethrow(meeting->error);
    Text own = describe_job(generation).text;
    for (int rank = 1; rank < generation->post->ranks.count; rank++) {
        Sections greeting;
        amplane_error error;
        if (!post_await(generation, rank, &greeting))
            continue;
        if (section_find(greeting, "failure")) {
            section_take(greeting, "failure", SECTION_BYTES, &error, sizeof error);
            rethrow_in(&error, "rank %d", rank);
        }
        const NamedArray *job = section_need(greeting, "job", SECTION_BYTES);
        if (job->count != own.count || memcmp(job->bytes, own.items, own.count) != 0)
            fail(AMPLANE_ERROR_INPUT,
                 "rank %d has another process, model, card, PDF set or Amplane than rank 0", rank);
    }
}

void post_meet(Generation *generation, const amplane_error *error) {
    if (is_servant(generation)) {
        SectionWriter greeting = post_begin(generation);
        Text job = error ? (Text){0} : describe_job(generation).text;
        section_put(&greeting, "job", SECTION_BYTES, job.items, job.count);
        if (error)
            section_put(&greeting, "failure", SECTION_BYTES, error, sizeof *error);
        post_reply(generation, &greeting);
        post_next_order(generation);
        return;
    }
    for (int rank = 1; rank < generation->post->ranks.count; rank++)
        generation->post->states[rank] = RANK_BUSY;
    amplane_error found;
    amplane_status status = attempt(hear_servants, &(RollCall){generation, error}, &found);
    post_end_call(generation, status == AMPLANE_OK ? NULL : &found);
    if (status != AMPLANE_OK)
        rethrow(&found);
}
