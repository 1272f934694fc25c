import CalDates

/// Several sources as one, such as a store and a file of holidays. Nothing is copied: each question goes to all.
///
/// The first source's IDs stay as they are, so put the one that you edit first. Those of the second end in `-2`, and so
/// on. An event that two sources hold therefore shows twice, under two IDs.
///
/// Calendars of one name count as one, with the events of all and the first colour that any of them has.
///
/// ```swift
/// let everything = CombinedSource([store, holidays])
/// let agenda = try everything.agenda(for: month.days, in: berlin)
/// ```
public struct CombinedSource: EventSource, ToDoSource {
    private let sources: [any Sendable]

    /// The events of `sources`, and the to-dos of those that are a ``ToDoSource`` too.
    ///
    /// - Parameters:
    ///   - sources: The sources. One that is itself combined counts as its parts.
    ///   - toDoSources: Further sources, for those that hold only to-dos. They are numbered after `sources`.
    public init(_ sources: [any EventSource], toDoSources: [any ToDoSource] = []) {
        let all = sources.map { $0 as any Sendable } + toDoSources.map { $0 as any Sendable }
        self.sources = all.flatMap { ($0 as? CombinedSource)?.sources ?? [$0] }
    }

    /// The calendars of all sources, by name.
    public func calendars() throws -> [CalendarInfo] {
        var merged: [CalendarInfo] = []
        var positions: [String: Int] = [:]

        for case let source as any EventSource in sources {
            for calendar in try source.calendars() {
                guard let position = positions[calendar.name] else {
                    positions[calendar.name] = merged.count
                    merged.append(calendar)
                    continue
                }
                merged[position].eventCount += calendar.eventCount
                merged[position].color = merged[position].color ?? calendar.color
            }
        }
        return merged.withDistinctColors().sorted { $0.name < $1.name }
    }

    /// The busy periods of all sources.
    public func busyPeriods(in zone: Zone) throws -> [BusyPeriod] {
        try sources.flatMap { try ($0 as? any EventSource)?.busyPeriods(in: zone) ?? [] }
    }

    /// The series that may have an occurrence on one of `days`.
    public func series(touching days: ClosedRange<Day>) throws -> [EventSeries] {
        try series { source, _ in try source.series(touching: days) }
    }

    /// The series that may have a reminder that fires on one of `days`.
    public func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries] {
        try series { source, _ in try source.series(remindingOn: days) }
    }

    /// The series that may match `query`.
    public func series(matching query: SearchQuery) throws -> [EventSeries] {
        try series { source, _ in try source.series(matching: query) }
    }

    /// The series whose `UID` may be `name`, or whose ID may start with it.
    public func series(named name: String) throws -> [EventSeries] {
        try series { source, suffix in try suffix.lookUp(name, id: \.id, in: source.series(named:)) }
    }

    /// The to-dos of all sources.
    public func toDos() throws -> [ToDo] {
        try toDos { source, _ in try source.toDos() }
    }

    /// The to-dos that may be open: with a `day`, those that may be due by its end.
    public func toDos(openUntil day: Day?) throws -> [ToDo] {
        try toDos { source, _ in try source.toDos(openUntil: day) }
    }

    /// The to-dos whose `UID` may be `name`, or whose ID may start with it.
    public func toDos(named name: String) throws -> [ToDo] {
        try toDos { source, suffix in try suffix.lookUp(name, id: \.id, in: source.toDos(named:)) }
    }

    private func series(_ find: (any EventSource, IDSuffix) throws -> [EventSeries]) throws -> [EventSeries] {
        try collect(id: \.id, find)
    }

    private func toDos(_ find: (any ToDoSource, IDSuffix) throws -> [ToDo]) throws -> [ToDo] {
        try collect(id: \.id, find)
    }

    /// Asks each source of that kind, and gives the IDs of its answers its suffix.
    private func collect<Source, Item>(id: WritableKeyPath<Item, String>, _ find: (Source, IDSuffix) throws -> [Item])
        rethrows -> [Item]
    {
        var found: [Item] = []
        for case (let position, let source as Source) in sources.enumerated() {
            let suffix = IDSuffix(position: position)
            for var item in try find(source, suffix) {
                item[keyPath: id] += suffix.text
                found.append(item)
            }
        }
        return found
    }
}

/// What tells one source's IDs from those of the others.
private struct IDSuffix {
    let position: Int

    var text: String {
        position > 0 ? "-\(position + 1)" : ""
    }

    /// The source knows nothing of the suffix, so it is also asked for what comes before that.
    func lookUp<Item>(_ name: String, id: (Item) -> String, in find: (String) throws -> [Item]) rethrows -> [Item] {
        let items = try find(name)
        guard let dash = name.lastIndex(of: "-"), text.hasPrefix(name[dash...]) else { return items }

        let known = Set(items.map(id))
        return try items + find(String(name[..<dash])).filter { !known.contains(id($0)) }
    }
}
