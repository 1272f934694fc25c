import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

/// An editor in Berlin, and short ways to write its series and read its results. Days and times are in 2014.
struct EditingBench {
    let zone: Zone
    let editor: SeriesEditor

    init(forces: Bool = false) throws {
        zone = try Fixtures.zone("Europe/Berlin")
        var editor = SeriesEditor(now: zone.date(at: WallTime(Day(2014, 8, 1))), zone: zone) { "new" }
        editor.forces = forces
        self.editor = editor
    }

    /// `09-02` is a date, and `09-02T09:00` a time in Berlin.
    func at(_ text: String) throws -> EventTime {
        if let day = Day("2014-" + text) {
            return .allDay(day)
        }
        return .zoned(try time("2014-" + text), zone)
    }

    /// A series whose rules are given without their `FREQ=`. A timed one lasts an hour.
    func series(_ rules: String..., from start: String) throws -> EventSeries {
        let parsed = try rules.map { try RecurrenceRule(parsing: "FREQ=" + $0) }
        var event = try editor.makeEvent("Meeting", start: at(start), EventChanges(rules: parsed))
        event.uid = "old"
        return EventSeries(event)
    }

    func occurrence(of series: EventSeries, on day: String) throws -> Occurrence {
        try series.occurrence(on: at(day).wallTime.day, in: zone)
    }

    /// The series after an edit that must not split it.
    func edit(_ series: EventSeries, on day: String, _ scope: EditScope, _ changes: EventChanges) throws -> EventSeries
    {
        let edited = try editor.edit(series, at: occurrence(of: series, on: day), scope: scope, changes)
        try #require(edited.count == 1)
        return edited[0]
    }

    /// The halves after an edit of the following occurrences.
    func split(_ series: EventSeries, on day: String, _ changes: EventChanges = EventChanges(summary: "Later")) throws
        -> (earlier: EventSeries, later: EventSeries)
    {
        let edited = try editor.edit(series, at: occurrence(of: series, on: day), scope: .following, changes)
        try #require(edited.count == 2)
        return (edited[0], edited[1])
    }

    func move(_ series: EventSeries, on day: String, _ scope: EditScope, to start: String) throws -> EventSeries {
        try edit(series, on: day, scope, EventChanges(start: at(start)))
    }

    func delete(_ series: EventSeries, on day: String, _ scope: EditScope) throws -> EventSeries? {
        try editor.delete(occurrence(of: series, on: day), from: series, scope: scope)
    }

    func occurrences(of series: EventSeries) throws -> [Occurrence] {
        try EventList(series: [series]).agenda(for: Day(2014, 1, 1)...Day(2014, 12, 31), in: zone).occurrences
    }

    /// The starts in 2014, as ``at(_:)`` reads them, with spaces between.
    func starts(of series: EventSeries?) throws -> String {
        try occurrences(of: #require(series)).map(start(of:)).joined(separator: " ")
    }

    func start(of occurrence: Occurrence) -> String {
        let start = zone.wallTime(at: occurrence.start)
        let day = String(start.day.description.dropFirst("2014-".count))
        guard !occurrence.isAllDay else { return day }
        return day + "T" + start.hourAndMinute
    }

    func minutes(of series: EventSeries) throws -> [Int] {
        try occurrences(of: series).map { $0.instants.count / .minute }
    }
}

func expectRefusal(
    _ kind: EventError.Kind, saying words: String, sourceLocation: SourceLocation = #_sourceLocation,
    _ action: () throws -> Any?
) {
    let error = #expect(throws: EventError.self, sourceLocation: sourceLocation) { _ = try action() }
    #expect(error?.kind == kind, sourceLocation: sourceLocation)
    #expect(error?.description.contains(words) == true, sourceLocation: sourceLocation)
}
