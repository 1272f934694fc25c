import CalDates
import Foundation
import TestSupport
import Testing

@testable import CalICS

struct SizeLimitTests {
    @Test func seriesWithTooManyLinesIsRefusedAtItsFirstLine() {
        let text = Fixtures.calendar("UID:a\nDTSTART:20140902" + String(repeating: "\nX", count: ICSLimits.seriesLines))
        let error = #expect(throws: ICSError.self) { try ICSFile(text: text) }
        #expect(error?.kind == .limitExceeded)
        #expect(error?.line == 3)
    }

    @Test(arguments: [("BEGIN:VCALENDAR\nX-A:", ICSError.Kind.limitExceeded), ("X-A:", .notACalendar)])
    func lineOverTheLimitIsRefused(opening: String, kind: ICSError.Kind) throws {
        let bytes = Array(opening.utf8) + [UInt8](repeating: UInt8(ascii: "a"), count: ICSLimits.lineBytes)
        #expect(try failure { try ICSFile([ICSInput(bytes)]) }.kind == kind)
    }

    @Test func seriesWithTooManyBytesIsRefused() throws {
        let block = Outline.Block(uid: "a", range: 0..<1, number: 7, lineCount: 1, calendarIndex: 0, isEvent: true)
        try block.checkSize(bytes: ICSLimits.seriesBytes, lines: 1, file: "a.ics")

        let error = try failure { try block.checkSize(bytes: ICSLimits.seriesBytes + 1, lines: 1, file: "a.ics") }
        #expect(error.description == "a.ics:7: an event or series has more than 256 MiB, which is the limit; split it")
    }

    @Test func strictFindingsCountTowardsTheLimitOnWarnings() throws {
        let input = ICSInput(Fixtures.calendar(basics).utf8)
        #expect(try StrictCheck.warnings(about: input, beside: [], limit: 2).count == 2)
        #expect(try failure { try StrictCheck.warnings(about: input, beside: [], limit: 1) }.kind == .limitExceeded)
    }

    @Test func fileOverTheInputLimitIsRefusedUnread() throws {
        let folder = try ScratchFolder()
        let file = try FileHandle(forWritingTo: folder.write("BEGIN:VCALENDAR\n", to: "sparse.ics"))
        try file.truncate(atOffset: UInt64(ICSLimits.inputBytes) + 1)
        try file.close()

        #expect(try failure { try ICSFile(contentsOf: folder["sparse.ics"]) }.kind == .limitExceeded)
    }

    @Test func propertiesOfManyCalendarsAreMergedByName() throws {
        let text = (0..<3).map {
            Fixtures.calendar("UID:\($0)\nDTSTART:20140902", header: "X-SAME:\($0)\nX-OWN-\($0):a")
        }
        let lines = String(decoding: try ICSFile(text: text.joined()).icsData(), as: UTF8.self).split(separator: "\r\n")
        #expect(lines.filter { $0.hasPrefix("X-") } == ["X-SAME:2", "X-OWN-0:a", "X-OWN-1:a", "X-OWN-2:a"])
    }
}
