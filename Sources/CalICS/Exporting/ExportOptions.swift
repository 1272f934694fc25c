import CalDates
import CalEvents

/// Which events to export. The default is all of them.
public struct ExportOptions: Hashable, Sendable {
    /// Only these calendars, unless it is empty.
    public var calendars: Set<String>
    /// Only the series with these IDs or `UID`s, unless it is empty.
    public var ids: [String]
    /// Only the series that have an occurrence on these days. Each is exported whole.
    public var days: ClosedRange<Day>?
    /// The zone in which ``days`` are meant.
    public var zone: Zone

    /// Options for an export.
    public init(calendars: Set<String> = [], ids: [String] = [], days: ClosedRange<Day>? = nil, zone: Zone = .utc) {
        (self.calendars, self.ids, self.days, self.zone) = (calendars, ids, days, zone)
    }

    /// The IDs of the chosen series, or `nil` if whole calendars are chosen.
    package func chosenIDs(in source: some EventSource) throws -> Set<String>? {
        let source: any EventSource = calendars.isEmpty ? source : source.restricted(toCalendars: calendars)
        var chosen = try ids.flatMap { name in
            let matches = try source.allSeries(identifiedBy: name)
            return matches.allSatisfy { $0.uid == matches[0].uid } ? matches : [try source.series(identifiedBy: name)]
        }
        if let days {
            chosen = try (ids.isEmpty ? source.series(touching: days) : chosen).filter { $0.occurs(on: days, in: zone) }
        }
        return ids.isEmpty && days == nil ? nil : Set(chosen.map(\.id))
    }
}

/// What an export wrote.
public struct ExportReport: Hashable, Codable, Sendable {
    /// How many different `UID`s were written.
    public var seriesCount: Int = 0
    /// The `UID`s of which two calendars held different copies. The newest version of each event was written.
    public var differingUIDs: [String] = []
}
