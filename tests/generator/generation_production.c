/* Rounds, saved grids and ranks, through the public interface. */
#include "generation_harness.h"

#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

typedef amplane_generator_options Options;

#define RADIATION "e+ e- > mu+ mu- a"

static void assert_same_events(Collisions first, Collisions second) {
    assert_int_equal(first.count, second.count);
    assert_true(first.count > 0 &&
                memcmp(first.items, second.items, first.count * sizeof *first.items) == 0);
}

static Options grids_of(amplane_generator *source) {
    Options options = {.size = sizeof options};
    assert_ok(amplane_generator_grids(source, &options.grids_bytes, &options.grids_size, &error));
    return options;
}

static void grids_give_the_same_events_and_the_same_grids(void **state) {
    (void)state;
    const char *process = "generate p p > e+ e-; add process g u > e+ e- u";
    amplane_generator *source = new_generator(NULL, process, "ptl=30", (Options){.events = 2000});
    Options saved = grids_of(source);
    saved.events = 2000;
    saved.engine = &(amplane_options){.threads = 6};
    amplane_generator *resumed = new_generator(NULL, process, "", saved);
    Options again = grids_of(resumed);
    assert_int_equal(again.grids_size, saved.grids_size);
    assert_memory_equal(again.grids_bytes, saved.grids_bytes, saved.grids_size);
    assert_same_events(events_of(source), events_of(resumed));
}

static int count_rare(void *count, const amplane_events *events) {
    for (size_t row = 0; row < events->count; row++)
        *(double *)count += events->label[row] == 2;
    return 0;
}

/* The second line has no page in most rounds. */
static void a_rare_line_has_its_share_and_poissons_scatter(void **state) {
    (void)state;
    enum { JOBS = 60, EVENTS = 4000 };
    if (!is_last_backend)
        return;
    const char *process = "generate e+ e- > mu+ mu-; add process e+ e- > h z h";
    const amplane_model *model = load("sm", NULL);
    amplane_generator *source = new_generator(model, process, "", (Options){.events = EVENTS});
    amplane_generator_result result = result_of(source);
    double expected = EVENTS * result.lines[1].cross_section / result.cross_section;
    double sum = 0, squares = 0;
    Options options = grids_of(source);
    for (options.seed = 1, options.events = EVENTS; options.seed <= JOBS; options.seed++) {
        double count = 0;
        assert_ok(amplane_generator_run(new_generator(model, process, "", options), count_rare,
                                        &count, &error));
        sum += count;
        squares += (count - expected) * (count - expected);
    }
    assert_within(sum, JOBS * expected, 4 * sqrt(JOBS * expected) + 0.03 * sum);
    assert_within(squares / JOBS / expected, 1, 0.6);
}

/* --- Ranks, played by threads --- */

enum { RANKS = 3 };

typedef struct {
    amplane_ranks ranks;
    int sockets[RANKS]; /* to each other rank */
    int sends_left;     /* before it dies */
    const amplane_model *model;
    const char *process;
    Collisions events;
    int warnings;
    amplane_error error;
} PlayedRank;

static int send_bytes(void *context, int32_t to, const void *bytes, size_t size) {
    PlayedRank *rank = context;
    return rank->sends_left-- <= 0 ||
           send(rank->sockets[to], bytes, size, MSG_NOSIGNAL) != (ssize_t)size;
}

static int receive_bytes(void *rank, int32_t from, void *bytes, size_t size) {
    return recv(((PlayedRank *)rank)->sockets[from], bytes, size, MSG_WAITALL) != (ssize_t)size;
}

static void count_warning(void *rank, amplane_notice_kind kind, const char *text) {
    ((PlayedRank *)rank)->warnings += kind == AMPLANE_NOTICE_WARNING && strstr(text, "is lost");
}

static const Options shared_job = {.size = sizeof shared_job, .events = 30000, .accuracy = 0.002};

static void *play(void *context) {
    PlayedRank *rank = context;
    amplane_options engine = {
        .size = sizeof engine, .backend = backend, .threads = 1 + rank->ranks.rank};
    Options options = shared_job;
    options.seed = 1 + (uint64_t)rank->ranks.rank;
    options.engine = &engine, options.ranks = &rank->ranks;
    options.context = rank, options.on_notice = count_warning;
    amplane_generator *made;
    if (!amplane_generator_create(rank->model, rank->process, &options, &made, &rank->error))
        amplane_generator_run(made, collect, &rank->events, &rank->error);
    amplane_generator_free(made);
    for (int other = 0; other < RANKS; other++)
        if ((other == 0) != (rank->ranks.rank == 0))
            close(rank->sockets[other]);
    return NULL;
}

/* The last rank has `process`, and dies after so many sends. */
static PlayedRank *play_all(const char *process, int sends) {
    PlayedRank *ranks = ZEROS(PlayedRank, RANKS);
    pthread_t threads[RANKS];
    for (int number = 0; number < RANKS; number++) {
        bool is_last = number == RANKS - 1;
        ranks[number] = (PlayedRank){.ranks = {sizeof(amplane_ranks), number, RANKS, &ranks[number],
                                               send_bytes, receive_bytes},
                                     .sends_left = is_last ? sends : INT32_MAX,
                                     .model = load("sm", NULL),
                                     .process = is_last ? process : RADIATION,
                                     .events = room_for(number ? 1 : (size_t)shared_job.events)};
        int ends[2];
        if (number == 0)
            continue;
        assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
        ranks[0].sockets[number] = ends[0];
        ranks[number].sockets[0] = ends[1];
        assert_int_equal(pthread_create(&threads[number], NULL, play, &ranks[number]), 0);
    }
    play(ranks);
    for (int number = 1; number < RANKS; number++)
        pthread_join(threads[number], NULL);
    return ranks;
}

static void neither_ranks_nor_their_deaths_change_an_event(void **state) {
    (void)state;
    if (!is_last_backend)
        return;
    Collisions alone = events_of(new_generator(NULL, RADIATION, "", shared_job));
    PlayedRank *ranks = play_all(RADIATION, INT32_MAX);
    assert_same_events(ranks->events, alone);
    assert_true(!ranks->warnings && !ranks[2].error.status && ranks[2].events.count == 0);
    int sends = INT32_MAX - ranks[2].sends_left;
    assert_true(sends > 8);

    /* At the greeting, within the first books, and before its last reply. */
    const int deaths[] = {0, 3, sends - 2};
    for (size_t k = 0; k < COUNT_OF(deaths); k++) {
        ranks = play_all(RADIATION, deaths[k]);
        assert_same_events(ranks->events, alone);
        assert_true(ranks->warnings == 1 && !ranks[1].error.status && ranks[2].error.status);
    }
}

static void ranks_with_different_jobs_all_fail(void **state) {
    (void)state;
    PlayedRank *ranks = play_all("e+ e- > mu+ mu-", INT32_MAX);
    for (int number = 0; number < RANKS; number++)
        assert_non_null(strstr(ranks[number].error.message, "rank 2 has another process"));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(grids_give_the_same_events_and_the_same_grids),
        TEST(a_rare_line_has_its_share_and_poissons_scatter),
        TEST(neither_ranks_nor_their_deaths_change_an_event),
        TEST(ranks_with_different_jobs_all_fail),
    };
    return RUN_TESTS(argc, argv, tests);
}
