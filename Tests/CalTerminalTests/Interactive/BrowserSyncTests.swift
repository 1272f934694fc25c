import CalDates
import CalEvents
import Testing

@testable import CalTerminal

extension FakeWorkspace {
    /// An event on 10 September for each title, whose first word is its `UID`.
    fileprivate func hold(_ hoursByTitle: [String: Int]) {
        let events = hoursByTitle.map { title, hour in
            Event(title, start: .utc(WallTime(Day(2014, 9, 10), hour: hour)), uid: String(title.prefix { $0 != " " }))
        }
        hold(events)
    }
}

private final class ScriptedJob: BackgroundJob {
    var state: JobState = .running("Asking home…")
    var startCount: Int = 0
    var sent: [MeetingMessage] = []

    func start() {
        startCount += 1
    }

    func send(_ messages: [MeetingMessage]) {
        sent += messages
    }
}

private struct Scene {
    let source: FakeWorkspace = FakeWorkspace()
    let job: ScriptedJob = ScriptedJob()
    var browser: Browser

    init() throws {
        source.hold(["Lunch": 12, "Tea": 16])

        browser = try Browser(focus: Day(2014, 9, 10), workspace: source, sync: job)
    }

    var text: [String] { browser.text }
    var status: String { text[23] }

    mutating func type(_ keys: String) {
        browser.type(keys)
    }

    mutating func end(_ summary: String = "Synced.", problems: [String] = []) {
        job.state = .ended(JobOutcome(summary: summary, details: problems, needsAttention: !problems.isEmpty))
        browser.tick()
    }
}

struct BrowserSyncTests {
    @Test func keysWorkWhileOneSyncRuns() throws {
        var scene = try Scene()

        scene.type("ssl")
        scene.browser.tick()
        #expect(scene.job.startCount == 1)
        #expect(scene.browser.tickInterval == .milliseconds(100))
        #expect(scene.status == "Asking home…")
        #expect(scene.text[0].contains(CalendarLocale.posix.title(of: Day(2014, 9, 11))))

        scene.end()
        #expect(scene.status == "Synced.")

        scene.type("h")
        #expect(scene.status.hasPrefix("? help"))

        scene.type("s")
        #expect(scene.job.startCount == 2)
    }

    @Test func theChosenEventStaysChosenAmongNewOnes() throws {
        var scene = try Scene()
        scene.type("\ts")

        scene.source.hold(["Breakfast": 8, "Lunch": 12, "Tea and cake": 17])
        scene.end()
        #expect(scene.text.contains { $0.hasSuffix("Breakfast") })
        #expect(scene.text.filter { $0.contains("›") }.map { $0.hasSuffix("Tea and cake") } == [true])
    }

    @Test func openDetailsFollowTheirEventOrClose() throws {
        var scene = try Scene()
        scene.type("s\r")
        scene.source.hold(["Lunch outside": 12, "Tea": 16])
        scene.end()
        #expect(scene.text[0].contains("Lunch outside"))

        scene.type("qs\r")
        scene.source.hold(["Tea": 16])
        scene.end()
        #expect(scene.text[0].contains("September 2014"))
        #expect(scene.status == "Synced.")
    }

    @Test func aFailureStaysUntilItIsRead() throws {
        var scene = try Scene()
        let problem = "home: \u{1B}[2J" + String(repeating: "no ", count: 40) + "remedy"
        scene.type("s")
        scene.end(problem, problems: [problem])

        scene.type("l")
        #expect(scene.status.hasPrefix("home: \u{FFFD}[2Jno"))
        #expect(scene.status.hasSuffix("…  S shows more"))

        scene.type("S")
        #expect(scene.text[3].hasSuffix("no remedy"))

        scene.type("q")
        #expect(scene.status.hasPrefix("? help"))
    }
}
