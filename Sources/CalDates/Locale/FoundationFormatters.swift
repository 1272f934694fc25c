import CalSupport
import Foundation
import Synchronization

/// Foundation's date formatters of one locale, made when first needed and kept, since making one is slow.
final class FoundationFormatters: Sendable {
    private struct Key: Hashable {
        let format: Formatters.Format
        let system: CalendarSystem
    }

    private let localeIdentifier: String
    private let cache: Mutex<[Key: DateFormatter]> = Mutex([:])

    init(localeIdentifier: String) {
        self.localeIdentifier = localeIdentifier
    }

    /// The names of morning and afternoon.
    var dayPeriods: [String] {
        [3, 15].map { text(.pattern("a"), Date(unixSeconds: $0 * .hour), in: .gregorian) }
    }

    func text(_ format: Formatters.Format, _ day: Day, in system: CalendarSystem) -> String {
        guard system == .gregorian, day.year <= 1582 else { return text(format, day.noonUTC, in: system) }

        // Foundation takes such a year for Julian. Every 400 years, dates fall on the same weekdays.
        let cycleCount = (2000 - day.year).ceilDivided(by: 400)
        let standIn = (day + cycleCount * Gregorian.daysIn400Years).noonUTC
        let standInYear = text(.pattern("y"), standIn, in: system)
        return text(format, standIn, in: system).replacingOccurrences(of: standInYear, with: String(day.year))
    }

    func pattern(forTemplate template: String, in system: CalendarSystem) -> String {
        withFormatter(.template(template), system) { $0.dateFormat }
    }

    private func text(_ format: Formatters.Format, _ date: Date, in system: CalendarSystem) -> String {
        withFormatter(format, system) { $0.string(from: date) }
    }

    private func withFormatter(_ format: Formatters.Format, _ system: CalendarSystem, use: (DateFormatter) -> String)
        -> String
    {
        cache.withLock { cache in
            let key = Key(format: format, system: system)
            let formatter = cache[key] ?? makeFormatter(format, system)
            cache[key] = formatter
            return use(formatter)
        }
    }

    private func makeFormatter(_ format: Formatters.Format, _ system: CalendarSystem) -> DateFormatter {
        // Latin digits, to match the numbers of the days.
        let locale = Locale(identifier: "\(localeIdentifier)@calendar=\(system.rawValue);numbers=latn")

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
}
