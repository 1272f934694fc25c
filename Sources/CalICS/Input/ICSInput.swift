import CalSupport
import Foundation

/// The bytes of one calendar file, and the name to use for it in messages.
public struct ICSInput: Sendable {
    private static let standardInputPath: String = "-"

    /// The name in messages.
    public let name: String
    var bytes: [UInt8]
    /// Whether it was one of many in a folder or an archive, so that it may fail without failing the rest.
    let isOneOfMany: Bool
    /// What its folder says of its calendar.
    let label: FolderLabel?
    /// Why it could not be unpacked. That is reported when it is read.
    let failure: ICSError?

    /// Calendar text that is already in memory, or a mail that holds some.
    public init(_ data: some Sequence<UInt8>, name: String = "calendar") {
        var file = LoadedFile(name: name, bytes: Array(data))
        do {
            if let text = try Mail(file, limit: ICSLimits.inputBytes)?.calendarText {
                file = LoadedFile(name: name, bytes: text)
            }
        } catch {
            file.failure = error
        }
        self.init(file, isOneOfMany: false)
    }

    private init(_ file: LoadedFile, isOneOfMany: Bool) {
        name = file.name
        bytes = file.bytes.convertedFromUTF16 ?? file.bytes
        label = file.label
        failure = file.failure
        self.isOneOfMany = isOneOfMany
    }

    /// Loads .ics files, mails and archives that hold some, and folders with all that are below them.
    ///
    /// `-` is standard input.
    public static func load(_ paths: [String]) throws(ICSError) -> [ICSInput] {
        var inputs: [ICSInput] = []
        var unpacker = Unpacker()

        for path in paths {
            let isFolder = path != standardInputPath && FileSystem.kind(of: path) == .folder
            if isFolder {
                inputs += try files(below: path, unpacker: &unpacker).map { ICSInput($0, isOneOfMany: true) }
            } else {
                let files = try files(at: path, unpacker: &unpacker)
                inputs += files.map { ICSInput($0, isOneOfMany: files.count > 1) }
            }
        }
        return inputs
    }

    /// Loads an .ics file, a mail or an archive that holds some, or a folder with all that are below it.
    public static func load(contentsOf url: URL) throws(ICSError) -> [ICSInput] {
        guard url.isFileURL else {
            throw ICSError(.fileSystem, file: url.absoluteString, "only files can be read; download it first")
        }
        return try load([url.path])
    }

    private static func files(at path: String, unpacker: inout Unpacker) throws(ICSError) -> [LoadedFile] {
        let file = try read(path, limit: unpacker.room)
        let files = try unpacker.files(in: file)
        guard files.isEmpty else { return files }

        // Like any other text that is no calendar, such a mail is named for what it is when it is read.
        guard !Mail.isMail(file.bytes) else { return [file] }
        let message = "the archive has no .ics files; export the calendar as iCalendar"
        throw ICSError(.notACalendar, file: file.name, message)
    }

    private static func files(below folder: String, unpacker: inout Unpacker) throws(ICSError) -> [LoadedFile] {
        let paths: [String]
        do {
            paths = try FileSystem.files(below: folder).filter(Unpacker.mayHoldCalendar)
        } catch {
            throw ICSError(error)
        }

        var labels = FolderLabels(read: readLabel)
        var files: [LoadedFile] = []
        for path in paths {
            let label = labels.label(ofFileAt: path)
            files += try unpacker.files(in: read(path, limit: unpacker.room)).map { $0.labelled(label) }
        }

        guard !files.isEmpty else {
            throw ICSError(.notACalendar, file: folder, "the folder has no .ics files; check the path")
        }
        return files
    }

    private static func readLabel(_ path: String) -> [UInt8]? {
        guard FileSystem.kind(of: path) == .file else { return nil }
        return try? FileSystem.read(path, limit: FolderLabel.largestFile)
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
}
