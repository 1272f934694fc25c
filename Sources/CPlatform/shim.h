#include <iconv.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __linux__
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/timerfd.h>
#endif

// Glibc declares this only under _GNU_SOURCE, which Swift does not define.
void *memmem(const void *text, size_t textLength, const void *pattern, size_t patternLength);

// Swift 6 refuses a variable of C, and `pthread_t` is a number on some systems and a pointer on others.
extern char **environ;
static inline char **calkit_environment(void) { return environ; }
static inline uintptr_t calkit_current_thread(void) { return (uintptr_t)pthread_self(); }

#ifdef __GLIBC__
#include <malloc.h>

static inline void calkit_set_heap_step(int bytes) { mallopt(M_TOP_PAD, bytes); }

// These three also need _GNU_SOURCE.
int sched_getcpu(void);
int pthread_getaffinity_np(pthread_t thread, size_t size, cpu_set_t *cores);
int pthread_setaffinity_np(pthread_t thread, size_t size, const cpu_set_t *cores);

/// Linux may leave a new thread waiting behind its parent for milliseconds. Afterwards it may run anywhere again.
static inline void calkit_move_to_another_core(pthread_t thread) {
    cpu_set_t allowed;
    int ownCore = sched_getcpu();
    if (ownCore < 0 || pthread_getaffinity_np(pthread_self(), sizeof allowed, &allowed) != 0) return;

    cpu_set_t others = allowed;
    __CPU_CLR_S(ownCore, sizeof others, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) != 0) return;
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}
#else
static inline void calkit_set_heap_step(int bytes) {}
static inline void calkit_move_to_another_core(pthread_t thread) {}
#endif
