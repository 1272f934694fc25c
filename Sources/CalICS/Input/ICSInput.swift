import CalContainers
import CalSupport
import Foundation

/// The bytes of one calendar file, and the name to use for it in messages.
public struct ICSInput: Sendable {
    /// The name in messages.
    public let name: String
    let bytes: [UInt8]
    /// iconv's name for the encoding of ``bytes``, if one was given. A byte-order mark overrides it.
    let encoding: String?
    /// Whether it was one of many in a folder or an archive, so that it may fail without failing the rest.
    var isOneOfMany = false
    /// What its folder says of its calendar.
    var label: FolderLabel?
    /// For a mail, the addresses that it went to, in lower case.
    var recipients: Set<String> = []
    /// Why it could not be unpacked. That is reported when it is read.
    private(set) var failure: ICSError?

    /// Calendar text that is already in memory, or a mail that holds some.
    ///
    /// It is UTF-8, unless it has a byte-order mark, or `encoding` is iconv's name for another encoding.
    public init(_ data: some Sequence<UInt8>, name: String = "calendar", encoding: String? = nil) {
        self.init(name: name, bytes: Array(data), encoding: encoding)
        guard ContainerFormat(of: bytes) == .mail else { return }

        do {
            self = try Mail(bytes, name: name, maxSize: ICSLimits.inputBytes).calendars(encoding: encoding) ?? self
        } catch {
            failure = error
        }
    }

    init(name: String, bytes: [UInt8], encoding: String?) {
        self.name = name
        self.bytes = bytes
        self.encoding = encoding
    }

    init(name: String, failure: ICSError) {
        self.name = name
        bytes = []
        encoding = nil
        self.failure = failure
    }

    /// Loads .ics files, mails and archives that hold some, and folders with all that are below them.
    ///
    /// `-` is standard input. `encoding` is iconv's name for the encoding of the files that have neither a byte-order
    /// mark nor a mail's `charset`. The default is UTF-8.
    public static func load(_ paths: [String], encoding: String? = nil) throws(ICSError) -> [ICSInput] {
        var loader = InputLoader(encoding: try encoding.map(TextEncoding.init(named:))?.name)
        return Array(try paths.map { path throws(ICSError) in try loader.inputs(at: path) }.joined())
    }

    /// Loads an .ics file, a mail or an archive that holds some, or a folder with all that are below it.
    public static func load(contentsOf url: URL, encoding: String? = nil) throws(ICSError) -> [ICSInput] {
        guard url.isFileURL else {
            throw ICSError(.fileSystem, file: url.absoluteString, "only files can be read; download it first")
        }
        return try load([url.path], encoding: encoding)
    }

    /// ``load(contentsOf:encoding:)``, off the caller's actor. If the task is cancelled, it stops before the next file.
    public static func loadInBackground(contentsOf url: URL, encoding: String? = nil) async throws -> [ICSInput] {
        try await Background.run { try load(contentsOf: url, encoding: encoding) }
    }

    /// The same as ``load(_:encoding:)``.
    public static func open(_ paths: [String], encoding: String? = nil) throws(ICSError) -> [ICSInput] {
        try load(paths, encoding: encoding)
    }
}

extension Outline {
    /// Decodes an input and finds its outline.
    init(_ input: ICSInput) throws(ICSError) {
        if let failure = input.failure {
            throw failure
        }

        // A mail is still a mail here only if none of its parts is a calendar.
        if ContainerFormat(of: input.bytes) == .mail, !input.bytes.hasLine(startingWith: "BEGIN:VCALENDAR") {
            var message = "this is a mail with no calendar in it; save the whole invitation, or its .ics attachment"
            if (try? Mail(input.bytes, name: input.name, maxSize: ICSLimits.inputBytes))?.hasTNEF == true {
                message =
                    "this mail is in Outlook's own format (winmail.dat, TNEF), which cannot be read; "
                    + "ask the sender to forward the meeting as iCalendar"
            }
            throw ICSError(.notACalendar, file: input.name, message)
        }

        try self.init(of: TextFile(name: input.name, bytes: input.bytes, encoding: input.encoding))
        for index in calendars.indices {
            input.label?.add(to: &calendars[index].properties)
        }
    }
}
