import CalSupport
import Foundation

/// The bytes of one calendar file, and the name to use for it in messages.
public struct ICSInput: Sendable {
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

    init(_ file: LoadedFile, isOneOfMany: Bool) {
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
        try InputLoader.inputs(at: paths)
    }

    /// Loads an .ics file, a mail or an archive that holds some, or a folder with all that are below it.
    public static func load(contentsOf url: URL) throws(ICSError) -> [ICSInput] {
        try load([path(of: url)])
    }

    /// The same as ``load(_:)``.
    public static func open(_ paths: [String]) throws(ICSError) -> [ICSInput] {
        try load(paths)
    }

    static func path(of url: URL) throws(ICSError) -> String {
        guard url.isFileURL else {
            throw ICSError(.fileSystem, file: url.absoluteString, "only files can be read; download it first")
        }
        return url.path
    }
}
