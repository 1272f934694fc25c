import CalKit

/// Twenty years of appointments, the same in every run. One in twelve repeats for a year.
enum MadeUpCalendar {
    static let days: ClosedRange<Day> = Day(2005, 1, 1)...Day(2024, 12, 31)

    private static let titles: [String] = [
        "Dentist", "Planning", "Lunch with Zoë", "定例会議", "Review", "Swimming", "Call the bank",
    ]
    /// It is prime to the number of days, and so visits them all evenly.
    private static let daysBetweenEvents: Int = 2003

    static func text(eventCount: Int) -> String {
        let events = (0..<eventCount).flatMap(lines(ofEvent:))
        let lines = ["BEGIN:VCALENDAR", "VERSION:2.0"] + events + ["END:VCALENDAR"]
        return lines.joined(separator: "\r\n") + "\r\n"
    }

    private static func lines(ofEvent index: Int) -> [String] {
        let day = days.lowerBound + (index * daysBetweenEvents) % days.count
        let start = WallTime(day, hour: 8 + index % 10, minute: index % 4 * 15)

        var lines = [
            "BEGIN:VEVENT",
            "UID:\(index)@example.org",
            "DTSTAMP:20250101T000000Z",
            "SUMMARY:\(titles[index % titles.count])",
            "DTSTART;TZID=Europe/Berlin:\(start.iCalendarText)",
            "DURATION:PT45M",
        ]
        if index.isMultiple(of: 12) {
            lines.append("RRULE:FREQ=WEEKLY;COUNT=52")
        }
        lines.append("END:VEVENT")
        return lines
    }
}

extension WallTime {
    /// `20140909T090000`.
    var iCalendarText: String {
        description.filter { $0 != "-" && $0 != ":" }
    }
}
