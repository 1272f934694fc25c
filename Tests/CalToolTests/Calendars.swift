/// Calendar files for the tests.
enum Calendars {
    static let work: String = file(
        named: "work",
        events: [
            """
            UID:standup@example.org
            SUMMARY:Stand-up
            DTSTART;TZID=Europe/Berlin:20140902T090000
            DURATION:PT15M
            RRULE:FREQ=WEEKLY;COUNT=3
            """,
            """
            UID:fair@example.org
            SUMMARY:Book fair
            LOCATION:Hall 3
            DTSTART;VALUE=DATE:20140910
            DTEND;VALUE=DATE:20140912
            """,
        ])

    static func file(named name: String = "home", events: [String]) -> String {
        var text = "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//Tests//EN\nX-WR-CALNAME:\(name)\n"
        for event in events {
            text += "BEGIN:VEVENT\n\(event)\nEND:VEVENT\n"
        }
        return text + "END:VCALENDAR\n"
    }
}

extension Tool {
    /// A tool whose store holds `Calendars.work`, which is also in its folder as `work.ics`.
    static func withWork() throws -> Tool {
        let tool = try Tool()
        try tool.write(Calendars.work, to: "work.ics")
        try tool.run("import work.ics")
        return tool
    }
}
