import CalDates
import Foundation

package enum Fixtures {
    /// The top of the checkout.
    package static let root: URL = URL(fileURLWithPath: #filePath)
        .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent()
    package static let zones: ZoneDatabase = ZoneDatabase()

    package static func zone(_ name: String) throws -> Zone {
        try zones.zone(named: name)
    }

    /// A `VCALENDAR` with one `VEVENT` around each of `events`, which are lines.
    package static func calendar(_ events: String..., header: String = "") -> String {
        let blocks = events.map { "BEGIN:VEVENT\n\($0)\nEND:VEVENT\n" }.joined()
        return "BEGIN:VCALENDAR\nVERSION:2.0\n\(header.isEmpty ? "" : header + "\n")\(blocks)END:VCALENDAR\n"
    }
}

/// A folder that is removed with everything in it when the test lets go of it.
package final class ScratchFolder: Sendable {
    package let url: URL

    package init() throws {
        url = FileManager.default.temporaryDirectory.appendingPathComponent("calkit-test-\(UUID().uuidString)")
        try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
    }

    deinit {
        try? FileManager.default.removeItem(at: url)
    }

    package subscript(name: String) -> URL { url.appendingPathComponent(name) }

    @discardableResult
    package func write(_ text: String, to name: String) throws -> URL {
        try FileManager.default.createDirectory(
            at: self[name].deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(text.utf8).write(to: self[name])
        return self[name]
    }
}
