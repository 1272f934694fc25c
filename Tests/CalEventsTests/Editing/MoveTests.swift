import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

/// What a move keeps: every occurrence, and the named one where it was asked to be.
struct MoveTests {
    /// These can follow every move.
    private static let regularRules: [String] = [
        "DAILY", "DAILY;INTERVAL=3", "WEEKLY;BYDAY=MO,FR", "WEEKLY;INTERVAL=2;BYDAY=SA,SU", "MONTHLY",
        "MONTHLY;INTERVAL=2", "MONTHLY;BYMONTHDAY=1", "MONTHLY;BYMONTHDAY=-1", "MONTHLY;BYDAY=1MO", "MONTHLY;BYDAY=4TU",
        "MONTHLY;BYDAY=-1FR", "YEARLY", "YEARLY;BYMONTH=3;BYMONTHDAY=1", "YEARLY;BYMONTH=11;BYDAY=4TH",
    ]
    /// These have gaps, which another day may not share.
    private static let irregularRules: [String] = [
        "DAILY;BYMONTH=3,4", "MONTHLY;BYMONTHDAY=29", "MONTHLY;BYMONTHDAY=30", "MONTHLY;BYMONTHDAY=31",
        "MONTHLY;BYDAY=5WE", "YEARLY;BYMONTH=2;BYMONTHDAY=29", "YEARLY;RSCALE=HEBREW",
    ]

    private let bench: EditingBench

    init() throws {
        bench = try EditingBench(forces: true)
    }

    @Test(arguments: ["UNTIL=20141231", "COUNT=12"], [("04-01", "03-31"), ("03-01", "02-28"), ("05-01", "04-30")])
    func theFirstOfTheMonthMovesBackToTheLastDay(limit: String, move: (from: String, to: String)) throws {
        let rent = try bench.series("MONTHLY;" + limit, from: "01-01")
        let moved = try bench.move(rent, on: move.from, .all, to: move.to)

        let days = moved.occurrences(in: bench.zone).map(\.days.lowerBound)
        #expect(days == (1...12).map { Day(2014, $0, 1) - 1 })
    }

    @Test(arguments: [
        ("01-15", "01-29", "01-29 02-28 03-29 04-29"), ("01-15", "01-30", "01-30 02-28 03-30 04-30"),
        ("01-15", "01-31", "01-31 02-28 03-31 04-30"), ("01-31", "01-15", "01-15 03-15 05-15 07-15"),
        ("01-31", "02-01", "02-01 04-01 06-01 08-01"),
    ])
    func shortMonthsNeitherLoseNorGainAnOccurrence(start: String, target: String, expected: String) throws {
        let moved = try bench.move(bench.series("MONTHLY;COUNT=4", from: start), on: start, .all, to: target)
        #expect(try bench.starts(of: moved) == expected)
    }

    @Test func theFirstOfMarchMovesBackToTheEndOfEveryFebruary() throws {
        let series = try bench.series("YEARLY", from: "03-01")
        let leap = try series.occurrence(on: Day(2016, 3, 1), in: bench.zone)
        let moved = try bench.editor.edit(series, at: leap, scope: .all, EventChanges(start: .allDay(Day(2016, 2, 29))))

        let days = moved[0].occurrences(in: bench.zone).prefix(3).map(\.days.lowerBound)
        #expect(days == [Day(2014, 2, 28), Day(2015, 2, 28), Day(2016, 2, 29)])
    }

    @Test(arguments: [("MONTHLY", "01-29"), ("MONTHLY;BYDAY=5WE", "01-29"), ("DAILY;BYMONTH=1", "01-29")])
    func aMoveThatNoRuleCanExpressIsRefused(rule: String, start: String) {
        expectRefusal(.outOfScope, saying: "give a new rule") {
            try bench.move(bench.series(rule, from: start), on: start, .all, to: "01-20")
        }
    }

    @Test func anOverrideEndsUpWhereItWasAskedToBe() throws {
        let series = try bench.move(bench.series("MONTHLY;COUNT=3", from: "03-02"), on: "04-02", .this, to: "04-01")
        #expect(try bench.starts(of: bench.move(series, on: "04-01", .all, to: "04-03")) == "03-04 04-03 05-04")
    }

    @Test func anOccurrenceCanMoveIntoTheSecondOfTwoEqualHours() throws {
        let series = try bench.series("DAILY;COUNT=2", from: "10-25T09:00")
        let target = EventTime.utc(try time("2014-10-26T01:30"))
        let moved = try bench.edit(series, on: "10-26", .all, EventChanges(start: target))

        #expect(try bench.starts(of: moved) == "10-25T02:30 10-26T02:30")
        #expect(try bench.occurrences(of: moved).last?.start == target.date(for: .utc))
    }

    @Test func aNewRuleFallsInStepWithTheNamedOccurrence() throws {
        let series = try bench.series("WEEKLY", from: "09-02")
        let changes = EventChanges(start: try bench.at("09-10"), rules: [RecurrenceRule(.monthly, count: 2)])
        #expect(try bench.starts(of: bench.edit(series, on: "09-09", .all, changes)) == "09-10 10-10")
    }

    @Test func aMoveWithALimitIsOneRevision() throws {
        let typed = try TypedChanges(
            times: TypedTimes(parsingStart: "2014-09-03", with: DateParser(today: Day(2014, 8, 1))),
            repetition: TypedRepetition(parsing: nil, limit: .count(2)))
        let result = try bench.editor.edit(bench.series("WEEKLY", from: "09-02"), at: nil, scope: .all, typed: typed)
        #expect(result.series.map(\.main?.sequence) == [1])
    }

    @Test(arguments: [
        (EditScope.all, "09-02", "09-02T10:00"), (.this, "09-02", "09-02T10:00"), (.this, "09-09", "09-02T08:00"),
        (.following, "09-09", "09-02T08:00"),
    ])
    func aFixedAlarmMovesWithItsOccurrence(scope: EditScope, day: String, expected: String) throws {
        var series = try bench.series("WEEKLY;COUNT=3", from: "09-02T09:00")
        series.main?.alarms = [Alarm(.at(try bench.at("09-02T08:00").date(for: bench.zone)))]

        let changes = EventChanges(start: try bench.at(day + "T11:00"))
        let edited = try bench.editor.edit(series, at: bench.occurrence(of: series, on: day), scope: scope, changes)
        let reminders = try EventList(series: edited).reminders(on: Month(2014, 9).days, in: bench.zone)
        #expect(try reminders.map(\.date) == [bench.at(expected).date(for: bench.zone)])
    }

    @Test(arguments: regularRules + irregularRules, 0..<6)
    func aRandomMoveKeepsEveryOccurrenceOrIsRefused(rule: String, round: Int) throws {
        let seed = 100 * rule.utf8.reduce(0) { $0 + Int($1) } + round
        var random = SeededGenerator(seed: seed)
        let series = try randomSeries(rule, &random)
        let before = firstOccurrences(of: [series])
        let named = random.pick(Array(before.prefix(8)))

        let shift = random.int(-35...35) * .day + random.int(-3...3) * .hour
        let target = named.event.start.replacing(bench.zone.wallTime(at: named.start).adding(seconds: shift))
        // A later half cannot move back past the earlier, and takes along what was moved past the split.
        let isInOrder = before.map(\.start) == before.map(\.start).sorted()
        let scope = shift >= 0 && isInOrder ? random.pick([EditScope.all, .following]) : .all
        do {
            let moved = try bench.editor.edit(series, at: named, scope: scope, EventChanges(start: target))
            expect(moved, toKeep: before, with: named, at: target)
        } catch {
            #expect(Self.irregularRules.contains(rule), "\(named.start) to \(target.wallTime)")
            #expect(error.description.contains("give a new rule"))
        }
    }

    private func expect(
        _ moved: [EventSeries], toKeep before: [Occurrence], with named: Occurrence, at target: EventTime
    ) {
        let after = firstOccurrences(of: moved)
        #expect(after.map(\.summary) == before.map(\.summary))

        let successor = zip(before, after).first { $0.0 == named }?.1
        #expect(successor?.start == target.date(for: bench.zone))

        // A pattern may stray from the exact shift, but never as far as a lost or gained month would.
        let shift = target.date(for: bench.zone).timeIntervalSince(named.start)
        for (old, new) in zip(before, after) where new.start != old.start {
            #expect(abs(new.start.timeIntervalSince(old.start) - shift) < 35 * 86_400)
        }
    }

    /// In the order of the instances, which a move keeps.
    private func firstOccurrences(of halves: [EventSeries]) -> [Occurrence] {
        let all = halves.flatMap { series in
            series.occurrences(in: bench.zone).prefix(40).sorted {
                $0.originalStart.wallTime < $1.originalStart.wallTime
            }
        }
        return Array(all.prefix(30))
    }

    /// A series with one occurrence deleted, and another moved and renamed.
    private func randomSeries(_ rule: String, _ random: inout SeededGenerator) throws -> EventSeries {
        let start = "0\(random.int(1...9))-\(random.int(10...28))" + random.pick(["", "T09:00", "T23:00"])
        var series = try bench.series(rule, from: start)

        let count = random.int(5...20)
        let last = firstOccurrences(of: [series])[count - 1].originalStart
        switch random.int(0...4) {
        case 0: break
        case 1, 2: series.main?.rules[0].count = count
        default: series.main?.rules[0].until = .allDay(last.wallTime.day)
        }

        let deleted = firstOccurrences(of: [series])[random.int(0...4)]
        series = try #require(try bench.editor.delete(deleted, from: series, scope: .this))

        let own = firstOccurrences(of: [series])[random.int(0...3)]
        let ownStart = own.originalStart.replacing(
            own.originalStart.wallTime.adding(seconds: random.int(-2...2) * .day))
        return try bench.editor.edit(series, at: own, scope: .this, EventChanges(summary: "Own", start: ownStart))[0]
    }
}
