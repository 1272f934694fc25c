import CalEvents
import CalICS
import CalSupport
import CalSyntax
import Foundation

/// A vdir, or a folder of vdirs. A file's ETag is a hash of its bytes, since times and sizes can miss a change.
struct FolderAccount: Account {
    private static let maxFileSize = 512 << 20

    let root: String
    /// Whether its folders are the calendars, and not the root itself.
    let holdsVdirs: Bool
    /// The name of the encoding that its files are read and written in, unless that is UTF-8.
    let encoding: String?
    /// Whether a missing root means that its calendars are gone. More often a disk is not mounted.
    var mayBeGone = false

    /// The folder at `path`, as it is laid out now. An empty one is a vdir.
    static func found(at path: String, encoding: String?) throws(SyncError) -> FolderAccount {
        let root = FileSystem.canonical(path)
        let hasItems = try !itemFiles(in: root).isEmpty
        let hasFolders = try !paths(in: root, ofKind: .folder).isEmpty
        return FolderAccount(root: root, holdsVdirs: hasFolders && !hasItems, encoding: encoding)
    }

    func calendars(syncTokens _: [Href: String?]) throws -> [RemoteCalendar] {
        guard FileSystem.kind(of: root) == .folder else {
            if mayBeGone { return [] }
            throw SyncError(.unreachable, "the folder \(root) is missing", remedy: .mountFolder)
        }

        let folders = holdsVdirs ? try Self.paths(in: root, ofKind: .folder) : [root]
        return folders.map(calendar(in:))
    }

    func listing(of calendar: RemoteCalendar, since _: String?) throws -> Listing {
        let paths = try Self.itemFiles(in: calendar.href.spelling)
        let etags = paths.indices.concurrentMap { (try? Self.read(paths[$0])).map(Self.etag) }

        var listing = Listing(isComplete: true)
        for (path, etag) in zip(paths, etags) {
            listing.etags[href(href(path).lastPart)] = .some(etag)
        }
        return listing
    }

    func download(_ hrefs: [Href], from calendar: RemoteCalendar) -> [Download] {
        hrefs.map { Download(href: $0, outcome: contents(of: path(of: $0, in: calendar))) }
    }

    func upload(_ text: [UInt8], to href: Href, replacing etag: String?, in calendar: RemoteCalendar) -> WriteResult {
        guard let bytes = encoded(text) else {
            return .refused("it has characters that the folder's encoding lacks; change them", mayHaveHappened: false)
        }

        let path = path(of: href, in: calendar)
        do {
            // The old file is checked as late as possible, just before the new one is renamed over it.
            try FileSystem.replace(path) { file in
                try file.write(bytes)
                guard Self.holds(etag, at: path) else { throw Outdated() }
            }
            return .done(href, etag: Self.etag(of: bytes))
        } catch is Outdated {
            return .outdated
        } catch {
            return .refused("\(error)", mayHaveHappened: false)
        }
    }

    func delete(_ href: Href, etag: String, in calendar: RemoteCalendar) -> WriteResult {
        let path = path(of: href, in: calendar)
        guard Self.holds(etag, at: path) else { return .outdated }

        do {
            try FileSystem.remove(path)
            return .done(href, etag: nil)
        } catch {
            return .refused(error.description, mayHaveHappened: false)
        }
    }

    func createCalendar(named name: String, color: CalendarColor?) throws -> RemoteCalendar {
        guard holdsVdirs else {
            throw SyncError(.refused, "\(root) is one calendar; connect the folder above it to make more")
        }

        guard let label = encoded(Array(name.utf8)) else {
            throw SyncError(.refused, "\(name.quoted) has characters that the folder's encoding lacks; choose another")
        }

        let safeName = name.filter { $0.isLetter || $0.isNumber || $0 == "-" }.prefix(40)
        let folder = "\(root)/\(safeName.isEmpty ? "calendar" : safeName)".numbered(untilFree: FileSystem.isMissing)
        do {
            try FileSystem.createFolder(folder)
            try FileSystem.replace(folder + "/displayname") { try $0.write(label) }
            if let color {
                try FileSystem.replace(folder + "/color") { try $0.write(Array(color.description.utf8)) }
            }
        } catch {
            throw SyncError(.refused, "\(error)")
        }
        return calendar(in: folder)
    }

    private struct Outdated: Error {}

    private func calendar(in folder: String) -> RemoteCalendar {
        let label = FolderLabel(of: folder, encoding: encoding, read: FolderLabel.readFile)
        return RemoteCalendar(
            href: href(folder), name: label?.name ?? href(folder).lastPart,
            color: label?.color.flatMap(CalendarColor.init),
            isReadOnly: !FileSystem.isWritable(folder))
    }

    private func path(of item: Href, in calendar: RemoteCalendar) -> String {
        calendar.href.spelling + "/" + item.spelling
    }

    private static func itemFiles(in folder: String) throws(SyncError) -> [String] {
        try paths(in: folder, ofKind: .file).filter { $0.lowercased().hasSuffix(".ics") }
    }

    private static func paths(in folder: String, ofKind kind: FileSystem.Kind) throws(SyncError) -> [String] {
        do {
            return try FileSystem.paths(in: folder, ofKind: kind)
        } catch {
            throw SyncError(.refused, error.description)
        }
    }

    /// `nil` if the folder's encoding cannot hold the text.
    private func encoded(_ text: [UInt8]) -> [UInt8]? {
        guard let encoding else { return text }
        return try? TextEncoding(named: encoding).bytes(fromUTF8: text)
    }

    private static func read(_ path: String) throws(FileError) -> [UInt8] {
        try FileSystem.read(path, limit: maxFileSize)
    }

    private func contents(of path: String) -> Download.Outcome {
        let bytes: [UInt8]
        do {
            bytes = try Self.read(path)
        } catch {
            return FileSystem.isMissing(path) ? .gone : .failed(error.reason)
        }

        do {
            let text = try TextEncoding(of: bytes, named: encoding).convertToUTF8(bytes, file: path)
            return .text(text, etag: Self.etag(of: bytes))
        } catch {
            return .failed(error.causeForItem)
        }
    }

    /// Whether the file is that version. `nil` is the version of a file that is not there.
    private static func holds(_ etag: String?, at path: String) -> Bool {
        guard let etag else { return FileSystem.isMissing(path) }
        return (try? read(path)).map(Self.etag) == etag
    }

    private static func etag(of text: [UInt8]) -> String {
        var hash = StableHash()
        hash.add(text)
        return hash.code(length: 12)
    }
}
