#include <gmime/gmime.h>

// GObject's casts are macros, which Swift does not import. These give NULL for an object of another class.
#define CALKIT_CAST(name, Class, isInstance) \
    static inline Class *calkit_as_##name(void *object) { return isInstance(object) ? (Class *)object : NULL; }

CALKIT_CAST(object, GMimeObject, GMIME_IS_OBJECT)
CALKIT_CAST(part, GMimePart, GMIME_IS_PART)
CALKIT_CAST(multipart, GMimeMultipart, GMIME_IS_MULTIPART)
CALKIT_CAST(message_part, GMimeMessagePart, GMIME_IS_MESSAGE_PART)
CALKIT_CAST(memory_stream, GMimeStreamMem, GMIME_IS_STREAM_MEM)
