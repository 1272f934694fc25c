import CalKit
import CalSupport

/// What `add` is asked for: by its text, its options and the settings.
struct NewEvent {
    private(set) var title: String
    private(set) var typed: TypedChanges
    /// How the text was read, if it was.
    private(set) var echo: String?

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
        echo = "Read \(entry.readings.map(\.description).listed())."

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

    /// They are for timed events: an all-day one would remind in the night.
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
