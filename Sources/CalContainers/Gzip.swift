import CalSupport

#if Archives
    import CArchive
#endif

/// Unpacks a .gz file in memory. It calls zlib, because libarchive does not verify a gzip file's checksum.
package enum Gzip {
    static let signature: [UInt8] = [0x1F, 0x8B]

    /// The size that the file states cannot be trusted, so it is measured first, with nothing kept.
    package static func unpack(_ bytes: [UInt8], maxSize: Int) throws(ContainerError) -> [UInt8] {
        #if Archives
            let size = try inflate(bytes, maxSize: maxSize) { _ in }
            guard Memory.hasRoom(for: size) else { throw .outOfMemory }

            var contents: [UInt8] = []
            contents.reserveCapacity(size)
            _ = try inflate(bytes, maxSize: maxSize) { contents += $0 }
            return contents
        #else
            throw .missingTrait("Archives")
        #endif
    }
}

#if Archives
    extension Gzip {
        /// Hands the contents to `take` a chunk at a time, and gives their size.
        private static func inflate(_ bytes: [UInt8], maxSize: Int, take: (ArraySlice<UInt8>) -> Void)
            throws(ContainerError) -> Int
        {
            // zlib remembers the stream's address.
            let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
            stream.initialize(to: z_stream())
            defer { stream.deallocate() }

            let gzipWindowBits = 16 + MAX_WBITS
            let status = inflateInit2_(stream, gzipWindowBits, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
            guard status == Z_OK else { throw .outOfMemory }
            defer { inflateEnd(stream) }

            var chunk = [UInt8](repeating: 0, count: 1 << 16)
            var rest = bytes[...]
            var size = 0
            while true {
                let status = step(stream, reading: &rest, into: &chunk)
                guard status == Z_OK || status == Z_STREAM_END else { throw .damaged }

                let output = chunk.dropLast(Int(stream.pointee.avail_out))
                size += output.count
                guard size <= maxSize else { throw .tooLarge }
                take(output)

                // Files that were joined follow one another.
                if status == Z_STREAM_END {
                    guard rest.starts(with: signature) else { return size }
                    inflateReset(stream)
                }
            }
        }

        private static func step(
            _ stream: UnsafeMutablePointer<z_stream>, reading rest: inout ArraySlice<UInt8>, into chunk: inout [UInt8]
        ) -> Int32 {
            let offered = rest.prefix(chunk.count)
            defer { rest = rest.dropFirst(offered.count - Int(stream.pointee.avail_in)) }

            return offered.withUnsafeBufferPointer { input in
                chunk.withUnsafeMutableBufferPointer { output in
                    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                    stream.pointee.avail_in = UInt32(input.count)
                    stream.pointee.next_out = output.baseAddress
                    stream.pointee.avail_out = UInt32(output.count)
                    return CArchive.inflate(stream, Z_NO_FLUSH)
                }
            }
        }
    }
#endif
