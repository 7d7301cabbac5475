/* Starting a thread in somebody else's program. */
#ifndef TICTACTOE_THREAD_H
#define TICTACTOE_THREAD_H

#include <pthread.h>

/* Like pthread_create, with a stack for the deepest search. The thread blocks every signal, so that
 * the host's handlers run on the host's threads. */
int thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

#endif
