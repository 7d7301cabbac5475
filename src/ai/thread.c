#include "ai/thread.h"

#include <signal.h>

enum { STACK_BYTES = 8 << 20 };

int thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all, former;
    pthread_attr_t attributes;
    int failure = pthread_attr_init(&attributes);
    if (failure) return failure;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former);
    failure = pthread_create(thread, &attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    pthread_attr_destroy(&attributes);
    return failure;
}
