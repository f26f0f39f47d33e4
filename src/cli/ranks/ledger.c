#include "cli/ranks/ledger.h"

#include "cli/ranks/locks.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* How far apart the ranks may start and still meet. One that comes after all is done does the job
 * by itself. */
enum { PATIENCE_SECONDS = 3 };

/* The bytes that are locked: while reading or writing, by the leader, and by whoever works on task
 * 0, 1, ... */
enum { ACCESS_BYTE, LEADER_BYTE, TASK_BYTES };

/* The file starts with this, and the results follow. */
typedef struct {
    uint64_t ranks_joined, tasks_taken;
} LedgerHead;

struct Ledger {
    Arena *arena;
    const char *path;
    int file;
    bool is_leader, has_task;
    size_t rank_count, task_count;
    int64_t deadline; /* in milliseconds */
};

static int64_t milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int64_t deadline_from_now(void) {
    return milliseconds() + (int64_t)PATIENCE_SECONDS * 1000;
}

static void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

static void check(const Ledger *ledger, bool has_succeeded) {
    if (!has_succeeded)
        fail(AMPLANE_ERROR_INPUT, "the ranks cannot use %s: %s", ledger->path, strerror(errno));
}

static bool lock(const Ledger *ledger, short type, off_t first, off_t count) {
    return lock_bytes(ledger->file, type, first, count);
}

/* A leader may have removed the file since it was opened. */
static bool is_current(const Ledger *ledger) {
    struct stat opened, named;
    return fstat(ledger->file, &opened) == 0 && stat(ledger->path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

static LedgerHead read_head(const Ledger *ledger) {
    LedgerHead head = {0};
    check(ledger, pread(ledger->file, &head, sizeof head, 0) >= 0);
    return head;
}

static void write_at(const Ledger *ledger, const void *bytes, size_t size, off_t offset) {
    errno = ENOSPC; /* for a write that falls short */
    check(ledger, pwrite(ledger->file, bytes, size, offset) == (ssize_t)size);
}

static void leave(void *resource) {
    const Ledger *ledger = resource;
    if (ledger->is_leader && lock(ledger, F_WRLCK, ACCESS_BYTE, 1) && is_current(ledger))
        unlink(ledger->path);
    close(ledger->file);
}

uint64_t checksum(uint64_t seed, const char *bytes, size_t size) {
    uint64_t sum = 0xcbf29ce484222325u ^ seed;
    for (size_t k = 0; k < size; k++)
        sum = (sum ^ (unsigned char)bytes[k]) * 0x100000001b3u;
    return sum;
}

const char *ledger_path(Arena *arena, const char *folder, Text name) {
    return arena_format(arena, "%s.amplane-ranks-%016" PRIx64, folder,
                        checksum(0, name.items, name.count));
}

/* Returns with ACCESS_BYTE held, so that the first task is taken in the same breath. */
Ledger *ledger_join(CliJob *job, const char *path, int rank, int rank_count, size_t task_count) {
    Ledger *ledger = NEW(&job->arena, Ledger, 1);
    *ledger = (Ledger){.arena = &job->arena,
                       .path = path,
                       .rank_count = (size_t)rank_count,
                       .task_count = task_count,
                       .deadline = deadline_from_now()};
    for (;; close(ledger->file), pause_briefly()) {
        ledger->file = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
        if (ledger->file < 0 || !lock(ledger, F_WRLCK, ACCESS_BYTE, 1)) {
            print_warning(arena_format(&job->arena,
                                       "each rank does all the work, for they cannot share %s: %s",
                                       path, strerror(errno)));
            if (ledger->file >= 0 && close(ledger->file) == 0)
                unlink(path);
            return NULL;
        }
        if (!is_current(ledger))
            continue;
        if (is_byte_locked(ledger->file, LEADER_BYTE) ||
            (ledger->is_leader = rank == 0 || milliseconds() >= ledger->deadline))
            break;
    }
    job_defer(job, leave, ledger);
    if (ledger->is_leader) /* what a killed run has left is void */
        check(ledger, lock(ledger, F_WRLCK, LEADER_BYTE, 1) && ftruncate(ledger->file, 0) == 0);
    LedgerHead head = read_head(ledger);
    head.ranks_joined++;
    write_at(ledger, &head, sizeof head, 0);
    return ledger;
}

bool ledger_sit(Ledger *ledger, size_t *task) {
    LedgerHead head = read_head(ledger);
    ledger->has_task = head.tasks_taken < ledger->task_count;
    if (ledger->has_task) {
        *task = head.tasks_taken++;
        write_at(ledger, &head, sizeof head, 0);
        check(ledger, lock(ledger, F_RDLCK, TASK_BYTES + (off_t)*task, 1));
    }
    return ledger->has_task;
}

bool ledger_next(Ledger *ledger, Text result, size_t *task) {
    check(ledger, lock(ledger, F_WRLCK, ACCESS_BYTE, 1));
    if (ledger->has_task)
        write_at(ledger, result.items, result.count, lseek(ledger->file, 0, SEEK_END));
    check(ledger, lock(ledger, F_UNLCK, TASK_BYTES, 0));
    ledger_sit(ledger, task);
    check(ledger, lock(ledger, F_UNLCK, ACCESS_BYTE, 1));
    return ledger->has_task;
}

bool ledger_is_seated(const Ledger *ledger, size_t seat) {
    return is_byte_locked(ledger->file, TASK_BYTES + (off_t)seat);
}

void ledger_await_leader(const Ledger *ledger) {
    lock(ledger, F_UNLCK, ACCESS_BYTE, 1);
    lock(ledger, F_RDLCK, LEADER_BYTE, 1);
}

/* Returns with ACCESS_BYTE held. It waits on for as long as ranks keep coming. */
static LedgerHead await_ranks(Ledger *ledger) {
    for (uint64_t known = 0;; pause_briefly()) {
        check(ledger, lock(ledger, F_WRLCK, ACCESS_BYTE, 1));
        const LedgerHead head = read_head(ledger);
        if (known > 0 && head.ranks_joined > known)
            ledger->deadline = deadline_from_now();
        known = head.ranks_joined;
        if (known >= ledger->rank_count || milliseconds() >= ledger->deadline)
            return head;
        check(ledger, lock(ledger, F_UNLCK, ACCESS_BYTE, 1));
    }
}

size_t ledger_begin(Ledger *ledger) {
    size_t seats = ledger->task_count;
    if (ledger->is_leader) {
        LedgerHead head = await_ranks(ledger);
        seats = head.tasks_taken;
        head.tasks_taken = ledger->task_count;
        write_at(ledger, &head, sizeof head, 0);
    }
    check(ledger, lock(ledger, F_UNLCK, ACCESS_BYTE, 1));
    return seats;
}

bool ledger_collect(Ledger *ledger, Text *results) {
    if (!ledger->is_leader) {
        ledger_await_leader(ledger);
        return false;
    }
    check(ledger, lock(ledger, F_WRLCK, TASK_BYTES, 0));
    await_ranks(ledger);
    const off_t size = lseek(ledger->file, 0, SEEK_END) - (off_t)sizeof(LedgerHead);
    check(ledger, size >= 0);
    char *bytes = NEW(ledger->arena, char, (size_t)size);
    const ssize_t count = pread(ledger->file, bytes, (size_t)size, sizeof(LedgerHead));
    check(ledger, count >= 0 && lock(ledger, F_UNLCK, ACCESS_BYTE, 1));
    *results = (Text){.items = bytes, .count = (size_t)count};
    return true;
}
