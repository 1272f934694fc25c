import Foundation

/// A file or folder that could not be read or written.
package struct FileError: Error, CustomStringConvertible {
    package let path: String
    package let action: String
    package let code: Int32

    package init(_ action: String, _ path: String, code: Int32 = errno) {
        self.action = action
        self.path = path
        self.code = code
    }

    package var isClosedPipe: Bool { code == EPIPE }
    package var isTooLarge: Bool { code == EFBIG }

    /// What went wrong and what to do, without the path.
    package var reason: String {
        let remedy =
            switch code {
            case ENOENT, ENOTDIR: "; check the path"
            case EACCES, EPERM, EROFS: "; check the permissions, or choose another place"
            case ENOSPC, EDQUOT, EFBIG: "; free some space, or choose another place"
            case ENOMEM: "; split it, or allow more memory"
            default: ""
            }
        let cause = String(cString: strerror(code)).lowercased()
        return "cannot \(action): \(cause)\(remedy)"
    }

    package var description: String { "\(path): \(reason)" }
}
