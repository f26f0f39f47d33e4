/* Messages between rank 0, which leads, and the others, which serve it. Each order gets one reply,
 * but for the one that ends a call. A rank that fails is lost, and the leader does its work: all
 * work follows from the seed, so no result changes. Faults call fail(). */
#ifndef AMPLANE_GENERATOR_PRODUCTION_POST_H
#define AMPLANE_GENERATOR_PRODUCTION_POST_H

#include "generator/generation.h"
#include "generator/saved/sections.h"

typedef enum { ORDER_PASS, ORDER_ROUNDS, ORDER_NEXT_ROUND, ORDER_END } OrderKind;

typedef enum { RANK_IDLE, RANK_BUSY, RANK_LOST } RankState;

/* On the heap, since it also serves a set-up that has failed. */
struct Post {
    amplane_ranks ranks;
    Arena outgoing, incoming; /* each holds one message */
    RankState states[];       /* as this rank sees the others */
};

/* Null for a generator that is alone. */
Post *post_create(const amplane_ranks *ranks);
void post_free(Post *post);

static inline bool is_servant(const Generation *generation) {
    return generation->post && generation->post->ranks.rank > 0;
}

/* Up to `most` of the ranks that are not lost, from rank 0 on. */
IntArray ranks_at_hand(Generation *generation, double most);

SectionWriter post_begin(Generation *generation);

/* The leader's side. These return false if the rank is lost. */
SectionWriter post_begin_order(Generation *generation, OrderKind kind);
bool post_order(Generation *generation, int rank, const SectionWriter *order);
bool post_await(Generation *generation, int rank, Sections *reply);

/* Awaits the replies that are due, and drops them. */
void post_settle(Generation *generation);

/* Ends a call on all ranks, with the leader's error or with null. */
void post_end_call(Generation *generation, const amplane_error *error);

/* A servant's side. The first fails with the leader's error, if the order ends a call with one. */
Sections post_next_order(Generation *generation);
void post_reply(Generation *generation, const SectionWriter *reply);
void post_give_up(Generation *generation, const amplane_error *error);

/* Ends the set-up on each rank, with its error or with null. It fails on all unless all have the
 * same job. */
void post_meet(Generation *generation, const amplane_error *error);

#endif
