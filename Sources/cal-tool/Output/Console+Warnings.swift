import CalKit
import CalSupport

extension Console {
    private static let shownPerKind: Int = 5

    /// Shows the warnings, and notes in the exit status if anything was left out.
    func report(_ report: ImportReport) {
        var counts: [ICSWarning.Kind: Int] = [:]
        var summed: [ICSWarning] = []
        for warning in report.warnings {
            counts[warning.kind, default: 0] += 1
            let count = counts[warning.kind, default: 0]
            if count <= Self.shownPerKind { note(warning.description) }
            if count == Self.shownPerKind + 1 { summed.append(warning) }
        }
        for first in summed {
            let more = (counts[first.kind, default: 0] - Self.shownPerKind).counted("more warning")
            note("\(first.file):\(first.line): \(more) about \(first.kind.subject); `check --json` lists all")
        }
        if report.skipped > 0 || counts[.notACalendar] != nil { status = .incomplete }
    }

    func report(cutShort series: [EventSeries]) {
        guard !series.isEmpty else { return }
        for one in series.prefix(Self.shownPerKind) {
            note(
                "cal-tool: \(one.summary.quoted) (\(one.id), UID \(one.uid.quoted)) repeats too often and was cut short; "
                    + "ask for fewer days")
        }
        if series.count > Self.shownPerKind {
            note("cal-tool: and \((series.count - Self.shownPerKind).grouped) more series like those")
        }
        status = .incomplete
    }
}

extension ICSWarning.Kind {
    fileprivate var subject: String {
        switch self {
        case .notACalendar: "files that are not calendars"
        case .cutOff: "files that are cut off"
        case .missingBegin: "missing BEGIN lines"
        case .missingEnd: "missing END lines"
        case .strayLine: "stray lines"
        case .unreadableStart: "unreadable starts"
        case .unreadableValue: "unreadable values"
        case .unreadableRule: "unreadable rules"
        case .unreadableAlarm: "unreadable alarms"
        case .unknownZone: "unknown time zones"
        }
    }
}
