import CalICS
import Foundation
import TestSupport
import Testing

struct QuarantineTests {
    @Test func unreadableValuesInAlarmsAndToDosAreExportedAsText() throws {
        let text = Fixtures.calendar(
            "UID:a\nDTSTART:20140902\nBEGIN:VALARM\nTRIGGER;RELATED=END:soon\nEND:VALARM",
            header: "BEGIN:VTODO\nUID:b\nDUE:20140230\nDTSTART:20140201\nEND:VTODO")
        let file = try ICSFile(text: text)
        let lines = String(decoding: try file.icsData(), as: UTF8.self).components(separatedBy: "\r\n")
        #expect(file.report.warnings.map(\.kind) == [.unreadableValue, .unreadableAlarm])
        #expect(
            lines.filter { $0.hasPrefix("X-CALKIT") } == [
                "X-CALKIT-UNREADABLE-LINE:TRIGGER\\;RELATED=END:soon", "X-CALKIT-UNREADABLE-LINE:DUE:20140230",
            ])
        #expect(lines.contains("DTSTART:20140201"))
    }
}
