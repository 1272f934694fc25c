import CalKit
import CalSupport

// The options that describe an event, and the changes that they ask for. To-dos take some of them too.

extension Option {
    /// What `add` and `edit` both take.
    static let eventFields: [Option] = [
        .start, .end, .length, .allDay, .location, .notes, .url, .repetition, .until, .count, .alarm,
        .attendee, .category, .status, .busy,
    ]

    static let on = Option("on", "DAY", help: "The occurrence on this day; add its time if there are several")
    static let scope = Option(
        "scope", "WHICH", kind: .choice(EditScope.allCases.map(\.rawValue)),
        help: "this, following or all, for an event that repeats")
    static let title = Option("title", "TEXT", help: "The new title")
    static let start = Option("start", "WHEN", help: "A day, a time or both, or a range such as 9:00-10:00")
    static let end = Option("end", "WHEN", help: "A time, a day and a time, or the last day (included)")
    static let length = Option("duration", "LENGTH", help: "The length, such as 90m or 2d, in place of --end")
    static let allDay = Option("all-day", help: "Make it an all-day event")
    static let location = Option("location", "TEXT", help: "The place")
    static let notes = Option("description", "TEXT", help: "The description")
    static let url = Option("url", "URL", help: "A link")
    static let repetition = Option(
        "repeat", "RULE", kind: .suggestions(TypedRepetition.names + ["none"]),
        help: "daily, weekdays, weekly, monthly, yearly, a phrase or an RRULE")
    static let until = Option("until", "DAY", help: "The last day that it may repeat on")
    static let count = Option("count", "N", help: "How many times it happens, in place of --until")
    static let alarm = Option("alarm", "LENGTH", help: "Remind so long before, such as 15m; repeatable")
    static let attendee = Option("attendee", "ADDRESS", help: "Who is invited; repeatable")
    static let category = Option("category", "NAME", help: "A label; repeatable")
    static let status = Option(
        "status", "STATUS", kind: .choice(["confirmed", "tentative", "cancelled"]),
        help: "confirmed, tentative or cancelled")
    static let busy = Option("busy", "yes|no", kind: .choice(["yes", "no"]), help: "Whether it takes up time")
    static let shift = Option("shift", "LENGTH", help: "Move it by so much, such as 1d or -30m")
    static let force = Option("force", help: "Let a new rule drop exceptions, or a long move take the past along")
    static let editor = Option("editor", help: "Edit its iCalendar text in $VISUAL or $EDITOR")
}

extension Context {
    /// What the options of `add` and `edit` ask for.
    func typedChanges() throws -> TypedChanges {
        let dates = try dates
        let range = try arguments.value(of: .start, dates.start)
        guard range?.end == nil || !(arguments.has(.end) || arguments.has(.length)) else {
            throw Failure.usage("--start is a range, and so has an end already; leave out --end and --duration")
        }
        var times = TypedTimes(
            start: range?.start,
            end: try arguments.value(of: .end, dates.end) ?? range?.end,
            duration: try arguments.value(of: .length, EventDuration.init(parsing:)),
            makesAllDay: arguments.has(.allDay)
        )
        times.shift = try arguments.value(of: .shift, EventDuration.init(parsingSigned:))
        return TypedChanges(details: try details(), times: times, repetition: try repetition())
    }

    private func details() throws -> EventChanges {
        var details = EventChanges(
            summary: arguments[.title],
            location: arguments[.location],
            notes: arguments[.notes],
            url: arguments[.url],
            alarms: try alarms()
        )
        details.status = arguments[.status].flatMap(Event.Status.init(rawValue:))
        details.transparency = arguments[.busy].map { $0 == "yes" ? .opaque : .transparent }
        details.categories = list(of: .category).map { names in
            var seen: Set<String> = []
            return names.filter { seen.insert($0).inserted }
        }

        details.attendees = try list(of: .attendee)?.map(Participant.init(parsing:))
        if details.attendees != nil {
            details.fallbackOrganizer = settings.ownAddresses.first.map { Participant(address: $0) }
        }
        return details
    }

    /// The values of a repeatable option, which `none` or an empty one clears. `nil` if it was not given.
    func list(of option: Option) -> [String]? {
        let values = arguments.values(of: option).map(\.trimmed)
        guard !values.isEmpty else { return nil }
        return values == ["none"] ? [] : values.filter { !$0.isEmpty }
    }

    func repetition() throws -> TypedRepetition? {
        let limit = try repetitionLimit()
        guard arguments.has(.repetition) || limit != nil else { return nil }
        return try TypedRepetition(parsing: arguments[.repetition], limit: limit, system: system)
    }

    private func repetitionLimit() throws -> TypedRepetition.Limit? {
        let until = try arguments.value(of: .until, dates.end)
        let count = try arguments.number(.count, in: 1...Int(Int32.max))

        switch (until, count) {
        case (nil, nil): return nil
        case (let until?, nil): return .until(until)
        case (nil, let count?): return .count(count)
        default: throw Failure.usage("give --until or --count, but not both")
        }
    }

    /// `nil` leaves the alarms as they are, and an empty list removes them.
    func alarms() throws(Failure) -> [Alarm]? {
        let leads = arguments.values(of: .alarm)
        guard !leads.isEmpty else { return nil }

        do {
            return try leads == ["none"] ? [] : leads.map { Alarm(before: try EventDuration(parsing: $0)) }
        } catch {
            throw .usage("--alarm: \(error)")
        }
    }
}
