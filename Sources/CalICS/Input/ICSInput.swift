import CalSupport
import Foundation

/// The bytes of one calendar file, and the name to use for it in messages.
public struct ICSInput: Sendable {
    private static let fileEndings: [String] = [".ics", ".ical", ".icalendar", ".ifb"]

    /// The name in messages.
    public let name: String
    let bytes: [UInt8]
    /// Whether it was one of many in a folder or an archive, so that it may fail without failing the rest.
    let isOneOfMany: Bool

    /// Calendar text that is already in memory.
    public init(_ data: some Sequence<UInt8>, name: String = "calendar") {
        self.init(bytes: Array(data), name: name, isOneOfMany: false)
    }

    private init(bytes: [UInt8], name: String, isOneOfMany: Bool) {
        (self.bytes, self.name, self.isOneOfMany) = (bytes.convertedFromUTF16 ?? bytes, name, isOneOfMany)
    }

    /// Loads .ics files, .zip archives of them, and folders with all .ics files below them. `-` is standard input.
    public static func load(_ paths: [String]) throws(ICSError) -> [ICSInput] {
        var inputs: [ICSInput] = []
        var room = ICSLimits.inputBytes
        for path in paths {
            let isFolder = path != "-" && FileSystem.kind(of: path) == .folder
            for file in isFolder ? try files(in: path) : [path] {
                let name = file == "-" ? "stdin" : file
                let bytes = try read(file, name: name, limit: room)
                var found = [(name: name, bytes: bytes)]
                if ZipArchive.isArchive(bytes) {
                    found = try ZipArchive(bytes, name: name).extract(limit: room, where: isCalendarFile)
                }
                room -= found.reduce(0) { $0 + $1.bytes.count }
                inputs += found.map {
                    ICSInput(bytes: $0.bytes, name: $0.name, isOneOfMany: isFolder || found.count > 1)
                }
            }
        }
        return inputs
    }

    /// Loads an .ics file, a .zip archive of them, or a folder with all .ics files below it.
    public static func load(contentsOf url: URL) throws(ICSError) -> [ICSInput] {
        guard url.isFileURL else {
            throw ICSError(.fileSystem, file: url.absoluteString, "only files can be read; download it first")
        }
        return try load([url.path])
    }

    private static func isCalendarFile(_ path: String) -> Bool {
        let name = path.fields(separatedBy: "/").last?.lowercased() ?? ""
        return !name.hasPrefix(".") && fileEndings.contains(where: name.hasSuffix)
    }

    private static func files(in folder: String) throws(ICSError) -> [String] {
        let files: [String]
        do { files = try FileSystem.files(below: folder).filter(isCalendarFile) } catch { throw ICSError(error) }
        guard !files.isEmpty else {
            throw ICSError(.notACalendar, file: folder, "the folder has no .ics files; check the path")
        }
        return files
    }

    private static func read(_ path: String, name: String, limit: Int) throws(ICSError) -> [UInt8] {
        do {
            return try path == "-" ? OpenFile.standardInput.readAll(limit: limit) : FileSystem.read(path, limit: limit)
        } catch {
            throw error.isTooLarge ? ICSLimits.inputTooLarge(name) : ICSError(error)
        }
    }
}
