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

    /// The indices of the wheels from left to right: mirrored if the locale's `isRightToLeft` is set.
    ///
    /// Hours stay to the left of minutes, as they are written in those languages too.
    public var displayOrder: [Int] {
        guard locale.isRightToLeft else { return Array(columns.indices) }

        var order = Array(columns.indices.reversed())
        let hour = order.firstIndex { columns[$0] == .hour }
        let minute = order.firstIndex { columns[$0] == .minute }
        if let hour, let minute, minute < hour {
            order.swapAt(hour, minute)
        }
        return order
    }

    static func columns(for mode: Mode, system: CalendarSystem, locale: CalendarLocale) -> [Column] {
        switch mode {
        case .countdown:
            return [.hour, .minute]
        case .date:
            let pattern = locale.pattern(forTemplate: "yMMMMd", in: system)
            return ordered([.month, .day, .year], asIn: pattern)
        case .time where locale.uses24HourClock:
            return [.hour, .minute]
        case .time:
            let pattern = locale.pattern(forTemplate: "hm", in: system)
            return ordered([.hour, .minute, .dayPeriod], asIn: pattern)
        case .dateAndTime:
            return [.date] + columns(for: .time, system: system, locale: locale)
        }
    }

    /// The columns in the order of a date pattern's fields. Those that it lacks come last.
    private static func ordered(_ columns: [Column], asIn pattern: String?) -> [Column] {
        guard let pattern else { return columns }
        let fields = fieldLetters(of: pattern)

        func place(of column: Column) -> Int {
            fields.firstIndex(where: column.letters.contains) ?? fields.count
        }
        return columns.sorted { place(of: $0) < place(of: $1) }
    }

    /// A pattern without the literal text between apostrophes, such as the 'de' of Spanish dates.
    private static func fieldLetters(of pattern: String) -> [Character] {
        var letters: [Character] = []
        var isLiteral = false
        for character in pattern {
            if character == "'" {
                isLiteral.toggle()
            } else if !isLiteral {
                letters.append(character)
            }
        }
        return letters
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
