import CalDates
import CalEvents
import Synchronization
import Testing

@testable import CalTerminal

private final class ChangingSource: EventSource {
    private let events: Mutex<EventList> = Mutex(EventList([Event]()))

    /// An event on 10 September for each title, whose first word is its `UID`.
    func hold(_ hoursByTitle: [String: Int]) {
        let held = hoursByTitle.map { title, hour in
            var event = Event(title, start: .utc(WallTime(Day(2014, 9, 10), hour: hour)))
            event.uid = String(title.prefix { $0 != " " })
            return event
        }
        events.withLock { $0 = EventList(held) }
    }

    func calendars() -> [CalendarInfo] {
        events.withLock { $0.calendars() }
    }

    func series(touching days: ClosedRange<Day>) -> [EventSeries] {
        events.withLock { $0.series }
    }
}

private final class ScriptedJob: BackgroundJob {
    var state: JobState = .running("Asking home…")
    var startCount: Int = 0

    func start() {
        startCount += 1
    }
}

private struct Scene {
    let source: ChangingSource = ChangingSource()
    let job: ScriptedJob = ScriptedJob()
    var browser: Browser

    init() throws {
        source.hold(["Lunch": 12, "Tea": 16])

        let day = Day(2014, 9, 10)
        let screen = Screen(columns: 80, usesColor: false)
        let presentation = Presentation(screen: screen, locale: .posix, zone: .utc, today: day, calendars: [])
        browser = try Browser(focus: day, system: .gregorian, source: source, presentation: presentation, sync: job)
    }

    var text: [String] { browser.lines.map { $0.rendered(usingColor: false) } }
    var status: String { text[23] }

    mutating func type(_ keys: String) throws {
        var decoder = KeyDecoder()
        for key in decoder.decode(keys.utf8) {
            try browser.handle(key, isRepeat: false)
        }
    }

    mutating func end(_ summary: String = "Synced.", problems: [String] = []) throws {
        job.state = .ended(JobOutcome(summary: summary, details: problems, needsAttention: !problems.isEmpty))
        try browser.tick()
    }
}

struct BrowserSyncTests {
    @Test func keysWorkWhileOneSyncRuns() throws {
        var scene = try Scene()
        #expect(scene.browser.tickInterval == nil)

        try scene.type("ssl")
        try scene.browser.tick()
        #expect(scene.job.startCount == 1)
        #expect(scene.browser.tickInterval != nil)
        #expect(scene.status == "Asking home…")
        #expect(scene.text[0].contains(CalendarLocale.posix.title(of: Day(2014, 9, 11))))

        try scene.end()
        #expect(scene.status == "Synced.")
        #expect(scene.browser.tickInterval == nil)

        try scene.type("h")
        #expect(scene.status.hasPrefix("? help"))

        try scene.type("s")
        #expect(scene.job.startCount == 2)
    }

    @Test func theChosenEventStaysChosenAmongNewOnes() throws {
        var scene = try Scene()
        try scene.type("\ts")

        scene.source.hold(["Breakfast": 8, "Lunch": 12, "Tea and cake": 17])
        try scene.end()
        #expect(scene.text.contains { $0.hasSuffix("Breakfast") })
        #expect(scene.text.filter { $0.contains("›") }.map { $0.hasSuffix("Tea and cake") } == [true])
    }

    @Test func openDetailsFollowTheirEventOrClose() throws {
        var scene = try Scene()
        try scene.type("s\r")
        scene.source.hold(["Lunch outside": 12, "Tea": 16])
        try scene.end()
        #expect(scene.text[0].contains("Lunch outside"))

        try scene.type("qs\r")
        scene.source.hold(["Tea": 16])
        try scene.end()
        #expect(scene.text[0].contains("September 2014"))
        #expect(scene.status == "Synced.")
    }

    @Test func aFailureStaysUntilItIsRead() throws {
        var scene = try Scene()
        let problem = "home: \u{1B}[2J" + String(repeating: "no ", count: 40) + "remedy"
        try scene.type("s")
        try scene.end(problem, problems: [problem])

        try scene.type("l")
        #expect(scene.status.hasPrefix("home: \u{FFFD}[2Jno"))
        #expect(scene.status.hasSuffix("…  S shows more"))

        try scene.type("S")
        #expect(scene.text[3].hasSuffix("no remedy"))

        try scene.type("q")
        #expect(scene.status.hasPrefix("? help"))
    }
}
