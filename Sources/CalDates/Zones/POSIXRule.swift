import CalSupport

extension ZoneRules {
    /// Reads a rule such as `CET-1CEST,M3.5.0,M10.5.0/3`, as in `TZ` and at the end of a TZif file.
    init?(posix text: String) {
        let parts = text.fields(separatedBy: ",")
        var rest = Array(parts[0].utf8)[...]
        guard let name = rest.takeName(), let westward = rest.takeTime(), abs(westward) < .day else { return nil }
        let standard = Setting(offset: -westward, isDaylight: false, name: name)
        guard let daylightName = rest.takeName() else {
            guard rest.isEmpty, parts.count == 1 else { return nil }
            self.init(initial: standard, transitions: [], tail: [])
            return
        }
        let daylight = Setting(offset: -(rest.takeTime() ?? westward - .hour), isDaylight: true, name: daylightName)
        let dates = parts.count == 1 ? ["M3.2.0", "M11.1.0"] : Array(parts.dropFirst())
        guard rest.isEmpty, abs(daylight.offset) < .day, dates.count == 2,
            let begin = YearlyChange(posix: dates[0], to: daylight),
            let end = YearlyChange(posix: dates[1], to: standard)
        else { return nil }
        // Daylight time all year is written as ending when it next begins.
        let neverEnds =
            Instant(end.wallTime(in: 2001), offset: daylight.offset)
            >= Instant(begin.wallTime(in: 2002), offset: standard.offset)
        self.init(initial: neverEnds ? daylight : standard, transitions: [], tail: neverEnds ? [] : [begin, end])
    }
}

extension YearlyChange {
    fileprivate init?(posix text: String, to setting: ZoneRules.Setting) {
        let parts = text.fields(separatedBy: "/")
        var clock = Array((parts.count > 1 ? parts[1] : "2").utf8)[...]
        guard let time = clock.takeTime(), clock.isEmpty else { return nil }
        let numbers = String(utf8: parts[0].utf8.drop(while: \.isLetter)).fields(separatedBy: ".")
            .map { Int(digits: $0.utf8) ?? -1 }
        if text.hasPrefix("M") {
            guard numbers.count == 3, (1...12).contains(numbers[0]), (1...5).contains(numbers[1]),
                (0...6).contains(numbers[2])
            else { return nil }
            self.init(
                month: numbers[0], earliestDay: numbers[1] == 5 ? -7 : numbers[1] * 7 - 6,
                weekday: Weekday.sunday.advanced(by: numbers[2]), secondOfDay: time, setting: setting)
        } else {
            guard numbers.count == 1, (0...365).contains(numbers[0]) else { return nil }
            // `Jn` counts from 1 and never counts 29 February; a bare number counts from 0, and does.
            let (_, month, day) =
                text.hasPrefix("J") ? (Day(2000, 12, 31) + numbers[0]).components : (0, 1, numbers[0] + 1)
            self.init(month: month, earliestDay: day, weekday: nil, secondOfDay: time, setting: setting)
        }
    }
}

extension ArraySlice<UInt8> {
    fileprivate mutating func takeName() -> String? {
        let isBracketed = first == UInt8(ascii: "<")
        let name = isBracketed ? dropFirst().prefix { $0 != ">" } : prefix(while: \.isLetter)
        guard name.count >= 3 else { return nil }
        self = dropFirst(name.count + (isBracketed ? 2 : 0))
        return String(utf8: name)
    }

    /// `[+-]h[:mm[:ss]]` in seconds.
    fileprivate mutating func takeTime() -> Int? {
        let text = prefix { $0.isDigit || $0 == ":" || $0 == "+" || $0 == "-" }
        let numbers = text.drop { $0 == "+" || $0 == "-" }.split { $0 == ":" }.map { Int(digits: $0) ?? -1 }
        guard (1...3).contains(numbers.count), numbers.allSatisfy((0...167).contains) else { return nil }
        self = dropFirst(text.count)
        let seconds = zip(numbers, [Int.hour, .minute, 1]).reduce(0) { $0 + $1.0 * $1.1 }
        return text.first == UInt8(ascii: "-") ? -seconds : seconds
    }
}
