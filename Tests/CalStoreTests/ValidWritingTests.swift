import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

/// What is created or changed is valid, and means the same to other readers.
struct ValidWritingTests {
    private static let day: EventTime = .allDay(Day(2014, 9, 2))
    private static let nine: EventTime = .utc(WallTime(Day(2014, 9, 2), hour: 9))

    private let test: TestStore

    init() throws {
        test = try TestStore()
    }

    private func importing(_ lines: String) throws {
        try test.importing(Fixtures.calendar("UID:a\nSUMMARY:Old\n" + lines))
    }

    private func lines(_ names: String...) throws -> [String] {
        let events = try test.exportedLines().drop { $0 != "BEGIN:VEVENT" }
        return events.filter { line in names.contains(where: line.hasPrefix) }
    }

    private func starts() throws -> [Date] {
        try test.store.agenda(for: Month(2014, 9).days, in: .utc).occurrences.map(\.start)
    }

    private func expectRefusal(of event: Event, saying words: String) {
        var file = ICSFile()
        let errors = [
            #expect(throws: ICSError.self) { try file.add(event) },
            #expect(throws: ICSError.self) { try test.store.add(event) },
        ]
        for error in errors {
            #expect(error?.kind == .unwritableEvent)
            #expect(error?.message.contains(words) == true, "\(words)")
        }
    }

    // MARK: What is refused

    @Test(arguments: [
        "DAILY;COUNT=2;UNTIL=20150101": "both COUNT and UNTIL", "WEEKLY;BYDAY=1TU": "write TU for 1TU",
        "YEARLY;BYWEEKNO=2;BYDAY=1TU": "write TU for 1TU", "WEEKLY;BYMONTHDAY=2": "BYMONTHDAY",
        "MONTHLY;BYYEARDAY=245": "BYYEARDAY", "MONTHLY;BYWEEKNO=36": "BYWEEKNO", "MONTHLY;BYSETPOS=1": "BYSETPOS",
        "DAILY;BYHOUR=9": "BYHOUR", "HOURLY": "within a day",
    ])
    func aForbiddenRuleIsRefused(text: String, words: String) throws {
        var event = Event("New", start: Self.day)
        event.rules = [try RecurrenceRule(parsing: "FREQ=" + text)]
        expectRefusal(of: event, saying: words)

        let error = #expect(throws: EventError.self) {
            try test.editor.makeEvent("New", start: Self.day, EventChanges(rules: event.rules))
        }
        #expect(error?.description.contains(words) == true)
    }

    @Test func aValueOutOfRangeIsRefused() {
        var dayZero = RecurrenceRule(.monthly)
        dayZero.daysOfMonth = [0]
        var thirteenthMonth = RecurrenceRule(.yearly)
        thirteenthMonth.months = [13]

        let rules = [
            "interval is 0": RecurrenceRule(.daily, interval: 0), "count is -1": RecurrenceRule(.daily, count: -1),
            "BYMONTHDAY=0": dayZero, "no month 13": thirteenthMonth,
        ]
        for (words, rule) in rules {
            var event = Event("New", start: Self.nine)
            event.rules = [rule]
            expectRefusal(of: event, saying: words)
        }
    }

    @Test(arguments: [
        (nine, EventEnd.time(.utc(WallTime(Day(2014, 9, 2), hour: 8))), "before the start"),
        (nine, .duration(EventDuration(hours: -1)), "before the start"),
        (nine, .time(.allDay(Day(2014, 9, 3))), "a date and a time"),
        (nine, .time(.floating(WallTime(Day(2014, 9, 3)))), "both have a zone"),
        (day, .time(nine), "a date and a time"),
        (day, .duration(EventDuration(hours: 30)), "whole days"),
    ])
    func aForbiddenEndIsRefused(start: EventTime, end: EventEnd, words: String) {
        expectRefusal(of: Event("New", start: start, end: end), saying: words)
    }

    @Test(arguments: [
        "RRULE:FREQ=DAILY;COUNT=5;UNTIL=20150101T000000Z", "RRULE:FREQ=DAILY;COUNT=500;UNTIL=20140906",
        "RRULE:FREQ=DAILY;COUNT=5;BYSETPOS=1", "RRULE:FREQ=DAILY;COUNT=5;BYDAY=1TU,1WE,1TH,1FR,1SA",
        "RRULE:FREQ=DAILY;COUNT=5\nDTEND:20140902T080000Z", "RRULE:FREQ=DAILY;COUNT=5\nDURATION:-PT1H",
        "RRULE:FREQ=DAILY;COUNT=5\nDTEND;VALUE=DATE:20140903",
    ])
    func anImportedFaultDoesNotStandInTheWayOfEdits(fault: String) throws {
        try importing("DTSTART:20140902T090000Z\n" + fault)

        try test.edit(EventChanges(summary: "New"))
        #expect(try fault.split(separator: "\n").map(String.init).allSatisfy(test.exportedLines().contains))

        try test.edit(on: Day(2014, 9, 3), .this, EventChanges(location: "Hall"))
        try test.delete(on: Day(2014, 9, 4), .this)
        try test.edit(on: Day(2014, 9, 5), .following, EventChanges(start: .utc(WallTime(Day(2014, 9, 5), hour: 11))))
        #expect(try starts().map { Zone.utc.wallTime(at: $0).hour } == [9, 9, 11, 11])
    }

    // MARK: What is written otherwise

    @Test func noEndIsWrittenThatEqualsTheStart() throws {
        try test.store.add(Event("New", start: Self.nine, end: .time(Self.nine), uid: "b"))
        try importing("DTSTART:20140902T090000Z\nDTEND:20140902T100000Z")
        try test.edit(EventChanges(end: .time(Self.nine)))

        #expect(try lines("DTEND") == [])
    }

    @Test func aStartOffItsRuleBecomesAnExtraDateOnceTheTimesChange() throws {
        try importing("DTSTART;VALUE=DATE:20140906\nRRULE:FREQ=WEEKLY;COUNT=4;BYDAY=MO,TU")
        let before = try starts()
        try test.delete(on: Day(2014, 9, 15), .this)

        #expect(try starts() == before.dropLast())
        #expect(
            try lines("DTSTART", "RRULE", "RDATE") == [
                "DTSTART;VALUE=DATE:20140908", "RRULE:FREQ=WEEKLY;COUNT=3;BYDAY=MO,TU", "RDATE;VALUE=DATE:20140906",
            ])
    }

    @Test func datesBesideATimedStartAreWrittenAsTimes() throws {
        var event = Event("New", start: Self.nine)
        event.rules = [RecurrenceRule(.daily, until: .allDay(Day(2014, 9, 4)))]
        event.excludedDates = [.allDay(Day(2014, 9, 3))]
        try test.store.add(event)

        #expect(try lines("RRULE", "EXDATE") == ["RRULE:FREQ=DAILY;UNTIL=20140904T235959Z", "EXDATE:20140903T090000Z"])
    }

    @Test(arguments: [("", ":", "20140904T235959"), ("Europe/Berlin", ";TZID=Europe/Berlin:", "20140904T215959Z")])
    func aFloatingSeriesHasOneFormOfTimeAfterEdits(calendarZone: String, form: String, until: String) throws {
        var text = Fixtures.calendar("UID:a\nDTSTART:20140902T090000\nDTEND:20140902T100000\nRRULE:FREQ=DAILY")
        if !calendarZone.isEmpty {
            text = text.replacing("BEGIN:VEVENT", with: "X-WR-TIMEZONE:\(calendarZone)\r\nBEGIN:VEVENT")
        }
        try test.importing(text)

        try test.edit(on: Day(2014, 9, 3), .this, EventChanges(summary: "Own"))
        try test.delete(on: Day(2014, 9, 4), .this)
        try test.delete(on: Day(2014, 9, 5), .following)

        let times = try lines("DTSTART", "DTEND", "EXDATE", "RECURRENCE-ID")
        #expect(times.count == 6)
        #expect(
            times.allSatisfy {
                $0.contains(form + "2014") && !$0.hasSuffix("Z") && $0.contains(";") == form.contains(";")
            })
        #expect(try lines("RRULE") == ["RRULE:FREQ=DAILY;UNTIL=" + until])
    }

    // MARK: What goes with a text or a start

    private static let details: String = """
        DTSTART:20140902T090000Z
        DESCRIPTION;ALTREP="cid:text";LANGUAGE=en:Old
        X-ALT-DESC;FMTTYPE=text/html:<p>Old</p>
        LOCATION;ALTREP="cid:place":Old
        GEO:52.5;13.4
        X-APPLE-STRUCTURED-LOCATION;VALUE=URI:geo:52.5,13.4
        X-MICROSOFT-LOCATIONDISPLAYNAME:Old
        """

    @Test func aNewDescriptionDropsItsOtherForms() throws {
        try importing(Self.details)
        try test.edit(EventChanges(notes: "New"))

        #expect(try lines("DESCRIPTION", "X-ALT-DESC") == ["DESCRIPTION;LANGUAGE=en:New"])
        #expect(try lines("LOCATION;ALTREP", "GEO", "X-APPLE", "X-MICROSOFT").count == 4)
    }

    @Test func aNewPlaceThatIsSetByHandDropsOnlyTheOldOnesDetails() throws {
        var file = try ICSFile(text: Fixtures.calendar("UID:a\n" + Self.details))
        var series = try file.series(identifiedBy: "a")
        series.main?.location = "New"
        series.main?.otherProperties.append(EventProperty(name: "GEO", value: "48.1;11.6"))
        try file.save(series)
        try test.importing(String(decoding: file.icsData(), as: UTF8.self))

        #expect(try lines("LOCATION", "GEO", "X-APPLE", "X-MICROSOFT").sorted() == ["GEO:48.1;11.6", "LOCATION:New"])
        #expect(try lines("DESCRIPTION;ALTREP", "X-ALT-DESC").count == 2)
    }

    @Test func aFixedAlarmMovesAndKeepsItsOtherLines() throws {
        try importing(
            "DTSTART:20140902T090000Z\nBEGIN:VALARM\nACTION:AUDIO\nTRIGGER;VALUE=DATE-TIME:20140902T080000Z\n"
                + "ATTACH:Glass\nEND:VALARM")
        try test.edit(EventChanges(start: .utc(WallTime(Day(2014, 9, 4), hour: 11))))

        #expect(try lines("TRIGGER", "ATTACH") == ["TRIGGER;VALUE=DATE-TIME:20140904T100000Z", "ATTACH:Glass"])
    }
}
