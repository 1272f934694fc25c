import Foundation
import Testing

extension Tool {
    /// A tool whose remote `home` is the vdir `Work` in its folder, with the events `a` and `b`.
    static func connected() throws -> Tool {
        let tool = try Tool()
        try tool.put("a")
        try tool.put("b")

        let outcome = try tool.run("connect Work --name home")
        try #require(outcome.status == 0, "\(outcome.errors)")
        return tool
    }

    /// Writes an event on 2 September into the vdir, as another program would.
    func put(_ uid: String, titled title: String? = nil) throws {
        try FileManager.default.createDirectory(atPath: path("Work"), withIntermediateDirectories: true)

        let event = "UID:\(uid)\nDTSTAMP:20140101T000000Z\nDTSTART:20140902T100000Z\nSUMMARY:\(title ?? uid)"
        let text =
            "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//Tests//EN\nBEGIN:VEVENT\n\(event)\nEND:VEVENT\nEND:VCALENDAR\n"
        try write(text, to: "Work/\(uid).ics")
    }

    func remove(_ name: String) throws {
        try FileManager.default.removeItem(atPath: path(name))
    }

    func titles() throws -> [String] {
        try run("list --json").column("summary").compactMap(\.self).sorted()
    }
}
