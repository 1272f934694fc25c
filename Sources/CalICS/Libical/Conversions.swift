import CLibical
import CalDates
import CalEvents
import CalSupport
import Foundation

// Times and durations, from libical's types and to them.

extension EventTime {
    /// Fails for the null time, and for a day or time that does not exist, which libical lets through.
    init?(_ time: icaltimetype) {
        guard let day = Day(year: Int(time.year), month: Int(time.month), day: Int(time.day)) else { return nil }
        guard !calkit_time_is_date(time) else {
            self = .allDay(day)
            return
        }

        let wall = WallTime(day, writtenHour: Int(time.hour), minute: Int(time.minute), second: Int(time.second))
        guard let wall else { return nil }
        self = calkit_time_is_utc(time) ? .utc(wall) : .floating(wall)
    }

    /// Reads a date, or a time that is floating or in UTC.
    init?(written: String) {
        Libical.setUp()
        guard let spelling = TimeSpelling(written), let time = EventTime(icaltime_from_string(spelling.digits)) else {
            return nil
        }
        self = spelling.isUTC ? .utc(time.wallTime) : time
    }
}

extension icaltimetype {
    /// The time as it is written, within the years 1 to 9999. A zone other than UTC is a parameter's business.
    init(_ time: EventTime) {
        let first = WallTime(Day.supported.lowerBound)
        let last = WallTime(Day.supported.upperBound, hour: 23, minute: 59, second: 59)
        let wall = time.wallTime.clamped(to: first...last)
        let date = wall.day.components

        self = icaltime_null_time()
        year = Int32(date.year)
        month = Int32(date.month)
        day = Int32(date.day)
        hour = Int32(wall.hour)
        minute = Int32(wall.minute)
        second = Int32(wall.second)
        calkit_time_set_date(&self, time.isAllDay)
        if case .utc = time {
            Libical.setUp()
            zone = icaltimezone_get_utc_timezone()
        }
    }
}

extension EventDuration {
    init?(_ duration: icaldurationtype) {
        guard !calkit_duration_is_bad(duration) else { return nil }
        self.init(
            days: 7 * Int(duration.weeks) + Int(duration.days), hours: Int(duration.hours),
            minutes: Int(duration.minutes), seconds: Int(duration.seconds))
        if calkit_duration_is_negative(duration) {
            self = negated
        }
    }

    init?(written: String) {
        guard let text = written.safeDuration else { return nil }
        Libical.setUp()
        self.init(icaldurationtype_from_string(text))
    }
}

extension icaldurationtype {
    init(_ duration: EventDuration) {
        // iCalendar has one sign for the whole length, so a day less an hour becomes 23 hours.
        var length = duration
        let hasTwoSigns = duration.days.signum() * duration.seconds.signum() < 0
        if hasTwoSigns {
            length = EventDuration(seconds: duration.nominalSeconds)
        }
        let exactSeconds = abs(length.seconds)
        let maxHours = 999_999_999

        self = icaldurationtype_null_duration()
        days = UInt32(clamping: abs(length.days))
        hours = UInt32(min(exactSeconds / .hour, maxHours))
        minutes = UInt32(exactSeconds % .hour / .minute)
        seconds = UInt32(exactSeconds % .minute)
        calkit_duration_set_negative(&self, duration.nominalSeconds < 0)
    }
}

extension ContentLine {
    /// A time of record, which is in UTC whether or not it says so.
    var date: Date? { EventTime(written: value)?.date(for: .utc) }

    /// The date or time that `written` is in this line, without its `TZID`. With `VALUE=DATE`, a midnight is its date.
    func time(_ written: String) -> EventTime? {
        guard let time = EventTime(written: written) else { return nil }
        return time.wallTime.secondOfDay == 0 && isDeclaredDate ? .allDay(time.wallTime.day) : time
    }
}
