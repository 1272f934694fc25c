import CalDates
import CalEvents

/// Which events to export. The default is all of them.
public struct ExportOptions: Hashable, Sendable {
    /// Only these calendars, unless it is empty.
    public var calendars: Set<String>
    /// Only the series and to-dos with these IDs or `UID`s, unless it is empty.
    public var ids: [String]
    /// Only the series that have an occurrence on these days. Each is exported whole.
    public var days: ClosedRange<Day>?
    /// The zone in which ``days`` are meant.
    public var zone: Zone

    /// Options for an export.
    public init(calendars: Set<String> = [], ids: [String] = [], days: ClosedRange<Day>? = nil, zone: Zone = .utc) {
        self.calendars = calendars
        self.ids = ids
        self.days = days
        self.zone = zone
    }

    /// The IDs of the chosen series, or `nil` if whole calendars are chosen.
    package func chosenIDs(in allEvents: some EventSource & ToDoSource) throws -> Set<String>? {
        guard !ids.isEmpty || days != nil else { return nil }

        var source: any EventSource = allEvents
        var toDoSource: any ToDoSource = allEvents
        if !calendars.isEmpty {
            source = allEvents.restricted(toCalendars: calendars)
            toDoSource = allEvents.restrictingToDos(toCalendars: calendars)
        }

        var chosen: [EventSeries] = []
        var chosenToDos: [ToDo] = []
        for name in ids {
            do {
                chosen += try Self.copies(named: name, in: source)
            } catch let error as EventError where error.kind == .noSuchEvent {
                let toDos = try Self.copies(ofToDoNamed: name, in: toDoSource)
                guard !toDos.isEmpty else { throw error }
                chosenToDos += toDos
            }
        }

        if let days {
            if ids.isEmpty {
                chosen = try source.series(touching: days)
            }
            chosen.removeAll { !$0.occurs(on: days, in: zone) }
            chosenToDos.removeAll { $0.dueDay(in: zone).map(days.contains) != true }
        }
        return Set(chosen.map(\.id) + chosenToDos.map(\.id))
    }

    private static func copies(ofToDoNamed name: String, in source: any ToDoSource) throws -> [ToDo] {
        let matches = try source.toDos(named: name).all(identifiedBy: name)
        let shareOneUID = matches.allSatisfy { $0.uid == matches[0].uid }
        guard shareOneUID else { return [try matches.one(identifiedBy: name)] }
        return matches
    }

    /// A `UID` names its copies in all calendars. Any other name must stand for one series.
    private static func copies(named name: String, in source: any EventSource) throws -> [EventSeries] {
        let matches = try source.allSeries(identifiedBy: name)
        let shareOneUID = matches.allSatisfy { $0.uid == matches[0].uid }
        guard shareOneUID else { return [try source.series(identifiedBy: name)] }
        return matches
    }
}

/// What an export wrote.
public struct ExportReport: Hashable, Codable, Sendable {
    /// How many different `UID`s were written.
    public var seriesCount: Int = 0
    /// The `UID`s of which two calendars held different copies. The newest version of each event was written.
    public var differingUIDs: [String] = []
}
