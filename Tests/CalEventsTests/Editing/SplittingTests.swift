import CalDates
import CalEvents
import TestSupport
import Testing

struct SplittingTests {
    private let bench: EditingBench

    init() throws {
        bench = try EditingBench()
    }

    @Test func theHalvesShareACountThatIncludesExcludedInstances() throws {
        var series = try bench.series("DAILY;COUNT=5", from: "09-01T09:00")
        series.main?.excludedDates = try ["09-02T09:00", "09-04T09:00"].map(bench.at)
        let halves = try bench.split(series, on: "09-03")

        #expect(halves.earlier.main?.rules.map(\.count) == [2])
        #expect(halves.later.main?.rules.map(\.count) == [3])
        #expect(try halves.earlier.main?.excludedDates == [bench.at("09-02T09:00")])
        #expect(try halves.later.main?.excludedDates == [bench.at("09-04T09:00")])
    }

    @Test(arguments: ["09-02T09:00": "20140902T215959Z", "09-02": "20140902"])
    func anEndlessSeriesEndsWithTheDayOfItsLastOccurrence(start: String, until: String) throws {
        let halves = try bench.split(bench.series("WEEKLY", from: start), on: "09-09")

        #expect(halves.earlier.main?.rules.map(\.description) == ["FREQ=WEEKLY;UNTIL=" + until])
        #expect(halves.later.main?.rules.map(\.description) == ["FREQ=WEEKLY"])
    }

    @Test func theLaterHalfIsASeriesOfItsOwnWithItsOverrides() throws {
        let daily = try bench.series("DAILY;COUNT=3", from: "09-01T09:00")
        let halves = try bench.split(bench.move(daily, on: "09-03", .this, to: "09-03T12:00"), on: "09-02")

        #expect(halves.earlier.events.map(\.summary) == ["Meeting"])
        #expect(halves.later.events.map(\.summary) == ["Later", "Later"])
        #expect(halves.later.events.map(\.uid) == ["new", "new"])
        #expect(halves.earlier.id == daily.id)
        #expect(halves.later.id != daily.id)
    }

    @Test func theFirstOccurrenceNeedsNoSplit() throws {
        let series = try bench.series("DAILY;COUNT=2", from: "09-01")
        let edited = try bench.edit(series, on: "09-01", .following, EventChanges(summary: "Later"))
        #expect(edited.events.map(\.summary) == ["Later"])
    }

    @Test func aChangeOfTheFutureStaysInForceInTheLaterHalf() throws {
        let daily = try bench.series("DAILY;COUNT=4", from: "09-01T09:00")
        var series = try bench.move(daily, on: "09-02", .this, to: "09-02T11:00")
        series.overrides[0].recurrenceID?.includesFuture = true
        let halves = try bench.split(series, on: "09-03")

        #expect(try bench.starts(of: halves.earlier) == "09-01T09:00 09-02T11:00")
        #expect(try bench.starts(of: halves.later) == "09-03T11:00 09-04T11:00")
    }

    @Test(arguments: 0..<30)
    func splittingAnywhereLosesAndRepeatsNothing(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let series = try randomSeries(&random)
        let whole = try bench.occurrences(of: series)
        let starts = whole.map(\.start)

        for index in whole.indices.dropFirst() {
            let halves = try bench.editor.edit(series, at: whole[index], scope: .following, EventChanges())
            let halfStarts = try halves.map { try bench.occurrences(of: $0).map(\.start) }
            #expect(halfStarts == [Array(starts[..<index]), Array(starts[index...])], "at \(starts[index])")
        }
    }

    private func randomSeries(_ random: inout SeededGenerator) throws -> EventSeries {
        let rules = [
            "DAILY;INTERVAL=3;COUNT=6", "WEEKLY;INTERVAL=2;BYDAY=MO,FR;UNTIL=20141115", "MONTHLY;BYDAY=-1SU;COUNT=3",
            "MONTHLY;RSCALE=GREGORIAN;BYMONTHDAY=31;SKIP=BACKWARD;COUNT=4",
        ]
        let clock = random.pick(["", "T09:00"])
        let start = "10-0\(random.int(2...9))" + clock

        var series = try bench.series(random.pick(rules), from: start)
        if random.oneIn(3) {
            series = try bench.series(random.pick(rules), random.pick(rules), from: start)
        }
        if random.oneIn(2) {
            series.main?.extraDates = try ["09-20", "12-30"].map { .init(try bench.at($0 + clock)) }
        }
        if random.oneIn(2) {
            let excluded = random.pick(try bench.occurrences(of: series))
            series.main?.excludedDates = [excluded.originalStart]
        }
        return series
    }
}
