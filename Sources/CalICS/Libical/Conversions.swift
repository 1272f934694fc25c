import CLibical
import CalDates
import CalEvents
import CalSupport

// Times, durations and keywords, from libical's types and to them.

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
        if calkit_time_is_utc(time) {
            self = .utc(wall)
        } else {
            self = .floating(wall)
        }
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

        self = icaldurationtype_null_duration()
        days = UInt32(clamping: abs(length.days))
        hours = UInt32(min(exactSeconds / .hour, LibicalFaults.largestNumber))
        minutes = UInt32(exactSeconds % .hour / .minute)
        seconds = UInt32(exactSeconds % .minute)
        calkit_duration_set_negative(&self, duration.nominalSeconds < 0)
    }
}

/// A keyword of the model that libical has a constant for.
protocol LibicalKeyword {
    associatedtype Constant: Equatable

    static var all: [Self] { get }
    var constant: Constant { get }
}

extension LibicalKeyword {
    /// Fails for a constant that the model has no word for.
    init?(constant: Constant) {
        guard let keyword = Self.all.first(where: { $0.constant == constant }) else { return nil }
        self = keyword
    }
}

extension LibicalKeyword where Self: CaseIterable, AllCases == [Self] {
    static var all: [Self] { allCases }
}

extension Event.Status: LibicalKeyword {
    static var all: [Self] { [.confirmed, .tentative, .cancelled] }

    var constant: icalproperty_status {
        switch self {
        case .tentative: ICAL_STATUS_TENTATIVE
        case .confirmed: ICAL_STATUS_CONFIRMED
        case .cancelled: ICAL_STATUS_CANCELLED
        }
    }
}

extension ToDo.Status: LibicalKeyword {
    static var all: [Self] { [.needsAction, .completed, .inProcess, .cancelled] }

    var constant: icalproperty_status {
        switch self {
        case .needsAction: ICAL_STATUS_NEEDSACTION
        case .inProcess: ICAL_STATUS_INPROCESS
        case .completed: ICAL_STATUS_COMPLETED
        case .cancelled: ICAL_STATUS_CANCELLED
        }
    }
}

extension Event.Transparency: LibicalKeyword {
    static var all: [Self] { [.opaque, .transparent] }

    var constant: icalproperty_transp {
        switch self {
        case .opaque: ICAL_TRANSP_OPAQUE
        case .transparent: ICAL_TRANSP_TRANSPARENT
        }
    }
}

extension Participant.Answer: LibicalKeyword {
    var constant: icalparameter_partstat {
        switch self {
        case .needsAction: ICAL_PARTSTAT_NEEDSACTION
        case .accepted: ICAL_PARTSTAT_ACCEPTED
        case .declined: ICAL_PARTSTAT_DECLINED
        case .tentative: ICAL_PARTSTAT_TENTATIVE
        case .delegated: ICAL_PARTSTAT_DELEGATED
        }
    }
}

extension Participant.Role: LibicalKeyword {
    var constant: icalparameter_role {
        switch self {
        case .chair: ICAL_ROLE_CHAIR
        case .required: ICAL_ROLE_REQPARTICIPANT
        case .optional: ICAL_ROLE_OPTPARTICIPANT
        case .observer: ICAL_ROLE_NONPARTICIPANT
        }
    }
}

extension RecurrenceRule.Frequency: LibicalKeyword {
    var constant: icalrecurrencetype_frequency {
        switch self {
        case .secondly: ICAL_SECONDLY_RECURRENCE
        case .minutely: ICAL_MINUTELY_RECURRENCE
        case .hourly: ICAL_HOURLY_RECURRENCE
        case .daily: ICAL_DAILY_RECURRENCE
        case .weekly: ICAL_WEEKLY_RECURRENCE
        case .monthly: ICAL_MONTHLY_RECURRENCE
        case .yearly: ICAL_YEARLY_RECURRENCE
        }
    }
}

extension RecurrenceRule.Skip: LibicalKeyword {
    static var all: [Self] { [.omit, .backward, .forward] }

    var constant: icalrecurrencetype_skip {
        switch self {
        case .omit: ICAL_SKIP_OMIT
        case .backward: ICAL_SKIP_BACKWARD
        case .forward: ICAL_SKIP_FORWARD
        }
    }
}

extension Weekday: LibicalKeyword {
    /// Both count from Sunday as 1.
    var constant: icalrecurrencetype_weekday { icalrecurrencetype_weekday(UInt32(rawValue)) }
}
