import Foundation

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
