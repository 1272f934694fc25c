import CalSupport
import Foundation

extension DateParser {
    /// A day, a time of day or both, as typed.
    public struct Moment: Hashable, Sendable {
        /// The day, or `nil` if only a time was typed.
        public var day: Day?
        /// The seconds since 00:00, or `nil` if only a day was typed.
        public var secondOfDay: Int?
        /// The offset that followed the time, if one did.
        public var secondsFromUTC: Int?

        /// The instant for someone in `zone`. A missing day is `defaultDay`, and a missing time is 00:00.
        public func date(in zone: Zone, defaultDay: Day) -> Date {
            let time = WallTime(day ?? defaultDay, second: secondOfDay ?? 0)
            return (secondsFromUTC.map(Zone.init(secondsFromUTC:)) ?? zone).date(at: time)
        }
    }

    /// Reads a day with or without a time, or a time alone: `2014-09-02T09:30+02:00`, `friday 9:30pm`, `14:00`.
    public func moment(_ text: String) throws(DateError) -> Moment {
        let bytes = text.trimmed.utf8.map(\.lowercased)
        if let moment = Self.clock(bytes[...], mayBeBare: false) { return moment }
        for index in bytes.indices.dropFirst().prefix(64) {
            let isISOSeparator = bytes[index] == "t" && bytes[index - 1].isDigit
            guard isISOSeparator || bytes[index] == " ",
                var moment = Self.clock(bytes[(index + 1)...], mayBeBare: isISOSeparator)
            else { continue }
            let dayText = String(utf8: bytes[..<index])
            moment.day = try day(dayText.hasSuffix(" at") ? String(dayText.dropLast(3)) : dayText)
            return moment
        }
        if bytes.contains(where: { $0 == ":" }) {
            throw DateError(
                .unreadable, "cannot read \(text.quoted) as a time; write it like 2014-09-02T21:30 or 9:30pm")
        }
        return Moment(day: try day(text))
    }

    /// Reads a time of day such as `21:30` or `9:30pm`, in seconds since 00:00. `24:00` is the end of the day.
    public static func timeOfDay(_ text: String) throws(DateError) -> Int {
        guard let moment = clock(text.utf8.map(\.lowercased)[...], mayBeBare: true), let time = moment.secondOfDay,
            moment.secondsFromUTC == nil
        else {
            throw DateError(.unreadable, "cannot read \(text.quoted) as a time of day; write it like 21:30 or 9:30pm")
        }
        return time
    }

    /// Reads a length of time in seconds: `90m`, `1h30m`, `1:30` or `PT1H30M`. Days have 24 hours.
    public static func seconds(_ text: String) throws(DateError) -> Int {
        let length = try length(text)
        return length.days * .day + length.seconds
    }

    /// A length of time, with days and weeks kept apart because they follow the wall clock.
    package static func length(_ text: String) throws(DateError) -> (days: Int, seconds: Int) {
        let failure = DateError(
            .unreadable, "cannot read \(text.quoted) as a length of time; write it like 90m or 1h30m")
        var rest = text.utf8.map(\.lowercased).filter { !$0.isBlank }[...]
        if rest.contains(where: { $0 == ":" }) {
            let parts = rest.split(omittingEmptySubsequences: false) { $0 == ":" }.map { Int(digits: $0) ?? -1 }
            guard parts.count <= 3, (0..<1_000_000).contains(parts[0]), parts.dropFirst().allSatisfy((0..<60).contains)
            else { throw failure }
            return (0, zip(parts, [Int.hour, .minute, 1]).reduce(0) { $0 + $1.0 * $1.1 })
        }
        if rest.first == UInt8(ascii: "p") {
            // Before the T, an M is months, which have no fixed length.
            guard !rest.prefix(while: { $0 != "t" }).contains(where: { $0 == "m" }) else { throw failure }
            rest = rest.dropFirst().filter { $0 != "t" }[...]
        }
        guard (1...64).contains(rest.count) else { throw failure }
        var (days, seconds) = (0, 0)
        while !rest.isEmpty {
            let digits = rest.prefix(while: \.isDigit)
            let unit = rest.dropFirst(digits.count).prefix(while: \.isLetter)
            rest = rest.dropFirst(digits.count + unit.count)
            guard digits.count <= 7, let count = Int(digits: digits) else { throw failure }
            switch String(utf8: unit) {
            case "w", "week", "weeks": days += 7 * count
            case "d", "day", "days": days += count
            case "h", "hr", "hour", "hours": seconds += count * .hour
            case "m", "min", "mins", "minute", "minutes": seconds += count * .minute
            case "s", "sec", "second", "seconds": seconds += count
            case "" where count == 0: break
            default: throw failure
            }
        }
        return (days, seconds)
    }

    /// A time with an optional offset. Digits alone could be part of a date, so they count only if `mayBeBare`.
    private static func clock(_ text: ArraySlice<UInt8>, mayBeBare: Bool) -> Moment? {
        let digits = text.prefix { $0.isDigit || $0 == ":" }
        var suffix = text.dropFirst(digits.count)
        guard let parts = clockParts(digits) else { return nil }
        if parts.count == 3, suffix.first == UInt8(ascii: ".") { suffix = suffix.dropFirst().drop(while: \.isDigit) }
        let time = zip(parts, [Int.hour, .minute, 1]).reduce(0) { $0 + $1.0 * $1.1 }
        let ending = String(utf8: suffix.trimmed)
        if ending == "am" || ending == "pm" {
            guard (1...12).contains(parts[0]) else { return nil }
            return Moment(secondOfDay: time % (12 * .hour) + (ending == "pm" ? 12 * .hour : 0))
        }
        guard time <= .day, mayBeBare || digits.contains(where: { $0 == ":" }) else { return nil }
        if ending.isEmpty || ending == "z" { return Moment(secondOfDay: time, secondsFromUTC: ending == "z" ? 0 : nil) }
        guard let sign = ["+": 1, "-": -1][ending.prefix(1)], let offset = clockParts(suffix.trimmed.dropFirst()),
            offset[0] < 24
        else { return nil }
        return Moment(secondOfDay: time, secondsFromUTC: sign * (offset[0] * .hour + (offset + [0])[1] * .minute))
    }

    /// Hours and perhaps minutes and seconds, from `9`, `9:30`, `09:30:15`, `0930` or `093015`.
    private static func clockParts(_ text: ArraySlice<UInt8>) -> [Int]? {
        var fields = text.split(omittingEmptySubsequences: false) { $0 == ":" }
        if fields.count == 1, text.count == 4 || text.count == 6 {
            fields = stride(from: 0, to: text.count, by: 2).map { text.dropFirst($0).prefix(2) }
        }
        let parts = fields.compactMap { $0.count <= 2 ? Int(digits: $0) : nil }
        return parts.count == fields.count && parts.count <= 3 && parts.dropFirst().allSatisfy { $0 < 60 } ? parts : nil
    }
}
