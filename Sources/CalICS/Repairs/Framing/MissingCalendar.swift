/// A component that stands outside any `VCALENDAR`. It is read as if one began above it.
enum MissingCalendar {
    static func warn(at line: Int, log: inout WarningLog) {
        log.add(.missingBegin, line, "BEGIN:VCALENDAR is missing above; what follows was read anyway")
    }
}
