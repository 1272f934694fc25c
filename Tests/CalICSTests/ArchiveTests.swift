import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

/// One file of a .zip archive, whose stated facts a test may falsify.
private struct Member {
    let path: String
    let bytes: [UInt8]
    var statedSize: Int?
    var isDeflated: Bool = true
    var flags: Int = 0

    init(_ path: String, _ text: String = Fixtures.calendar(basics)) {
        (self.path, bytes) = (path, Array(text.utf8))
    }

    /// Deflate allows a block that is not compressed, so no compressor is needed.
    var packed: [UInt8] { isDeflated ? [1] + fields((bytes.count, 2), (~bytes.count, 2)) + bytes : bytes }

    /// What the local header and the directory have in common.
    var header: [UInt8] {
        let sum = bytes.reduce(0xFFFF_FFFF) { sum, byte in
            (0..<8).reduce(sum ^ Int(byte)) { sum, _ in sum & 1 == 1 ? (sum >> 1) ^ 0xEDB8_8320 : sum >> 1 }
        }
        return fields(
            (20, 2), (flags, 2), (isDeflated ? 8 : 0, 2), (0, 4), (~sum, 4), (packed.count, 4),
            (statedSize ?? bytes.count, 4), (path.utf8.count, 2), (0, 2))
    }
}

private func fields(_ fields: (value: Int, size: Int)...) -> [UInt8] {
    fields.flatMap { field in (0..<field.size).map { UInt8(truncatingIfNeeded: field.value >> (8 * $0)) } }
}

private func archive(_ members: Member...) -> [UInt8] {
    var (body, directory) = ([UInt8](), [UInt8]())
    for member in members {
        let path = Array(member.path.utf8)
        directory += [fields((0x0201_4B50, 4), (20, 2)), member.header, fields((0, 10), (body.count, 4)), path].joined()
        body += [fields((0x0403_4B50, 4)), member.header, path, member.packed].joined()
    }
    let count = (members.count, 2)
    return body + directory + fields((0x0605_4B50, 8), count, count, (directory.count, 4), (body.count, 4), (0, 2))
}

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
        var stored = Member("deep/B.ICS", Fixtures.calendar("UID:b\nDTSTART:20240305"))
        stored.isDeflated = false
        let others = (Member("notes.txt", "x"), Member("__MACOSX/._a.ics", "x"), Member("wrong.ics", "x"))
        let file = try open(archive(Member("a.ics"), stored, others.0, others.1, others.2))
        #expect(try file.starts() == ["03-04T09:00", "03-05"])
        #expect(file.faults == ["notACalendar 1"])
        #expect(file.report.warnings.first?.file.hasSuffix("all.zip/wrong.ics") == true)
    }

    @Test func aCutOffArchiveIsRefused() throws {
        let bytes = archive(Member("a.ics"))
        for count in stride(from: 4, to: bytes.count - 2, by: 5) {
            #expect(try failure { try open(Array(bytes.prefix(count))) }.kind == .damagedArchive)
        }
    }

    @Test func aChangedByteNeverChangesAnEvent() throws {
        let bytes = archive(Member("a.ics"))
        let events = try open(bytes).events
        for index in 4..<bytes.count {
            var damaged = bytes
            damaged[index] ^= 0x55
            if let file = try? open(damaged) { #expect(file.events == events) }
        }
    }

    @Test(arguments: [
        (0, ICSError.Kind.damagedArchive), (10, .damagedArchive), (9999, .damagedArchive), (3 << 30, .limitExceeded),
    ])
    func aFalseSizeIsRefused(size: Int, kind: ICSError.Kind) throws {
        var member = Member("a.ics")
        member.statedSize = size
        #expect(try failure { try open(archive(member)) }.kind == kind)
    }

    @Test func anUnusableArchiveSaysWhy() throws {
        var locked = Member("a.ics")
        locked.flags = 1
        #expect(try failure { try open(archive(locked)) }.message.contains("password"))
        #expect(try failure { try open(archive(Member("a.txt"))) }.message.contains("no .ics files"))
    }
}
