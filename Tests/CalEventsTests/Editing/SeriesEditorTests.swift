import CalDates
import CalEvents
import Foundation
import Testing

struct SeriesEditorTests {
    private let bench: EditingBench
    private let weekly: EventSeries

    init() throws {
        bench = try EditingBench()
        weekly = try bench.series("WEEKLY;COUNT=3", from: "09-02T09:00")
    }

    // MARK: New events

    @Test func aNewEventLastsAnHourOrADay() throws {
        let timed = try bench.editor.makeEvent("Call", start: bench.at("09-02T09:00"))
        let allDay = try bench.editor.makeEvent("Trip", start: bench.at("09-02"))

        #expect(try timed.end == .time(bench.at("09-02T10:00")))
        #expect(try allDay.end == .time(bench.at("09-03")))
        #expect([timed.created, timed.lastModified, timed.stamp].allSatisfy { $0 == bench.editor.now })
    }

    @Test func theLastDayOfAZonedSeriesIsWrittenInUTC() throws {
        let series = try bench.series("DAILY;UNTIL=20140904", from: "09-02T09:00")
        #expect(series.main?.rules.map(\.description) == ["FREQ=DAILY;UNTIL=20140904T215959Z"])
    }

    @Test func impossibleEventsAreRefused() {
        func make(_ start: String, end: EventEnd) throws -> Event {
            try bench.editor.makeEvent("", start: bench.at(start), EventChanges(end: end))
        }

        expectRefusal(.endBeforeStart, saying: "later end") {
            try make("09-02T09:00", end: .time(bench.at("09-02T08:59")))
        }
        expectRefusal(.endBeforeStart, saying: "later end") { try make("09-02", end: .time(bench.at("09-02"))) }
        expectRefusal(.invalidEdit, saying: "whole days") { try make("09-02", end: .duration(.init(hours: 30))) }
        expectRefusal(.invalidEdit, saying: "9999") { try make("09-02", end: .duration(.init(days: 3_000_000))) }
        expectRefusal(.invalidEdit, saying: "within a day") { try bench.series("HOURLY", from: "09-02") }
        expectRefusal(.endBeforeStart, saying: "last day") { try bench.series("DAILY;UNTIL=20140901", from: "09-02") }
    }

    // MARK: One occurrence

    @Test func oneOccurrenceMovesAloneAndLeavesTheMainEventAsItIs() throws {
        let edited = try bench.move(weekly, on: "09-09", .this, to: "09-10T14:00")

        #expect(try bench.starts(of: edited) == "09-02T09:00 09-10T14:00 09-16T09:00")
        #expect(try bench.minutes(of: edited) == [60, 60, 60])
        #expect(edited.main == weekly.main)
        #expect(try edited.overrides.map(\.recurrenceID?.time) == [bench.at("09-09T09:00")])
    }

    @Test func aSecondEditReplacesTheOverrideWithANewerOne() throws {
        let moved = try bench.move(weekly, on: "09-09", .this, to: "09-10T14:00")
        let longer = try bench.edit(moved, on: "09-10", .this, EventChanges(end: .duration(.init(minutes: 90))))

        #expect(try bench.minutes(of: longer) == [60, 90, 60])
        #expect(longer.overrides.map(\.sequence) == [2])
        #expect(longer.overrides[0].revision.time > moved.overrides[0].revision.time)
    }

    @Test(arguments: [EditScope.this, .all])
    func anEditThatChangesNothingMarksNothing(scope: EditScope) throws {
        let same = EventChanges(summary: "Meeting", start: try bench.at("09-09T09:00"))
        #expect(try bench.edit(weekly, on: "09-09", scope, same) == weekly)
    }

    @Test func oneOccurrenceCannotHaveARule() {
        expectRefusal(.invalidEdit, saying: "rule of its own") {
            try bench.edit(weekly, on: "09-09", .this, EventChanges(rules: [RecurrenceRule(.daily)]))
        }
    }

    @Test func anEditedPeriodKeepsItsOwnLength() throws {
        var series = weekly
        series.main?.extraDates = [.init(try bench.at("09-20T09:00"), end: .duration(EventDuration(hours: 3)))]

        let edited = try bench.edit(series, on: "09-20", .this, EventChanges(summary: "Workshop"))
        #expect(try bench.minutes(of: edited) == [60, 60, 60, 180])
    }

    @Test func aChangeOfTheFutureOutlivesAnEditOfItsFirstOccurrence() throws {
        var series = try bench.move(weekly, on: "09-09", .this, to: "09-09T11:00")
        series.overrides[0].recurrenceID?.includesFuture = true

        let moved = try bench.move(series, on: "09-09", .this, to: "09-09T15:00")
        #expect(try bench.starts(of: moved) == "09-02T09:00 09-09T15:00 09-16T11:00")
        #expect(try bench.starts(of: bench.delete(series, on: "09-09", .this)) == "09-02T09:00 09-16T11:00")
    }

    // MARK: All occurrences

    @Test func detailsAndLengthsReachOverridesToo() throws {
        let moved = try bench.edit(weekly, on: "09-09", .this, EventChanges(location: "Hall", notes: "Cake"))
        let changes = EventChanges(summary: "Sync", location: "", end: .time(try bench.at("09-16T09:30")))
        let edited = try bench.edit(moved, on: "09-16", .all, changes)

        #expect(edited.events.map(\.summary) == ["Sync", "Sync"])
        #expect(edited.events.map(\.location) == [nil, nil])
        #expect(edited.events.map(\.notes) == [nil, "Cake"])
        #expect(try bench.minutes(of: edited) == [30, 30, 30])
    }

    @Test func aForcedRuleDropsTheOverridesOfInstancesThatItLacks() throws {
        let bench = try EditingBench(forces: true)
        var series = try bench.move(weekly, on: "09-09", .this, to: "09-09T11:00")
        series = try bench.move(series, on: "09-16", .this, to: "09-16T12:00")

        let fortnightly = EventChanges(rules: [RecurrenceRule(.weekly, interval: 2, count: 3)])
        #expect(
            try bench.starts(of: bench.edit(series, on: "09-02", .all, fortnightly))
                == "09-02T09:00 09-16T12:00 09-30T09:00")
        #expect(try bench.starts(of: bench.edit(series, on: "09-02", .all, EventChanges(rules: []))) == "09-02T09:00")
    }

    @Test func anEventInUTCThatBeginsToRepeatKeepsItsOwnersTimeOfDay() throws {
        let single = EventSeries(Event("Call", start: .utc(try time("2014-10-21T07:00"))))
        let edited = try bench.edit(single, on: "10-21", .all, EventChanges(rules: [RecurrenceRule(.weekly, count: 2)]))
        #expect(try bench.starts(of: edited) == "10-21T09:00 10-28T09:00")
    }

    @Test func aMovedEventStaysInItsZone() throws {
        let single = EventSeries(Event("Call", start: .utc(try time("2014-09-02T07:00"))))
        let moved = try bench.move(single, on: "09-02", .all, to: "09-03T12:00")
        #expect(try moved.main?.start == .utc(time("2014-09-03T10:00")))
    }

    @Test func overridesWithNoMainEventKeepTheirInstancesAndTakeNoRule() throws {
        var lone = try bench.move(weekly, on: "09-09", .this, to: "09-09T11:00")
        lone.main = nil

        let moved = try bench.move(lone, on: "09-09", .all, to: "09-10T11:00")
        #expect(try bench.starts(of: moved) == "09-10T11:00")
        #expect(moved.overrides.map(\.recurrenceID) == lone.overrides.map(\.recurrenceID))
        expectRefusal(.invalidEdit, saying: "no rule to change") {
            try bench.edit(lone, on: "09-09", .all, EventChanges(rules: []))
        }
    }

    // MARK: Deleting

    @Test func aDeletedOverrideStaysDeletedIfItComesBack() throws {
        let moved = try bench.move(weekly, on: "09-09", .this, to: "09-10T14:00")
        var rest = try #require(try bench.delete(moved, on: "09-10", .this))
        #expect(rest.overrides.isEmpty)

        rest.overrides = moved.overrides
        #expect(try bench.starts(of: rest) == "09-02T09:00 09-16T09:00")
    }

    @Test func nothingIsLeftOfASeriesWithNoOccurrence() throws {
        #expect(try bench.delete(weekly, on: "09-09", .all) == nil)
        #expect(try bench.delete(weekly, on: "09-02", .following) == nil)

        let first = try #require(try bench.delete(weekly, on: "09-09", .following))
        #expect(try bench.starts(of: first) == "09-02T09:00")
        #expect(try bench.delete(first, on: "09-02", .this) == nil)
    }

    // MARK: Answering

    @Test func anAnswerIsForOneOccurrenceOrForAllAndRaisesNoSequence() throws {
        var series = weekly
        series.main?.attendees = [Participant(address: "ann@example.org")]
        func answers(_ series: EventSeries) throws -> [Participant.Answer] {
            try bench.occurrences(of: series).flatMap(\.event.attendees).map(\.answer)
        }

        let second = try bench.occurrence(of: series, on: "09-09")
        let declined = try bench.editor.answer(series, at: second, .declined, as: "MAILTO:Ann@example.org")
        #expect(try answers(declined) == [.needsAction, .declined, .needsAction])

        let accepted = try bench.editor.answer(declined, at: nil, .accepted, as: "ann@example.org")
        #expect(try answers(accepted) == [.accepted, .accepted, .accepted])
        #expect(accepted.events.map(\.sequence) == [0, 0])

        expectRefusal(.notInvited, saying: "answer as ann@example.org") {
            try bench.editor.answer(series, at: nil, .accepted, as: "bob@example.org")
        }
    }
}
