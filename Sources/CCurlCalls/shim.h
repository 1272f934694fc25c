// What Swift cannot express of libcurl, which is loaded at run time and without its headers.
#include <stdint.h>

// Swift cannot call a variadic function. `function` is the address of curl_easy_setopt or curl_easy_getinfo.
typedef int (*calkit_variadic)(void *handle, int option, ...);

static inline int calkit_call_with_long(void *function, void *handle, int option, long value) {
    return ((calkit_variadic)function)(handle, option, value);
}

static inline int calkit_call_with_offset(void *function, void *handle, int option, int64_t value) {
    return ((calkit_variadic)function)(handle, option, value);
}

static inline int calkit_call_with_pointer(void *function, void *handle, int option, const void *value) {
    return ((calkit_variadic)function)(handle, option, value);
}

// The result in a message from curl_multi_info_read.
static inline int calkit_result_of_message(const void *message) {
    struct layout {
        int kind;
        void *handle;
        union {
            void *other;
            int result;
        } data;
    };
    return ((const struct layout *)message)->data.result;
}
