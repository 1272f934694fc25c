import CalDates
import Foundation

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
        guard indexPath.count == 2, let rows = section(indexPath[0])?.rows, rows.indices.contains(indexPath[1]) else {
            return nil
        }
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
        (self.title, self.rows) = (title, rows)
    }
}

/// An occurrence as it stands on one of its days.
public struct DayRow: Hashable, Sendable {
    /// The occurrence.
    public let occurrence: Occurrence
    /// Which of the occurrence's days this is, from 1: the 2 of "day 2 of 3".
    public let dayNumber: Int

    /// The row of `occurrence` on `day`.
    public init(_ occurrence: Occurrence, on day: Day) {
        (self.occurrence, dayNumber) = (occurrence, day - occurrence.days.lowerBound + 1)
    }

    /// How many days the occurrence touches: the 3 of "day 2 of 3".
    public var dayCount: Int { occurrence.days.count }

    /// The title.
    public var summary: String { occurrence.summary }

    /// Whether the occurrence is all-day, or neither starts nor ends on this day.
    public var fillsDay: Bool { occurrence.isAllDay || (dayNumber > 1 && dayNumber < dayCount) }
}
