import CZlib
import CalSupport

/// Unpacks a .gz file in memory.
enum Gzip {
    private static let signature: [UInt8] = [0x1F, 0x8B]
    private static let chunkSize: Int = 1 << 16

    static func isPacked(_ bytes: some Collection<UInt8>) -> Bool {
        bytes.starts(with: signature)
    }

    /// The size that the file states cannot be trusted, so it is measured first, with nothing kept.
    static func unpack(_ file: LoadedFile, limit: Int) throws(ICSError) -> [UInt8] {
        let size = try inflate(file, limit: limit) { _ in }
        guard Memory.hasRoom(for: size) else { throw ICSError.outOfMemory(file.name) }

        var contents: [UInt8] = []
        contents.reserveCapacity(size)
        _ = try inflate(file, limit: limit) { contents += $0 }
        return contents
    }

    /// Hands the contents to `take` a chunk at a time, and gives their size.
    private static func inflate(_ file: LoadedFile, limit: Int, take: (ByteView) -> Void) throws(ICSError) -> Int {
        let damaged = ICSError(.damagedArchive, file: file.name, "the gzip file is damaged or cut off; get it again")

        // zlib remembers the stream's address.
        let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
        stream.initialize(to: z_stream())
        defer { stream.deallocate() }
        guard calkit_inflate_init_gzip(stream) == Z_OK else { throw ICSError.outOfMemory(file.name) }
        defer { inflateEnd(stream) }

        let chunk = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: chunkSize)
        defer { chunk.deallocate() }

        var rest = file.bytes[...]
        var size = 0
        while true {
            let status = step(stream, reading: &rest, into: chunk)
            guard status == Z_OK || status == Z_STREAM_END else { throw damaged }

            let count = chunkSize - Int(stream.pointee.avail_out)
            size += count
            guard size <= limit else { throw ICSLimits.inputTooLarge(file.name) }
            take(ByteView(rebasing: chunk[..<count]))

            // Files that were joined follow one another.
            if status == Z_STREAM_END {
                guard isPacked(rest) else { return size }
                inflateReset(stream)
            }
        }
    }

    private static func step(
        _ stream: UnsafeMutablePointer<z_stream>, reading rest: inout ArraySlice<UInt8>,
        into chunk: UnsafeMutableBufferPointer<UInt8>
    ) -> Int32 {
        let offered = rest.prefix(chunkSize)
        let status = offered.withUnsafeBufferPointer { input in
            stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
            stream.pointee.avail_in = UInt32(input.count)
            stream.pointee.next_out = chunk.baseAddress
            stream.pointee.avail_out = UInt32(chunk.count)
            return CZlib.inflate(stream, Z_NO_FLUSH)
        }
        rest = rest.dropFirst(offered.count - Int(stream.pointee.avail_in))
        return status
    }
}
