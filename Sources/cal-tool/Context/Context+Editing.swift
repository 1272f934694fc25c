import CalKit
import CalSupport
import CalTerminal

extension Context {
    var isDryRun: Bool { arguments.has(.dryRun) }

    var editor: SeriesEditor {
        get throws { SeriesEditor(now: try now, zone: try zone) }
    }

    /// The series that the first operand names, among the `--calendar`s.
    func namedSeries() throws -> EventSeries {
        do {
            return try source.series(identifiedBy: arguments.operands.first ?? "")
        } catch let error as EventError where error.kind == .noSuchEvent {
            throw failureOfOtherCalendar() ?? error
        }
    }

    /// The occurrence that `--on` names, if it was given.
    func namedOccurrence(in series: EventSeries) throws -> Occurrence? {
        try namedPlace()?.occurrence(of: series, in: zone)
    }

    /// Does `action` to the series, occurrence and scope that the arguments name. A dry run only works it out.
    func perform(_ action: SeriesEdit.Action) throws -> SeriesEdit.Outcome {
        let store = try storeToChange()
        let scope = arguments[.scope].flatMap(EditScope.init(rawValue:))
        let edit = SeriesEdit(action, at: try namedPlace(), scope: scope)

        do {
            return try store.perform(
                edit, on: arguments.operands[0], among: chosenCalendars(), editor: editor, isDryRun: isDryRun)
        } catch SeriesEdit.Question.whichScope(let summary) {
            throw Failure.usage(
                "\(summary.quoted) repeats; add `--scope this --on DAY` for one occurrence, "
                    + "`--scope following --on DAY` for that one and all after it, or `--scope all` for every one")
        } catch SeriesEdit.Question.whichOccurrence(let scope) {
            throw Failure.usage("--scope \(scope.rawValue) needs --on DAY, to say which occurrence")
        } catch let error as EventError where error.kind == .noSuchEvent {
            throw failureOfOtherCalendar() ?? error
        }
    }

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

    /// Warns if `--calendar` names a calendar that is new, but nearly one that exists.
    func warnOfMistypedCalendar() throws {
        guard let name = try targetCalendar() else { return }
        let known = try allEvents.calendars().map(\.name)
        guard !known.contains(name), let similar = name.nearest(in: known) else { return }

        // Any two very short names are alike.
        guard name.count > 2 || name.lowercased() == similar.lowercased() else { return }

        var remedy = "run `cal-tool undo` and give that name"
        if isDryRun {
            remedy = "give that name"
        }
        console.note("cal-tool: \(name.quoted) is a new calendar; if you meant \(similar.quoted), \(remedy)")
    }

    /// Names an occurrence in a sentence. It reads nothing from the store, which may just have changed.
    func when(_ occurrence: Occurrence) throws -> String {
        let presentation = try Presentation(screen: screen, locale: locale, zone: zone, today: today, calendars: [])
        return presentation.when(occurrence)
    }

    /// What to say if the named event exists, but not in the `--calendar`s.
    private func failureOfOtherCalendar() -> Failure? {
        guard let wanted = arguments[.calendar], let name = arguments.operands.first,
            let series = try? allEvents.series(identifiedBy: name)
        else { return nil }

        return .failed(
            "\(series.summary.quoted) is in \(series.calendar.quoted), and --calendar only says where to look; "
                + "leave it out, or put the event in \(wanted.quoted) with `cal-tool move \(series.id) \(wanted.quoted)`"
        )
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
        details.transparency = arguments[.busy].flatMap { ["yes": .opaque, "no": .transparent][$0] }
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
    private func list(of option: Option) -> [String]? {
        let values = arguments.values(of: option).map(\.trimmed)
        guard !values.isEmpty else { return nil }
        guard values != ["none"] else { return [] }
        return values.filter { !$0.isEmpty }
    }

    func namedPlace() throws -> SeriesEdit.Place? {
        guard let moment = try arguments.value(of: .on, dates.occurrence) else { return nil }
        let day = try moment.day ?? today

        let namesTime = moment.secondOfDay != nil
        guard namesTime else { return SeriesEdit.Place(day: day) }

        let zone = try zone
        let time = zone.wallTime(at: moment.date(in: zone, defaultDay: day))
        return SeriesEdit.Place(day: time.day, secondOfDay: time.secondOfDay)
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
        guard leads != ["none"] else { return [] }

        do {
            return try leads.map { Alarm(before: try EventDuration(parsing: $0)) }
        } catch {
            throw .usage("--alarm: \(error)")
        }
    }
}
