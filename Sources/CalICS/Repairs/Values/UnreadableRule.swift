/// An `RRULE` or `EXRULE` that cannot be read. It is not followed, but its text is kept for export.
enum UnreadableRule {
    static func warn(because reason: String, in name: String, at line: Int, log: inout WarningLog) {
        log.add(.unreadableRule, line, "\(reason); the event is shown without this \(name)")
    }
}
