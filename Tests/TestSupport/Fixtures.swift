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
        var text = "BEGIN:VCALENDAR\nVERSION:2.0\n"
        if !header.isEmpty {
            text += header + "\n"
        }
        for event in events {
            text += "BEGIN:VEVENT\n\(event)\nEND:VEVENT\n"
        }
        return text + "END:VCALENDAR\n"
    }

    /// A `VCALENDAR` with one `VTODO` around each of `toDos`, which are lines.
    package static func toDos(_ toDos: String...) -> String {
        let components = toDos.map { "BEGIN:VTODO\n\($0)\nEND:VTODO\n" }
        return "BEGIN:VCALENDAR\nVERSION:2.0\n" + components.joined() + "END:VCALENDAR\n"
    }
}
