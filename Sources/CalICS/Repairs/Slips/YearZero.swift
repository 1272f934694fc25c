import CalEvents
import CalSupport

/// A yearly series from the year 0000: a birthday whose year is not known.
///
/// It starts in 1604 instead, a leap year, which Apple's programs write for the same purpose.
enum YearZero {
    /// An event on 31 December ends in the next year.
    private static let standIns: [String: String] = ["0000": "1604", "0001": "1605"]

    static func mend(_ component: inout Component, log: inout WarningLog) {
        guard component.name == "VEVENT", let start = component["DTSTART"], start.value.hasPrefix("0000"),
            let rule = component["RRULE"], RecurrenceRule(rule.value)?.frequency == .yearly
        else { return }

        for (index, line) in component.properties.enumerated() where ContentLine.timeNames.contains(line.name) {
            let times = line.value.fields(separatedBy: ",").map(moved)
            component.properties[index] = line.with(value: times.joined(separator: ","))
        }
        log.add(.unreadableValue, start.number, "there is no year 0000, so the yearly series starts in 1604")
    }

    private static func moved(_ time: String) -> String {
        guard let year = standIns[String(time.prefix(4))] else { return time }
        return year + time.dropFirst(4)
    }
}
