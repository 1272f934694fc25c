import CalSupport

extension EventSource {
    /// The one series that `name` stands for: its ID, the start of its ID, or its `UID`.
    ///
    /// - Throws: ``EventError`` if there is none, or more than one.
    public func series(identifiedBy name: String) throws -> EventSeries {
        let matches = try allSeries(identifiedBy: name)
        guard matches.count == 1 else {
            let examples = matches.prefix(5).map { "\($0.id) (\($0.summary.quoted) in \($0.calendar))" }
            throw EventError(
                .ambiguousEvent,
                "\(name.quoted) could be \(matches.count.counted("event")); use \(examples.listed("or"))")
        }
        return matches[0]
    }

    /// The series with the ID `name`, else every copy of the `UID`, else all whose IDs start so. Never none.
    package func allSeries(identifiedBy name: String) throws -> [EventSeries] {
        let unknown = EventError.noSuchEvent(name)
        guard !name.isEmpty else { throw unknown }

        let candidates = try series(named: name).sorted { $0.id < $1.id }
        let id = name.lowercased()
        let byID = candidates.filter { $0.id == id }
        let byUID = candidates.filter { $0.uid == name }
        let byStartOfID = candidates.filter { $0.id.hasPrefix(id) }

        guard let matches = [byID, byUID, byStartOfID].first(where: { !$0.isEmpty }) else { throw unknown }
        return matches
    }
}

extension EventError {
    package static func noSuchEvent(_ name: String) -> EventError {
        EventError(.noSuchEvent, "no event has the ID or UID \(name.quoted); listings and searches show IDs")
    }
}
