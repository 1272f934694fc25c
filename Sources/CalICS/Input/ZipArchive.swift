import CZlib
import CalSupport

/// Reads files out of a .zip archive in memory. Nothing is written to disk, so names in it can do no harm.
struct ZipArchive {
    private struct Entry {
        let path: String
        let isEncrypted: Bool
        let method: Int
        let checksum: Int
        let packedSize: Int
        let size: Int
        let headerOffset: Int
    }

    /// A 32-bit field with this value has its real value in a ZIP64 record.
    private static let overflowMark: Int = 0xFFFF_FFFF

    private let bytes: [UInt8]
    private let name: String

    init(_ bytes: [UInt8], name: String) {
        (self.bytes, self.name) = (bytes, name)
    }

    static func isArchive(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0x50, 0x4B, 5, 6])
    }

    /// The wanted files, in order of their paths. The stated sizes are checked first, and then enforced.
    func extract(limit: Int, where isWanted: (String) -> Bool) throws(ICSError) -> [(name: String, bytes: [UInt8])] {
        let wanted = try entries().filter { isWanted($0.path) }.sorted { $0.path < $1.path }
        guard !wanted.isEmpty else {
            throw ICSError(.notACalendar, file: name, "the archive has no .ics files; export the calendar as iCalendar")
        }
        let work = wanted.reduce(0) { $0 + min(max($1.size, $1.packedSize), limit + 1) }
        guard work <= limit else {
            let size = "the archive unzips to more than \(ICSLimits.inputBytes >> 30) GiB"
            throw ICSLimits.exceeded(size, file: name, remedy: "import it in parts")
        }
        return try wanted.map { entry throws(ICSError) in ("\(name)/\(entry.path)", try contents(of: entry)) }
    }

    private var damaged: ICSError {
        ICSError(.damagedArchive, file: name, "the archive is damaged or cut off; download it again")
    }

    private func entries() throws(ICSError) -> [Entry] {
        let last = bytes.indices.suffix(22 + 0xFFFF).reversed().first { (try? integer(at: $0, size: 4)) == 0x0605_4B50 }
        guard let trailer = last else { throw damaged }
        var position = try integer(at: trailer + 16, size: 4)
        if position == Self.overflowMark {
            position = try integer(at: integer(at: trailer - 12, size: 6) + 48, size: 6)
        }
        var entries: [Entry] = []
        while try integer(at: position, size: 4) == 0x0201_4B50 {
            let extra = try position + 46 + integer(at: position + 28, size: 2)
            let comment = try extra + integer(at: position + 30, size: 2)
            guard comment <= bytes.count else { throw damaged }
            var wide = try offsetOfWideSizes(in: extra..<comment)
            func field(_ offset: Int) throws(ICSError) -> Int {
                let value = try integer(at: position + offset, size: 4)
                guard value == Self.overflowMark, let start = wide else { return value }
                wide = start + 8
                return try integer(at: start, size: 6)
            }
            let (size, packedSize, headerOffset) = try (field(24), field(20), field(42))
            entries.append(
                try Entry(
                    path: String(utf8: bytes[(position + 46)..<extra]), isEncrypted: bytes[position + 8] & 1 == 1,
                    method: integer(at: position + 10, size: 2), checksum: integer(at: position + 16, size: 4),
                    packedSize: packedSize, size: size, headerOffset: headerOffset))
            position = try comment + integer(at: position + 32, size: 2)
        }
        let stated = try integer(at: trailer + 10, size: 2)
        guard entries.count >= min(stated, 0xFFFE) else { throw damaged }
        return entries
    }

    private func offsetOfWideSizes(in extraFields: Range<Int>) throws(ICSError) -> Int? {
        var position = extraFields.lowerBound
        while position + 4 <= extraFields.upperBound {
            if try integer(at: position, size: 2) == 1 { return position + 4 }
            position += try 4 + integer(at: position + 2, size: 2)
        }
        return nil
    }

    private func contents(of entry: Entry) throws(ICSError) -> [UInt8] {
        guard !entry.isEncrypted, entry.method == 0 || entry.method == 8 else {
            let cause = entry.isEncrypted ? "has a password" : "is packed in an unusual way"
            throw ICSError(.damagedArchive, file: name, "the archive \(cause); unzip it, and import the folder")
        }
        let header = entry.headerOffset
        let start = try header + 30 + integer(at: header + 26, size: 2) + integer(at: header + 28, size: 2)
        guard start + entry.packedSize <= bytes.count else { throw damaged }
        let packed = bytes[start..<start + entry.packedSize]
        let contents = entry.method == 0 ? Array(packed) : Self.inflated(packed, size: entry.size)
        guard contents.count == entry.size, Int(crc32_z(0, contents, contents.count)) == entry.checksum else {
            throw damaged
        }
        return contents
    }

    /// At most `size` bytes, whatever the packed data would give.
    private static func inflated(_ packed: ArraySlice<UInt8>, size: Int) -> [UInt8] {
        packed.withUnsafeBufferPointer { input in
            [UInt8](unsafeUninitializedCapacity: size) { output, count in
                var stream = z_stream()
                withUnsafeMutablePointer(to: &stream) { stream in
                    guard calkit_inflate_init_raw(stream) == Z_OK else { return }
                    defer { inflateEnd(stream) }
                    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                    stream.pointee.avail_in = UInt32(clamping: input.count)
                    (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, UInt32(clamping: size))
                    if inflate(stream, Z_FINISH) == Z_STREAM_END { count = Int(stream.pointee.total_out) }
                }
            }
        }
    }

    /// Unsigned and little-endian. Of a 64-bit field the low six bytes are read, which cannot overflow.
    private func integer(at offset: Int, size: Int) throws(ICSError) -> Int {
        guard offset >= 0, offset + size <= bytes.count else { throw damaged }
        return bytes[offset..<offset + size].reversed().reduce(0) { $0 << 8 | Int($1) }
    }
}
