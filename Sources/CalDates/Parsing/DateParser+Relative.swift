import CalSupport
import Foundation

/// Dates that count from today, and times that count from now.
extension DateParser {
    private static let daysByName: [String: Int] = ["yesterday": -1, "today": 0, "tomorrow": 1]
    private static let stepsByName: [String: Int] = ["last": -1, "this": 0, "next": 1]
    /// Below this, `+3m` is more likely months than minutes.
    private static let fewestLikelyMinutes: Int = 5

    /// Reads `tomorrow`, `friday`, `+3d`, `in 2 weeks`, `next month` and the like, in lower case.
    func relativePeriod(_ text: String) -> Period? {
        let words = text.split { $0 == " " || $0 == "," }.map(String.init)
        if words.count == 1, let day = day(named: words[0]) ?? day(atOffset: words[0]) {
            return .day(day)
        }
        if words.count == 2, let step = Self.stepsByName[words[0]] {
            return period(named: words[1], step: step)
        }
        return Distance(words: words).flatMap(day(at:)).map(Period.day)
    }

    /// Reads `now`, `+2h`, `-90min`, `in 20 minutes` or `1 hour ago`.
    func momentFromNow(_ text: String) throws(DateError) -> Moment? {
        guard let seconds = Self.secondsFromNow(text.trimmed.lowercased()) else { return nil }
        guard let present else {
            throw DateError(.unreadable, "\(text.quoted) counts from a time of day, which is not known; give a time")
        }

        let date = Date(Instant(present.now) + seconds)
        let time = present.zone.wallTime(at: date)
        guard Day.supported.contains(time.day) else { throw .outOfRange(text) }

        // The offset tells apart the two times that the clocks show alike.
        return Moment(
            day: time.day, secondOfDay: time.secondOfDay, secondsFromUTC: present.zone.secondsFromUTC(at: date))
    }

    /// A day of `last week`, `this week` or `next week`.
    func dayInWeek(named text: String) -> Day? {
        let words = text.lowercased().split(separator: " ")
        guard words.count == 2, words[1] == "week", let step = Self.stepsByName[String(words[0])] else { return nil }
        return today + 7 * step
    }

    /// What to say of `+30m`, which is months here and minutes in a length.
    func warningOfMonths(in text: String) -> String? {
        let word = text.trimmed.lowercased()
        guard word.hasPrefix("+"), word.hasSuffix("m"), let count = Int(word.dropLast()) else { return nil }
        guard count >= Self.fewestLikelyMinutes else { return nil }
        return "\(word) is \(count) months from today; write +\(count)min for minutes, or \"in \(count) months\""
    }

    private static func secondsFromNow(_ text: String) -> Int? {
        guard text != "now" else { return 0 }
        guard let distance = Distance(words: text.split(separator: " ").map(String.init)) else { return nil }
        guard distance.amount.utf8.last?.isLetter == true, !distance.amount.hasPrefix("p") else { return nil }

        // After a sign, a lone `m` is months.
        let isMonths = distance.hasSign && distance.amount.drop(while: \.isNumber) == "m"
        let unit = distance.amount.drop(while: \.isNumber).first
        guard !isMonths, unit != "d", unit != "w" else { return nil }

        guard let length = try? length(distance.amount), length.days == 0 else { return nil }
        return distance.direction * length.seconds
    }

    private func day(at distance: Distance) -> Day? {
        let digits = distance.amount.utf8.prefix(while: \.isDigit)
        guard let count = Int(digits: digits)?.limited(to: Day.limit) else { return nil }
        let signed = distance.direction * count

        switch distance.amount.dropFirst(digits.count) {
        case "d", "day", "days": return today + signed
        case "w", "week", "weeks": return today + 7 * signed
        case "month", "months": return today.adding(months: signed)
        case "y", "year", "years": return today.adding(months: 12 * signed)
        default: return nil
        }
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

/// How far from now, and which way: `+2h`, `in 2 weeks`, `an hour ago`.
private struct Distance {
    /// 1 for later, and -1 for earlier.
    private(set) var direction: Int = 1
    private(set) var hasSign: Bool = false
    /// The numbers and units, run together.
    let amount: String

    init?(words: [String]) {
        guard let first = words.first else { return nil }

        var rest = words
        if first == "in" {
            rest.removeFirst()
        } else if words.last == "ago" {
            rest.removeLast()
            direction = -1
        } else if first.hasPrefix("+") || first.hasPrefix("-") {
            rest[0].removeFirst()
            hasSign = true
            if first.hasPrefix("-") {
                direction = -1
            }
        } else {
            return nil
        }

        if rest.first == "a" || rest.first == "an" {
            rest[0] = "1"
        }
        amount = rest.joined()
    }
}
