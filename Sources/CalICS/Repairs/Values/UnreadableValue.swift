import CalSupport

/// An end, duration, `RDATE` or `EXDATE` that cannot be read. It counts as absent.
enum UnreadableValue {
    static func warn(about value: String, in name: String, at line: Int, log: inout WarningLog) {
        log.add(.unreadableValue, line, "cannot read \(value.quoted) in \(name), so it was not used")
    }
}
