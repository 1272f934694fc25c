import CalSupport
import Foundation

/// The bytes of one calendar file, and the name to use for it in messages.
public struct ICSInput: Sendable {
    /// The name in messages.
    public let name: String
    var bytes: [UInt8]
    /// iconv's name for the encoding of ``bytes``, if one was given. A byte-order mark overrides it.
    var encoding: String?
    /// Whether it was one of many in a folder or an archive, so that it may fail without failing the rest.
    let isOneOfMany: Bool
    /// What its folder says of its calendar.
    let label: FolderLabel?
    /// Why it could not be unpacked. That is reported when it is read.
    let failure: ICSError?

    /// Calendar text that is already in memory, or a mail that holds some.
    ///
    /// It is UTF-8, unless it has a byte-order mark, or `encoding` is iconv's name for another encoding.
    public init(_ data: some Sequence<UInt8>, name: String = "calendar", encoding: String? = nil) {
        var file = LoadedFile(name: name, bytes: Array(data))
        do {
            if let text = try Mail(file, limit: ICSLimits.inputBytes)?.calendarText {
                file = LoadedFile(name: name, bytes: text)
            }
        } catch {
            file.failure = error
        }
        self.init(file, isOneOfMany: false)
        self.encoding = self.encoding ?? encoding
    }

    init(_ file: LoadedFile, isOneOfMany: Bool) {
        name = file.name
        bytes = file.bytes
        label = file.label
        failure = file.failure
        self.isOneOfMany = isOneOfMany
    }

    /// Loads .ics files, mails and archives that hold some, and folders with all that are below them.
    ///
    /// `-` is standard input. `encoding` is iconv's name for the encoding of the files that have neither a byte-order
    /// mark nor a mail's `charset`. The default is UTF-8.
    public static func load(_ paths: [String], encoding: String? = nil) throws(ICSError) -> [ICSInput] {
        let known = try encoding.map(TextEncoding.init(named:))
        return try InputLoader.inputs(at: paths).map { input in
            var input = input
            input.encoding = input.encoding ?? known?.name
            return input
        }
    }

    /// Loads an .ics file, a mail or an archive that holds some, or a folder with all that are below it.
    public static func load(contentsOf url: URL, encoding: String? = nil) throws(ICSError) -> [ICSInput] {
        try load([path(of: url)], encoding: encoding)
    }

    /// The same as ``load(_:encoding:)``.
    public static func open(_ paths: [String], encoding: String? = nil) throws(ICSError) -> [ICSInput] {
        try load(paths, encoding: encoding)
    }

    static func path(of url: URL) throws(ICSError) -> String {
        guard url.isFileURL else {
            throw ICSError(.fileSystem, file: url.absoluteString, "only files can be read; download it first")
        }
        return url.path
    }
}
