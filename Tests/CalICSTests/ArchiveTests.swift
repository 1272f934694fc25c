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

    @Test func aPathMayHaveAnyLetters() throws {
        var named = ZipMember("Łódź/東京.ics", "x")
        named.flags = ZipMember.utf8Flag
        let file = try open(archive([ZipMember("a.ics"), named]))
        #expect(file.report.warnings.map { $0.file.hasSuffix("all.zip/Łódź/東京.ics") } == [true])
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
        #expect(try failure { try open(archive([])) }.message.contains("no .ics files"))
    }
}

/// One file of a .zip archive, whose stated facts a test may falsify.
struct ZipMember {
    static let utf8Flag = 1 << 11
    private static let deflate: Int = 8

    let path: [UInt8]
    let bytes: [UInt8]
    var statedSize: Int
    var method: Int = Self.deflate
    var flags: Int = 0

    init(_ path: String, _ text: String = Fixtures.calendar(basics)) {
        self.init(path, bytes: Array(text.utf8))
    }

    init(_ path: String, bytes: [UInt8]) {
        self.path = Array(path.utf8)
        self.bytes = bytes
        statedSize = bytes.count
    }

    /// The header and the data.
    fileprivate var record: [UInt8] {
        let header = fields((0x0403_4B50, 4)) + facts(packedSize: packed.count, size: statedSize, extraLength: 0)
        return header + path + packed
    }

    fileprivate func directoryEntry(offset: Int, isZIP64: Bool) -> [UInt8] {
        let opening = fields((0x0201_4B50, 4), (20, 2))
        guard isZIP64 else {
            let facts = facts(packedSize: packed.count, size: statedSize, extraLength: 0)
            return opening + facts + fields((0, 10), (offset, 4)) + path
        }

        let unknownField = fields((0x5455, 2), (1, 2), (0, 1))
        let extra = unknownField + fields((1, 2), (24, 2), (statedSize, 8), (packed.count, 8), (offset, 8))
        let facts = facts(packedSize: overflowMark, size: overflowMark, extraLength: extra.count)
        return opening + facts + fields((0, 10), (overflowMark, 4)) + path + extra
    }

    /// Deflate allows a block that is not compressed, so no compressor is needed.
    private var packed: [UInt8] {
        guard method == Self.deflate else { return bytes }
        return fields((1, 1), (bytes.count, 2), (~bytes.count, 2)) + bytes
    }

    /// What the header and the directory have in common.
    private func facts(packedSize: Int, size: Int, extraLength: Int) -> [UInt8] {
        fields(
            (20, 2), (flags, 2), (method, 2), (0, 4), (checksum, 4), (packedSize, 4), (size, 4), (path.count, 2),
            (extraLength, 2))
    }

    /// CRC-32.
    private var checksum: Int {
        var sum = 0xFFFF_FFFF
        for byte in bytes {
            sum ^= Int(byte)
            for _ in 0..<8 {
                let lowestBit = sum & 1
                sum = (sum >> 1) ^ (lowestBit * 0xEDB8_8320)
            }
        }
        return ~sum
    }
}

/// A .zip archive. With `isZIP64`, all sizes and offsets are in the records that an archive over 4 GiB needs.
func archive(_ members: [ZipMember], isZIP64: Bool = false, after marker: [UInt8] = []) -> [UInt8] {
    var body = marker
    var directory: [UInt8] = []
    for member in members {
        directory += member.directoryEntry(offset: body.count, isZIP64: isZIP64)
        body += member.record
    }

    var bytes = body + directory
    var directoryOffset = body.count
    if isZIP64 {
        let wideTrailerOffset = bytes.count
        bytes += fields((0x0606_4B50, 4), (44, 8), (45, 2), (45, 2), (0, 8), (members.count, 8), (members.count, 8))
        bytes += fields((directory.count, 8), (directoryOffset, 8))
        bytes += fields((0x0706_4B50, 4), (0, 4), (wideTrailerOffset, 8), (1, 4))
        directoryOffset = overflowMark
    }

    let count = (members.count, 2)
    return bytes + fields((0x0605_4B50, 8), count, count, (directory.count, 4), (directoryOffset, 4), (0, 2))
}

private let overflowMark: Int = 0xFFFF_FFFF

/// Little-endian numbers.
private func fields(_ fields: (value: Int, size: Int)...) -> [UInt8] {
    fields.flatMap { field in
        (0..<field.size).map { UInt8(truncatingIfNeeded: field.value >> (8 * $0)) }
    }
}
