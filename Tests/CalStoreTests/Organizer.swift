import TestSupport

/// Writes an organizer's messages about a meeting that is daily from 1 September 2014, five times.
struct Organizer {
    static let guest: String = "me@example.org"

    var title: String = "Review"
    var hour: Int = 9
    var sequence: Int = 0
    /// More lines of the main event.
    var more: String = "X-NOTHING:else"
    /// Each message is stamped a minute after the one before.
    private var minute: Int = 0

    mutating func request() -> String {
        message("REQUEST", "DTSTART:\(time(day: 1))\nRRULE:FREQ=DAILY;COUNT=5\n\(details)\n\(more)")
    }

    mutating func move(day: Int, toHour newHour: Int) -> String {
        let start = "201409\(day.padded(to: 2))T\(newHour.padded(to: 2))0000Z"
        return message("REQUEST", "RECURRENCE-ID:\(time(day: day))\nDTSTART:\(start)\n\(details)", raising: 1)
    }

    mutating func add(day: Int) -> String {
        message("ADD", "DTSTART:\(time(day: day))\n\(details)", raising: 1)
    }

    mutating func cancel(day: Int) -> String {
        message("CANCEL", "RECURRENCE-ID:\(time(day: day))", raising: 2)
    }

    mutating func cancel() -> String {
        message("CANCEL", "SUMMARY:\(title)", raising: 1)
    }

    private var details: String {
        "DURATION:PT1H\nSUMMARY:\(title)\nATTENDEE;PARTSTAT=NEEDS-ACTION:mailto:\(Self.guest)"
    }

    private func time(day: Int) -> String {
        "201409\(day.padded(to: 2))T\(hour.padded(to: 2))0000Z"
    }

    private mutating func message(_ method: String, _ lines: String, raising: Int = 0) -> String {
        minute += 1
        let stamp = "DTSTAMP:20140801T10\(minute.padded(to: 2))00Z"
        let head = "UID:a\n\(stamp)\nSEQUENCE:\(sequence + raising)\nORGANIZER;CN=Sam:mailto:sam@example.org"
        return Fixtures.calendar("\(head)\n\(lines)", header: "METHOD:\(method)")
    }
}
