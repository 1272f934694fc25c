/// Something wrong in a file that did not stop the rest from being read.
public struct ICSWarning: Hashable, Codable, Sendable, CustomStringConvertible {
    /// The kinds of fault.
    public enum Kind: String, Hashable, Codable, Sendable {
        case notACalendar, cutOff, missingBegin, missingEnd, strayLine
        case unreadableStart, unreadableValue, unreadableRule, unreadableAlarm, unknownZone
        /// A new event has the title and start of a stored one, under another `UID`.
        case possibleDuplicate
        /// A file was skipped, because its text is not valid in its encoding.
        case invalidEncoding
        /// A message was skipped, since it names another organizer than its event has.
        case otherOrganizer
        /// A reply was skipped, since its meeting is someone else's.
        case misdirectedReply
    }

    /// What kind of fault it is.
    public let kind: Kind
    /// The file, as it was named.
    public let file: String
    /// The line, from 1. It lies inside the event that the warning is about.
    public let line: Int
    /// What is wrong, and what was done about it.
    public let message: String

    package init(kind: Kind, file: String, line: Int, message: String) {
        self.kind = kind
        self.file = file
        self.line = line
        self.message = message
    }

    /// `file:line: message`.
    public var description: String { "\(file):\(line): \(message)" }
}

/// Collects the warnings about one file.
package struct WarningLog: Sendable {
    package let file: String
    package private(set) var warnings: [ICSWarning] = []

    /// A log without a file is for warnings that nobody reads.
    package init(file: String = "") {
        self.file = file
    }

    /// Stops collecting just past the limit, at which the import is refused.
    package mutating func add(_ kind: ICSWarning.Kind, _ line: Int, _ message: @autoclosure () -> String) {
        guard warnings.count <= ICSLimits.warnings else { return }
        warnings.append(ICSWarning(kind: kind, file: file, line: line, message: message()))
    }
}
