import CalKit

/// Twenty years of appointments, the same in every run. One in twelve repeats for a year.
enum MadeUpCalendar {
    static let days: ClosedRange<Day> = Day(2005, 1, 1)...Day(2024, 12, 31)

    static func text(eventCount: Int) -> String {
        let titles = ["Dentist", "Planning", "Lunch with Zoë", "定例会議", "Review", "Swimming", "Call the bank"]
        let events = (0..<eventCount).map { index in
            // A step that is prime to the number of days visits them all evenly.
            let start = WallTime(
                days.lowerBound + index * 2003 % days.count, hour: 8 + index % 10, minute: index % 4 * 15)
            let lines = [
                "BEGIN:VEVENT", "UID:\(index)@example.org", "DTSTAMP:20250101T000000Z",
                "SUMMARY:\(titles[index % titles.count])",
                "DTSTART;TZID=Europe/Berlin:\(start.description.filter { $0 != "-" && $0 != ":" })", "DURATION:PT45M",
            ]
            return (lines + (index % 12 == 0 ? ["RRULE:FREQ=WEEKLY;COUNT=52"] : []) + ["END:VEVENT\r\n"]).joined(
                separator: "\r\n")
        }
        return "BEGIN:VCALENDAR\r\nVERSION:2.0\r\n\(events.joined())END:VCALENDAR\r\n"
    }
}
