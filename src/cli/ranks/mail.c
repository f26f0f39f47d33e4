#include "cli/ranks/mail.h"

#include "cli/ranks/ledger.h"
#include "cli/ranks/locks.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* A box starts with this, and the bytes follow. The leader and a rank speak in turns, so it holds
 * those of one of them. The head is written last, so a rank that is killed tears no message. */
typedef struct {
    uint64_t sender, size, taken;
} BoxHead;

typedef struct {
    const char *path;
    int file;
} Mailbox;

typedef struct {
    amplane_ranks ranks;
    Ledger *ledger;
    Interruption interruption;
    Mailbox *boxes; /* by the seat of the rank that does not lead */
} Mail;

static int box_for(const Mail *mail, int32_t other) {
    return mail->boxes[other ? other : mail->ranks.rank].file;
}

static bool open_box(int file, BoxHead *head) {
    *head = (BoxHead){0};
    return lock_bytes(file, F_WRLCK, 0, 1) && pread(file, head, sizeof *head, 0) >= 0;
}

/* Without a head, it stays as it was. */
static bool close_box(int file, const BoxHead *head) {
    const bool is_written = !head || pwrite(file, head, sizeof *head, 0) == sizeof *head;
    return lock_bytes(file, F_UNLCK, 0, 1) && is_written;
}

static int send_bytes(void *context, int32_t to, const void *bytes, size_t size) {
    const Mail *mail = context;
    const int file = box_for(mail, to);
    BoxHead head;
    bool is_sent = open_box(file, &head);
    if (head.taken == head.size)
        head = (BoxHead){.sender = (uint64_t)mail->ranks.rank};
    is_sent =
        is_sent && pwrite(file, bytes, size, (off_t)(sizeof head + head.size)) == (ssize_t)size;
    head.size += size;
    return !(close_box(file, is_sent ? &head : NULL) && is_sent);
}

/* Pauses grow with the wait, so that they add an eighth to it at most. */
static void pause_after(double seconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * fmin(5e-5 + seconds / 8, 0.05))}, NULL);
}

static int receive_bytes(void *context, int32_t from, void *bytes, size_t size) {
    const Mail *mail = context;
    const int file = box_for(mail, from);
    for (const double began = seconds_now(); !is_interrupted(mail->interruption);
         pause_after(seconds_now() - began)) {
        const bool is_alive = ledger_is_seated(mail->ledger, (size_t)from);
        BoxHead head;
        bool is_sound = open_box(file, &head);
        const bool has_come = head.sender == (uint64_t)from && head.size - head.taken >= size;
        if (has_come)
            is_sound &=
                pread(file, bytes, size, (off_t)(sizeof head + head.taken)) == (ssize_t)size;
        head.taken += size;
        is_sound &= close_box(file, has_come ? &head : NULL);
        if (has_come || !is_alive || !is_sound)
            return !(has_come && is_sound);
    }
    return 1;
}

/* A rank may still have to read its box, so the leader removes only those of the dead. */
static void leave(void *resource) {
    const Mail *mail = resource;
    for (int32_t seat = 1; seat < mail->ranks.count; seat++) {
        const Mailbox *box = &mail->boxes[seat];
        if (!box->path)
            continue;
        close(box->file);
        if (!ledger_is_seated(mail->ledger, (size_t)seat))
            unlink(box->path);
    }
}

static void add_box(Arena *arena, Mail *mail, const char *ledger, size_t seat, int flags) {
    const char *path = arena_format(arena, "%s.%zu", ledger, seat);
    const int file = open(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC | flags, 0600);
    if (file < 0 && (errno != ENOENT || flags)) /* the leader finds none if that rank has ended */
        fail(AMPLANE_ERROR_INPUT, "the ranks cannot use %s: %s", path, strerror(errno));
    mail->boxes[seat] = (Mailbox){path, file};
}

/* The leader keeps a file open for each rank. */
static void allow_all_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

const amplane_ranks *mail_join(CliJob *job, Ranks ranks, const char *folder, Text name,
                               Interruption interruption) {
    Arena *arena = &job->arena;
    Mail *mail = NEW(arena, Mail, 1);
    *mail = (Mail){.ranks = {sizeof mail->ranks, 0, 1, mail, send_bytes, receive_bytes},
                   .interruption = interruption,
                   .boxes = NEW(arena, Mailbox, (size_t)ranks.count)};
    const char *path = ledger_path(arena, folder, name);
    if (ranks.count == 1 ||
        !(mail->ledger = ledger_join(job, path, ranks.rank, ranks.count, (size_t)ranks.count)))
        return &mail->ranks;

    size_t seat;
    if (!ledger_sit(mail->ledger, &seat)) {
        ledger_await_leader(mail->ledger);
        return NULL;
    }
    job_defer(job, leave, mail);
    mail->ranks.rank = (int32_t)seat;
    if (seat > 0)
        add_box(arena, mail, path, seat, O_CREAT | O_TRUNC);
    mail->ranks.count = (int32_t)ledger_begin(mail->ledger);
    allow_all_files();
    for (size_t other = 1; seat == 0 && other < (size_t)mail->ranks.count; other++)
        add_box(arena, mail, path, other, 0);
    return &mail->ranks;
}
