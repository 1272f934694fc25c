import CalKit
import CalSupport

extension Command {
    static let add = Command(
        name: "add",
        summary: "Add an event",
        operands: Operands("TEXT", count: 1...Int.max),
        options: Option.eventFields + [.dryRun],
        details: """
            Without --start, the time is found in the text: 'Lunch tomorrow 12:30-13:30',
            'Choir every monday 7pm for 2 hours'. Words in double quotes stay in the title.
            With --start, the text is the title. With a time, the event is in your zone, or
            in one that you name, and lasts an hour unless you say otherwise:
            --start 'friday 2-3pm', or --end 10:30. With no time it is all-day, and --end DAY
            is its last day, which is included. --repeat also takes 'every 2 weeks',
            mon,wed,fri and 'last friday of the month'.
            """,
        example: "add Stand-up --start 'monday 9:00' --duration 15m --repeat weekdays",
        run: addEvent
    )
}

private func addEvent(_ context: Context) throws {
    let zone = try context.zone
    let new = try NewEvent(in: context)
    let change = Change.addEvent(new.title, new.typed, calendar: try context.targetCalendar())
    let report = try context.perform([change], isNarrowed: false)

    if let interpretation = new.interpretation {
        if context.wantsJSON {
            context.console.note(interpretation)
        } else {
            try context.console.say(interpretation)
        }
    }
    try context.say(report, json: report.occurrence.map { OccurrenceJSON($0, in: zone) })
}

/// What `add` is asked for: by its text, its options and the settings.
private struct NewEvent {
    private(set) var title: String
    private(set) var typed: TypedChanges
    /// How the text was read, as a sentence. `nil` with `--start`, where it is only a title.
    private(set) var interpretation: String?

    init(in context: Context) throws {
        let operands = context.arguments.operands
        title = operands[0]
        typed = try context.typedChanges()

        if !context.arguments.has(.start) {
            try take(Self.entry(in: context))
        } else if operands.count > 1 {
            throw Failure.usage(
                "unexpected argument \(operands[1].quoted); put quotes around a title or time with spaces")
        }
        apply(context.settings)
    }

    private static func entry(in context: Context) throws -> QuickEntry {
        let dates = try context.dates
        let system = try context.system
        do {
            return try QuickEntry(parsing: context.arguments.joinedOperands, with: dates, system: system)
        } catch {
            throw Failure.usage("\(error). With --start WHEN, all of the text is the title")
        }
    }

    private mutating func take(_ entry: QuickEntry) throws(Failure) {
        title = entry.title
        interpretation = "Read \(entry.readings.map(\.description).listed())."

        if let alarms = entry.changes.details.alarms {
            typed.details.alarms = alarms + (typed.details.alarms ?? [])
        }

        let said = entry.changes.times
        typed.times.start = said.start
        typed.times.makesAllDay = typed.times.makesAllDay || said.makesAllDay
        if said.end != nil || said.duration != nil {
            guard typed.times.end == nil, typed.times.duration == nil else {
                throw .usage("the text says when it ends; leave out --end and --duration")
            }
            typed.times.end = said.end
            typed.times.duration = said.duration
        }

        guard var repetition = entry.changes.repetition else { return }
        guard typed.repetition?.rules == nil else { throw .usage("the text says how it repeats; leave out --repeat") }
        guard typed.repetition?.limit == nil || repetition.limit == nil else {
            throw .usage("the text says where the repetition stops; leave out --until and --count")
        }
        repetition.limit = repetition.limit ?? typed.repetition?.limit
        typed.repetition = repetition
    }

    /// The default length and alarm are only for timed events: an all-day one would remind in the night.
    private mutating func apply(_ settings: Settings) {
        guard typed.times.start?.secondOfDay != nil else { return }

        if typed.times.end == nil, typed.times.duration == nil {
            typed.times.duration = settings.duration
        }
        if typed.details.alarms == nil {
            typed.details.alarms = settings.alarm.map { [Alarm(before: $0)] }
        }
    }
}
