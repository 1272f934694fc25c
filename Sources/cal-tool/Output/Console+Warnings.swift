import CalKit
import CalSupport

extension Console {
    private static let shownPerKind: Int = 5

    /// Shows the warnings, and notes in the exit status if anything was left out.
    func report(_ report: ImportReport) {
        var counts: [ICSWarning.Kind: Int] = [:]
        var firstHiddenOfEachKind: [ICSWarning] = []
        for warning in report.warnings {
            let count = counts[warning.kind, default: 0] + 1
            counts[warning.kind] = count

            if count <= Self.shownPerKind {
                note(warning.description)
            } else if count == Self.shownPerKind + 1 {
                firstHiddenOfEachKind.append(warning)
            }
        }

        for first in firstHiddenOfEachKind {
            let hiddenCount = counts[first.kind, default: 0] - Self.shownPerKind
            let more = hiddenCount.counted("more warning")
            note("\(first.file):\(first.line): \(more) about \(first.kind.subject); `check --json` lists all")
        }

        let skippedAFile = counts[.notACalendar] != nil
        if report.skipped > 0 || skippedAFile {
            status = .incomplete
        }
    }

    /// Names the series whose occurrences are not all there, and notes that in the exit status.
    func report(cutShort: [EventSeries]) {
        guard !cutShort.isEmpty else { return }
        status = .incomplete

        for series in cutShort.prefix(Self.shownPerKind) {
            let name = "\(series.summary.quoted) (\(series.id), UID \(series.uid.quoted))"
            note("cal-tool: \(name) repeats too often and was cut short; ask for fewer days")
        }

        let hiddenCount = cutShort.count - Self.shownPerKind
        if hiddenCount > 0 {
            note("cal-tool: and \(hiddenCount.grouped) more series like those")
        }
    }
}

extension ICSWarning.Kind {
    fileprivate var subject: String {
        switch self {
        case .notACalendar: "files that are not calendars"
        case .invalidEncoding: "files that are not valid in their encoding"
        case .cutOff: "files that are cut off"
        case .missingBegin: "missing BEGIN lines"
        case .missingEnd: "missing END lines"
        case .strayLine: "lines that were passed over"
        case .unreadableStart: "unreadable starts"
        case .unreadableValue: "doubtful values"
        case .unreadableRule: "unreadable rules"
        case .unreadableAlarm: "unreadable alarms"
        case .unknownZone: "unknown time zones"
        }
    }
}
