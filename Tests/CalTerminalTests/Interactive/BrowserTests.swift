import CalDates
import CalEvents
import Testing

@testable import CalTerminal

extension Browser {
    /// On a day with forty talks.
    fileprivate init(_ workspace: FakeWorkspace = FakeWorkspace(), focus: Day = Day(2014, 9, 10)) throws {
        workspace.hold(
            (0..<40).map { Event("Talk \($0)", start: .utc(WallTime(Day(2014, 9, 10), hour: 9, minute: $0))) })
        try self.init(focus: focus, workspace: workspace)
    }
}

struct BrowserTests {
    @Test(arguments: [
        ("l", Day(2014, 9, 11)),
        ("kh", Day(2014, 9, 2)),
        ("n", Day(2014, 10, 10)),
        ("P", Day(2013, 9, 10)),
        ("Nt", Day(2014, 9, 2)),
        (Sent.end, Day(2014, 9, 30)),
        ("g2020-01-31\rnn", Day(2020, 3, 31)),
        ("g2020\(Sent.escape)", Day(2014, 9, 10)),
        (Sent.clickOnFirstCell, Day(2014, 8, 31)),
        (Sent.wheelDownOnGrid, Day(2014, 10, 10)),
    ])
    func keysMoveTheDay(keys: String, day: Day) throws {
        var browser = try Browser()
        browser.type(keys)
        #expect(browser.shows(day))
    }

    @Test func queriesOnceAMonth() throws {
        let workspace = FakeWorkspace()
        var browser = try Browser(workspace)

        browser.type("lljkhh\tnll")
        #expect(workspace.queryCount == 2)
    }

    @Test func theListScrollsToTheChosenEventAndOpensIt() throws {
        var browser = try Browser()

        browser.type(Sent.backTab)
        #expect(browser.text[0].hasSuffix("40/40"))
        #expect(browser.text[22].hasSuffix("› 09:39       Talk 39"))

        browser.type("K\r")
        #expect(browser.text[0].contains("Talk 38"))

        browser.type("q")
        #expect(browser.shows(Day(2014, 9, 10)))
        #expect(!browser.isFinished)
    }

    @Test func aRangeFollowsTheFocusUntilItIsDropped() throws {
        var browser = try Browser()

        browser.type("vjl")
        #expect(browser.text[23].hasPrefix("2014-09-10 to 2014-09-18, 9 days"))

        browser.type(Sent.escape)
        #expect(browser.text[23].hasPrefix("? help"))
    }

    @Test func aMistypedDateCanBeCorrected() throws {
        var browser = try Browser()

        browser.type("g2015-03-04q\r")
        #expect(browser.has("Go to: 2015-03-04q"))
        #expect(browser.has("Cannot read \"2015-03-04q\""))

        browser.type(Sent.backspace + "\r")
        #expect(browser.shows(Day(2015, 3, 4)))
    }

    @Test func monthsSlideUnlessTheKeyIsHeld() throws {
        var pressed = try Browser()
        pressed.type("n")
        var held = try Browser()
        held.type("n", isRepeat: true)

        #expect(pressed.isAnimating)
        #expect(!held.isAnimating)
        #expect(pressed.text != held.text)

        for _ in 0..<8 {
            pressed.advance()
        }
        #expect(!pressed.isAnimating)
        #expect(pressed.text == held.text)
    }

    @Test func largeCellsShowTitles() throws {
        var browser = try Browser()
        browser.size = TerminalSize(columns: 200, rows: 50)

        let leftOfWednesday = 60
        #expect(browser.text[12].dropFirst(leftOfWednesday).hasPrefix(" 09:00 Talk 0"))
        #expect(browser.text[19].dropFirst(leftOfWednesday).hasPrefix(" +33 more"))
    }

    @Test func aStandardScreenShowsTheNextMonthAndTheDaysThatFollow() throws {
        let browser = try Browser(focus: Day(2014, 9, 8))

        #expect(browser.text[8].contains("October 2014"))
        #expect(browser.text[16].hasPrefix(" ● default"))
        #expect(browser.text[4].hasSuffix("Wednesday 10 September 2014"))
        #expect(browser.text[22].hasSuffix("Talk 17"))
    }

    @Test func aTallScreenShowsTheChosenEventInFull() throws {
        var browser = try Browser()
        browser.size = TerminalSize(columns: 200, rows: 50)

        browser.type("JJ")
        #expect(browser.has("When       Wednesday 10 September 2014, 09:02"))
    }

    @Test(
        arguments: [(0, 0), (5, 2), (40, 10), (120, 22), (200, 50)],
        [Day(1, 1, 1), Day(2014, 9, 10), Day(9999, 12, 31)])
    func fillsAnySizeExactly(size: (Int, Int), focus: Day) throws {
        let (columns, rows) = size
        var browser = try Browser(focus: focus)
        browser.size = TerminalSize(columns: columns, rows: rows)

        let forms = "e日\t\u{0F}j\r\t\t \t\u{0F}\r\u{1B}\u{1B}m\u{0F}\rM\u{1B}aé\t\u{1B}\u{1B}\u{1B}T\t\u{0F}q\u{1B}"
        for key in "\t\rj\r?j?" + forms + "c\r\rq/Talk\r\u{1B}\u{1B}2Jjk3jk4j1hkpPvljnNg\r" {
            browser.type(String(key))

            let lines = browser.lines
            #expect(lines.count == max(1, rows))
            #expect(lines.allSatisfy { $0.columns <= max(1, columns) })
            #expect(lines.indices.contains(browser.cursor?.row ?? 0))
        }
    }
}
