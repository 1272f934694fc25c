// libcurl takes 5 ms to load, so it is opened on first use and not linked. All types come from its header.
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>
#include <dlfcn.h>
#include <stdbool.h>

#define CALKIT_CURL_FUNCTIONS(each) \
    each(global_init) each(slist_append) each(slist_free_all) \
    each(easy_init) each(easy_reset) each(easy_cleanup) each(easy_setopt) each(easy_getinfo) each(easy_strerror) \
    each(multi_init) each(multi_cleanup) each(multi_add_handle) each(multi_remove_handle) \
    each(multi_perform) each(multi_poll) each(multi_info_read) each(easy_nextheader)

// The functions that are used, without their prefix `curl_`.
typedef struct __attribute__((swift_attr("@Sendable"))) {
#define CALKIT_DECLARE(name) __typeof__(curl_##name) *name;
    CALKIT_CURL_FUNCTIONS(CALKIT_DECLARE)
} Libcurl;

// Fails if the library is missing or too old. It stays loaded.
static inline bool calkit_curl_load(Libcurl *curl, const char *soname) {
    void *library = dlopen(soname, RTLD_LAZY | RTLD_LOCAL);
    if (!library) return false;

#define CALKIT_RESOLVE(name) if (!(curl->name = dlsym(library, "curl_" #name))) return false;
    CALKIT_CURL_FUNCTIONS(CALKIT_RESOLVE)
    return curl->global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

// Swift calls no variadic function, so there is a setter for each type of value.
#define CALKIT_SETTER(name, Value) \
    static inline CURLcode calkit_curl_set_##name(Libcurl curl, CURL *easy, CURLoption option, Value value) { \
        return curl.easy_setopt(easy, option, value); \
    }

CALKIT_SETTER(long, long)
CALKIT_SETTER(offset, curl_off_t)
CALKIT_SETTER(pointer, const void *)
CALKIT_SETTER(writer, curl_write_callback)
CALKIT_SETTER(progress, curl_xferinfo_callback)

static inline long calkit_curl_status(Libcurl curl, CURL *easy) {
    long status = 0;
    curl.easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

// Swift does not import a macro with a cast.
static const long CALKIT_CURLAUTH_DIGEST = CURLAUTH_DIGEST;
