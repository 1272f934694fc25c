import CalDates
import CalICS
import Foundation
import TestSupport

@testable import CalStore

/// A store in a folder of its own.
struct TestStore: Sendable {
    let folder: ScratchFolder
    let store: EventStore

    init() throws {
        folder = try ScratchFolder()
        store = EventStore(at: folder["store.db"], zones: Fixtures.zones)
    }

    var url: URL { folder["store.db"] }

    @discardableResult
    func importing(_ text: String, _ options: ImportOptions = ImportOptions()) throws -> ImportReport {
        try store.importEvents(from: [ICSInput(text.utf8)], options: options)
    }

    func titles(in month: Month = Month(2014, 9)) throws -> [String] {
        try store.agenda(for: month.days, in: .utc).occurrences.map(\.summary)
    }

    func connect() throws -> Connection {
        try Connection(path: url.path, patience: .seconds(5))
    }

    static func event(_ uid: String, _ title: String, day: Int = 2, more: String = "SEQUENCE:0") -> String {
        "UID:\(uid)\nSUMMARY:\(title)\nDTSTART:201409\(day.padded(to: 2))T090000Z\n\(more)"
    }
}

extension ImportReport {
    var counts: [Int] { [added, updated, unchanged, stale, skipped, removed] }
}
