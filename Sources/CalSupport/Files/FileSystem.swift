import Foundation

/// The few things that CalKit does with paths, in POSIX calls.
package enum FileSystem {
    package enum Kind { case file, folder, other }

    /// What is at `path`, following links; `nil` if nothing is.
    package static func kind(of path: String) -> Kind? {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        return [S_IFREG: .file, S_IFDIR: .folder][status.st_mode & S_IFMT] ?? .other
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
        if let resolved = resolved(path) { return resolved }
        let folder = folder(containing: path)
        return (resolved(folder) ?? folder) + "/" + (path.fields(separatedBy: "/").last ?? "")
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
        var (found, pending, seen) = ([String](), [folder], Set<String>())
        while let folder = pending.popLast() {
            guard seen.insert(resolved(folder) ?? folder).inserted else { continue }
            guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
                throw FileError("read", folder, code: EACCES)
            }
            for name in names where name.utf8.first != UInt8(ascii: ".") {
                let path = folder.hasSuffix("/") ? folder + name : folder + "/" + name
                switch kind(of: path) {
                case .folder: pending.append(path)
                case .file: found.append(path)
                default: break
                }
            }
        }
        return found.sorted()
    }

    /// Creates the folder and those above it, for their owner only.
    package static func createFolder(_ path: String) throws(FileError) {
        guard kind(of: path) != .folder else { return }
        let parent = folder(containing: path)
        if parent != path { try createFolder(parent) }
        if mkdir(path, 0o700) != 0 {
            let failure = FileError("create the folder", path)
            guard kind(of: path) == .folder else { throw failure }
        }
    }

    /// Creates an empty file for its owner only, unless there is one.
    package static func createPrivateFile(_ path: String) throws(FileError) {
        guard kind(of: path) == nil else { return }
        // Closing any descriptor of a file drops the process's locks on it, so the file is made under another name.
        let temporary = temporaryPath(beside: path)
        do { try OpenFile(temporary, flags: O_WRONLY | O_CREAT | O_EXCL, permissions: 0o600).close() } catch {
            throw FileError("create", path, code: error.code)
        }
        defer { unlink(temporary) }
        let isDone = link(temporary, path) == 0 || errno == EEXIST
        if !isDone { try OpenFile(path, flags: O_WRONLY | O_CREAT, permissions: 0o600).close() }
    }

    /// Lets `fill` write a new file, which then takes the place of `path` in one step, or not at all.
    ///
    /// A replaced file keeps its permissions, and a link keeps pointing to it. A device or a pipe is written to.
    package static func replace(
        _ path: String, isPrivate: Bool = false, waitsForDisk: Bool = true, fill: (OpenFile) throws -> Void
    ) throws {
        if let kind = kind(of: path), kind != .file {
            let device = try OpenFile(path, flags: O_WRONLY)
            defer { device.close() }
            return try fill(device)
        }
        let target = resolved(path) ?? path
        let temporary = temporaryPath(beside: target)
        let descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, isPrivate ? 0o600 : 0o666)
        guard descriptor >= 0 else { throw FileError("write", path) }
        defer {
            close(descriptor)
            unlink(temporary)
        }
        var old = stat()
        if !isPrivate, stat(target, &old) == 0 { fchmod(descriptor, old.st_mode & 0o777) }
        do { try fill(OpenFile(descriptor: descriptor, path: temporary)) } catch let error as FileError {
            throw error.path == temporary ? FileError(error.action, path, code: error.code) : error
        }
        guard !waitsForDisk || fsync(descriptor) == 0, rename(temporary, target) == 0 else {
            throw FileError("write", path)
        }
        if waitsForDisk, let folder = try? OpenFile(folder(containing: target), flags: O_RDONLY) {
            fsync(folder.descriptor)
            folder.close()
        }
    }

    private static func temporaryPath(beside path: String) -> String {
        "\(folder(containing: path))/.calkit-\(String(UInt64.random(in: 0 ... .max), radix: 36)).tmp"
    }
}
