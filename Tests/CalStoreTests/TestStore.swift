import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport

@testable import CalStore

/// A store in a folder of its own.
struct TestStore: Sendable {
    static let now: Date = Date(timeIntervalSince1970: 1_410_000_000)

    let folder: ScratchFolder
    let store: EventStore
    let editor: SeriesEditor = SeriesEditor(now: now, zone: .utc) { "later" }

    init() throws {
        folder = try ScratchFolder()
        store = EventStore(at: folder["store.db"], zones: Fixtures.zones) { Self.now }
    }

    /// A store that starts as a copy of a file in `Fixtures`.
    init(fixture name: String) throws {
        try self.init()
        try Self.fixture(name).write(to: url)
    }

    var url: URL { folder["store.db"] }

    var fileSize: Int {
        get throws { try Data(contentsOf: url).count }
    }

    var logSize: Int {
        get throws { try Data(contentsOf: folder["store.db-wal"]).count }
    }

    static func fixture(_ name: String) throws -> Data {
        try Data(contentsOf: Fixtures.root.appendingPathComponent("Tests/CalStoreTests/Fixtures/\(name)"))
    }

    static func event(_ uid: String, _ title: String, day: Int = 2, more: String = "SEQUENCE:0") -> String {
        "UID:\(uid)\nSUMMARY:\(title)\nDTSTART:201409\(day.padded(to: 2))T090000Z\n\(more)"
    }

    @discardableResult
    func importing(_ text: String, _ options: ImportOptions = ImportOptions()) throws -> ImportReport {
        try store.importEvents(from: [ICSInput(text.utf8)], options: options)
    }

    /// Mirrors a calendar's text as a sync would: a change that is none of the owner's steps.
    func syncing(_ text: String, into calendar: String = CalendarInfo.defaultName) throws {
        let options = ImportOptions(calendar: calendar, replaces: true)
        let batch = try ImportBatch([ICSInput(text.utf8)], options: options, zones: Fixtures.zones, now: Self.now)
        _ = try store.change(.remote, label: "a sync") { try Importer.run(batch, into: &$0) }
    }

    /// Changes all of the event whose `UID` is "a".
    func edit(_ changes: EventChanges) throws {
        try edit(on: nil, .all, changes)
    }

    /// Makes all that is in the trash 31 days older.
    func ageTrash() throws {
        try connect().run("UPDATE trash SET time = time - 31 * 86400")
    }

    var options: ChangeOptions { ChangeOptions(zone: editor.zone, forces: true) }

    @discardableResult
    func edit(on day: Day?, _ scope: EditScope, _ changes: EventChanges) throws
        -> [EventSeries]
    {
        let change = Change.edit(Change.Target("a", on: day, scope: scope), TypedChanges(details: changes))
        return try store.perform(change, options).events.flatMap(\.after)
    }

    func delete(_ uid: String = "a", on day: Day? = nil, _ scope: EditScope = .all) throws {
        try store.perform(.delete(Change.Target(uid, on: day, scope: scope)), options)
    }

    func occurrences(in month: Month = Month(2014, 9)) throws -> [Occurrence] {
        try store.agenda(for: month.days, in: .utc).occurrences
    }

    func titles(in month: Month = Month(2014, 9)) throws -> [String] {
        try occurrences(in: month).map(\.summary)
    }

    func exported() throws -> String {
        String(decoding: try store.icsData(), as: UTF8.self)
    }

    func exportedLines() throws -> [String] {
        try exported().components(separatedBy: "\r\n")
    }

    func connect() throws -> Connection {
        try Connection(path: url.path, patience: .seconds(5))
    }
}

extension ImportReport {
    var counts: [Int] { [added, updated, unchanged, stale, skipped, removed] }
}
