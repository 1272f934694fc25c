import Foundation
import Synchronization

/// The date formatters of one locale, made when first needed and kept, since making one is slow.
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
    static let english: Formatters = Formatters(localeIdentifier: "en_US")

    private let localeIdentifier: String
    private let cache: Mutex<[Key: DateFormatter]> = Mutex([:])
    private let periods: Mutex<[String]> = Mutex([])
    /// By whether they have 24 hours.
    private let clocks: Mutex<[Bool: ClockPattern]> = Mutex([:])

    init(localeIdentifier: String) {
        self.localeIdentifier = String(localeIdentifier.prefix { $0 != "@" })
    }

    /// The names of morning and afternoon.
    var dayPeriods: [String] {
        periods.withLock { names in
            if names.isEmpty {
                names = [3, 15].map { text(.pattern("a"), Date(unixSeconds: $0 * .hour), in: .gregorian) }
            }
            return names
        }
    }

    func clock(has24Hours: Bool) -> ClockPattern {
        clocks.withLock { clocks in
            let clock = clocks[has24Hours] ?? makeClock(has24Hours: has24Hours)
            clocks[has24Hours] = clock
            return clock
        }
    }

    /// Formats `date` as UTC. `trueYear` replaces the year of a date that stands in for an earlier one.
    func text(_ format: Format, _ date: Date, in system: CalendarSystem, trueYear: Int? = nil) -> String {
        let text = withFormatter(format, system) { $0.string(from: date) }
        guard let trueYear, trueYear != Day(date, in: .utc).year else { return text }

        let standInYear = withFormatter(.pattern("y"), system) { $0.string(from: date) }
        return text.replacingOccurrences(of: standInYear, with: String(trueYear))
    }

    func pattern(forTemplate template: String, in system: CalendarSystem) -> String {
        withFormatter(.template(template), system) { $0.dateFormat }
    }

    private func withFormatter(_ format: Format, _ system: CalendarSystem, use: (DateFormatter) -> String) -> String {
        cache.withLock { cache in
            let key = Key(format: format, system: system)
            let formatter = cache[key] ?? makeFormatter(format, system)
            cache[key] = formatter
            return use(formatter)
        }
    }

    /// Latin digits, to match the numbers of the days.
    private func locale(in system: CalendarSystem) -> Locale {
        Locale(identifier: "\(localeIdentifier)@calendar=\(system.rawValue);numbers=latn")
    }

    /// Only the pattern is asked for, which spares making a formatter.
    private func makeClock(has24Hours: Bool) -> ClockPattern {
        func pattern(_ template: String) -> String? {
            DateFormatter.dateFormat(fromTemplate: template, options: 0, locale: locale(in: .gregorian))
        }

        guard has24Hours else { return ClockPattern(pattern("hm") ?? "h:mm a", periods: dayPeriods) }
        return ClockPattern(pattern("Hm") ?? "HH:mm", periods: [])
    }

    private func makeFormatter(_ format: Format, _ system: CalendarSystem) -> DateFormatter {
        let locale = locale(in: system)

        let formatter = DateFormatter()
        formatter.locale = locale
        formatter.calendar = FoundationMonths(system).calendar
        formatter.timeZone = .gmt

        switch format {
        case .pattern(let pattern):
            formatter.dateFormat = pattern
        case .template(let template):
            let pattern = DateFormatter.dateFormat(fromTemplate: template, options: 0, locale: locale)
            formatter.dateFormat = pattern ?? template
        }
        return formatter
    }

    static func == (first: Formatters, second: Formatters) -> Bool {
        first.localeIdentifier == second.localeIdentifier
    }

    func hash(into hasher: inout Hasher) {
        hasher.combine(localeIdentifier)
    }
}
