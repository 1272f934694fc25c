import CalKit

// The options of the commands that change events.
extension Option {
    /// What `add` and `edit` both take.
    static let eventFields: [Option] = [
        .start, .end, .length, .allDay, .location, .notes, .url, .repetition, .until, .count, .alarm,
        .attendee, .category, .status, .busy,
    ]

    static let on: Option = Option("on", "DAY", help: "The occurrence on this day; add its time if there are several")
    static let scope: Option = Option(
        "scope", "WHICH", kind: .choice(EditScope.allCases.map(\.rawValue)),
        help: "this, following or all, for an event that repeats")
    static let title: Option = Option("title", "TEXT", help: "The new title")
    static let start: Option = Option("start", "WHEN", help: "A day, a time or both, or a range such as 9:00-10:00")
    static let end: Option = Option("end", "WHEN", help: "A time, a day and a time, or the last day (included)")
    static let length: Option = Option("duration", "LENGTH", help: "The length, such as 90m or 2d, in place of --end")
    static let allDay: Option = Option("all-day", help: "Make it an all-day event")
    static let location: Option = Option("location", "TEXT", help: "The place")
    static let notes: Option = Option("description", "TEXT", help: "The description")
    static let url: Option = Option("url", "URL", help: "A link")
    static let repetition: Option = Option(
        "repeat", "RULE", kind: .suggestions(TypedRepetition.names + ["none"]),
        help: "daily, weekdays, weekly, monthly, yearly, a phrase or an RRULE")
    static let until: Option = Option("until", "DAY", help: "The last day that it may repeat on")
    static let count: Option = Option("count", "N", help: "How many times it happens, in place of --until")
    static let alarm: Option = Option("alarm", "LENGTH", help: "Remind so long before, such as 15m; repeatable")
    static let attendee: Option = Option("attendee", "ADDRESS", help: "Who is invited; repeatable")
    static let category: Option = Option("category", "NAME", help: "A label; repeatable")
    static let status: Option = Option(
        "status", "STATUS", kind: .choice(["confirmed", "tentative", "cancelled"]),
        help: "confirmed, tentative or cancelled")
    static let busy: Option = Option("busy", "yes|no", kind: .choice(["yes", "no"]), help: "Whether it takes up time")
    static let shift: Option = Option("shift", "LENGTH", help: "Move it by so much, such as 1d or -30m")
    static let editor: Option = Option("editor", help: "Edit its iCalendar text in $VISUAL or $EDITOR")
    static let ownAddress: Option = Option("as", "ADDRESS", help: "Your address, in place of the setting me")
    static let mail: Option = Option("mail", help: "Print a whole mail, for `sendmail -t`")
}
