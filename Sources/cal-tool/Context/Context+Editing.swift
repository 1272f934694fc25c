import CalKit
import CalSupport
import CalTerminal

/// What a command makes of a series.
struct SeriesChange<Report> {
    /// The series that take its place: none after a deletion, and two after a split.
    var replacements: [EventSeries]
    /// What the command needs in order to say what it did.
    let report: Report
}

extension Context {
    var isDryRun: Bool { arguments.has(.dryRun) }

    var editor: SeriesEditor {
        get throws { SeriesEditor(now: try now, zone: try zone) }
    }

    /// The series that the first operand names, among the `--calendar`s.
    func namedSeries() throws -> EventSeries {
        try source.series(identifiedBy: arguments.operands.first ?? "")
    }

    /// The occurrence that `--on` names, if it was given.
    func namedOccurrence(in series: EventSeries) throws -> Occurrence? {
        guard let moment = try arguments.value(of: .on, dates.moment) else { return nil }
        let zone = try zone
        let day = try moment.day ?? today

        let namesTime = moment.secondOfDay != nil
        guard namesTime else { return try series.occurrence(on: day, in: zone) }

        let time = zone.wallTime(at: moment.date(in: zone, defaultDay: day))
        return try series.occurrence(on: time.day, secondOfDay: time.secondOfDay, in: zone)
    }

    /// The `--scope`, which only an event that does not repeat can do without.
    func scope(for series: EventSeries) throws(Failure) -> EditScope {
        guard series.repeats else { return .all }

        guard let scope = arguments[.scope].flatMap(EditScope.init(rawValue:)) else {
            throw .usage(
                "\(series.summary.quoted) repeats; add `--scope this --on DAY` for one occurrence, "
                    + "`--scope following --on DAY` for that one and all after it, or `--scope all` for every one")
        }
        guard scope == .all || arguments.has(.on) else {
            throw .usage("--scope \(scope.rawValue) needs --on DAY, to say which occurrence")
        }
        return scope
    }

    /// Replaces the named series by what `transform` makes of it. A dry run only works that out.
    func changeNamedSeries<Report>(action: String, _ transform: (EventSeries) throws -> SeriesChange<Report>) throws
        -> SeriesChange<Report>
    {
        let store = try storeToChange()
        let series = try namedSeries()
        if isDryRun {
            return try transform(series)
        }

        // The store hands back only the series, so the report has to pass by it.
        var report: Report?
        let saved = try store.update(series.id, action: action) { current in
            let change = try transform(current)
            report = change.report
            return change.replacements
        }
        guard let report else { preconditionFailure("an update that succeeds has called its transform") }
        return SeriesChange(replacements: saved, report: report)
    }

    /// What the options of `add` and `edit` ask for.
    func typedChanges() throws -> TypedChanges {
        let dates = try dates
        let details = EventChanges(
            summary: arguments[.title],
            location: arguments[.location],
            notes: arguments[.notes],
            url: arguments[.url],
            alarms: try alarms()
        )
        let times = TypedTimes(
            start: try arguments.value(of: .start, dates.moment),
            end: try arguments.value(of: .end, dates.moment),
            duration: try arguments.value(of: .length, EventDuration.init(parsing:)),
            makesAllDay: arguments.has(.allDay)
        )
        return TypedChanges(details: details, times: times, repetition: try repetition())
    }

    /// Names an occurrence in a sentence. It reads nothing from the store, which may just have changed.
    func when(_ occurrence: Occurrence) throws -> String {
        let presentation = try Presentation(screen: screen, locale: locale, zone: zone, today: today, calendars: [])
        return presentation.when(occurrence)
    }

    private func repetition() throws -> TypedRepetition? {
        let limit = try repetitionLimit()
        guard arguments.has(.repetition) || limit != nil else { return nil }
        return try TypedRepetition(parsing: arguments[.repetition], limit: limit)
    }

    private func repetitionLimit() throws -> TypedRepetition.Limit? {
        let until = try arguments.value(of: .until, dates.moment)
        let count = try arguments.number(.count, in: 1...Int(Int32.max))

        switch (until, count) {
        case (nil, nil): return nil
        case (let until?, nil): return .until(until)
        case (nil, let count?): return .count(count)
        default: throw Failure.usage("give --until or --count, but not both")
        }
    }

    /// `nil` leaves the alarms as they are, and an empty list removes them.
    private func alarms() throws(Failure) -> [Alarm]? {
        let leads = arguments.values(of: .alarm)
        guard !leads.isEmpty else { return nil }
        guard leads != ["none"] else { return [] }

        do {
            return try leads.map { Alarm(before: try EventDuration(parsing: $0)) }
        } catch {
            throw .usage("--alarm: \(error)")
        }
    }
}
