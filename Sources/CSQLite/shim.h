#include <sqlite3.h>

// Swift cannot import SQLITE_TRANSIENT, which is a cast.
static inline int calkit_bind_text(sqlite3_stmt *statement, int index, const void *text, sqlite3_uint64 length) {
    return sqlite3_bind_text64(statement, index, text ? text : "", length, SQLITE_TRANSIENT, SQLITE_UTF8);
}

static inline int calkit_bind_blob(sqlite3_stmt *statement, int index, const void *bytes, sqlite3_uint64 length) {
    return sqlite3_bind_blob64(statement, index, bytes ? bytes : "", length, SQLITE_TRANSIENT);
}

typedef enum { CALKIT_FILE_EMPTY, CALKIT_FILE_STARTS_WITH_ZEROS, CALKIT_FILE_OTHER } calkit_file_start_kind;

// Looks through SQLite's own descriptor, since closing another would drop the process's locks on the file.
static inline calkit_file_start_kind calkit_file_start(sqlite3 *connection) {
    sqlite3_file *file = 0;
    if (sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file) != SQLITE_OK || !file ||
        !file->pMethods) {
        return CALKIT_FILE_OTHER;
    }

    sqlite3_int64 size = 0;
    if (file->pMethods->xFileSize(file, &size) == SQLITE_OK && size == 0) {
        return CALKIT_FILE_EMPTY;
    }

    sqlite3_uint64 start = 0;
    if (file->pMethods->xRead(file, &start, sizeof start, 0) == SQLITE_OK && start == 0) {
        return CALKIT_FILE_STARTS_WITH_ZEROS;
    }
    return CALKIT_FILE_OTHER;
}
