import CalDates
import CalEvents
import Testing

struct StaleOccurrenceTests {
    private let bench: EditingBench
    private let series: EventSeries
    private let second: Occurrence

    init() throws {
        bench = try EditingBench()
        var series = try bench.series("WEEKLY;COUNT=4", from: "09-02T09:00")
        series.main?.attendees = [Participant(address: "ann@example.org")]
        self.series = series
        second = try bench.occurrence(of: series, on: "09-09")
    }

    private func expectRefusals(of occurrence: Occurrence, in series: EventSeries?, saying words: String) throws {
        let series = try #require(series)
        for scope in EditScope.allCases {
            expectRefusal(.noSuchOccurrence, saying: words) {
                try bench.editor.edit(series, at: occurrence, scope: scope, EventChanges(summary: "Back"))
            }
            expectRefusal(.noSuchOccurrence, saying: words) {
                try bench.editor.delete(occurrence, from: series, scope: scope)
            }
        }
        expectRefusal(.noSuchOccurrence, saying: words) {
            try bench.editor.answer(series, at: occurrence, .accepted, as: "ann@example.org")
        }
    }

    @Test(arguments: [EditScope.this, .following])
    func aDeletedOccurrenceIsRefused(scope: EditScope) throws {
        try expectRefusals(of: second, in: bench.delete(series, on: "09-09", scope), saying: "look it up again")
    }

    @Test(arguments: [EditScope.this, .all])
    func anOccurrenceThatHasChangedIsRefused(scope: EditScope) throws {
        for changes in [EventChanges(start: try bench.at("09-09T11:00")), EventChanges(summary: "Renamed")] {
            try expectRefusals(of: second, in: bench.edit(series, on: "09-09", scope, changes), saying: "changed")
        }
    }

    @Test func anOutdatedOverrideIsRefused() throws {
        let moved = try bench.move(series, on: "09-09", .this, to: "09-10T09:00")
        let old = try bench.occurrence(of: moved, on: "09-10")

        try expectRefusals(of: old, in: bench.move(moved, on: "09-10", .this, to: "09-11T09:00"), saying: "changed")
        try expectRefusals(of: old, in: bench.delete(moved, on: "09-10", .this), saying: "deleted")
    }

    @Test func anOccurrenceOfAnotherSeriesIsRefused() throws {
        var twin = try #require(series.main)
        twin.uid = "twin"

        try expectRefusals(of: second, in: EventSeries(twin), saying: "another series")
        try expectRefusals(of: second, in: EventSeries(series.main, calendar: "copy"), saying: "another series")
    }

    @Test func theOccurrencesOfOneListingCanBeEditedInTurn() throws {
        var rest = series
        for occurrence in try bench.occurrences(of: series).prefix(3) {
            rest = try #require(try bench.editor.delete(occurrence, from: rest, scope: .this))
        }
        #expect(try bench.starts(of: rest) == "09-23T09:00")
    }
}
