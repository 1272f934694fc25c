/// A second `DTSTART`. The first counts.
enum SecondStart {
    static func warn(at line: Int, log: inout WarningLog) {
        log.add(.unreadableValue, line, "a second DTSTART; the first counts")
    }
}
