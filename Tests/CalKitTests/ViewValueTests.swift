import CalKit
import Foundation
import TestSupport
import Testing

struct ViewValueTests {
    private let berlin: Zone
    private let day = Day(2014, 10, 24)
    private let events: ICSFile

    init() throws {
        berlin = try Fixtures.zone("Europe/Berlin")
        events = try ICSFile(
            text: Fixtures.calendar(
                "UID:a\nSUMMARY:Choir <practice> & tea\nLOCATION:Hall\nDTSTART;TZID=Europe/Berlin:20141024T213000\nDURATION:PT4H\nRRULE:FREQ=WEEKLY",
                "UID:b\nSUMMARY:Fair\nDTSTART;VALUE=DATE:20141021\nDTEND;VALUE=DATE:20141024",
                "UID:c\nSUMMARY:Run\nDTSTART;TZID=Europe/Berlin:20141020T050000"))
    }

    @Test func anOccurrenceSaysWhenAndWhereItIs() throws {
        let spoken = try events.agenda(for: day - 1...day, in: berlin).occurrences.map {
            $0.accessibility(in: berlin, locale: .posix)
        }
        #expect(spoken.map(\.label) == ["Fair", "Choir <practice> & tea"])
        #expect(spoken[0].value.hasPrefix("Tuesday 21 October 2014 to Thursday 23 October 2014, all day, calendar"))
        #expect(
            spoken[1].value.hasPrefix("Friday 24 October 2014, 21:30 to Saturday 25 October 2014, 01:30, Hall, repeats")
        )
    }

    @Test func wheelsHaveNamesAndSeparatorsTakeNoFocus() throws {
        let picker = DateWheels(
            .time, date: berlin.date(at: WallTime(day, hour: 9, minute: 5)), zone: berlin, locale: .posix)
        #expect(
            picker.focusOrder.compactMap(picker.accessibility).map { "\($0.label) \($0.value)" } == [
                "Hour 09", "Minute 05",
            ])

        let digits = try DigitWheels(.minutesSeconds, value: 95)
        #expect(digits.focusOrder == [0, 1, 3, 4])
        #expect(
            digits.accessibility(ofWheel: 3)
                == AccessibilityElement(label: "Wheel 3", value: "3", traits: [.adjustable]))
    }

    @Test func theChangesOfADragHoldOnlyWhatDiffers() throws {
        let choir = try #require(try events.occurrences(on: day, in: berlin).first)
        func changes(_ start: Double, _ end: Double) -> EventChanges {
            EventChanges(
                span: .times(DateInterval(start: choir.start + start, end: choir.end + end)), of: choir, in: berlin)
        }

        #expect(changes(0, 0) == EventChanges())
        #expect(changes(900, 900) == EventChanges(start: EventTime(choir.start + 900, in: berlin)))
        #expect(changes(0, 900) == EventChanges(end: .time(EventTime(choir.end + 900, in: berlin))))
        #expect(
            EventChanges(span: .days(day...day), of: choir, in: berlin)
                == EventChanges(start: .allDay(day), end: .time(.allDay(day + 1))))
    }

    @Test(arguments: ["en_GB", "he_IL"])
    func aPrintedWeekHasEveryEventOnThePage(localeName: String) throws {
        let agenda = try events.agenda(for: day - 4...day + 2, in: berlin)
        var sheet = TimelineSheet(agenda, locale: CalendarLocale(identifier: localeName))
        sheet.secondZone = .utc
        let drawing = sheet.drawing()

        // Each block has an edge too.
        #expect(drawing.items(withRole: .eventBlock).count == 6 && drawing.items(withRole: .eventBar).count == 1)
        #expect(drawing.items(withRole: .gap).count == 6)
        #expect(drawing.items(withRole: .hourLabel).count == 25 + 24 + 2)
        #expect(drawing.svg.contains("&lt;practice&gt;") && !drawing.svg.contains("<practice"))
    }

    @Test(arguments: [
        "FREQ=DAILY;INTERVAL=3;COUNT=9", "FREQ=WEEKLY;BYDAY=MO,FR;UNTIL=20141201T000000Z", "FREQ=MONTHLY;BYMONTHDAY=-1",
        "FREQ=MONTHLY;BYMONTHDAY=31", "FREQ=YEARLY;BYMONTH=1,10", "FREQ=HOURLY;INTERVAL=5",
        "RSCALE=GREGORIAN;FREQ=MONTHLY;SKIP=BACKWARD",
    ])
    func aRuleGivesTheSameTimesAsFoundations(text: String) throws {
        let rule = try RecurrenceRule(parsing: text)
        let start = WallTime(Day(2014, 10, 31), hour: 9)
        let theirs = try rule.foundationRule(in: .utc)

        let dates = theirs.recurrences(of: Zone.utc.date(at: start)).prefix(12)
        #expect(dates.map(Zone.utc.wallTime) == Array(rule.instances(from: start).prefix(12)))
        #expect(try RecurrenceRule(theirs, start: Zone.utc.date(at: start)) == rule)
    }

    /// Foundation 6.3 expands these wrongly: it gives 21 November 2014 as that month's last Friday.
    @Test(arguments: ["FREQ=MONTHLY;BYDAY=-1FR", "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;WKST=SU"])
    func ordinalsAndPositionsComeBack(text: String) throws {
        let rule = try RecurrenceRule(parsing: text)
        #expect(try RecurrenceRule(rule.foundationRule(in: berlin), start: berlin.date(at: WallTime(day + 7))) == rule)
    }

    @Test(arguments: [("FREQ=SECONDLY", "SECONDLY"), ("RSCALE=HEBREW;FREQ=YEARLY;BYMONTH=5L", "Hebrew months")])
    func aRuleThatFoundationLacksSaysWhy(text: String, cause: String) throws {
        let rule = try RecurrenceRule(parsing: text)
        #expect(
            #expect(throws: EventError.self) { try rule.foundationRule(in: berlin) }?.description.contains(cause)
                == true)
    }

    @Test func foundationsPoliciesCountOnlyWhereTheyMatter() throws {
        var rule = try RecurrenceRule(.monthly).foundationRule(in: .utc)
        let (early, late) = (Zone.utc.date(at: WallTime(day)), Zone.utc.date(at: WallTime(day + 7)))
        rule.matchingPolicy = .nextTime
        #expect(try RecurrenceRule(rule, start: early) == RecurrenceRule(.monthly))
        #expect(throws: EventError.self) { try RecurrenceRule(rule, start: late) }

        rule.repeatedTimePolicy = .last
        #expect(throws: EventError.self) { try RecurrenceRule(rule, start: early) }
    }
}
