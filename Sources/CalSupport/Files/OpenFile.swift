import Foundation

/// A file descriptor. Unlike `FileHandle`, it reports every failure as an error and reads with a limit.
package struct OpenFile: Sendable {
    package static let standardInput = OpenFile(descriptor: 0, path: "standard input")
    package static let standardOutput = OpenFile(descriptor: 1, path: "standard output")
    package static let standardError = OpenFile(descriptor: 2, path: "standard error")

    private static let chunkSize = 1 << 16

    package let descriptor: Int32
    package let path: String

    package init(descriptor: Int32, path: String) {
        self.descriptor = descriptor
        self.path = path
    }

    /// Reads to the end, or fails with `isTooLarge` once there is more than `limit`.
    package func readAll(limit: Int) throws(FileError) -> [UInt8] {
        let knownSize = size
        guard knownSize <= limit else { throw FileError("read", path, code: EFBIG) }
        guard Memory.hasRoom(for: knownSize) else { throw FileError("read", path, code: ENOMEM) }

        // A file is read in one go, and a pipe a chunk at a time.
        var bytes = try read(upTo: knownSize > 0 ? knownSize : Self.chunkSize)
        guard !bytes.isEmpty else { return bytes }

        while bytes.count <= limit {
            let chunk = try read(upTo: Self.chunkSize)
            guard !chunk.isEmpty else { return bytes }

            let count = bytes.count + chunk.count
            if count > bytes.capacity {
                guard count <= limit else { break }
                guard Memory.hasRoom(for: 2 * count) else { throw FileError("read", path, code: ENOMEM) }
                bytes.reserveCapacity(2 * count)
            }
            bytes += chunk
        }
        throw FileError("read", path, code: EFBIG)
    }

    /// Waits for some bytes. None means the end of the file.
    package func read(upTo capacity: Int) throws(FileError) -> [UInt8] {
        // The array's initializer cannot pass on a typed error.
        var failure: FileError?
        let bytes = [UInt8](unsafeUninitializedCapacity: capacity) { buffer, count in
            var result = Foundation.read(descriptor, buffer.baseAddress, capacity)
            while result < 0, shouldRetry(awaiting: POLLIN) {
                result = Foundation.read(descriptor, buffer.baseAddress, capacity)
            }

            if result < 0 {
                failure = FileError("read", path)
            }
            count = max(result, 0)
        }

        if let failure {
            throw failure
        }
        return bytes
    }

    package func write(_ bytes: [UInt8]) throws(FileError) {
        var offset = 0
        while offset < bytes.count {
            let written = bytes[offset...].withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
            if written >= 0 {
                offset += written
            } else if !shouldRetry(awaiting: POLLOUT) {
                throw FileError("write", path)
            }
        }
    }

    package func write(_ bytes: [UInt8], at offset: Int) throws(FileError) {
        guard lseek(descriptor, off_t(offset), SEEK_SET) >= 0 else { throw FileError("write", path) }
        try write(bytes)
    }

    package func close() {
        _ = Foundation.close(descriptor)
    }

    /// 0 for a pipe or a terminal.
    private var size: Int {
        var status = stat()
        guard fstat(descriptor, &status) == 0 else { return 0 }
        return Int(status.st_size)
    }

    /// Another program may have left a shared pipe or terminal non-blocking.
    private func shouldRetry(awaiting event: Int32) -> Bool {
        guard errno == EAGAIN else { return errno == EINTR }
        var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
        return poll(&request, 1, -1) >= 0 || errno == EINTR
    }
}

extension OpenFile {
    package init(_ path: String, flags: Int32, permissions: mode_t = 0o666) throws(FileError) {
        let descriptor = open(path, flags | O_CLOEXEC, permissions)
        guard descriptor >= 0 else { throw FileError(flags == O_RDONLY ? "read" : "write", path) }
        self.init(descriptor: descriptor, path: path)
    }

    package static func pipe(named name: String) throws(FileError) -> (reader: OpenFile, writer: OpenFile) {
        var ends: [Int32] = [0, 0]
        guard Foundation.pipe(&ends) == 0 else { throw FileError("read", name) }
        return (OpenFile(descriptor: ends[0], path: name), OpenFile(descriptor: ends[1], path: name))
    }
}

/// An empty file that one holder at a time can lock, until it closes the file or ends.
package struct FileLock: Sendable {
    private let file: OpenFile

    /// Opens the file. It is made if needed, with its folder.
    package init(_ path: String) throws(FileError) {
        try FileSystem.createFolder(FileSystem.folder(containing: path))
        file = try OpenFile(path, flags: O_WRONLY | O_CREAT, permissions: 0o600)
    }

    /// Whether the lock is ours now. A file system that has no locks counts as free.
    package func takeIfFree() -> Bool {
        flock(file.descriptor, LOCK_EX | LOCK_NB) == 0 || ![EWOULDBLOCK, EINTR].contains(errno)
    }

    package func close() {
        file.close()
    }
}

/// An array that cannot grow ends the process, so whoever is about to need much memory asks first.
package enum Memory {
    /// Less than this is taken for granted.
    private static let smallAmount = 1 << 24

    /// Whether the system would give the process so many more bytes.
    package static func hasRoom(for byteCount: Int) -> Bool {
        guard byteCount > smallAmount else { return true }

        let length = byteCount + smallAmount
        let block = mmap(nil, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)
        guard block != MAP_FAILED else { return false }
        munmap(block, length)
        return true
    }
}
