import CalSupport
import Foundation

/// A time of day as it was typed.
package struct ParsedTime {
    /// The times that have a name. A day's midnight is the one that ends it.
    package static let named = ["noon": 12 * .hour, "midday": 12 * .hour, "midnight": .day]
    private static let halfDay = 12 * Int.hour

    package private(set) var text: String
    /// The seconds since 00:00.
    package private(set) var seconds: Int
    /// Whether it has a name, an `am` or a `pm`.
    package private(set) var namesHalfOfDay = false
    /// The UTC offset that followed it.
    private var offset: Int?

    /// Reads a time with no offset, in lower case: `9`, `21:30`, `9:30pm` or `noon`.
    package init?(_ text: String) {
        self.init(text, mayBeBare: true)
        guard offset == nil else { return nil }
    }

    /// Reads a time that may have an offset. Digits alone could be part of a date, so they count only if `mayBeBare`.
    fileprivate init?(_ text: String, mayBeBare: Bool) {
        self.text = text
        if let named = Self.named[text] {
            seconds = named
            namesHalfOfDay = true
            return
        }

        let bytes = ArraySlice(text.utf8)
        let digits = bytes.prefix { $0.isDigit || $0 == ":" }
        guard let fields = Self.clockFields(digits) else { return nil }
        seconds = Int(clockFields: fields)

        var suffix = bytes.dropFirst(digits.count)
        let hasFractionOfSecond = fields.count == 3 && suffix.first == UInt8(ascii: ".")
        if hasFractionOfSecond {
            suffix = suffix.dropFirst().drop(while: \.isDigit)
        }
        suffix = suffix.trimmed

        if let isAfternoon = ["am": false, "pm": true][String(utf8: suffix)] {
            guard (1...12).contains(fields[0]) else { return nil }
            self = inHalfOfDay(isAfternoon: isAfternoon)
            return
        }

        guard seconds <= .day, mayBeBare || digits.contains(where: { $0 == ":" }) else { return nil }
        offset = Self.offset(suffix)
        guard offset != nil || suffix.isEmpty else { return nil }
    }

    /// Whether it could be meant on a clock of 12 hours, as `3` and `3:30` could, and `03:30` could not.
    package var couldBeEitherHalf: Bool { !namesHalfOfDay && !text.hasPrefix("0") && seconds < 13 * .hour }

    /// The time with `am` or `pm` after it.
    package func inHalfOfDay(isAfternoon: Bool) -> ParsedTime {
        var time = self
        time.seconds = seconds % Self.halfDay + (isAfternoon ? Self.halfDay : 0)
        time.namesHalfOfDay = true
        return time
    }

    /// The time alone, or the range from it to `last`.
    ///
    /// One `am` or `pm` speaks for both ends: `2-3pm`, `11-1pm`, `9am-5`.
    package func range(to last: ParsedTime? = nil) -> DateParser.TimeRange {
        guard let last else { return .init(start: .init(secondOfDay: seconds, secondsFromUTC: offset)) }

        var (start, end) = (seconds, last.seconds)
        let length = (end - start - 1).modulo(Self.halfDay) + 1
        if last.namesHalfOfDay, couldBeEitherHalf {
            start = (end - length).modulo(.day)
        } else if namesHalfOfDay, last.couldBeEitherHalf {
            end = (start + length) % .day
        }
        return .init(start: .init(secondOfDay: start), end: .init(secondOfDay: end))
    }

    /// `z`, `+2`, `-0330` or `+02:00`, in seconds.
    private static func offset(_ text: ArraySlice<UInt8>) -> Int? {
        if text.elementsEqual("z".utf8) {
            return 0
        }
        guard let sign = text.first, let fields = clockFields(text.dropFirst()), fields[0] < 24 else { return nil }

        let hoursAndMinutes = Int(clockFields: Array(fields.prefix(2)))
        switch sign {
        case "+": return hoursAndMinutes
        case "-": return -hoursAndMinutes
        default: return nil
        }
    }

    /// Hours and perhaps minutes and seconds, from `9`, `9:30`, `09:30:15`, `0930` or `093015`.
    private static func clockFields(_ text: ArraySlice<UInt8>) -> [Int]? {
        var fields = text.split(omittingEmptySubsequences: false) { $0 == ":" }
        let isRunTogether = fields.count == 1 && (text.count == 4 || text.count == 6)
        if isRunTogether {
            fields = stride(from: 0, to: text.count, by: 2).map { text.dropFirst($0).prefix(2) }
        }
        guard fields.count <= 3, fields.allSatisfy({ $0.count <= 2 }) else { return nil }

        let numbers = fields.compactMap { Int(digits: $0) }
        guard numbers.count == fields.count, numbers.dropFirst().allSatisfy({ $0 < 60 }) else { return nil }
        return numbers
    }
}

/// A text split into a time of day, or a range of two, and the day that was typed before or after it.
struct TimedText {
    /// A day and a time take no more bytes than this.
    static let maxBytes = 160

    let times: DateParser.TimeRange
    private(set) var dayText: String?

    /// Fails if the text has no time of day.
    init?(_ typed: String, allowingRange: Bool) {
        let words = typed.lowercased().split(separator: " ").filter { $0 != "at" && $0 != "on" && $0 != "from" }
        let text = words.joined(separator: " ").trimmed
        guard text.utf8.count <= Self.maxBytes else { return nil }

        if let alone = Self.times(text, allowingRange: allowingRange) {
            times = alone
            return
        }

        let cuts = text.indices.dropFirst().map { index in
            (before: String(text[..<index]), separator: text[index], after: String(text[index...].dropFirst()))
        }
        for (before, separator, after) in cuts {
            if separator == "t", before.utf8.last?.isDigit == true, let time = ParsedTime(after, mayBeBare: true) {
                (dayText, times) = (before, time.range())
                return
            }
            if separator == " ", let last = Self.times(after, allowingRange: allowingRange) {
                // In "9:00 to 10:00 friday" and "today 9:00 to friday 10:00", more than a day comes before.
                if before.contains(":") { break }
                (dayText, times) = (before, last)
                return
            }
        }

        for (before, separator, after) in cuts.reversed() where separator == " " {
            if let first = Self.times(before, allowingRange: allowingRange) {
                (times, dayText) = (first, after)
                return
            }
        }
        return nil
    }

    private static func times(_ text: String, allowingRange: Bool) -> DateParser.TimeRange? {
        let sides = text.replacing(" to ", with: " - ").replacing("–", with: " - ").components(separatedBy: "-")
        guard allowingRange, sides.count == 2, !isOffset(sides[1], after: sides[0]) else {
            return ParsedTime(text, mayBeBare: false)?.range()
        }

        // `9-5` could be part of a date, and `9:00-0500` an offset.
        let (first, last) = (sides[0].trimmed, sides[1].trimmed)
        let areBare = (first + last).utf8.allSatisfy(\.isDigit)
        guard !areBare, !isRunTogether(first), !isRunTogether(last), let end = ParsedTime(last) else { return nil }
        return ParsedTime(first)?.range(to: end)
    }

    /// `09:30:00-05:00`, or `09:30 -0500`.
    private static func isOffset(_ last: String, after first: String) -> Bool {
        guard last.utf8.first?.isDigit == true else { return false }
        let hasSeconds = first.count { $0 == ":" } == 2
        let standsApart = first.hasSuffix(" ") && isRunTogether(last)
        return hasSeconds || standsApart
    }

    private static func isRunTogether(_ text: String) -> Bool {
        text.utf8.count > 2 && text.utf8.allSatisfy(\.isDigit)
    }
}

extension DateParser {
    /// Reads a time of day such as `21:30`, `9:30pm` or `noon`, in seconds since 00:00. `24:00` is the end of the day.
    public static func timeOfDay(_ text: String) throws(DateError) -> Int {
        guard let time = ParsedTime(text.lowercased()) else {
            throw DateError(.unreadable, "cannot read \(text.quoted) as a time of day; write it like 21:30 or 9:30pm")
        }
        return time.seconds
    }
}
