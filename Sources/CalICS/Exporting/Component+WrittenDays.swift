import CalDates
import CalSupport

extension Component {
    /// The days that the times in an item's text fall on, for one such as a to-do, whose summary has none.
    static func writtenDays(in text: [UInt8]) -> ClosedRange<Day>? {
        let calendar = Component(text: Array("BEGIN:VCALENDAR\r\n".utf8) + text + ExportPlan.closing)

        var days: [Day] = []
        var isOpenEnded = false
        calendar.forEachProperty { line in
            if ContentLine.timeNames.contains(line.name) {
                let times = line.listedValues.flatMap { $0.fields(separatedBy: "/") }
                days += times.compactMap { Libical.time($0)?.wallTime.day }
            } else if line.name == "RRULE" || line.name == "DURATION" {
                isOpenEnded = true
            }
        }
        guard let first = days.min(), let last = days.max() else { return nil }

        // A day on some clock reaches into its neighbours in UTC.
        guard isOpenEnded else { return (first - 1)...(last + 1) }
        return (first - 1)...max(last, Day.supported.upperBound)
    }
}
