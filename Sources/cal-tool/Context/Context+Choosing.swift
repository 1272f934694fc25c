import CalKit
import CalSupport

// Which days, calendars, events and to-dos the arguments choose.

// MARK: Days

extension Context {
    private static let defaultDayCount = 7

    var dates: DateParser {
        get throws { try DateParser(now: now, zone: zone, locale: locale, zones: zones) }
    }

    /// The operands as one day, month or year.
    func operandPeriod() throws -> DateParser.Period? {
        try arguments.operands.isEmpty ? nil : dates.period(arguments.joinedOperands)
    }

    /// The operands as one day, or else today.
    func operandDay() throws -> Day {
        try arguments.operands.isEmpty ? today : dates.day(arguments.joinedOperands)
    }

    /// The whole days that an option names.
    func days(of option: Option) throws -> ClosedRange<Day>? {
        guard let span = try arguments.value(of: option, dates.span) else { return nil }
        guard span.start == nil else { throw Failure.usage("\(option.flag) takes whole days here; leave the time out") }
        return span.days
    }

    /// The span that the operands, or `--from` and `--to`, choose. The default is seven days from today.
    func chosenSpan() throws -> DateParser.Span {
        let dates = try dates
        if !arguments.operands.isEmpty {
            guard !arguments.has(.from), !arguments.has(.to) else {
                throw Failure.usage("give either a day, month or year, or --from and --to, but not both")
            }
            return try dates.span(arguments.joinedOperands)
        }

        var span = try arguments.value(of: .from, dates.span) ?? DateParser.Span(days: dates.today...dates.today)
        if let whole = try arguments.value(of: .to, { try dates.span(from: span, to: $0) }) {
            return whole
        }
        guard span.end == nil else { return span }

        // `--from 2014-09` alone covers at least that month.
        let first = span.days.lowerBound
        let last = max(first + (Self.defaultDayCount - 1), span.days.upperBound)
        span.days = try days(from: first, to: last.clamped(to: Day.supported))
        return span
    }

    func days(from first: Day, to last: Day) throws(Failure) -> ClosedRange<Day> {
        guard first <= last else {
            throw .usage("the last day, \(last), is before the first, \(first); check --from and --to")
        }
        return first...last
    }
}

// MARK: Calendars

extension Context {
    /// The `--calendar`s, each of which exists. None means all.
    func chosenCalendars() throws -> Set<String> {
        try Set(arguments.values(of: .calendar).map(existingCalendar))
    }

    /// The calendars that views leave out. Whoever names calendars or files wants to see them.
    var hiddenCalendars: Set<String> {
        guard !arguments.has(.calendar), !arguments.has(.file), !settings.hidden.isEmpty else { return [] }

        let known = (try? store.calendars().map(\.name)) ?? []
        return Set(settings.hidden.map { CalendarInfo.name(meantBy: $0, among: known) })
    }

    /// The one `--calendar` that new events go to. It need not exist.
    func targetCalendar() throws(Failure) -> String? {
        let names = Set(arguments.values(of: .calendar))
        guard names.count <= 1 else { throw .usage("events go to one calendar; give --calendar once") }
        guard let name = names.first else { return nil }
        guard !name.trimmed.isEmpty else { throw .usage("--calendar needs a name, and was given an empty one") }
        return name
    }

    /// The calendar that a person means by `typed`.
    func existingCalendar(_ typed: String) throws -> String {
        let known = try source.calendars().map(\.name)
        let name = CalendarInfo.name(meantBy: typed, among: known)
        guard known.contains(name) else {
            let fallback = known.isEmpty ? "there are none yet" : "`cal-tool calendars` lists them"
            throw Failure.failed("no calendar is named \(name.quoted); \(name.suggestion(from: known, else: fallback))")
        }
        return name
    }
}

// MARK: Events and to-dos

extension Context {
    /// The events of the `--calendar`s, or else all, hidden or not.
    var chosenEvents: any EventSource {
        get throws {
            let events: any EventSource = try source
            let names = try chosenCalendars()
            return names.isEmpty ? events : events.restricted(toCalendars: names)
        }
    }

    var chosenToDos: any ToDoSource {
        get throws {
            let toDos: any ToDoSource = try source
            let names = try chosenCalendars()
            return names.isEmpty ? toDos : toDos.restrictingToDos(toCalendars: names)
        }
    }

    var filter: EventFilter? {
        get throws {
            let text = arguments.values(of: .filter).joined(separator: " ")
            return try arguments.value(of: .filter) { _ in try EventFilter(parsing: text) }
        }
    }

    /// The chosen events without those of hidden calendars and those that `--where` leaves out, which only an ID finds.
    var events: any EventSource {
        get throws {
            let shown: any EventSource =
                try hiddenCalendars.isEmpty ? chosenEvents : chosenEvents.hiding(calendars: hiddenCalendars)
            guard let filter = try filter else { return shown }
            return shown.filtered(by: filter)
        }
    }

    var toDos: any ToDoSource {
        get throws {
            let shown: any ToDoSource =
                try hiddenCalendars.isEmpty ? chosenToDos : chosenToDos.hidingToDos(ofCalendars: hiddenCalendars)
            guard let filter = try filter else { return shown }
            return shown.filteringToDos(by: filter)
        }
    }

    /// The series that the first operand names, among the `--calendar`s.
    func namedSeries() throws -> EventSeries {
        do {
            return try events.series(identifiedBy: arguments.operands[0])
        } catch let error as EventError where error.kind == .noSuchEvent {
            throw failureOfOtherCalendar() ?? error
        }
    }

    /// What to say if the named event exists, but not in the `--calendar`s.
    func failureOfOtherCalendar() -> Failure? {
        guard let wanted = arguments[.calendar], let series = try? source.series(identifiedBy: arguments.operands[0])
        else { return nil }

        return .failed(
            "\(series.summary.quoted) is in \(series.calendar.quoted), and --calendar only says where to look; "
                + "leave it out, or put the event in \(wanted.quoted) with `cal-tool move \(series.id) \(wanted.quoted)`"
        )
    }

    /// The to-do that the first operand names, unless that names an event.
    func namedToDo() throws -> ToDo? {
        let name = arguments.operands[0]
        let toDos = try chosenToDos.toDos(named: name).all(identifiedBy: name)
        guard !toDos.isEmpty, (try? chosenEvents.allSeries(identifiedBy: name)) == nil else { return nil }
        return try toDos.one(identifiedBy: name)
    }

    /// If a command finds no event because it was given a to-do, says so.
    func explaining(_ error: any Error) -> any Error {
        let command = arguments.command
        guard (error as? EventError)?.kind == .noSuchEvent, command.operands.usage.hasPrefix("ID"),
            let toDo = try? namedToDo()
        else { return error }

        let remedy = command.name == "edit" ? "use `cal-tool todo edit \(toDo.id)`" : "\(command.name) is for events"
        return Failure.failed("\(toDo.summary.quoted) is a to-do; \(remedy)")
    }
}
