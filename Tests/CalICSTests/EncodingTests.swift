import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct EncodingTests {
    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
    func aByteOrderMarkNamesTheEncoding(encoding: String.Encoding) throws {
        let text = "\u{FEFF}" + Fixtures.calendar("\(basics)\nSUMMARY:Grüße 🎉")
        let file = try ICSFile([ICSInput(#require(text.data(using: encoding)))])
        #expect(file.events.map(\.summary) == ["Grüße 🎉"])
        #expect(file.faults == [])
    }

    @Test(
        arguments: [
            ([0x80, 0x20, 0xE9, 0x93], "€ é“"), ([0xC3, 0xA9, 0xE9], "éé"),
            ([0xE2, 0x82, 0x0D, 0x0A, 0x20, 0xAC], "€"),
        ] as [([UInt8], String)])
    func bytesAreUnfoldedAndThenDecoded(bytes: [UInt8], summary: String) throws {
        let head = Array("BEGIN:VCALENDAR\nBEGIN:VEVENT\n\(basics)\nSUMMARY:".utf8)
        let file = try ICSFile([ICSInput(head + bytes + Array("\nEND:VEVENT\nEND:VCALENDAR".utf8))])
        #expect(file.events.map(\.summary) == [summary])
        #expect(try file.lines().contains("SUMMARY:\(summary)"))
    }

    @Test(arguments: 0..<4)
    func foldingNeverSplitsACharacter(padding: Int) throws {
        let summary = String(repeating: "x", count: padding) + String(repeating: "🎉é日", count: 40)
        let file = try read(Fixtures.calendar("\(basics)\nSUMMARY:\(summary)"))
        for line in try file.icsData().split(separator: 10) {
            #expect(line.count <= 76 && line.last == 13 && String(validating: line, as: UTF8.self) != nil)
        }
        #expect(try file.readAgain().events.map(\.summary) == [summary])
    }
}
