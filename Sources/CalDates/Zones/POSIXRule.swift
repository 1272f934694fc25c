import CalSupport
import Foundation

extension ZoneRules {
    /// The changes of a rule that names daylight time but no dates: those of the United States.
    private static let defaultChanges = ["M3.2.0", "M11.1.0"]

    /// Reads a rule such as `CET-1CEST,M3.5.0,M10.5.0/3`, as in `TZ` and at the end of a TZif file.
    init?(posix text: String) {
        let parts = text.components(separatedBy: ",")
        var scanner = POSIXScanner(parts[0])

        // POSIX counts offsets westward.
        guard let name = scanner.takeName(), let westward = scanner.takeTime(), abs(westward) < .day else { return nil }
        let standard = Setting(offset: -westward, isDaylight: false, name: name)

        guard let daylightName = scanner.takeName() else {
            guard scanner.isAtEnd, parts.count == 1 else { return nil }
            self.init(initial: standard, transitions: [], tail: [])
            return
        }
        let daylightWestward = scanner.takeTime() ?? westward - .hour
        guard scanner.isAtEnd, abs(daylightWestward) < .day else { return nil }
        let daylight = Setting(offset: -daylightWestward, isDaylight: true, name: daylightName)

        let changes = parts.count == 1 ? Self.defaultChanges : Array(parts.dropFirst())
        guard changes.count == 2, let begin = YearlyChange(posix: changes[0], to: daylight),
            let end = YearlyChange(posix: changes[1], to: standard)
        else { return nil }

        // Daylight time all year is written as ending when it next begins.
        let ending = Instant(end.wallTime(in: 2001), offset: daylight.offset)
        let nextBeginning = Instant(begin.wallTime(in: 2002), offset: standard.offset)
        if ending >= nextBeginning {
            self.init(initial: daylight, transitions: [], tail: [])
        } else {
            self.init(initial: standard, transitions: [], tail: [begin, end])
        }
    }
}

extension YearlyChange {
    /// Reads a date, and after a slash perhaps a time other than 02:00.
    fileprivate init?(posix text: String, to setting: ZoneRules.Setting) {
        let parts = text.components(separatedBy: "/")
        var scanner = POSIXScanner(parts.dropFirst().first ?? "2")
        guard let time = scanner.takeTime(), scanner.isAtEnd else { return nil }
        guard let numbers = parts[0].utf8.drop(while: \.isLetter).numbers(separatedBy: ".") else { return nil }

        if text.hasPrefix("M") {
            guard numbers.count == 3 else { return nil }
            self.init(month: numbers[0], week: numbers[1], daysAfterSunday: numbers[2], time: time, setting: setting)
            return
        }

        guard numbers.count == 1, (0...365).contains(numbers[0]) else { return nil }
        if text.hasPrefix("J") {
            // `Jn` counts from 1 and never counts 29 February, so a common year gives its date.
            let date = (Day(2000, 12, 31) + numbers[0]).components
            self.init(month: date.month, earliestDay: date.day, weekday: nil, secondOfDay: time, setting: setting)
        } else {
            // A bare number counts from 0, and does count 29 February.
            self.init(month: 1, earliestDay: numbers[0] + 1, weekday: nil, secondOfDay: time, setting: setting)
        }
    }

    /// `Mm.w.d`, where week 5 means the last.
    private init?(month: Int, week: Int, daysAfterSunday: Int, time: Int, setting: ZoneRules.Setting) {
        guard (1...12).contains(month), (1...5).contains(week), (0...6).contains(daysAfterSunday) else { return nil }

        let earliestDay = week == 5 ? Self.lastWeek : 7 * (week - 1) + 1
        let weekday = Weekday.sunday.advanced(by: daysAfterSunday)
        self.init(month: month, earliestDay: earliestDay, weekday: weekday, secondOfDay: time, setting: setting)
    }
}

/// Takes the names and times of a rule off the front of its text.
private struct POSIXScanner {
    /// RFC 8536 lets a change lie up to a week from its day.
    private static let maxHours = 167

    private var rest: ArraySlice<UInt8>

    init(_ text: String) {
        rest = ArraySlice(text.utf8)
    }

    var isAtEnd: Bool { rest.isEmpty }

    /// Three or more letters, or other characters between `<` and `>`.
    mutating func takeName() -> String? {
        var name = rest.prefix(while: \.isLetter)
        var length = name.count
        if rest.first == UInt8(ascii: "<") {
            name = rest.dropFirst().prefix { $0 != ">" }
            length = name.count + 2
        }

        guard name.count >= 3 else { return nil }
        rest = rest.dropFirst(length)
        return String(utf8: name)
    }

    /// `[+-]h[:mm[:ss]]` in seconds.
    mutating func takeTime() -> Int? {
        let text = rest.prefix { $0.isDigit || $0 == ":" || $0 == "+" || $0 == "-" }
        let fields = text.drop { $0 == "+" || $0 == "-" }.split { $0 == ":" }
        let numbers = fields.compactMap { Int(digits: $0) }
        guard numbers.count == fields.count, (1...3).contains(numbers.count) else { return nil }
        guard numbers.allSatisfy({ $0 <= Self.maxHours }) else { return nil }
        rest = rest.dropFirst(text.count)

        let seconds = Int(clockFields: numbers)
        return text.first == UInt8(ascii: "-") ? -seconds : seconds
    }
}
