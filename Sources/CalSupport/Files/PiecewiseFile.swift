import Foundation

/// A file that stays open, so that any thread can read any piece of it. Deleting or replacing it does no harm.
package final class PiecewiseFile: Sendable {
    /// Its size when it was opened.
    package let size: Int
    private let file: OpenFile

    /// Gives `nil` for what is no regular file, or has no more than `size` bytes. That is never opened.
    package init?(_ path: String, ifLargerThan size: Int) throws(FileError) {
        var status = stat()
        guard stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG, status.st_size > size else { return nil }

        let file = try OpenFile(path, flags: O_RDONLY)
        guard fstat(file.descriptor, &status) == 0 else {
            defer { file.close() }
            throw FileError("read", path)
        }
        self.file = file
        self.size = Int(status.st_size)
    }

    deinit {
        file.close()
    }

    package var path: String { file.path }

    /// The bytes in `range`, or fewer if the file has shrunk.
    package func bytes(in range: Range<Int>) throws(FileError) -> [UInt8] {
        guard Memory.hasRoom(for: range.count) else { throw FileError("read", path, code: ENOMEM) }

        // The array's initializer cannot pass on a typed error.
        var failure: FileError?
        let bytes = [UInt8](unsafeUninitializedCapacity: range.count) { buffer, count in
            while count < range.count, failure == nil, let start = buffer.baseAddress {
                let result = pread(file.descriptor, start + count, range.count - count, off_t(range.lowerBound + count))
                guard result != 0 else { break }

                if result > 0 {
                    count += result
                } else if errno != EINTR {
                    failure = FileError("read", path)
                }
            }
        }

        if let failure {
            throw failure
        }
        return bytes
    }
}
