import CalDates
import CalEvents
import Foundation
import Testing

@testable import CalTerminal

/// Today is Tuesday 2 September 2014.
struct BrowserViewTests {
    private static let today: Day = Day(2014, 9, 2)

    private let workspace: FakeWorkspace = FakeWorkspace()

    init() {
        workspace.series = [
            Self.series("Review", on: Self.today, hour: 10, in: "Work"),
            Self.series("Choir", on: Self.today, hour: 19, in: "Home"),
            Self.series("Dentist", on: Self.today + 2, hour: 14, in: "Home"),
            Self.series("Dentist again", on: Day(2014, 11, 20), hour: 9, in: "Home"),
        ]
        workspace.toDos = [
            ToDo("Pay the rent", due: .allDay(Self.today - 1)),
            ToDo("Call Ann", due: .utc(WallTime(Self.today + 1, hour: 17))),
            ToDo("Learn Welsh"),
        ]
    }

    private static func series(_ title: String, on day: Day, hour: Int, in calendar: String) -> EventSeries {
        let start = EventTime.utc(WallTime(day, hour: hour))
        return EventSeries(Event(title, start: start, end: .duration(EventDuration(hours: 1))), calendar: calendar)
    }

    private func browser(after keys: String = "", options: BrowserOptions = BrowserOptions()) throws -> Browser {
        var browser = try Browser(focus: Self.today, workspace: workspace, options: options)
        browser.type(keys)
        return browser
    }

    @Test func aLargeGridOfAnotherSystemHasTheGregorianDates() throws {
        var options = BrowserOptions()
        options.system = .hebrew
        var browser = try Browser(focus: Self.today, workspace: workspace, options: options)
        browser.size = TerminalSize(columns: 130, rows: 30)

        #expect(browser.text[0].contains("Elul 5774  27 Aug – 24 Sep 2014"))
        #expect(browser.has(" 9 ── 4 Sep"))
    }

    @Test func theWeekPutsEventsAtTheirHours() throws {
        var browser = try browser(after: "2")
        let row = try #require(browser.text.firstIndex { $0.hasPrefix("14:00") })
        #expect(browser.text[row].split(separator: "│")[5].hasPrefix("┏14:00 Dentist"))
        #expect(browser.text[22] == "› 10:00-11:00 Review")

        let column = browser.text[row].prefix { $0 != "┏" }.count
        browser.type(Sent.click(column: column + 2, row: row))
        #expect(browser.text[22] == "› 14:00-15:00 Dentist")
    }

    @Test(arguments: 6...60, "25")
    func theHoursHaveRoomForEveryEvent(rows: Int, key: Character) throws {
        for hour in [0, 7, 16, 23] {
            workspace.toDos = []
            workspace.series = [Self.series("Zither", on: Self.today, hour: hour, in: "Home")]
            var browser = try browser(after: String(key))
            browser.size = TerminalSize(columns: 80, rows: rows)
            #expect(browser.text.count { $0.contains("Zither") } == 2)
        }
    }

    @Test func aNarrowWeekKeepsTitlesReadable() throws {
        workspace.toDos = []
        workspace.series = (-1...3).map { Self.series("Photography", on: Self.today + $0, hour: 10, in: "Home") }
        let row = try #require(try browser(after: "2").text.first { $0.hasPrefix("10:00") })
        #expect(row.components(separatedBy: "Photography").count == 6)
    }

    @Test(arguments: "12")
    func aTripIsOneBar(key: Character) throws {
        workspace.hold([Event("Trip to Wales", start: .allDay(Self.today + 1), end: .time(.allDay(Self.today + 4)))])
        var browser = try browser(after: String(key))
        browser.size = TerminalSize(columns: 160, rows: 40)
        #expect(browser.text.count { $0.contains("Trip to Wales" + String(repeating: "━", count: 30)) } == 1)
    }

    @Test func theDayHasTheWholeWidthAndItsWeekToClickOn() throws {
        var browser = try browser(after: "5")
        #expect(browser.text[0] == "Tuesday 2 September 2014 (today)")
        #expect(browser.has("19:00 │┏19:00 Choir"))

        browser.type(Sent.click(column: 50, row: 1))
        #expect(browser.text[22] == "› 14:00-15:00 Dentist")
    }

    @Test func aFilterNarrowsTheViewsUntilItIsEmptied() throws {
        var browser = try browser(after: "f-review\r")
        #expect(browser.model.entries.map(\.summary) == ["Choir", "Pay the rent"])
        #expect(browser.text.last?.hasPrefix("Where -review") == true)
        browser.type("f\u{15}\r")
        #expect(browser.has("Review"))
    }

    @Test func aSubtaskStandsUnderItsParent() throws {
        workspace.toDos[0].parentUID = workspace.toDos[2].uid
        var browser = try browser(after: "4")
        #expect(browser.text[2].contains("Learn Welsh") && browser.text[3].contains("└ [ ] Pay the rent"))
        browser.type("B")
        #expect(browser.has("New subtask of \"Call Ann\""))
    }

    @Test func aMonthHasNoRowOfTheNext() throws {
        var browser = try browser()
        browser.size = TerminalSize(columns: 160, rows: 40)
        #expect(
            browser.text.count {
                $0.contains("────────") && $0.first != "│" && $0.prefix(3).contains(where: \.isNumber)
            } == 5)
    }

    @Test func theAgendaMovesFromEntryToEntry() throws {
        var browser = try browser(after: "3")

        var titles: [String] = []
        for key in "jjjjjjk" {
            browser.type(String(key))
            titles.append(try #require(browser.model.chosen).summary)
        }
        #expect(
            titles == ["Choir", "Pay the rent", "Call Ann", "Dentist", "Dentist again", "Dentist again", "Dentist"])
        #expect(browser.chosenRow == "› 14:00-15:00 Dentist")
    }

    @Test func aSearchJumpsToItsResult() throws {
        var browser = try browser(after: "/dentists\r")
        #expect(browser.has("Nothing matches \"dentists\""))

        browser.type(Sent.backspace + "\r")
        #expect(browser.has("2 results for \"dentist\""))

        browser.type("j\r")
        #expect(browser.shows(Day(2014, 11, 20)))

        browser.type("/welsh\r\r")
        #expect(browser.text[0] == "To-dos")
        #expect(browser.chosenRow?.contains("Learn Welsh") == true)
    }

    @Test func calendarsAreHiddenAndShown() throws {
        var options = BrowserOptions()
        options.filter = CalendarFilter(hiding: ["Work"])
        var browser = try browser(options: options)
        #expect(!browser.has("Review"))
        #expect(browser.has("○ Work (hidden)"))

        browser.type("c j q")
        #expect(browser.has("Review"))
        #expect(!browser.has("Choir"))
    }

    @Test func overdueToDosAreListedTodayAndTickedOff() throws {
        let browser = try browser(after: "JJ x")
        #expect(browser.chosenRow?.contains("Pay the rent") == true)
        #expect(workspace.changes == [.completeToDo(workspace.toDos[0].id), .completeToDo(workspace.toDos[0].id)])
    }

    @Test func aToDoHasDetails() throws {
        let browser = try browser(after: "l\r")
        #expect(browser.text[0] == "Call Ann")
        #expect(browser.has("Wednesday 3 September 2014, 17:00"))
    }

    @Test func aToDoIsAddedOnTheChosenDay() throws {
        _ = try browser(after: "lTBuy milk\t\thigh\r")
        guard case .addToDo(let edit, _) = workspace.changes.first else { throw BrowserError("nothing was added") }

        var toDo = ToDo("")
        try edit.apply(to: &toDo, today: Self.today, in: .utc)
        #expect(toDo.summary == "Buy milk")
        #expect(toDo.due == .allDay(Self.today + 1))
        #expect(toDo.priority == 1)
    }

    @Test func aToDoChangesOnlyWhereItsFormDoes() throws {
        _ = try browser(after: "le\t\(Sent.clearLine)\r")
        #expect(workspace.changes == [.editToDo(workspace.toDos[1].id, ToDoChanges(due: .never))])
    }

    @Test func anotherProgramsChangeKeepsTheChoiceAndTheForm() throws {
        var browser = try browser(after: "Je!")
        let queryCount = workspace.queryCount
        browser.tick()
        #expect(workspace.queryCount == queryCount)

        workspace.series.append(Self.series("Breakfast", on: Self.today, hour: 7, in: "Home"))
        browser.tick()
        #expect(browser.has("Breakfast"))
        #expect(browser.has("Choir!"))
        #expect(browser.model.chosen?.summary == "Choir")
    }

    @Test func todayFollowsTheClock() throws {
        var browser = try browser()
        workspace.now += 86_400
        browser.tick()
        #expect(!browser.text[0].contains("(today)"))

        browser.type("t")
        #expect(browser.shows(Self.today + 1))
        #expect(browser.model.entries.map(\.summary) == ["Pay the rent", "Call Ann"])
    }

    @Test func aStoreThatCannotBeReadIsReported() throws {
        var browser = try browser()
        workspace.failure = "the store is damaged"
        browser.tick()
        #expect(browser.status == "The store is damaged")
        #expect(browser.has("Review"))
    }

    @Test func theWorkspaceWordsItsErrors() throws {
        var browser = try browser()
        workspace.failure = "the store is damaged"
        workspace.advice = "; restore a backup"

        browser.tick()
        #expect(browser.status == "The store is damaged; restore a backup")

        workspace.advice = "; try again"
        browser.type("u")
        #expect(browser.status == "The store is damaged; try again")
    }
}
