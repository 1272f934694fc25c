import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

/// Exports into a folder that already holds files.
struct VdirTests {
    private static let edited: String = "\(basics)\nSEQUENCE:1\nSUMMARY:Edited"

    private let folder: ScratchFolder

    init() throws {
        folder = try ScratchFolder()
    }

    private func names() throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder.url.path).sorted()
    }

    private func text(of name: String) throws -> String {
        try String(contentsOf: folder[name], encoding: .utf8)
    }

    /// Exports, and gives the names of the files that were written.
    private func writtenFiles(exporting file: ICSFile) throws -> [String] {
        let longAgo = Date(timeIntervalSince1970: 1_000_000)
        for name in try names() {
            try FileManager.default.setAttributes([.modificationDate: longAgo], ofItemAtPath: folder[name].path)
        }

        try file.writeVdir(to: folder.url)
        return try names().filter { name in
            try FileManager.default.attributesOfItem(atPath: folder[name].path)[.modificationDate] as? Date != longAgo
        }
    }

    @Test func aFolderThatWasImportedIsLeftAsItIs() throws {
        let files = [
            Fixtures.calendar("\(basics)\nSUMMARY:Fol\n ded", header: "PRODID:other\nUID:calendar"),
            Fixtures.calendar("DTSTART;VALUE=DATE:20240304\nSUMMARY:No UID"),
            Fixtures.calendar("UID:b\nDTSTART;TZID=Pacific Standard Time:20240304T090000"),
            Fixtures.calendar("UID:c\nDTSTART;TZID=Own:20240304T090000", header: fixedZone("Own", "+0100")),
            Fixtures.calendar("UID:d\nDTSTART;TZID=Own:20240304T090000", header: fixedZone("Own", "+0200")),
            Fixtures.calendar("UID:e\nDTSTART:20240304T090000", header: "X-WR-TIMEZONE:Asia/Tokyo"),
            Fixtures.calendar("UID:f\nDTSTART:20240304T090000", header: "X-WR-TIMEZONE:Europe/Berlin"),
            Fixtures.calendar("UID:g\nDTSTART:20240304", "UID:h\nDTSTART:20240305"),
            "BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:i\nEND:VTODO\nEND:VCALENDAR\n",
        ]
        for (number, text) in files.enumerated() {
            try folder.write(text, to: "\(number).ics")
        }

        #expect(try writtenFiles(exporting: ICSFile(contentsOf: folder.url)) == [])
    }

    @Test func orderAndStampsAreNoChange() throws {
        let ours = "\(basics)\nDTSTAMP:20240101T000000Z\nSUMMARY;X-A=1;X-B=2:Same"
        let theirs = "summary;X-B=2;X-A=1:Same\nDTSTAMP:20240202T000000Z\n\(basics)"
        try folder.write(Fixtures.calendar(theirs), to: "theirs.ics")

        #expect(try writtenFiles(exporting: read(Fixtures.calendar(ours))) == [])
    }

    @Test(arguments: ["theirs.ics", "Two Words.ICS", "b.ical"])
    func aChangedItemGoesIntoItsOwnFile(name: String) throws {
        try folder.write(Fixtures.calendar(basics), to: name)
        let file = try read(Fixtures.calendar(Self.edited))

        #expect(try writtenFiles(exporting: file) == [name])
        #expect(try ICSFile(contentsOf: folder.url).events.map(\.summary) == ["Edited"])
        #expect(try writtenFiles(exporting: file) == [])
    }

    @Test(arguments: [
        (fixedZone("Own", "+0100"), fixedZone("Own", "+0200"), ";TZID=Own"),
        ("X-WR-TIMEZONE:Asia/Tokyo", "X-WR-TIMEZONE:Europe/Berlin", ""),
    ])
    func theSameLinesInAnotherZoneAreAChange(old: String, new: String, parameter: String) throws {
        let event = "UID:a\nDTSTART\(parameter):20240304T090000"
        try folder.write(Fixtures.calendar(event, header: old), to: "theirs.ics")
        let file = try read(Fixtures.calendar(event, header: new))

        #expect(try writtenFiles(exporting: file) == ["theirs.ics"])
        #expect(try ICSFile(contentsOf: folder.url).starts() == file.starts())
    }

    @Test(arguments: [
        "Shopping list",
        Fixtures.calendar("UID:other\nDTSTART:20240304"),
        Fixtures.calendar(basics, "UID:other\nDTSTART:20240304"),
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\n\(basics)\nEND:VEVENT\nBEGIN:VEVENT\nUID:cut off",
    ])
    func aFileThatHoldsSomethingElseStays(contents: String) throws {
        try folder.write(contents, to: "a.ics")
        let file = try read(Fixtures.calendar(Self.edited))

        #expect(try writtenFiles(exporting: file) == ["a_2.ics"])
        #expect(try text(of: "a.ics") == contents)
        #expect(try writtenFiles(exporting: file) == [])
    }

    @Test func aSharedFileThatIsOutOfDateIsNamed() throws {
        let shared = try folder.write(Fixtures.calendar(basics, "UID:other\nDTSTART:20240304"), to: "both.ics")
        let report = try read(Fixtures.calendar(Self.edited)).updateVdir(at: folder.url, options: ExportOptions())
        #expect(report.outdatedFiles == [shared.path])
    }

    @Test func aSecondExportOfAToDoWithoutAUIDAddsNoFile() throws {
        let file = try read("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:Milk\nno property\nEND:VTODO\nEND:VCALENDAR\n")

        #expect(try writtenFiles(exporting: file).count == 1)
        #expect(try writtenFiles(exporting: file) == [])
    }

    @Test func anItemHasOnlyTheNameAndColourOfItsCalendar() throws {
        let header = """
            UID:calendar
            X-WR-CALNAME:Work
            COLOR:teal
            LAST-MODIFIED:20240101T000000Z
            SOURCE:https://example.org/work.ics
            X-WR-RELCALID:1
            X-WR-TIMEZONE:Asia/Tokyo
            """
        try read(Fixtures.calendar(basics, header: header)).writeVdir(to: folder.url)

        let opening = try text(of: "a.ics").split(separator: "\r\n").prefix { $0 != "BEGIN:VEVENT" }
        #expect(opening.dropFirst(3) == ["X-WR-CALNAME:Work", "COLOR:teal"])
    }
}
