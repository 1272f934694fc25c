import CalDates
import CalEvents
import CalSync
import Foundation
import TestSupport
import Testing

struct SeriesSimulationTests {
    private static let seeds: Int = Int(ProcessInfo.processInfo.environment["CALKIT_SIMULATIONS"] ?? "") ?? 12

    @Test(arguments: 1...seeds)
    func movesAndSplitsLoseAndDoubleNothing(seed: Int) async throws {
        var simulation = try await SeriesSimulation(seed: seed)
        try await simulation.run(steps: 40)
        let log = Comment(rawValue: simulation.log.joined(separator: "\n"))

        let onServer = try await Device.connected(to: simulation.server).occurrences
        var titles = Set(onServer.map(\.summary))
        for device in simulation.devices {
            #expect(try device.occurrences.map(\.row).sorted() == onServer.map(\.row).sorted(), log)
            #expect(try await device.sync().summary == "", log)

            let kept = try device.conflicts.flatMap(\.differences)
            titles.formUnion(kept.flatMap(\.mine) + kept.compactMap { $0.myEvent?.summary })
        }

        let copies = Dictionary(grouping: onServer, by: \.start)
        #expect(copies.values.filter { $0.count > 1 }.joined().map(\.row) == [], log)
        #expect(simulation.liveStarts.subtracting(copies.keys) == [], log)
        #expect(simulation.liveTitles.subtracting(titles) == [], log)
    }
}

/// Three stores move weekly series between two calendars, split them, and edit and delete single occurrences.
///
/// No edit changes a time, so an occurrence is known by its start, whichever series or calendar it ends in.
private struct SeriesSimulation {
    let server = MemoryServer()
    private(set) var devices: [Device] = []
    /// The occurrences that nobody has deleted.
    private(set) var liveStarts: Set<Date>
    /// The titles that were given to one occurrence, and that nobody has replaced or deleted.
    private(set) var liveTitles: Set<String> = []
    /// What happened, for whoever has to understand a failure.
    private(set) var log: [String] = []

    private var random: SeededGenerator

    init(seed: Int) async throws {
        random = SeededGenerator(seed: seed)
        server.calendars.withLock { $0["home"] = MemoryServer.Calendar(name: "Home") }
        for (uid, hour) in [("a", "09"), ("b", "11"), ("c", "13")] {
            let text = Device.event(uid, "RRULE:FREQ=WEEKLY;COUNT=8")
            server.set(text.replacing("T090000Z", with: "T\(hour)0000Z"), uid: uid)
        }
        for _ in 0..<3 {
            devices.append(try await Device.connected(to: server))
        }
        liveStarts = Set(try devices[0].occurrences.map(\.start))
    }

    mutating func run(steps: Int) async throws {
        for step in 0..<steps {
            let index = random.int(0...devices.count - 1)
            switch random.int(1...10) {
            case 1...3:
                note(try await devices[index].sync(), on: index)
            case 4:
                note(try await devices[index].syncBadly(with: server, &random, within: 8), on: index)
            default:
                try change(on: index, writing: "value \(step)")
            }
        }

        for index in Array(repeating: devices.indices, count: 3).joined() {
            note(try await devices[index].sync(), on: index)
        }
    }

    private mutating func note(_ report: SyncReport, on index: Int) {
        let held = ["work", "home"].map { "\($0) \(server.texts(in: $0).keys.sorted().joined(separator: " "))" }
        log.append("\(index) syncs: \(report.summary) \(report.failures.map(\.error.message)) \(held)")
    }

    private mutating func change(on index: Int, writing value: String) throws {
        let device = devices[index]
        let shown = try device.occurrences.sorted { $0.row < $1.row }
        let occurrence = random.pick(shown)

        // While another device's sync is cut off in the middle of a move or a split, occurrences show twice.
        let sameUID = shown.filter { $0.event.uid == occurrence.event.uid }
        guard sameUID.allSatisfy({ $0.calendar == occurrence.calendar }) else { return }
        let showsTwice = shown.count { $0.start == occurrence.start } > 1

        let this = Change.Target(occurrence, scope: .this)

        let kind = random.pick(["moves", "moves", "splits", "splits", "retitles", "retitles", "deletes"])
        log.append("\(index) \(kind) \(occurrence.row): \(value)")
        switch kind {
        case "moves":
            guard try !device.conflicts.contains(where: { $0.uid == occurrence.event.uid }) else { return }
            try device.perform(.move(occurrence.seriesID, calendar: occurrence.calendar == "Work" ? "Home" : "Work"))
            return
        case "splits":
            guard !showsTwice else { return }
            let following = Change.Target(occurrence, scope: .following)
            try device.perform(.edit(following, TypedChanges(details: EventChanges(location: value))))
            return
        case "retitles":
            try device.perform(.edit(this, TypedChanges(details: EventChanges(summary: value))))
            liveTitles.insert(value)
        default:
            try device.perform(.delete(this))
            liveStarts.remove(occurrence.start)
        }
        liveTitles.remove(occurrence.summary)
    }
}

extension Device {
    fileprivate var occurrences: [Occurrence] {
        get throws { try store.agenda(for: Day(2030, 1, 1)...Day(2030, 12, 31), in: .utc).occurrences }
    }
}

extension Occurrence {
    fileprivate var row: String {
        "\(Zone.utc.wallTime(at: start)) \(event.uid) in \(calendar), \(summary) at \(location ?? "-")"
    }
}
