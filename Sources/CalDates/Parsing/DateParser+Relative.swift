import CalSupport

/// Dates that count from today.
extension DateParser {
    private static let daysByName: [String: Int] = ["yesterday": -1, "today": 0, "tomorrow": 1]
    private static let stepsByName: [String: Int] = ["last": -1, "this": 0, "next": 1]

    /// Reads `tomorrow`, `friday`, `+3d`, `next month` and the like, in lower case.
    func relativePeriod(_ text: String) -> Period? {
        let words = text.split { $0 == " " || $0 == "," }.map(String.init)
        if words.count == 1, let day = day(named: words[0]) ?? day(atOffset: words[0]) {
            return .day(day)
        }
        if words.count == 2, let step = Self.stepsByName[words[0]] {
            return period(named: words[1], step: step)
        }
        return nil
    }

    private func day(named word: String) -> Day? {
        if let days = Self.daysByName[word] {
            return today + days
        }
        guard let weekday = Weekday(name: word) else { return nil }
        return first(weekday, from: today)
    }

    /// `+3d`, `-2w`, `+1m`, `-1y`.
    private func day(atOffset word: String) -> Day? {
        let hasSign = word.hasPrefix("+") || word.hasPrefix("-")
        guard hasSign, let count = Int(word.dropLast())?.limited(to: Day.limit) else { return nil }

        switch word.last {
        case "d": return today + count
        case "w": return today + 7 * count
        case "m": return today.adding(months: count)
        case "y": return today.adding(months: 12 * count)
        default: return nil
        }
    }

    private func period(named word: String, step: Int) -> Period? {
        switch word {
        case "week": return .day(today + 7 * step)
        case "month": return .month(Month(containing: today).advanced(by: step))
        case "year": return .year(today.year + step)
        default: break
        }

        // Neither "last Tuesday" nor "next Tuesday" is today.
        guard let weekday = Weekday(name: word) else { return nil }
        if step < 0 {
            return .day(first(weekday, from: today - 7))
        }
        return .day(first(weekday, from: today + step))
    }

    private func first(_ weekday: Weekday, from day: Day) -> Day {
        day + day.weekday.days(until: weekday)
    }
}
