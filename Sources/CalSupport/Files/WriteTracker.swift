import Foundation
import Synchronization

/// What a piece of work has done to the disk so far: its temporary files, and the files that it has changed for good.
///
/// A program that wants to know runs the work in ``record(_:)``. Without that, nothing is noted.
package final class WriteTracker: Sendable {
    @TaskLocal private static var current: WriteTracker?

    private let willCreateTemporaryFile: @Sendable (WriteTracker) -> Void
    private let temporaryPaths: Mutex<[String]> = Mutex([])
    private let changes: Mutex<Set<String>> = Mutex([])

    package init(willCreateTemporaryFile: @escaping @Sendable (WriteTracker) -> Void = { _ in }) {
        self.willCreateTemporaryFile = willCreateTemporaryFile
    }

    /// The stores that were changed, and the files that were written.
    package var changedPaths: Set<String> { changes.withLock { $0 } }

    package func record<Result>(_ work: () throws -> Result) rethrows -> Result {
        try Self.$current.withValue(self, operation: work)
    }

    /// Removes the temporary files from under the work, which can make no others until `end` returns.
    package func abandon(then end: () -> Void) {
        temporaryPaths.withLock { paths in
            for path in paths {
                unlink(path)
            }
            end()
        }
    }

    package static func noteChange(to path: String) {
        current?.changes.withLock { _ = $0.insert(path) }
    }

    /// Runs `work`, which must be short and make no temporary file. An interruption takes effect only after it.
    package static func deferringInterruption(_ work: () throws -> Void) rethrows {
        guard let current else { return try work() }

        // The signal goes either to this thread, or to the one that calls `abandon`.
        var mask = SignalMask.change(SIG_BLOCK, Interruption.signals)
        defer { pthread_sigmask(SIG_SETMASK, &mask, nil) }
        try current.temporaryPaths.withLock { _ in try work() }
    }

    /// Creates and notes the file in one step, so that ``abandon(then:)`` cannot come between the two.
    static func createTemporaryFile(_ path: String, permissions: mode_t) throws(FileError) -> OpenFile {
        let flags = O_WRONLY | O_CREAT | O_EXCL
        guard let current else { return try OpenFile(path, flags: flags, permissions: permissions) }

        current.willCreateTemporaryFile(current)
        return try current.temporaryPaths.withLock { paths throws(FileError) in
            let file = try OpenFile(path, flags: flags, permissions: permissions)
            paths.append(path)
            return file
        }
    }

    static func removeTemporaryFile(_ path: String) {
        unlink(path)
        current?.temporaryPaths.withLock { paths in
            paths.removeAll { $0 == path }
        }
    }
}
