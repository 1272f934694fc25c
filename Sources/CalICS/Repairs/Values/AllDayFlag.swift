import CalDates
import CalEvents
import CalSupport

/// Exchange's all-day event: from midnight to midnight in the sender's zone, with a flag. It is on the dates written.
///
/// That is valid as it is, so there is no warning.
enum AllDayFlag {
    /// The component's lines, with dates for its start and end if it is such an event.
    static func lines(of component: Component) -> [ContentLine] {
        guard component["X-MICROSOFT-CDO-ALLDAYEVENT"]?.keyword == "TRUE", let start = component["DTSTART"],
            isMidnight(start), endsAtMidnight(component)
        else { return component.properties }

        return component.properties.map { line in
            guard line.name == "DTSTART" || line.name == "DTEND", isMidnight(line) else { return line }
            let date = ContentLine.Parameter(name: "VALUE", value: "DATE")
            let dated = line.with(value: String(line.value.prefix("YYYYMMDD".count)))

            var allDay = dated.setting("TZID", to: nil).setting("VALUE", to: date)
            allDay.number = line.number
            return allDay
        }
    }

    private static func isMidnight(_ line: ContentLine) -> Bool {
        line.value.hasSuffix("T000000") || line.value.hasSuffix("T000000Z")
    }

    private static func endsAtMidnight(_ component: Component) -> Bool {
        if let end = component["DTEND"] {
            return isMidnight(end) || TimeSpelling(end.value)?.isDate == true
        }
        guard let length = component["DURATION"].flatMap({ Libical.duration($0.value) }) else { return true }
        return length.seconds.isMultiple(of: .day)
    }
}

extension Component {
    /// Reads stored text as the reader understands it, for those who are about to change its lines.
    init(understanding text: [UInt8]) {
        self.init(stored: text)
        var ignored = WarningLog()
        ValueRepairs.repair(&self, log: &ignored)
        properties = AllDayFlag.lines(of: self)
    }
}
