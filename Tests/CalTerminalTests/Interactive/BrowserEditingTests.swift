import CalDates
import CalEvents
import Testing

@testable import CalTerminal

/// Wednesday 10 September has a stand-up that is on three days from Tuesday, and a lunch.
struct BrowserEditingTests {
    private static let wednesday: Day = Day(2014, 9, 10)
    private static let week: ClosedRange<Day> = Day(2014, 9, 8)...Day(2014, 9, 14)
    private static let toLunch: String = "J"

    private let workspace: FakeWorkspace = FakeWorkspace()
    private var browser: Browser

    init() throws {
        var standUp = Event("Stand-up", start: .utc(WallTime(Self.wednesday - 1, hour: 9)))
        standUp.end = .duration(EventDuration(minutes: 15))
        standUp.rules = [RecurrenceRule(.daily, count: 3)]
        standUp.attendees = [Participant(address: "ann@example.org"), Participant(address: "me@example.org")]

        var lunch = Event("Lunch", start: .utc(WallTime(Self.wednesday, hour: 12)))
        lunch.end = .duration(EventDuration(minutes: 45))
        lunch.location = "Canteen"
        lunch.alarms = [
            Alarm(.afterStart(EventDuration(minutes: -10)), message: "Go"), Alarm(.afterEnd(EventDuration())),
        ]

        workspace.series = [EventSeries(standUp, calendar: "Work"), EventSeries(lunch, calendar: "Home")]
        var options = BrowserOptions()
        options.calendar = "Home"
        options.duration = EventDuration(minutes: 30)
        options.alarms = [Alarm(before: EventDuration(minutes: 5))]
        browser = try Browser(focus: Self.wednesday, workspace: workspace, options: options)
    }

    private func listing(of title: String) throws -> [String] {
        try workspace.listing(Self.week).filter { $0.hasSuffix(title) }.map { String($0.dropLast(title.count + 1)) }
    }

    private func series(_ title: String) throws -> EventSeries {
        try #require(workspace.series.first { $0.summary == title })
    }

    private func lastEdit() throws -> TypedChanges {
        guard case .edit(_, let typed) = workspace.changes.last else { throw BrowserError("nothing was edited") }
        return typed
    }

    // MARK: Adding

    @Test(arguments: [
        ("aTea 16:00\r", "2014-09-10 16:00 30"),
        ("aTea 2014-09-12 2-3pm\r", "2014-09-12 14:00 60"),
        ("aTea\r", "2014-09-10 00:00 1440"),
        ("vllaTea\r", "2014-09-10 00:00 4320"),
        ("ATea\r", "2014-09-10 09:00 30"),
        ("vlATea\r", "2014-09-10 00:00 2880"),
        ("ATea\t\(Sent.clearLine)15:00\t\(Sent.clearLine)2h\r", "2014-09-10 15:00 120"),
        ("ATea\t\t\t \r", "2014-09-10 00:00 1440"),
        ("aTea 16:00-16:20\t\r", "2014-09-10 16:00 20"),
        ("ATea\t\(Sent.choose)jlj\r\r", "2014-09-11 10:00 30"),
    ])
    mutating func addsOnTheChosenDays(keys: String, times: String) throws {
        browser.type(keys)
        #expect(try listing(of: "Tea") == [times])
        #expect(browser.chosenRow?.contains("Tea") == true)
        #expect(browser.status == "Added.")
    }

    @Test mutating func theLineSaysHowItIsReadAndWhereItGoes() throws {
        browser.type("aTea 16:00" + Sent.down)
        #expect(browser.has("\"Tea\": Wednesday 10 September 2014, 16:00-16:30"))
        #expect(browser.cursor == Position(column: 14, row: 20))

        browser.type("\r")
        #expect(try series("Tea").calendar == "Work")
        #expect(try series("Tea").main?.alarms == [Alarm(before: EventDuration(minutes: 5))])
        #expect(browser.cursor == nil)
    }

    @Test mutating func theFormFillsEveryField() throws {
        browser.type("AGym\t\t\t\tdaily\t2 times\tHall\t\(Sent.clearLine)work\t, 1d\tBring\u{1B}\rshoes\r")

        let event = try #require(try series("Gym").main)
        #expect(try listing(of: "Gym") == ["2014-09-10 09:00 30", "2014-09-11 09:00 30"])
        #expect(try series("Gym").calendar == "Work")
        #expect(event.location == "Hall")
        #expect(event.notes == "Bring\nshoes")
        #expect(event.alarms == [Alarm(before: EventDuration(minutes: 5)), Alarm(before: EventDuration(days: 1))])
    }

    @Test mutating func pastedTextIsNeverKeys() throws {
        browser.type(Self.toLunch + Sent.paste("dq\r"))
        #expect(workspace.changes.isEmpty)
        #expect(!browser.isFinished)

        browser.type("a" + Sent.paste("Tea\rdq\r"))
        #expect(browser.has("Add: Tea dq"))
    }

    // MARK: Editing

    @Test mutating func onlyWhatWasChangedIsChanged() throws {
        browser.type(Self.toLunch + "e\r")
        #expect(workspace.changes.isEmpty)

        browser.type("e out\r")
        #expect(try lastEdit() == TypedChanges(details: EventChanges(summary: "Lunch out")))
    }

    @Test(arguments: [
        ("e\t\(Sent.clearLine)13:00\r", "2014-09-10 13:00 45"),
        ("e\t\(Sent.clearLine)2014-09-12\r", "2014-09-12 12:00 45"),
        ("e\t\t\(Sent.clearLine)14:00\r", "2014-09-10 12:00 120"),
        ("e\t\t\t \r", "2014-09-10 00:00 1440"),
        ("e\t\t\t \re\t 18:00\r", "2014-09-10 18:00 30"),
        ("m2014-09-13\r", "2014-09-13 12:00 45"),
        ("m1-3pm\r", "2014-09-10 13:00 120"),
        ("m\(Sent.choose)k\r", "2014-09-09 12:00 45"),
        (">>+", "2014-09-12 12:15 45"),
        ("<-", "2014-09-09 11:45 45"),
    ])
    mutating func timesChangeAndTheChoiceFollows(keys: String, times: String) throws {
        browser.type(Self.toLunch + keys)
        #expect(try listing(of: "Lunch") == [times])
        #expect(browser.chosenRow?.contains("Lunch") == true)
    }

    @Test mutating func theEndFollowsTheStartUntilItIsTyped() {
        browser.type(Self.toLunch + "e\t\(Sent.clearLine)23:30")
        #expect(browser.has("End         2014-09-11 00:15"))

        browser.type("\t\(Sent.clearLine)23:50\(Sent.backTab)\(Sent.clearLine)22:00")
        #expect(browser.has("Wednesday 10 September 2014, 22:00-23:50"))
    }

    @Test mutating func alarmsThatStayKeepTheirText() throws {
        let old = try #require(try series("Lunch").main?.alarms)
        browser.type(Self.toLunch + "e\(Sent.tabs(8)), 1h\r")
        #expect(try series("Lunch").main?.alarms == [old[0], Alarm(before: EventDuration(hours: 1)), old[1]])
    }

    @Test(arguments: [("t", [9, 11]), ("f", [9]), ("a", []), (Sent.escape, [9, 10, 11])])
    mutating func aRepeatingEventAsksForTheScope(key: String, daysLeft: [Int]) throws {
        browser.type("d")
        #expect(browser.has("\"Stand-up\" repeats. Delete which?"))

        browser.type(key)
        #expect(try listing(of: "Stand-up") == daysLeft.map { "\(Day(2014, 9, $0)) 09:00 15" })
    }

    @Test mutating func aNewLimitIsNotForOneOccurrence() throws {
        browser.type("e\(Sent.tabs(5))\(Sent.clearLine)2014-09-12\r")
        #expect(!browser.has("This occurrence"))

        browser.type("a")
        #expect(try listing(of: "Stand-up").count == 4)
    }

    @Test mutating func movesToAnotherCalendar() throws {
        browser.type(Self.toLunch)
        let lunch = try #require(browser.model.chosen)

        browser.type("Mj\r" + "e\(Sent.tabs(7))\(Sent.choose)j\r\r")
        #expect(workspace.changes == [.move(lunch.id, calendar: "Work"), .move(lunch.id, calendar: "Work")])
    }

    @Test mutating func answersAsTheAttendeeWhoIsChosen() throws {
        browser.type("rj\rda")
        #expect(try series("Stand-up").main?.attendees.map(\.answer) == [.needsAction, .declined])
        #expect(try series("Stand-up").overrides.isEmpty)
    }

    @Test mutating func undoesAndRedoes() {
        browser.type("uU\u{12}")
        #expect(workspace.changes == [.undo, .redo, .redo])
    }

    // MARK: Failures

    @Test mutating func aBadTimeIsBlamedOnItsFieldAndCanBeCorrected() throws {
        browser.type("ATea\t\t\(Sent.clearLine)8:00\(Sent.tabs(4))Garden\r")
        #expect(browser.has("End: "))
        #expect(browser.has("› End         8:00"))

        browser.type(Sent.clearLine + "10:00\r")
        #expect(try series("Tea").main?.location == "Garden")
    }

    @Test mutating func aRefusedChangeBringsTheFormBack() throws {
        workspace.failure = "the store is busy"
        browser.type("e!\rt")
        #expect(browser.has("The store is busy"))
        #expect(browser.has("Stand-up!"))

        workspace.failure = nil
        browser.type("\rt")
        #expect(try listing(of: "Stand-up!") == ["2014-09-10 09:00 15"])
    }

    @Test mutating func escapeAsksBeforeItDropsWhatWasTyped() {
        browser.type("e!" + Sent.escape)
        #expect(browser.has("Esc again"))

        browser.type(Sent.escape)
        #expect(browser.status.hasPrefix("? help"))
        #expect(workspace.changes.isEmpty)
    }

    @Test(arguments: "aATeymM<+drxuU".map(String.init))
    mutating func nothingChangesWhileItIsReadOnly(key: String) {
        workspace.readOnlyReason = "it is a file"
        #expect(browser.status.hasPrefix("Read-only"))

        browser.type(key)
        #expect(browser.status == "It is a file")
        #expect(workspace.changes.isEmpty)
    }
}
