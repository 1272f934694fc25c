import CalDates
import CalEvents
import CalICS
import CalSync
import Foundation
import Synchronization
import TestSupport

@testable import CalStore

/// One person's store, and what they do with it.
struct Device: Sendable {
    static let now = Date(timeIntervalSince1970: 1_800_000_000)

    let folder: ScratchFolder
    let store: EventStore
    let transport: (any HTTPTransport)?

    private let editor = SeriesEditor(now: now, zone: .utc)

    init(_ transport: (any HTTPTransport)? = nil) throws {
        folder = try ScratchFolder()
        store = EventStore(at: folder["store.db"], zones: Fixtures.zones, ownAddresses: ["me@example.org"]) { Self.now }
        self.transport = transport
    }

    /// A device that has the server's calendars, after an event was added there for each of `uids`.
    static func connected(to server: MemoryServer, adding uids: String...) async throws -> Device {
        for uid in uids {
            server.set(event(uid), uid: uid)
        }

        let device = try Device(server)
        try await device.synchronizer.connect(to: MemoryServer.url, options: RemoteOptions(name: "home"))
        return device
    }

    /// A file with one event, whose title is its `UID` unless one is given.
    static func event(_ uid: String, title: String? = nil, _ more: String...) -> String {
        let lines = ["UID:\(uid)", "DTSTAMP:20240101T000000Z", "DTSTART:20300107T090000Z", "SUMMARY:\(title ?? uid)"]
        return Fixtures.calendar((lines + more).joined(separator: "\n"))
    }

    var synchronizer: Synchronizer {
        var synchronizer = Synchronizer(store: store, transport: transport)
        synchronizer.password = { _ in "secret" }
        return synchronizer
    }

    var allSeries: [EventSeries] {
        get throws { try store.series(touching: Day.supported) }
    }

    var titles: [String] {
        get throws { try allSeries.map(\.summary).sorted() }
    }

    var calendarNames: [String] {
        get throws { try store.calendars().map(\.name) }
    }

    var conflicts: [SyncConflict] {
        get throws { try store.remotes().flatMap(\.conflicts) }
    }

    var pendingCount: Int {
        get throws { try store.remotes().map(\.pendingCount).reduce(0, +) }
    }

    var storedBytes: Data {
        get throws { try Data(contentsOf: folder["store.db"]) }
    }

    func event(_ uid: String) throws -> Event? {
        try store.series(identifiedBy: uid).main
    }

    func importing(_ text: String, into calendar: String? = "Work") throws {
        try store.importEvents(from: [ICSInput(text.utf8)], options: ImportOptions(calendar: calendar))
    }

    func edit(_ uid: String, _ changes: EventChanges) throws {
        try store.update(uid) { try editor.edit($0, at: nil, scope: .all, changes) }
    }

    func delete(_ uid: String) throws {
        try store.update(uid) { _ in [] }
    }

    @discardableResult
    func sync(_ options: SyncOptions = SyncOptions()) async throws -> SyncReport {
        try await synchronizer.sync(options: options)
    }

    @discardableResult
    func sync(through carry: @escaping @Sendable (HTTPRequest) async throws -> HTTPResponse) async throws -> SyncReport
    {
        try await Synchronizer(store: store, transport: Wire(carry: carry)).sync()
    }
}

extension SyncReport {
    /// The counts that are not zero, such as "pulled 2, failed 1".
    var summary: String {
        let all = [
            ("pulled", counts.pulled), ("pushed", counts.pushed), ("removedHere", counts.removedHere),
            ("removedThere", counts.removedThere), ("merged", counts.merged), ("conflicts", counts.conflicts),
            ("failed", failures.count),
        ]
        return all.filter { $0.1 > 0 }.map { "\($0.0) \($0.1)" }.joined(separator: ", ")
    }
}

extension Device {
    private enum Fault: CaseIterable {
        case lostRequest
        case lostAnswer
        /// The store is left as it was on disk while the request was under way.
        case killBefore
        case killAfter
    }

    /// Syncs over a line that loses a request or an answer, or is killed on the way.
    mutating func syncBadly(with server: MemoryServer, _ random: inout SeededGenerator, within requests: Int = 5)
        async throws -> SyncReport
    {
        let fault = random.pick(Fault.allCases)
        let remaining = Mutex(random.int(2...requests))
        let successor = try Device(server)

        let report = try await sync { [store] request in
            let isLast = remaining.withLock { remaining in
                remaining -= 1
                return remaining == 0
            }
            guard isLast else { return server.send(request) }

            if fault == .lostAnswer || fault == .killAfter {
                _ = server.send(request)
            }
            if fault == .killBefore || fault == .killAfter {
                try store.backUp(to: successor.folder["store.db"])
            }
            throw Wire.failure
        }

        if successor.store.exists {
            self = successor
        }
        return report
    }

    @discardableResult
    func perform(_ change: Change) throws -> Effect {
        try store.perform(change, ChangeOptions(zone: .utc))
    }

    /// Changes the store's file behind its back.
    func damage(_ sql: String) throws {
        try Connection(path: folder["store.db"].path, patience: .seconds(60)).execute(sql)
    }
}
