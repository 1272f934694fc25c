import CLibical
import CalDates
import CalEvents
import CalSupport
import Foundation

/// The way to libical for single values. Only the files of this folder import it.
///
/// Whole components are read by ``ComponentParser``, and lines are built in `ContentLine+Building.swift`. Of libical's
/// strings, only those are used that an object owns or that the caller frees, never those of its ring buffer.
enum Libical {
    private static let globalState: Void = calkit_set_up()

    /// Sets libical's global state, the first time on any thread. Each way into libical starts with this.
    static func setUp() {
        globalState
    }

    /// A date, or a time that is floating or in UTC.
    static func time(_ written: String) -> EventTime? {
        guard let spelling = TimeSpelling(written) else { return nil }
        setUp()

        let time = EventTime(icaltime_from_string(spelling.digits))
        guard spelling.isUTC, let time else { return time }
        return .utc(time.wallTime)
    }

    static func duration(_ written: String) -> EventDuration? {
        guard let text = DurationSpelling.tidied(written), !LibicalFaults.misreads(duration: text) else { return nil }
        setUp()
        return EventDuration(icaldurationtype_from_string(text))
    }

    /// The string in a buffer that libical left to its caller, which is freed.
    static func string(taking buffer: UnsafeMutablePointer<CChar>?) -> String? {
        guard let buffer else { return nil }
        defer { icalmemory_free_buffer(buffer) }
        return String(cString: buffer)
    }

    /// A copy of a string that one of libical's objects owns.
    static func string(copying text: UnsafePointer<CChar>?) -> String? {
        text.map { String(cString: $0) }
    }

    /// libical's kind for a property's name, unless it is an `X-` name or unknown to it.
    static func propertyKind(named name: String) -> icalproperty_kind? {
        let kind = icalproperty_string_to_kind(name)
        guard ![ICAL_ANY_PROPERTY, ICAL_X_PROPERTY, ICAL_NO_PROPERTY].contains(kind) else { return nil }
        return kind
    }
}

extension ContentLine {
    /// The date or time that `written` is in this line, without its `TZID`.
    func time(_ written: String) -> EventTime? {
        Libical.time(written).map { DateWithMidnight.repaired($0, in: self) }
    }

    /// A time of record, which is in UTC whether or not it says so.
    var date: Date? { Libical.time(value)?.date(for: .utc) }
}
