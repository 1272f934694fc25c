import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct ArchiveTests {
    private let folder: ScratchFolder

    init() throws {
        folder = try ScratchFolder()
    }

    private func open(_ bytes: [UInt8]) throws -> ICSFile {
        try Data(bytes).write(to: folder["all.zip"])
        return try ICSFile(contentsOf: folder["all.zip"], zones: Fixtures.zones)
    }

    @Test func everyCalendarInAnArchiveIsRead() throws {
        var stored = ZipMember("deep/B.ICS", Fixtures.calendar("UID:b\nDTSTART:20240305"))
        stored.method = 0
        let others = [ZipMember("notes.txt", "x"), ZipMember("__MACOSX/._a.ics", "x"), ZipMember("wrong.ics", "x")]
        let file = try open(archive([ZipMember("a.ics"), stored] + others))
        #expect(try file.starts() == ["03-04T09:00", "03-05"])
        #expect(file.faults == ["notACalendar 1"])
        #expect(file.report.warnings.first?.file.hasSuffix("all.zip/wrong.ics") == true)
    }

    @Test func aCutOffArchiveIsRefused() throws {
        let bytes = archive([ZipMember("a.ics")])
        for count in stride(from: 4, to: bytes.count - 2, by: 5) {
            #expect(try failure { try open(Array(bytes.prefix(count))) }.kind == .damagedArchive)
        }
    }

    @Test func aZIP64ArchiveIsRead() throws {
        let members = [ZipMember("a.ics"), ZipMember("b.ics", Fixtures.calendar("UID:b\nDTSTART:20240305"))]
        #expect(try open(archive(members, isZIP64: true)).starts() == ["03-04T09:00", "03-05"])
    }

    @Test(arguments: [false, true])
    func aChangedByteNeverChangesAnEvent(isZIP64: Bool) throws {
        let bytes = archive([ZipMember("a.ics")], isZIP64: isZIP64)
        let events = try open(bytes).events
        for index in 4..<bytes.count {
            var damaged = bytes
            damaged[index] ^= 0x55
            if let file = try? open(damaged) {
                #expect(file.events == events)
            }
        }
    }

    @Test(arguments: [
        (0, ICSError.Kind.damagedArchive), (10, .damagedArchive), (9999, .damagedArchive), (3 << 30, .limitExceeded),
    ])
    func aFalseSizeIsRefused(size: Int, kind: ICSError.Kind) throws {
        var member = ZipMember("a.ics")
        member.statedSize = size
        #expect(try failure { try open(archive([member])) }.kind == kind)
    }

    @Test func anUnusableArchiveSaysWhy() throws {
        var locked = ZipMember("a.ics")
        locked.flags = 1
        #expect(try failure { try open(archive([locked])) }.message.contains("password"))

        var unusual = ZipMember("a.ics")
        unusual.method = 12
        #expect(try failure { try open(archive([unusual])) }.message.contains("unusual way"))

        #expect(try failure { try open(archive([ZipMember("a.txt")])) }.message.contains("no .ics files"))
    }
}
