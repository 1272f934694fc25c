import CalDates

extension DateWheels {
    /// What a picker chooses.
    public enum Mode: String, CaseIterable, Hashable, Codable, Sendable {
        case time, date, dateAndTime, countdown
    }

    /// What a wheel chooses.
    public enum Column: Hashable, Sendable {
        case year, month, day
        /// A whole day on one wheel: "Tue 2 Sep".
        case date
        case hour, minute
        /// AM or PM.
        case dayPeriod
    }

    static func columns(for mode: Mode, system: CalendarSystem, locale: CalendarLocale) -> [Column] {
        func ordered(_ columns: [Column], template: String) -> [Column] {
            guard let pattern = locale.pattern(forTemplate: template, in: system) else { return columns }
            // Text between apostrophes is literal, as the 'de' of Spanish dates is.
            let pieces = pattern.split(separator: "'", omittingEmptySubsequences: false)
            let fields = Array(pieces.enumerated().filter { $0.offset.isMultiple(of: 2) }.map(\.element).joined())
            func place(_ column: Column) -> Int { fields.firstIndex(where: column.letters.contains) ?? fields.count }
            return columns.sorted { place($0) < place($1) }
        }
        switch mode {
        case .countdown: return [.hour, .minute]
        case .date: return ordered([.month, .day, .year], template: "yMMMMd")
        case .time:
            return locale.uses24HourClock ? [.hour, .minute] : ordered([.hour, .minute, .dayPeriod], template: "hm")
        case .dateAndTime: return [.date] + columns(for: .time, system: system, locale: locale)
        }
    }
}

extension DateWheels.Column {
    /// What stands for the column in a date pattern.
    fileprivate var letters: String {
        switch self {
        case .year: "yUr"
        case .month: "ML"
        case .day, .date: "d"
        case .hour: "hHkK"
        case .minute: "m"
        case .dayPeriod: "abB"
        }
    }
}
