// What a plain C program pays to read a calendar with libical, and to write it again.
//
// Usage: libical_peer FILE [--write]
// It prints the number of events, or with --write the calendar. Nothing is freed, which favours libical.
#include <libical/ical.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *next_line(char *line, size_t capacity, void *stream) {
    return fgets(line, (int)capacity, (FILE *)stream);
}

static icalcomponent *parse(const char *path) {
    FILE *stream = fopen(path, "r");
    if (stream == NULL) {
        return NULL;
    }

    icalparser *parser = icalparser_new();
    icalparser_set_gen_data(parser, stream);
    return icalparser_parse(parser, next_line);
}

int main(int count, char *arguments[]) {
    bool writes = count == 3 && strcmp(arguments[2], "--write") == 0;
    if (count != 2 && !writes) {
        fprintf(stderr, "Usage: libical_peer FILE [--write]\n");
        return EXIT_FAILURE;
    }

    icalcomponent *calendar = parse(arguments[1]);
    if (calendar == NULL) {
        fprintf(stderr, "libical_peer: cannot read a calendar from %s\n", arguments[1]);
        return EXIT_FAILURE;
    }

    if (writes) {
        fputs(icalcomponent_as_ical_string_r(calendar), stdout);
    } else {
        printf("%d events\n", icalcomponent_count_components(calendar, ICAL_VEVENT_COMPONENT));
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
