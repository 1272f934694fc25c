import CLibical
import CalDates
import CalEvents
import CalSupport

/// The values of properties, parsed and written by libical. No other file calls it.
///
/// libical gets one value at a time, because given whole components it drops what it does not know. It also accepts
/// what it should not, such as 30 February, so each value's shape is checked before and its range after.
enum Libical {
    /// A date, or a time that is floating or in UTC.
    static func time(_ text: String) -> EventTime? {
        var text = text
        var bytes = text.withUTF8 { Array(UnsafeBufferPointer(rebasing: $0.prefix(32).trimmed)) }
        if bytes.count > 4, bytes[4] == "-" { bytes.removeAll { $0 == "-" || $0 == ":" } }
        let isUTC = bytes.last?.uppercased == UInt8(ascii: "Z")
        if isUTC { bytes.removeLast() }
        if bytes.count == 13 { bytes += "00".utf8 }
        guard bytes.count == 8 || (bytes.count == 15 && bytes[8].uppercased == "T"),
            bytes.indices.allSatisfy({ $0 == 8 || bytes[$0].isDigit })
        else { return nil }
        if bytes.count == 15 { bytes[8] = UInt8(ascii: "T") }
        let parsed = icaltime_from_string(String(utf8: bytes))
        guard let day = Day(year: Int(parsed.year), month: Int(parsed.month), day: Int(parsed.day)) else { return nil }
        if parsed.is_date != 0 { return .allDay(day) }
        return WallTime(day, writtenHour: Int(parsed.hour), minute: Int(parsed.minute), second: Int(parsed.second))
            .map { isUTC ? .utc($0) : .floating($0) }
    }

    static func duration(_ text: String) -> EventDuration? {
        let bytes = text.utf8.prefix(64).trimmed.map(\.uppercased)
        let numbers = bytes.split { !$0.isDigit }
        // libical cuts a number after ten digits, and takes a bare P for zero.
        guard bytes.count < 64, !numbers.isEmpty, numbers.allSatisfy({ $0.count < 10 }), bytes.last?.isLetter == true,
            bytes.drop(while: { $0 == "+" || $0 == "-" }).first == UInt8(ascii: "P"), !bytes.contains(0)
        else { return nil }
        let parsed = icaldurationtype_from_string(String(utf8: bytes))
        guard icaldurationtype_is_bad_duration(parsed) == 0 else { return nil }
        let length = EventDuration(
            days: 7 * Int(parsed.weeks) + Int(parsed.days), hours: Int(parsed.hours), minutes: Int(parsed.minutes),
            seconds: Int(parsed.seconds))
        return parsed.is_neg == 0 ? length : length.negated
    }

    /// `+0100` or `-053015`, in seconds.
    static func utcOffset(_ text: String) -> Int? {
        let bytes = text.utf8.trimmed.filter { $0 != ":" }
        let digits = bytes.drop { $0 == "+" || $0 == "-" }
        guard [4, 6].contains(digits.count), let number = Int(String(utf8: digits)) else { return nil }
        // Not left to libical, which loses the seconds that local mean times have.
        let padded = digits.count == 4 ? number * 100 : number
        let seconds = padded / 10_000 * .hour + padded / 100 % 100 * .minute + padded % 100
        return seconds < .day ? (bytes[0] == "-" ? -seconds : seconds) : nil
    }

    /// Unescapes text. An unknown escape is the character itself.
    static func text(_ escaped: String) -> String {
        guard escaped.containsByte(where: { $0 == "\\" }) else { return escaped }
        // libical makes control characters of `\t` and `\b`, and a space of any other unknown escape.
        var known: [UInt8] = []
        known.reserveCapacity(escaped.utf8.count)
        var bytes = Array(escaped.utf8).makeIterator()
        while let byte = bytes.next() {
            let next = byte == "\\" ? bytes.next() ?? byte : nil
            if let next, !"nN,;\\".utf8.contains(next) {
                known.append(next)
            } else {
                known.append(byte)
                if let next { known.append(next) }
            }
        }
        // A NUL would end the C string.
        return known.split(separator: 0, omittingEmptySubsequences: false).map { piece in
            guard let value = icalvalue_new_from_string(ICAL_TEXT_VALUE, String(utf8: piece)) else { return "" }
            defer { icalvalue_free(value) }
            return icalvalue_get_text(value).map { String(cString: $0) } ?? ""
        }.joined(separator: "\0")
    }

    /// Escapes text. Every kind of line break becomes `\n`, and other control characters but the tab are left out.
    static func string(text: String) -> String {
        let bytes = text.withPlainLineBreaks.utf8.filter { $0 >= .space || $0 == .tab || $0 == .lineFeed }
        return string(of: icalvalue_new_text(String(utf8: bytes)))
    }

    /// The date or time as written, with a `Z` if it is in UTC.
    static func string(time: EventTime) -> String {
        let last = WallTime(Day.supported.upperBound, second: .day - 1)
        let wall = time.wallTime.clamped(to: WallTime(Day.supported.lowerBound)...last)
        let (year, month, day) = wall.day.components
        var value = icaltime_null_time()
        (value.year, value.month, value.day) = (Int32(year), Int32(month), Int32(day))
        (value.hour, value.minute, value.second) = (Int32(wall.hour), Int32(wall.minute), Int32(wall.second))
        value.is_date = time.isAllDay ? 1 : 0
        let text = taking(icaltime_as_ical_string_r(value))
        return if case .utc = time { text + "Z" } else { text }
    }

    static func string(duration: EventDuration) -> String {
        // iCalendar has one sign for the whole length.
        let hasOneSign = duration.days.signum() * duration.seconds.signum() >= 0
        let (days, seconds) =
            hasOneSign ? (abs(duration.days), abs(duration.seconds)) : (0, abs(duration.nominalSeconds))
        var value = icaldurationtype_null_duration()
        value.is_neg = duration.nominalSeconds < 0 ? 1 : 0
        (value.days, value.hours) = (UInt32(clamping: days), UInt32(min(seconds / .hour, 999_999_999)))
        (value.minutes, value.seconds) = (UInt32(seconds / .minute % 60), UInt32(seconds % 60))
        return taking(icaldurationtype_as_ical_string_r(value))
    }

    static func string(utcOffset: Int) -> String {
        let size = abs(utcOffset)
        let fields = [size / .hour, size / .minute % 60] + (size % 60 == 0 ? [] : [size % 60])
        return (utcOffset < 0 ? "-" : "+") + fields.map { $0.padded(to: 2) }.joined()
    }

    private static func string(of value: OpaquePointer?) -> String {
        guard let value else { return "" }
        defer { icalvalue_free(value) }
        return taking(icalvalue_as_ical_string_r(value))
    }

    private static func taking(_ buffer: UnsafeMutablePointer<CChar>?) -> String {
        guard let buffer else { return "" }
        defer { icalmemory_free_buffer(buffer) }
        return String(cString: buffer)
    }
}

extension String {
    /// With CRLF and CR as LF.
    var withPlainLineBreaks: String {
        utf8.contains(.carriageReturn) ? String(map { $0 == "\r\n" || $0 == "\r" ? "\n" : $0 }) : self
    }
}
