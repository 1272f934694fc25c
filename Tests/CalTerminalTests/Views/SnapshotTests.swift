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
              7   8 [ 9]•10• 11  12• 13•               09:00-11:00 Design review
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

                  │   Sun 7   │   Mon 8   │     [Tue 9]      │  Wed 10   │  Thu 11   │  Fri 12   │  Sat 13
            ──────┼───────────┼───────────┼──────────────────┼───────────┼───────────┼───────────┼───────────
                  │           │           │Book fair━━━━━━━━━━━━━━━━━━━━━│           │Conference━━━━━━━━━━━━→
            ──────┼───────────┼───────────┼──────────────────┼───────────┼───────────┼───────────┼───────────
            08:00 │           │           │                  │           │           │           │
                  │           │           │                  │           │           │           │
            09:00 │           │           │┏Design  ┏Stand-up│           │           │           │
                  │           │           │┃review           │           │           │           │
            10:00 │           │           │┃                 │           │           │           │
                  │           │           │┃                 │           │           │           │
            11:00 │           │           │                  │           │           │           │
                  │           │           │                  │           │           │           │
            12:00 │           │           │                  │           │           │           │
                  │           │           │                  │           │           │           │
            13:00 │           │           │                  │           │           │           │
                  │           │           │                  │           │           │           │
            14:00 │           │           │                  │           │           │           │
                  │           │           │                  │           │           │           │
            15:00 │           │           │                  │           │           │           │
                  │           │           │                  │           │           │           │
            16:00 │           │           │                  │           │           │           │
                  │           │           │                  │           │           │           │
            17:00 │           │           │                  │           │           │           │
                  │           │           │                  │           │           │           │

            """
        #expect(text == expected)
    }

    @Test func aNarrowWeekHasItsDaysBelowEachOther() throws {
        let week = WeekGrid(containing: today, in: .gregorian, locale: .posix)
        let text = try presentation(columns: 30).week(week, agenda: agenda(for: week.days))

        let expected = """
            Week 37  7 Sep – Saturday 13
              September 2014

            Sun 7  ───────────────────────
            Mon 8  ───────────────────────
            [Tue 9]  ─────────────────────
              all day     Book fair (1/2)
              09:00-09:15 Stand-up ↻ @
                          Room 4
              09:00-11:00 Design review
            Wed 10  ──────────────────────
              all day     Book fair (2/2)
            Thu 11  ──────────────────────
            Fri 12  ──────────────────────
              16:00 →     Conference (1/3)
            Sat 13  ──────────────────────
              all day     Conference (2/3)

            """
        #expect(text == expected)
    }

    @Test(arguments: [CalendarSystem.gregorian, .hebrew])
    func aWeekFitsEveryScreenWithItsWordsWhole(system: CalendarSystem) throws {
        let week = WeekGrid(containing: today, in: system, locale: .posix)
        let agenda = try agenda(for: week.days)

        for columns in 20...130 {
            let text = presentation(columns: columns).week(week, agenda: agenda)
            #expect(text.split(separator: "\n").allSatisfy { $0.count <= columns }, "\(columns)")
            #expect(["Design", "review", "Stand-up", "[Tue "].allSatisfy { text.contains($0) }, "\(columns)")
            #expect(text.contains("9 Sep") == (system == .hebrew))
        }
    }

    @Test(arguments: [10: "  7   8 [ 9•(10)•11  12• 13•", 13: "  7   8 [ 9]•10• 11  12•(13)•"])
    func bracketsLeaveTheDot(selected: Int, row: String) throws {
        let grid = MonthGrid(september)
        let options = MonthViewOptions(showsAgenda: false, selected: Day(2014, 9, selected))
        let text = try presentation().months([grid], agenda: agenda(for: grid.days), options: options)

        #expect(text.split(separator: "\n")[3] == row)
    }

    @Test func anotherSystemHasTheGregorianDatesToo() throws {
        let grid = MonthGrid(Month(containing: today, in: .hebrew))
        let text = try presentation().months([grid], agenda: agenda(for: grid.days), options: MonthViewOptions())

        let top = """
                     Elul 5774
                27 Aug – 24 Sep 2014
             Su  Mo  Tu  We  Th  Fr  Sa
             28  29  30   1   2   3   4
             ²⁴  ²⁵  ²⁶  ²⁷  ²⁸  ²⁹  ³⁰
            """
        #expect(text.hasPrefix(top))
        #expect(text.contains("\nTue 7 Elul (2 Sep)    09:00-09:15 Stand-up"))
    }

    @Test(arguments: [false, true])
    func onlyWithoutColourRowsNameTheirCalendar(usesColor: Bool) throws {
        let presentation = Presentation(
            screen: Screen(columns: 80, usesColor: usesColor), locale: .posix, zone: .utc, today: today,
            calendars: events.calendars() + [CalendarInfo(name: "home")])

        let text = try presentation.list(agenda(for: today...today))
        #expect(text.contains(" [work]") == !usesColor)
    }

    @Test func titlesLineUpOnAnotherClock() throws {
        let korean = Presentation(
            screen: Screen(columns: 80, usesColor: false), locale: CalendarLocale(identifier: "ko_KR"), zone: .utc,
            today: today, calendars: [])

        let rows = try korean.list(agenda(for: today...today)).split(separator: "\n").dropFirst()
        let expected: [Substring] = [
            "  megk1b  all day               Book fair (1/2)",
            "  a03r8t  오전 9:00-오전 9:15   Stand-up ↻ @ Room 4",
            "  0nxfq1  오전 9:00-오전 11:00  Design review",
        ]
        #expect(Array(rows) == expected)
    }

    @Test func detailsShowHTMLAsTextAndTheLinkWhole() throws {
        var event = Event("Tea", start: .allDay(today))
        event.notes = "<ul><li>Bring a cup and a <b>large</b> spoon<li><a href='https://meet.jit.si/TeaAtFive'>Join</a>"
        let occurrence = try #require(EventSeries(event).nominalOccurrence(in: .utc))

        let narrow = presentation(columns: 36)
        let text = narrow.screen.render(narrow.details(of: occurrence))
        #expect(text.contains("\nMeeting    https://meet.jit.si/TeaAtFive\n"))
        #expect(text.hasSuffix("\n• Bring a cup and a large spoon\n• Join\n  (https://meet.jit.si/TeaAtFive)\n"))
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
