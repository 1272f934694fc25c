import CalDates
import Foundation
import TestSupport
import Testing

@testable import CalICS

/// A file that stays on disk, and is read a piece at a time, must give just what it gives in memory.
struct FilesOnDiskTests {
    /// Parts of a calendar, whole and broken, that a piece's end may fall in or between.
    private static let passages: [String] = [
        "BEGIN:VEVENT\nUID:a\nDTSTART:20240304T090000Z\nSUMMARY:Grüße\n  aus 東京\nEND:VEVENT",
        "BEGIN:VEVENT\nUID:a\nRECURRENCE-ID:20240304T090000Z\nDTSTART:20240305T090000Z\nEND:VEVENT",
        "BEGIN:VEVENT\nUID:a\nDTSTART:20240404T090000Z\nEND:VEVENT",
        "BEGIN:VEVENT\nUID:fol\n ded\nDTSTART;TZID=Odd:20240304T090000\nEND:VEVENT",
        "BEGIN:VEVENT\nDTSTART:20240306T090000Z\nSUMMARY:No UID\nEND:VEVENT",
        "BEGIN:VEVENT\nUID:unended\nDTSTART:20240307T090000Z",
        "BEGIN:VEVENT\nUID:soft\nDTSTART:20240308\nSUMMARY;ENCODING=QUOTED-PRINTABLE:a=\nb=\nEND:VEVENT",
        "BEGIN:VEVENT\nUID:long\nDTSTART:20240309\nDESCRIPTION:\(String(repeating: "word ", count: 300))\nEND:VEVENT",
        "BEGIN:VTODO\nUID:to-do\nSUMMARY:Call\nEND:VTODO",
        "  BEGIN:VEVENT\n  UID:indented\n  DTSTART:20240310\n  END:VEVENT",
        "BEGIN:X-WRAPPER", "END:X-WRAPPER", "END:VEVENT", "stray text", String(repeating: "\n", count: 150),
        "END:VCALENDAR\n\u{FEFF}BEGIN:VCALENDAR\nX-WR-CALNAME:Second", fixedZone("Odd", "+0130"),
    ]

    private let folder: ScratchFolder

    init() throws {
        folder = try ScratchFolder()
    }

    @Test(arguments: 0..<40)
    func anySizeOfPieceGivesTheSame(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let passages = (0..<12).map { _ in random.pick(Self.passages) }
        let lines = ["BEGIN:VCALENDAR", Self.passages[0]] + passages + ["END:VCALENDAR", ""].prefix(random.int(0...2))

        let lineEnd = random.pick(["\n", "\r\n", "\r"])
        let text = lines.joined(separator: "\n").replacingOccurrences(of: "\n", with: lineEnd)
        var bytes = Array(text.utf8)
        let isLatin1 = random.oneIn(5)
        if isLatin1 {
            bytes = text.unicodeScalars.compactMap { UInt8(exactly: $0.value) }
        }
        try Data(bytes).write(to: folder["a.ics"])

        let expected = try file(of: ICSInput.load(contentsOf: folder["a.ics"]))
        for pieceSize in [random.int(8...40), random.int(41...100), random.int(101...130)] {
            let inputs = try InputLoader.inputs(at: [folder["a.ics"].path], pieceSize: pieceSize)
            try #require(inputs[0].text.beginning.count == pieceSize)

            let read = try file(of: inputs)
            #expect(read.report == expected.report)
            #expect(try read.exported() == expected.exported())
        }
    }

    @Test func aFileThatIsDeletedOrReplacedIsStillRead() throws {
        let inputs = try inputsOnDisk()
        try FileManager.default.removeItem(at: folder["a.ics"])
        try folder.write("something else", to: "a.ics")

        #expect(try file(of: inputs).report.added == 20)
    }

    @Test func aFileThatShrinksIsRefused() throws {
        let inputs = try inputsOnDisk()
        try FileHandle(forWritingTo: folder["a.ics"]).truncate(atOffset: 500)

        #expect(try failure { try file(of: inputs) } == .changedMeanwhile(folder["a.ics"].path))
    }

    @Test func aFileThatIsWrittenToAfterItsOutlineIsRefused() throws {
        let batch = try ImportBatch(inputsOnDisk(), options: ImportOptions(), zones: Fixtures.zones, now: nil)
        let handle = try FileHandle(forWritingTo: folder["a.ics"])
        try handle.write(contentsOf: Data(Self.calendar(day: "05").utf8))

        var items = MemoryItems()
        #expect(try failure { try Importer.run(batch, into: &items) } == .changedMeanwhile(folder["a.ics"].path))
    }

    @Test func aFolderKeepsOnlySomeOfItsFilesOpen() throws {
        for number in 0..<100 {
            try folder.write(Fixtures.calendar("UID:\(number)\nDTSTART:20240304"), to: "\(number).ics")
        }
        let inputs = try InputLoader.inputs(at: [folder.url.path], pieceSize: 16)

        #expect(inputs.count { $0.text.beginning.count < $0.text.count } == 64)
        #expect(try file(of: inputs).report.added == 100)
    }

    @Test func whatIsNoPlainCalendarIsReadWhole() throws {
        try #require(Self.calendar(day: "04").data(using: .utf16)).write(to: folder["a.ics"])
        let inputs = try InputLoader.inputs(at: [folder["a.ics"].path], pieceSize: 64)

        #expect(try file(of: inputs).report.added == 20)
    }

    private static func calendar(day: String) -> String {
        let events = (0..<20).map { "BEGIN:VEVENT\nUID:\($0)\nDTSTART:202403\(day)\nEND:VEVENT\n" }
        return "BEGIN:VCALENDAR\n\(events.joined())END:VCALENDAR\n"
    }

    private func inputsOnDisk() throws -> [ICSInput] {
        let url = try folder.write(Self.calendar(day: "04"), to: "a.ics")
        return try InputLoader.inputs(at: [url.path], pieceSize: 128)
    }

    private func file(of inputs: [ICSInput]) throws -> ICSFile {
        try ICSFile(inputs, zones: Fixtures.zones) { Date(timeIntervalSince1970: 0) }
    }
}
