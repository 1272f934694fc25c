#include <iconv.h>
#include <stddef.h>

#ifdef __linux__
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/timerfd.h>
#endif

// Glibc declares this only under _GNU_SOURCE, which Swift does not define.
void *memmem(const void *text, size_t textLength, const void *pattern, size_t patternLength);
