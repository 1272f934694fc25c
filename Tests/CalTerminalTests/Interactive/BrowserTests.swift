import CalDates
import CalEvents
import Synchronization
import Testing

@testable import CalTerminal

private final class CountingSource: EventSource {
    let queries: Mutex<Int> = Mutex(0)
    private let events: EventList = EventList(
        (0..<40).map { Event("Talk \($0)", start: .utc(WallTime(Day(2014, 9, 10), hour: 9, minute: $0))) })

    func calendars() -> [CalendarInfo] {
        events.calendars()
    }

    func series(touching days: ClosedRange<Day>) -> [EventSeries] {
        queries.withLock { $0 += 1 }
        return events.series
    }
}

extension Browser {
    fileprivate init(_ source: CountingSource = CountingSource(), focus: Day = Day(2014, 9, 10)) throws {
        let presentation = Presentation(
            screen: Screen(columns: 80, usesColor: false),
            locale: .posix,
            zone: .utc,
            today: Day(2014, 9, 2),
            calendars: []
        )
        try self.init(focus: focus, system: .gregorian, source: source, presentation: presentation)
    }

    fileprivate var text: [String] { lines.map { $0.rendered(usingColor: false) } }

    fileprivate mutating func type(_ keys: String, isRepeat: Bool = false) throws {
        var decoder = KeyDecoder()
        for key in decoder.decode(keys.utf8) + decoder.flush() {
            try handle(key, isRepeat: isRepeat)
        }
    }

    fileprivate func shows(_ day: Day) -> Bool {
        text[0].contains(CalendarLocale.posix.title(of: day))
    }
}

/// What a terminal sends.
private enum Sent {
    static let escape: String = "\u{1B}"
    static let backspace: String = "\u{7F}"
    static let end: String = "\u{1B}[F"
    static let backTab: String = "\u{1B}[Z"
    static let clickOnFirstCell: String = "\u{1B}[<0;2;3M"
    static let wheelDownOnGrid: String = "\u{1B}[<65;2;3M"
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
        try browser.type(keys)
        #expect(browser.shows(day))
    }

    @Test func queriesOnceAMonth() throws {
        let source = CountingSource()
        var browser = try Browser(source)

        try browser.type("lljkhh\tnll")
        #expect(source.queries.withLock { $0 } == 2)
    }

    @Test func theListScrollsToTheChosenEventAndOpensIt() throws {
        var browser = try Browser()

        try browser.type(Sent.backTab)
        #expect(browser.text[0].hasSuffix("40/40"))
        #expect(browser.text[22].hasSuffix("› 09:39       Talk 39"))

        try browser.type("K\r")
        #expect(browser.text[0].contains("Talk 38"))

        try browser.type("q")
        #expect(browser.shows(Day(2014, 9, 10)))
        #expect(!browser.isFinished)
    }

    @Test func aRangeFollowsTheFocusUntilItIsDropped() throws {
        var browser = try Browser()

        try browser.type("vjl")
        #expect(browser.text[23].hasPrefix("2014-09-10 to 2014-09-18, 9 days"))

        try browser.type(Sent.escape)
        #expect(browser.text[23].hasPrefix("? help"))
    }

    @Test func aMistypedDateCanBeCorrected() throws {
        var browser = try Browser()

        try browser.type("g2015-03-04q\r")
        #expect(browser.text[23].hasPrefix("Go to: 2015-03-04q_  not a date"))

        try browser.type(Sent.backspace + "\r")
        #expect(browser.shows(Day(2015, 3, 4)))
    }

    @Test func monthsSlideUnlessTheKeyIsHeld() throws {
        var pressed = try Browser()
        try pressed.type("n")
        var held = try Browser()
        try held.type("n", isRepeat: true)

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
        #expect(browser.text[10].dropFirst(leftOfWednesday).hasPrefix(" 09:00 Talk 0"))
        #expect(browser.text[15].dropFirst(leftOfWednesday).hasPrefix(" +35 more"))
    }

    @Test(arguments: [(0, 0), (5, 2), (40, 10), (120, 22)], [Day(1, 1, 1), Day(2014, 9, 10), Day(9999, 12, 31)])
    func fillsAnySizeExactly(size: (Int, Int), focus: Day) throws {
        let (columns, rows) = size
        var browser = try Browser(focus: focus)
        browser.size = TerminalSize(columns: columns, rows: rows)

        for key in "\t\rj\r?j?hkpPvljnNg\r" {
            try browser.type(String(key))

            let lines = browser.lines
            #expect(lines.count == max(1, rows))
            #expect(lines.allSatisfy { $0.columns <= max(1, columns) })
        }
    }
}
