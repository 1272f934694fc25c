import CalDates
import CalICS
import Foundation
import TestSupport
import Testing

struct SizeLimitTests {
    @Test func seriesWithTooManyLinesIsRefusedAtItsFirstLine() {
        let text = Fixtures.calendar("UID:a\nDTSTART:20140902" + String(repeating: "\nX", count: ICSLimits.seriesLines))
        let error = #expect(throws: ICSError.self) { try ICSFile(text: text) }
        #expect(error?.kind == .limitExceeded)
        #expect(error?.line == 3)
    }

    @Test func fileOverTheInputLimitIsRefusedUnread() throws {
        let folder = try ScratchFolder()
        let file = try FileHandle(forWritingTo: folder.write("BEGIN:VCALENDAR\n", to: "sparse.ics"))
        try file.truncate(atOffset: UInt64(ICSLimits.inputBytes) + 1)
        try file.close()
        #expect(
            #expect(throws: ICSError.self) { try ICSFile(contentsOf: folder["sparse.ics"]) }?.kind == .limitExceeded)
    }

    @Test func propertiesOfManyCalendarsAreMergedByName() throws {
        let text = (0..<3).map {
            Fixtures.calendar("UID:\($0)\nDTSTART:20140902", header: "X-SAME:\($0)\nX-OWN-\($0):a")
        }
        let lines = String(decoding: try ICSFile(text: text.joined()).icsData(), as: UTF8.self).split(separator: "\r\n")
        #expect(lines.filter { $0.hasPrefix("X-") } == ["X-SAME:2", "X-OWN-0:a", "X-OWN-1:a", "X-OWN-2:a"])
    }
}
