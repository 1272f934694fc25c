import CalKit
import CalSupport
import Foundation

/// What a shell offers that is not known when its script is written.
enum CompletedNames: String, CaseIterable, Sendable {
    case calendars, ids, todos, remotes, zones

    /// IDs are offered for the events of so many days from today.
    private static let dayCount = 31

    /// The command that prints them, for a script.
    var command: String { "cal-tool completions \(rawValue) 2>/dev/null" }

    /// A line for each name. An ID is followed by a tab and its title.
    func lines(in context: Context) throws -> [String] {
        switch self {
        case .calendars: return try context.source.calendars().map(\.name.printable)
        case .remotes: return try context.store.calendarsByRemote().keys.sorted().map(\.printable)
        case .zones: return TimeZone.knownTimeZoneIdentifiers
        case .todos:
            return try context.chosenToDos.openToDos(in: context.zone).map { "\($0.id)\t\($0.summary.printable)" }
        case .ids:
            let today = try context.today
            let agenda = try context.chosenEvents.agenda(for: today...today + Self.dayCount, in: context.zone)
            return try Set(agenda.occurrences.map { "\($0.seriesID)\t\($0.summary.printable)" }).sorted()
                + Self.todos.lines(in: context)
        }
    }
}
