import Foundation

extension FileSystem {
    private static let privateFolderPermissions: mode_t = 0o700
    private static let privateFilePermissions: mode_t = 0o600
    /// The user's `umask` takes away from these.
    private static let usualFilePermissions: mode_t = 0o666

    /// Creates the folder and those above it, for their owner only.
    package static func createFolder(_ path: String) throws(FileError) {
        guard kind(of: path) != .folder else { return }

        let parent = folder(containing: path)
        if parent != path {
            try createFolder(parent)
        }

        if mkdir(path, privateFolderPermissions) != 0 {
            // Another program may have made it in the meantime.
            let failure = FileError("create the folder", path)
            guard kind(of: path) == .folder else { throw failure }
        }
    }

    /// Creates an empty file for its owner only, unless there is one.
    package static func createPrivateFile(_ path: String) throws(FileError) {
        guard kind(of: path) == nil else { return }

        // Closing any descriptor of a file drops the process's locks on it, so the file is made under another name.
        let temporary = temporaryPath(beside: path)
        do {
            try WriteTracker.createTemporaryFile(temporary, permissions: privateFilePermissions).close()
        } catch {
            throw FileError("create", path, code: error.code)
        }
        defer { WriteTracker.removeTemporaryFile(temporary) }

        let exists = link(temporary, path) == 0 || errno == EEXIST
        if !exists {
            // Some file systems have no hard links.
            try OpenFile(path, flags: O_WRONLY | O_CREAT, permissions: privateFilePermissions).close()
        }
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
        let temporary = try createTemporaryFile(toReplace: target, named: path, isPrivate: isPrivate)
        defer {
            temporary.close()
            WriteTracker.removeTemporaryFile(temporary.path)
        }

        do {
            try fill(temporary)
        } catch let error as FileError where error.path == temporary.path {
            throw FileError(error.action, path, code: error.code)
        }

        guard !waitsForDisk || fsync(temporary.descriptor) == 0 else { throw FileError("write", path) }
        try Cancellation.commit()
        guard rename(temporary.path, target) == 0 else { throw FileError("write", path) }
        WriteTracker.noteChange(to: path)
        if waitsForDisk {
            syncFolder(containing: target)
        }
    }

    /// Sets a file's time to now, if that is allowed. It opens nothing, so the process keeps its locks.
    package static func touch(_ path: String) {
        utimes(path, nil)
    }

    /// Deletes a file, and waits until the disk knows.
    package static func remove(_ path: String) throws(FileError) {
        guard unlink(path) == 0 else { throw FileError("delete", path) }
        WriteTracker.noteChange(to: path)
        syncFolder(containing: path)
    }

    /// - Parameter name: What errors call the target.
    private static func createTemporaryFile(toReplace target: String, named name: String, isPrivate: Bool)
        throws(FileError) -> OpenFile
    {
        let permissions = isPrivate ? privateFilePermissions : usualFilePermissions
        let file: OpenFile
        do {
            file = try WriteTracker.createTemporaryFile(temporaryPath(beside: target), permissions: permissions)
        } catch {
            throw FileError("write", name, code: error.code)
        }

        var old = stat()
        if !isPrivate, stat(target, &old) == 0 {
            fchmod(file.descriptor, old.st_mode & 0o777)
        }
        return file
    }

    /// A new name is on the disk only once its folder is.
    private static func syncFolder(containing path: String) {
        guard let folder = try? OpenFile(folder(containing: path), flags: O_RDONLY) else { return }
        fsync(folder.descriptor)
        folder.close()
    }

    private static func temporaryPath(beside path: String) -> String {
        "\(folder(containing: path))/.calkit-\(UUID().uuidString).tmp"
    }
}

extension FileSystem {
    /// What would be lost if a file were replaced.
    package enum Contents: Equatable {
        /// There is no file, it is empty, or it is a device or a pipe.
        case nothing
        case database(applicationID: Int)
        /// A database that has a log beside it.
        case databaseInUse
        case iCalendar
        case svg
        case other
    }

    private static let databaseSignature = "SQLite format 3\0"
    private static let applicationIDRange = 68..<72
    private static let suffixesOfFormats: Set = [
        "ics", "svg", "pdf", "ps", "png", "jpg", "jpeg", "gif", "webp", "csv", "tsv", "json", "html", "htm", "doc",
        "docx", "xls", "xlsx", "ods", "odt", "zip", "gz", "vcf",
    ]

    /// Tells by the file's first bytes.
    package static func contents(of path: String) throws(FileError) -> Contents {
        // Such a database is not opened, since closing any descriptor of a file drops the process's locks on it.
        let target = canonical(path)
        if ["-wal", "-journal"].contains(where: { kind(of: target + $0) != nil }) {
            return .databaseInUse
        }
        guard kind(of: path) == .file else { return .nothing }

        let file = try OpenFile(path, flags: O_RDONLY)
        defer { file.close() }
        let start = try file.read(upTo: 1024)
        guard !start.isEmpty else { return .nothing }

        if start.starts(with: databaseSignature.utf8) {
            let idBytes = start.prefix(applicationIDRange.upperBound).dropFirst(applicationIDRange.lowerBound)
            return .database(applicationID: idBytes.reduce(0) { $0 << 8 | Int($1) })
        }

        // A byte-order mark or blank lines may come first.
        let text = start.drop { !$0.isLetter }.map(\.lowercased)
        if text.starts(with: "begin:vcalendar".utf8) {
            return .iCalendar
        }
        let isXML = text.starts(with: "xml".utf8) && String(utf8: text).contains("<svg")
        return isXML || text.starts(with: "svg".utf8) ? .svg : .other
    }

    /// Refuses to replace a file of another kind, and a name whose suffix promises another format.
    package static func requireFit(_ path: String, for kind: Contents) throws(FileError) {
        let (noun, ownSuffix) = kind == .svg ? ("an SVG", "svg") : ("an iCalendar", "ics")
        let suffix = URL(filePath: path).pathExtension.lowercased()
        if suffix != ownSuffix, suffixesOfFormats.contains(suffix) {
            throw FileError(path: path, reason: "this would be \(noun) file; give a name that ends in .\(ownSuffix)")
        }

        let contents = try contents(of: path)
        guard contents != .nothing, contents != kind else { return }
        let what = contents.isDatabase ? "a store or another database" : "not \(noun) file"
        throw FileError(path: path, reason: "this is \(what), and was left untouched; choose another file")
    }
}

extension FileSystem.Contents {
    package var isDatabase: Bool {
        switch self {
        case .database, .databaseInUse: true
        case .nothing, .iCalendar, .svg, .other: false
        }
    }
}
