import CalDates
import CalSupport

/// A `TZID` that nothing defines. Its times float, and are never silently UTC.
enum UnknownZone {
    /// - Parameters:
    ///   - name: The `TZID`.
    ///   - line: The first line that names it.
    ///   - floatingZone: The calendar's zone for floating times, if it has one.
    ///   - log: Takes the warning.
    static func warn(about name: String, at line: Int, floatingZone: Zone?, log: inout WarningLog) {
        var place = "as floating, on the viewer's clock"
        if let floatingZone {
            place = "in \(floatingZone.identifier)"
        }
        log.add(.unknownZone, line, "unknown time zone \(name.quoted); its times are read \(place)")
    }
}
