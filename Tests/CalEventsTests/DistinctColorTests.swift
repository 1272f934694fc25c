import CalDates
import CalEvents
import Testing

struct DistinctColorTests {
    private let names: [String] = [
        "Home", "Work", "Family", "default", "Holidays", "Birthdays", "Sport", "School", "Travel", "Choir", "On call",
        "Bins",
    ]

    @Test(arguments: ["rebeccapurple": "#663399", "LightGoldenrodYellow": "#fafad2", "darkslategrey": "#2f4f4f"])
    func cssNamesAreKnown(name: String, hex: String) {
        #expect(CalendarColor(name)?.description == hex)
    }

    @Test func aDozenCalendarsDifferClearlyInATerminal() {
        let indices = colors(of: names.map { CalendarInfo(name: $0) }).map(\.terminalIndex)

        for (place, index) in indices.enumerated() {
            for other in indices[..<place] {
                #expect(steps(from: index, to: other) >= 2, "\(index) and \(other)")
            }
        }
    }

    @Test func aChosenColourIsKeptAndAvoided() {
        let favorite = CalendarInfo(name: "Home").displayColor
        let chosen = favorite.mixed(with: CalendarColor(hex: 0), fraction: 0.05)
        let colors = colors(of: [CalendarInfo(name: "Home"), CalendarInfo(name: "Work", color: chosen)])

        #expect(colors[1] == chosen)
        #expect(steps(from: colors[0].terminalIndex, to: chosen.terminalIndex) >= 3)
    }

    @Test func aNewCalendarChangesNoOther() {
        let calendars = names.map { CalendarInfo(name: $0) }
        for count in 1..<calendars.count {
            #expect(colors(of: calendars).starts(with: colors(of: Array(calendars.prefix(count)))))
        }
    }

    @Test func aRestrictedSourceKeepsTheColours() throws {
        let event = Event("a", start: .allDay(Day(2014, 9, 2)))
        let source = EventList(series: names.map { EventSeries(event, calendar: $0) })

        for calendar in source.calendars() {
            let alone = try source.restricted(toCalendars: [calendar.name]).calendars()
            #expect(alone.map(\.displayColor) == [calendar.displayColor])
        }
    }

    private func colors(of calendars: [CalendarInfo]) -> [CalendarColor] {
        calendars.withDistinctColors().map(\.displayColor)
    }

    /// Along the edges of the terminal's cube of colours.
    private func steps(from first: Int, to second: Int) -> Int {
        [36, 6, 1].reduce(0) { sum, unit in sum + abs((first - 16) / unit % 6 - (second - 16) / unit % 6) }
    }
}
