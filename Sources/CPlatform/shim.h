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
