import CZlib
import CalSupport

/// Reads files out of a .zip archive in memory. Nothing is written to disk, so names in it can do no harm.
struct ZipArchive {
    private typealias Record = ZipFormat.DirectoryEntry

    private struct Entry {
        let path: String
        let isEncrypted: Bool
        let method: ZipFormat.Method?
        let checksum: Int
        let size: Int
        let packedSize: Int
        let headerOffset: Int
        /// Where the next record of the directory starts.
        let end: Int
    }

    private var bytes: [UInt8]
    private let name: String

    init(_ file: LoadedFile) {
        bytes = file.bytes
        name = file.name

        // Programs differ on whether the offsets count the split marker.
        if Self.startsWithSplitMarker(bytes), (try? entries()) == nil {
            bytes.removeFirst(ZipFormat.signature.size)
        }
    }

    /// An archive starts with its first file or, if it has none, with its trailer.
    static func isArchive(_ bytes: [UInt8]) -> Bool {
        let signature = Int(littleEndian: bytes.prefix(ZipFormat.signature.size))
        return signature == ZipFormat.FileHeader.signature || signature == ZipFormat.Trailer.signature
            || startsWithSplitMarker(bytes)
    }

    private static func startsWithSplitMarker(_ bytes: [UInt8]) -> Bool {
        ZipFormat.splitMarkers.contains(Int(littleEndian: bytes.prefix(ZipFormat.signature.size)))
    }

    /// The wanted files, named by their paths, in order. The stated sizes are checked first, and then enforced.
    func extract(limit: Int, where isWanted: (String) -> Bool) throws(ICSError) -> [LoadedFile] {
        let wanted = try entries().filter { isWanted($0.path) }.sorted { $0.path < $1.path }

        var room = limit
        for entry in wanted {
            room -= max(entry.size, entry.packedSize)
            guard room >= 0 else {
                let excess = "the archive unzips to more than \(ICSLimits.inputBytes.gibibytes) GiB"
                throw ICSLimits.exceeded(excess, file: name, remedy: "import it in parts")
            }
        }
        guard Memory.hasRoom(for: limit - room) else { throw ICSError.outOfMemory(name) }

        return try wanted.map { entry throws(ICSError) in
            LoadedFile(name: entry.path, bytes: try contents(of: entry))
        }
    }

    // MARK: The directory

    private func entries() throws(ICSError) -> [Entry] {
        let trailer = try trailerOffset()
        var position = try read(ZipFormat.Trailer.directoryOffset, of: trailer)
        if position == ZipFormat.overflowMark {
            let wideTrailer = try read(ZipFormat.Trailer.wideTrailerOffset, of: trailer)
            position = try read(ZipFormat.WideTrailer.directoryOffset, of: wideTrailer)
        }

        var entries: [Entry] = []
        while try read(ZipFormat.signature, of: position) == Record.signature {
            let entry = try entry(at: position)
            entries.append(entry)
            position = entry.end
        }

        let statedCount = try read(ZipFormat.Trailer.entryCount, of: trailer)
        guard entries.count >= min(statedCount, ZipFormat.Trailer.highestSureCount) else { throw damaged }
        return entries
    }

    private func trailerOffset() throws(ICSError) -> Int {
        let candidates = bytes.indices.suffix(ZipFormat.Trailer.longestLength).dropLast(ZipFormat.signature.size - 1)
        for offset in candidates.reversed()
        where try read(ZipFormat.signature, of: offset) == ZipFormat.Trailer.signature {
            return offset
        }
        throw damaged
    }

    private func entry(at record: Int) throws(ICSError) -> Entry {
        let pathStart = record + Record.length
        let extraStart = try pathStart + read(Record.pathLength, of: record)
        let commentStart = try extraStart + read(Record.extraLength, of: record)
        guard commentStart <= bytes.count else { throw damaged }

        // The numbers that did not fit stand in an extra field, in the order in which they are read here.
        var nextWideNumber = try offsetOfWideNumbers(in: extraStart..<commentStart)
        func readWidened(_ field: ZipFormat.Field) throws(ICSError) -> Int {
            let value = try read(field, of: record)
            guard value == ZipFormat.overflowMark, let offset = nextWideNumber else { return value }
            nextWideNumber = offset + ZipFormat.ExtraField.wideNumberLength
            return try read(ZipFormat.wideField(at: 0), of: offset)
        }
        let size = try readWidened(Record.size)
        let packedSize = try readWidened(Record.packedSize)
        let headerOffset = try readWidened(Record.headerOffset)

        return try Entry(
            path: String(utf8: bytes[pathStart..<extraStart]),
            isEncrypted: read(Record.flags, of: record) & Record.encryptedFlag != 0,
            method: ZipFormat.Method(rawValue: read(Record.method, of: record)),
            checksum: read(Record.checksum, of: record),
            size: size,
            packedSize: packedSize,
            headerOffset: headerOffset,
            end: commentStart + read(Record.commentLength, of: record))
    }

    private func offsetOfWideNumbers(in extraFields: Range<Int>) throws(ICSError) -> Int? {
        var field = extraFields.lowerBound
        while field + ZipFormat.ExtraField.length <= extraFields.upperBound {
            let data = field + ZipFormat.ExtraField.length
            if try read(ZipFormat.ExtraField.kind, of: field) == ZipFormat.ExtraField.wideNumbers {
                return data
            }
            field = try data + read(ZipFormat.ExtraField.dataLength, of: field)
        }
        return nil
    }

    // MARK: A file's contents

    private func contents(of entry: Entry) throws(ICSError) -> [UInt8] {
        guard !entry.isEncrypted else { throw unusable("has a password") }
        guard let method = entry.method else { throw unusable("is packed in an unusual way") }

        let pathLength = try read(ZipFormat.FileHeader.pathLength, of: entry.headerOffset)
        let extraLength = try read(ZipFormat.FileHeader.extraLength, of: entry.headerOffset)
        let start = entry.headerOffset + ZipFormat.FileHeader.length + pathLength + extraLength
        guard start + entry.packedSize <= bytes.count else { throw damaged }
        let packed = bytes[start..<start + entry.packedSize]

        let contents: [UInt8]
        switch method {
        case .stored: contents = Array(packed)
        case .deflated: contents = Self.inflated(packed, size: entry.size)
        }

        let checksum = Int(crc32_z(0, contents, contents.count))
        guard contents.count == entry.size, checksum == entry.checksum else { throw damaged }
        return contents
    }

    /// At most `size` bytes, whatever the packed data would give, and none if that is damaged.
    private static func inflated(_ packed: ArraySlice<UInt8>, size: Int) -> [UInt8] {
        packed.withUnsafeBufferPointer { input in
            [UInt8](unsafeUninitializedCapacity: size) { output, count in
                count = inflate(input, into: UnsafeMutableBufferPointer(rebasing: output.prefix(size)))
            }
        }
    }

    /// Gives the number of bytes written.
    private static func inflate(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>)
        -> Int
    {
        var state = z_stream()
        // zlib remembers the stream's address.
        return withUnsafeMutablePointer(to: &state) { stream in
            guard calkit_inflate_init_raw(stream) == Z_OK else { return 0 }
            defer { inflateEnd(stream) }

            stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
            stream.pointee.avail_in = UInt32(clamping: input.count)
            stream.pointee.next_out = output.baseAddress
            stream.pointee.avail_out = UInt32(clamping: output.count)
            guard CZlib.inflate(stream, Z_FINISH) == Z_STREAM_END else { return 0 }
            return Int(stream.pointee.total_out)
        }
    }

    // MARK: Fields and errors

    private func read(_ field: ZipFormat.Field, of record: Int) throws(ICSError) -> Int {
        let start = record + field.offset
        guard start >= 0, start + field.size <= bytes.count else { throw damaged }
        return Int(littleEndian: bytes[start..<start + field.size])
    }

    private var damaged: ICSError {
        ICSError.damagedArchive(name)
    }

    private func unusable(_ cause: String) -> ICSError {
        ICSError(.damagedArchive, file: name, "the archive \(cause); unzip it, and import the folder")
    }
}

extension Int {
    fileprivate init(littleEndian bytes: ArraySlice<UInt8>) {
        self = bytes.reversed().reduce(0) { $0 << 8 | Int($1) }
    }
}
