import CalEvents
import Testing

struct StatusTests {
    private let bench: EditingBench

    init() throws {
        bench = try EditingBench()
    }

    @Test(arguments: [EditScope.all, .following])
    func aNewStatusLeavesACancelledOccurrenceCancelled(scope: EditScope) throws {
        let weekly = try bench.series("WEEKLY;COUNT=4", from: "09-01T09:00")
        let series = try bench.edit(weekly, on: "09-15", .this, setting(.cancelled))
        let second = try bench.occurrence(of: series, on: "09-08")

        let edited = try #require(try bench.editor.edit(series, at: second, scope: scope, setting(.confirmed)).last)

        #expect(edited.main?.status == .confirmed)
        #expect(edited.overrides.map(\.status) == [.cancelled])
    }

    @Test func aCancelledSeriesComesBackWhole() throws {
        let weekly = try bench.series("WEEKLY;COUNT=4", from: "09-01T09:00")
        let series = try bench.edit(weekly, on: "09-15", .this, EventChanges(summary: "Other"))
        let cancelled = try bench.edit(series, on: "09-01", .all, setting(.cancelled))

        let edited = try bench.editor.edit(cancelled, at: nil, scope: .all, setting(.confirmed))

        #expect(edited.flatMap(\.overrides).map(\.status) == [.confirmed])
    }

    private func setting(_ status: Event.Status) -> EventChanges {
        var changes = EventChanges()
        changes.status = status
        return changes
    }
}
