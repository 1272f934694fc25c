import CalSupport
import Foundation
import Synchronization

/// Foundation's date formatters for one locale. Making one is slow, so each is made at its first use, and kept.
final class Formatters: Hashable, Sendable {
    enum Format: Hashable {
        /// Fields that the locale puts in its own order.
        case template(String)
        case pattern(String)
    }

    private struct Key: Hashable {
        let format: Format
        let system: CalendarSystem
    }

    /// For the names that the POSIX locale lacks: those of other calendar systems.
    static let english = Formatters(localeIdentifier: "en_US")

    private let localeIdentifier: String
    private let formatters = Mutex<[Key: DateFormatter]>([:])
    private let clocks = Mutex<[Bool: ClockPattern]>([:])

    init(localeIdentifier: String) {
        self.localeIdentifier = String(localeIdentifier.prefix { $0 != "@" })
    }

    /// The names of morning and afternoon.
    var dayPeriods: [String] {
        [3, 15].map { text(.pattern("a"), Date(unixSeconds: $0 * .hour), in: .gregorian) }
    }

    func clock(has24Hours: Bool) -> ClockPattern {
        clocks.withLock { clocks in
            let clock = clocks[has24Hours] ?? makeClock(has24Hours: has24Hours)
            clocks[has24Hours] = clock
            return clock
        }
    }

    func text(_ format: Format, _ day: Day, in system: CalendarSystem = .gregorian) -> String {
        guard system == .gregorian, day.year <= 1582 else { return text(format, day.noonUTC, in: system) }

        // Foundation takes such a year for Julian. Every 400 years, dates fall on the same weekdays.
        let cycleCount = (2000 - day.year).ceilDivided(by: 400)
        let later = day + cycleCount * Gregorian.daysIn400Years
        return text(format, later.noonUTC, in: system).replacing(String(later.year), with: String(day.year))
    }

    func pattern(forTemplate template: String, in system: CalendarSystem = .gregorian) -> String {
        DateFormatter.dateFormat(fromTemplate: template, options: 0, locale: locale(for: system)) ?? template
    }

    private func text(_ format: Format, _ date: Date, in system: CalendarSystem) -> String {
        formatters.withLock { formatters in
            let key = Key(format: format, system: system)
            let formatter = formatters[key] ?? makeFormatter(format, system)
            formatters[key] = formatter
            return formatter.string(from: date)
        }
    }

    /// Its digits are Latin, to match the numbers of the days.
    private func locale(for system: CalendarSystem) -> Locale {
        Locale(identifier: "\(localeIdentifier)@calendar=\(system.rawValue);numbers=latn")
    }

    private func makeFormatter(_ format: Format, _ system: CalendarSystem) -> DateFormatter {
        let formatter = DateFormatter()
        formatter.locale = locale(for: system)
        formatter.calendar = system.calendar
        formatter.timeZone = .gmt

        switch format {
        case .pattern(let pattern): formatter.dateFormat = pattern
        case .template(let template): formatter.dateFormat = pattern(forTemplate: template, in: system)
        }
        return formatter
    }

    private func makeClock(has24Hours: Bool) -> ClockPattern {
        if has24Hours {
            return ClockPattern(pattern(forTemplate: "Hm"), periods: [])
        }
        return ClockPattern(pattern(forTemplate: "hm"), periods: dayPeriods)
    }

    static func == (first: Formatters, second: Formatters) -> Bool {
        first.localeIdentifier == second.localeIdentifier
    }

    func hash(into hasher: inout Hasher) {
        hasher.combine(localeIdentifier)
    }
}

/// How a locale writes a time of day. It is read once, since a listing writes thousands of times.
struct ClockPattern {
    private enum Part: Equatable {
        /// From 00 to 23. It always has two digits, so that times line up.
        case hour
        /// From 1 to 12.
        case hourOnDial
        /// From 0 to 11.
        case hourFromZero
        case minute
        case period
        case literal(Character)
    }

    /// The POSIX locale's clock of 12 hours.
    static let posix = ClockPattern("h:mm a", periods: ["AM", "PM"])

    private var parts: [Part]
    private var periods: [String]

    /// Reads a pattern such as `a h:mm`. `periods` are the names of morning and afternoon, if it has a place for them.
    init(_ pattern: String, periods: [String]) {
        self.periods = periods
        parts = Self.parts(of: pattern)

        // "9:30pm" is narrower than "9:30 PM", and can be typed back.
        let englishPeriods = ["am", "pm"]
        if periods.map({ $0.lowercased() }) == englishPeriods, parts.suffix(2) == [.literal(" "), .period] {
            self.periods = englishPeriods
            parts.remove(at: parts.count - 2)
        }
    }

    func text(for time: WallTime) -> String {
        parts.reduce(into: "") { text, part in
            switch part {
            case .hour: text += time.hour.padded(to: 2)
            case .hourOnDial: text += String((time.hour + 11) % 12 + 1)
            case .hourFromZero: text += String(time.hour % 12)
            case .minute: text += time.minute.padded(to: 2)
            case .period: text += periods.dropFirst(time.hour / 12).first ?? ""
            case .literal(let character): text.append(character)
            }
        }
    }

    private static func parts(of pattern: String) -> [Part] {
        var parts: [Part] = []
        var isQuoted = false
        for character in pattern {
            if character == "'" {
                isQuoted.toggle()
            } else if character.isWhitespace {
                parts.append(.literal(" "))
            } else if !isQuoted, let field = field(for: character) {
                if parts.last != field {
                    parts.append(field)
                }
            } else {
                parts.append(.literal(character))
            }
        }
        return parts
    }

    private static func field(for letter: Character) -> Part? {
        switch letter {
        case "H", "k": .hour
        case "h": .hourOnDial
        case "K": .hourFromZero
        case "m": .minute
        case "a", "b", "B": .period
        default: nil
        }
    }
}
