import CalDates
import CalSupport

extension ListedItem {
    /// The days that the times in its text fall on, for an item such as a to-do, whose summary has none.
    var writtenDays: ClosedRange<Day>? {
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
