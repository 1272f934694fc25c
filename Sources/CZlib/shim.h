#include <zlib.h>

// inflateInit2 is a macro. The negative window size asks for deflate with no header, as .zip files hold it.
static inline int calkit_inflate_init_raw(z_stream *stream) { return inflateInit2(stream, -MAX_WBITS); }

// Adding 16 asks for the header and the checksum of gzip.
static inline int calkit_inflate_init_gzip(z_stream *stream) { return inflateInit2(stream, MAX_WBITS + 16); }
