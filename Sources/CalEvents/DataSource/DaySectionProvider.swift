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
        guard indexPath.count == 2, let rows = section(indexPath[0])?.rows else { return nil }
        guard rows.indices.contains(indexPath[1]) else { return nil }
        return rows[indexPath[1]]
    }

    /// The occurrence at `[section, row]`.
    public func occurrence(at indexPath: IndexPath) -> Occurrence? { row(at: indexPath)?.occurrence }

    private func section(_ index: Int) -> DaySection? {
        guard sections.indices.contains(index) else { return nil }
        return sections[index]
    }
}
