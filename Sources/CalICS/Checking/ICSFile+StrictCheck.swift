import CalDates
import CalSupport

extension ICSFile {
    /// Finds what ``check(_:zones:)`` does, and also what can be read but breaks the standards.
    ///
    /// Each component is checked as it is written, before any repair: against the tables of RFC 5546 for its
    /// calendar's `METHOD`, by libical, and for what RFC 5545 requires, such as a `UID` and a `DTSTAMP`.
    ///
    /// ```swift
    /// for warning in try ICSFile.checkStrictly(ICSInput.load(["invitation.ics"])).warnings {
    ///     print(warning)  // invitation.ics:5: VEVENT has no ORGANIZER, which METHOD:REQUEST requires; add one
    /// }
    /// ```
    ///
    /// - Throws: ``ICSError`` if the input is past one of the ``ICSLimits``.
    public static func checkStrictly(_ inputs: [ICSInput], zones: ZoneDatabase = ZoneDatabase()) throws -> ImportReport
    {
        var report = try check(inputs, zones: zones)
        let knownFaults = Set(report.warnings.map(StrictCheck.Fault.init))

        for input in inputs {
            let room = ICSLimits.warnings - report.warnings.count
            report.warnings += try StrictCheck.warnings(about: input, beside: knownFaults, limit: room)
        }

        let fileOrder = Dictionary(zip(inputs.map(\.name), 0...), uniquingKeysWith: min)
        report.warnings.sort { first, second in
            guard first.file != second.file else { return first.line < second.line }
            return fileOrder[first.file, default: 0] < fileOrder[second.file, default: 0]
        }
        return report
    }
}
