// libical, and the few functions that hide what differs between its versions 3 and 4.
//
// Version 3 passes a rule by value and keeps its lists in fixed arrays. Version 4 counts references to a rule and
// allocates its lists. Many functions that gave an int give a bool.

#include <libical/ical.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/// Sets libical's global state, which it does not guard. Call it once, before libical is used on any thread.
static inline void calkit_set_up(void) {
    icalerror_set_errors_are_fatal(false);
    // Reading a period or a trigger sets this state and then restores it, which races unless it is set already.
    icalerror_set_error_state(ICAL_MALFORMEDDATA_ERROR, ICAL_ERROR_NONFATAL);
    (void)icaltimezone_get_utc_timezone();
}

static inline bool calkit_duration_is_bad(struct icaldurationtype duration) {
    return icaldurationtype_is_bad_duration(duration);
}

static inline bool calkit_duration_is_negative(struct icaldurationtype duration) { return duration.is_neg; }

static inline void calkit_duration_set_negative(struct icaldurationtype *duration, bool is_negative) {
    duration->is_neg = is_negative;
}

static inline bool calkit_time_is_date(struct icaltimetype time) { return icaltime_is_date(time); }

static inline void calkit_time_set_date(struct icaltimetype *time, bool is_date) { time->is_date = is_date; }

static inline bool calkit_time_is_null(struct icaltimetype time) { return icaltime_is_null_time(time); }

static inline bool calkit_time_is_utc(struct icaltimetype time) { return icaltime_is_utc(time); }

static inline bool calkit_month_is_leap(short month) { return icalrecurrencetype_month_is_leap(month); }

/// The lists of a rule.
typedef enum {
    CALKIT_BY_MONTH,
    CALKIT_BY_WEEK_NO,
    CALKIT_BY_YEAR_DAY,
    CALKIT_BY_MONTH_DAY,
    CALKIT_BY_DAY,
    CALKIT_BY_HOUR,
    CALKIT_BY_MINUTE,
    CALKIT_BY_SECOND,
    CALKIT_BY_SET_POS
} calkit_rule_part;

typedef struct {
    short *items;
    int count;
} calkit_list;

// Whoever gets a rule from one of these functions owns it, and gives it to calkit_rule_free.

#if ICAL_CHECK_VERSION(4, 0, 0)

static inline struct icalrecurrencetype *calkit_rule_new(void) { return icalrecurrencetype_new(); }

static inline struct icalrecurrencetype *calkit_rule_from_string(const char *text) {
    return icalrecurrencetype_new_from_string(text);
}

static inline struct icalrecurrencetype *calkit_rule_from_value(const icalvalue *value) {
    struct icalrecurrencetype *rule = icalvalue_get_recur(value);
    if (rule) {
        icalrecurrencetype_ref(rule);
    }
    return rule;
}

static inline void calkit_rule_free(struct icalrecurrencetype *rule) { icalrecurrencetype_unref(rule); }

static inline icalvalue *calkit_value_new_rule(struct icalrecurrencetype *rule) { return icalvalue_new_recur(rule); }

static inline icalrecur_iterator *calkit_iterator_new(struct icalrecurrencetype *rule, struct icaltimetype start) {
    return icalrecur_iterator_new(rule, start);
}

static inline icalrecurrence_by_data *calkit_rule_storage(struct icalrecurrencetype *rule, calkit_rule_part part) {
    const icalrecurrencetype_byrule parts[] = {
        ICAL_BY_MONTH, ICAL_BY_WEEK_NO, ICAL_BY_YEAR_DAY, ICAL_BY_MONTH_DAY, ICAL_BY_DAY,
        ICAL_BY_HOUR,  ICAL_BY_MINUTE,  ICAL_BY_SECOND,   ICAL_BY_SET_POS,
    };
    return &rule->by[parts[part]];
}

static inline calkit_list calkit_rule_list(struct icalrecurrencetype *rule, calkit_rule_part part) {
    const icalrecurrence_by_data *storage = calkit_rule_storage(rule, part);
    return (calkit_list){storage->data, storage->size};
}

/// Gives a list `count` items, which the caller then fills. Fails if there is no room.
static inline bool calkit_rule_resize_list(struct icalrecurrencetype *rule, calkit_rule_part part, short count) {
    return icalrecur_resize_by(calkit_rule_storage(rule, part), count);
}

static inline short calkit_encode_day(icalrecurrencetype_weekday weekday, int position) {
    return icalrecurrencetype_encode_day(weekday, position);
}

static inline short calkit_encode_month(int month, bool is_leap) {
    return icalrecurrencetype_encode_month(month, is_leap);
}

#else

/// Moves a rule to the heap, with the name of its scale.
static inline struct icalrecurrencetype *calkit_rule_taking(struct icalrecurrencetype contents) {
    struct icalrecurrencetype *rule = malloc(sizeof contents);
    if (!rule) {
        free(contents.rscale);
        return NULL;
    }
    *rule = contents;
    return rule;
}

static inline struct icalrecurrencetype *calkit_rule_new(void) {
    struct icalrecurrencetype contents;
    icalrecurrencetype_clear(&contents);
    return calkit_rule_taking(contents);
}

static inline struct icalrecurrencetype *calkit_rule_from_string(const char *text) {
    struct icalrecurrencetype contents = icalrecurrencetype_from_string(text);
    if (contents.freq == ICAL_NO_RECURRENCE) {
        free(contents.rscale);
        return NULL;
    }
    return calkit_rule_taking(contents);
}

static inline struct icalrecurrencetype *calkit_rule_from_value(const icalvalue *value) {
    struct icalrecurrencetype contents = icalvalue_get_recur(value);
    if (contents.rscale) {
        contents.rscale = icalmemory_strdup(contents.rscale);
    }
    return calkit_rule_taking(contents);
}

static inline void calkit_rule_free(struct icalrecurrencetype *rule) {
    free(rule->rscale);
    free(rule);
}

static inline icalvalue *calkit_value_new_rule(struct icalrecurrencetype *rule) { return icalvalue_new_recur(*rule); }

static inline icalrecur_iterator *calkit_iterator_new(struct icalrecurrencetype *rule, struct icaltimetype start) {
    return icalrecur_iterator_new(*rule, start);
}

/// A whole array. The list in it ends at the first ICAL_RECURRENCE_ARRAY_MAX.
static inline calkit_list calkit_rule_storage(struct icalrecurrencetype *rule, calkit_rule_part part) {
    const calkit_list arrays[] = {
        {rule->by_month, ICAL_BY_MONTH_SIZE},      {rule->by_week_no, ICAL_BY_WEEKNO_SIZE},
        {rule->by_year_day, ICAL_BY_YEARDAY_SIZE}, {rule->by_month_day, ICAL_BY_MONTHDAY_SIZE},
        {rule->by_day, ICAL_BY_DAY_SIZE},          {rule->by_hour, ICAL_BY_HOUR_SIZE},
        {rule->by_minute, ICAL_BY_MINUTE_SIZE},    {rule->by_second, ICAL_BY_SECOND_SIZE},
        {rule->by_set_pos, ICAL_BY_SETPOS_SIZE},
    };
    return arrays[part];
}

static inline calkit_list calkit_rule_list(struct icalrecurrencetype *rule, calkit_rule_part part) {
    const calkit_list array = calkit_rule_storage(rule, part);
    int count = 0;
    while (count < array.count && array.items[count] != ICAL_RECURRENCE_ARRAY_MAX) {
        count++;
    }
    return (calkit_list){array.items, count};
}

/// Gives a list `count` items, which the caller then fills. Fails if there is no room.
static inline bool calkit_rule_resize_list(struct icalrecurrencetype *rule, calkit_rule_part part, short count) {
    const calkit_list array = calkit_rule_storage(rule, part);
    if (count >= array.count) {
        return false;
    }
    memset(array.items, 0, (size_t)count * sizeof(short));
    array.items[count] = ICAL_RECURRENCE_ARRAY_MAX;
    return true;
}

static inline short calkit_encode_day(icalrecurrencetype_weekday weekday, int position) {
    const int size = (int)weekday + 8 * abs(position);
    return (short)(position < 0 ? -size : size);
}

static inline short calkit_encode_month(int month, bool is_leap) {
    const int leap_bit = 0x1000;
    return (short)(is_leap ? month | leap_bit : month);
}

#endif
