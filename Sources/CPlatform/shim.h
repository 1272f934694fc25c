#include <iconv.h>
#include <stddef.h>

#ifdef __linux__
#include <malloc.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/inotify.h>
#include <sys/timerfd.h>
#endif

// Glibc declares this only under _GNU_SOURCE, which Swift does not define.
void *memmem(const void *text, size_t textLength, const void *pattern, size_t patternLength);

// Glibc reserves 64 MiB of addresses for each thread that allocates. Under `ulimit -v` that would leave none for data.
static inline void calkit_fit_into_address_limit(void) {
#ifdef __GLIBC__
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        mallopt(M_ARENA_MAX, 1);
    }
#endif
}
