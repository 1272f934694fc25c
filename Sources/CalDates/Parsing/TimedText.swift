import CalSupport

/// A time of day, or a range of two, and the day that was typed before or after it.
struct TimedText {
    private typealias Moment = DateParser.Moment

    /// A day and a time take no more bytes than this.
    static let longest: Int = 160

    let times: DateParser.TimeRange
    private(set) var dayText: String?

    /// Fails if the text has no time of day.
    init?(_ text: String, allowingRange: Bool) {
        let words = text.lowercased().split(separator: " ").filter { $0 != "at" && $0 != "on" && $0 != "from" }
        let bytes = Array(words.joined(separator: " ").trimmed.utf8)
        guard bytes.count <= Self.longest else { return nil }

        if let alone = Self.times(bytes[...], allowingRange: allowingRange) {
            times = alone
            return
        }

        for index in bytes.indices.dropFirst() {
            let before = bytes[..<index]
            let after = bytes[(index + 1)...]
            let isISOSeparator = bytes[index] == "t" && bytes[index - 1].isDigit

            if isISOSeparator, let moment = Moment(clock: after, mayBeBare: true) {
                times = DateParser.TimeRange(start: moment)
            } else if bytes[index] == " ", let last = Self.times(after, allowingRange: allowingRange) {
                // In "9:00 to 10:00 friday" and "today 9:00 to friday 10:00", more than a day comes before.
                guard !before.contains(where: { $0 == ":" }) else { break }
                times = last
            } else {
                continue
            }
            dayText = String(utf8: before)
            return
        }

        for index in bytes.indices.reversed() where bytes[index] == " " {
            guard let first = Self.times(bytes[..<index], allowingRange: allowingRange) else { continue }
            times = first
            dayText = String(utf8: bytes[(index + 1)...])
            return
        }
        return nil
    }

    private static func times(_ text: ArraySlice<UInt8>, allowingRange: Bool) -> DateParser.TimeRange? {
        let sides = sides(of: String(utf8: text))
        if allowingRange, sides.count == 2, !isOffset(sides[1], after: sides[0]) {
            return range(from: sides[0].trimmed, to: sides[1].trimmed)
        }

        guard let moment = Moment(clock: text, mayBeBare: false) else { return nil }
        return DateParser.TimeRange(start: moment)
    }

    private static func sides(of text: String) -> [String] {
        // Replacing is slow to start, and most times have nothing to replace.
        guard text.containsByte(where: { $0 == " " || $0 > 0x7F }) else { return text.fields(separatedBy: "-") }
        return text.replacing(" to ", with: " - ").replacing("–", with: " - ").fields(separatedBy: "-")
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

    private static func range(from first: String, to last: String) -> DateParser.TimeRange? {
        // `9-5` could be part of a date, and `9:00-0500` an offset.
        let areBare = (first + last).utf8.allSatisfy(\.isDigit)
        guard !areBare, !isRunTogether(first), !isRunTogether(last) else { return nil }
        guard var start = try? DateParser.timeOfDay(first), var end = try? DateParser.timeOfDay(last) else {
            return nil
        }

        // One `am` or `pm` speaks for both ends: `2-3pm`, `11-1pm`, `9am-5`.
        let halfDay = 12 * Int.hour
        let length = (end - start - 1).modulo(halfDay) + 1
        if namesHalfOfDay(last), couldBeEitherHalf(first, seconds: start) {
            start = (end - length).modulo(.day)
        } else if namesHalfOfDay(first), couldBeEitherHalf(last, seconds: end) {
            end = (start + length) % .day
        }
        return DateParser.TimeRange(start: Moment(secondOfDay: start), end: Moment(secondOfDay: end))
    }

    private static func namesHalfOfDay(_ time: String) -> Bool {
        time.utf8.contains(where: \.isLetter)
    }

    private static func couldBeEitherHalf(_ time: String, seconds: Int) -> Bool {
        !namesHalfOfDay(time) && !time.hasPrefix("0") && seconds < 13 * .hour
    }
}
