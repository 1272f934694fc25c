import CalDates
import Foundation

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
        let rowsByPart = Dictionary(grouping: rows) { Self.part(of: $0, in: agenda.zone) }

        self.day = day
        sections = Part.allCases.compactMap { part in
            rowsByPart[part].map { DaySection(title: titles(part), rows: $0) }
        }
    }

    private static func part(of row: DayRow, in zone: Zone) -> Part {
        switch zone.wallTime(at: row.occurrence.start).hour {
        case _ where row.fillsDay: .allDay
        case _ where row.dayNumber > 1: .morning
        case ..<12: .morning
        case ..<17: .afternoon
        default: .evening
        }
    }
}

/// One day's events in sections, as a table view asks for them.
///
/// ``DayDataSource`` is the usual one. Adopt the protocol to group a day in another way; adopt ``EventSource`` to
/// supply events of your own. An index that is out of range gives `nil` or 0, since a view may ask late.
public protocol DaySectionProvider {
    /// The day.
    var day: Day { get }
    /// The sections, from the top.
    var sections: [DaySection] { get }
}

extension DaySectionProvider {
    /// How many sections there are.
    public var numberOfSections: Int { sections.count }

    /// The title of a section.
    public func title(ofSection index: Int) -> String? { section(index)?.title }

    /// How many rows a section has.
    public func numberOfRows(inSection index: Int) -> Int { section(index)?.rows.count ?? 0 }

    /// The row at `[section, row]`.
    public func row(at indexPath: IndexPath) -> DayRow? {
        guard indexPath.count == 2, let rows = section(indexPath[0])?.rows else { return nil }
        guard rows.indices.contains(indexPath[1]) else { return nil }
        return rows[indexPath[1]]
    }

    /// The occurrence at `[section, row]`.
    public func occurrence(at indexPath: IndexPath) -> Occurrence? { row(at: indexPath)?.occurrence }

    private func section(_ index: Int) -> DaySection? {
        sections.indices.contains(index) ? sections[index] : nil
    }
}

/// Rows under a title.
public struct DaySection: Hashable, Sendable {
    /// The title.
    public var title: String
    /// The rows, from the top.
    public var rows: [DayRow]

    /// A section.
    public init(title: String, rows: [DayRow]) {
        self.title = title
        self.rows = rows
    }
}

/// An occurrence as it stands on one of its days.
public struct DayRow: Hashable, Sendable, Identifiable {
    /// Tells a row from all others, also from those of the same occurrence on other days.
    public struct ID: Hashable, Sendable {
        let occurrence: Occurrence.ID
        let dayNumber: Int
    }

    /// The occurrence.
    public let occurrence: Occurrence
    /// Which of the occurrence's days this is, from 1: the 2 of "day 2 of 3".
    public let dayNumber: Int

    /// The row of `occurrence` on `day`.
    public init(_ occurrence: Occurrence, on day: Day) {
        self.occurrence = occurrence
        dayNumber = day - occurrence.days.lowerBound + 1
    }

    /// The occurrence and the ``dayNumber``, so it stays when the occurrence moves to another day.
    public var id: ID { ID(occurrence: occurrence.id, dayNumber: dayNumber) }

    /// How many days the occurrence touches: the 3 of "day 2 of 3".
    public var dayCount: Int { occurrence.days.count }

    /// The title.
    public var summary: String { occurrence.summary }

    /// Whether the occurrence is all-day, or neither starts nor ends on this day.
    public var fillsDay: Bool { occurrence.isAllDay || (dayNumber > 1 && dayNumber < dayCount) }
}
