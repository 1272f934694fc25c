import Synchronization

/// Writes dates in one locale: from the ``LocaleTable`` where that has them, and else through Foundation.
final class Formatters: Hashable, Sendable {
    enum Format: Hashable {
        /// Fields that the locale puts in its own order.
        case template(String)
        case pattern(String)
    }

    /// What is made when first needed, and kept.
    private struct Cache {
        var foundation: FoundationFormatters?
        var clockOf12Hours: ClockPattern?
        var clockOf24Hours: ClockPattern?
    }

    /// For the names that the POSIX locale lacks: those of other calendar systems.
    static let english: Formatters = Formatters(localeIdentifier: "en_US", entry: nil)

    private let localeIdentifier: String
    private let entry: LocaleTable.Entry?
    private let cache: Mutex<Cache> = Mutex(Cache())

    init(localeIdentifier: String, entry: LocaleTable.Entry?) {
        self.localeIdentifier = String(localeIdentifier.prefix { $0 != "@" })
        self.entry = entry
    }

    /// The names of morning and afternoon.
    var dayPeriods: [String] {
        entry?.names(ofField: "a") ?? foundation.dayPeriods
    }

    func clock(has24Hours: Bool) -> ClockPattern {
        if let known = cache.withLock({ has24Hours ? $0.clockOf24Hours : $0.clockOf12Hours }) {
            return known
        }

        if has24Hours {
            let clock = ClockPattern(pattern(forTemplate: "Hm", in: .gregorian), periods: [])
            cache.withLock { $0.clockOf24Hours = clock }
            return clock
        }
        let clock = ClockPattern(pattern(forTemplate: "hm", in: .gregorian), periods: dayPeriods)
        cache.withLock { $0.clockOf12Hours = clock }
        return clock
    }

    func text(_ format: Format, _ day: Day, in system: CalendarSystem) -> String {
        if system == .gregorian, let text = textFromTable(format, day) {
            return text
        }
        return foundation.text(format, day, in: system)
    }

    func pattern(forTemplate template: String, in system: CalendarSystem) -> String {
        if system == .gregorian, let pattern = entry?.pattern(forTemplate: template) {
            return pattern
        }
        return foundation.pattern(forTemplate: template, in: system)
    }

    private func textFromTable(_ format: Format, _ day: Day) -> String? {
        guard let entry else { return nil }

        switch format {
        case .pattern(let pattern):
            return entry.text(for: day, pattern: pattern)
        case .template(let template):
            return entry.pattern(forTemplate: template).flatMap { entry.text(for: day, pattern: $0) }
        }
    }

    private var foundation: FoundationFormatters {
        cache.withLock { cache in
            let formatters = cache.foundation ?? FoundationFormatters(localeIdentifier: localeIdentifier)
            cache.foundation = formatters
            return formatters
        }
    }

    static func == (first: Formatters, second: Formatters) -> Bool {
        first.localeIdentifier == second.localeIdentifier
    }

    func hash(into hasher: inout Hasher) {
        hasher.combine(localeIdentifier)
    }
}
