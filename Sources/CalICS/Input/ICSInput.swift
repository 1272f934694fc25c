import CalSupport
import Foundation

/// The bytes of one calendar file, and the name to use for it in messages.
public struct ICSInput: Sendable {
    private static let fileEndings: [String] = [".ics", ".ical", ".icalendar", ".ifb"]
    private static let standardInputPath: String = "-"

    /// The name in messages.
    public let name: String
    let bytes: [UInt8]
    /// Whether it was one of many in a folder or an archive, so that it may fail without failing the rest.
    let isOneOfMany: Bool

    /// Calendar text that is already in memory.
    public init(_ data: some Sequence<UInt8>, name: String = "calendar") {
        self.init(LoadedFile(name: name, bytes: Array(data)), isOneOfMany: false)
    }

    private init(_ file: LoadedFile, isOneOfMany: Bool) {
        name = file.name
        bytes = file.bytes.convertedFromUTF16 ?? file.bytes
        self.isOneOfMany = isOneOfMany
    }

    /// Loads .ics files, .zip archives of them, and folders with all .ics files below them. `-` is standard input.
    public static func load(_ paths: [String]) throws(ICSError) -> [ICSInput] {
        var inputs: [ICSInput] = []
        var room = ICSLimits.inputBytes

        for path in paths {
            let isFolder = path != standardInputPath && FileSystem.kind(of: path) == .folder
            var filePaths = [path]
            if isFolder {
                filePaths = try calendarFiles(below: path)
            }

            for filePath in filePaths {
                let files = try unpack(read(filePath, limit: room), limit: room)
                for file in files {
                    room -= file.bytes.count
                    inputs.append(ICSInput(file, isOneOfMany: isFolder || files.count > 1))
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

    private static func calendarFiles(below folder: String) throws(ICSError) -> [String] {
        let paths: [String]
        do {
            paths = try FileSystem.files(below: folder).filter(isCalendarFile)
        } catch {
            throw ICSError(error)
        }

        guard !paths.isEmpty else {
            throw ICSError(.notACalendar, file: folder, "the folder has no .ics files; check the path")
        }
        return paths
    }

    private static func read(_ path: String, limit: Int) throws(ICSError) -> LoadedFile {
        let isStandardInput = path == standardInputPath
        let name = isStandardInput ? "stdin" : path
        do {
            if isStandardInput {
                return LoadedFile(name: name, bytes: try OpenFile.standardInput.readAll(limit: limit))
            }
            return LoadedFile(name: name, bytes: try FileSystem.read(path, limit: limit))
        } catch {
            guard error.isTooLarge else { throw ICSError(error) }
            throw ICSLimits.inputTooLarge(name)
        }
    }

    /// The calendars inside a container, or else the file itself.
    private static func unpack(_ file: LoadedFile, limit: Int) throws(ICSError) -> [LoadedFile] {
        guard ZipArchive.isArchive(file.bytes) else { return [file] }
        return try ZipArchive(file).extract(limit: limit, where: isCalendarFile)
    }
}

/// A file's bytes as they were found, on disk or inside another file.
struct LoadedFile {
    /// The name in messages.
    let name: String
    let bytes: [UInt8]
}
