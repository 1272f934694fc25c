import Foundation

/// What CalKit needs of files that `FileManager` lacks: errors with their cause, limits, and following links.
package enum FileSystem {
    package enum Kind { case file, folder, other }

    /// What is at `path`, following links; `nil` if nothing is.
    package static func kind(of path: String) -> Kind? {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }

        switch status.st_mode & S_IFMT {
        case S_IFREG: return .file
        case S_IFDIR: return .folder
        default: return .other
        }
    }

    /// Whether `path` is known not to exist, as opposed to being out of reach.
    package static func isMissing(_ path: String) -> Bool {
        access(path, F_OK) != 0 && errno == ENOENT
    }

    package static func isWritable(_ path: String) -> Bool {
        access(path, W_OK) == 0
    }

    /// The absolute path with links followed, if it exists.
    package static func resolved(_ path: String) -> String? {
        guard let result = realpath(path, nil) else { return nil }
        defer { free(result) }
        return String(cString: result)
    }

    /// One spelling for all the ways to name a file, which need not exist yet.
    package static func canonical(_ path: String) -> String {
        if let resolved = resolved(path) {
            return resolved
        }

        let folder = folder(containing: path)
        let name = path.fields(separatedBy: "/").last ?? ""
        return (resolved(folder) ?? folder) + "/" + name
    }

    package static func folder(containing path: String) -> String {
        guard let slash = path.utf8.lastIndex(where: { $0 == "/" }) else { return "." }
        return slash == path.startIndex ? "/" : String(utf8: path.utf8[..<slash])
    }

    package static func read(_ path: String, limit: Int) throws(FileError) -> [UInt8] {
        let file = try OpenFile(path, flags: O_RDONLY)
        defer { file.close() }
        return try file.readAll(limit: limit)
    }

    /// The files in `folder` and below it, in a fixed order. Hidden ones are left out, and links cannot loop.
    package static func files(below folder: String) throws(FileError) -> [String] {
        var found: [String] = []
        var pending = [folder]
        var seen: Set<String> = []

        while let folder = pending.popLast() {
            guard seen.insert(resolved(folder) ?? folder).inserted else { continue }

            for path in try visiblePaths(in: folder) {
                switch kind(of: path) {
                case .folder: pending.append(path)
                case .file: found.append(path)
                default: break
                }
            }
        }
        return found.sorted()
    }

    /// The files directly in `folder`, in a fixed order. Hidden ones are left out.
    package static func files(in folder: String) throws(FileError) -> [String] {
        try paths(in: folder, ofKind: .file)
    }

    /// The files or the folders directly in `folder`, in a fixed order. Hidden ones are left out.
    package static func paths(in folder: String, ofKind wanted: Kind) throws(FileError) -> [String] {
        try visiblePaths(in: folder).filter { kind(of: $0) == wanted }.sorted()
    }

    private static func visiblePaths(in folder: String) throws(FileError) -> [String] {
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
            throw FileError("read", folder, code: EACCES)
        }
        return names.filter { $0.utf8.first != UInt8(ascii: ".") }.map { path(of: $0, in: folder) }
    }

    private static func path(of name: String, in folder: String) -> String {
        folder.hasSuffix("/") ? folder + name : folder + "/" + name
    }
}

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

/// A file or folder that could not be read or written.
package struct FileError: Error, CustomStringConvertible {
    package let path: String
    package let action: String
    package let code: Int32
    /// The cause and the remedy, where it was not the system that refused.
    private var refusal: String?

    init(path: String, reason: String) {
        self.init("write", path, code: EEXIST)
        refusal = reason
    }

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
        return refusal ?? "cannot \(action): \(cause)\(remedy)"
    }

    package var description: String { "\(path): \(reason)" }
}
