import CalDates
import CalEvents
import CalGrid
import CalTerminal
import Testing

/// The whole text of the views, for one small calendar.
struct SnapshotTests {
    private let today: Day = Day(2014, 9, 9)
    private let september: Month = Month(2014, 9)
    private let events: EventList

    init() throws {
        var standUp = Event("Stand-up", start: .utc(WallTime(Day(2014, 9, 2), hour: 9)), uid: "standup")
        standUp.end = .duration(EventDuration(minutes: 15))
        standUp.location = "Room 4"
        standUp.rules = [try RecurrenceRule(parsing: "FREQ=WEEKLY;COUNT=3")]
        standUp.alarms = [Alarm(before: EventDuration(minutes: 10))]

        var review = Event("Design review", start: .utc(WallTime(today, hour: 9)), uid: "review")
        review.end = .duration(EventDuration(hours: 2))
        review.status = .tentative
        review.notes = "Bring the sketches of both layouts and the list of open questions."
        review.organizer = Participant(address: "ann@example.org", name: "Ann")
        review.attendees = [
            Participant(address: "bo@example.org", answer: .accepted),
            Participant(address: "cy@example.org", role: .optional),
        ]

        var conference = Event("Conference", start: .utc(WallTime(Day(2014, 9, 12), hour: 16)), uid: "trip")
        conference.end = .duration(EventDuration(hours: 42))

        var fair = Event("Book fair", start: .allDay(today), uid: "fair")
        fair.end = .duration(EventDuration(days: 2))

        events = EventList([standUp, review, conference, fair], calendar: "work")
    }

    @Test func aMonthHasItsAgendaBesideIt() throws {
        let grid = MonthGrid(september, options: MonthGrid.Options(locale: .posix))
        let text = try presentation().months([grid], agenda: agenda(for: grid.days), options: MonthViewOptions())

        let expected = """
                   September 2014          Tue 2 Sep   09:00-09:15 Stand-up ↻ @ Room 4
             Su  Mo  Tu  We  Th  Fr  Sa    Tue 9 Sep   all day     Book fair (1/2)
             31   1   2•  3   4   5   6                09:00-09:15 Stand-up ↻ @ Room 4
              7   8 [ 9] 10• 11  12• 13•               09:00-11:00 Design review
             14• 15  16• 17  18  19  20    Wed 10 Sep  all day     Book fair (2/2)
             21  22  23  24  25  26  27    Fri 12 Sep  16:00 →     Conference (1/3)
             28  29  30   1   2   3   4    Sat 13 Sep  all day     Conference (2/3)
                                           Sun 14 Sep  → 10:00     Conference (3/3)
                                           Tue 16 Sep  09:00-09:15 Stand-up ↻ @ Room 4

            """
        #expect(text == expected)
    }

    @Test func aListSplitsALongEventAmongItsDays() throws {
        let text = try presentation().list(agenda(for: Day(2014, 9, 12)...Day(2014, 9, 14)))

        let expected = """
            Friday 12 September 2014
              scnaqm  16:00 →     Conference (1/3)

            Saturday 13 September 2014
              scnaqm  all day     Conference (2/3)

            Sunday 14 September 2014
              scnaqm  → 10:00     Conference (3/3)

            """
        #expect(text == expected)
    }

    @Test func aDayHasSections() throws {
        let source = try DayDataSource(agenda(for: today...today), day: today)
        let text = presentation().day(source)

        let expected = """
            Tuesday 9 September 2014 (today)

            All day
              megk1b  all day     Book fair (1/2)

            Morning
              a03r8t  09:00-09:15 Stand-up ↻ @ Room 4
              0nxfq1  09:00-11:00 Design review

            """
        #expect(text == expected)
    }

    @Test func aWeekHasBarsAndBlocks() throws {
        let week = WeekGrid(containing: today, in: .gregorian, locale: .posix)
        let text = try presentation(columns: 97).week(week, agenda: agenda(for: week.days))

        let expected = """
            Week 37  Sunday 7 September 2014 – Saturday 13 September 2014

                  │   Sun 7    │   Mon 8    │  [Tue 9]   │   Wed 10   │   Thu 11   │   Fri 12   │   Sat 13
            ──────┼────────────┼────────────┼────────────┼────────────┼────────────┼────────────┼────────────
                  │            │            │Book fair━━━━━━━━━━━━━━━━│            │Conference━━━━━━━━━━━━━━→
            ──────┼────────────┼────────────┼────────────┼────────────┼────────────┼────────────┼────────────
            08:00 │            │            │            │            │            │            │
                  │            │            │            │            │            │            │
            09:00 │            │            │┏Desig┏Stan…│            │            │            │
                  │            │            │┃n          │            │            │            │
            10:00 │            │            │┃revie      │            │            │            │
                  │            │            │┃w          │            │            │            │
            11:00 │            │            │            │            │            │            │
                  │            │            │            │            │            │            │
            12:00 │            │            │            │            │            │            │
                  │            │            │            │            │            │            │
            13:00 │            │            │            │            │            │            │
                  │            │            │            │            │            │            │
            14:00 │            │            │            │            │            │            │
                  │            │            │            │            │            │            │
            15:00 │            │            │            │            │            │            │
                  │            │            │            │            │            │            │
            16:00 │            │            │            │            │            │            │
                  │            │            │            │            │            │            │
            17:00 │            │            │            │            │            │            │
                  │            │            │            │            │            │            │

            """
        #expect(text == expected)
    }

    @Test func detailsWrapAndLeaveOutEmptyFields() throws {
        let review = try #require(try agenda(for: today...today).occurrences.first { $0.event.uid == "review" })
        let narrow = presentation(columns: 40)
        let text = narrow.screen.render(narrow.details(of: review))

        let expected = """
            Design review
            When       Tuesday 9 September 2014,
                       09:00-11:00
            Status     tentative
            Organizer  Ann <ann@example.org>
            Attendees  bo@example.org: accepted
                       cy@example.org (optional): no
                       answer yet
            Calendar   work
            ID         0nxfq1
            UID        review

            Bring the sketches of both layouts and
            the list of open questions.

            """
        #expect(text == expected)
    }

    @Test func conflictsStandInBrackets() throws {
        let conflicts = try events.conflicts(on: september.days, in: .utc)
        let text = presentation().conflicts(conflicts, on: september.days)

        let expected = """
            Tuesday 9 September 2014 (today)
              ┌ a03r8t  09:00-09:15 Stand-up ↻ @ Room 4
              └ 0nxfq1  09:00-11:00 Design review

            """
        #expect(text == expected)
    }

    @Test func remindersSayWhenTheEventStarts() throws {
        let reminders = try events.reminders(on: today...today, in: .utc)
        let text = presentation().reminders(reminders, on: today...today)

        let expected = """
            Tuesday 9 September 2014 (today)
              a03r8t  08:50  Stand-up (starts 09:00)

            """
        #expect(text == expected)
    }

    @Test func aChartHasAColumnForEachDay() throws {
        let loads = try agenda(for: september.days).loads
        let text = presentation().chart(loads, title: "Busy hours, September 2014", system: .gregorian)

        let expected = """
            Busy hours, September 2014

             24h ┤                        █
                 │                        █
             20h ┤                        █
                 │                        █
             16h ┤                        █
                 │                        █
             12h ┤                        █
                 │                        █ █
              8h ┤                      █ █ █
                 │                      █ █ █
              4h ┤                      █ █ █
                 │  ▁             █     █ █ █   ▁
              0h └────────────────────────────────────────────────────────────
                  1       5         10        15        20        25        30

            44h 30m busy on 6 of 30 days.

            """
        #expect(text == expected)
    }

    private func presentation(columns: Int = 80) -> Presentation {
        let screen = Screen(columns: columns, usesColor: false)
        return Presentation(screen: screen, locale: .posix, zone: .utc, today: today, calendars: events.calendars())
    }

    private func agenda(for days: ClosedRange<Day>) throws -> Agenda {
        try events.agenda(for: days, in: .utc)
    }
}
