import CalSupport
import Foundation

/// A file that cannot be read or written at all. What is only partly wrong gives an ``ICSWarning`` instead.
public struct ICSError: Error, Hashable, Sendable, CustomStringConvertible, LocalizedError {
    /// The kinds of failure.
    public enum Kind: Hashable, Sendable {
        case fileSystem, notACalendar, damagedArchive, limitExceeded, incomplete, unnamedCalendar, unwritableEvent
        /// The text is not valid in its encoding. ``ICSError/line`` is the first bad line.
        case invalidEncoding
        /// The name of an encoding is not one of iconv's.
        case unknownEncoding
    }

    /// What kind of failure it is.
    public let kind: Kind
    /// The file, if the failure has to do with one.
    public let file: String?
    /// The line in that file, if it is known.
    public let line: Int?
    /// The cause and the remedy.
    public let message: String

    /// `file:line: message`.
    public var description: String {
        guard let file else { return message }
        guard let line else { return "\(file): \(message)" }
        return "\(file):\(line): \(message)"
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    package init(_ kind: Kind, file: String? = nil, line: Int? = nil, _ message: String) {
        self.kind = kind
        self.file = file
        self.line = line
        self.message = message
    }

    package init(_ error: FileError) {
        self.init(.fileSystem, file: error.path, error.reason)
    }
}
