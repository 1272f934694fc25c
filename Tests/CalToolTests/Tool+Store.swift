import Foundation
import TestSupport
import Testing

extension Calendars {
    /// A calendar of `count` events in September 2014, whose `UID`s no other name gives.
    static func many(_ count: Int, named name: String) -> String {
        let notes = String(repeating: "Bring the papers. ", count: 20)
        let events = (0..<count).map { number in
            """
            UID:\(name)-\(number)
            SUMMARY:Task \(number)
            DTSTART:201409\(10 + number % 20)T090000Z
            DESCRIPTION:\(notes)
            """
        }
        return file(named: name, events: events)
    }
}

extension Tool {
    /// A file of the store that format 1 wrote: the store itself, or its export.
    static func format1(_ suffix: String) throws -> Data {
        try Data(contentsOf: Fixtures.root.appending(path: "Tests/CalStoreTests/Fixtures/format-1.\(suffix)"))
    }

    func bytes(_ name: String) throws -> Data {
        try Data(contentsOf: URL(filePath: path(name)))
    }

    /// Logs, journals and temporary files in the tool's folder.
    func leftovers() throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder.path).filter { name in
            ["-wal", "-shm", "-journal", ".tmp"].contains(where: name.hasSuffix)
        }
    }

    func integrity(of name: String = "store.db") throws -> String? {
        try Database(path(name)).run("PRAGMA integrity_check")
    }

    func exported(_ store: String = "store.db") throws -> String {
        let outcome = try run("export --store \(store)")
        try #require(outcome.status == 0, "\(outcome.errors)")
        return outcome.output
    }

    /// Puts `bytes` in the store's place, with nothing beside it.
    func restore(_ bytes: Data) throws {
        for name in try leftovers() {
            try FileManager.default.removeItem(atPath: path(name))
        }
        try bytes.write(to: URL(filePath: path("store.db")))
    }
}

extension String {
    var eventCount: Int { components(separatedBy: "BEGIN:VEVENT").count - 1 }
}
