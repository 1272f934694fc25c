import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct RefusalTests {
    @Test(arguments: [
        ("", "empty"), (" \r\n", "empty"), ("BEGIN:VCALENDAR\nVERSION:1.0\nEND:VCALENDAR", "vCalendar 1.0"),
        ("%PDF-1.7\n%", #"not iCalendar: it starts with "%PDF-1.7";"#),
        ("\u{FEFF}\r\n  <!DOCTYPE html>\r\n<p>Log in", #"it starts with "<!DOCTYPE html>";"#),
        ("Subject,Start,End\n", #""Subject,Start,End""#),
    ])
    func aWrongFileIsQuoted(text: String, word: String) throws {
        let error = try failure { try read(text) }
        #expect(error.kind == .notACalendar && error.file == "0.ics")
        #expect(error.message.contains(word))
        #expect(try ICSFile.check([ICSInput(text.utf8)]).warnings.map(\.kind) == [.notACalendar])
    }

    @Test(arguments: [
        ("<html><body>\n", "<br>"), ("", "<br />"), ("<html><pre>\n", ""), ("{\\rtf1\\ansi\n", "\\par"),
        ("{\\rtf1\\ansi\n", "\\"), ("", ",,"), ("", ";"), ("", " |"),
    ])
    func aCalendarSavedAsSomethingElseIsRefused(head: String, lineEnd: String) throws {
        let lines = Fixtures.calendar(basics).split(whereSeparator: \.isNewline).map { $0 + lineEnd + "\n" }
        let text = head + lines.joined()
        let error = try failure { try read(text) }
        #expect(error.kind == .notACalendar)
        #expect(error.message.contains("not iCalendar: it starts with \"\(text.prefix { !$0.isNewline })\""))
    }

    @Test(arguments: ["Service unavailable", basics, basics + "\nEND:VEVENT", "BEGIN:VEVENT<br>"])
    func aTextWithNoEventIsNoEmptyCalendar(content: String) throws {
        #expect(try failure { try read("BEGIN:VCALENDAR\n\(content)\nEND:VCALENDAR") }.kind == .notACalendar)
    }

    @Test func aCalendarMayBeEmpty() throws {
        let file = try read("BEGIN:VCALENDAR\nVERSION:2.0\n\(fixedZone("Here", "+0100"))\nEND:VCALENDAR\nThanks")
        #expect(file.events == [])
        #expect(file.faults == [])
    }

    @Test func aMissingFileAndAnEmptyFolderAreErrors() throws {
        let folder = try ScratchFolder()
        #expect(try failure { try ICSFile(contentsOf: folder["none.ics"]) }.kind == .fileSystem)
        #expect(try failure { try ICSFile(contentsOf: folder.url) }.kind == .notACalendar)
    }

    @Test func nestingIsLimited() throws {
        func nested(_ depth: Int) -> String {
            let lines = String(repeating: "\nBEGIN:X-A", count: depth) + String(repeating: "\nEND:X-A", count: depth)
            return Fixtures.calendar(basics + lines)
        }
        #expect(try read(nested(ICSLimits.nesting - 1)).faults == [])
        let error = try failure { try read(nested(ICSLimits.nesting)) }
        #expect(error.kind == .limitExceeded && error.line == 5 + ICSLimits.nesting)
    }

    @Test func theZonesOfASeriesAreLimited() throws {
        func naming(_ count: Int) -> String {
            Fixtures.calendar(basics + (0..<count).map { "\nEXDATE;TZID=Z\($0):20240305T090000" }.joined())
        }
        #expect(try read(naming(ICSLimits.zonesPerSeries)).faults.count == ICSLimits.zonesPerSeries)
        #expect(try failure { try read(naming(ICSLimits.zonesPerSeries + 1)) }.kind == .limitExceeded)
    }

    @Test func onlyFilesAreLoaded() throws {
        let link = try #require(URL(string: "webcal://example.invalid/a.ics"))
        let error = try failure { try ICSInput.load(contentsOf: link) }
        #expect(error.description == "webcal://example.invalid/a.ics: only files can be read; download it first")
    }

    @Test func aFolderIsReadWithWhatIsBelowIt() throws {
        let folder = try ScratchFolder()
        try folder.write(Fixtures.calendar(basics), to: "deep/a.ical")
        try folder.write("Dear Ann", to: "b.ics")
        try folder.write("Dear Ann", to: "notes.txt")

        let file = try ICSFile(contentsOf: folder.url)
        #expect(file.events.map(\.uid) == ["a"])
        #expect(file.faults == ["notACalendar 1"])
    }

    @Test func anOversizedFileIsRefusedUnread() throws {
        let folder = try ScratchFolder()
        let handle = try FileHandle(forWritingTo: folder.write("", to: "huge.ics"))
        // The file is one hole, and takes no room on the disk.
        try handle.truncate(atOffset: UInt64(ICSLimits.inputBytes + 1))
        try handle.close()
        #expect(try failure { try ICSFile(contentsOf: folder["huge.ics"]) }.kind == .limitExceeded)
    }
}
