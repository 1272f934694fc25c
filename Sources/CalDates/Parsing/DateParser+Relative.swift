import CalSupport
import Foundation

/// Dates that count from today, and times that count from now.
extension DateParser {
    private static let daysByName = ["yesterday": -1, "today": 0, "tomorrow": 1]
    private static let stepsByName = ["last": -1, "this": 0, "next": 1]
    /// Below this, `+3m` is more likely months than minutes.
    private static let minLikelyMinutes = 5

    // MARK: From today

    /// Reads `tomorrow`, `friday`, `+3d`, `in 2 weeks`, `next month` and the like.
    func relativePeriod(_ text: String) -> Period? {
        let words = text.trimmed.lowercased().split { $0 == " " || $0 == "," }.map(String.init)
        if words.count == 1, let day = day(named: words[0]) {
            return .day(day)
        }
        if words.count == 2, let step = Self.stepsByName[words[0]] {
            return period(named: words[1], step: step)
        }
        return Self.distance(words).flatMap(day(after:)).map(Period.day)
    }

    /// The day that far from today, if `length` is a number of days, weeks, months or years.
    package func day(after length: ParsedLength) -> Day? {
        length.isWholeDays ? today + length.days : length.months.map { today.adding(months: $0) }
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
        guard count >= Self.minLikelyMinutes else { return nil }
        return "\(word) is \(count) months from today; write +\(count)min for minutes, or \"in \(count) months\""
    }

    private func day(named word: String) -> Day? {
        Self.daysByName[word].map(today.advanced(by:)) ?? Weekday(name: word).map(today.first)
    }

    private func period(named word: String, step: Int) -> Period? {
        switch word {
        case "week": return .day(today + 7 * step)
        case "month": return .month(today.month.advanced(by: step))
        case "year": return .year(today.year + step)
        default:
            // Neither "last Tuesday" nor "next Tuesday" is today.
            let earliest = step < 0 ? today - 7 : today + step
            return Weekday(name: word).map { .day(earliest.first($0)) }
        }
    }

    // MARK: From now

    /// The seconds that the clock shows since 00:00, if the parser knows them.
    package var secondOfToday: Int? { present.map { $0.zone.wallTime(at: $0.now).secondOfDay } }

    /// Reads `now`, `+2h`, `-90min`, `in 20 minutes` or `1 hour ago`.
    func momentFromNow(_ text: String) throws(DateError) -> Moment? {
        let words = text.trimmed.lowercased().split(separator: " ").map(String.init)
        guard let length = words == ["now"] ? ParsedLength(0, .second) : Self.distance(words) else { return nil }
        return try moment(after: length, typed: text)
    }

    /// The moment that far from now, if `length` is hours, minutes and seconds. Errors quote `text`.
    package func moment(after length: ParsedLength, typed text: String) throws(DateError) -> Moment? {
        guard length.isClockTime else { return nil }
        guard let present else {
            throw DateError(.unreadable, "\(text.quoted) counts from a time of day, which is not known; give a time")
        }

        let instant = Instant(present.now) + length.seconds
        let time = present.zone.wallTime(at: instant)
        guard Day.supported.contains(time.day) else { throw .outOfRange(text) }

        // The offset tells apart the two times that the clocks show alike.
        return Moment(day: time.day, secondOfDay: time.secondOfDay, secondsFromUTC: present.zone.offset(at: instant))
    }

    // MARK: Distances

    /// Reads `in 2 weeks`, `an hour ago` or `+2h`. A distance into the past is negative.
    private static func distance(_ words: [String]) -> ParsedLength? {
        guard let first = words.first else { return nil }
        if first == "in" {
            return length(of: words.dropFirst())
        }
        if words.last == "ago" {
            return length(of: words.dropLast())?.negated
        }

        let unsigned = [String(first.dropFirst())] + words.dropFirst()
        guard first.hasPrefix("+") || first.hasPrefix("-"), var length = length(of: unsigned[...]) else { return nil }

        // After a sign, a lone `m` is months, and has to be written as one word.
        if unsigned.joined().drop(while: \.isNumber) == "m" {
            guard words.count == 1 else { return nil }
            length = ParsedLength(length.seconds / .minute, .month)
        }
        return first.hasPrefix("-") ? length.negated : length
    }

    private static func length(of words: ArraySlice<String>) -> ParsedLength? {
        guard let first = words.first else { return nil }
        let number = first == "a" || first == "an" ? "1" : first
        return ParsedLength(units: number + words.dropFirst().joined())
    }
}
