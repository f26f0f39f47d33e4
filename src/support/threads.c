#include "support/threads.h"

#include <pthread.h>

typedef struct {
    void (*work)(void *context, bool is_caller);
    void *context;
    int count;
    bool has_caller; /* as its first thread */
} ThreadTree;

/* Threads start each other, as a tree. */
static void *run_tree(void *argument) {
    ThreadTree own = *(ThreadTree *)argument;
    if (own.count <= 1) {
        own.work(own.context, own.has_caller);
        return NULL;
    }
    ThreadTree others = {own.work, own.context, own.count / 2, false};
    own.count -= others.count;
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, run_tree, &others) == 0;
    run_tree(&own);
    if (started)
        pthread_join(thread, NULL);
    return NULL;
}

void threads_run(int count, void (*work)(void *context, bool is_caller), void *context) {
    run_tree(&(ThreadTree){work, context, count, true});
}
