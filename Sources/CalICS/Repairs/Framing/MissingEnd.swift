import CalSupport

/// A component with no `END`. It is closed where something begins that cannot stand inside it.
struct MissingEnd {
    /// Each search for an `END` can take the whole file, so their number is bounded.
    private static var mostSearches: Int { 16 }

    /// Whether an unknown component's `END` stands further on, by name.
    private var isClosedLater: [String: Bool] = [:]

    /// These never stand inside one another, so the start of one shows that the end of another is missing.
    static func isOutermost(_ name: String) -> Bool {
        switch name {
        case "VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE": true
        default: false
        }
    }

    /// Whether a `BEGIN` shows that an inner component has ended: an alarm, for one, cannot hold another.
    static func isShown(byBeginning name: String, inside open: String?) -> Bool {
        name == open && ["VALARM", "STANDARD", "DAYLIGHT"].contains(name)
    }

    /// Whether `open` may hold the outermost component that begins next.
    ///
    /// An unknown component may have events of its own, but one that is never closed must not swallow the rest.
    mutating func mayStayOpen(_ open: String, before rest: ByteView) -> Bool {
        guard !Self.isOutermost(open) else { return false }
        if let known = isClosedLater[open] {
            return known
        }
        guard isClosedLater.count < Self.mostSearches else { return false }

        let isClosed = rest.contains(text: "END:" + open) || rest.contains(text: "end:" + open.lowercased())
        isClosedLater[open] = isClosed
        return isClosed
    }

    static func warn(about name: String, begunAt line: Int, closedAt end: Int, log: inout WarningLog) {
        log.add(.missingEnd, line, "\(name) has no END:\(name); it was closed at line \(end)")
    }

    static func warn(about inner: Component, log: inout WarningLog) {
        log.add(.missingEnd, inner.number, "\(inner.name) has no END:\(inner.name); it was closed")
    }
}
