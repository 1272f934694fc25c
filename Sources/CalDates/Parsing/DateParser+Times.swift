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
            guard let secondsFromUTC else { return zone.date(at: time) }
            return Zone(secondsFromUTC: secondsFromUTC).date(at: time)
        }
    }

    /// A day takes no more bytes than this, so a time is not looked for further on.
    private static let longestDayText: Int = 64

    /// Reads a day with or without a time, or a time alone: `2014-09-02T09:30+02:00`, `friday 9:30pm`, `14:00`.
    public func moment(_ text: String) throws(DateError) -> Moment {
        let bytes = text.trimmed.utf8.map(\.lowercased)
        if let timeAlone = Moment(clock: bytes[...], mayBeBare: false) {
            return timeAlone
        }

        for index in bytes.indices.dropFirst().prefix(Self.longestDayText) {
            let isISOSeparator = bytes[index] == "t" && bytes[index - 1].isDigit
            guard isISOSeparator || bytes[index] == " " else { continue }
            guard var moment = Moment(clock: bytes[(index + 1)...], mayBeBare: isISOSeparator) else { continue }

            var dayText = String(utf8: bytes[..<index])
            if dayText.hasSuffix(" at") {
                dayText.removeLast(" at".count)
            }
            moment.day = try day(dayText)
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
        let moment = Moment(clock: text.utf8.map(\.lowercased)[...], mayBeBare: true)
        guard let time = moment?.secondOfDay, moment?.secondsFromUTC == nil else {
            throw DateError(.unreadable, "cannot read \(text.quoted) as a time of day; write it like 21:30 or 9:30pm")
        }
        return time
    }
}

extension DateParser.Moment {
    /// A time with an optional offset. Digits alone could be part of a date, so they count only if `mayBeBare`.
    fileprivate init?(clock text: ArraySlice<UInt8>, mayBeBare: Bool) {
        let digits = text.prefix { $0.isDigit || $0 == ":" }
        guard let fields = Self.clockFields(digits) else { return nil }
        let time = Int(clockFields: fields)

        var suffix = text.dropFirst(digits.count)
        let hasFractionOfSecond = fields.count == 3 && suffix.first == UInt8(ascii: ".")
        if hasFractionOfSecond {
            suffix = suffix.dropFirst().drop(while: \.isDigit)
        }
        suffix = suffix.trimmed

        let halfDay = 12 * Int.hour
        if let periodStart = ["am": 0, "pm": halfDay][String(utf8: suffix)] {
            guard (1...12).contains(fields[0]) else { return nil }
            self.init(secondOfDay: periodStart + time % halfDay)
            return
        }

        guard time <= .day, mayBeBare || digits.contains(where: { $0 == ":" }) else { return nil }
        self.init(secondOfDay: time)
        if !suffix.isEmpty {
            guard let offset = Self.offset(suffix) else { return nil }
            secondsFromUTC = offset
        }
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
