import CalDates

/// One day's occurrences under "All day", "Morning", "Afternoon" and "Evening". Empty sections are left out.
///
/// ```swift
/// let today = try DayDataSource(events, day: Day(2014, 9, 2), in: berlin)
/// for section in today.sections { print(section.title, section.rows.map(\.summary)) }
/// ```
public struct DayDataSource: DaySectionProvider, Hashable, Sendable {
    /// The parts of a day, in their order.
    public enum Part: CaseIterable, Hashable, Codable, Sendable {
        /// What fills the day.
        case allDay
        /// What starts before 12:00, or goes on from the day before.
        case morning
        /// What starts before 17:00.
        case afternoon
        /// What starts later.
        case evening

        /// The title in English.
        public var title: String {
            switch self {
            case .allDay: "All day"
            case .morning: "Morning"
            case .afternoon: "Afternoon"
            case .evening: "Evening"
            }
        }
    }

    /// The day.
    public let day: Day
    /// The sections, from the top.
    public let sections: [DaySection]

    /// Asks `source` for one day.
    public init(_ source: some EventSource, day: Day, in zone: Zone, titles: (Part) -> String = \.title) throws {
        self.init(try source.agenda(for: day...day, in: zone), day: day, titles: titles)
    }

    /// Takes one day out of an agenda, so that moving about in a month needs no new query.
    public init(_ agenda: Agenda, day: Day, titles: (Part) -> String = \.title) {
        let rows = agenda.occurrences(on: day).map { DayRow($0, on: day) }
        let parts = rows.map { Self.part(of: $0, in: agenda.zone) }

        self.day = day
        sections = Part.allCases.compactMap { part in
            let rowsOfPart = rows.indices.filter { parts[$0] == part }.map { rows[$0] }
            guard !rowsOfPart.isEmpty else { return nil }
            return DaySection(title: titles(part), rows: rowsOfPart)
        }
    }

    private static func part(of row: DayRow, in zone: Zone) -> Part {
        guard !row.fillsDay else { return .allDay }
        let goesOnFromDayBefore = row.dayNumber > 1
        guard !goesOnFromDayBefore else { return .morning }

        switch zone.wallTime(at: row.occurrence.start).hour {
        case ..<12: return .morning
        case ..<17: return .afternoon
        default: return .evening
        }
    }
}
