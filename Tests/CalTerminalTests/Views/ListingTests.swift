import CalDates
import CalEvents
import CalGrid
import CalTerminal
import TestSupport
import Testing

struct ListingTests {
    /// In this zone the clocks went back from 00:01 to 23:01 of the day before.
    @Test(arguments: [60, 400])
    func batchesMakeNoDifference(dayCount: Int) throws {
        let zone = try Fixtures.zone("America/St_Johns")
        let first = Day(2009, 10, 1)
        var random = SeededGenerator(seed: dayCount)

        let events = (0..<150).map { number in
            var time = WallTime(first, hour: random.int(-200...1600))
            if random.oneIn(4) {
                time = WallTime(Day(2009, 11, 1), hour: 2, minute: random.pick([29, 30, 31, 45]))
            }
            let length = EventDuration(hours: random.pick([0, 1, 30, 300]))
            let start: EventTime = random.pick([.utc(time), .utc(time), .allDay(time.day)])
            return Event("Event \(number)", start: start, end: .duration(length), uid: "\(number)")
        }
        let agenda = try EventList(events).agenda(for: first...(first + dayCount), in: zone)
        let presentation = Presentation(
            screen: Screen(columns: 80, usesColor: false), locale: CalendarLocale(identifier: "C"), zone: zone,
            today: first, calendars: [])

        let whole = presentation.list(agenda)

        #expect(whole.split(separator: "\n").count > agenda.occurrences.count)
        #expect(presentation.list(agenda, batchSize: 1) == whole)
        #expect(presentation.list(agenda, batchSize: 7) == whole)
    }

    @Test func aFullMonthHasEveryRowInOrder() throws {
        let month = Month(2014, 9)
        let events = (0..<720).map { Event("Event \($0)", start: .utc(WallTime(month.firstDay, hour: $0))) }
        let locale = CalendarLocale(identifier: "C")
        let presentation = Presentation(
            screen: Screen(columns: 100, usesColor: false), locale: locale, zone: .utc, today: month.firstDay,
            calendars: [])

        let grid = MonthGrid(month, options: MonthGrid.Options(locale: locale))
        let agenda = try EventList(events).agenda(for: month.days, in: .utc)
        let lines = presentation.months([grid], agenda: agenda, options: MonthViewOptions()).split(separator: "\n")

        #expect(lines.map { $0.split(separator: " ").last.flatMap { Int($0) } } == Array(0..<720))
        #expect(Set(lines.map { $0.prefix { $0 != "E" }.count }).count == 1)
    }
}

extension Presentation {
    /// The listing of an agenda whose occurrences come `batchSize` at a time.
    func list(_ agenda: Agenda, batchSize: Int = .max) -> String {
        var text = ""
        var listing = Listing(.agenda(agenda.days), presentation: self)
        for start in stride(from: 0, to: agenda.occurrences.count, by: batchSize) {
            listing.add(Array(agenda.occurrences[start...].prefix(batchSize))) { text += $0 }
        }
        listing.finish { text += $0 }
        return text
    }
}
