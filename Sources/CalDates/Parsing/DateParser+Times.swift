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
        /// The zone that was named with the time, if one was.
        public var zone: Zone?
        /// What to tell the person if it was probably meant otherwise than it is read.
        public var warning: String?
        /// What was typed for the day of an end, where that depends on the start.
        var openDay: OpenDay?

        /// The instant for someone in `zone`. A missing day is `defaultDay`, and a missing time is 00:00.
        public func date(in zone: Zone, defaultDay: Day) -> Date {
            date(on: day ?? defaultDay, in: zone)
        }

        /// Its day as the end of something that starts on `firstDay`, or `nil` if only a time was typed.
        ///
        /// - Throws: ``DateError`` if that day is not on the weekday that was typed with it.
        public func day(from firstDay: Day) throws(DateError) -> Day? {
            guard let openDay else { return day }
            guard !openDay.isDate, let day else { return try openDay.checkedFirst(from: firstDay) }

            // A weekday is the coming one, however long ago something started.
            return try openDay.checkedFirst(from: max(firstDay, day))
        }

        /// Its time of day on `day`, whichever day was typed.
        package func date(on day: Day, in viewer: Zone) -> Date {
            clock(for: viewer).date(at: WallTime(day, second: secondOfDay ?? 0))
        }

        /// Its time of day as the end of something that begins at `start`: on that day, or else the next morning.
        ///
        /// From 10:00 to 9:00 is more likely a slip than 23 hours, so such an end stays before its start.
        package func date(after start: Date, in viewer: Zone) -> Date {
            let begun = clock(for: viewer).wallTime(at: start)
            let sameDay = date(on: begun.day, in: viewer)
            guard sameDay < start, let secondOfDay else { return sameDay }

            let noon = 12 * Int.hour
            let runsOvernight = secondOfDay == 0 || (begun.secondOfDay >= noon && secondOfDay <= noon)
            guard runsOvernight else { return sameDay }
            return date(on: begun.day + 1, in: viewer)
        }

        private func clock(for viewer: Zone) -> Zone {
            guard let secondsFromUTC else { return zone ?? viewer }
            return Zone(secondsFromUTC: secondsFromUTC)
        }
    }

    /// Reads a time of day such as `21:30`, `9:30pm` or `noon`, in seconds since 00:00. `24:00` is the end of the day.
    public static func timeOfDay(_ text: String) throws(DateError) -> Int {
        let moment = Moment(clock: text.utf8.map(\.lowercased)[...], mayBeBare: true)
        guard let time = moment?.secondOfDay, moment?.secondsFromUTC == nil else {
            throw DateError(.unreadable, "cannot read \(text.quoted) as a time of day; write it like 21:30 or 9:30pm")
        }
        return time
    }
}

extension DateParser.Moment {
    /// A day's midnight is the one that ends it.
    private static let timesByName: [String: Int] = ["noon": 12 * .hour, "midday": 12 * .hour, "midnight": .day]

    /// A time with an optional offset. Digits alone could be part of a date, so they count only if `mayBeBare`.
    init?(clock text: ArraySlice<UInt8>, mayBeBare: Bool) {
        if let time = Self.timesByName[String(utf8: text)] {
            self.init(secondOfDay: time)
            return
        }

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
