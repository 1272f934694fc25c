import Foundation

/// Tells a file from another that has taken its name.
package struct FileIdentity: Hashable, Sendable {
    private let device: Int
    private let inode: Int

    /// Fails if there is no file.
    package init?(_ path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }

        device = Int(truncatingIfNeeded: status.st_dev)
        inode = Int(truncatingIfNeeded: status.st_ino)
    }
}
