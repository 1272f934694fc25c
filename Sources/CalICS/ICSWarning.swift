/// Something wrong in a file that did not stop the rest from being read.
public struct ICSWarning: Hashable, Codable, Sendable, CustomStringConvertible {
    /// The kinds of fault.
    public enum Kind: String, Hashable, Codable, Sendable {
        case notACalendar, cutOff, missingBegin, missingEnd, strayLine
        case unreadableStart, unreadableValue, unreadableRule, unreadableAlarm, unknownZone
    }

    /// What kind of fault it is.
    public let kind: Kind
    /// The file, as it was named.
    public let file: String
    /// The line, from 1. It lies inside the event that the warning is about.
    public let line: Int
    /// What is wrong, and what was done about it.
    public let message: String

    /// `file:line: message`.
    public var description: String { "\(file):\(line): \(message)" }
}

/// Collects the warnings about one file.
struct WarningLog: Sendable {
    let file: String
    private(set) var warnings: [ICSWarning] = []

    init(file: String) {
        self.file = file
    }

    /// Stops collecting just past the limit, at which the import is refused.
    mutating func add(_ kind: ICSWarning.Kind, _ line: Int, _ message: @autoclosure () -> String) {
        guard warnings.count <= ICSLimits.warnings else { return }
        warnings.append(ICSWarning(kind: kind, file: file, line: line, message: message()))
    }
}
